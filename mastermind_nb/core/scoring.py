"""The two kinds of score, and the rules that give them for one guess and one secret."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from numbers import Integral
from operator import eq
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .codes import Code, Codes
from .loose_codes import read_pair
from .words import counted, listed, quoted

RED, WHITE, NOTHING = "R", "W", "."


class Score(NamedTuple):
    red: int
    white: int

    def wins(self, num_pegs: int) -> bool:
        return self.red == num_pegs

    def marks(self, num_pegs: int) -> str:
        """The score pegs as a board shows them."""
        return (RED * self.red + WHITE * self.white).ljust(num_pegs, NOTHING)

    def written(self, gap: str = " ") -> str:
        return f"{self.red}{gap}{self.white}"

    def brief(self) -> str:
        return f"({self.written(', ')})"

    def spoken(self) -> str:
        return f"{self.red} red, {self.white} white"

    @staticmethod
    def columns(num_pegs: int) -> int:
        """How many score pegs stand side by side. These have no order, so they make two rows."""
        return -(-num_pegs // 2)

    @classmethod
    def of_marks(cls, marks: str) -> Self:
        return cls(marks.count(RED), marks.count(WHITE))

    @classmethod
    def read(cls, value: object, num_pegs: int, what: str = "A score") -> Self:
        match value:
            case (Integral() as red, Integral() as white):
                pair = cls(int(red), int(white))
                if min(pair) >= 0 and max(pair) <= num_pegs:
                    return pair
        raise ValueError(
            f"{what} must be a pair (red, white) of whole numbers from 0 to {num_pegs}, "
            f"not {quoted(value)}."
        )


class RedCount(Score):
    """A score in a game that has no white pegs to speak of."""

    __slots__ = ()

    def written(self, gap: str = " ") -> str:
        return super().written(gap) if self.white else str(self.red)

    def spoken(self) -> str:
        return super().spoken() if self.white else f"{self.red} red"

    def __repr__(self) -> str:
        return repr(Score(*self))


class Marks(str):
    """A score with a mark for each peg, such as "W.RW"."""

    __slots__ = ()

    @property
    def red(self) -> int:
        return self.count(RED)

    @property
    def white(self) -> int:
        return self.count(WHITE)

    def wins(self, num_pegs: int) -> bool:
        return self.red == num_pegs

    def marks(self, num_pegs: int) -> str:
        return str(self)

    def written(self, gap: str = " ") -> str:
        return str(self)

    def brief(self) -> str:
        return str(self)

    def spoken(self) -> str:
        parts = []
        for mark, name in ((RED, "red"), (WHITE, "white")):
            if pegs := [peg for peg, own in enumerate(self, 1) if own == mark]:
                parts.append(f"{name} at peg{'s' if len(pegs) > 1 else ''} {listed(pegs)}")
        return ", ".join(parts) or "nothing at any peg"

    @staticmethod
    def columns(num_pegs: int) -> int:
        return num_pegs

    @classmethod
    def of_marks(cls, marks: str) -> Self:
        return cls(marks)

    @classmethod
    def read(cls, value: object, num_pegs: int, what: str = "A score") -> Self:
        marks = value.upper() if isinstance(value, str) else ""
        if len(marks) == num_pegs and not marks.strip(RED + WHITE + NOTHING):
            return cls(marks)
        raise ValueError(
            f"{what} must be a string of {counted(num_pegs, 'mark')}, "
            f"each {RED}, {WHITE} or a full stop, not {quoted(value)}."
        )


Feedback = Score | Marks


class Turn(NamedTuple):
    guess: Code
    score: Feedback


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


def mark_pegs(guess: Sequence[str], secret: Sequence[str]) -> Marks:
    """Score each peg. Reds are served first, and then whites from left to right."""
    misplaced = [peg for peg in range(len(guess)) if guess[peg] != secret[peg]]
    unclaimed = [secret[peg] for peg in misplaced]
    matched = matched_pegs([guess[peg] for peg in misplaced], unclaimed.count)
    marks = {
        peg: WHITE if found else NOTHING for peg, found in zip(misplaced, matched, strict=True)
    }
    return Marks("".join([marks.get(peg, RED) for peg in range(len(guess))]))


def colour_counter(codes: Codes) -> Callable[[int], NDArray[np.uint8]]:
    """`count_in_secret` for many secrets at once."""
    pegs = np.ascontiguousarray(codes.T)
    return cache(lambda colour: (pegs == colour).sum(axis=0, dtype=np.uint8))
