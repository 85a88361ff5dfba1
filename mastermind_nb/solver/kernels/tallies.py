"""Where keys are few: how many of a group's candidates give each key, for a block of guesses."""

from .families import WIDTH, Array
from .jit import inlined
from .lanes import (
    add,
    bit_and,
    bit_or,
    bit_xor,
    count_bits,
    load,
    look_up,
    smaller,
    spread,
    store,
    subtract,
)
from .outcomes import find_keys
from .rough_costs import count_key
from .work import CLASSIC, MARKS, MOST_PACKED_PEGS, PACK, Job, Work


@inlined
def num_keys(group: int, job: Job) -> int:
    if job.source == MARKS:
        return 1 << job.pegs.shape[1]
    return group + 1 if job.source == CLASSIC else job.num_outcomes


@inlined
def pack(group: int, start: int, stop: int, job: Job) -> None:
    """For a group's run of `job.order`. No two groups share a pack."""
    num_pegs = job.pegs.shape[1]
    for first in range(start, stop, PACK):
        at = (first // PACK + group) * num_pegs * WIDTH
        for peg in range(num_pegs):
            store(job.packs, at + peg * WIDTH, spread(0))
        for bit in range(min(PACK, stop - first)):
            for peg in range(num_pegs):
                job.packs[at + peg * WIDTH + job.pegs[job.order[first + bit], peg]] |= 1 << bit


@inlined
def tally_packs(pegs: Array, group: int, start: int, count: int, job: Job, work: Work) -> None:
    """Add up reds in binary, with a byte for each digit and a bit of it for each candidate."""
    keys = num_keys(group, job)
    for key in range(1, keys):
        store(work.tally, key * WIDTH, spread(0))
    for first in range(start, start + count, PACK):
        at, ones, twos, fours = (first // PACK + group) * len(pegs), spread(0), spread(0), spread(0)
        for peg in range(len(pegs)):
            colours = smaller(load(pegs, peg * WIDTH), WIDTH - 1)
            reds = look_up(load(job.packs, (at + peg) * WIDTH), colours)
            carried, ones = bit_and(ones, reds), bit_xor(ones, reds)
            fours, twos = bit_or(fours, bit_and(twos, carried)), bit_xor(twos, carried)
        for key in range(1, MOST_PACKED_PEGS + 1):  # a fixed range, so that it unrolls
            if key < keys:
                have = bit_and(bit_xor(ones, (key & 1) - 1), bit_xor(twos, (key >> 1 & 1) - 1))
                have = count_bits(bit_and(have, bit_xor(fours, (key >> 2) - 1)))
                store(work.tally, key * WIDTH, add(load(work.tally, key * WIDTH), have))


@inlined
def tally(
    pegs: Array, block: int, group: int, start: int, count: int, job: Job, work: Work
) -> None:
    """Fill `work.tally` for a run of `job.order` that a byte can count."""
    if work.is_packed:
        tally_packs(pegs, group, start, count, job, work)
    else:
        find_keys(pegs, block, start, start + count, job, work)
        for key in range(1, num_keys(group, job)):
            store(work.tally, key * WIDTH, count_key(work.keys, count, key))
    rest = spread(count)
    for key in range(1, num_keys(group, job)):
        rest = subtract(rest, load(work.tally, key * WIDTH))
    store(work.tally, 0, rest)
