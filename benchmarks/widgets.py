"""Time clicks in JupyterLab in Chromium, from the click to the frame that shows its effect."""

import sys
import tempfile
from pathlib import Path
from statistics import mean, median

from measure import heading, random_codes, row

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser.jupyter import Notebook, Server, board_in, chromium, press

BOARDS = [(4, 6), (5, 8), (8, 12)]
BARE = """import ipywidgets
from mastermind_nb import Game
bare, label = ipywidgets.Button(description="bare"), ipywidgets.Label("0")
bare.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
ipywidgets.HBox([bare, label])"""

# Gives the time until each watched selector holds new text, and until the next paint.
CLICK = """async (button, watched) => {
    const text = (s) => [...document.querySelectorAll(s)].map((node) => node.textContent).join();
    const texts = () => watched.map(text);
    const before = texts();
    const changed = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
            if (texts().every((now, n) => now && now !== before[n])) resolve(observer.disconnect());
        });
        observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    await new Promise((resolve) => setTimeout(resolve, 17 * Math.random()));  // any frame phase
    const start = performance.now();
    button.click();
    await changed;
    const updated = performance.now() - start;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return [performance.now() - start, updated];
}"""
SCORE_AND_PORT = [".mm-played", ".mm-odds"]
TABS = {"Codes": ".mm-codes", "Review": ".mm-comment", "Modeller": ".mm-map", "Chart": ".mm-chart"}


def click(page, name, *watched):
    page.wait_for_timeout(250)
    page.wait_for_function("!document.querySelector('.mm[aria-busy=true]')", timeout=120_000)
    target = page.get_by_role("button", name=name, exact=True).first
    return target.evaluate(CLICK, list(watched))


def compose(page, code):
    for number in code:
        page.locator(".mm-palette .mm-orb").nth(number - 1).evaluate("orb => orb.click()")


def against_a_bare_button(notebook):
    page, bare, ours = notebook.page, [], []
    board_in(notebook.run("game = Game(secret='gpgy')\ngame"))
    for code in random_codes(4, 5, 100, seed=1):
        compose(page, code)
        ours.append(click(page, "Guess", ".mm-played", ".mm-port"))
        bare.append(click(page, "bare", ".widget-hbox > .widget-label"))
        if notebook.value("len(game.guesses)") == 2:
            notebook.value("game.new_game(secret='gpgy')")
    heading("Mean of 100 (ms)", "Painted", "In the page")
    times = [[mean(column) for column in zip(*runs, strict=True)] for runs in (bare, ours)]
    row("Bare ipywidgets button", *(f"{time:.1f}" for time in times[0]))
    row("Guess, to score and port", *(f"{time:.1f}" for time in times[1]))
    row("Ratio", *(f"{b / a:.2f}×" for a, b in zip(*times, strict=True)))


def features(notebook, pegs, colours, seed):
    page, times = notebook.page, {}
    notebook.command("notebook:clear-all-cell-outputs")
    board_in(notebook.run(f"Game(num_pegs={pegs}, num_colours={colours}, seed={seed})"))
    for code in random_codes(pegs, colours, 3, seed + 100):
        compose(page, code)
        times["Guess"] = click(page, "Guess", *SCORE_AND_PORT)
    times["Undo"] = click(page, "Undo", *SCORE_AND_PORT)
    cell = page.locator(".mm-odd").first.get_attribute("aria-label")
    times["Why"] = click(page, cell, ".mm-words")
    times["Hint"] = click(page, "Hint", ".mm-board > .mm-note")
    for tab, content in TABS.items():
        times[f"{tab} tab"] = click(page, tab, content)
    times["Guess, to the charts"] = click(page, "Guess", ".mm-chart")
    press(page, "Coach")
    compose(page, code[:-1])
    times["Last orb, to the coach's preview"] = click(page, "red", ".mm-chart")
    return times


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, Server(home) as server, chromium() as browser:
        notebook = Notebook(browser, server)
        notebook.run(BARE)
        against_a_bare_button(notebook)
        runs = [[features(notebook, *board, seed) for seed in range(3)] for board in BOARDS]
        heading("Click to paint (ms)", *("{} × {}".format(*board) for board in BOARDS))
        for name in runs[0][0]:
            row(name, *(f"{median(run[name][0] for run in board):,.0f}" for board in runs))
