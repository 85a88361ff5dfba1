"""The board's Python side: the row being composed, and what happens to it."""

import json
import random
import threading
import time

import brute
import pytest
from views.screen import do, page, settle, shown, type_on

from mastermind_nb import Game, views
from mastermind_nb.views.attention import Lit
from mastermind_nb.views.panels import board as board_module

WORDS = ["crane", "slate", "could", "there"]


def board_of(**inputs):
    game = Game(**inputs)
    return game, settle(views.board(game))


def message(board):
    return page(board).select_one(".mm-note").text


@pytest.mark.parametrize(
    ("rules", "keys", "guesses"),
    [
        ({}, "r r y y\ngbop\n", ["rryy", "gbop"]),
        ({}, "R,R,Y,Y\n\n\n1344\n", ["rryy", "rgbb"]),
        ({}, "rrx\by↓←←=\ngbo\n", []),
        ({}, "rryg\by=\ngbo\n", ["rryy", "gboy"]),
        ({}, "rryy←←←←gb\n", ["gbyy"]),
        ({"num_colours": 12}, "1 2 10 12\n12 11 1 1\n1122\n101010 3\n", "ryts snrr rryy tttg"),
        ({"num_colours": 12, "num_pegs": 1}, "12\n1\n", ["s", "r"]),
        ({"preset": "lock"}, "012\n", ["012"]),
        ({"blanks": True}, "r_g\n__y_\n____\n", ["r_g_", "__y_"]),
        ({"secrets": WORDS, "allowed": ["crate"]}, "erase\nCRATE\n", ["crate"]),
        ({"repeats": False}, "rryg\nrygb\n", ["rygb"]),
        ({"repeats": False}, "rryg\n←←←b\n", ["rbyg"]),
    ],
)
def test_typing(rules, keys, guesses):
    game, board = board_of(seed=5, **rules)
    type_on(board, keys)
    assert list(game.guesses) == (guesses.split() if isinstance(guesses, str) else guesses)


@pytest.mark.parametrize(
    ("rules", "keys", "scores"),
    [
        ({}, "rryy 1 0\n1344 0 1\n", [(1, 0), (0, 1)]),
        ({}, "rryyrw\nrgbb.\n", [(1, 1), (0, 0)]),
        ({}, "rryy\n\n\n", []),
        ({}, "rryy 3 1\n2 0\n", [(2, 0)]),
        ({}, "rryy gbop 1 0\n", []),
        ({"num_pegs": 2, "num_colours": 12}, "12 1 0\n", [(1, 0)]),
        ({"scoring": "reds"}, "rryy w\nrr\n", [(2, 0)]),
        ({"scoring": "reds"}, "rryy 2\n", [(2, 0)]),
        ({"scoring": "per_peg"}, "rygb w.rw\n", ["W.RW"]),
        ({"scoring": "per_peg"}, "rygb 1 2\n", []),
        ({}, "rryy bbw\n", [(2, 1)]),
        ({"scoring": "per_peg"}, "rygb bybg\n", [".W.R"]),
        ({"scoring": "per_peg"}, "rygb bwb.\n", ["RWR."]),
    ],
)
def test_typing_a_score(rules, keys, scores):
    game, board = board_of(codemaker="human", **rules)
    type_on(board, keys)
    assert list(game.scores) == scores


@pytest.mark.parametrize(
    ("scoring", "score"), [("classic", (1, 1)), ("reds", (1, 0)), ("per_peg", ".W.R")]
)
def test_clicking_a_score(scoring, score):
    game, board = board_of(codemaker="human", scoring=scoring)
    type_on(board, "rygb")
    for index in (3, 1, 1):
        do(board, "mark", index)
    do(board, "play")
    type_on(board, "oooo")
    do(board, "play", True)
    assert game.scores[0] == score
    assert game.scores[1].marks(4) == "...."


def test_wordles_row_of_black_tiles_is_not_taken_for_a_win():
    game, board = board_of(secrets=WORDS, scoring="per_peg", codemaker="human")
    type_on(board, "could bbbbb\n")
    assert game.guesses == ()
    assert message(board).endswith("no peg; write a score as 'R....'.")


def test_a_board_with_no_whites_asks_for_one_number():
    _, board = board_of(scoring="reds", codemaker="human")
    type_on(board, "rryy")
    assert message(board).endswith("such as “1”.")


def test_a_word_game_has_plain_tiles_and_dims_the_letters_that_earned_nothing():
    game, board = board_of(secrets=WORDS, scoring="per_peg", secret="slate")

    def dimmed():
        return "".join(key.text for key in page(board).select(".mm-spent"))

    assert len({key["style"] for key in page(board).select(".mm-palette .mm-orb")}) == 1
    type_on(board, "there\nz")  # the first e earns nothing, but the second does
    assert (dimmed(), message(board)) == ("hr", "'z' is not a letter of this game.")
    game.undo()
    assert dimmed() == ""


def test_a_key_too_many_is_named_in_words_that_hold_once_the_row_is_played():
    game, board = board_of(secret="gpgy")
    type_on(board, "rrggb\n", ahead=True)
    assert game.guesses == ("rrgg",)
    assert message(board) == "The row was full, so the last 'b' was left out."


def test_keys_typed_before_a_refusal_was_seen_start_a_new_row():
    game, board = board_of(secret="gpgy")
    type_on(board, "goy\nrgbb\n", ahead=True)
    assert game.guesses == ("rgbb",)
    assert message(board) == "A row needs 4 orbs, not 3."
    type_on(board, "goy\np\n")
    assert game.guesses == ("rgbb", "goyp")


def test_a_click_on_a_slot_only_chooses_it():
    _, board = board_of()
    type_on(board, "rg")
    do(board, "select", 1)
    do(board, "select", 1)
    assert board.draft == "rg__"


def test_the_draft_can_be_observed_and_assigned():
    game, board = board_of(seed=1)
    heard = []
    board.observe(lambda change: heard.append(change.new), "draft")
    type_on(board, "rg")
    board.draft = "red _ blue blue"
    with pytest.raises(ValueError, match="not a colour"):
        board.draft = "zzzz"
    type_on(board, "y\n")
    assert heard == ["r___", "rg__", "r_bb", "rybb", "____"]
    assert game.guesses == ("rybb",)


def test_a_played_guess_leaves_the_row():
    game, board = board_of(secret="gpgy")
    do(board, "hint")
    assert board.draft == game.hint.guess
    do(board, "step")
    assert (board.draft, len(game.guesses)) == ("____", 1)
    game.observe(lambda _: 1 / 0, "guesses")
    type_on(board, "rgbb\n")
    assert (board.draft, len(game.guesses)) == ("____", 2)
    assert "ZeroDivisionError" in message(board)


def test_auto_breaks_a_code_and_follows_a_correction():
    game, board = board_of(codemaker="human")
    assert "breaks your code" in message(board)
    do(board, "auto", True)
    type_on(board, "1 1\n\n")
    assert len(game.guesses) == 1
    do(board, "correct", 1)
    do(board, "hint")
    assert board.draft == game.guesses[0]
    type_on(board, "0 1\n")
    while not game.is_over():
        assert board.draft == game.hint.guess
        type_on(board, "{} {}\n".format(*brute.score(board.draft, "opor")))
    assert game.guesses[-1] == "opor"
    game.new_game(codemaker="computer")
    assert (settle(board).auto_hint, board.draft) == (False, "____")


def test_four_reds_on_a_ruled_out_code_is_no_win():
    _, board = board_of(codemaker="human")
    type_on(board, "rryy 0 0\nrrrr 4 0\n")
    assert message(board).startswith("No code fits every score")
    assert "won" not in shown(board)
    do(board, "repair", 0)
    assert "No code fits" not in shown(board)


def test_a_turn_with_many_corrections_lists_the_nearest():
    game, board = board_of(preset="junior", codemaker="human")
    type_on(board, "gbro w.r.\nyggp ....\n")
    first = page(board).select_one(".mm-repairs .mm-controls")
    assert f"and {sum(r.turn == 1 for r in game.repairs) - 5} more" in first.text
    do(board, *json.loads(first.button["data-act"]))
    assert game.scores == ("..R.", "....")


def test_a_hint_on_its_way_is_dropped_when_the_player_turns_to_their_own_notes():
    asked, go_on = threading.Event(), threading.Event()
    _, board = board_of(strategy=lambda position: asked.set() or (go_on.wait(60) and "rryy"))
    board.act("hint")
    assert asked.wait(60)
    board.attention.notes = True
    go_on.set()
    assert (settle(board).draft, board.busy) == ("____", False)


def test_closing_one_dashboard_leaves_another_of_the_same_game_alive():
    game = Game()
    first, second = views.dashboard(game), views.dashboard(game, modeller=False)
    first.close()
    assert (first.tabs.comm, None in (second.board.comm, second.port.comm)) == (None, False)


def test_a_new_game_never_deals_a_secret_that_was_seen():
    game, board = board_of(num_pegs=8, seed=1)
    do(board, "new")
    do(board, "reveal", True)
    seen = game.secret
    do(board, "undo")
    do(board, "new")
    assert game.secret != seen
    assert page(board).select(".mm-cover")


def test_a_proof_lights_orbs_and_score_pegs():
    _, board = board_of(secret="gpgy", guesses=["rryy", "rgbb"])
    board.attention.lit = Lit(turns=[2], orbs={(2, 1)}, marks={(1, 0)})
    lit = page(board)
    assert [row["aria-label"] for row in lit.select(".mm-row.mm-lit")] == ["Turn 2"]
    assert [orb.text for orb in lit.select(".mm-orb.mm-lit")] == ["g"]
    assert [peg["data-kind"] for peg in lit.select(".mm-peg.mm-lit")] == ["red"]


@pytest.mark.parametrize("name", ["rules", "scores", "status", "stages", "repairs", "inference"])
def test_an_endless_formula_freezes_nothing(name, monkeypatch):
    monkeypatch.setattr(board_module, "PATIENCE", 0.2)
    game = Game(secret="gpgy")
    board = views.dashboard(game).board

    def endless():
        while True:
            time.sleep(0.001)

    game.define(name, endless)
    for key in (*"rryy", "Enter"):
        board.act("key", key)
    if name in ("rules", "scores", "status"):
        assert "still scoring" in board.html
    else:
        assert "1 red, 0 white" in board.html
        board.act("undo")
    board.act("undo")
    assert not settle(board).busy
    assert not game.definitions


VARIANTS = [
    {},
    {"num_colours": 12, "repeats": False, "num_pegs": 3},
    {"blanks": True, "scoring": "per_peg", "num_pegs": 3},
    {"scoring": "reds", "num_pegs": 2, "num_colours": 3},
]


def random_action(chance, game):
    label, place = chance.choice(game.short_colours), chance.randrange(game.num_pegs)
    named = ["Enter", "Backspace", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]
    keys = [("key", key) for key in [*named, *" =_rw.x012", *[label] * 6, *["Enter"] * 3]]
    slots = [None, *range(game.num_pegs)]
    clicks = [("put", label), ("select", place), ("hold", place), ("play", True), ("cancel",)]
    clicks += [("drop", label, chance.choice(slots), chance.choice(slots))]
    clicks += [("undo",), ("redo",), ("hint",), ("new",)]
    if game.codemaker == "human":
        clicks += [("mark", place), ("auto", chance.random() < 0.5)]
        clicks += [("correct", len(game.guesses))] * bool(game.guesses)
    return chance.choice(keys if chance.random() < 0.7 else clicks)


@pytest.mark.parametrize("codemaker", ["computer", "human"])
@pytest.mark.parametrize("rules", VARIANTS)
def test_in_any_order_only_the_row_that_shows_is_played(rules, codemaker):
    chance, plays = random.Random(str([rules, codemaker])), 0
    game, board = board_of(seed=1, codemaker=codemaker, **rules)
    for _ in range(500):
        action, row, before = random_action(chance, game), board._row, game.turns
        do(board, *action)
        assert "Error" not in board.error
        assert board.draft == board._row.pattern
        assert len(board.draft) == game.num_pegs >= board._row.cursor >= 0
        assert len(board._row.held) < game.num_pegs
        if action[0] in ("undo", "redo", "new") or game.turns == before:
            continue
        assert action in [("key", "Enter"), ("play", True)]
        index, plays = (row.correcting or len(before) + 1) - 1, plays + 1
        assert game.turns[:index] + game.turns[index + 1 :] == before[:index] + before[index + 1 :]
        assert game.guesses[index] == row.pattern
        if codemaker == "human":
            assert row.score or action == ("play", True)
            assert sorted(game.scores[index].marks(game.num_pegs)) == sorted(row.marks)
        assert row.correcting or not board._row.touched or board._row.origin == "hint"
    assert plays


@pytest.mark.parametrize(("scoring", "columns"), [("classic", 3), ("reds", 3), ("per_peg", 5)])
def test_score_pegs_make_a_line_only_where_each_belongs_to_an_orb(scoring, columns):
    game = Game(num_pegs=5, scoring=scoring, secret="gpgyr", guesses=["rryyb"])
    game.codemaker = "human"
    board = page(views.board(game))
    for pegs in (".mm-played .mm-score", ".mm-marks"):
        assert board.select_one(pegs)["style"] == f"--columns:{columns}"
