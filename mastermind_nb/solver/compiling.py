"""Compile the kernels ahead of need, so that a view can do it off the notebook's thread."""

from ..core.candidates import Candidates
from ..core.rules import Rules
from .optimal import Optimiser
from .position import Position
from .ranking import best_exact

_ready: set[bool] = set()


def is_ready(*, optimal: bool) -> bool:
    return optimal in _ready


def get_ready(*, optimal: bool) -> None:
    """Load the ranking kernels, and the optimal search if asked, from numba's cache or anew."""
    if not is_ready(optimal=optimal):
        tiny = Position(Candidates(Rules(num_pegs=2)))
        best_exact(tiny, "entropy", candidates_only=False)
        best_exact(tiny, lambda sizes: sizes, candidates_only=False)
        if optimal:
            Optimiser(tiny.rules).total(tiny)
        _ready.update({False, optimal})
