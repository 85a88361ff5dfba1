"""The port's numbers, for its widget and its picture alike."""

from typing import NamedTuple

from ..model.game import Game


class Cell(NamedTuple):
    peg: int
    share: float
    possible: bool

    @property
    def text(self) -> str:
        """Rounding never makes the doubtful look certain, or the possible look ruled out."""
        if not self.possible:
            return "ruled out"
        if 0 < self.share < 0.005:
            return "<1%"
        return ">99%" if 0.995 <= self.share < 1 else f"{self.share:.0%}"


def cells(game: Game) -> list[list[Cell]]:
    """A row for each colour."""
    inference = game.inference
    return [
        [Cell(peg, share, label in inference[peg]) for peg, share in enumerate(shares)]
        for label, shares in zip(game.short_colours, game.odds.T.tolist(), strict=True)
    ]


def say_count(game: Game) -> str:
    left = len(game.candidates)
    return f"{left:,} of {game.rules.size:,} codes remain{'s' if left == 1 else ''}"
