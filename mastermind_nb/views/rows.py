"""The turns as a board shows them. One failing or unfinished formula does not hide the rest."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..core.codes import Code
from ..core.scoring import NOTHING, RED, WHITE, Feedback
from ..core.words import counted, say_error
from ..model.game import Game
from ..reasoning.repairs import Repairs
from .attention import Attention

SIGNS = str.maketrans(RED + WHITE + NOTHING, "◆◇·")


class Row(NamedTuple):
    number: int
    guess: Code
    score: Feedback | None
    left: str  # how many codes remain


class Rows:
    """With `patient=False` it computes nothing, and leaves out what is not yet known."""

    def __init__(self, game: Game, attention: Attention, *, patient: bool = True) -> None:
        self._game, self.patient = game, patient
        self.problems: dict[str, None] = {}
        self.limit, self.human = game.max_guesses, game.codemaker == "human"
        self.rules = rules = game.settled_rules
        scores = self._read("turns", lambda turns: dict(enumerate(t.score for t in turns)), {})
        self.status = self._read("status", str, "playing")
        counts = self._read("remaining", lambda left: dict(enumerate(f"{n:,}" for n in left)), {})
        self.repairs = self._read("repairs", _if_contradictory, None)
        self.played = [
            Row(
                number,
                guess,
                scores.get(number - 1),
                "" if attention.notes else counts.get(number, ""),
            )
            for number, guess in enumerate(game.guesses, 1)
        ]
        self.over = self.status in ("won", "lost")
        self.secret = game.reveal() if self.over or attention.revealed else None
        self.winner = next(
            (r for r in self.played if r.score and r.score.wins(rules.num_pegs)), None
        )
        if self.status == "won" and self.winner and not self.secret and self.repairs is None:
            self.secret = self.winner.guess

    @property
    def progress(self) -> str:
        if self.over and self.repairs is not None:
            return "the scores disagree"
        if self.status == "playing":
            return f"guess {len(self.played) + 1} of {self.limit}"
        if self.status == "won" and self.winner:
            return f"won in {counted(self.winner.number, 'guess')}"
        return self.status

    def text(self) -> str:
        pegs = self.rules.num_pegs
        lines = [
            f"Mastermind · {self.rules} · {self.progress}",
            "    " + (self.secret or "?" * pegs),
        ]
        for number, guess, score, left in self.played:
            signs = score.marks(pegs).translate(SIGNS) if score else "?"
            lines.append(f"{number:>2}  {guess}  {signs:·<{pegs}}" + (left and f"  {left} left"))
        return "\n".join([*lines, *self.problems])

    def _read(self, name: str, convert: Callable[[Any], Any], fallback: Any) -> Any:
        if not self.patient and not self._game.is_computed(name):
            return fallback
        try:
            return convert(getattr(self._game, name))
        except Exception as error:
            self.problems[say_error(error)] = None
            return fallback


def _if_contradictory(repairs: Any) -> Repairs | None:
    return repairs if isinstance(repairs, Repairs) and repairs.conflict else None
