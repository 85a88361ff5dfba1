"""The codes that fit every score."""

import random
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import overload

import numpy as np
from numpy.typing import NDArray

from .colours import WILDCARD
from .join import Join
from .rules import Code, Codes, Rules
from .scoring import (
    Score,
    Scoring,
    Turn,
    apply_rule,
    key_score,
    read_score,
    score,
    score_key,
    score_keys,
)
from .words import counted, whole_number

PAGE = 4096
MAX_LISTED = 10**7


class Candidates:
    """An exact set of codes, in colour order, that is never listed unless you ask.

    It has `len`, `in`, iteration, indexing, slicing and `sample(n)`.
    """

    def __init__(
        self,
        rules: Rules,
        scoring: Scoring = score,
        turns: tuple[Turn, ...] = (),
        join: Join | None = None,
        patterns: tuple[str, ...] = (),
    ) -> None:
        if join is None:
            join = Join.of_board(rules) if scoring is score else Join.of_list(rules.every_code())
        self.rules, self.scoring = rules, scoring
        self._turns, self._patterns, self._join = turns, patterns, join
        self._last_step: tuple[Turn, Candidates] | None = None

    def narrow(self, guess: object, result: Sequence[int]) -> "Candidates":
        """The candidates that would have given `guess` this score."""
        guess, result = self.rules.parse(guess), read_score(result, self.rules.num_pegs)
        if not self or (guess, result) in self._turns:
            return self
        if self.scoring is score:
            join = self._join.scoring(self.rules.digits(guess), result)
        else:
            codes, keys = self._scored(guess)
            join = Join.of_list(codes[keys == score_key(*result, len(guess))])
        return self if join.size == len(self) else self._after(Turn(guess, result), join)

    def partition(self, guess: object) -> dict[Score, "Candidates"]:
        """`narrow` for every score at once, on a set that is small enough to list."""
        guess = self.rules.parse(guess)
        codes, keys = self._scored(guess)
        parts = (
            (key_score(key, len(guess)), keys == key) for key in np.flatnonzero(np.bincount(keys))
        )
        return {
            got: self._after(Turn(guess, got), Join.of_list(codes[part])) for got, part in parts
        }

    def stages(self, turns: Sequence[Turn]) -> tuple["Candidates", ...]:
        """This set, and what is left after each turn. Turns shared with the last call are free."""
        stages = [self]
        for turn in turns:
            before = stages[-1]
            known, after = before._last_step or (None, before)
            if known != turn and (after := before.narrow(*turn)) is not before:
                before._last_step = turn, after
            stages.append(after)
        return tuple(stages)

    def split(self, guess: object) -> dict[Score, int]:
        """How many candidates would give `guess` each score."""
        code = self.rules.parse(guess)
        if self.scoring is score and len(self) > PAGE:
            return dict(sorted(self._join.score_counts(self.rules.digits(code))))
        keys, sizes = np.unique(self._scored(code)[1], return_counts=True)
        return {key_score(key, len(code)): int(n) for key, n in zip(keys, sizes, strict=True)}

    def matching(self, pattern: object) -> "Candidates":
        """The candidates that have the colours of a pattern such as "r___"."""
        pegs = self.rules.parse(pattern, pattern=True)
        digits = [None if peg == WILDCARD else self.rules.labels.index(peg) for peg in pegs]
        join = self._join.matching(digits)
        return Candidates(self.rules, self.scoring, self._turns, join, (*self._patterns, pegs))

    def copies(self, label: str) -> tuple[int, ...]:
        """The numbers of pegs that the candidates have in this colour."""
        counts = self._join.red_counts(self.rules.digits(label * self.rules.num_pegs))
        return tuple(np.flatnonzero(counts).tolist())

    @cached_property
    def odds(self) -> NDArray[np.float64]:
        odds = self._join.peg_counts(self.rules.num_colours) / max(len(self), 1)
        odds.flags.writeable = False
        return odds

    def sample(self, n: int = 1, seed: int | None = None) -> tuple[Code, ...]:
        """Up to `n` different candidates, drawn uniformly."""
        n = whole_number(n, "The size of a sample", 0, MAX_LISTED)
        return tuple(self.rules.texts(self.sample_array(n, seed)))

    def sample_array(self, n: int, seed: int | None) -> Codes:
        ranks = random.Random(seed).sample(range(len(self)), min(n, len(self)))
        return self._join.take(np.array(ranks, np.int64))

    def array(self) -> Codes:
        self._check_listable(len(self))
        whole_board = len(self) == self.rules.size
        return self.rules.every_code() if whole_board else self._join.take(np.arange(len(self)))

    def __len__(self) -> int:
        return self._join.size

    @overload
    def __getitem__(self, index: int) -> Code: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Code, ...]: ...
    def __getitem__(self, index: int | slice) -> Code | tuple[Code, ...]:
        if isinstance(index, slice):
            self._check_listable(len(range(len(self))[index]))
            return tuple(self.rules.texts(self._join.take(np.arange(*index.indices(len(self))))))
        if not -len(self) <= index < len(self):
            raise IndexError(f"There is no candidate {index} among {counted(len(self), 'code')}.")
        return self[index : index + 1 or None][0]

    def __iter__(self) -> Iterator[Code]:
        for start in range(0, len(self), PAGE):
            yield from self[start : start + PAGE]

    def __contains__(self, written: object) -> bool:
        try:
            code = self.rules.parse(written)
        except ValueError:
            return False
        if any(
            peg not in (WILDCARD, own)
            for p in self._patterns
            for peg, own in zip(p, code, strict=True)
        ):
            return False
        return all(apply_rule(self.scoring, guess, code) == got for guess, got in self._turns)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Candidates):
            return NotImplemented
        if (self.rules, self.scoring, len(self)) != (other.rules, other.scoring, len(other)):
            return False
        common = self
        for pattern in other._patterns:
            common = common.matching(pattern)
        for turn in other._turns:
            common = common.narrow(*turn)
        return len(common) == len(self)

    def __hash__(self) -> int:
        return hash((self.rules, len(self)))

    def __repr__(self) -> str:
        shown = ", ".join(self[:5]) + (", …" if len(self) > 5 else "")
        return f"<{counted(len(self), 'candidate')}{': ' if shown else ''}{shown}>"

    def _check_listable(self, count: int) -> None:
        if count > MAX_LISTED:
            raise ValueError(
                f"That would list {count:,} codes, and the limit is {MAX_LISTED:,}; "
                "use split, sample or a slice."
            )

    def _after(self, turn: Turn, join: Join) -> "Candidates":
        return Candidates(self.rules, self.scoring, (*self._turns, turn), join, self._patterns)

    def _scored(self, guess: Code) -> tuple[Codes, NDArray[np.uint8]]:
        """The candidates as a list, and the key of the score that each would give `guess`."""
        codes, guesses = self.array(), np.array([self.rules.digits(guess)], np.uint8)
        return codes, score_keys(self.rules, self.scoring, guesses, codes)[0]
