import pytest
from axe_playwright_python.sync_playwright import Axe
from browser.jupyter import MUDDLED, board_in, click_in, guess, inside, open_tab, panel, press
from playwright.sync_api import expect

TABS = ("Chart", "Codes", "Coach", "Review", "Modeller", "Paste", "Settings", "Puzzles")
CLIPPED = """root => [...root.querySelectorAll(".mm, .mm-tray, .mm-rows")]
    .filter((node) => node.scrollWidth > node.clientWidth + 1
        || node.getBoundingClientRect().right > root.getBoundingClientRect().right + 1)
    .map((node) => node.className + " " + node.ariaLabel)"""
FAULTS = """async (theme) => {
    const { violations } = await axe.run(".mm-dashboard", {
        resultTypes: ["violations"],
        runOnly: theme == "Dark" ? ["color-contrast"] : undefined,  // nothing else differs
    });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map((node) => [id, node.html, node.failureSummary]));
}"""


@pytest.fixture(params=["Light", "Dark"])
def theme(request, notebook):
    notebook.set_theme(request.param)
    yield request.param
    notebook.set_theme("Light")


def test_axe_finds_nothing_serious(show, notebook, theme):
    notebook.page.evaluate(Axe().axe_script)
    cell = show('num_colours=16, secret="gpgy", guesses=["rryy", "rgbb"]')
    click_in(board_in(cell), "goyp")
    faults = {}
    for name in TABS:
        open_tab(cell, name)
        faults[name] = notebook.page.evaluate(FAULTS, theme)
    board_in(show(MUDDLED))
    faults["repairs"] = notebook.page.evaluate(FAULTS, theme)
    assert {name: found for name, found in faults.items() if found} == {}


def test_the_classic_dashboard_fits_a_laptop_with_the_file_browser_open(show, notebook):
    cell = show(MUDDLED)
    board, dashboard = board_in(cell), cell.locator(".mm-dashboard")
    expect(notebook.page.locator("#filebrowser")).to_be_visible()
    for name in ("Chart", "Settings"):
        open_tab(cell, name)
        assert dashboard.bounding_box()["height"] <= 560
        for part in (board, panel(cell, "Inference port"), cell.locator(".mm-page")):
            assert inside(part, dashboard)
    for row in (board.locator(".mm-played").first, board.locator(".mm-current")):
        assert inside(row, board.locator(".mm-rows"))


def test_the_review_and_the_coach_have_room_on_large_boards(show):
    for rules in ('preset="super"', "num_pegs=10, num_colours=12"):
        cell = show(f"{rules}, seed=3", "game.guess('r' * game.num_pegs)\ngame")
        open_tab(cell, "Review")
        move, *_, comment = panel(cell, "Review").get_by_role("cell").all()
        assert comment.bounding_box()["width"] >= 300
        assert move.bounding_box()["height"] <= 24
        assert cell.locator(".mm-page").bounding_box()["height"] >= 180
    open_tab(cell, "Coach")
    click_in(board_in(cell), "rrrrryyyyy")
    expect(panel(cell, "Coach")).to_contain_text("Most in a sample")
    assert (
        panel(cell, "Coach").get_by_role("table").bounding_box()["width"]
        <= (panel(cell, "Coach").bounding_box()["width"])
    )


def test_six_colours_fit_under_each_of_six_pegs(show):
    footer = show("num_pegs=6").locator(".mm-odds tfoot td").last
    expect(footer).to_have_text("rygbop")
    assert footer.bounding_box()["height"] < 18


def test_a_tall_board_scrolls_its_rows_and_not_the_page(show, notebook):
    cell = show('secret="gpgy", max_guesses=40, guesses=["rryy"] * 24')
    board = board_in(cell)
    guess(board, "rgbb")
    expect(board.locator(".mm-current .mm-note")).to_be_in_viewport(ratio=0.9)
    expect(board.locator(".mm-palette")).to_be_in_viewport()
    assert cell.locator(".mm-dashboard").bounding_box()["height"] <= 560


@pytest.mark.parametrize("rules", ["num_pegs=10, num_colours=12", "num_pegs=1, num_colours=16"])
def test_nothing_is_clipped(show, notebook, resize, rules):
    cell = show(f"{rules}, seed=3")
    guess(board_in(cell), "r" * notebook.value("game.num_pegs"))
    for width in (1366, 420):
        resize(width)
        for name in ("Chart", "Codes", "Paste", "Settings"):
            open_tab(cell, name)
            assert cell.locator(".mm-dashboard").evaluate(CLIPPED) == [], (width, name)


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


def test_erase_never_has_a_line_to_itself(show):
    board = board_in(show('num_pegs=5, num_colours=10, blanks=True, codemaker="human"'))
    assert inside(board.locator(".mm-erase"), board.locator(".mm-palette .mm-orb").last)
