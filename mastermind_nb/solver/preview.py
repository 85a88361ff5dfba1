"""What a guess would do, before it is played."""

import math
from typing import NamedTuple

from ..core.candidates import Candidates
from ..core.rules import Code
from .hints import BY_BITS, Hint, best_by, outlook

TIE = 1e-9  # bits
# In guesses. The widest is under 1, which is what a guess that tells nothing loses.
NARROWEST_MARGIN, WIDEST_MARGIN = 0.15, 0.75


class Preview(NamedTuple):
    played: Hint
    best: Hint  # by expected bits, and then by its chance to win
    margin: float  # the shortfall that a perfect move might have here

    @property
    def share(self) -> float:
        """Of the best guess's bits. With nothing left to learn, only a win counts."""
        played, best, _ = self
        if not best.expected_bits:
            return float(played.win_chance >= best.win_chance)
        is_tie = played.expected_bits >= best.expected_bits - TIE
        return 1.0 if is_tie else played.expected_bits / best.expected_bits

    @property
    def shortfall(self) -> float:
        """An estimate of guesses lost: missed bits take part of a turn, and a win saves one."""
        return 1 - self.share + self.best.win_chance - self.played.win_chance

    @property
    def may_be_perfect(self) -> bool:
        return self.shortfall <= self.margin

    @property
    def comment(self) -> str:
        """One sentence, which names no other guess."""
        played, best, _ = self
        if played.is_answer:
            return "It is the only code left, so it is the answer."
        if best.is_answer:
            return "Only one code is left, and this is not it."
        return f"It promises {self.promise}."

    @property
    def promise(self) -> str:
        most = "the most bits" if self.best.exact else "the most bits in a sample"
        if self.share == 1:
            return most if self.may_be_perfect else f"{most}, but it cannot win"
        part = f"{int(100 * self.share)}% of {most}"
        return f"{part}, which alone is no fault" if self.may_be_perfect else f"only {part}"


def preview(candidates: Candidates, guess: Code) -> Preview:
    played, best = outlook(candidates, guess), best_by(candidates, BY_BITS)
    if played.expected_bits > best.expected_bits + TIE:  # a sample can miss it
        best = Hint(played.guess, played.parts, exact=False)
    return Preview(played, best, _margin(candidates, best))


def _margin(candidates: Candidates, best: Hint) -> float:
    """Bits mislead most with few codes, and with many colours to try on few pegs.

    The figures are fitted to searched positions, and benchmarks/verdicts.py checks them.
    """
    if best.worst_case == 1:  # a perfect move then leaves one pair at most, and may win for it
        return NARROWEST_MARGIN
    rules = candidates.rules
    colours_a_peg = max(rules.num_colours / rules.num_pegs, 2)
    return min(NARROWEST_MARGIN + colours_a_peg / math.sqrt(len(candidates) + 40), WIDEST_MARGIN)
