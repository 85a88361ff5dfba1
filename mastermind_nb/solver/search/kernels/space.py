"""What the search's kernels work on: a table of scores, and one thread's scratch space."""

from typing import Any, NamedTuple

import numpy as np

from ...kernels.arrays import Array, aligned

# Casts, whose results are plain numbers to a reader and to mypy.
int64: Any = np.int64
uint16: Any = np.uint16

BLOCK = 64  # guesses that are scanned at once
NEVER = 2**22  # more than any total
UNLIMITED = 2**62  # more than any work
FEW = 32  # codes, up to which it pays to look for a guess that tells them all apart
ACCUMULATORS = 5  # scores that are counted at once

# The columns of `Search.parts`, and the entries of `Search.state`.
OUTCOME, COUNT, START, FLOOR = PART_COLUMNS = range(4)
WORK, MOST_WORK, WIDTH, CHOICE, FORCED, REPORTED = STATE = range(6)
WHOLE_JOB = 10**6  # steps of progress


class Table(NamedTuple):
    """A row of scores for each member, with a column for each guess.

    Members keep their numbers throughout a search, while tables narrow to fewer of the columns.
    A member wins in its own column alone, with the highest number. Rows end in whole blocks.
    """

    scores: Array
    rows: Array  # where each member's row starts
    own: Array  # each member's column
    guesses: Array  # each column's guess, in tie order


class Options(NamedTuple):
    win: int  # the winning score's number, and so the count of the others
    candidates_only: bool
    capped: bool  # whether totals depend on the guesses left
    endgame: int  # with up to this many codes, every guess is tried
    sifted: int  # with more than this many, a narrow search sifts the guesses first
    widest: int  # and with more than this many, only entropy's choice is tried


class Symmetries(NamedTuple):
    """For each level, the peg orders that keep its set when colours are relabelled to suit."""

    pegs: Array  # of every guess
    colours: Array  # a bit for each that a guess has
    orders: Array
    by_place: bool  # whether reordering the pegs reorders a score too, and so swaps the parts
    count: Array
    order: Array  # [level, symmetry]: a row of `orders`
    relabel: Array  # [level, symmetry, colour], or -1 for the colours that all play alike
    used: Array  # a bit for each of the other colours


class Scratch(NamedTuple):
    bounds: Array  # for each guess
    counts: Array  # for each guess: its parts
    tile: Array  # for a block of guesses: the sizes of their parts, or else their scores
    marks: Array  # for each score; all 0 between uses
    memo: Array
    keys: Array  # two random words for each member, which sum to a set's fingerprint
    slots: Array  # a hash table of columns, or a list of them
    starts: Array  # for sorting such a list
    weights: Array  # n log n, for a lookahead


class Search(NamedTuple):
    options: Options
    symmetries: Symmetries
    scratch: Scratch
    state: Array
    stop: Array
    progress: Array
    # For each level of the search:
    listed: Array  # the guesses to try
    members: Array  # sorted into the parts that the guess being tried leaves
    parts: Array
    indices: Array  # the rows, own columns and guesses of a narrowed table
    arena: Array  # and its scores
    tops: Array  # how much of the arena the levels above have taken


def whole_blocks(count: int) -> int:
    return -(-count // BLOCK) * BLOCK


def new_search(
    table: Table, options: Options, symmetries: Symmetries, weights: Array, stop: Any
) -> Search:
    size, width, levels = len(table.rows), len(table.guesses), len(symmetries.count) - 1
    dtype, padded = table.scores.dtype, whole_blocks(width)
    memo_slots = 1 << (16 if size <= 1300 and width <= 2000 else 18 if size <= 4000 else 21)
    scratch = Scratch(
        aligned(padded, np.uint32),
        aligned(padded, np.uint16),
        aligned(max(options.win + 1 + ACCUMULATORS, 256) * BLOCK, np.uint16),
        np.zeros(options.win + 1, np.int32),
        np.zeros((memo_slots, 2), np.uint64),
        np.random.default_rng(0).integers(2**64, size=(size, 2), dtype=np.uint64),
        np.empty((2 << width.bit_length()) + BLOCK, np.int64),
        np.empty(256, np.int32),
        weights,
    )
    return Search(
        options,
        symmetries,
        scratch,
        np.zeros(len(STATE), np.int64),
        stop.flag,
        stop.progress,
        np.empty((levels, width + 2), np.int64),
        np.empty((levels, size), np.int32),
        np.empty((levels, min(size, options.win) + 1, len(PART_COLUMNS)), np.int32),
        np.empty((levels, 2 * size + width), np.int32),
        aligned(min(2 * size * padded, 2**26), dtype),
        np.zeros(levels + 1, np.int64),
    )
