"""The guesses that a position tries, listed with the likeliest last."""

import numpy as np

from ...kernels.jit import inner, kernel
from ...kernels.lanes import (
    add,
    lanes_below,
    load_block,
    lowest_bit,
    multiply,
    resize,
    rough_log,
    smaller,
    spread_block,
)
from .scans import size_parts
from .space import BLOCK, NEVER, Array, Options, Scratch, Search, Table, int64

# An entry holds, from the top: a guess's bound, whether it is no member, and its column.
COLUMN = 2**31 - 1
OUTSIDER = 2**31

# A guess's promise is the doubt that it leaves, plus these for each score that it cannot get and
# for having no chance to win. All are in 1/256 of a bit.
PER_PART, PER_WIN = 900, 230
CHEAP = 500  # codes, below which a lookahead widens in proportion, as trying a guess costs less


@inner
def list_bounded(
    search: Search, level: int, table: Table, members: Array, least: int, limit: int
) -> tuple[int, int]:
    """List the guesses whose bounds are under `limit`. Returns how many, and the others' least."""
    bounds, found, starts = search.scratch.bounds, search.scratch.slots, search.scratch.starts
    colours, free = search.symmetries.colours, ~search.symmetries.used[level]
    count, others, under = 0, np.uint32(NEVER), np.uint32(min(limit, NEVER))
    for member in members:
        column = table.own[member]
        if bounds[column] < under:
            found[count], count = int64(bounds[column]) << 32 | column, count + 1
            bounds[column] = NEVER
        others = min(others, bounds[column])
    width = 0 if search.options.candidates_only else len(table.guesses)
    bounds[width : -(-width // BLOCK) * BLOCK] = NEVER
    for first in range(0, width, BLOCK):
        lanes = lanes_below(load_block(bounds, first), under)
        while lanes:
            column = first + lowest_bit(lanes)
            found[count] = int64(bounds[column]) << 32 | OUTSIDER | column
            # Colours that play alike are taken in order: none is used while an earlier one is not.
            new = colours[table.guesses[column]] & free
            count += new < (free & ~new) & -(free & ~new)
            bounds[column], lanes = NEVER, lanes & (lanes - 1)
    for column in range(width):
        others = min(others, bounds[column])

    # A counting sort, which keeps the tie order. The last band takes all that are far behind.
    last, filled = min(limit - least, len(starts) - 1), count
    starts[: last + 1] = 0
    for i in range(count):
        starts[min((found[i] >> 32) - least, last)] += 1
    for band in range(last + 1):
        starts[band], filled = filled, filled - starts[band]
    for i in range(count):
        band = min((found[i] >> 32) - least, last)
        starts[band] -= 1
        search.listed[level, starts[band]] = found[i]
    return count, int64(others)


@kernel
def list_best_rated(
    table: Table, members: Array, width: int, options: Options, scratch: Scratch, listed: Array
) -> int:
    """List entropy's choice, and the best others by promise, one for each rating.

    Guesses that mirror each other rate alike, so the list depends on nothing but the set.
    """
    size, win, tile, weights = len(members), options.win, scratch.tile, scratch.weights
    others = (width - 1) * max(size, CHEAP) // size if size <= options.widest else 0
    most = min(others, len(table.guesses))
    ratings, count = scratch.slots, 0
    least_entropy, entropys_place = 2**62, 0
    unit = weights[2] // 512  # 1/256 of a bit
    for first in range(0, len(table.guesses), BLOCK):
        size_parts(table, members, win, first, tile)
        entropy = none = spread_block(np.uint32(0))
        parts = held = spread_block(np.uint16(0))
        for score in range(win):
            sizes = load_block(tile, score * BLOCK)
            parts, held, wide = add(parts, smaller(sizes, 1)), add(held, sizes), resize(sizes, none)
            entropy = add(entropy, multiply(wide, rough_log(wide)))
        empty = add(multiply(resize(parts, none), -1), win)
        extra = add(multiply(empty, PER_PART), multiply(add(resize(held, none), 1 - size), PER_WIN))
        lanes = lanes_below(entropy, min(least_entropy // unit + 2, 2**32 - 1))
        if most:
            worst = ratings[most - 1] // unit + 2 if count == most else 2**32 - 1
            lanes |= lanes_below(add(entropy, extra), worst)
        while lanes:
            lane = lowest_bit(lanes)
            lanes &= lanes - 1
            cost = losers = unused = 0
            for score in range(win):
                part = int64(tile[score * BLOCK + lane])
                cost, losers, unused = cost + weights[part], losers + part, unused + (part == 0)
            outsider = losers == size
            if outsider and (options.candidates_only or unused == win - 1):
                continue
            place = first + lane + OUTSIDER * outsider
            if cost < least_entropy or (cost == least_entropy and place < entropys_place):
                least_entropy, entropys_place = cost, place
            rating = cost + unit * (unused * PER_PART + outsider * PER_WIN)
            at = count
            while at and ratings[at - 1] > rating:
                at -= 1
            if at == most or (at and ratings[at - 1] == rating):
                continue
            count = min(count + 1, most)
            for i in range(count - 1, at, -1):
                ratings[i], listed[i] = ratings[i - 1], listed[i - 1]
            ratings[at], listed[at] = rating, place
    if least_entropy < 2**62:
        is_listed = False
        for i in range(count):
            is_listed |= listed[i] == entropys_place
        listed[count], count = entropys_place, count + (not is_listed)
    for i in range(count // 2):
        listed[i], listed[count - 1 - i] = listed[count - 1 - i], listed[i]
    return count


@inner
def keep_lowest(listed: Array, count: int, kept: int) -> int:
    """Keep the entries with the lowest totals, as guesses with no bound."""
    for i in range(1, count):
        while i and listed[i - 1] < listed[i]:
            listed[i - 1], listed[i], i = listed[i], listed[i - 1], i - 1
    kept = min(kept, count)
    for i in range(kept):
        listed[i] = listed[count - kept + i] & (OUTSIDER | COLUMN)
    return kept
