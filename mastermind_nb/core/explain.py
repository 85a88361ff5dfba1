"""Which pegs earned a score."""

from collections.abc import Sequence
from typing import Any

from .loose_codes import read_pair
from .scoring import Score, matched_pegs, say_score
from .words import Prose


def explain_score(guess: Any, secret: Any) -> Prose:
    """Say which pegs of the guess earned its classic score."""
    return explain_pegs(*read_pair(guess, secret))


def explain_pegs(guess: Sequence[str], secret: Sequence[str]) -> Prose:
    misplaced = [peg for peg in range(len(guess)) if guess[peg] != secret[peg]]
    unclaimed = [secret[peg] for peg in misplaced]
    matched = matched_pegs([guess[peg] for peg in misplaced], unclaimed.count)
    white = dict(zip(misplaced, matched, strict=True))
    result = Score(len(guess) - len(misplaced), sum(matched))
    gap = " " * any(len(peg) > 1 for peg in (*guess, *secret))
    lines = [f"{gap.join(guess)} against {gap.join(secret)} scores {say_score(result)}."]
    for peg, colour in enumerate(guess):
        if peg not in white:
            verdict = "red, as the secret has it in the same place"
        elif white[peg]:
            verdict = "white, as the secret has it in another place"
        elif copies := secret.count(colour):
            takers = "another peg" if copies == 1 else "other pegs"
            verdict = f"nothing, as the secret has only {copies}, already matched by {takers}"
        else:
            verdict = "nothing, as the secret has none"
        lines.append(f"Peg {peg + 1} ({colour}) earns {verdict}.")
    return Prose("\n".join(lines))
