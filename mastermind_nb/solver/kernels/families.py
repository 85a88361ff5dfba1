"""Guesses laid out for the ranker: in families, each of some blocks of guesses side by side."""

from itertools import combinations
from typing import Any, NamedTuple, Self

import numpy as np

from ...core.codes import Codes
from .arrays import Array, aligned, places

WIDTH = 32  # guesses in a block


class Families(NamedTuple):
    """In the colour order of their first guesses. A token is the nth peg of some colour."""

    codes: Codes
    first_place: Array  # of each family: its first code, as a number
    first_block: Array  # of each family, and one past the last
    block_pegs: Array  # blocks × pegs × WIDTH
    block_rows: Array  # blocks × WIDTH: each lane's row in `codes`; spare lanes repeat the last
    block_lanes: Array  # a bit for each lane that is not spare
    # By colours:
    tokens: Array = np.empty((0, 0), np.int64)  # families × pegs, rising
    copies: Array = np.empty((0, 0), np.uint8)  # colours × families, padded
    # In order:
    onward: Array = np.empty((0, 0), np.int32)  # guesses × pegs: the next to differ there or before

    @classmethod
    def by_colours(cls, codes: Codes, num_colours: int) -> Self:
        """A family holds the same colours in different orders."""
        pegs = _sorted_pegs(codes)
        keys = places(pegs.T)
        order = np.argsort(keys, kind="stable")
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        ends, by_first = np.append(starts[1:], len(codes)), np.argsort(order[starts])
        starts, ends = starts[by_first], ends[by_first]
        colours = pegs[:, order[starts]]
        tokens = colours.astype(np.int64) * len(pegs)
        for peg in range(1, len(pegs)):
            np.maximum(tokens[peg], tokens[peg - 1] + 1, out=tokens[peg])
        copies = (colours[:, None] == np.arange(num_colours + 1)[:, None]).sum(0, np.uint8)
        blocks = cls._of(codes, order, starts, ends)
        return blocks._replace(tokens=tokens.T.copy(), copies=padded(copies))

    @classmethod
    def in_order(cls, codes: Codes, num_colours: int) -> Self:
        """A family is one block of neighbours."""
        onward, differs = np.empty(codes.shape, np.int32), np.zeros(len(codes) - 1, bool)
        for peg, colours in enumerate(codes.T):
            differs |= colours[1:] != colours[:-1]
            ends = np.append(np.flatnonzero(differs) + 1, len(codes))
            onward[:, peg] = np.repeat(ends, np.diff(ends, prepend=0))
        order = np.arange(len(codes))
        starts, ends = order[::WIDTH], np.minimum(order[::WIDTH] + WIDTH, len(codes))
        return cls._of(codes, order, starts, ends)._replace(onward=onward)

    @classmethod
    def _of(cls, codes: Codes, order: Array, starts: Array, ends: Array) -> Self:
        """Each family is a slice of `order`."""
        blocks = -((starts - ends) // WIDTH)
        first_block = np.append(0, np.cumsum(blocks))
        lanes = np.arange(first_block[-1] * WIDTH).reshape(-1, WIDTH)
        lanes += np.repeat(starts - first_block[:-1] * WIDTH, blocks)[:, None]
        lasts = np.repeat(ends - 1, blocks)
        block_rows = order.take(np.minimum(lanes, lasts[:, None]))
        pegs = aligned(block_rows.size * codes.shape[1]).reshape(len(block_rows), -1, WIDTH)
        pegs[:] = codes.take(block_rows, axis=0).transpose(0, 2, 1)
        return cls(
            np.array(codes, order="C"),
            places(codes[order[starts]]),
            first_block,
            pegs,
            block_rows.astype(np.int32),
            (2 << np.minimum(lasts - lanes[:, 0], WIDTH - 1)) - 1,
        )


def padded(rows: Array, dtype: Any = np.uint8) -> Array:
    """With room to load a block from the last column."""
    wider = np.empty((*rows.shape[:-1], rows.shape[-1] + WIDTH), dtype)
    wider[..., :-WIDTH], wider[..., -WIDTH:] = rows, rows[..., -1:]
    return wider


def _sorted_pegs(codes: Codes) -> Array:
    """`np.sort(codes, axis=1).T`, which is slow on such short rows."""
    pegs = list(np.ascontiguousarray(codes.T))
    for first, second in combinations(range(len(pegs)), 2):
        pair = pegs[first], pegs[second]
        pegs[first], pegs[second] = np.minimum(*pair), np.maximum(*pair)
    return np.array(pegs)
