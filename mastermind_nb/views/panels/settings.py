"""The rules and options. Changes that the game in play cannot survive wait for a new one."""

import csv
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from markupsafe import Markup

from ...core.colours import MAX_COLOURS, MIN_COLOURS
from ...core.keywords import LISTS
from ...core.presets import PRESETS, preset_of
from ...core.rules import MAX_GUESSES, MAX_PEGS
from ...core.scoring import score
from ...model.fair_edits import check_keeps_game
from ...model.inputs import CODEMAKERS, NeedsNewGame
from ...model.typed import write_value
from ...solver.catalogue import NAMES
from ..desk import GameDesk
from ..html import action, button, join, note, select, tag
from ..panel import DeskPanel


def _plain(values: Iterable[Any]) -> dict[str, Any]:
    return {str(value).replace("_", " "): value for value in values}


MENUS: dict[str, dict[str, Any]] = {
    "num_pegs": _plain(range(1, MAX_PEGS + 1)),
    "num_colours": _plain(range(MIN_COLOURS, MAX_COLOURS + 1)),
    "max_guesses": _plain(range(1, MAX_GUESSES + 1)),
    "scoring": {"classic": score, "reds only": "reds", "per peg": "per_peg"},
    "repeats": {"allowed": True, "in guesses": "guesses", "never": False},
    "blanks": {"never": False, "in guesses": True},
    "codemaker": _plain(CODEMAKERS),
    "strategy": _plain(NAMES),
    # Lists come from Python, and here can only be dropped.
    "secrets": {"every code": None},
    "allowed": {"any guess": None},
}
TITLES = {
    "num_pegs": "Pegs",
    "num_colours": "Colours",
    "max_guesses": "Guesses",
    "scoring": "Scoring",
    "repeats": "Repeats",
    "blanks": "Blanks",
    "codemaker": "Code-maker",
    "strategy": "Hints",
    "secrets": "Secrets",
    "allowed": "Allowed",
    "short_colours": "Labels",
    "colours": "Names",
}
PALETTE_INPUTS = ("num_colours", "colours", "short_colours")
# A name that is a plain word too is an input only where a sentence is about it.
INTERNAL_NAME = re.compile(
    rf"\b(?:{'|'.join(name for name in TITLES if '_' in name)})\b"
    r"|(?:^|(?<=use )|(?<=but ))(?:colours|secrets|allowed)\b"
)


class Obstacle(NamedTuple):
    reason: str
    needs_new_game: bool  # or else the changes do not go together in any game


class Settings(DeskPanel):
    def __init__(self, desk: GameDesk) -> None:
        self.pending: dict[str, Any] = {}  # chosen here, but not yet the game's
        self._obstacle: Obstacle | None = None
        super().__init__(desk, "Settings", "settings")

    def follow(self) -> None:
        self.pending = self._unlike_the_game(self.pending)
        super().follow()
        if edits := self.pending:  # what stood in their way may have gone
            self.later(lambda: self._find_obstacle(edits), self._keep_waiting)

    def on_set(self, name: str, text: str) -> None:
        kept = self.pending
        if name == "num_colours":
            kept = {n: v for n, v in kept.items() if n not in PALETTE_INPUTS}
        elif name in PALETTE_INPUTS:
            kept = {n: v for n, v in kept.items() if n != "num_colours"}
        self._propose(kept | {name: self._read(name, text)})

    def on_preset(self, name: str) -> None:
        others = {n: v for n, v in self.pending.items() if n in ("codemaker", "strategy")}
        self._propose(others | dict(PRESETS[name]))

    def on_new(self) -> None:
        self.game.new_game(**self.pending)
        self.pending, self._stale = {}, True

    def on_cancel(self) -> None:
        self.pending = {}

    def draw(self) -> Markup:
        values = self.game.inputs | self.pending
        preset = preset_of(values) if "num_colours" not in self.pending else None
        presets = (
            button(name.replace("_", " ").capitalize(), "preset", name, aria_pressed=name == preset)
            for name in PRESETS
        )
        fields = (
            tag(
                "label.field.wide" if name == "colours" else "label.field",
                tag("span", TITLES[name]),
                self._control(name, values),
                data_pending=name in self.pending,
            )
            for name in self._offered()
        )
        return join(
            tag("div.controls", presets, role="group", aria_label="Presets"),
            tag("div.fields", fields),
            self._message(),
        )

    def text(self) -> str:
        names = (name for name in self._offered() if name not in LISTS)
        return "\n".join(f"{name} = {write_value(getattr(self.game, name))}" for name in names)

    def _offered(self) -> list[str]:
        unused = {name for name in LISTS if getattr(self.game, name) is None}
        unused |= set() if self.attention.assists else {"strategy"}
        return [name for name in TITLES if name not in unused]

    def _propose(self, changes: dict[str, Any]) -> None:
        self.pending = edits = self._unlike_the_game(changes)
        self._obstacle = None
        if edits:
            self.later(lambda: self._find_obstacle(edits), lambda found: self._apply(edits, found))

    def _find_obstacle(self, edits: dict[str, Any]) -> Obstacle | None:
        try:
            check_keeps_game(self.game, self.game.stages[-1], edits)
        except NeedsNewGame as refusal:
            return Obstacle(f"{refusal.reason}.", needs_new_game=True)
        except ValueError as error:
            return Obstacle(str(error), needs_new_game=False)
        return None

    def _keep_waiting(self, obstacle: Obstacle | None) -> None:
        self._obstacle = obstacle or Obstacle("This game is still under the old rules.", True)

    def _apply(self, edits: dict[str, Any], obstacle: Obstacle | None) -> None:
        if obstacle:
            self._obstacle = obstacle
        else:
            with self.game.hold_trait_notifications():
                for name, value in edits.items():
                    setattr(self.game, name, value)
            self.pending = {}

    def _unlike_the_game(self, changes: dict[str, Any]) -> dict[str, Any]:
        inputs = self.game.inputs
        unlike = {name: value for name, value in changes.items() if value != inputs[name]}
        return {} if unlike == {"short_colours": None} else unlike

    def _read(self, name: str, text: str) -> Any:
        if name in MENUS:
            return MENUS[name].get(text, getattr(self.game, name))
        if name == "short_colours":
            return re.sub(r"[\s,]", "", text) or None
        gap = "," if "," in text else " "
        names = next(csv.reader([text.strip()], delimiter=gap, skipinitialspace=True))
        return tuple(name.strip() for name in names if name.strip())

    def _control(self, name: str, values: dict[str, Any]) -> Markup:
        value, change = values[name], action("set", name)
        if name == "num_colours" and "colours" in self.pending:
            value = len(values["colours"])
        if name not in MENUS:
            text = ", ".join(map(_quote, value)) if name == "colours" else value or ""
            return tag("input", name=name, value=text, data_change=change, spellcheck="false")
        options = {text: text for text in MENUS[name]}
        chosen = next((text for text, option in MENUS[name].items() if option == value), "")
        if not chosen:  # it was set from Python
            options[""] = "your own" if name in LISTS else write_value(value)
        return select(name, options, chosen, data_change=change, aria_label=TITLES[name])

    def _message(self) -> Markup:
        if self.error or not self.pending or not self._obstacle:
            calm = "A change keeps the game in play, where it can."
            return tag("div.verdict", note(_in_titles(self.error) or calm, error=bool(self.error)))
        changes = "that change" if len(self.pending) == 1 else "these changes"
        return tag(
            "div.verdict",
            note(_in_titles(self._obstacle.reason), error=True),
            self._obstacle.needs_new_game
            and button(f"New game with {changes}", "new", look="button.primary"),
            button("Cancel", "cancel"),
            data_in_view=True,
        )


def _quote(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""')) if re.search('[,"]', name) else name


def _in_titles(message: str) -> str:
    return INTERNAL_NAME.sub(lambda found: TITLES[found[0]], message)
