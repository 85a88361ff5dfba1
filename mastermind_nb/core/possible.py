"""Which scores a guess can get at all."""

from collections import Counter
from functools import lru_cache

from .candidates import Candidates
from .rules import Code, Rules
from .scoring import Score, Scoring, Turn, say_score, score
from .words import counted


def check_possible(rules: Rules, scoring: Scoring, turn: Turn) -> None:
    """Refuse a score that no secret could give this guess."""
    guess, result = turn
    if scoring is score and sum(result) > rules.num_pegs:
        raise ValueError(
            f"{say_score(result)} makes {sum(result)} score pegs, "
            f"but a code has only {counted(rules.num_pegs, 'peg')}."
        )
    if not _can_score(rules, scoring, _shape(rules, guess) if scoring is score else guess, result):
        raise ValueError(
            f"No code can score {say_score(result)} against {guess}, so check that score."
        )


def _shape(rules: Rules, guess: Code) -> Code:
    """The classic rule treats all colours and places alike, so rrgy stands for bopb."""
    copies = sorted(Counter(guess).values())
    return "".join(label * count for label, count in zip(rules.labels, copies, strict=False))


@lru_cache(maxsize=1024)
def _can_score(rules: Rules, scoring: Scoring, guess: Code, result: Score) -> bool:
    return bool(Candidates(rules, scoring).narrow(guess, result))
