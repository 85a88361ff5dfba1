"""Play every game: the tree is grown in pieces, and each piece is a job for the crew."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np

from ...core.rules import Code, Rules
from ..crew import Crew
from ..tree import DEPTH, PARENT, Nodes

MAX_PLAYED_CODES = 2**21
MAX_PLAYED_GUESSES = 2**24
MIN_TASKS = 40  # into which work in Python is cut
TASKS_A_WORKER = 8  # that are out at once
OPENING_SHARE = 0.01  # of the work

T = TypeVar("T")
Task = tuple[Any, ...]  # a tag, a job and its arguments


def check_playable(
    rules: Rules, most: int = MAX_PLAYED_CODES, what: str = "Every game can be played"
) -> None:
    if rules.size > most:
        raise ValueError(
            f"{what} on boards of up to {most:,} codes, and this one has {rules.size:,}."
        )
    if rules.num_guesses > MAX_PLAYED_GUESSES:
        raise ValueError(
            f"{what} with up to {MAX_PLAYED_GUESSES:,} possible guesses, and here there are "
            f"{rules.num_guesses:,}; list fewer in `allowed`."
        )


def doubt(size: int) -> float:
    """The work left in a set of secrets, as the bits that it lacks. Each win counts as one."""
    return size * math.log2(2 * size)


def grow_tree(
    crew: Crew,
    grow: Callable[..., tuple[Nodes, Sequence[T]]],
    size_of: Callable[[T], int],
    start: T,
    first: Code | None,
    in_python: bool = False,
) -> Nodes:
    """`grow` gives the nodes of whole branches from one parent, or else one node and the rest.

    The work goes depth first, so that each stretch of it is like the rest.
    """
    waiting: list[Task] = [((0, size_of(start)), grow, start, first)]
    pieces, count, share = list[Nodes](), 0, 0.0
    for (parent, size), (nodes, below) in _results(crew, waiting, in_python):
        nodes = nodes.copy()
        nodes[:, PARENT] += count
        nodes[nodes[:, DEPTH] == nodes[0, DEPTH], PARENT] = parent
        waiting += (((count, size_of(rest)), grow, rest) for rest in sorted(below, key=size_of))
        left = sum(doubt(size_of(rest)) for rest in below)
        if pieces:
            crew.done += share * (doubt(size) - left)
        elif left:
            crew.done += OPENING_SHARE
            share = (1 - crew.done) / left
        pieces.append(nodes)
        count += len(nodes)
    return np.concatenate(pieces)


def _results(crew: Crew, waiting: list[Task], in_python: bool) -> Iterator[tuple[Any, Any]]:
    """Of the tasks on a stack, which may grow meanwhile."""
    if in_python and crew.is_local:  # it holds the GIL, and a thread would hide it from interrupts
        while waiting:
            crew.report()
            tag, job, *arguments = waiting.pop()
            yield tag, job(*arguments)
        return
    room = TASKS_A_WORKER * crew.workers if crew.is_local else math.inf
    crew.add(*waiting.pop())
    room -= 1
    for result in crew.results():
        yield result
        room += 1
        while waiting and room:
            crew.add(*waiting.pop())
            room -= 1
