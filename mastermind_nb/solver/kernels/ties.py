"""Colour order, among guesses that each stand for all that swapping twins makes of them."""

from .families import WIDTH, Array, Families
from .jit import inlined
from .lanes import lanes_below, load, look_up, smaller
from .rough_costs import EVERY_LANE
from .work import Work


@inlined
def first_place(pegs: Array, work: Work) -> int:
    """The first code that swapping twins can turn this one into, as a number."""
    place = taken = seen = 0
    for old in pegs:
        if not seen >> old & 1:
            new = work.eldest[old]
            while taken >> new & 1 or work.eldest[new] != work.eldest[old]:
                new += 1
            work.relabel[old], taken, seen = new, taken | 1 << new, seen | 1 << old
        place = place << 6 | work.relabel[old]
    return place


@inlined
def row_at(guesses: Families, place: int) -> int:
    low, high = 0, len(guesses.codes) - 1
    while low < high:
        middle, there = (low + high) // 2, 0
        for colour in guesses.codes[middle]:
            there = there << 6 | colour
        if there < place:
            low = middle + 1
        else:
            high = middle
    return low


@inlined
def may_come_first(pegs: Array, place: int, work: Work) -> int:
    """A bit for each guess in a block that swapping twins might put before this place."""
    earlier, level, eldest = 0, EVERY_LANE, load(work.eldest, 0)
    for peg in range(len(pegs)):
        least = look_up(eldest, smaller(load(pegs, peg * WIDTH), WIDTH - 1))
        colour = place >> 6 * (len(pegs) - 1 - peg) & 63
        earlier |= level & lanes_below(least, colour)
        level &= lanes_below(least, colour + 1)
    return earlier
