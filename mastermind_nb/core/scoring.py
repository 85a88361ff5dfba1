"""The classic scoring rule, and what any other rule must obey.

`red_pegs` and `matched_pegs` are the whole rule. They work on single codes and on arrays of
codes alike, and everything that scores is built from them.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from numbers import Integral
from operator import eq
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .loose_codes import read_pair
from .rules import Code, Codes, Rules
from .words import quoted

MAX_CUSTOM_CODES = 100_000


class Score(NamedTuple):
    red: int
    white: int

    def wins(self, num_pegs: int) -> bool:
        return self.red == num_pegs


class Turn(NamedTuple):
    guess: Code
    score: Score


Scoring = Callable[[Code, Code], tuple[int, int]]


class Labels(str):
    """A code that a board has already read, so `score` takes it as it stands."""

    __slots__ = ()


def red_pegs(guess: Iterable[Any], secret: Iterable[Any]) -> Any:
    """How many pegs have the right colour in the right place."""
    return sum(map(eq, guess, secret))


def matched_pegs(guess: Sequence[Any], count_in_secret: Callable[[Any], Any]) -> list[Any]:
    """Which pegs find a partner, red or white: a colour's nth peg needs n in the secret."""
    return [count_in_secret(colour) > guess[:peg].count(colour) for peg, colour in enumerate(guess)]


def score(guess: Any, secret: Any) -> Score:
    """Score a guess by the classic rule: `score("rryy", "yyrr")` is 0 red, 4 white."""
    if type(guess) is not Labels or type(secret) is not Labels:
        guess, secret = read_pair(guess, secret)
    red = red_pegs(guess, secret)
    return Score(red, sum(matched_pegs(guess, secret.count)) - red)


def say_score(result: Score) -> str:
    return f"{result.red} red, {result.white} white"


def colour_counter(codes: Codes) -> Callable[[int], NDArray[np.uint8]]:
    """`count_in_secret` for many secrets at once."""
    pegs = np.ascontiguousarray(codes.T)
    return cache(lambda colour: (pegs == colour).sum(axis=0, dtype=np.uint8))


def apply_rule(scoring: Scoring, guess: Code, secret: Code) -> Score:
    """Score by any rule, and check its answer."""
    answer = scoring(Labels(guess), Labels(secret))
    return read_score(answer, len(guess), "The scoring rule's answer")


def score_keys(rules: Rules, scoring: Scoring, guesses: Codes, secrets: Codes) -> NDArray[np.uint8]:
    """Guesses × secrets: each score as one byte, which `key_score` turns back."""
    keys = np.empty((len(guesses), len(secrets)), np.uint8)
    if scoring is score:
        pegs, count = np.ascontiguousarray(secrets.T), colour_counter(secrets)
        for row, guess in zip(keys, guesses.tolist(), strict=True):
            red = red_pegs(guess, pegs)
            row[:] = score_key(red, sum(matched_pegs(guess, count)) - red, rules.num_pegs)
        return keys

    @cache
    def checked(answer: Any) -> int:
        return score_key(
            *read_score(answer, rules.num_pegs, "The scoring rule's answer"), rules.num_pegs
        )

    texts = list(map(Labels, rules.texts(secrets)))
    for row, text in zip(keys, map(Labels, rules.texts(guesses)), strict=True):
        answers = (scoring(text, secret) for secret in texts)
        row[:] = [checked(tuple(a) if isinstance(a, list) else a) for a in answers]
    return keys


def score_key(red: Any, white: Any, num_pegs: int) -> Any:
    return red * (num_pegs + 1) + white


def key_score(key: Any, num_pegs: int) -> Score:
    return Score(*divmod(int(key), num_pegs + 1))


def read_score(value: object, num_pegs: int, what: str = "A score") -> Score:
    match value:
        case (Integral() as red, Integral() as white):
            pair = Score(int(red), int(white))
            if min(pair) >= 0 and max(pair) <= num_pegs:
                return pair
    raise ValueError(
        f"{what} must be a pair (red, white) of whole numbers from 0 to {num_pegs}, "
        f"not {quoted(value)}."
    )


def check_scoring(scoring: object, rules: Rules) -> Scoring:
    """Refuse a rule that cannot work on this board."""
    if not callable(scoring) or not isinstance(scoring, Hashable):
        raise ValueError(
            f"scoring must be a function (guess, secret) -> (red, white), not {quoted(scoring)}."
        )
    if scoring is not score and rules.size > MAX_CUSTOM_CODES:
        raise ValueError(
            f"A custom scoring rule works on boards of up to {MAX_CUSTOM_CODES:,} codes, "
            f"and this one has {rules.size:,}."
        )
    code = rules.draw(0)
    try:
        answer = scoring(Labels(code), Labels(code))
    except Exception as error:
        raise ValueError(
            f"scoring must be a function (guess, secret) -> (red, white), "
            f"but on ({code!r}, {code!r}) it raised {error!r}."
        ) from error
    read_score(answer, rules.num_pegs, "The scoring rule's answer")
    return scoring
