"""Grow a rating's tree over a set of candidates, breadth first."""

from ..tree import DEPTH, GUESS, KEY, PARENT, SIZE, WINS
from .families import Array
from .jit import inlined
from .work import Growth, Job


@inlined
def span_of(growth: Growth, node: int) -> slice:
    return slice(growth.starts[node], growth.starts[node] + growth.nodes[node, SIZE])


@inlined
def branch_out(growth: Growth, node: int, row: int, guess: Array, count: int) -> int:
    """Add a child for each outcome in `growth.keys`, and return the new number of nodes."""
    nodes, keys, used = growth.nodes, growth.keys, growth.used[node]
    here = growth.members[span_of(growth, node)]
    nodes[node, GUESS], filled = row, 0
    for colour in guess:
        used |= 1 << colour
    for i in range(len(here)):
        growth.spare[i] = here[i]
        growth.counts[keys[i]] += 1
    for i in range(len(here)):
        key, size = keys[i], growth.counts[keys[i]]
        if size:
            if key >= growth.win:
                nodes[node, WINS] += size
            else:
                nodes[count, PARENT], nodes[count, KEY], nodes[count, SIZE] = node, key, size
                nodes[count, DEPTH] = nodes[node, DEPTH] + 1
                growth.starts[count], growth.used[count] = growth.starts[node] + filled, used
                count += 1
            growth.counts[key], growth.ends[key], filled = 0, filled, filled + size
        here[growth.ends[key]] = growth.spare[i]
        growth.ends[key] += 1
    return count


@inlined
def move_on(growth: Growth, first: int, most: int, job: Job) -> bool:
    """To the next node that needs a ranking. False if growth ends or pauses."""
    while growth.cursor[0] < min(growth.cursor[1], most) and not job.stop[0]:
        node = growth.cursor[0]
        size = growth.nodes[node, SIZE]
        if first < 0 and 0 < growth.sure_up_to < size:
            break
        if first >= 0 or size > 1:
            return True
        growth.nodes[node, GUESS] = job.rows[growth.members[growth.starts[node]]]
        growth.nodes[node, WINS] = 1
        growth.cursor[0] += 1
    return False


@inlined
def settle(growth: Growth, row: int, guess: Array, first: int) -> bool:
    """Play the guess whose outcomes are in `growth.keys`, unless they call for a pause."""
    node, count = growth.cursor
    for i in range(growth.nodes[node, SIZE] if growth.sure_up_to and first < 0 else 0):
        for earlier in range(i):
            if growth.keys[i] == growth.keys[earlier]:
                return False
    growth.cursor[0], growth.cursor[1] = node + 1, branch_out(growth, node, row, guess, count)
    return True
