"""Time `evaluate`, beside other solvers if their commands are given.

A peer is run as `COMMAND PEGS COLOURS repeats|distinct STRATEGY OPENING`, with the opening in
hexadecimal colour numbers. It prints its seconds and total, or nothing if it cannot do the job.
"""

import argparse
import subprocess
import tempfile

from measure import forget_results, heading, in_new_process, ms, row, timed

from mastermind_nb import evaluate

RATINGS = ("knuth", "most_parts", "expected_size", "entropy")
RATED = [(4, 12, True), (5, 8, True), (6, 6, True), (5, 10, True), (7, 4, True), (5, 10, False)]
SEARCHED = [(4, 6, True), (4, 7, True), (5, 5, True), (3, 10, True), (4, 8, False)]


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
        if theirs[0] < 10:
            theirs = min(theirs, *(run_peer(command, *job) for _ in range(2)))
        if strategy == "optimal" and theirs[1] not in (None, result.total):
            raise SystemExit(f"{command} finds {theirs[1]}, but we find {result.total}.")
        times.append(theirs[0])
    shown = (ms(time) if time < float("inf") else "–" for time in times)
    ratio = (
        f"{min(times) / seconds:.1f}×" if min(times, default=float("inf")) < float("inf") else "–"
    )
    board = f"{pegs} × {colours}{'' if repeats else ', no repeats'}"
    row(board, strategy, f"{result.total:,}", ms(seconds), *shown, ratio)


def first_calls():
    heading("First call", "Compiling (s)", "From numba's cache (s)")
    for strategy in ("knuth", "optimal"):
        with tempfile.TemporaryDirectory() as cache:
            code = f"evaluate({strategy!r})", "from mastermind_nb import evaluate"
            times = [in_new_process(*code, NUMBA_CACHE_DIR=cache)[0] for _ in range(2)]
        row(f"`{code[0]}`", *(f"{time:.1f}" for time in times))
    code = "evaluate('knuth', num_pegs=6, num_colours=8)", "from mastermind_nb import evaluate"
    print("\nknuth on 6 × 8: {:.1f} s, {:.0f} MB at the peak".format(*in_new_process(*code)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", nargs="*", metavar="NAME=COMMAND")
    peers = dict(peer.split("=", 1) for peer in parser.parse_args().peers)
    heading("Board", "Strategy", "Total", "Ours (ms)", *(f"{n} (ms)" for n in peers), "Ratio")
    for board in RATED:
        for strategy in RATINGS:
            side_by_side(strategy, *board, peers)
    for board in SEARCHED:
        side_by_side("optimal", *board, peers)
    first_calls()
