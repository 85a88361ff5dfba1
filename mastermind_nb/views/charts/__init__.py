"""Charts. Each returns a matplotlib `Figure`, and draws on `ax` if one is given."""

from .figures import axes, inline, png
from .games import odds, remaining, review, split
from .strategies import growth, guesses, shrinkage

__all__ = [
    "axes",
    "growth",
    "guesses",
    "inline",
    "odds",
    "png",
    "remaining",
    "review",
    "shrinkage",
    "split",
]
