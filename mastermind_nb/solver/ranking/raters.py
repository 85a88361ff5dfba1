"""Two ways to put guesses in order by the sizes of their parts: built in, and a user's function."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from ...core.scorings import BLOCK_CELLS
from ...core.words import quoted, say_error
from .by_table import Costs, TableRanker, part_sizes
from .weights import SHAPE, Rating, rating

MOST_SINGLES = 10
SLOTS = 2**14

Show = Callable[[float], None]  # is given the share of new shapes that have been rated


def _unseen(part: float) -> None:
    pass


class Rater:
    """Gives each guess a whole number, lower for a better guess and equal for a tie."""

    kernel = "grow"  # that `best` needs
    most_guesses = 2_000_000  # that it ranks in about a second

    def __init__(self, name: str) -> None:
        self.name = name

    def costs(self, ranker: TableRanker) -> Costs:
        return ranker.costs(self._rating(ranker))

    def best(self, ranker: TableRanker, used: int) -> int:
        return ranker.best(self._rating(ranker), used)

    def num_tried(self, ranker: TableRanker, used: int) -> int:
        return ranker.num_tried(used)

    def _rating(self, ranker: TableRanker) -> Rating:
        return rating(self.name, len(ranker.secrets))


class OwnRater(Rater):
    """Thousands of guesses share a few shapes of partition, so each shape is rated once."""

    kernel, most_guesses = "price_all", 60_000

    def __init__(self, name: str, rate: Callable[[tuple[int, ...]], Any]) -> None:
        super().__init__(SHAPE)
        self.title, self.rate, self._values = name, rate, dict[int, Any]()

    def costs(self, ranker: TableRanker) -> Costs:
        shapes, rows, of_guess = np.unique(super().costs(ranker), True, True)
        return np.array(_ranks(self._rated(ranker, shapes, rows)))[of_guess]

    def best(self, ranker: TableRanker, used: int) -> int:
        return self.best_of(ranker, ranker.guesses.indices(ranker.secrets), False)[0]

    def best_of(
        self, ranker: TableRanker, members: Costs, only: bool, show: Show = _unseen
    ) -> tuple[int, int]:
        """A row and its shape, given the secrets' rows. With `only`, it is one of those."""
        shapes = super().costs(ranker)
        rows = members if only else np.append(members, _firsts(shapes))  # as ties are broken
        values = self._rated(ranker, shapes[rows], rows, show)
        least = min(values)
        earlier = values[: values.index(least)] if isinstance(least, float) else ()
        place = next((at for at, v in enumerate(earlier) if _ties(least, v)), values.index(least))
        return int(rows[place]), int(shapes[rows[place]])

    def shape_of_one_part(self, ranker: TableRanker) -> int:
        return int(self._rating(ranker).weights[len(ranker.secrets)])

    def num_tried(self, ranker: TableRanker, used: int) -> int:
        return ranker.guesses.size

    def likes_singles_up_to(self) -> int:
        """The most codes for which it likes nothing as well as a part for each."""
        for size in range(2, MOST_SINGLES + 1):
            try:
                singles, *others = map(self._value, shapes_of(size, size, size))
                if not all(singles < other and not _ties(singles, other) for other in others):
                    return size - 1
            except (TypeError, ValueError):  # reported only if such a partition turns up
                return size - 1
        return MOST_SINGLES

    def _rated(
        self, ranker: TableRanker, shapes: Costs, rows: Costs, show: Show = _unseen
    ) -> list[Any]:
        """The value of each shape, given a guess that has it."""
        values, wanted = self._values, shapes.tolist()
        new = {s: row for s, row in zip(wanted, rows.tolist(), strict=True) if s not in values}
        new_shapes, new_rows = list(new), list(new.values())
        step = 1 + 16 * BLOCK_CELLS // len(ranker.secrets)
        for start in range(0, len(new), step):
            show(start / len(new))
            guesses = ranker.guesses.array()[new_rows[start : start + step]]
            sizes = part_sizes(ranker.rules.scoring.table(guesses, ranker.secrets))
            counts = np.count_nonzero(sizes, axis=1)
            ordered = np.sort(sizes, axis=1)[:, ::-1][:, : counts.max()].tolist()
            parts = (tuple(row[:n]) for row, n in zip(ordered, counts.tolist(), strict=True))
            values.update(
                zip(new_shapes[start : start + step], map(self._value, parts), strict=True)
            )
        return [values[shape] for shape in wanted]

    def _value(self, sizes: tuple[int, ...]) -> Any:
        try:
            value = self.rate(sizes)
            if value is None or isinstance(value, str) or value != value:
                raise ValueError(
                    f"A rating must be a number or a tuple of them, not {quoted(value)}."
                )
        except Exception as error:
            raise ValueError(
                f"The strategy {self.title} failed with {sum(sizes):,} codes left, "
                f"on the sizes {quoted(sizes)}: {say_error(error)}"
            ) from error
        return value


def shapes_of(total: int, largest: int, most_parts: int) -> Iterator[tuple[int, ...]]:
    """The ways to cut a total into parts, the largest first. All ones comes first."""
    if not total:
        yield ()
    for size in range(1, min(total, largest) + 1) if most_parts else ():
        yield from ((size, *rest) for rest in shapes_of(total - size, size, most_parts - 1))


def _firsts(shapes: Costs) -> Costs:
    """In order, the first row with each shape, and a few more. Shapes are random: no sort."""
    rows, slots = np.arange(len(shapes)), shapes & SLOTS - 1
    first = np.empty(SLOTS, np.intp)
    first[slots[::-1]] = rows[::-1]
    first = first.take(slots)
    return np.flatnonzero((first == rows) | (shapes.take(first) != shapes))


def _ties(a: Any, b: Any) -> bool:
    return a == b or (isinstance(a, float) and math.isclose(a, b, rel_tol=1e-12))


def _ranks(values: list[Any]) -> list[int]:
    order, ranks = sorted(range(len(values)), key=values.__getitem__), [0] * len(values)
    for before, index in pairwise(order):
        ranks[index] = ranks[before] + (not _ties(values[before], values[index]))
    return ranks
