"""Play a strategy against every secret, with the branches spread over workers."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Any

import numpy as np

from ..core.rules import Code
from .optimal import OutOfDepth, openings
from .player import Player
from .position import Position
from .search_space import NEVER
from .strategies import name_of
from .tree import PARENT, SIZE, WINS, Nodes

MAX_TASK_PAIRS = 3 * 10**8  # guesses × candidates in one task, so that the bar keeps moving
MIN_TASKS = 4
MIN_PYTHON_TASKS = 40


class Inline(Executor):
    """For Python strategies: they hold the GIL, and a thread would hide them from interrupts."""

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


class Tasks:
    """Jobs on an executor, each with a tag, whose results come back as they finish."""

    def __init__(self, executor: Executor, bar: Any) -> None:
        self.executor, self.bar = executor, bar
        self.pending: dict[Future[Any], Any] = {}
        self._done: SimpleQueue[Future[Any]] = SimpleQueue()

    def add(self, tag: Any, job: Callable[..., Any], *arguments: Any) -> None:
        future = self.executor.submit(job, *arguments)
        self.pending[future] = tag
        future.add_done_callback(self._done.put)

    def results(self) -> Iterator[tuple[Any, Any]]:
        while self.pending:
            try:
                future = self._done.get(timeout=0.2)
            except Empty:
                self.bar.update(0)
                continue
            if future in self.pending:
                yield self.pending.pop(future), future.result()

    def cancel(self) -> None:
        while self.pending:
            self.pending.popitem()[0].cancel()


def play_every_game(
    start: Position,
    player: Player,
    first: Code | None,
    executor: Executor | None,
    workers: int | None,
) -> Nodes:
    workers = workers or _cores()
    with _tasks(start, player, executor, workers) as tasks:
        largest = _largest_branch(start, player, workers)
        if player.strategy == "optimal" and first is None:
            return _best_tree(start, player, tasks, largest)
        return _tree(start, player, first, tasks, largest)


def _largest_branch(start: Position, player: Player, workers: int) -> int:
    size = start.rules.size
    if player.strategy == "optimal":
        return size  # choosing a guess has already searched all that is below it
    if player.is_compiled(start):
        return min(MAX_TASK_PAIRS // size, size // max(2 * workers, MIN_TASKS))
    return size // MIN_PYTHON_TASKS


def _tree(start: Position, player: Player, first: Code | None, tasks: Tasks, largest: int) -> Nodes:
    """Positions of over `largest` codes take one step as a task; the others, their whole branch."""
    tasks.bar.total += len(start.candidates) if tasks.bar.n else 0
    tasks.add(0, player.step, start, first)
    pieces, count = [], 0
    for parent, (nodes, below) in tasks.results():
        nodes = nodes.copy()
        nodes[:, PARENT] += count
        nodes[0, PARENT] = parent
        for position in sorted(below, key=lambda position: -len(position.candidates)):
            job = player.step if len(position.candidates) > largest else player.branch
            tasks.add(count, job, position)
        pieces.append(nodes)
        count += len(nodes)
        tasks.bar.update(int(nodes[:, WINS].sum()))
    return np.concatenate(pieces)


def _best_tree(start: Position, player: Player, tasks: Tasks, largest: int) -> Nodes:
    """Solve the likeliest opening, and then let the others try to beat its total."""
    likeliest, *others = openings(start)
    size, index = len(start.candidates), start.rules.index
    tasks.bar.total = size * (1 + len(others))
    best, nodes = (NEVER, 0, likeliest), None
    try:
        nodes = _tree(start, player, likeliest, tasks, largest)
        best = int(nodes[:, SIZE].sum()), index(likeliest), likeliest
    except OutOfDepth:
        tasks.cancel()
    for guess in others:
        limit = best[0] + (index(guess) < best[1])
        tasks.add((guess, limit), player.total_after, start, guess, limit)
    for (guess, limit), total in tasks.results():
        if total < limit:
            best = min(best, (total, index(guess), guess))
        tasks.bar.update(size)
    if best[2] != likeliest:
        return _tree(start, player, best[2], tasks, largest)
    if nodes is None:
        raise OutOfDepth(player.within)
    return nodes


@contextmanager
def _tasks(
    start: Position, player: Player, executor: Executor | None, workers: int
) -> Iterator[Tasks]:
    from tqdm.auto import tqdm

    own = ThreadPoolExecutor(workers) if player.is_compiled(start) else Inline()
    with tqdm(
        desc=name_of(player.strategy),
        total=len(start.candidates),
        unit=" games",
        delay=0.5,
        leave=False,
        miniters=0,
        # tqdm's notebook bar ignores its own variable.
        disable=bool(os.environ.get("TQDM_DISABLE")),
    ) as bar:
        tasks = Tasks(executor or own, bar)
        try:
            yield tasks
        finally:
            player.stop.set(in_use=bool(tasks.pending))
            tasks.cancel()
            own.shutdown(wait=False)


def _cores() -> int:
    with suppress(AttributeError):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
