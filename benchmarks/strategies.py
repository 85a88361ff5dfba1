"""Time `evaluate`, beside other solvers if their commands are given.

A peer is run as `COMMAND PEGS COLOURS repeats|distinct STRATEGY OPENING`, with the opening in
hexadecimal colour numbers. It prints its seconds and total, or nothing if it cannot do the job.
"""

import argparse
import subprocess
import tempfile
import time
from itertools import pairwise

from measure import forget_results, heading, in_new_process, ms, row, timed

from mastermind_nb import evaluate
from mastermind_nb.core.keywords import rules_from
from mastermind_nb.progress import Progress

RATINGS = ("knuth", "most_parts", "expected_size", "entropy")
RATED = "4x6 4x8 4x10 4x12 5x5 5x6 5x8 6x4 6x5 6x6 7x4 4x10n 5x9n 5x10n 6x7n 6x8n"
SEARCHED = "4x6 4x7 5x5 3x10 4x8n"
REPEATED = 2  # seconds, under which a peer gets the best of three runs
PATIENCE = 40  # seconds, after which the time of a job is estimated from its progress


def board(written):
    pegs, colours = written.removesuffix("n").split("x")
    return int(pegs), int(colours), not written.endswith("n")


def best_of_three(job):
    return min((job() for _ in range(3)), key=lambda outcome: outcome[0])


def run_peer(command, *arguments):
    words = subprocess.check_output([command, *map(str, arguments)], text=True).split()
    return (float(words[0]), int(words[1])) if words else (float("inf"), None)


def side_by_side(strategy, pegs, colours, repeats, peers):
    def ours():
        forget_results()
        return timed(evaluate, strategy, num_pegs=pegs, num_colours=colours, repeats=repeats)

    seconds, result = best_of_three(ours)
    opening = "".join(f"{digit + 1:x}" for digit in result.rules.digits(result.tree.guess))
    job = pegs, colours, "repeats" if repeats else "distinct", strategy, opening
    times = []
    for command in peers.values():
        theirs = run_peer(command, *job)
        if theirs[0] < REPEATED:
            theirs = min(theirs, *(run_peer(command, *job) for _ in range(2)))
        if strategy == "optimal" and theirs[1] not in (None, result.total):
            raise SystemExit(f"{command} finds {theirs[1]}, but we find {result.total}.")
        times.append(theirs[0])
    shown = (ms(taken) if taken < float("inf") else "–" for taken in times)
    ratio = (
        f"{min(times) / seconds:.1f}×" if min(times, default=float("inf")) < float("inf") else "–"
    )
    name = f"{pegs} × {colours}{'' if repeats else ', no repeats'}"
    row(name, strategy, f"{result.total:,}", ms(seconds), *shown, ratio)


def first_calls():
    heading("First call", "With an empty cache (s)", "From numba's cache (s)")
    for call in ("Game().hint", "evaluate('knuth')", "evaluate('optimal')"):
        with tempfile.TemporaryDirectory() as cache:
            code = call, "from mastermind_nb import Game, evaluate"
            times = [in_new_process(*code, NUMBA_CACHE_DIR=cache)[0] for _ in range(2)]
        row(f"`{code[0]}`", *(f"{taken:.2f}" for taken in times))
    code = "evaluate('knuth', num_pegs=6, num_colours=8)", "from mastermind_nb import evaluate"
    print("\nknuth on 6 × 8: {:.1f} s, {:.0f} MB at the peak".format(*in_new_process(*code)))


def last(position):
    return position.candidates[-1]


def many_then_small(sizes):
    return -len(sizes), max(sizes)


def reds(guess, secret):
    return sum(map(str.__eq__, guess, secret)), 0


def own_strategies():
    heading("Function", "Board", "ms")
    for strategy in (last, many_then_small):
        for pegs in (4, 5):
            seconds, _ = best_of_three(lambda s=strategy, p=pegs: timed(evaluate, s, num_pegs=p))
            row(f"`{strategy.__name__}`", f"{pegs} × 6", ms(seconds))


def largest_jobs():
    """The largest that each limit accepts, and how long its progress stands still."""
    moves = []

    def watch(_, share):
        if not moves or share > moves[-1][0]:
            moves.append((share, time.perf_counter()))
        if time.perf_counter() - moves[0][1] > PATIENCE:
            raise TimeoutError

    Progress.__call__ = watch
    heading("Strategy", "Rules", "Seconds", "Longest pause of the bar (s)")
    for strategy, rules in [
        (many_then_small, {"num_pegs": 6}),
        ("knuth", {"num_pegs": 4, "num_colours": 8, "blanks": True, "scoring": reds}),
        (last, {"num_pegs": 7, "num_colours": 8}),
        ("knuth", {"num_pegs": 7, "num_colours": 8}),
        ("knuth", {"num_pegs": 7, "num_colours": 8, "scoring": "per_peg"}),
    ]:
        moves[:] = [(0, time.perf_counter())]
        try:
            seconds = f"{timed(evaluate, strategy, **rules)[0]:.0f}"
        except TimeoutError:
            moves.append((moves[-1][0], time.perf_counter()))
            share = moves[-1][0]
            seconds = f"about {PATIENCE / share:,.0f}, estimated from {share:.1%} in {PATIENCE}"
        pause = max(after[1] - before[1] for before, after in pairwise(moves))
        row(
            f"`{getattr(strategy, '__name__', strategy)}`",
            rules_from(**rules),
            seconds,
            f"{pause:.1f}",
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", nargs="*", metavar="NAME=COMMAND")
    parser.add_argument("--largest", action="store_true", help="only the largest jobs")
    parser.add_argument(
        "--boards",
        nargs="+",
        type=board,
        metavar="5x10[n]",
        help="only the ratings, on these boards; n means no repeats",
    )
    options = parser.parse_args()
    for strategy in ("knuth", "optimal", many_then_small):  # load the compiled code
        evaluate(strategy), evaluate(strategy, num_pegs=2, scoring="reds")
    if options.largest:
        largest_jobs()
        raise SystemExit
    peers = dict(peer.split("=", 1) for peer in options.peers)
    heading("Board", "Strategy", "Total", "Ours (ms)", *(f"{n} (ms)" for n in peers), "Ratio")
    for rated in options.boards or map(board, RATED.split()):
        for strategy in RATINGS:
            side_by_side(strategy, *rated, peers)
    if not options.boards:
        for searched in map(board, SEARCHED.split()):
            side_by_side("optimal", *searched, peers)
        own_strategies()
        first_calls()
