"""The rules and options, as ipywidgets controls linked both ways to the game."""

from typing import Any

import ipywidgets
from markupsafe import Markup

from ...core.colours import MAX_COLOURS, MIN_COLOURS
from ...core.rules import MAX_GUESSES, MAX_PEGS
from ...model.inputs import CODEMAKERS, NeedsNewGame
from ...model.typed import read_value, write_value
from ...solver.strategies import NAMES
from ..boxes import Container
from ..html import button, join, note, tag
from ..panel import GamePanel
from ..stage import GameStage

MENUS: dict[str, tuple[str, Any]] = {
    "num_pegs": ("Pegs", range(1, MAX_PEGS + 1)),
    "num_colours": ("Colours", range(MIN_COLOURS, MAX_COLOURS + 1)),
    "max_guesses": ("Guesses", range(1, MAX_GUESSES + 1)),
    "codemaker": ("Code-maker", CODEMAKERS),
    "strategy": ("Hints", NAMES),
}
TEXTS = {"colours": "Names", "short_colours": "Labels"}


class Notice(GamePanel):
    """Makes a control's edit, and offers a new game if this one cannot survive it."""

    def __init__(self, stage: GameStage) -> None:
        self._needs_new_game: dict[str, Any] = {}
        super().__init__(stage, "Settings message")

    def follow(self) -> None:
        self._needs_new_game = {}
        super().follow()

    def on_set(self, name: str, value: Any) -> None:
        self._needs_new_game = {}
        value = read_value(name, value) if name == "colours" else value
        try:
            setattr(self.game, name, value)
        except NeedsNewGame:
            self._needs_new_game = {name: value}

    def on_new(self) -> None:
        self.game.new_game(**self._needs_new_game)

    def draw(self) -> Markup:
        if self._needs_new_game:
            offer = button("New game with that change", "new", look="button.primary")
            reason = self.error or "The secret or a guess would not fit, so that needs a new game."
            return join(note(reason, error=True), tag("div.controls", offer))
        return note(self.text(), error=bool(self.error))

    def text(self) -> str:
        return self.error or "A change keeps the game in play, where it can."


class Settings(Container):
    def __init__(self, stage: GameStage) -> None:
        self.game, self.notice = stage.game, stage.view(Notice)
        self.controls = {
            name: ipywidgets.Dropdown(description=title, options=options)
            for name, (title, options) in MENUS.items()
        }
        self.controls["repeats"] = ipywidgets.Checkbox(description="Colours may repeat")
        for name, title in TEXTS.items():
            self.controls[name] = ipywidgets.Text(description=title, continuous_update=False)
        self._following = False
        super().__init__([*self.controls.values(), self.notice], "mm-settings")
        self.follow()
        for name, control in self.controls.items():
            control.observe(lambda change, name=name: self._assign(name, change.new), "value")

    def follow(self) -> None:
        self._following = True
        try:
            strategy = self.game.strategy
            own = [] if isinstance(strategy, str) else [(write_value(strategy), strategy)]
            self.controls["strategy"].options = [*((name, name) for name in NAMES), *own]
            for name, control in self.controls.items():
                value = getattr(self.game, name)
                control.value = _names(value) if name == "colours" else value
        finally:
            self._following = False

    def text(self) -> str:
        return "\n".join(
            f"{name} = {write_value(getattr(self.game, name))}" for name in self.controls
        )

    def _assign(self, name: str, value: Any) -> None:
        with self.game.held_still():
            # Refused text stays in its box, to be mended.
            if not self._following and (self.notice.act("set", name, value) or name not in TEXTS):
                self.follow()


def _names(colours: tuple[str, ...]) -> str:
    plain = ", ".join(colours)
    return plain if read_value("colours", plain) == list(colours) else write_value(colours)
