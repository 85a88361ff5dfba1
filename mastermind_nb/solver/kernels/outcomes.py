"""What guesses score: one pair at a time, and the keys of a whole block."""

from numpy import int64

from .families import WIDTH, Array, Families
from .jit import inlined
from .lanes import (
    add,
    equal,
    excess,
    larger,
    load,
    multiply,
    resize,
    smaller,
    spread,
    spread_16,
    store,
)
from .work import ALL_MARKS, CLASSIC, REDS, TABLE, Job, Work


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
def reds_of(pegs: Array, secret: Array, num_pegs: int, start: Array) -> Array:
    """For a block of guesses, counted on from `start`."""
    reds = start
    for peg in range(num_pegs):
        reds = add(reds, equal(load(pegs, peg * WIDTH), secret[peg]))
    return reds


@inlined
def store_reds(pegs: Array, num_pegs: int, order: Array, secrets: Array, work: Work) -> None:
    for i in range(len(order)):
        store(work.keys, i * WIDTH, reds_of(pegs, secrets[order[i]], num_pegs, spread(0)))


@inlined
def find_keys(pegs: Array, block: int, start: int, stop: int, job: Job, work: Work) -> None:
    """For a run of `job.order`, what its group leaves open: the reds, or all of a table's."""
    order = job.order[start:stop]
    if job.source == TABLE:
        for i in range(len(order)):
            outcomes = load(job.table[job.members[order[i]]], block * WIDTH)
            store(work.keys, i * WIDTH, resize(outcomes, spread(0)))
    elif len(pegs) == 4:  # with a constant, the loop over pegs unrolls, which doubles its speed
        store_reds(pegs, int64(4), order, job.pegs, work)
    elif len(pegs) == 5:
        store_reds(pegs, int64(5), order, job.pegs, work)
    elif len(pegs) == 6:
        store_reds(pegs, int64(6), order, job.pegs, work)
    else:
        store_reds(pegs, len(pegs), order, job.pegs, work)


@inlined
def marks_of(pegs: Array, secret: Array) -> Array:
    """For a block of guesses. A peg is white if copies are left after reds and earlier pegs."""
    marks = spread_16(0)
    for peg in range(len(pegs)):
        colour, copies, taken = load(pegs, peg * WIDTH), spread(0), spread(0)
        for other in range(peg):
            copies = add(copies, equal(colour, secret[other]))
            taken = add(taken, equal(colour, load(pegs, other * WIDTH)))
        for other in range(peg, len(pegs)):
            is_copy = equal(colour, secret[other])
            copies = add(copies, excess(is_copy, equal(colour, load(pegs, other * WIDTH))))
        is_red, is_white = equal(colour, secret[peg]), smaller(excess(copies, taken), 1)
        marks = add(multiply(marks, 3), larger(add(is_red, is_red), is_white))
    return marks


@inlined
def find_wide_keys(pegs: Array, block: int, start: int, stop: int, job: Job) -> None:
    """The same where keys are many. Within a per-peg group, a key has a bit for each red."""
    for i in range(stop - start):
        candidate, keys = job.order[start + i], spread_16(0)
        if job.source == TABLE:
            keys = load(job.table[job.members[candidate]], block * WIDTH)
        elif job.source == ALL_MARKS:
            keys = marks_of(pegs, job.pegs[candidate])
        else:
            for peg in range(len(pegs)):
                is_red = equal(load(pegs, peg * WIDTH), job.pegs[candidate, peg])
                keys = add(add(keys, keys), is_red)
        store(job.wide_keys, i * WIDTH, keys)
