"""Every way to rank guesses gives the answers of brute force, under every kind of rules."""

import gc
import random
import string
import weakref
from collections import Counter

import brute
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind_nb import Game, evaluate
from mastermind_nb.solver.ranking.best import used_colours
from mastermind_nb.solver.ranking.by_table import TableRanker
from mastermind_nb.solver.ranking.compiled import Compiled
from mastermind_nb.solver.ranking.weights import RATINGS, SHAPE, rating

ratings = st.sampled_from(RATINGS)
WORDS = brute.cases("family")["games"][5]["rules"]


@st.composite
def families(draw, most_codes, most_guesses):
    """Rules of any kind, with their secrets, guesses and rule for brute force."""
    rules = draw(
        brute.variants(most_codes).filter(
            lambda rules: len(brute.secrets_and_guesses(**rules)[1]) <= most_guesses
        )
    )
    (secrets, guesses), rule = brute.secrets_and_guesses(**rules), brute.SCORINGS[rules["scoring"]]
    if draw(st.integers(0, 3)) == 0:
        rules["scoring"] = lambda guess, secret: rule(str(guess), str(secret))
    if draw(st.integers(0, 3)) == 0:
        rules["secrets"] = secrets = secrets[:: draw(st.integers(2, 5))]
    if draw(st.integers(0, 3)) == 0:
        rules["allowed"] = guesses[1::3]
        guesses = [guess for guess in guesses if guess in {*secrets, *rules["allowed"]}]
    return rules, secrets, guesses, rule


@given(families(130, 260), ratings, st.booleans(), st.data())
@settings(max_examples=60)
def test_evaluations(family, name, only, data):
    rules, secrets, guesses, rule = family
    first = data.draw(st.none() | st.sampled_from(guesses))
    depths = brute.depths(
        lambda left: brute.best_guess(name, left if only else guesses, left, rule),
        secrets,
        first,
        rule,
    )
    for strategy in (name, brute.RATINGS[name]) if name != "knuth" else (name,):
        result = evaluate(strategy, first=first, candidates_only=only, **rules)
        assert Counter(dict(enumerate(result.distribution, 1))) == Counter(depths)


@given(families(260, 400), ratings, st.data())
@settings(max_examples=60)
def test_hints_and_rankings(family, name, data):
    rules, secrets, guesses, rule = family
    secret = data.draw(st.sampled_from(secrets))
    played = (
        data.draw(st.lists(st.sampled_from(guesses).filter(secret.__ne__), max_size=2))
        if len(guesses) > 1
        else []
    )
    left = brute.fitting(secrets, [(guess, rule(guess, secret)) for guess in played], rule)

    def cost(guess):
        sizes = list(map(len, brute.parts(guess, left, rule).values()))
        return brute.RATINGS[name](sizes), guess not in left

    game, best = (
        Game(secret=secret, guesses=played, strategy=name, **rules),
        sorted(guesses, key=cost),
    )
    assert (game.hint.guess, game.hint.exact) == (best[0], True)
    assert [hint.guess for hint in game.ranking(7)] == best[:7]
    assert game.rate(best[-1]).expected_bits == pytest.approx(brute.bits(best[-1], left, rule))


def assert_kernels_agree(game):
    rules, used = game.rules, used_colours(game.candidates)
    arguments = rules, rules.guess_set, game.candidates.array()
    plain, compiled = TableRanker(*arguments), Compiled(*arguments)
    for name in RATINGS:
        rated = rating(name, rules.size)
        assert compiled.best(rated, used) == plain.best(rated, used)
    rated = rating(SHAPE, rules.size)
    assert np.array_equal(compiled.costs(rated), plain.costs(rated))


@pytest.mark.parametrize("scoring", brute.SCORINGS)
@pytest.mark.parametrize(
    "board",
    [
        {"num_pegs": 1, "num_colours": 16},
        {"num_pegs": 5, "num_colours": 5, "blanks": True},
        {"num_pegs": 7, "num_colours": 3},
        {"num_pegs": 10, "num_colours": 2},
        {"num_pegs": 4, "num_colours": 9, "repeats": False},
    ],
    ids=str,
)
def test_kernels_agree_with_the_table(scoring, board):
    game = Game(scoring=scoring, seed=1, **board)
    for turn in range(3):
        game.guess(game.rules.draw(turn + 5))
        assert_kernels_agree(game)


@pytest.mark.parametrize("scoring", brute.SCORINGS)
def test_kernels_agree_on_long_words(scoring):
    chance = random.Random(1)
    words = ["".join(chance.choices(brute.LABELS[:12], k=9)) for _ in range(600)]
    board = {"num_pegs": 9, "num_colours": 12, "secrets": words, "allowed": words}
    assert_kernels_agree(Game(scoring=scoring, **board))


def test_kernels_agree_where_a_family_has_dozens_of_groups():
    chance = random.Random(1)
    secrets = ["".join(chance.choices(brute.LABELS[:5], k=7)) for _ in range(120)]
    assert_kernels_agree(Game(num_pegs=7, num_colours=5, secrets=secrets, scoring="per_peg"))


def test_kernels_tell_apart_outcomes_that_share_a_low_byte():
    marks = Game(num_pegs=6, scoring="per_peg").rules.scoring

    def rule(guess, secret):
        red, white = brute.score(guess, secret)
        return marks.outcome(marks.win if red == 6 else red % 3 * 256 + white)

    assert_kernels_agree(Game(num_pegs=6, num_colours=2, scoring=rule))


def test_under_a_users_rule_a_guess_may_win_that_is_no_candidate():
    def rule(guess, secret):
        return "RW."["abc".index(secret)] if guess == "9" else ".R"[guess == secret]

    labels = string.ascii_lowercase + string.digits  # "9" is in a block that has no candidate
    colours = [f"#{shade:06x}" for shade in range(len(labels))]
    board = {"num_pegs": 1, "colours": colours, "short_colours": labels, "secrets": list("abc")}
    assert evaluate("knuth", scoring=rule, **board).tree.guess == "9"


@pytest.mark.parametrize(
    "case",
    [case for case in brute.cases("family")["totals"] if case["strategy"] in RATINGS],
    ids=lambda case: str(case["total"]),
)
def test_the_familys_totals(case):
    assert evaluate(case["strategy"], **case["rules"]).total == case["total"]


def test_a_function_with_more_outcomes_than_a_byte_holds():
    board = {"num_pegs": 6, "num_colours": 2}
    own = evaluate("entropy", scoring=brute.per_peg, **board)
    assert own.tree.to_dict() == evaluate("entropy", scoring="per_peg", **board).tree.to_dict()


@pytest.mark.parametrize("scoring", brute.SCORINGS)
@pytest.mark.parametrize(
    "board",
    [
        {"num_pegs": 7, "num_colours": 12, "repeats": False, "blanks": True},
        {"num_pegs": 7, "num_colours": 12, "repeats": "guesses", "allowed": ["rrrryyy"]},
        {"colours": WORDS["colours"], "secrets": [word + "r" for word in WORDS["secrets"]]},
    ],
    ids=["blanks", "allowed", "words"],
)
def test_too_many_guesses_are_sampled_and_labelled(scoring, board):
    game = Game(scoring=scoring, seed=0, **board)
    game.guess(game.rules.draw(3))
    best = game.ranking(3)
    assert best[0] == game.hint
    assert not best[-1].exact
    assert all(game.rules.may_guess(hint.guess) for hint in best)


def test_symmetries_come_from_the_candidates():
    game = Game(strategy="knuth")
    game.define("candidates", lambda stages: stages[-1].matching("__gp"))
    assert (game.hint.worst_case, game.hint.exact) == (12, True)


def test_a_users_rule_is_asked_about_each_pair_once():
    asked = Counter()

    def rule(guess, secret):
        asked[str(guess), str(secret)] += 1
        return brute.score(guess, secret)

    assert evaluate("knuth", num_pegs=3, scoring=rule).total == evaluate("knuth", num_pegs=3).total
    assert set(asked.values()) == {1}


def test_nothing_outlives_a_users_functions():
    functions = {"scoring": lambda g, s: brute.score(g, s), "strategy": lambda sizes: max(sizes)}
    game = Game(num_pegs=2, guesses=["ry"], seed=0, **functions)
    _ = game.hint, game.review, game.ranking(2), evaluate(num_pegs=2, **functions)
    evaluate("knuth", num_pegs=2, scoring=functions["scoring"])
    held = list(map(weakref.ref, functions.values()))
    del game, functions, _
    gc.collect()
    assert [function() for function in held] == [None, None]


@pytest.mark.parametrize("strategy", ["knuth", "first_consistent", lambda sizes: max(sizes)])
def test_a_rule_that_never_wins_is_reported(strategy):
    rules = {"num_pegs": 2, "scoring": lambda g, s: (0, sum(brute.score(g, s)))}
    with pytest.raises(ValueError, match="never wins by guessing the secret"):
        evaluate(strategy, **rules)
    with pytest.raises(ValueError, match="never wins by guessing the secret"):
        _ = Game(secret="ry", guesses=["ry"], strategy=strategy, **rules).hint


def test_a_rule_that_wins_on_two_secrets_at_once():
    def rule(guess, secret):
        return sum(brute.score(guess, secret)), 0

    every = brute.codes(3, 4)
    depths = brute.depths(
        lambda left: brute.best_guess("knuth", every, left, rule), every, rule=rule
    )
    result = evaluate("knuth", num_pegs=3, num_colours=4, scoring=rule)
    assert result.total == sum(depths)
    assert "cannot tell 60 of them apart" in repr(result)


@pytest.mark.parametrize("scoring", brute.SCORINGS)
@pytest.mark.parametrize(
    "board",
    [
        {"num_pegs": 5, "num_colours": 4},
        {"num_pegs": 4, "num_colours": 4, "blanks": True},
        {"num_pegs": 4, "num_colours": 7, "repeats": False},
        {"num_pegs": 3, "num_colours": 9, "repeats": False, "blanks": True},
    ],
    ids=str,
)
def test_symmetries_change_no_guess(scoring, board):
    secrets, guesses = brute.secrets_and_guesses(**board)
    for first in (None, guesses[len(guesses) // 3]):
        options = {"scoring": scoring, "first": first, **board}
        listed = evaluate("expected_size", secrets=secrets, allowed=guesses, **options)
        assert evaluate("expected_size", **options).tree.to_dict() == listed.tree.to_dict()
