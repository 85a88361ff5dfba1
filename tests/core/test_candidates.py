from collections import Counter
from itertools import islice

import brute
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind_nb import Game, score

CASES = brute.cases("games")


@pytest.mark.parametrize("case", CASES["games"], ids=lambda case: case["note"][:30])
def test_known_games(case):
    game = Game(guesses=case["guesses"], given_scores=case["scores"])
    assert list(game.remaining) == case["remaining"]
    assert list(game.inference) == case["inference"]
    assert [[turn, list(got), left] for turn, got, left in game.repairs] == case.get("repairs", [])


@pytest.mark.parametrize("case", CASES["large_boards"], ids=lambda case: str(case["remaining"][0]))
def test_large_boards_are_exact(case):
    game = Game(**{key: case[key] for key in ("num_pegs", "num_colours", "secret", "guesses")})
    assert [list(got) for got in game.scores] == case["scores"]
    assert list(game.remaining) == case["remaining"]
    assert np.rint(game.odds[0] * len(game.candidates)).tolist() == case["first_peg_counts"]
    assert game.secret in game.candidates
    for code in game.candidates.sample(20, seed=1):
        assert tuple(score(guess, code) for guess in game.guesses) == game.scores


@given(brute.games(most_codes=9000, honest=False) | brute.games(most_codes=9000), st.data())
@settings(max_examples=150)
def test_sets_match_brute_force(played, data):
    board, turns = played
    every, game = brute.codes(**board), Game(**brute.as_inputs(board, turns))
    left = brute.fitting(every, turns)
    assert list(game.candidates) == left
    labels = game.short_colours
    counts = np.array(
        [[sum(c[peg] == x for c in left) for x in labels] for peg in range(game.num_pegs)]
    )
    assert game.odds == pytest.approx(counts / max(len(left), 1))
    assert game.inference == tuple("".join(np.array(list(labels))[row > 0]) for row in counts)
    probe = data.draw(st.sampled_from(every))
    assert (probe in game.candidates) == (probe in left)
    assert game.candidates.split(probe) == Counter(brute.score(probe, code) for code in left)
    assert game.candidates.copies("r") == tuple(sorted({code.count("r") for code in left}))


def test_many_groups_of_halves_match_brute_force():
    guesses = ["rygbrygb", "yybbrrgg", "gbrygrbb", "rrrgbyyg"]
    game = Game(num_pegs=8, num_colours=4, secret="rgybbygr", guesses=guesses)
    left = brute.fitting(brute.codes(8, 4), game.turns)
    assert list(game.candidates) == left
    assert game.stages[2].split("bbggyyrr") == Counter(
        brute.score("bbggyyrr", code) for code in game.stages[2]
    )


def test_methods_read_what_users_write():
    codes = Game().candidates
    assert codes.narrow("RRYY", (1, 0)) == codes.partition("1122")[1, 0]
    assert "gggg" not in codes.matching("r___")
    assert codes.matching("r___") != codes.matching("g___")
    with pytest.raises(ValueError, match="has 3 pegs"):
        codes.partition("rry")


def test_a_huge_set_is_walked_lazily():
    candidates = Game(num_pegs=10, num_colours=12).candidates
    assert list(islice(candidates, 2)) == ["r" * 10, "r" * 9 + "y"]
    assert candidates[-1] == "s" * 10
    with pytest.raises(ValueError, match="limit is 10,000,000"):
        candidates[:]


def test_a_sample_is_without_replacement_and_roughly_uniform():
    candidates = Game(secret="gpgy", guesses=["rryy", "rgbb", "goyp"]).candidates
    assert sorted(candidates.sample(100)) == sorted(candidates)
    draws = Counter(candidates.sample(1, seed)[0] for seed in range(700))
    assert len(draws) == 7
    assert all(60 < count < 140 for count in draws.values())
