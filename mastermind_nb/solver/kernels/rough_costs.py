"""Costs in whole numbers, and lower bounds for a block of them in bytes."""

from numpy import uint32

from ..ranking.weights import Rating
from .families import WIDTH, Array
from .jit import inlined
from .lanes import (
    add,
    bit_xor,
    equal,
    lanes_below,
    larger,
    load,
    look_up,
    smaller,
    spread,
)
from .work import Work

NEVER = 2**62
EVERY_LANE = 2**WIDTH - 1


@inlined
def joined(rating: Rating, cost: int, more: int) -> int:
    return max(cost, more) if rating.by_largest else cost + more


@inlined
def flawless_cost(rating: Rating, count: int) -> int:
    """With a part for each code."""
    return rating.weights[1] * (1 if rating.by_largest else count)


@inlined
def even_cost(rating: Rating, count: int, parts: int) -> int:
    """The least that these codes can cost in so many parts."""
    size = uint32(uint32(count) // uint32(parts))
    more = count - size * parts
    if rating.by_largest:
        return rating.weights[size + (more > 0)]
    return (parts - more) * rating.weights[size] + more * rating.weights[size + 1]


@inlined
def count_key(keys: Array, count: int, key: Array) -> Array:
    found = spread(0)
    for i in range(count):
        found = add(found, equal(load(keys, i * WIDTH), key))
    return found


@inlined
def round_weights(rating: Rating, limit: int, work: Work) -> int:
    """Drop enough bits from the weights for `limit` to fit in a byte. Returns how many."""
    shift = 0
    while limit >> shift >= 255:
        shift += 1
    for size in range(WIDTH):
        work.rough[size] = min(rating.weights[size] >> shift, 255)
    return shift


@inlined
def add_part(rating: Rating, cost: Array, sizes: Array, work: Work) -> Array:
    """In bytes, which stop at 255."""
    more = look_up(load(work.rough, 0), smaller(sizes, WIDTH - 1))
    if rating.by_largest:
        return larger(cost, more)
    return add(cost, smaller(more, bit_xor(cost, 255)))


@inlined
def step_of(rating: Rating, size: int) -> int:
    """What a code adds to a flawless cost by joining a part of this size."""
    weights = rating.weights
    return weights[size + 1] - weights[1] - (0 if rating.by_largest else weights[size])


@inlined
def round_steps(rating: Rating, work: Work) -> int:
    """Drop enough bits from the steps for each to fit in a byte. Returns how many."""
    shift, steepest = 0, step_of(rating, WIDTH - 1)
    while steepest >> shift > 255:
        shift += 1
    for size in range(WIDTH):
        work.steps[size] = step_of(rating, size) >> shift
    return shift


@inlined
def add_step(rating: Rating, cost: Array, alike: Array, work: Work) -> Array:
    """For a code whose outcome `alike` earlier ones share."""
    if rating.by_largest:
        return larger(cost, alike)
    step = look_up(load(work.steps, 0), smaller(alike, WIDTH - 1))
    return add(cost, larger(step, work.steps[0]))  # widened at once, a look-up goes lane by lane


@inlined
def lanes_within(cost: Array, room: int, shift: int) -> int:
    """A bit for each rounded cost that may stand for `room` or less."""
    return lanes_below(cost, min(room >> shift, 2**31) + 1)
