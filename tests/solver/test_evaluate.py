import json
import multiprocessing
import os
import signal
import threading
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import brute
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind_nb import Game, compare, evaluate

ANSWERS = ("total", "worst", "distribution", "opens_with")


def distribution(depths):
    counts = Counter(depths)
    return tuple(counts[n] for n in range(1, max(depths) + 1))


def guesses_needed(tree, secret):
    if tree.guess == secret:
        return 1
    return 1 + guesses_needed(tree[brute.score(tree.guess, secret)], secret)


@pytest.mark.parametrize(
    "case",
    brute.cases("strategies")["cases"],
    ids=lambda case: f"{case['strategy']}-{case['total']}",
)
def test_published_results(case):
    result = evaluate(**{key: value for key, value in case.items() if key not in ANSWERS})
    opening = "".join(str(digit + 1) for digit in result.rules.digits(result.tree.guess))
    found = dict(
        zip(ANSWERS, (result.total, result.worst, list(result.distribution), opening), strict=True)
    )
    assert case | found == found | case


@given(brute.boards(260), st.sampled_from(list(brute.RATINGS)), st.booleans(), st.data())
@settings(max_examples=80)
def test_ratings_match_brute_force(board, name, only, data):
    every = brute.codes(**board)
    first = data.draw(st.none() | st.sampled_from(every))
    depths = brute.depths(
        lambda left: brute.best_guess(name, left if only else every, left), every, first
    )
    result = evaluate(name, first=first, candidates_only=only, **board)
    assert result.distribution == distribution(depths)
    assert (
        distribution([guesses_needed(result.tree, code) for code in every]) == result.distribution
    )


@given(
    brute.boards(64).filter(lambda board: board["num_pegs"] > 1),
    st.booleans(),
    st.none() | st.integers(2, 6),
)
@settings(max_examples=50)
def test_optimal_matches_brute_force(board, only, within):
    every = brute.codes(**board)
    lowest = brute.lowest_total(every, every, within or 99, only)
    if lowest == float("inf"):
        with pytest.raises(ValueError, match=f"within {within} guesses"):
            evaluate("optimal", candidates_only=only, within=within, **board)
        return
    result = evaluate("optimal", candidates_only=only, within=within, **board)
    assert result.total == lowest == sum(guesses_needed(result.tree, code) for code in every)
    assert result.worst <= (within or 99)


@pytest.mark.parametrize("strategy", ["entropy", "optimal", "cautious", "random_consistent"])
def test_any_number_of_workers_gives_the_tree_that_hints_follow(strategy):
    one, many = (evaluate(strategy, num_colours=5, workers=n).tree for n in (1, 5))
    assert one.to_json() == many.to_json()
    for seed in range(4):
        game, node = Game(num_colours=5, strategy=strategy, seed=seed, max_guesses=20), one
        while node:
            assert game.hint.guess == node.guess
            node = node.children.get(game.play_hint())
        assert game.status == "won"


def test_a_users_picker_and_rater():
    results = compare(
        {"first": lambda position: position.candidates[0], "max": lambda sizes: max(sizes)}
    )
    assert [(r.name, r.total) for r in results] == [("first", 7471), ("max", 5801)]
    assert Game(strategy=lambda sizes: max(sizes)).hint.guess == "rryy"


def test_a_custom_rule_is_followed():
    every, rule = brute.codes(3, 4), brute.reds_only
    depths = brute.depths(
        lambda left: brute.best_guess("knuth", every, left, rule), every, rule=rule
    )
    assert evaluate("knuth", num_pegs=3, num_colours=4, scoring=rule).distribution == distribution(
        depths
    )


@pytest.mark.parametrize(
    ("strategy", "options", "message"),
    [
        (lambda position: "rrrr", {}, r"never finishes.*after rrrr \(\d, 0\)"),
        (lambda position: "rrx" if position.turns else "rryy", {}, r"after rryy \(.*not a colour"),
        (lambda position: 1 / 0, {}, "at the start.*ZeroDivisionError"),
        (lambda sizes: None, {}, "must be a number"),
        ("optimal", {"num_pegs": 5, "num_colours": 8}, "hopeless"),
        ("optimal", {"within": 4}, "within 4 guesses"),
        ("knuth", {"within": 5}, "'optimal'"),
        ("knuth", {"num_pegs": 9, "num_colours": 9}, "up to 2,097,152 codes"),
        ("knuth", {"secret": "rryy"}, "takes no secret"),
        ("knuth", {"frist": "rryy"}, "did you mean first"),
        ("knuth", {"num_colors": 8}, "did you mean"),
    ],
)
def test_refusals(strategy, options, message):
    with pytest.raises(ValueError, match=message):
        evaluate(strategy, **options)


def test_shrinkage_and_json_agree_with_the_tree():
    result = evaluate("knuth")
    sizes = [len(part) for part in brute.parts("rryy", brute.codes()).values()]
    assert result.shrinkage[1].mean == pytest.approx(sum(n * n for n in sizes) / 1296)
    exported = json.loads(result.tree.to_json())["tree"]
    assert (exported["guess"], exported["next"]["1,0"]["codes"]) == ("rryy", 256)


@pytest.mark.parametrize(
    ("strategy", "board"),
    [("knuth", {"num_pegs": 7, "num_colours": 7}), ("optimal", {"num_colours": 9})],
)
def test_an_interrupt_ends_the_workers(strategy, board):
    evaluate(strategy, num_pegs=2)
    before = set(threading.enumerate())
    threading.Timer(0.7, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        evaluate(strategy, workers=2, **board)
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()


def test_an_interrupt_reaches_a_worker_process():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        evaluate("optimal", num_pegs=2, executor=pool)
        threading.Timer(0.7, os.kill, [os.getpid(), signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            evaluate("optimal", num_pegs=3, num_colours=15, executor=pool)
        assert pool.submit(abs, -1).result(timeout=10) == 1


def test_a_dask_cluster_of_processes_gives_the_same_trees():
    from distributed import Client

    def last(position):
        return position.candidates[-1]

    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with Client(processes=True, **options) as client:
        assert os.getpid() not in client.run(os.getpid).values()
        for strategy in ("knuth", "optimal", last):
            spread = evaluate(strategy, num_colours=5, executor=client.get_executor())
            assert spread.tree.to_json() == evaluate(strategy, num_colours=5).tree.to_json()
        assert any(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
