"""The built-in strategies that rate every guess by the sizes of its parts."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core.candidates import Candidates
from ...core.codes import Code, CodeSet
from ...core.rules import Rules
from ..crew import Crew
from ..kernels.work import Growth, root
from ..position import Position
from ..ranking.best import best_guess, best_opening, used_colours
from ..ranking.compiled import BY_TABLE, Compiled, path_for
from ..ranking.raters import Rater
from ..ranking.weights import rating
from ..stopping import Stop
from ..strategy import Choice, Strategy
from ..tree import GUESS, SIZE, Nodes
from .playout import check_playable, doubt, grow_tree
from .winning import check_pairs, check_winnable, learn_table

TASK_SECONDS = 0.1  # about the most for a whole branch, so that the bar keeps moving
SPLIT_SECONDS = 0.005  # about the least that is worth sharing among workers
BUNDLES = 4  # of small branches in the largest job, so that workers finish together
BITS_A_GUESS = 1.5  # a low estimate, for the progress within one ranking


@dataclass(frozen=True)
class Ranked(Strategy):
    """Plays the guess that its rater puts first."""

    @abstractmethod
    def rater(self) -> Rater: ...

    def choose(self, position: Position) -> Choice:
        return best_guess(position.candidates, self.rater())

    def guesses_needed(self, rules: Rules, first: Code | None) -> CodeSet:
        may_win = self.candidates_only and (first is None or rules.may_be_secret(first))
        return rules.secret_set if may_win else rules.guess_set

    def set_out(
        self, start: Position, first: Code | None, crew: Crew
    ) -> tuple[CodeSet, "Branches"]:
        """The guesses that it may need, and the branch that is the whole tree."""
        rules, candidates = start.rules, start.candidates
        check_winnable(candidates)
        guesses = self.guesses_needed(rules, first)
        learn_table(rules, guesses, crew)
        is_every_guess = len(candidates) == guesses.size
        rows = np.arange(guesses.size) if is_every_guess else guesses.indices(candidates.array())
        return guesses, Branches(rows, used_colours(candidates), root(len(rows), len(start.turns)))


@dataclass(frozen=True)
class Rated(Ranked):
    def check(self, rules: Rules, first: Code | None) -> None:
        check_playable(rules)
        check_pairs(rules, self.guesses_needed(rules, first))

    def rater(self) -> Rater:
        return Rater(self.name)

    def play(self, start: Position, first: Code | None, crew: Crew) -> Nodes:
        (guesses, whole), path = self.set_out(start, first, crew), path_for(start.rules)
        largest = len(whole)
        if path is not BY_TABLE:  # whose table is quicker to play through than to share out
            a_second = path.pairs_a_second / guesses.size
            even = max(largest / max(1.5 * crew.workers, 3), SPLIT_SECONDS * a_second)
            largest = int(min(TASK_SECONDS * a_second, even))
        grower = Grower(self, start.rules, guesses, largest, doubt(len(whole)), crew.stop)
        return grow_tree(crew, grower.grow, len, whole, first)


@dataclass(frozen=True)
class Branches:
    """One, or several that follow the same guess."""

    rows: NDArray[Any]  # of their secrets among the guesses, a branch at a time
    used: int  # a bit for each colour that cannot be swapped with another
    roots: Nodes

    def __len__(self) -> int:
        return len(self.rows)


@dataclass(frozen=True)
class Grower:
    """Everything that a worker needs. It can be pickled, if the rules can."""

    strategy: Ranked
    rules: Rules
    guesses: CodeSet
    largest: int  # the most secrets whose whole branch is one job
    work: float
    stop: Stop

    def grow(self, branches: Branches, first: Code | None = None) -> tuple[Nodes, list[Branches]]:
        rules, size, only = self.rules, len(branches), self.strategy.candidates_only
        if first is None and rules.symmetric and size == rules.size:
            first = best_opening(Candidates(rules), self.strategy.rater(), only).guess
        ranker = Compiled(rules, self.guesses, self.guesses.array().take(branches.rows, 0))
        job = ranker.job = ranker.job._replace(candidates_only=only)
        job.rows[:] = branches.rows
        is_whole = size <= self.largest
        growth = Growth.of(branches.roots, branches.used, rules.scoring)
        ranker.work["share"] = 0 if is_whole else size * BITS_A_GUESS / self.work
        row = -1 if first is None else self.guesses.index(rules.digits(first))
        self.fill(ranker, growth, row, 2 * size if is_whole else 1)
        self.stop.progress[0] -= ranker.work["reported"]
        nodes = growth.nodes[: growth.cursor[1] if is_whole else 1]
        if self.guesses is not rules.guess_set:
            nodes[:, GUESS] = rules.guess_indices(self.guesses.array()[nodes[:, GUESS]])
        return nodes, [] if is_whole else _children(branches, growth, self.largest // BUNDLES)

    def fill(self, ranker: Compiled, growth: Growth, row: int, most: int) -> None:
        """Choose the guesses of up to `most` nodes, from `row` unless it is -1."""
        rated = rating(self.strategy.name, len(ranker.secrets))
        ranker.call("grow", self.stop, growth, row, most, rated)


def _children(branches: Branches, growth: Growth, most: int) -> list[Branches]:
    """Small ones are bundled, up to `most` secrets, as a job costs far more than a few codes."""
    rows, nodes = branches.rows.take(growth.members), growth.nodes[1 : growth.cursor[1]]
    starts, sizes = growth.starts[1 : 1 + len(nodes)].tolist(), nodes[:, SIZE].tolist()
    bundles, room = list[list[int]](), 0
    for child in sorted(range(len(sizes)), key=sizes.__getitem__):
        if sizes[child] > room:
            bundles.append([])
            room = most
        bundles[-1].append(child)
        room -= sizes[child]
    return [
        Branches(
            np.concatenate([rows[starts[child] :][: sizes[child]] for child in bundle]),
            int(growth.used[1]),
            nodes[bundle],
        )
        for bundle in bundles
    ]
