"""Strong play where perfect play is out of reach: the search, over the best-rated few guesses."""

from dataclasses import dataclass
from functools import lru_cache

from ...core.candidates import Candidates
from ...core.codes import Code
from ...core.rules import Rules
from ...core.words import whole_number
from ..crew import Crew
from ..playing.rated import Rated
from ..position import Position
from ..strategy import Choice, Strategy
from ..tree import Nodes
from .limits import MAX_PAIRS, can_play_out, check_size, lookahead_sizes
from .perfect import best_guess, plain_choice
from .searcher import Terms
from .whole_game import Job, best_tree, never_ends, on_crew, total_of, tree_after

MAX_WIDTH = 1000
TRIED_OPENINGS = 3  # on a board that is too large for one table


@dataclass(frozen=True)
class Lookahead(Strategy):
    name: str = "lookahead"
    width: int = 20

    def __post_init__(self) -> None:
        object.__setattr__(self, "width", whole_number(self.width, "width", 1, MAX_WIDTH))

    def check(self, rules: Rules, first: Code | None) -> None:
        check_size(rules, self.candidates_only, "A lookahead")

    def choose(self, position: Position) -> Choice:
        candidates, rules, terms = position.candidates, position.rules, self._terms
        if plain := plain_choice(candidates):
            return Choice(plain[1])
        is_start = len(candidates) == rules.size and can_play_out(rules)
        if not is_start and len(candidates) > lookahead_sizes(rules).widest:
            return Rated("entropy").choose(position)
        is_slow = terms.num_pairs(candidates) > MAX_PAIRS
        return Choice((_remembered_guess if is_slow else _guess)(candidates, terms))

    def play(self, start: Position, first: Code | None, crew: Crew) -> Nodes:
        candidates, terms = start.candidates, self._terms
        if first is None and _needs_trial(candidates, terms):
            first = _opening(candidates, terms, crew, 1 / (1 + self.width / 3))
        nodes = best_tree(Job(candidates, terms, crew), first, crew)
        if nodes is None:
            raise never_ends()
        return nodes

    @property
    def _terms(self) -> Terms:
        return Terms(self.candidates_only, width=self.width)


def _guess(candidates: Candidates, terms: Terms) -> Code:
    if _needs_trial(candidates, terms):
        with Crew() as crew:
            return _opening(candidates, terms, crew, 1)
    if guess := best_guess(candidates, terms):
        return guess
    raise never_ends()


# Game after game meets the same first two positions.
_remembered_guess = lru_cache(maxsize=32)(_guess)


def _needs_trial(candidates: Candidates, terms: Terms) -> bool:
    """Whether this is the start, and too large for several openings to be searched in full."""
    rules, size = candidates.rules, len(candidates)
    if size != rules.size or not can_play_out(rules, terms.candidates_only):
        return False
    too_deep = size > lookahead_sizes(rules, terms.candidates_only).sifted
    return too_deep or terms.num_pairs(candidates) > MAX_PAIRS


def _opening(start: Candidates, terms: Terms, crew: Crew, share: float) -> Code:
    """The best of a few, by playing every game from each at a width of 1."""
    job = Job(start, terms._replace(width=1), crew)
    tried = on_crew(crew, job.openings, terms)[:TRIED_OPENINGS]
    if len(tried) == 1:
        return tried[0]
    return min(tried, key=lambda one: total_of(tree_after(job, one, crew, share / len(tried))))
