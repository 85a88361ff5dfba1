import random
from functools import cache

import brute
import pytest
from hypothesis import given, settings

from mastermind_nb import Game, evaluate
from mastermind_nb.solver import review, verdicts
from mastermind_nb.solver.preview import preview
from mastermind_nb.solver.search import limits
from mastermind_nb.solver.verdicts import VERDICTS, comment_on, judge


@given(brute.games(most_codes=200, most_turns=3))
@settings(max_examples=25)
def test_review_matches_brute_force(played):
    board, turns = played
    every = brute.codes(**board)
    for index, turn in enumerate(Game(**brute.as_inputs(board, turns)).review):
        before, after = (
            brute.fitting(every, turns[:index]),
            brute.fitting(every, turns[: index + 1]),
        )
        assert turn.consistent == (turn.guess in before)
        assert turn.expected_bits == pytest.approx(brute.bits(turn.guess, before))
        assert 2**turn.actual_bits == pytest.approx(len(before) / len(after))
        assert turn.best_guess == brute.best_guess("entropy", every, before)
        assert turn.best_bits == pytest.approx(brute.bits(turn.best_guess, before))


@given(brute.games(most_codes=30, most_turns=3))
@settings(max_examples=25)
def test_a_move_is_best_just_when_perfect_play_does_no_better(played):
    board, turns = played
    every = brute.codes(**board)
    for index, turn in enumerate(Game(**brute.as_inputs(board, turns)).review):
        left = brute.fitting(every, turns[:index])
        parts = [part for part in brute.parts(turn.guess, left).values() if part != [turn.guess]]
        total = len(left) + sum(brute.lowest_total(every, part) for part in parts)
        lost = (total - brute.lowest_total(every, left)) / len(left)
        assert turn.guesses_lost == pytest.approx(lost)
        assert (turn.verdict == "Best") == (lost == 0)
        assert turn.comment.count(". ") == 0
        assert len(turn.comment) < 90


def test_verdicts_follow_the_guesses_lost():
    turns = Game(secret="gprg", guesses=["gbyp", "gyro", "gygg", "bbrp", "gyob", "gprg"]).review
    assert [turn.guesses_lost for turn in turns[3:]] == [0.5, 1, 0]
    assert [turn.verdict for turn in turns[3:]] == ["Weak", "Weak", "Best"]
    by_loss = [VERDICTS.index(t.verdict) for t in sorted(turns, key=lambda t: t.guesses_lost)]
    assert by_loss == sorted(by_loss)
    assert turns[4].comment == "Only gprg was left, so that was the answer."


def test_a_perfect_winning_move_is_not_faulted():
    last = Game(secret="gbpb", guesses=["bygg", "obyo", "rgyr", "gbpb"]).review[-1]
    assert last.skill < 0
    assert (last.verdict, last.comment) == ("Best", "Perfect play does no better.")


def test_review_names_the_papers_two_habits():
    comment = Game(secret="gpgy", guesses=["rrrr", "rrry"]).review[1].comment
    assert "changed a single orb and was already ruled out by turn 1" in comment


def test_review_counts_guesses_lost_against_perfect_play():
    lost = [Game(guesses=[first]).review[0].guesses_lost for first in ("rryg", "rryy")]
    assert lost == pytest.approx([0, (5702 - 5625) / 1296])


def test_with_one_code_left_only_that_code_is_rated_well():
    game = Game(secret="gprg", guesses=["gbyp", "gyro", "gygg", "bbrp"])
    assert repr(game.hint) == "gprg: the only code left, so it is the answer"
    right, wrong = (preview(game.candidates, guess) for guess in ("gprg", "rrrr"))
    assert (right.share, wrong.share) == (1, 0)
    assert "gprg" not in wrong.comment


def test_a_new_guess_is_the_only_one_judged_and_a_sketch_judges_none(monkeypatch):
    game, judged, judge = (
        Game(secret="gpg", num_pegs=3, blanks=True, guesses=["r_y"]),
        [],
        review.judge,
    )
    monkeypatch.setattr(review, "judge", lambda codes, g: judged.append(g) or judge(codes, g))
    first = game.review[0]
    game.guess("gb_")
    sketch = review.sketch_review(game.stages, game.turns)
    assert (sketch[0], sketch[1].pending, judged) == (first, True, ["r_y"])
    assert sketch[1].luck == game.review[1].luck
    assert judged == ["r_y", "gb_"]


def test_review_survives_contradictions_and_a_redefined_board():
    game = Game(guesses=["rrrr"] * 3, given_scores=[(1, 0), (2, 0), (1, 0)])
    assert [turn.luck is None for turn in game.review] == [False, True, True]
    game = Game(secret="gpgy", guesses=["rryy", "rrrr"])
    game.define("all_codes", lambda rules: Game().all_codes.matching("g___"))
    assert [turn.consistent for turn in game.review] == [False, False]


def test_perfect_play_is_not_faulted_on_a_board_that_is_soon_searched():
    game = Game(num_colours=7, secret="cpgg", strategy="optimal")
    while game.status != "won":
        game.play_hint()
    assert game.review[0].skill < 0
    assert {turn.verdict for turn in game.review} == {"Best"}


def test_bits_alone_do_not_call_another_guess_better():
    turn = Game(preset="super", secret="gpgyc", guesses=["rrrrr", "rrrry"]).review[1]
    assert turn.guesses_lost is None
    assert turn.comment.endswith(f"; {turn.best_guess} promised more bits.")


def test_a_function_that_tells_little_is_reviewed_by_bits(monkeypatch):
    def any_red(guess, secret):
        return 4 if guess == secret else min(brute.score(guess, secret)[0], 1), 0

    monkeypatch.setattr(limits, "SPARE_WORK", 10**5)
    game = Game(num_colours=4, scoring=any_red, secret="rygg", guesses=["rrrr"], strategy="optimal")
    assert (game.review[0].guesses_lost, game.hint.exact) == (None, False)


@pytest.fixture
def unsearched(monkeypatch):
    """What the review and the Coach say of a move where the search is out of reach."""
    monkeypatch.setattr(verdicts, "loss_of", lambda left, guess: None)

    def said(left, guess):
        judgement = judge(left, guess)
        return judgement.verdict, comment_on(judgement, left, ()), judgement.bits.comment

    return said


def assert_unfaulted(verdict, comment, advice):
    assert (verdict, comment) == ("Plausible", advice.replace("promises", "promised"))
    assert advice == "It promises the most bits." or advice.endswith("alone is no fault.")


@pytest.mark.parametrize("scoring", brute.SCORINGS)
@pytest.mark.parametrize("board", [{"num_pegs": 3, "num_colours": 4}, {"num_pegs": 2}])
def test_without_a_search_every_perfect_move_is_plausible(unsearched, board, scoring):
    chance, rule, every = random.Random(1), brute.SCORINGS[scoring], brute.codes(**board)
    start = Game(**board, scoring=scoring).all_codes
    lowest = cache(lambda part: brute.lowest_total(every, part, rule=rule))
    for _ in range(6):
        left = start
        while len(left) > 9:
            left = chance.choice(list(left.partition(chance.choice(every)).values()))
            left = left if len(left) > 2 else start
        totals = {}
        for guess in every:
            parts = [tuple(p) for p in brute.parts(guess, left, rule).values() if p != [guess]]
            totals[guess] = sum(map(lowest, parts))
        for guess, total in totals.items():
            said = unsearched(left, guess)
            assert said[0] not in ("Best", "Strong")
            if total == min(totals.values()):
                assert_unfaulted(*said)


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"num_pegs": 3, "num_colours": 10},
        {"num_pegs": 7, "num_colours": 2, "scoring": "reds"},
        {"num_pegs": 3, "num_colours": 10, "scoring": "per_peg"},
    ],
)
def test_without_a_search_no_move_of_a_perfect_tree_is_faulted(unsearched, rules):
    waiting, shares = [(evaluate("optimal", **rules).tree, Game(**rules).all_codes)], []
    for tree, left in waiting:
        assert_unfaulted(*unsearched(left, tree.guess))
        shares.append(preview(left, tree.guess).share)
        parts = left.partition(tree.guess)
        waiting += [(tree[got], parts[got]) for got in tree if len(parts[got]) > 1]
    assert min(shares) < 0.95


def test_without_a_search_poor_moves_are_still_faulted(unsearched):
    start = Game(preset="super").all_codes
    openings = [unsearched(start, guess) for guess in ("rryyg", "rrrry", "rrrrr")]
    assert [verdict for verdict, *_ in openings] == ["Plausible", "Fair", "Weak"]
    assert openings[2][2] == "It promises only 45% of the most bits."
    for left in Game(num_pegs=2, num_colours=16).all_codes.partition("ry").values():
        assert unsearched(left, "ry")[0] == "Weak" or list(left) == ["ry"]
    two = Game(secret="gprg", guesses=["gbyp", "gyro", "gygg"]).candidates
    fault = "the most bits, but it cannot win."
    assert unsearched(two, "bbrp") == ("Weak", f"It promised {fault}", f"It promises {fault}")


@pytest.mark.parametrize(
    ("codes", "guess", "advice"),
    [
        (["pcoo", "cpoo"], "tcto", "It promises the most bits, but it cannot win."),
        (["oopo", "opoo", "pooo"], "ttpb", "It promises only 57% of the most bits."),
        (["ypyo", "ypoy", "opyy"], "popo", "It promises only 57% of the most bits."),
    ],
)
def test_the_coach_excuses_no_weak_move_where_a_guess_tells_all(codes, guess, advice):
    judgement = judge(Game(num_colours=10, secrets=codes).candidates, guess)
    assert (judgement.verdict, judgement.bits.comment) == ("Weak", advice)
