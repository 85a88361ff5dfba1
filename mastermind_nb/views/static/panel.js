// Shows the HTML that Python draws, and sends clicks back. A `data-act` holds a method's name and
// arguments; `data-change` is the same for a field, whose text is added.

const PATIENCE = 300; // milliseconds before a panel says that it is waiting
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

// Edit in place: replacing a node would lose its focus, its scroll and a click in progress.
function morph(old, fresh) {
  const kept = [...old.childNodes];
  const wanted = [...fresh.childNodes];
  kept.slice(wanted.length).forEach((node) => node.remove());
  wanted.forEach((node, index) => {
    const here = kept[index];
    if (!here) old.append(node);
    else if (here.isEqualNode(node)) return;
    else if (here.nodeName !== node.nodeName || !node.attributes) here.replaceWith(node);
    else {
      copyAttributes(here, node);
      morph(here, node);
    }
  });
}

function copyAttributes(here, node) {
  if (here.defaultValue !== node.defaultValue) here.value = node.defaultValue;
  for (const { name } of [...here.attributes]) {
    if (!node.hasAttribute(name)) here.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (here.getAttribute(name) !== value) here.setAttribute(name, value);
  }
}

function moveInGrid(event) {
  const cell = event.target.closest("[data-grid] td");
  if (!cell || !ARROWS[event.key]) return;
  const [down, across] = ARROWS[event.key];
  const row = cell.closest("table").rows[cell.parentNode.rowIndex + down];
  row?.cells[cell.cellIndex + across]?.querySelector("button")?.focus();
  event.preventDefault();
}

function createPanel(model, el, afterDraw = () => {}) {
  const root = el.appendChild(document.createElement("div"));
  const viewer = Math.random().toString(36).slice(2);
  const unanswered = new Map();
  let asked = 0;
  root.className = "mm";
  root.tabIndex = -1;
  root.setAttribute("role", "group");
  root.setAttribute("aria-label", model.get("title"));

  const showState = () => root.setAttribute("aria-busy", model.get("busy") || !model.get("html"));
  const showWaiting = () => root.classList.toggle("mm-waiting", unanswered.size > 0);
  const draw = () => {
    const focused = root.contains(document.activeElement);
    const template = document.createElement("template");
    template.innerHTML = model.get("html");
    morph(root, template.content);
    // Refused text stays while it is being mended, and then gives way to the real value.
    root.querySelectorAll("input[value]:not(:focus)").forEach((field) => (field.value = field.defaultValue));
    const lost = !root.contains(document.activeElement) || document.activeElement.disabled;
    if (focused && lost) root.focus({ preventScroll: true });
    showState();
    afterDraw();
  };
  // Resolves to the reason why Python refused, or to "".
  const ask = (...act) =>
    new Promise((resolve) => {
      const id = `${viewer}${asked++}`;
      unanswered.set(id, resolve);
      model.send({ act, id });
      setTimeout(() => unanswered.has(id) && showWaiting(), PATIENCE);
    });
  const hear = ({ answers, refusal }) => {
    unanswered.get(answers)?.(refusal);
    unanswered.delete(answers);
    if (!unanswered.size) showWaiting();
  };

  root.addEventListener("click", (event) => {
    const { act, sends } = event.target.closest("[data-act]")?.dataset ?? {};
    if (act) ask(...JSON.parse(act), ...(sends ? [root.querySelector(sends).value] : []));
  });
  root.addEventListener("change", ({ target }) => {
    if (target.dataset.change) ask(...JSON.parse(target.dataset.change), target.value);
  });
  root.addEventListener("focusout", ({ target }) => {
    if (target.matches("input[value='']")) target.value = ""; // a masked value
  });
  root.addEventListener("mousedown", (event) => {
    // A click on a neighbouring panel's button leaves the keyboard with the board.
    const board = document.activeElement.closest(".mm-board");
    const beside = board !== root && board?.closest(".mm-dashboard")?.contains(root);
    if (beside && event.target.closest("button")) event.preventDefault();
  });
  root.addEventListener("keydown", (event) => {
    // Plain keys are ours. Saving and running a cell still reach JupyterLab.
    const runsCell = event.shiftKey && event.key === "Enter";
    const ours = !(event.ctrlKey || event.metaKey || event.altKey || runsCell);
    if (ours) root.setAttribute("data-lm-suppress-shortcuts", "true");
    else root.removeAttribute("data-lm-suppress-shortcuts");
    if (ours) event.stopPropagation();
    moveInGrid(event);
  });
  model.on("change:html", draw);
  model.on("change:busy", showState);
  model.on("msg:custom", hear);
  model.send({ viewer, on_screen: true });
  const leave = () => {
    window.removeEventListener("pagehide", leave);
    try {
      model.send({ viewer, on_screen: false });
    } catch {
      // The kernel has gone, and there is no one left to tell.
    }
  };
  window.addEventListener("pagehide", leave);
  return { root, ask, draw, leave };
}

function mount({ model, el }) {
  const panel = createPanel(model, el);
  panel.draw();
  return panel.leave;
}
