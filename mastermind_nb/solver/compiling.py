"""Fill numba's cache ahead of need: `python -m mastermind_nb.solver.compiling`."""

from .ranking.compiled import load_kernels
from .search.perfect import get_ready as compile_search


def compile_everything() -> None:
    """The search comes first, as the review of a classic game needs only that."""
    compile_search()
    load_kernels()


if __name__ == "__main__":
    compile_everything()
