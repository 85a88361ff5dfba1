"""The turns as a board shows them. One failing formula does not hide the rest."""

from typing import Any, NamedTuple

from ..core.rules import Code
from ..core.scoring import Score
from ..core.words import counted, say_error
from ..model.game import Game


class Row(NamedTuple):
    number: int
    guess: Code
    score: Score | None
    left: str  # how many codes remain


class Rows:
    def __init__(self, game: Game, revealed: bool) -> None:
        self.problems: dict[str, None] = {}
        scores = self.attempt(lambda: dict(enumerate((t.score for t in game.turns), 1)), {})
        counts = self.attempt(lambda: dict(enumerate(f"{n:,}" for n in game.remaining)), {})
        self.played = [
            Row(number, guess, scores.get(number), counts.get(number, ""))
            for number, guess in enumerate(game.guesses, 1)
        ]
        self.rules, self.limit = game.rules, game.max_guesses
        self.status = self.attempt(lambda: str(game.status), "playing")
        self.over = game.is_over()
        self.secret = game.secret if self.over or revealed else None
        self.winner = next(
            (r for r in self.played if r.score and r.score.wins(game.num_pegs)), None
        )
        if self.status == "won" and self.winner and not self.secret:
            self.secret = self.winner.guess

    def attempt(self, read: Any, fallback: Any) -> Any:
        try:
            return read()
        except Exception as error:
            self.problems[say_error(error)] = None
            return fallback

    @property
    def progress(self) -> str:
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
            marks = "◆" * score.red + "◇" * score.white if score else "?"
            lines.append(f"{number:>2}  {guess}  {marks:·<{pegs}}  {left} left")
        return "\n".join([*lines, *self.problems])
