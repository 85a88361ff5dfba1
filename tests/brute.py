"""Mastermind by plain brute force. It shares no code with the package."""

import json
import math
from collections import Counter
from functools import cache
from itertools import permutations, product
from pathlib import Path

from hypothesis import strategies as st

LABELS = "rygbopcmltnswkiu"


def cases(name):
    return json.loads((Path(__file__).parent / "cases" / f"{name}.json").read_text())


@cache
def score(guess, secret):
    red = sum(a == b for a, b in zip(guess, secret, strict=True))
    return red, (Counter(guess) & Counter(secret)).total() - red


def reds_only(guess, secret):
    return score(guess, secret)[0], 0


@cache
def codes(num_pegs=4, num_colours=6, repeats=True):
    labels = LABELS[:num_colours]
    every = product(labels, repeat=num_pegs) if repeats else permutations(labels, num_pegs)
    return tuple(map("".join, every))


def fitting(secrets, turns, rule=score):
    return [s for s in secrets if all(rule(guess, s) == tuple(got) for guess, got in turns)]


def parts(guess, secrets, rule=score):
    found = {}
    for secret in secrets:
        found.setdefault(rule(guess, secret), []).append(secret)
    return found


RATINGS = {
    "knuth": max,
    "expected_size": lambda sizes: sum(n * n for n in sizes),
    "most_parts": lambda sizes: -len(sizes),
    "entropy": lambda sizes: math.prod(n**n for n in sizes),  # whole numbers, so ties are exact
}


def best_guess(name, guesses, secrets, rule=score):
    def cost(guess):
        sizes = [len(part) for part in parts(guess, secrets, rule).values()]
        return RATINGS[name](sizes), guess not in secrets

    return min(guesses, key=cost)


def bits(guess, secrets):
    shares = [len(part) / len(secrets) for part in parts(guess, secrets).values()]
    return -sum(share * math.log2(share) for share in shares)


def depths(choose, secrets, first=None, rule=score):
    """How many guesses each secret takes."""
    guess = first or choose(secrets)
    found = []
    for (red, _), part in parts(guess, secrets, rule).items():
        below = [0] * len(part) if red == len(guess) else depths(choose, part, rule=rule)
        found += [depth + 1 for depth in below]
    return found


def lowest_total(guesses, secrets, within=99, candidates_only=False):
    @cache
    def total(left, depth):
        if depth == 0:
            return math.inf
        best = math.inf
        for guess in left if candidates_only else guesses:
            rest = [tuple(p) for (red, _), p in parts(guess, left).items() if red < len(guess)]
            if left not in rest:
                best = min(best, len(left) + sum(total(p, min(depth - 1, len(p))) for p in rest))
        return best

    return total(tuple(secrets), min(within, len(secrets)))


@st.composite
def boards(draw, most_codes=1300):
    options = [
        {"num_pegs": pegs, "num_colours": colours, "repeats": repeats}
        for pegs, colours, repeats in product(range(1, 11), range(2, 17), (True, False))
        if 0 < (colours**pegs if repeats else math.perm(colours, pegs)) <= most_codes
    ]
    return draw(st.sampled_from(options))


@st.composite
def games(draw, most_codes=1300, most_turns=4, honest=True):
    """A board and some turns. Unless `honest`, each turn is scored against its own secret."""
    board = draw(boards(most_codes))
    code = st.sampled_from(codes(**board))
    secret = draw(code)
    guesses = draw(st.lists(code, max_size=most_turns))
    return board, [(g, score(g, secret if honest else draw(code))) for g in guesses]


def as_inputs(board, turns):
    guesses, scores = [guess for guess, _ in turns], [got for _, got in turns]
    return board | {"codemaker": "human", "guesses": guesses, "given_scores": scores}
