"""Lay out the scores of some candidates for the search."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from ...core.codes import Codes
from ...core.rules import Rules
from ...core.scorings import Classic, Named, PerPeg, Reds, Scoring
from ..kernels.arrays import aligned
from ..stopping import Stop
from .kernels.space import Array, Table, whole_blocks

PAIRS_AT_ONCE = 2**18
NO_COLOUR = 255


class Unsearchable(ValueError):
    """A user's scoring rule under which guessing the secret and winning are not the same."""


class Layout(NamedTuple):
    """A table, with what its numbers stand for. It holds nothing of the rules."""

    table: Table
    secrets: Codes
    guesses: Codes
    outcomes: Array  # the scoring's number for each of the table's losing scores


def lay_out(rules: Rules, secrets: Codes, guesses: Codes, own: Array, stop: Stop) -> Layout:
    """`own` is each secret's place among the guesses."""
    scoring, width = rules.scoring, len(guesses)
    stride = whole_blocks(width + 1)  # never a power of two, whose rows would share cache lines
    flat = aligned(len(secrets) * stride, scoring.dtype)
    grid = flat.reshape(-1, stride)
    grid[:, width:] = 0
    scores, step = grid[:, :width], max(PAIRS_AT_ONCE // width, 1)
    rows_of = _row_maker(scoring, guesses, secrets)
    for top in range(0, len(secrets), step):
        if stop.flag[0]:
            raise InterruptedError
        scores[top : top + step] = rows_of(slice(top, top + step))
    outcomes = np.arange(scoring.win)
    if not isinstance(scoring, Named):
        _check_wins(rules, secrets, guesses, scores >= scoring.win)
        np.minimum(scores, scoring.win, out=scores)
        outcomes = np.flatnonzero(np.bincount(flat)[: scoring.win])
        flat[:] = np.searchsorted(outcomes, np.arange(scoring.win + 1)).astype(flat.dtype)[flat]
    rows = np.arange(len(secrets), dtype=np.int32) * np.int32(stride)
    table = Table(flat, rows, own.astype(np.int32), np.arange(width, dtype=np.int32))
    return Layout(table, secrets, guesses, outcomes)


def _row_maker(scoring: Scoring, guesses: Codes, secrets: Codes) -> Callable[[slice], Array]:
    """Under these rules each colour of a secret earns its marks alone, so rows are sums of pieces.

    A piece is the row of a secret with all but one colour taken out, and many secrets share it.
    """
    if not isinstance(scoring, Named) or type(scoring) not in (Classic, Reds, PerPeg):
        return lambda rows: scoring.table(guesses, secrets[rows]).T
    pegs, by_peg = np.arange(scoring.num_pegs), np.ascontiguousarray(guesses.T)
    alike = secrets[:, :, None] == secrets[:, None]
    names = (secrets.astype(int) << len(pegs) | alike @ (1 << pegs)) * (alike.argmax(2) == pegs)
    names, index = np.unique(names, return_inverse=True)
    if len(names) >= len(secrets):
        return _rows(scoring, by_peg, secrets).__getitem__
    partial = np.where(names[:, None] >> pegs & 1, names[:, None] >> len(pegs), NO_COLOUR)
    pieces = _rows(scoring, by_peg, partial.astype(np.uint8))
    if is_classic := isinstance(scoring, Classic):
        # Its numbers do not add up, but red and red + white do, and a piece's total is triangular.
        totals = sum((pieces >= n * (n + 1) // 2).view(np.uint8) for n in range(1, len(pegs) + 1))
        pieces += 16 * totals - totals * (totals + 1) // 2

    def rows_of(rows: slice) -> Array:
        first, *others = index[rows].T
        sums = pieces[first]
        for peg in others:
            sums += pieces[peg]
        if is_classic:
            total = sums // 16
            sums += total * (total + 1) // 2 - total * 16
        return sums

    return rows_of


def _rows(scoring: Named, by_peg: Codes, secrets: Codes) -> Array:
    """`scoring.table` the other way up, which is quicker with so many more guesses than secrets."""
    rows = np.empty((len(secrets), by_peg.shape[1]), scoring.dtype)
    for left, top in product(range(0, rows.shape[1], 8192), range(0, len(rows), 16)):
        guess, secret = by_peg[:, None, left : left + 8192], secrets[top : top + 16].T[:, :, None]
        rows[top : top + 16, left : left + 8192] = scoring.numbers(guess, secret.copy())
    return rows


def _check_wins(rules: Rules, secrets: Codes, guesses: Codes, wins: Array) -> None:
    """Every bound rests on a guess winning against itself and nothing else."""
    should_win = rules.guess_indices(secrets)[:, None] == rules.guess_indices(guesses)
    for row, column in np.argwhere(wins != should_win)[:1]:
        secret, guess = rules.text(secrets[row].tolist()), rules.text(guesses[column].tolist())
        if secret == guess:
            raise Unsearchable(f"The scoring rule never wins: not even {guess} against itself.")
        raise Unsearchable(
            f"The scoring rule cannot tell {guess} and {secret} apart, as one wins against the "
            "other, so it cannot be searched."
        )
