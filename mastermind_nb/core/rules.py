"""A board's rules, and its codes in every form that users write them."""

import math
import random
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .colours import PALETTE, WILDCARD, choose_labels, fold
from .words import counted, listed, quoted, whole_number

MAX_PEGS = 10
MAX_CODES = 10**11
MAX_GUESSES = 100

Code = str  # one label for each peg
Codes = NDArray[np.uint8]  # a row for each code, holding colour indices from 0


@dataclass(frozen=True)
class Rules:
    """Which codes there are."""

    colours: tuple[str, ...] = PALETTE[:6]
    labels: str = choose_labels(PALETTE[:6], {})
    num_pegs: int = 4
    repeats: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "num_pegs", whole_number(self.num_pegs, "num_pegs", 1, MAX_PEGS))
        if not isinstance(self.repeats, bool):
            raise ValueError(f"repeats must be True or False, not {quoted(self.repeats)}.")
        if self.size == 0:
            raise ValueError(
                f"Without repeats, {self.num_pegs} pegs need at least {self.num_pegs} colours, "
                f"not {self.num_colours}."
            )
        if self.size > MAX_CODES:
            raise ValueError(f"{self} make {self.size:,} codes, and the limit is {MAX_CODES:,}.")

    def __str__(self) -> str:
        board = f"{counted(self.num_pegs, 'peg')}, {self.num_colours} colours"
        return board if self.repeats else f"{board}, no repeats"

    @property
    def num_colours(self) -> int:
        return len(self.colours)

    @property
    def size(self) -> int:
        colours, pegs = self.num_colours, self.num_pegs
        return colours**pegs if self.repeats else math.perm(colours, pegs)

    @property
    def takes_numbers(self) -> bool:
        """Whether a digit is a colour's number. Where digits are labels, it is a label."""
        return not any(label.isdigit() for label in self.labels)

    def parse(self, written: object, *, pattern: bool = False) -> Code:
        """Read labels, colour names or colour numbers. A pattern may hold wildcards."""
        pegs = self.read_pegs(written, pattern=pattern)
        if len(pegs) != self.num_pegs:
            raise ValueError(
                f"{quoted(written)} has {counted(len(pegs), 'peg')}, "
                f"but a code here has {self.num_pegs}."
            )
        colours = pegs.replace(WILDCARD, "")
        if not self.repeats and len(set(colours)) < len(colours):
            raise ValueError(f"{quoted(written)} repeats a colour, but here each peg must differ.")
        return pegs

    def read_pegs(self, written: object, *, pattern: bool = False) -> str:
        """The labels of any number of pegs."""
        readings = self._readings(written)
        allowed = self._spellings | {WILDCARD: WILDCARD} if pattern else self._spellings
        known = [words for words in readings if all(word in allowed for word in words)]
        if known:
            words = next((words for words in known if len(words) == self.num_pegs), known[0])
            return "".join(allowed[word] for word in words)
        closest = min(readings, key=lambda words: abs(len(words) - self.num_pegs))
        unknown = next(word for word in closest if word not in allowed)
        raise ValueError(
            f"{quoted(unknown)} is not a colour here: use {listed(self.labels, 'or')}."
        )

    def digits(self, code: Code) -> tuple[int, ...]:
        return tuple(map(self.labels.index, code))

    def text(self, digits: Iterable[int]) -> Code:
        return "".join([self.labels[digit] for digit in digits])

    def texts(self, codes: Codes) -> list[Code]:
        characters = np.array(list(self.labels))[codes]
        return np.ascontiguousarray(characters).view(f"U{self.num_pegs}").ravel().tolist()

    def every_code(self, num_pegs: int | None = None) -> Codes:
        """All the codes, or all their first `num_pegs` pegs, in colour order."""
        width = self.num_pegs if num_pegs is None else num_pegs
        return _every_code(width, self.num_colours, self.repeats)

    def index(self, code: Code) -> int:
        """Where a code stands in `every_code()`."""
        return self._index(self.digits(code))

    def indices(self, codes: Codes) -> NDArray[np.int32]:
        return self._index(codes.T.astype(np.int32)).astype(np.int32, copy=False)

    def _index(self, pegs: Any) -> Any:
        index = 0
        for place, colour in enumerate(pegs):
            taken = () if self.repeats else pegs[:place]
            index = (
                index * (self.num_colours - len(taken)) + colour - sum(c < colour for c in taken)
            )
        return index

    def inference(self, odds: NDArray[np.float64]) -> tuple[str, ...]:
        """For each peg, the labels whose odds are above zero."""
        return tuple(self.text(np.flatnonzero(peg)) for peg in odds)

    def draw(self, seed: int) -> Code:
        """A uniform code. Python keeps `random()` the same for a seed in every version."""
        chance, pool, pegs = random.Random(seed), list(self.labels), []
        for _ in range(self.num_pegs):
            index = int(chance.random() * len(pool))
            pegs.append(pool[index] if self.repeats else pool.pop(index))
        return "".join(pegs)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """Later entries win: labels over names, and names over numbers."""
        numbers = {str(n): c for n, c in enumerate(self.labels, 1) if self.takes_numbers}
        names = {fold(name): c for name, c in zip(self.colours, self.labels, strict=True)}
        return numbers | names | {fold(label): label for label in self.labels}

    @cached_property
    def _word(self) -> re.Pattern[str]:
        """A word of a code, or a whole name that has spaces or commas in it."""
        names = sorted(map(fold, self.colours), key=len, reverse=True)
        spaced = (rf"{re.escape(name)}(?![^\s,])" for name in names if re.search(r"[\s,]", name))
        return re.compile("|".join([*spaced, r"[^\s,]+"]))

    def _readings(self, written: object) -> list[Sequence[str]]:
        """The ways to cut a written code into pegs, the preferred one first."""
        if isinstance(written, str):
            if len(written) > 1000:
                raise ValueError(
                    f"{quoted(written)} is too long for a code of {self.num_pegs} pegs."
                )
            words = self._word.findall(fold(written))
            # "1 2 10" is three colour numbers, never four digits.
            numbers = len(words) > 1 and all(word in self._spellings for word in words)
            if numbers and not set("".join(words)) <= set(fold(self.labels)):
                return [words]
            return ["".join(words), words]
        if isinstance(written, Iterable) and not isinstance(written, Set | Mapping | bytes):
            pegs = list(islice(written, 100))
            if all(isinstance(peg, str | Integral) and not isinstance(peg, bool) for peg in pegs):
                return [[fold(str(peg)) for peg in pegs]]
        raise ValueError(
            f"{quoted(written)} is not a code: give a string such as "
            f"{self.draw(0)!r}, or a list of colours."
        )


@lru_cache(maxsize=4)
def _every_code(num_pegs: int, num_colours: int, repeats: bool) -> Codes:
    codes = np.zeros((1, 0), np.uint8)
    for _ in range(num_pegs):
        last = np.tile(np.arange(num_colours, dtype=np.uint8), len(codes))
        codes = np.column_stack([np.repeat(codes, num_colours, axis=0), last])
        if not repeats:
            codes = codes[(codes[:, :-1] != codes[:, -1:]).all(axis=1)]
    codes.flags.writeable = False
    return codes
