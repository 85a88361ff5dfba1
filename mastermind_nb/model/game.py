"""A game of Mastermind: the moves that change its observables, and its written forms."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from types import MethodType
from typing import Any

from .. import notation as written
from ..core.codes import Code
from ..core.explain import explain_pegs
from ..core.files import FilePath, is_plain_text, read_file
from ..core.keywords import Inputs, inputs_of
from ..core.presets import preset_of, with_preset
from ..core.rules import MAX_GUESSES, Rules
from ..core.scoring import Feedback
from ..core.words import Prose, counted, quoted, whole_number
from ..reasoning.why import Why, why
from ..solver.hints import Hint, Ranking, ranking, rate
from . import saved_games
from .inputs import defaults, fresh_game, rules_of
from .network import FormulaError, State
from .observables import Observables
from .script import write_script


class opens:
    """A method that fills a game, as one change. Called on the class, it fills a new one."""

    def __init__(self, fill: Callable[..., None]) -> None:
        @wraps(fill)
        def opening(owner: Any, /, *arguments: Any, **inputs: Any) -> Any:
            game = owner() if isinstance(owner, type) else owner
            game._change(lambda: fill(game, *arguments, **inputs))
            return game if game is owner else game._forget_history()

        self._opening = opening

    def __get__(self, game: Any, cls: type) -> Callable[..., Any]:
        return MethodType(self._opening, cls if game is None else game)


class Game(Observables):
    """A live model of one game. Every input is a keyword here, and can be assigned later."""

    def __init__(self, **inputs: Any) -> None:
        super().__init__(defaults())
        self._start_with(_with_codemaker(with_preset(inputs)))

    @property
    def settled_rules(self) -> Rules:
        """The rules as the inputs give them. Unlike `rules`, reading them runs no formula."""
        return rules_of(self._inputs)

    @property
    def preset(self) -> str | None:
        """The well-known game that has these rules, if any. Assigning one sets every rule."""
        return preset_of(inputs_of(self.rules))

    def guess(self, code: Any, score: Any = None) -> Feedback:
        """Play a code and return its score. With a human code-maker, pass the score too."""
        played, now = self._play(code, score), self._now()
        guesses = played.inputs["guesses"]
        # Observers may have rescored the turn, or taken it away.
        state = now if now.inputs["guesses"][: len(guesses)] == guesses else played
        if isinstance(turns := state.pull("turns", self).value, FormulaError):
            raise FormulaError(f"{guesses[-1]} was played, but it has no score. {turns}") from turns
        return turns[len(guesses) - 1].score

    def play(self, code: Any, score: Any = None) -> None:
        """`guess`, without waiting for the score."""
        self._play(code, score)

    def correct(self, turn: int, guess: Any = None, score: Any = None) -> None:
        """Change the guess or the given score of a past turn, numbered from 1."""

        def edit() -> None:
            index, edits = self._turn_index(turn), {}
            for name, value in (("guesses", guess), ("given_scores", score)):
                if value is not None:
                    old = getattr(self, name)
                    edits[name] = (*old[:index], value, *old[index + 1 :])
            self._edit(edits, f"correct turn {turn}")

        self._change(edit)

    def new_game(self, **inputs: Any) -> None:
        """Clear the board and draw a new secret. The rules stay, unless they are given."""

        def edit() -> None:
            fresh = fresh_game(self._inputs, self._dealer.after(self._inputs["seed"]))
            self._edit({**fresh, **_with_codemaker(with_preset(inputs))}, "new game")
            self._dealer.dealt.add(fresh["seed"])

        self._change(edit)

    def reveal(self) -> Code | None:
        """The secret, for the player to see. New rules will then draw theirs from another seed."""
        with self.held_still():
            if self.secret is not None:
                self._dealer.revealed.add(self.seed)
            return self.secret

    def play_hint(self) -> Feedback:
        """Let the computer take the next turn against its own secret."""
        while True:
            history, hint = self.history, self.hint
            if hint is None:
                raise ValueError("No code fits every score, so there is no hint to play.")
            if self.history is history:  # or else another thread has moved meanwhile
                return self.guess(hint.guess)

    def is_over(self) -> bool:
        with suppress(FormulaError):
            return self.status in ("won", "lost")
        return False

    def why(self, pattern: Any) -> Why:
        """Can this code, or a pattern such as "r___", be the secret? If not, why not?"""
        with self.held_still():
            return why(self.stages[0], self.candidates, self.turns, pattern)

    def rate(self, guess: Any) -> Hint:
        """What a guess would be expected to tell, with the figures that `hint` gives."""
        return rate(self.candidates, guess)

    def ranking(self, n: int = 5) -> Ranking:
        """The best `n` guesses by the strategy's rating, or by expected bits if it has none."""
        with self.held_still():
            return ranking(self.candidates, self.strategy, n)

    def explain(self, turn: int) -> Prose:
        """Which pegs earned a turn's score. It gives the secret away, so the game must be over."""
        with self.held_still():
            guess, result = self.turns[self._turn_index(turn)]
            if not self.is_over():
                raise ValueError("That would give the secret away, so finish the game first.")
            secret = self.secret or (self.candidates[0] if len(self.candidates) == 1 else None)
            if secret is None:
                raise ValueError("The secret is not known here; use explain_score(guess, secret).")
            if self.rules.scoring(guess, secret) != result:
                raise ValueError("Only a score that follows the scoring rule can be explained.")
            return explain_pegs(guess, secret, self.rules.scoring.given)

    def to_text(self) -> str:
        """The turns, one to a line, as `from_text` reads them under the same rules."""
        return Prose(written.write(self.turns, self.rules))

    @opens
    def from_text(self, text: str, notation: str | None = None, **inputs: Any) -> None:
        """Read a written-down game, such as "rryy 1 0" on each line.

        `notation` says what its scores mean, such as "white red" or "red total".
        """
        if inputs.setdefault("codemaker", "human") != "human":
            raise ValueError("A written-down game brings its own scores, so codemaker is 'human'.")
        self._edit({"guesses": (), "given_scores": (), **inputs}, "set the rules")
        self.read_text(text, notation)
        if "max_guesses" in inputs:
            self.max_guesses = inputs["max_guesses"]

    def read_text(self, text: str, notation: str | None = None) -> written.Reading:
        """Replace the turns with written-down ones, which a human code-maker scored."""
        reading = written.read(text, self.rules, notation)
        turns = reading.turns
        unfinished = not any(turn.score.wins(self.num_pegs) for turn in turns)
        edits = {
            "codemaker": "human",
            "guesses": [turn.guess for turn in turns],
            "given_scores": [turn.score for turn in turns],
            "max_guesses": max(self.max_guesses, min(len(turns) + unfinished, MAX_GUESSES)),
        }
        self._edit(edits, "read a written game")
        return reading

    def save(self, path: FilePath) -> None:
        """Write every input, the secret included, as JSON."""
        with self.held_still():
            saved_games.save(self, path)

    @opens
    def load(self, path: FilePath, **inputs: Any) -> None:
        """Open a saved game, or a written-down one in a .txt or .csv file, as `from_text` does."""
        if is_plain_text(path):
            if not self.from_text(read_file(path), **inputs).guesses:
                raise ValueError(f"{Path(path).name} holds no turns.")
        else:
            saved_games.load(self, path)
            self._edit(inputs, f"load {Path(path).name}")

    def script(self) -> str:
        """Python that rebuilds this game, with its secret, its definitions and its observers."""
        with self.held_still():
            return Prose(write_script(self))

    def __repr__(self) -> str:
        with self.held_still():
            summary = [f"{self.num_pegs} pegs", f"{self.num_colours} colours"]
            summary.append(counted(len(self.guesses), "guess"))
            with suppress(ValueError):
                summary += [f"{counted(self.remaining[-1], 'code')} left", self.status]
        return f"<Game: {', '.join(summary)}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        from .. import views

        return views.dashboard(self)._repr_mimebundle_(**kwargs)

    def _edit(self, edits: Inputs, label: str = "") -> None:
        named = f"preset = {quoted(edits['preset'])}" if "preset" in edits else ""
        super()._edit(with_preset(edits), label or named)

    def _play(self, code: Any, score: Any) -> State:
        """Returns the state that the guess made, before any observer answered."""

        def edit() -> State:
            if self.is_over():
                raise ValueError(f"This game is {self.status}; start a new game, or undo.")
            parsed = self.settled_rules.parse(code)
            edits: dict[str, Any] = {"guesses": (*self.guesses, parsed)}
            if score is not None:
                edits["given_scores"] = (*self.given_scores, score)
            elif self.codemaker == "human":
                example = self.settled_rules.scoring.kind.of_marks("R".ljust(len(parsed), "."))
                shown = repr(example) if isinstance(example, str) else example.brief()
                raise ValueError(
                    f"A human code-maker gives the score, as in guess({parsed!r}, score={shown})."
                )
            self._edit(edits, f"guess {parsed}")
            self._settle_staged()
            return self._now()

        self.is_over()  # it may be slow, so it is computed before the lock is taken
        return self._change(edit)

    def _turn_index(self, turn: int) -> int:
        if not self.guesses:
            raise ValueError(f"There is no turn {quoted(turn)}, as nothing has been guessed yet.")
        return whole_number(turn, "The turn", 1, len(self.guesses)) - 1


def _with_codemaker(inputs: dict[str, Any]) -> dict[str, Any]:
    """Given scores imply a human code-maker, and a secret implies the computer."""
    if inputs.get("secret") is not None:
        return {"codemaker": "computer"} | inputs
    scores = inputs.get("given_scores")
    return (
        {"codemaker": "human"} | inputs if isinstance(scores, list | tuple) and scores else inputs
    )
