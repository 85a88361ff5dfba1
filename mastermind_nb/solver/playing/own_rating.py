"""A function in Python that rates a guess by the sizes of its parts. The lowest value wins."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ...core.codes import Code
from ...core.rules import Rules
from ..crew import Crew
from ..kernels.work import Growth
from ..position import Position
from ..ranking.by_table import Costs
from ..ranking.compiled import Compiled, load_kernels
from ..ranking.raters import OwnRater
from ..ranking.weights import rating
from ..tree import SIZE, Nodes
from .playout import MIN_TASKS, check_playable, doubt, grow_tree
from .rated import BITS_A_GUESS, Grower, Ranked
from .winning import check_pairs

MAX_CODES = 50_000
MAX_PAIRS = 2 * MAX_CODES**2
STEP = 2 * 10**6  # the most guesses × codes between two reports of progress


@dataclass(frozen=True)
class OwnRating(Ranked):
    function: Callable[[tuple[int, ...]], Any] = field(kw_only=True, repr=False)

    def check(self, rules: Rules, first: Code | None) -> None:
        what, guesses = "A rating in Python can be evaluated", self.guesses_needed(rules, first)
        check_playable(rules, MAX_CODES, what)
        if (pairs := rules.size * guesses.size) > MAX_PAIRS:
            raise ValueError(
                f"{what} for up to {MAX_PAIRS:,} pairs of a guess and a secret, "
                f"and this board has {pairs:,}."
            )
        check_pairs(rules, guesses)

    def rater(self) -> OwnRater:
        return OwnRater(self.name, self.function)

    def play(self, start: Position, first: Code | None, crew: Crew) -> Nodes:
        (guesses, whole), size = self.set_out(start, first, crew), len(start.candidates)
        largest = size // MIN_TASKS
        if crew.is_local:
            crew.add(None, load_kernels, "grow", "price_all")
            next(crew.results())  # beside this thread, which keeps the bar alive
            largest = 1 + STEP // guesses.size
        rater = self.rater()
        grower = OwnGrower(
            self,
            start.rules,
            guesses,
            largest,
            doubt(size),
            crew.stop,
            rater=rater,
            sure_up_to=rater.likes_singles_up_to(),
            show=crew.report if crew.is_local else None,
        )
        return grow_tree(crew, grower.grow, len, whole, first, in_python=True)


@dataclass(frozen=True, kw_only=True)
class OwnGrower(Grower):
    """The kernel settles the many nodes where a guess gives each code a score of its own."""

    rater: OwnRater
    sure_up_to: int
    show: Callable[[float], None] | None  # is given a share of all the work, not yet counted

    def fill(self, ranker: Compiled, growth: Growth, row: int, most: int) -> None:
        growth = growth._replace(sure_up_to=self.sure_up_to)
        any_rating = rating("knuth", self.sure_up_to)
        while not self.stop.flag[0]:
            ranker.call("grow", self.stop, growth, row, most, any_rating)
            node, count = growth.cursor.tolist()
            if node >= min(count, most):
                break
            members = growth.members[growth.starts[node] :][: growth.nodes[node, SIZE]]
            row = self._best(ranker.among(members), ranker.job.rows[members])

    def _best(self, ranker: Compiled, rows: Costs) -> int:
        def show(part: float) -> None:
            if self.show:
                self.show(part * len(rows) * BITS_A_GUESS / self.work)

        row, shape = self.rater.best_of(ranker, rows, self.strategy.candidates_only, show)
        if shape == self.rater.shape_of_one_part(ranker) and row not in rows:
            raise ValueError(
                f"The strategy {self.strategy.name} never finishes: with {len(rows):,} codes left, "
                "it prefers a guess that tells nothing."
            )
        return row
