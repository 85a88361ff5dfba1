"""Each turn judged for skill and for luck."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..core.candidates import Candidates
from ..core.rules import Code
from ..core.scoring import Feedback, Turn
from .hints import known_of, outlook, remembered
from .verdicts import comment_on, judge


@dataclass(frozen=True)
class TurnReview:
    turn: int
    guess: Code
    score: Feedback
    consistent: bool  # whether the guess could have been the secret
    expected_bits: float = 0.0
    actual_bits: float | None = None  # None once the scores leave no code
    best_guess: Code | None = None  # by expected bits
    best_bits: float | None = None
    exact: bool = True  # False if the best guess is only the best of a sample
    guesses_lost: float | None = None  # expected, against perfect play
    comment: str = ""
    verdict: str = ""  # by guesses lost where that is known, and else by an estimate from bits
    pending: bool = False  # in a sketch: still to be judged

    @property
    def skill(self) -> float | None:
        """Expected bits less the best available: 0 at best."""
        return None if self.best_bits is None else min(self.expected_bits - self.best_bits, 0)

    @property
    def luck(self) -> float | None:
        """Actual bits less expected."""
        return None if self.actual_bits is None else self.actual_bits - self.expected_bits


class Review(tuple[TurnReview, ...]):
    __slots__ = ()

    def __repr__(self) -> str:
        def line(turn: TurnReview) -> str:
            said = " ".join(filter(None, [turn.verdict and f"{turn.verdict}.", turn.comment]))
            return f"{turn.turn}. {turn.guess} {turn.score.brief()}: {said}"

        return "\n".join(map(line, self)) or "No guesses to review yet."


def review_game(stages: Sequence[Candidates], turns: Sequence[Turn]) -> Review:
    return Review(_review(stages, turns[: at + 1], True) for at in range(len(turns)))


def sketch_review(stages: Sequence[Candidates], turns: Sequence[Turn]) -> Review:
    """What can be said at once: a turn that needs a ranking or a search is left `pending`."""
    return Review(_review(stages, turns[: at + 1], False) for at in range(len(turns)))


def _review(stages: Sequence[Candidates], turns: Sequence[Turn], in_full: bool) -> TurnReview:
    number, (guess, result) = len(turns), turns[-1]
    before, after = stages[number - 1], stages[number]
    review = TurnReview(number, guess, result, guess in before)
    if not before:
        return replace(review, comment="The scores already contradict each other.")
    review = replace(review, actual_bits=math.log2(len(before) / len(after)) if after else None)
    key = "judgement", guess
    if not in_full and len(before) > 1 and key not in known_of(before):
        return replace(review, expected_bits=outlook(before, guess).expected_bits, pending=True)
    judgement = remembered(before, key, lambda: judge(before, guess))
    played, best, _ = judgement.bits
    comment = comment_on(judgement, before, turns[:-1])
    return replace(
        review,
        expected_bits=played.expected_bits,
        best_guess=best.guess,
        best_bits=best.expected_bits,
        exact=best.exact,
        guesses_lost=judgement.lost,
        comment=comment if after else "Its score contradicts the earlier ones.",
        verdict=judgement.verdict,
    )
