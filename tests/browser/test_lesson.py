"""Proofs, notes and puzzles, as a learner meets them in JupyterLab."""

import re

from browser.jupyter import board_in, expect_played, inside, panel, press
from playwright.sync_api import expect

GAME = 'secret="gpgy", guesses=["rryy", "rgbb", "goyp"]'


def cell_of(scope, name):
    return scope.locator(f".mm-odd[aria-label^='{name}:']")


def lit_turns(scope):
    return scope.locator(".mm-played.mm-lit .mm-number")


def test_a_proof_is_read_by_mouse_and_keys(notebook, show):
    cell, keys = show(GAME), notebook.page.keyboard
    steps = notebook.value("[[s.text, s.turns, len(s.orbs)] for s in game.why('_r__').steps]")
    current = cell.locator(".mm-stop[aria-current='true']")
    cell_of(cell, "red at peg 2").click()
    expect(current).to_have_text("Suppose peg 2 is red.")
    moves = (
        lambda: keys.press("ArrowDown"),
        lambda: press(cell, "↓ Next"),
        lambda: cell.locator(".mm-stop").nth(3).click(),
    )
    for move, (text, turns, orbs) in zip(moves, steps, strict=False):
        move()
        expect(current).to_contain_text(text)
        expect(lit_turns(cell)).to_have_text(list(map(str, turns)))
        expect(cell.locator(".mm-played .mm-orb.mm-lit")).to_have_count(orbs)
    keys.press("Escape")
    expect(cell.locator(".mm-stop, .mm-lit")).to_have_count(0)

    cell_of(cell, "red at peg 1").focus()
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        keys.press(key)
    expect(cell.locator(".mm-stop .mm-code")).to_have_text(re.compile("^g"))


def test_a_proof_on_a_long_board_stays_inside_the_dashboard(show):
    cell = show('num_pegs=10, num_colours=12, secret="rygboprygb", guesses=["l" * 10]')
    cell.locator(".mm-odd.mm-out").first.click()
    expect(cell.locator(".mm-stop").first).to_be_visible()
    dashboard = cell.locator(".mm-dashboard")
    assert dashboard.bounding_box()["height"] <= 760  # taller beside a wide board, for the tab
    assert inside(panel(cell, "Inference port"), dashboard)
    assert inside(panel(cell, "Panels"), dashboard)


def is_cut(locator):
    return locator.evaluate("node => node.scrollHeight > node.clientHeight + 1")


def test_a_long_proof_takes_the_tabs_place_and_no_words_are_cut(notebook, show, resize):
    turns = "cyrcc 1 1\nrcryc 0 2\nbyryb 0 1\nybcoo 1 3"
    cell = show("num_pegs=5, num_colours=8", f"game.read_text({turns!r})\ngame")
    cell_of(cell, "blue at peg 4").click()
    expect(panel(cell, "Panels")).to_be_hidden()
    assert inside(cell.locator(".mm-walk"), cell.locator(".mm-dashboard"))
    notebook.page.keyboard.press("Escape")
    expect(panel(cell, "Panels")).to_be_visible()
    resize(420)
    expect(cell.locator(".mm-advice")).to_contain_text("Beyond the port")
    assert not is_cut(cell.locator(".mm-advice"))


def test_notes_hide_the_odds_and_outlive_a_guess_and_undo(notebook, show):
    cell, keys = show(GAME), notebook.page.keyboard
    board = board_in(cell)
    expect(board).to_contain_text("256")
    cell.get_by_role("switch").click()
    expect(cell.locator(".mm-own")).to_have_count(24)
    expect(cell.locator(".mm-dashboard")).not_to_contain_text(re.compile("256|%|1,296"))
    cell_of(cell, "red at peg 1").click()
    for key in ("ArrowDown", "-", "ArrowDown", "+", "ArrowRight", "Space"):
        keys.press(key)
    keys.type("bbbb\n")
    expect_played(board, ["rryy", "rgbb", "goyp", "bbbb"])
    press(board, "Undo")
    expect_played(board, ["rryy", "rgbb", "goyp"])

    expect(cell.locator("[data-mark='crossed']")).to_have_count(3)
    press(cell, "Check")
    expect(cell.locator(".mm-wrong")).to_have_attribute("aria-label", "green at peg 1: confirmed")
    for stage in "123":
        press(cell, "Nudge")
        expect(cell.locator(".mm-walk-bar")).to_contain_text(f"Nudge {stage} of 3")
    expect(cell.locator(".mm-own.mm-lit").first).to_be_visible()


def test_a_puzzle_is_solved_on_screen_and_saved_without_its_answer(notebook, show):
    cell = show(view="from mastermind_nb import Puzzle\npuzzle = Puzzle('medium', seed=2)\npuzzle")
    answer, keys = notebook.value("puzzle.answer"), notebook.page.keyboard
    cell_of(cell, "red at peg 1").click()
    keys.type("pppp\n")
    expect(cell.locator(".mm-error")).to_contain_text("That breaks")
    expect(lit_turns(cell)).to_have_text([str(notebook.value("puzzle.judge('pppp').clue"))])
    assert not re.search(rf"\b{answer}\b", notebook.saved() + cell.text_content())
    press(cell, "Show solution")
    keys.press("ArrowDown")  # before the solution shows
    expect(cell.locator(".mm-stop .mm-code")).to_have_text(answer)
    expect(cell.locator(".mm-stop[aria-current='true'] .mm-step")).to_have_text("1")
    press(cell, "Hide solution")
    keys.type(f"{answer}\n")
    expect(cell.locator(".mm-secret")).to_contain_text("Solved!")


def test_a_newcomer_tries_a_puzzle_and_comes_back_to_the_game(show):
    cell = show(GAME, "views.dashboard(game, assists=False)")
    expect_played(board_in(cell), ["rryy", "rgbb", "goyp"])
    press(cell, "Puzzles")
    expect(cell.locator(".mm-chooser")).to_contain_text("Easy puzzle")
    press(cell, "Next hard puzzle")
    expect(cell.locator(".mm-chooser")).to_contain_text("Hard puzzle")
    press(cell, "Back to the game")
    expect_played(board_in(cell), ["rryy", "rgbb", "goyp"])
