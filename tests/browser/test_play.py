from browser.jupyter import board_in, click_in, expect_draft, expect_played, guess, panel, press
from playwright.sync_api import expect

KNUTH = ["rryy", "rgbb", "goyp", "rbpy", "gpgy"]


def test_the_command_opens_the_first_tutorial(browser, server):
    page = browser.new_page()
    page.goto(server.address())
    expect(page.get_by_role("heading", name="1. Play Mastermind")).to_be_visible()
    expect(page.locator(".jp-OutputArea img").first).to_be_attached()
    page.close()


def test_a_whole_game_by_mouse_in_the_tutorial(tutorial):
    notebook = tutorial("1-play")
    notebook.run_all()
    notebook.value("game.new_game(secret='gpgy')")
    cell = notebook.cell_with("game = Game()")
    board, port, chart = board_in(cell), panel(cell, "Inference port"), panel(cell, "Charts")
    for code, left in zip(KNUTH, (256, 44, 7, 1, 1), strict=True):
        expect(board.locator(".mm-secret")).to_contain_text("????")
        guess(board, code)
        expect(port).to_contain_text(f"{left} of 1,296 codes")
        expect(chart.locator("svg").first).to_contain_text(str(left))
    expect(board).to_contain_text("won in 5 guesses")
    expect(board.locator(".mm-secret")).to_have_text("gpgy")
    press(board, "Explain turn 1: 1 red, 0 white")
    expect(board).to_contain_text("Peg 4 (y) earns red")
    press(board, "New game")
    expect_played(board, [])
    press(board, "Undo")
    expect_played(board, KNUTH)


def test_a_whole_game_by_keyboard_alone(show, notebook):
    board, keyboard = board_in(show()), notebook.page.keyboard
    cells = notebook.page.locator(".jp-Cell").count()
    board.focus()
    keyboard.type("RRyy\n1344\ngoyb")
    for key in ("Backspace", "ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Space", "Enter"):
        keyboard.press(key)
    expect_played(board, KNUTH[:3])
    expect_draft(board, "g___")
    keyboard.type("pgy\n")
    expect(board).to_contain_text("won in 4 guesses")
    while not notebook.page.locator("button:focus", has_text="New game").count():
        keyboard.press("Tab")
    keyboard.press("Enter")
    expect_draft(board, "____")
    keyboard.type("rrrr\n")
    expect_played(board, ["rrrr"])
    assert notebook.page.locator(".jp-Cell").count() == cells


def test_drag_hold_and_lose(show):
    board = board_in(show('secret="gpgy", max_guesses=2'))
    slots = board.locator(".mm-slot")
    board.locator(".mm-palette [data-label='b']").drag_to(slots.nth(2))
    click_in(board, "r")
    slots.nth(0).drag_to(slots.nth(3))
    expect_draft(board, "__br")
    press(board, "Hold peg 3")
    guess(board, "yy")
    expect_draft(board, "__b_")
    board.locator(".mm-played .mm-orb").last.drag_to(slots.nth(1))
    guess(board, "oo")
    expect_played(board, ["yybr", "orbo"])
    expect(board).to_contain_text("No guesses are left")
    expect(board.locator(".mm-secret")).to_have_text("gpgy")


def test_a_half_composed_row_survives_other_panels_and_an_orb_can_be_dragged_off(show, notebook):
    cell = show()
    board = board_in(cell)
    board.focus()
    notebook.page.keyboard.type("rr")
    press(cell, "red at peg 1: 17%")
    notebook.page.keyboard.type("y")
    notebook.run("game.num_colours = 8")
    expect(board.locator(".mm-palette .mm-orb")).to_have_count(8)
    expect_draft(board, "rry_")
    board.locator(".mm-slot").first.drag_to(cell.locator(".mm-words"))
    expect_draft(board, "_ry_")


def test_an_error_shows_on_the_board_and_the_row_is_kept(show):
    board = board_in(show("repeats=False"))
    click_in(board, "rryg")
    press(board, "Guess")
    expect(board.locator(".mm-error")).to_contain_text("repeats a colour")
    expect_draft(board, "rryg")


def test_a_port_cell_says_why_and_lights_the_rows(show):
    cell = show('secret="gpgy", guesses=["rryy", "rgbb"]')
    press(cell, "red at peg 1: ruled out")
    expect(cell).to_contain_text("r___ is ruled out by turn 2")
    expect(cell.locator(".mm-lit .mm-code")).to_have_text(["rgbb"])


def test_codes_settings_and_the_magic(show, notebook):
    cell = show('secret="gpgy", guesses=["rryy"]')
    press(cell, "Codes")
    press(cell, "Next")
    expect(cell).to_contain_text("41–80 of 256")
    press(cell, "Settings")
    cell.get_by_label("Colours", exact=True).and_(cell.locator("select")).select_option("8")
    expect(cell.locator(".mm-palette .mm-orb")).to_have_count(8)
    notebook.run("%load_ext mastermind_nb\n%mastermind use game\n%mastermind rgbb")
    expect_played(cell, KNUTH[:2])
    cell.get_by_label("Pegs", exact=True).select_option("5")
    press(cell, "New game with that change")
    expect_draft(cell, "_____")
