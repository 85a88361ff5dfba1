"""Reasons a player can check: why a code is out, how a score arose, what the port leaves unsaid."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from .candidates import Candidates
from .colours import WILDCARD
from .rules import Code, Rules
from .scoring import Score, Scoring, Turn, apply_rule, matched_pegs, read_pair, score
from .words import NUMBERS, counted, listed


class Prose(str):
    """Text that a notebook shows without quotes."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


@dataclass(frozen=True, repr=False)
class Why:
    """Whether a code or pattern can be the secret, with the evidence."""

    possible: bool
    example: Code | None
    turns: tuple[int, ...]
    sentence: str

    def __bool__(self) -> bool:
        return self.possible

    def __repr__(self) -> str:
        return self.sentence


class Repair(NamedTuple):
    turn: int
    score: Score
    codes_left: int


class Repairs(tuple[Repair, ...]):
    """The single corrections that mend a game. `conflict` has turns that cannot all be right."""

    conflict: tuple[int, ...] = ()

    def __eq__(self, other: object) -> bool:
        same_conflict = getattr(other, "conflict", self.conflict) == self.conflict
        return same_conflict and tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    @property
    def summary(self) -> str:
        if not self.conflict:
            return "The scores agree, so there is nothing to repair."
        if self:
            return "No code fits every score. Any one of these corrections mends the game:"
        return (
            "No code fits every score, and no single correction mends the game. "
            f"Start with {say_turns(self.conflict)}, which no code can fit."
        )

    def __repr__(self) -> str:
        lines = (
            f"turn {turn} scored {tuple(result)}, leaving {counted(left, 'code')}"
            for turn, result, left in self
        )
        return "\n".join([self.summary, *lines])


def say_score(result: Score) -> str:
    return f"{result.red} red, {result.white} white"


def say_turns(numbers: Sequence[int]) -> str:
    return f"turn{'s' if len(numbers) > 1 else ''} {listed(numbers)}"


def why(stages: Sequence[Candidates], turns: Sequence[Turn], written: object) -> Why:
    everything, left = stages[0], stages[-1]
    pattern = left.rules.parse(written, pattern=True)
    whole = WILDCARD not in pattern
    if fitting := left.matching(pattern):
        evidence = "it fits every score"
        if not whole:
            evidence = f"it matches {counted(len(fitting), 'remaining code')}, such as {fitting[0]}"
        return Why(True, fitting[0], (), f"{pattern} is possible: {evidence}.")
    numbers = ruling_out(everything.matching(pattern), turns)
    guess, got = turns[numbers[0] - 1]
    if whole:
        instead = say_score(apply_rule(left.scoring, guess, pattern))
        reason = f"{guess} would have scored {instead}, but it scored {say_score(got)}"
    else:
        scored = listed(f"{turns[n - 1].guess} {tuple(turns[n - 1].score)}" for n in numbers)
        reason = f"no such code gives {scored}"
    together = " together" if len(numbers) > 1 else ""
    sentence = f"{pattern} is ruled out by {say_turns(numbers)}{together}: {reason}."
    return Why(False, None, numbers, sentence)


def ruling_out(codes: Candidates, turns: Sequence[Turn]) -> tuple[int, ...]:
    """Turns that leave none of `codes`, and of which none can be spared."""
    for number, turn in enumerate(turns, 1):
        if not codes.narrow(*turn):
            return (number,)
    needed: list[int] = []
    while codes:
        # The turn that empties the set is needed; look for its accomplices before it.
        left, number = codes, 0
        while left:
            left, number = left.narrow(*turns[number]), number + 1
        needed.append(number)
        codes = codes.narrow(*turns[number - 1])
    return tuple(sorted(needed))


def repairs(stages: Sequence[Candidates], turns: Sequence[Turn]) -> Repairs:
    """Each single corrected score that leaves some code, once none is left."""
    if stages[-1]:
        return Repairs()
    found: list[Repair] = []
    for number, (turn, others) in enumerate(zip(turns, stages, strict=False), 1):
        for later in turns[number:]:
            others = others.narrow(*later)
        if others:
            found += (Repair(number, *part) for part in others.split(turn.guess).items())
    mends = Repairs(found)
    mends.conflict = ruling_out(stages[0], turns)
    return mends


@lru_cache(maxsize=256)
def check_possible(rules: Rules, scoring: Scoring, turn: Turn) -> None:
    """Refuse a score that no secret could give this guess."""
    if scoring is score and sum(turn.score) > rules.num_pegs:
        raise ValueError(
            f"{say_score(turn.score)} makes {sum(turn.score)} score pegs, "
            f"but a code has only {counted(rules.num_pegs, 'peg')}."
        )
    if not Candidates(rules, scoring).narrow(*turn):
        raise ValueError(
            f"No code can score {say_score(turn.score)} against {turn.guess}, so check that score."
        )


def facts(candidates: Candidates) -> tuple[str, ...]:
    """What holds for the number of pegs in each colour, beyond what the port shows."""
    if not candidates:
        return ()
    rules = candidates.rules
    groups: dict[tuple[str, int, str], list[str]] = {}
    for name, label, odds in zip(rules.colours, rules.labels, candidates.odds.T, strict=True):
        certain, possible = int((odds == 1).sum()), int((odds > 0).sum())
        port_most = possible if rules.repeats else min(possible, 1)
        copies = candidates.copies(label) if certain < possible else (certain,)
        if copies != tuple(range(certain, port_most + 1)):
            amount, number = _say_amount(copies, certain, port_most)
            # Most colours soon have an upper limit, so those are said together, and last.
            alone = "" if amount.startswith("at most") else name
            groups.setdefault((amount, number, alone), []).append(name)
    ordered = sorted(groups.items(), key=lambda group: not group[0][2])
    return tuple(f"{amount} {_say_pegs(names, number)}" for (amount, number, _), names in ordered)


def _say_amount(copies: tuple[int, ...], port_least: int, port_most: int) -> tuple[str, int]:
    least, most = copies[0], copies[-1]
    unbroken = len(copies) == most - least + 1
    if least == most:
        return f"exactly {NUMBERS[most]}", most
    if unbroken and most == port_most:
        return f"at least {NUMBERS[least]}", least
    if unbroken and least == port_least:
        return f"at most {NUMBERS[most]}", most
    return listed([NUMBERS[n] for n in copies], "or"), most


def _say_pegs(names: list[str], number: int) -> str:
    if len(names) > 1:
        return f"each of {listed(names)}"
    (name,) = names
    noun = name if name.isalpha() and len(name) > 1 and name[-1] not in "sy" else f"{name} peg"
    return noun if number == 1 else f"{noun}s"


def explain_score(guess: Any, secret: Any) -> Prose:
    """Say which pegs of the guess earned its classic score."""
    return explain_pegs(*read_pair(guess, secret))


def explain_pegs(guess: Sequence[str], secret: Sequence[str]) -> Prose:
    misplaced = [peg for peg in range(len(guess)) if guess[peg] != secret[peg]]
    unclaimed = [secret[peg] for peg in misplaced]
    matched = matched_pegs([guess[peg] for peg in misplaced], unclaimed.count)
    white = dict(zip(misplaced, matched, strict=True))
    result = Score(len(guess) - len(misplaced), sum(matched))
    lines = [f"{''.join(guess)} against {''.join(secret)} scores {say_score(result)}."]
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
