"""What the guesses in a block cost. A rough bound dismisses most blocks before they are priced."""

from numpy import uint64

from ..ranking.weights import Rating
from .families import WIDTH, Array
from .jit import inlined
from .lanes import add, load, lowest_bit, spread, spread_32, store
from .outcomes import find_wide_keys, reds_of
from .rough_costs import (
    add_part,
    add_step,
    count_key,
    flawless_cost,
    joined,
    lanes_within,
)
from .tallies import num_keys, tally
from .work import BYTE_RUN, Job, Work

ROUGH = 100  # candidates in a group, up to which a rough bound is worth having

Groups = tuple[int, int, int]  # as `sort_groups` gives them


@inlined
def lanes_under(cost: Array, room: int, may_tie: int, shift: int) -> int:
    return lanes_within(cost, room - 1, shift) | may_tie & lanes_within(cost, room, shift)


@inlined
def hopeful_by_keys(
    pegs: Array,
    block: int,
    groups: Groups,
    rating: Rating,
    best: int,
    may_tie: int,
    shift: int,
    job: Job,
    work: Work,
) -> int:
    """A bit for each guess that might cost less than `best`, or as much if it `may_tie`."""
    num_split, settled, floors = groups
    cost, room, lanes = spread(0), best if rating.by_largest else best - settled - floors, 0
    for nth in range(num_split):
        group = work.split[nth]
        size, end = work.group_sizes[group], work.ends[group]
        tally(pegs, block, group, end - size, size, job, work)
        for key in range(num_keys(group, job)):
            cost = add_part(rating, cost, load(work.tally, key * WIDTH), work)
        room += work.floors[group]
        lanes = lanes_under(cost, room, may_tie, shift)
        if not lanes:
            break
    return lanes


@inlined
def hopeful_by_pairs(
    pegs: Array,
    block: int,
    groups: Groups,
    rating: Rating,
    best: int,
    may_tie: int,
    shift: int,
    job: Job,
    work: Work,
) -> int:
    """The same where keys are many, by comparing each two candidates in a group."""
    num_split, settled, floors = groups
    room = best - (rating.weights[1] if rating.by_largest else settled + floors)
    cost, lanes, keys = spread_32(0), 0, job.wide_keys
    for nth in range(num_split):
        group = work.split[nth]
        size, end = work.group_sizes[group], work.ends[group]
        find_wide_keys(pegs, block, end - size, end, job)
        for i in range(1, size):
            cost = add_step(rating, cost, count_key(keys, i, load(keys, i * WIDTH)), work)
        room += 0 if rating.by_largest else work.floors[group] - flawless_cost(rating, size)
        lanes = lanes_under(cost, room, may_tie, shift)
        if not lanes:
            break
    return lanes


@inlined
def hopeful_among_few(
    pegs: Array,
    count: int,
    rating: Rating,
    best: int,
    may_tie: int,
    shift: int,
    job: Job,
    work: Work,
) -> int:
    """The same for candidates that are too few to be worth sorting. It leaves whole outcomes."""
    cost = spread_32(0)
    for i in range(count):
        key = reds_of(pegs, job.pegs[i], len(pegs), spread(job.group_of[i] << 4))
        cost = add_step(rating, cost, count_key(work.keys, i, key), work)
        store(work.keys, i * WIDTH, key)
    return lanes_under(cost, best - flawless_cost(rating, count), may_tie, shift)


@inlined
def price_lane(
    keys: Array, lane: int, count: int, limit: int, rating: Rating, counts: Array
) -> int:
    """The keys are all under `limit`."""
    total = most = 0
    for i in range(count):
        counts[keys[uint64(i * WIDTH + lane)]] += 1
    for i in range(min(count, limit)):
        key = uint64(i) if limit <= count else uint64(keys[uint64(i * WIDTH + lane)])
        weight, counts[key] = rating.weights[counts[key]], 0
        total, most = total + weight, max(most, weight)
    return most if rating.by_largest else total


@inlined
def count_keys(pegs: Array, block: int, group: int, job: Job, work: Work) -> None:
    """Fill `work.sizes`."""
    first, end = work.ends[group] - work.group_sizes[group], work.ends[group]
    for start in range(first, end, BYTE_RUN):
        tally(pegs, block, group, start, min(BYTE_RUN, end - start), job, work)
        for at in range(0, num_keys(group, job) * WIDTH, WIDTH):
            before = spread_32(0) if start == first else load(work.sizes, at)
            store(work.sizes, at, add(before, load(work.tally, at)))


@inlined
def price_block(
    pegs: Array,
    block: int,
    lanes: int,
    groups: Groups,
    rating: Rating,
    limit: int,
    job: Job,
    work: Work,
) -> int:
    """Fill `work.costs` for these lanes. Returns those that cost at most `limit`."""
    num_split, settled, floors = groups
    for lane in range(WIDTH):
        work.costs[lane] = settled
    for nth in range(num_split):
        group, keys, rest = work.split[nth], num_keys(work.split[nth], job), lanes
        size, end, floors = work.group_sizes[group], work.ends[group], floors - work.floors[group]
        if job.has_few_keys:
            count_keys(pegs, block, group, job, work)
        else:
            find_wide_keys(pegs, block, end - size, end, job)
        while rest:
            lane, rest = lowest_bit(rest), rest & rest - 1
            cost = work.costs[lane]
            if job.has_few_keys:
                for key in range(keys):
                    cost = joined(
                        rating, cost, rating.weights[work.sizes[uint64(key * WIDTH + lane)]]
                    )
            else:
                cost = joined(
                    rating, cost, price_lane(job.wide_keys, lane, size, keys, rating, job.counts)
                )
            work.costs[lane], lanes = cost, lanes ^ (cost + floors > limit) << lane
        if not lanes:
            break
    return lanes
