import pytest
from axe_playwright_python.sync_playwright import Axe
from browser.jupyter import board_in, click_in, guess, press
from playwright.sync_api import expect

TABS = ("Chart", "Codes", "Coach", "Review", "Modeller", "Paste", "Settings")
MUDDLED = 'guesses=["rryy", "rgbb", "goyp", "rbpy"], given_scores=[(1, 0), (0, 1), (2, 1), (1, 1)]'
CLIPPED = """root => [...root.querySelectorAll(".mm, .mm-tray, .mm-rows")]
    .filter((node) => node.scrollWidth > node.clientWidth + 1
        || node.getBoundingClientRect().right > root.getBoundingClientRect().right + 1)
    .map((node) => node.className + " " + node.ariaLabel)"""


def open_tab(cell, name):
    press(cell, name)
    expect(cell.locator(".mm-tab[aria-pressed='true']")).to_have_text(name)
    expect(cell.locator(".mm-side > *").nth(2).locator(".mm:not(:empty)")).to_be_visible()
    expect(cell.locator(".mm[aria-busy='true']")).to_have_count(0)


def serious_faults(notebook):
    found = Axe().run(notebook.page, context=".mm-dashboard").response["violations"]
    return [
        (fault["id"], node["html"], node["failureSummary"])
        for fault in found
        for node in fault["nodes"]
        if fault["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_axe_finds_nothing_serious(show, notebook, theme):
    notebook.set_theme(theme)
    cell = show('num_colours=16, secret="gpgy", guesses=["rryy", "rgbb"]')
    click_in(board_in(cell), "goyp")
    for name in TABS:
        open_tab(cell, name)
        assert serious_faults(notebook) == []
    board_in(show(MUDDLED))
    assert serious_faults(notebook) == []


@pytest.mark.parametrize("rules", ["num_pegs=10, num_colours=12", "num_pegs=1, num_colours=16"])
@pytest.mark.parametrize("width", [520, 1400])
def test_nothing_is_clipped(show, notebook, rules, width):
    notebook.page.set_viewport_size({"width": width, "height": 1000})
    cell = show(f"{rules}, seed=3")
    guess(board_in(cell), "r" * notebook.value("game.num_pegs"))
    for name in ("Chart", "Codes", "Modeller", "Settings"):
        open_tab(cell, name)
        assert cell.locator(".mm-dashboard").evaluate(CLIPPED) == []


def test_the_whole_board_fits_a_laptop_screen(show, notebook):
    notebook.page.set_viewport_size({"width": 1366, "height": 660})
    height = board_in(show()).bounding_box()["height"]
    assert height < notebook.page.locator(".jp-NotebookPanel-notebook").bounding_box()["height"]
    notebook.page.set_viewport_size({"width": 1400, "height": 1000})


def test_nothing_jumps_during_a_game(show):
    cell = show()
    board = board_in(cell)
    places = set()
    for code in ("rryy", "rgbb", "goyp", "gpgy"):
        guess(board, code)
        top = board.bounding_box()
        boxes = (cell.locator(part).bounding_box() for part in (".mm-palette", ".mm-tabs"))
        places.add(tuple((round(box["x"] - top["x"]), round(box["y"] - top["y"])) for box in boxes))
    assert len(places) == 1


def test_markup_in_names_stays_text(show):
    names = ["<img src=x>", '"quoted"', "$x$", "é", "🦊"]
    cell = show(f"colours={names!r}, seed=1")
    board = board_in(cell)
    for name in names[:2] + names[3:]:
        press(board.locator(".mm-palette"), name)
    press(board, "Guess")
    expect(board.locator(".mm-played .mm-code")).to_have_text('<"é🦊')
    open_tab(cell, "Modeller")
    expect(cell.locator(".mm img, .mm mjx-container")).to_have_count(0)
