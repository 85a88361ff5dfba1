"""One thread's search over one table, which remembers what it has proved."""

from dataclasses import replace
from functools import cache, reduce
from itertools import islice, permutations
from operator import or_
from typing import NamedTuple

import numpy as np

from ...core.candidates import Candidates
from ...core.codes import Code, Codes
from ...core.rules import MAX_GUESSES, Rules
from ..kernels.arrays import places
from ..ranking.weights import rating
from ..stopping import Stop
from ..tree import COLUMNS, DEPTH, GUESS, KEY, Nodes
from .kernels.space import (
    FORCED,
    MOST_WORK,
    NEVER,
    REPORTED,
    UNLIMITED,
    WHOLE_JOB,
    WIDTH,
    Options,
    Symmetries,
    new_search,
)
from .likeness import needs_testing, with_symmetries
from .limits import lookahead_sizes, reach
from .tables import Layout, lay_out

MAX_PEG_ORDERS = 5040  # any subset of the symmetries prunes safely
FEW_FOR_SYMMETRY = 16  # candidates, below which peg orders cost more than they save
MAX_LISTED = 2**24  # guesses over all levels
MIN_LEVELS = 16  # far deeper than perfect play goes where there are that many guesses


class Terms(NamedTuple):
    """Which strategies are searched."""

    candidates_only: bool = False
    within: int | None = None
    width: int = 0  # for every guess
    most_work: int = UNLIMITED  # after which the search stops itself

    def num_pairs(self, candidates: Candidates) -> int:
        """The size of their table."""
        size = len(candidates)
        return size * (size if self.candidates_only else candidates.rules.num_guesses)

    def lay_out(self, candidates: Candidates, stop: Stop) -> Layout:
        rules, codes = candidates.rules, candidates.array()
        if self.candidates_only:
            return lay_out(rules, codes, codes, np.arange(len(codes)), stop)
        return lay_out(rules, codes, rules.every_guess(), rules.guess_indices(codes), stop)


class Searcher:
    """It takes any subset of the candidates that its table was laid out for."""

    def __init__(self, layout: Layout, terms: Terms, rules: Rules, stop: Stop) -> None:
        self.layout, self.terms = layout, terms
        size, width = len(layout.secrets), len(layout.guesses)
        self.levels = min(size + 3, MAX_GUESSES + 1, max(MAX_LISTED // width, MIN_LEVELS))
        only, capped = terms.candidates_only, terms.within is not None
        sizes = lookahead_sizes(rules, only) if terms.width else (size, size, size)
        options = Options(len(layout.outcomes), only, capped, *sizes)
        weights = rating("entropy", size).weights
        symmetries = new_symmetries(rules, layout.guesses, self.levels)
        self.search = new_search(layout.table, options, symmetries, weights, stop)
        self.search.state[[MOST_WORK, WIDTH]] = terms.most_work, terms.width
        self._declaring = declaring(rules, size)
        self._secrets, self._guesses = map(places, (layout.secrets, layout.guesses))

    def total(self, candidates: Candidates, first: Code) -> int:
        """The guesses still needed, summed over the candidates; `NEVER` if none will do."""
        return self._solve(candidates, 0, first, NEVER, 0.0, 0)[0]

    def floor(self, candidates: Candidates, taken: int) -> int:
        """A quick lower bound on the total, from looking one guess ahead."""
        return self._solve(candidates, taken, None, 2 * len(candidates) + 1, 0.0, 0)[0]

    def choose(self, candidates: Candidates) -> tuple[int, Code | None]:
        """The lowest total, and its guess."""
        total, nodes = self._solve(candidates, 0, None, NEVER, 0.0, 1)
        guesses = candidates.rules.texts(self.layout.guesses[nodes[:, GUESS]])
        return total, guesses[0] if guesses else None

    def tree(
        self,
        candidates: Candidates,
        taken: int,
        share: float,
        first: Code | None = None,
        limit: int = NEVER,
    ) -> Nodes:
        """No nodes unless it totals under `limit`. Meanwhile, it adds `share` to the progress."""
        _, nodes = self._solve(candidates, taken, first, limit, share, 2 * len(candidates))
        nodes[:, GUESS] = candidates.rules.guess_indices(self.layout.guesses[nodes[:, GUESS]])
        nodes[1:, KEY] = self.layout.outcomes[nodes[1:, KEY]]
        nodes[:, DEPTH] += taken + 1
        return nodes

    def _solve(
        self,
        candidates: Candidates,
        taken: int,
        first: Code | None,
        limit: int,
        share: float,
        room: int,
    ) -> tuple[int, Nodes]:
        from .kernels.growing import solve

        search, forced = self.search, -1
        if first is not None:
            forced = self._guesses.searchsorted(places(candidates.rules.array([first])))[0]
        search.state[[FORCED, REPORTED]] = forced, 0
        declare(search.symmetries, candidates, self._declaring)
        members = self._secrets.searchsorted(places(candidates.array())).astype(np.int32)
        depth = min(max((self.terms.within or MAX_GUESSES) - taken, 0), self.levels - 1)
        nodes = np.empty((room, len(COLUMNS)), np.int32)
        steps = int(share * WHOLE_JOB)
        total, count = solve(search, self.layout.table, members, depth, limit, steps, nodes)
        search.progress[0] -= search.state[REPORTED] / WHOLE_JOB
        if search.stop[0]:
            raise InterruptedError
        return total, nodes[:count]


def new_symmetries(rules: Rules, guesses: Codes, levels: int) -> Symmetries:
    orders = _peg_orders(rules.num_pegs)
    return Symmetries(
        np.array(guesses, order="C"),
        reduce(or_, (np.left_shift(1, peg, dtype=np.int64) for peg in guesses.T)),
        orders,
        rules.scoring.by_place,
        np.zeros(levels + 1, np.int64),
        np.empty((levels + 1, len(orders)), np.int16),
        np.empty((levels + 1, len(orders), rules.num_colours + 1), np.int8),
        np.zeros(levels + 1, np.int64),
    )


def declaring(rules: Rules, size: int) -> Rules:
    """The rules to take symmetries from. A user's function is tested only for a large search."""
    is_large = needs_testing(rules) and (size == rules.size or size > reach(rules).position)
    return with_symmetries(rules) if is_large else rules


def declare(symmetries: Symmetries, candidates: Candidates, rules: Rules) -> None:
    """Start the search from the symmetries that this set says it has under these rules."""
    orders = symmetries.orders[: 1 if len(candidates) < FEW_FOR_SYMMETRY else None]
    kept, relabel = replace(candidates.symmetries, rules=rules).peg_orders(orders)
    symmetries.count[0] = len(kept)
    symmetries.order[0, : len(kept)], symmetries.relabel[0, : len(kept)] = kept, relabel
    symmetries.used[0] = sum(1 << colour for colour in relabel[0].tolist() if colour >= 0)


@cache
def _peg_orders(num_pegs: int) -> Codes:
    return np.array(list(islice(permutations(range(num_pegs)), MAX_PEG_ORDERS)), np.uint8)
