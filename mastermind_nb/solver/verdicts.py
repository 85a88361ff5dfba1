"""One word and one short sentence for a move."""

from collections.abc import Sequence
from typing import NamedTuple

from ..core.candidates import Candidates
from ..core.rules import Code
from ..core.scoring import Turn, red_pegs
from .preview import Preview, preview
from .search.perfect import loss_of

BEST, STRONG, FAIR, WEAK = VERDICTS = ("Best", "Strong", "Fair", "Weak")
PLAUSIBLE = "Plausible"  # an estimate finds no fault, but nothing shows that it is any of those
MOST_LOST = {BEST: 0, STRONG: 0.1, FAIR: 0.3}  # guesses


class Judgement(NamedTuple):
    """All that depends only on the guess and the codes that were left."""

    bits: Preview
    lost: float | None  # None where perfect play is out of reach
    better: Code  # the guess to compare it with

    @property
    def verdict(self) -> str:
        if self.lost is not None:
            return next((word for word, most in MOST_LOST.items() if self.lost <= most), WEAK)
        if self.bits.may_be_perfect:
            return PLAUSIBLE
        return FAIR if self.bits.shortfall <= MOST_LOST[FAIR] else WEAK


def judge(candidates: Candidates, guess: Code) -> Judgement:
    bits = preview(candidates, guess)
    if bits.best.is_answer:
        return Judgement(bits, 1 - bits.played.win_chance, bits.best.guess)
    lost, better = loss_of(candidates, guess) or (None, bits.best.guess)
    return Judgement(bits, lost, better if lost else bits.best.guess)


def comment_on(judgement: Judgement, before: Candidates, earlier: Sequence[Turn]) -> str:
    (played, best, _), lost, better = judgement
    if played.is_answer:
        return "It was the only code left, so it was the answer."
    if best.is_answer:
        return f"Only {better} was left, so that was the answer."
    if judgement.verdict == BEST:
        praise = "perfect play does no better."
        return praise.capitalize() if played.win_chance else f"It could not win, but {praise}"
    if judgement.verdict == PLAUSIBLE or (lost is None and judgement.bits.share == 1):
        return f"It promised {judgement.bits.promise}."
    if judgement.verdict != STRONG and (habits := _habits(played.guess, better, before, earlier)):
        gain = "promised more bits" if lost is None else "was better"
        return f"It {' and '.join(habits)}; {better} {gain}."
    if lost is None:
        rival = better if best.exact else f"{better}, the best of a sample"
        return f"It promised {int(100 * judgement.bits.share)}% of the bits of {rival}."
    cost = "under 0.01 guesses" if lost < 0.01 else f"{lost:.2f} guesses"
    return f"It lost {cost} against {better}."


def _habits(guess: Code, better: Code, before: Candidates, earlier: Sequence[Turn]) -> list[str]:
    """The two that the paper finds in people. Being ruled out is no fault if `better` is too."""
    rules, habits = before.rules, []
    if earlier and red_pegs(guess, earlier[-1].guess) == len(guess) - 1 > 0:
        habits.append("changed a single orb")
    for number, turn in enumerate(
        earlier if rules.may_be_secret(guess) and better in before else (), 1
    ):
        if rules.scoring(turn.guess, guess) != turn.score:
            return [*habits, f"was already ruled out by turn {number}"]
    return habits
