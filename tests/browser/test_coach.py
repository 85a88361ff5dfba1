import brute
from browser.jupyter import (
    MUDDLED,
    board_in,
    click_in,
    expect_draft,
    open_tab,
    panel,
    press,
)
from playwright.sync_api import expect


def give_score(board, red, white):
    for peg, clicks in enumerate([1] * red + [2] * white):
        for _ in range(clicks):
            board.locator(".mm-mark").nth(peg).click()


def test_practising_with_the_coach(show, notebook):
    cell = show('secret="gpgy", guesses=["rryy"]')
    open_tab(cell, "Coach")
    board, coach = board_in(cell), panel(cell, "Coach")
    click_in(board, "rr")
    press(coach, "Why is it ruled out?")
    expect(coach).to_contain_text("Suppose")
    press(coach, "Close")
    click_in(board, "yg")
    expect(coach.get_by_role("img", name="How rryg would split the codes")).to_be_visible()
    expect(coach).to_contain_text("Most bits3.26")
    press(coach, "Show best few")
    best = notebook.value("game.ranking(1)[0].guess")
    press(coach, f"Try {best}")
    expect_draft(board, best)
    press(board, "Guess")
    open_tab(cell, "Review")
    verdicts = notebook.value("[turn.verdict for turn in game.review]")
    expect(panel(cell, "Review").locator(".mm-grade")).to_have_text(verdicts)


def test_a_question_is_kept_and_one_answer_shows_at_a_time(show):
    cell = show('secret="gpgy", guesses=["rryy", "rgbb"]')
    open_tab(cell, "Coach")
    coach, port = panel(cell, "Coach"), panel(cell, "Inference port")
    question = coach.get_by_label("Why not", exact=True)
    question.fill("g___")
    open_tab(cell, "Chart")
    open_tab(cell, "Coach")
    expect(question).to_have_value("g___")
    for _ in range(2):
        question.press("Enter")
        expect(coach).to_contain_text("is possible")
        expect(port.locator(".mm-walk")).to_have_count(0)
        port.get_by_role("button", name="yellow at peg 1").click()
        expect(port.locator(".mm-walk")).to_be_visible()
        expect(coach).not_to_contain_text("is possible")


def test_review_and_charts_on_a_phone(show, resize):
    resize(420)
    cell = show('secret="gprg", guesses=["gbyp", "gyro", "gygg"]')
    assert cell.locator(".mm-line text").first.bounding_box()["height"] >= 11
    open_tab(cell, "Review")
    assert cell.get_by_role("cell").last.bounding_box()["width"] >= 250
    assert panel(cell, "Review").evaluate("root => root.scrollWidth - root.clientWidth") == 0


def test_the_physical_board(show):
    board = board_in(show('codemaker="human"'))
    press(board, "Auto")
    for code in ("rygb", "yoop", "gopo", "opor"):
        expect_draft(board, code)
        if code == "yoop":
            press(board, "Correct turn 1: 0 red, 1 white")
            press(board, "Cancel")
            expect(board).to_contain_text("How does yoop score?")
            expect_draft(board, code)
        give_score(board, *brute.score(code, "opor"))
        press(board, "Guess")
    expect(board).to_contain_text("won in 4 guesses")

    muddled = board_in(show(MUDDLED))
    expect(muddled.locator(".mm-repairs button")).to_have_count(15)
    press(muddled, "Turn 3: 1 red, 2 white, leaving 1 code")
    expect(muddled.locator(".mm-left")).to_have_text(["256", "44", "7", "1"])


def test_scores_by_keyboard_and_correcting_a_past_row(show, notebook):
    board = board_in(show('codemaker="human"'))
    board.focus()
    notebook.page.keyboard.type("rryyr\nrgbbrrrw\n")
    expect(board.locator(".mm-error")).to_contain_text("No code can score 3 red, 1 white")
    for key in ["Backspace"] * 4 + ["w", "Enter"]:
        notebook.page.keyboard.press(key)
    expect(board.locator(".mm-left")).to_have_text(["256", "44"])
    click_in(board, "go")
    press(board, "Correct turn 1: 1 red, 0 white")
    expect_draft(board, "rryy")
    board.locator(".mm-mark").first.click()
    press(board, "Save")
    expect_draft(board, "go__")
    assert notebook.value("game.scores") == [[0, 1], [0, 1]]


def test_the_tree_browser(show):
    cell = show(view='evaluate("knuth").browse()')
    cell.get_by_role("button", name="1 red, 0 white").dblclick(delay=150)
    expect(cell).to_contain_text("Guess 2 is rgbb, with 256 codes left")
    press(cell, "Back to guess 1, rryy")
    expect(cell).to_contain_text("Guess 1 is rryy")


def test_long_work_shows_progress_and_obeys_the_stop_button(notebook):
    cell = notebook.start(
        'from mastermind_nb import evaluate\nevaluate("knuth", num_pegs=7, num_colours=8)'
    )
    expect(cell.locator(".widget-hprogress")).to_be_visible()
    notebook.command("notebook:interrupt-kernel")
    expect(cell).to_contain_text("KeyboardInterrupt")
