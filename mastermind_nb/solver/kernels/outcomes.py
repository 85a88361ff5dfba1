"""What guesses score: one pair at a time, and the keys of a whole block."""

from numpy import int64

from .families import WIDTH, Array, Families
from .jit import inlined
from .lanes import add, equal, load, spread, spread_16, store
from .work import CLASSIC, REDS, TABLE, Job, Work


@inlined
def outcome_of(guesses: Families, row: int, member: int, job: Job, work: Work) -> int:
    """Its number, as the scoring gives it."""
    if job.source == TABLE:
        return job.table[member, row]
    guess, secret, reds, total, marks = guesses.codes[row], job.secrets[member], 0, 0, 0
    unmatched = work.copies
    for peg in range(len(guess)):
        reds += guess[peg] == secret[peg]
    if job.source == REDS:
        return reds
    for peg in range(len(guess)):
        unmatched[secret[peg]] += guess[peg] != secret[peg]
    for peg in range(len(guess)):
        is_red = guess[peg] == secret[peg]
        is_white = (unmatched[guess[peg]] > 0) & ~is_red
        unmatched[guess[peg]] -= is_white
        total, marks = total + is_red + is_white, 3 * marks + 2 * is_red + is_white
    for peg in range(len(guess)):
        unmatched[secret[peg]] = 0
    return total * (total + 1) // 2 + reds if job.source == CLASSIC else marks


@inlined
def first_perfect(guesses: Families, members: Array, job: Job, work: Work) -> int:
    """The row of the first candidate that gives each candidate an outcome of its own, or -1."""
    for member in members[: len(members) if len(members) <= job.num_outcomes else 0]:
        row, apart = job.rows[member], 0
        while apart < len(members):
            outcome = outcome_of(guesses, row, members[apart], job, work)
            if job.counts[outcome]:
                break
            job.counts[outcome], job.order[apart], apart = 1, outcome, apart + 1
        for at in range(apart):
            job.counts[job.order[at]] = 0
        if apart == len(members):
            return row
    return -1


@inlined
def reds_of(pegs: Array, secret: Array, num_pegs: int, start: Array, by_place: bool) -> Array:
    """For a block of guesses, counted on from `start` or else as a bit for each peg."""
    reds = start
    for peg in range(num_pegs):
        reds = add(reds, reds) if by_place else reds
        reds = add(reds, equal(load(pegs, peg * WIDTH), secret[peg]))
    return reds


@inlined
def reds_with(
    pegs: Array, num_pegs: int, order: Array, keys: Array, zero: Array, by_place: bool, job: Job
) -> None:
    for i in range(len(order)):
        store(keys, i * WIDTH, reds_of(pegs, job.pegs[order[i]], num_pegs, zero, by_place))


@inlined
def keys_with(
    guesses: Families,
    block: int,
    order: Array,
    keys: Array,
    zero: Array,
    by_place: bool,
    job: Job,
) -> None:
    pegs, num_pegs = guesses.block_pegs[block], job.secrets.shape[1]
    if job.source == TABLE:
        for i in range(len(order)):
            outcomes = load(job.table[job.members[order[i]]], block * WIDTH)
            store(keys, i * WIDTH, add(zero, outcomes))
    elif num_pegs == 4:  # with a constant, the compiler unrolls the loop, which doubles its speed
        reds_with(pegs, int64(4), order, keys, zero, by_place, job)
    elif num_pegs == 5:
        reds_with(pegs, int64(5), order, keys, zero, by_place, job)
    elif num_pegs == 6:
        reds_with(pegs, int64(6), order, keys, zero, by_place, job)
    else:
        reds_with(pegs, num_pegs, order, keys, zero, by_place, job)


@inlined
def find_keys(guesses: Families, block: int, start: int, stop: int, job: Job, work: Work) -> None:
    """For a run of `job.order`, what its group leaves open: the reds, or all of a table's."""
    keys_with(guesses, block, job.order[start:stop], work.keys, spread(0), False, job)


@inlined
def find_wide_keys(guesses: Families, block: int, start: int, stop: int, job: Job) -> None:
    keys_with(guesses, block, job.order[start:stop], job.wide_keys, spread_16(0), True, job)
