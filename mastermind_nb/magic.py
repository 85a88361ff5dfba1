"""`%mastermind` and `%%mastermind`."""

import re
from collections.abc import Callable
from typing import Any

from IPython.core.completer import SimpleCompletion, context_matcher
from IPython.core.error import UsageError
from IPython.core.magic import Magics, line_cell_magic, magics_class, no_var_expand
from IPython.display import display

from .core.reasons import Why
from .core.scoring import say_score, score
from .core.transcript import read_turn, without_comment
from .core.words import Prose, closest, counted, quoted
from .model.game import Game
from .model.inputs import CODEMAKERS
from .model.typed import read_value
from .solver.strategies import NAMES

HELP = """\
%mastermind rryy             guess a code
%mastermind rryy 1 0         guess it, with a human code-maker's score
%mastermind new              start again; rules may follow, as in: new num_pegs=5
%mastermind undo, redo       take a change back, or repeat it
%mastermind step             let the computer play the hint
%mastermind show             show the dashboard
%mastermind why r___         say whether a code or pattern can be the secret
%mastermind num_colours = 8  set an input
%mastermind inference        give any observable's value, such as hint or review
%mastermind describe odds    give its value, definition and links
%mastermind game             give the Game itself, as in: game = %mastermind game
%mastermind use my_game      act on the Game in that variable from now on
%%mastermind                 take a command on each line, and stop at an error"""

SETTING = re.compile(r"([A-Za-z_]\w*)\s*=")


@magics_class
class MastermindMagics(Magics):
    shell: Any

    def __init__(self, shell: Any) -> None:
        super().__init__(shell)
        self.game = Game()
        self._commands: dict[str, Callable[[str], Any]] = {
            "new": self._new,
            "why": self._why,
            "describe": lambda name: self.game.describe(name),
            "use": self._use,
        }
        self._bare_commands: dict[str, Callable[[], Any]] = {
            "undo": lambda: self._report(self.game.undo),
            "redo": lambda: self._report(self.game.redo),
            "step": lambda: self._report(self.game.play_hint),
            "show": lambda: display(self.game),
            "game": lambda: self.game,
            "help": lambda: Prose(HELP),
        }

    @no_var_expand
    @line_cell_magic
    def mastermind(self, line: str, cell: str | None = None) -> Any:
        """Play Mastermind. `%mastermind help` lists the commands."""
        if cell is None:
            return self._run(self._uncommented(line) or "help", "")
        for number, text in enumerate([line, *cell.splitlines()], 1):
            if command := self._uncommented(text):
                answer = self._run(command, f"Line {number}: ")
                if isinstance(answer, Game):
                    display(answer)
                elif answer is not None:
                    print(repr(answer))
        return None

    @context_matcher()
    def complete(self, context: Any) -> Any:
        typed = context.text_until_cursor
        own_line = re.fullmatch(r"\s*(?:\w+\s*=\s*)?%%?mastermind\s+(.*)", typed)
        if not own_line and not (
            context.cursor_line and context.full_text.startswith("%%mastermind")
        ):
            return {"completions": []}
        before, word = re.split(r"(\w*)$", own_line[1] if own_line else typed, maxsplit=1)[:2]
        options = [name for name in self._options(before.strip()) if name.startswith(word)]
        found = [SimpleCompletion(name, type="keyword") for name in options]
        return {"completions": found, "suppress": True, "matched_fragment": word}

    def _options(self, before: str) -> list[str]:
        if not before:
            return [*self._commands, *self._bare_commands, *self.game.observables]
        if setting := re.search(r"(\w+)\s*=$", before):
            words = {
                "strategy": NAMES,
                "codemaker": CODEMAKERS,
                "repeats": ("True", "False"),
            }
            return list(words.get(setting[1], ()))
        games = [n for n, v in self.shell.user_ns.items() if isinstance(v, Game) and n[0] != "_"]
        names = {"use": games, "new": self.game.inputs, "describe": self.game.observables}
        return list(names.get(before.split()[0], self.game.colours))

    def _uncommented(self, line: str) -> str:
        sets_colours = re.search(r"colours\s*=", line)  # where a name or a label may start with #
        if sets_colours and " # " not in line:
            return line.strip()
        return without_comment(line, self.game.short_colours).strip()

    def _run(self, command: str, where: str) -> Any:
        try:
            return self._obey(command)
        except ValueError as error:
            raise UsageError(where + str(error)) from None

    def _obey(self, command: str) -> Any:
        word, rest = (*command.split(maxsplit=1), "")[:2]
        if word in self._commands:
            return self._commands[word](rest)
        if word in self._bare_commands:
            if rest:
                raise ValueError(f"{word} takes nothing after it, not {quoted(rest)}.")
            return self._bare_commands[word]()
        if command in (*self.game.observables, "history"):
            return getattr(self.game, command)
        if word == "guess":
            return self._guess(rest)
        name, equals, value = (part.strip() for part in command.partition("="))
        if self._is_code(name):
            return self._guess(command)
        close = closest(word.partition("=")[0], self._options(""), 0.75)
        # rrxy = 1 0 is a slip in a guess, and not the name of an observable.
        if equals and name.isidentifier() and (close or len(name) != self.game.num_pegs):
            self.game.set_trait(name, self._value(name, value))
            return self._summary()
        if close:
            if close != word:
                raise ValueError(f"{quoted(word)} is no code or command; did you mean {close}?")
            usage = f"write {word} = ..." if word in self.game.inputs else "give its name alone"
            raise ValueError(f"{word} is an observable, so {usage}.")
        return self._guess(command)

    def _is_code(self, text: str) -> bool:
        try:
            self.game.rules.read_pegs(text)
        except ValueError:
            return False
        return text not in self.game.observables

    def _guess(self, text: str) -> Prose:
        game, given = self.game, None
        if game.codemaker == "human":
            guess, given = read_turn(text, game.rules)
        else:
            guess = game.rules.parse(text.partition(" = ")[0])
            if " = " in text:
                raise ValueError("The computer scores this game; first set codemaker = human.")
        result = game.guess(guess, given)
        return Prose(f"{guess} scores {say_score(result)}. {self._summary()}")

    def _why(self, pattern: str) -> Why:
        if not pattern:
            raise ValueError("why takes a code, or a pattern with _ for any colour.")
        return self.game.why(pattern)

    def _new(self, settings: str) -> Prose:
        stray, *pairs = SETTING.split(settings)
        if stray.strip():
            raise ValueError(f"new takes settings such as num_pegs=5, not {quoted(stray.strip())}.")
        values = zip(pairs[::2], pairs[1::2], strict=True)
        self.game.new_game(**{name: self._value(name, text.strip(", ")) for name, text in values})
        return self._summary()

    def _use(self, name: str) -> Prose:
        if not isinstance(game := self.shell.user_ns.get(name), Game):
            raise ValueError(
                f"use takes the name of a variable that holds a Game, not {quoted(name)}."
            )
        self.game = game
        return self._summary()

    def _value(self, name: str, text: str) -> Any:
        """A rule or a strategy may be the name of the user's function."""
        if name == "scoring" and text in ("classic", "score"):
            return score
        if name == "scoring" or (name == "strategy" and text not in NAMES):
            return self.shell.user_ns.get(text, read_value(name, text))
        return read_value(name, text)

    def _report(self, change: Callable[[], Any]) -> Prose:
        change()
        return self._summary()

    def _summary(self) -> Prose:
        game = self.game
        try:
            state = f"{counted(game.remaining[-1], 'code')} left"
        except ValueError as error:  # the change was made, so this is no refusal
            return Prose(str(error))
        if game.is_over():
            state = f"the game is {game.status}"
            state += f", and the secret was {game.secret}" if game.secret else ""
        return Prose(f"After {counted(len(game.guesses), 'guess')}: {state}.")


def register(shell: Any) -> None:
    magics = MastermindMagics(shell)
    if previous := shell.magics_manager.registry.get(type(magics).__name__):
        magics.game = previous.game  # reloading must not lose the game
        shell.Completer.custom_matchers.remove(previous.complete)
    shell.register_magics(magics)
    shell.Completer.custom_matchers.append(magics.complete)
