"""The compiled ranker, and the one place that chooses a scoring's fast path through it."""

from copy import copy
from functools import lru_cache
from importlib import import_module
from typing import Any, NamedTuple, Self

import numpy as np

from ...core.codes import Codes, CodeSet, Listed
from ...core.rules import Rules
from ...core.scorings import Classic, PerPeg, Reds
from ..crew import interruptibly
from ..kernels.families import Array, Families
from ..kernels.work import (
    ALL_MARKS,
    BY_COLOURS,
    CLASSIC,
    MARKS,
    REDS,
    TABLE,
    Growth,
    Job,
    new_work,
    root,
)
from ..stopping import Stop
from ..tree import GUESS
from .by_table import Costs, TableRanker
from .weights import Rating, rating

# Guesses × secrets that NumPy ranks sooner than numba can load: a whole board, or else one job.
SMALL_BOARD, SMALL_JOB = 4 * 10**7, 2 * 10**6
BRIEF = 0.05  # seconds in compiled code that an interrupt can wait


class Path(NamedTuple):
    source: int
    source_for_lists: int  # in which few guesses have the same colours
    pairs_a_second: int  # roughly, on a slow laptop


FAST_PATHS: dict[type, Path] = {
    Classic: Path(CLASSIC, CLASSIC, 4 * 10**9),
    PerPeg: Path(MARKS, ALL_MARKS, 3 * 10**8),
    Reds: Path(REDS, REDS, 2 * 10**9),
}
# Any rule at all. Its pace is that of a function in Python, asked about each pair.
BY_TABLE = Path(TABLE, TABLE, 5 * 10**5)

_loaded: dict[str, Any] = {}  # the kernels that have run


def path_for(rules: Rules) -> Path:
    return FAST_PATHS.get(type(rules.scoring), BY_TABLE)


class Compiled(TableRanker):
    """The same answers from a kernel, which can also grow a whole tree."""

    def __init__(self, rules: Rules, guesses: CodeSet, secrets: Codes) -> None:
        super().__init__(rules, guesses, secrets)
        self.path = path_for(rules)
        source = self.path.source_for_lists if isinstance(guesses, Listed) else self.path.source
        layout = Families.by_colours if source in BY_COLOURS else Families.in_order
        lasts = guesses is rules.guess_set or guesses is rules.secret_set
        lay_out = _lay_out if lasts else _lay_out.__wrapped__
        self.families = lay_out(layout, guesses, rules.num_colours)
        self.job = Job.of(source, rules, guesses, self.families, secrets)
        self.members: Array = np.arange(len(secrets), dtype=np.uint32)
        self.work = new_work()

    def among(self, members: Array) -> Self:
        """For some of the secrets, sharing all that was laid out."""
        part = copy(self)
        part.members, part.secrets = members, self.secrets[members]
        return part

    def costs(self, rating: Rating) -> Costs:
        costs = np.empty(self.guesses.size, np.int64)
        self._run("price_all", self.members, rating, costs)
        return costs

    def best(self, rating: Rating, used: int) -> int:
        self.job.rows[:] = self.guesses.indices(self.secrets)
        growth = Growth.of(root(len(self.secrets)), used, self.rules.scoring)
        self._run("grow", growth, -1, 1, rating)
        return int(growth.nodes[0, GUESS])

    def num_tried(self, used: int) -> int:
        return self._run("count_needed", self.members, used)

    def call(self, name: str, stop: Stop, *arguments: Any) -> Any:
        kernel = _loaded.get(name) or getattr(import_module("..kernels.ranker", __package__), name)
        job = self.job._replace(stop=stop.flag, progress=stop.progress)
        result = kernel(self.families, job, self.work, *arguments)
        _loaded[name] = kernel
        return result

    def _run(self, name: str, *arguments: Any) -> Any:
        is_brief = self.guesses.size * len(self.secrets) < self.path.pairs_a_second * BRIEF
        if is_brief and name in _loaded:
            return self.call(name, Stop(), *arguments)
        return interruptibly(lambda stop: self.call(name, stop, *arguments))


def ranker_for(rules: Rules, guesses: CodeSet, secrets: Codes, kernel: str) -> TableRanker:
    """The quickest for one call of that kernel, counting the time to load it."""
    is_small = rules.num_guesses * rules.size <= SMALL_BOARD
    is_small |= guesses.size * len(secrets) <= SMALL_JOB
    if path_for(rules) is BY_TABLE or (is_small and kernel not in _loaded):
        return TableRanker(rules, guesses, secrets)
    return Compiled(rules, guesses, secrets)


def load_kernels(*names: str) -> None:
    """Compile them or read them from the cache, by running them on a tiny board."""
    rules = Rules(num_pegs=2)
    ranker = Compiled(rules, rules.guess_set, rules.every_code()[:1])
    members, knuth = ranker.members, rating("knuth", rules.size)
    arguments = {
        "price_all": (members, knuth, np.empty(rules.size, np.int64)),
        "grow": (Growth.of(root(1), 0, rules.scoring), -1, 1, knuth),
        "count_needed": (members, 0),
    }
    for name in names or arguments:
        ranker.call(name, Stop(), *arguments[name])


@lru_cache(maxsize=3)
def _lay_out(layout: Any, guesses: CodeSet, num_colours: int) -> Families:
    return layout(guesses.array(), num_colours)
