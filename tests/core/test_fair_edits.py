"""Whether a game can be kept is decided without the secret."""

import pytest

from mastermind_nb import Game
from mastermind_nb.model.fair_edits import check_keeps_game
from mastermind_nb.model.inputs import SETTLES, NeedsNewGame

EDITS = [
    ({"num_colours": 8}, True),
    ({"num_colours": 5}, False),
    ({"colours": ["red", "yellow", "green", "blue", "orange", "purple"][::-1]}, True),
    ({"num_pegs": 5}, False),
    ({"repeats": "guesses"}, False),
    ({"blanks": True}, True),
    ({"scoring": "per_peg"}, True),
    ({"secrets": lambda code: code != "pppp"}, True),
    ({"secrets": lambda code: code != "rygp"}, False),
    ({"max_guesses": 2}, True),
    ({"max_guesses": 1}, False),
    ({"codemaker": "human"}, True),
]


def refusal(game, edits):
    try:
        return check_keeps_game(game, game.candidates, edits)
    except NeedsNewGame as error:
        return error.reason, error.edits == edits


@pytest.mark.parametrize(("edits", "keeps"), EDITS)
def test_twin_games_get_the_same_answer(edits, keeps):
    twins = (Game(secret=secret, guesses=["rygb"]) for secret in ("rygo", "rygp", "rygg"))
    (answer,) = {refusal(game, edits) for game in twins}
    assert answer is None if keeps else answer[1]


def test_a_colour_that_is_ruled_out_may_go():
    game = Game(colours="abcde", secret="abab", guesses=["abcd", "abba"])
    assert refusal(game, {"num_colours": 4}) is None
    game = Game(secret="rygb", guesses=["yrbg"])
    assert refusal(game, {"repeats": False, "num_colours": 4}) is None


@pytest.mark.parametrize(
    "edit",
    [
        ("colours", "abc"),
        ("short_colours", "abc"),
        ("num_colours", 3),
        ("num_pegs", 3),
        ("repeats", False),
        ("secrets", ["one", "two"]),
        ("seed", 2),
        ("codemaker", "human"),
    ],
)
def test_an_input_settles_only_those_that_the_map_links_it_to(edit):
    game, name = Game(seed=0), edit[0]
    before = game.inputs
    setattr(game, *edit)
    changed = {other for other, value in game.inputs.items() if value != before[other]} - {name}
    linked = {*SETTLES[name], *(far for near in SETTLES[name] for far in SETTLES.get(near, ()))}
    assert changed
    assert changed <= linked


def test_a_new_game_after_an_undo_is_another_game():
    game, same_class = Game(seed=1), Game(seed=1)
    game.new_game()
    same_class.new_game()
    assert (revealed := game.seed) == same_class.seed
    game.undo()
    game.new_game()
    assert game.seed != revealed
