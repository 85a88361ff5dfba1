"""The groups into which a family sorts the candidates: no outcome occurs in two of them.

Whatever their order, a family's colours match the same ones in a candidate. The classic rule
shows how many those are, and per-peg scoring shows which. Guesses in order have just one group.
"""

from math import comb

import numpy as np
from numpy import int64, uint64

from ..ranking.weights import Rating
from .families import WIDTH, Array, Families
from .jit import inlined
from .lanes import add, count_bits, count_equal, lanes_below, load, spread, spread_16, store
from .rough_costs import EVERY_LANE, NEVER, even_cost, flawless_cost, joined
from .tallies import pack
from .work import BY_COLOURS, CLASSIC, MARKS, REDS, Job, Work

# The largest groups are put first, as they dismiss a block soonest. Sorting a thousand is slow.
LEADERS = 32
PACKED_BLOCKS = 3  # in a family, from which it pays to pack the candidates
# [copies, matched]: the ways for one colour's pegs to be red
RED_WAYS = np.cumsum([[comb(copies, reds) for reds in range(11)] for copies in range(11)], axis=1)


@inlined
def gather(guesses: Families, members: Array, job: Job, work: Work) -> None:
    num_pegs, stride = job.secrets.shape[1], -(-len(members) // WIDTH) * WIDTH
    for start in range(0, len(guesses.copies) * num_pegs * stride, WIDTH):
        store(job.matched, start, spread(0))
    for i in range(len(members)):
        job.members[i], job.order[i] = members[i], i
        for peg in range(num_pegs):
            job.pegs[i, peg] = job.secrets[members[i], peg]
    if job.source not in BY_COLOURS:  # one group serves every family
        work.is_packed = len(job.packs) > 0
        pack(0, 0, len(members) if work.is_packed else 0, job)
        return
    for i in range(len(members)):
        for peg in range(num_pegs):
            colour = job.pegs[i, peg]
            job.matched[(colour * num_pegs + work.copies[colour]) * stride + i] = 1
            work.copies[colour] += 1
        for peg in range(num_pegs):
            work.copies[job.pegs[i, peg]] = 0


@inlined
def find_groups(
    guesses: Families, family: int, count: int, num_pegs: int, source: int, job: Job, work: Work
) -> int:
    """Fill `group_of` and `group_sizes`. Returns the number in `present`."""
    if source not in BY_COLOURS:
        work.group_sizes[0] = count
        return 1
    stride, unmatched, found = -(-count // WIDTH) * WIDTH, count, 0
    for start in range(0, count, WIDTH):
        totals, bits = spread(0), spread_16(0)
        for peg in range(num_pegs):
            matched = load(job.matched, guesses.tokens[family, peg] * stride + start)
            totals, bits = add(totals, matched), add(add(bits, bits), matched)
        store(job.group_of, start, add(spread_16(0), totals) if source == CLASSIC else bits)
        for total in range(1, num_pegs + 1 if source == CLASSIC else 0):
            size = count_equal(totals, spread(total))
            work.group_sizes[total] = size + (work.group_sizes[total] if start else 0)
            unmatched -= size
    if source == CLASSIC:
        work.group_sizes[0] = unmatched
        return num_pegs + 1
    work.group_sizes[(1 << num_pegs) - 1] = 0
    for i in range(count):
        group = work.present[found] = job.group_of[i]
        found += job.counts[group] == 0
        job.counts[group] += 1
    for at in range(found):
        group = work.present[at]
        work.group_sizes[group], job.counts[group] = job.counts[group], 0
    return found


@inlined
def holds_candidate(family: int, num_pegs: int, source: int, job: Job, work: Work) -> bool:
    if source == CLASSIC:
        return work.group_sizes[num_pegs] > 0
    if source == MARKS:
        return work.group_sizes[(1 << num_pegs) - 1] > 0
    return lanes_below(load(job.is_member, family * WIDTH), 1) != EVERY_LANE


@inlined
def ways_to_count(total: int, num_pegs: int) -> int:
    """How many classic scores have this red + white. One peg alone cannot be out of place."""
    return min(total + 1, num_pegs)


@inlined
def ways_to_mark(tokens: Array, group: int) -> int:
    """How many per-peg scores a family can get, given a bit for each token that is matched."""
    ways, copies, matched = 1, 0, 0
    for peg in range(len(tokens)):
        copies, matched = copies + 1, matched + (group >> len(tokens) - 1 - peg & 1)
        if peg + 1 == len(tokens) or tokens[peg + 1] != tokens[peg] + 1:
            ways, copies, matched = ways * RED_WAYS[copies, matched], 0, 0
    return ways


@inlined
def most_parts(
    guesses: Families,
    family: int,
    group: int,
    num_pegs: int,
    source: int,
    may_win: bool,
    job: Job,
    work: Work,
) -> int:
    """Into which a guess can split a group."""
    if source == CLASSIC:
        return ways_to_count(group, num_pegs)
    if source == MARKS:
        at_least = 1 << count_bits(group)
        is_enough = work.group_sizes[group] <= at_least
        return at_least if is_enough else ways_to_mark(guesses.tokens[family], group)
    return job.num_outcomes - (source == REDS and not may_win)


@inlined
def note_even_costs(rating: Rating, job: Job, work: Work) -> None:
    num_pegs = job.secrets.shape[1]
    for total in range(num_pegs + 1):
        for size in range(WIDTH):
            work.even[total, size] = even_cost(rating, size, ways_to_count(total, num_pegs))


@inlined
def bounds_with(
    guesses: Families,
    listed: Array,
    start: int,
    count: int,
    num_pegs: int,
    source: int,
    rating: Rating,
    job: Job,
    work: Work,
) -> int:
    for at in range(start, len(listed)):
        family, least = listed[at], 0
        present = find_groups(guesses, family, count, num_pegs, source, job, work)
        may_win = holds_candidate(family, num_pegs, source, job, work)
        for nth in range(present):
            group = work.present[nth] if source == MARKS else nth
            parts = most_parts(guesses, family, group, num_pegs, source, may_win, job, work)
            size, is_noted = work.group_sizes[group], source == CLASSIC and count < WIDTH
            floor = work.even[group, uint64(size)] if is_noted else even_cost(rating, size, parts)
            least = joined(rating, least, floor)
        job.bounds[at] = NEVER if job.candidates_only and not may_win else 2 * least + (not may_win)
        if least == flawless_cost(rating, count) or job.stop[0]:
            return at + 1
    return len(listed)


@inlined
def find_bounds(
    guesses: Families, listed: Array, start: int, count: int, rating: Rating, job: Job, work: Work
) -> int:
    """Twice the least that each family could cost, plus one if it holds no candidate.

    It pauses after a family that may be flawless, and returns where to go on from.
    """
    num_pegs, source = job.secrets.shape[1], job.source
    if source == CLASSIC and num_pegs == 4:  # with constants, the compiler unrolls the loops
        return bounds_with(guesses, listed, start, count, int64(4), source, rating, job, work)
    if source == CLASSIC and num_pegs == 5:
        return bounds_with(guesses, listed, start, count, int64(5), source, rating, job, work)
    return bounds_with(guesses, listed, start, count, num_pegs, source, rating, job, work)


@inlined
def sort_groups(
    guesses: Families,
    family: int,
    present: int,
    count: int,
    may_win: bool,
    rating: Rating,
    job: Job,
    work: Work,
) -> tuple[int, int, int]:
    """Put the candidates in `order`, and list in `split` the groups that a guess could split.

    Returns how many those are, the cost of the others, and the least that those could add to it.
    """
    num_pegs = job.secrets.shape[1]
    num_split = settled = floors = filled = 0
    for nth in range(present):
        group = work.present[nth] if job.source == MARKS else nth
        size, work.ends[group] = work.group_sizes[group], filled
        filled += size
        parts = most_parts(guesses, family, group, num_pegs, job.source, may_win, job, work)
        if parts > 1 and size > 1:
            at = min(num_split, LEADERS)
            work.split[num_split] = work.split[at]
            while at and work.group_sizes[work.split[at - 1]] < size:
                work.split[at], at = work.split[at - 1], at - 1
            work.split[at], num_split = group, num_split + 1
            work.floors[group] = 0 if rating.by_largest else even_cost(rating, size, parts)
            floors += work.floors[group]
        else:
            settled = joined(rating, settled, rating.weights[size])
    if job.source not in BY_COLOURS:
        work.ends[0] = count
        return num_split, settled, floors
    for i in range(count):
        job.order[work.ends[job.group_of[i]]] = i
        work.ends[job.group_of[i]] += 1
    blocks = guesses.first_block[family + 1] - guesses.first_block[family]
    work.is_packed = len(job.packs) > 0 and blocks >= PACKED_BLOCKS
    for group in work.split[: num_split if work.is_packed else 0]:
        pack(group, work.ends[group] - work.group_sizes[group], work.ends[group], job)
    return num_split, settled, floors
