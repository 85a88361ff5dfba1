"""Sets of codes in colour order: what may be the secret, and what may be guessed."""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .colours import MAX_LISTED_COLOURS
from .lazy import lazy

Code = str  # one label for each peg
Codes = NDArray[np.uint8]  # a row for each code, holding colour indices from 0
Digits = Sequence[int]  # one such row

MAX_LAID_OUT = 2**25


class CodeSet(ABC):
    size: int

    @abstractmethod
    def __contains__(self, digits: Digits) -> bool: ...

    @abstractmethod
    def array(self) -> Codes: ...

    def index(self, digits: Digits) -> int:
        """Where a member stands in `array()`."""
        return int(self._keys.searchsorted(_key(digits)))

    def indices(self, codes: Codes) -> NDArray[Any]:
        return self._keys.searchsorted(_keys(codes)).astype(np.int32)

    def draw(self, seed: int) -> Digits:
        """A uniform member. Python keeps `random()` the same for a seed in every version."""
        return self.array()[int(random.Random(seed).random() * self.size)].tolist()

    @lazy
    def _keys(self) -> NDArray[np.int64]:
        return _keys(self.array())


@dataclass(frozen=True)
class Board(CodeSet):
    """Every code of these colours. A blank is one more, which may repeat but not fill a code."""

    num_pegs: int
    num_colours: int
    repeats: bool
    blanks: bool = False

    @lazy
    def size(self) -> int:
        pegs, fillings = self.num_pegs, pow if self.repeats else math.perm
        filled = range(1 if self.blanks else pegs, pegs + 1)
        return sum(math.comb(pegs, n) * fillings(self.num_colours, n) for n in filled)

    def __contains__(self, digits: Digits) -> bool:
        colours = [digit for digit in digits if digit < self.num_colours]
        enough = bool(colours) if self.blanks else len(colours) == self.num_pegs
        return enough and (self.repeats or len(set(colours)) == len(colours))

    def array(self) -> Codes:
        if self.size > MAX_LAID_OUT:
            raise ValueError(
                f"That would list {self.size:,} codes, and the limit is {MAX_LAID_OUT:,}."
            )
        return _lay_out(self)

    def index(self, digits: Digits) -> int:
        return self._index(digits) if self._is_regular else super().index(digits)

    def indices(self, codes: Codes) -> NDArray[Any]:
        if not self._is_regular:
            return super().indices(codes)
        wide_enough = np.int32 if self.size < 2**31 else np.int64
        return self._index(codes.T.astype(wide_enough)).astype(wide_enough, copy=False)

    def draw(self, seed: int) -> Digits:
        chance, pool, pegs = random.Random(seed), list(range(self.num_colours)), []
        for _ in range(self.num_pegs):
            index = int(chance.random() * len(pool))
            pegs.append(pool[index] if self.repeats else pool.pop(index))
        return pegs

    @property
    def _is_regular(self) -> bool:
        """Whether a peg has as many choices whatever came before it."""
        return self.repeats or not self.blanks

    def _index(self, pegs: Any) -> Any:
        index, choices = 0, self.num_colours + self.blanks
        for place, colour in enumerate(pegs):
            taken = () if self.repeats else pegs[:place]
            index = index * (choices - len(taken)) + colour - sum(c < colour for c in taken)
        return index


class Listed(CodeSet):
    """The given codes, once each."""

    def __init__(self, codes: Codes) -> None:
        keys, firsts = np.unique(_keys(codes), return_index=True)
        self._keys, self._codes, self.size = keys, codes[firsts], len(keys)
        self._codes.flags.writeable = False

    def __contains__(self, digits: Digits) -> bool:
        index = self.index(digits)
        return index < self.size and self._keys[index] == _key(digits)

    def array(self) -> Codes:
        return self._codes


class Extended(CodeSet):
    """A board and some codes besides, which is listed only on request."""

    def __init__(self, board: Board, extra: Codes) -> None:
        outside = [digits not in board for digits in extra.tolist()]
        self._board, self._extra = board, Listed(extra[outside])
        self.size = board.size + self._extra.size

    def __contains__(self, digits: Digits) -> bool:
        return digits in self._board or digits in self._extra

    def array(self) -> Codes:
        return self._listed.array()

    @lazy
    def _listed(self) -> Listed:
        return Listed(np.vstack([self._board.array(), self._extra.array()]))


def _key(pegs: Any) -> Any:
    """A number that sorts as the code does."""
    key = 0
    for peg in pegs:
        key = key * (MAX_LISTED_COLOURS + 1) + peg
    return key


def _keys(codes: Codes) -> NDArray[np.int64]:
    return _key(peg.astype(np.int64) for peg in codes.T)


@lru_cache(maxsize=4)
def _lay_out(board: Board) -> Codes:
    choices, columns = board.num_colours + board.blanks, list[Codes]()
    for _ in range(board.num_pegs):
        is_free = np.ones((len(columns[0]) if columns else 1, choices), bool)
        for column in () if board.repeats else columns:
            is_free[np.arange(len(column)), column] = column == board.num_colours
        counts = is_free.sum(axis=1) if board.blanks and not board.repeats else is_free[0].sum()
        last = np.tile(np.arange(choices, dtype=np.uint8), len(is_free))[is_free.ravel()]
        columns = [*(column.repeat(counts) for column in columns), last]
    codes = np.column_stack(columns) if columns else np.zeros((1, 0), np.uint8)
    codes.flags.writeable = False
    return codes[: board.size]  # all blanks would come last
