// The row being composed. It stays in the browser until it is sent, so each peg lands at once.
// Places run through the orbs and then, with a human code-maker, through the score pegs.

const ROWS_IN_VIEW = 12;
const MARKS = ["none", "red", "white"];
const MARK_KEYS = { r: "red", b: "red", w: "white", n: "none", 0: "none" };

function mountBoard({ model, el }) {
  const { root, ask, draw, leave } = createPanel(model, el, takeUp);
  const voice = el.appendChild(document.createElement("div"));
  const all = (selector) => [...root.querySelectorAll(selector)];
  const palette = () => all(".mm-palette .mm-orb");
  const choice = (label) => palette().find((orb) => orb.dataset.label === label);
  let [labels, marks, held, cursor] = [[], [], [], 0];
  let [serial, turn, composed, dragged, setAside, offered] = [];
  const waiting = []; // rows that have been sent and not yet answered
  const notice = el.appendChild(document.createElement("div"));
  el.classList.add("mm-host");
  root.tabIndex = 0;
  root.classList.add("mm-board");
  notice.className = "mm mm-notice";
  notice.setAttribute("role", "alert");
  voice.className = "mm-unseen";
  voice.setAttribute("aria-live", "polite");

  const typed = () => labels.map((label, place) => (held[place] ? "" : label)).join("");

  // Fit the draft to the board that Python has just drawn.
  function takeUp() {
    const row = root.querySelector(".mm-draft");
    if (!row) return paint();
    const offer = JSON.parse(row.dataset.offer);
    const correcting = "correcting" in row.closest(".mm-tray").dataset;
    if (correcting) setAside ??= [labels, marks];
    else if (setAside) {
      fill(...setAside);
      setAside = undefined;
    }
    const slots = all(".mm-slot");
    const changed = labels.length !== slots.length || labels.some((label) => label && !choice(label));
    labels = slots.map((_, place) => (choice(labels[place]) ? labels[place] : null));
    marks = all(".mm-mark").map((_, index) => marks[index] ?? "none");
    const newGame = !correcting && row.dataset.turn === "1" && turn > 1;
    if (changed || newGame) {
      labels = labels.map((label, place) => (held[place] ? null : label));
      [held, cursor] = [[], nextEmpty(0)];
    }
    if (offer.labels && offer.serial !== serial && !(offer.late && typed() && typed() !== offered)) {
      fill(offer.labels, offer.marks);
      offered = typed();
    }
    // Measuring forces a layout, so it is left out where every row fits.
    if (turn !== Number(row.dataset.turn) && row.parentNode.children.length > ROWS_IN_VIEW) {
      row.parentNode.scrollTop = row.offsetTop - row.parentNode.clientHeight + 2 * row.offsetHeight;
    }
    [serial, turn] = [offer.serial, Number(row.dataset.turn)];
    paint();
  }

  function paint() {
    all(".mm-slot").forEach((slot, place) => {
      const orb = choice(labels[place]);
      slot.className = orb ? "mm-slot mm-orb" : "mm-slot";
      slot.draggable = !!orb;
      slot.style.cssText = orb?.style.cssText ?? "";
      if (slot.textContent !== (labels[place] ?? "")) slot.textContent = labels[place] ?? "";
      slot.setAttribute("aria-label", describe(place));
    });
    all(".mm-mark").forEach((mark, index) => {
      mark.dataset.kind = marks[index];
      mark.setAttribute("aria-label", describe(labels.length + index));
    });
    all("[data-place]").forEach((node, place) => node.classList.toggle("mm-cursor", place === cursor));
    all(".mm-hold").forEach((hold, place) => hold.setAttribute("aria-pressed", !!held[place]));
    const draft = model.get("previewed") ? JSON.stringify(labels) : undefined;
    if (draft && draft !== composed) ask("compose", labels);
    composed = draft;
  }

  function describe(place) {
    const index = place - labels.length;
    if (index >= 0) return index < marks.length ? `Score peg ${index + 1}: ${marks[index]}` : "";
    return `Peg ${place + 1}: ${choice(labels[place])?.title ?? "empty"}${held[place] ? ", held" : ""}`;
  }

  function nextEmpty(from) {
    const later = labels.indexOf(null, from);
    return later >= 0 ? later : labels.includes(null) ? labels.indexOf(null) : labels.length;
  }

  function fill(code, score) {
    labels = labels.map((_, place) => code[place] ?? null);
    marks = marks.map((_, index) => score[index] ?? "none");
    cursor = nextEmpty(0);
  }

  function put(place, label) {
    if (place >= labels.length) return;
    notice.textContent = "";
    const overwrites = labels[place] !== null;
    labels[place] = label;
    voice.textContent = describe(place);
    cursor = overwrites ? place + 1 : nextEmpty(place);
  }

  function erase() {
    const filled = [...labels, ...marks].map((value, place) => value && value !== "none" && !held[place]);
    cursor = filled[cursor] ? cursor : Math.max(filled.lastIndexOf(true, cursor), 0);
    if (cursor >= labels.length) marks[cursor - labels.length] = "none";
    else if (!held[cursor]) labels[cursor] = null;
  }

  function cycle(by) {
    const [values, index, options] =
      cursor < labels.length || !marks.length
        ? [labels, (cursor = Math.min(cursor, labels.length - 1)), palette().map((orb) => orb.dataset.label)]
        : [marks, Math.min(cursor - labels.length, marks.length - 1), MARKS];
    const from = options.indexOf(values[index]);
    values[index] = options.at(from < 0 ? Math.min(by, 0) : (from + by) % options.length);
  }

  function hold(place) {
    held[place] = !held[place];
    // With every peg held, a second Enter would play the same row again.
    if (labels.every((_, other) => held[other])) held[place] = false;
  }

  async function submit() {
    if (!typed()) return;
    const sent = [labels, marks, cursor];
    waiting.push(labels.join(""));
    root.dataset.waiting = waiting.join(", ");
    fill(labels.map((label, place) => (held[place] ? label : null)), []);
    // The orbs stay in view until their score comes, unless that is slow. Clearing would flicker.
    setTimeout(paint, PATIENCE);
    const refusal = await ask("guess", sent[0].filter(Boolean), sent[1], turn);
    waiting.shift();
    root.dataset.waiting = waiting.join(", ");
    // The next row's answer is about to replace the board's own message.
    if (refusal && waiting.length) notice.textContent = `Not played: ${refusal}`;
    else if (refusal && !typed()) {
      fill(...sent);
      cursor = sent[2];
    }
    paint();
  }

  function press(key) {
    const orb = palette().find(({ dataset }) => [...dataset.keys].includes(key.toLowerCase()));
    const index = cursor - labels.length;
    if (index >= 0 && index < marks.length && MARK_KEYS[key.toLowerCase()]) {
      marks[index] = MARK_KEYS[key.toLowerCase()];
      cursor += 1;
    } else if (orb) return put(cursor, orb.dataset.label) ?? true;
    else if (key === "Enter") submit();
    else if (key === "Backspace" || key === "Delete") erase();
    else if (key === "ArrowLeft") cursor = Math.max(cursor - 1, 0);
    else if (key === "ArrowRight") cursor = Math.min(cursor + 1, labels.length + marks.length - 1);
    else if (key === "ArrowUp" || key === "ArrowDown") cycle(key === "ArrowUp" ? -1 : 1);
    else if (key === " " && index >= 0 && marks.length) cycle(1);
    else if (key === " ") hold((cursor = Math.min(cursor, labels.length - 1)));
    else if (key === "Escape" && all("[data-escape]").length) ask("cancel");
    else return false;
    voice.textContent = describe(cursor);
    return true;
  }

  root.addEventListener("keydown", (event) => {
    const pressesButton = event.target.matches("button") && ["Enter", " "].includes(event.key);
    if (!root.dataset.lmSuppressShortcuts || pressesButton) return;
    if (root.querySelector(".mm-draft") && press(event.key)) {
      event.preventDefault();
      root.focus({ preventScroll: true });
      if (event.key !== "Enter") paint();
    }
  });
  root.addEventListener("click", (event) => {
    const target = event.target.closest("button, .mm-played .mm-orb");
    const { label, place, hold: peg, submit: submits, clears } = target?.dataset ?? {};
    if (label) put(cursor, label);
    else if (place) {
      const again = cursor === Number(place);
      cursor = Number(place);
      if (cursor >= labels.length) cycle(1);
      else if (again) labels[cursor] = null;
    } else if (peg) hold(Number(peg));
    else if (submits && event.detail < 2) submit();
    else if (clears) (held = []), fill([], []);
    // After a mouse click, Enter should play the row and not press that button again.
    if (event.detail) root.focus({ preventScroll: true });
    if (!submits) paint();
  });
  root.addEventListener("dragstart", (event) => {
    dragged = { ...event.target.dataset };
    event.dataTransfer.setData("application/x-mastermind", "orb");
    event.stopPropagation();
  });
  root.addEventListener("dragend", () => {
    if (dragged?.place) labels[dragged.place] = null; // it was dropped off the board
    [dragged, cursor] = [undefined, nextEmpty(0)];
    paint();
  });
  root.addEventListener("dragover", (event) => dragged && event.preventDefault());
  root.addEventListener("drop", (event) => {
    if (!dragged) return;
    event.preventDefault();
    const to = event.target.closest(".mm-slot")?.dataset.place;
    const label = dragged.label ?? labels[dragged.place];
    if (dragged.place) labels[dragged.place] = labels[to] ?? null;
    if (to) put(Number(to), label);
    dragged = undefined;
    root.focus({ preventScroll: true });
    paint();
  });
  model.on("change:previewed", paint);
  draw();
  return leave;
}
