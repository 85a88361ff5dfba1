"""The modeller's pane: every observable, the links between them, and the history of changes."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from markupsafe import Markup

from ...core.candidates import Candidates
from ...core.keywords import RULES
from ...core.words import listed, say_error
from ...model.fair_edits import check_keeps_game
from ...model.inputs import NeedsNewGame
from ...model.typed import read_value
from ..dependency_map import DependencyMap
from ..desk import GameDesk
from ..html import action, button, join, note, scroller, tag
from ..panel import SlowPanel, static
from ..pictures import png
from ..readings import Reader, Reading, whole_value

PAGES = ("Map", "Table", "History")
CONTEXT = 25  # steps of history on each side of the present
MAX_FIELD = 400  # characters; a longer input is replaced, not edited
KEY = (
    "Boxes are inputs, and dots join those that settle each other. "
    "The last change is lit, in order."
)
Readings = dict[str, Reading]


class Refusal(NamedTuple):
    name: str
    text: str
    error: Exception


class Modeller(SlowPanel):
    _css = static("panel.css", "modeller.css")

    def __init__(self, desk: GameDesk) -> None:
        self._reader, self._page, self._selected = Reader(desk.game), PAGES[0], ""
        self._refusal: Refusal | None = None
        super().__init__(desk, "Modeller", "modeller")
        self.redraw_with("revealed")

    def follow(self) -> None:
        self._refusal = None
        super().follow()

    def on_page(self, page: str) -> None:
        self._page, self._selected, self._refusal = page, "", None

    def on_select(self, name: str) -> None:
        self._selected = "" if name == self._selected else name

    def on_set(self, name: str, text: str) -> None:
        def assign(value: Any) -> None:
            game = self.game
            if self._masking and name in (*RULES, "max_guesses"):
                # Or else whether it is refused would tell the player about the secret.
                left = game.stages[-1] if game.is_computed("stages") else Candidates(game.rules)
                check_keeps_game(game, left, {name: value})
            setattr(game, name, value)

        self._assign(name, text, assign)

    def on_start_with(self, name: str, text: str) -> None:
        self._assign(name, text, lambda value: self.game.new_game(**{name: value}))

    def on_peek(self, shown: bool) -> None:
        self.attention.revealed = shown
        if self.attention.revealed:
            self.game.reveal()

    def on_go(self, position: int) -> None:
        self.game.go_to(position)

    def draw(self) -> Iterator[Markup]:
        chosen = self._selected if self._selected in self.game.observables else ""
        for readings in self._reader.readings(chosen, self._masking):
            yield self._draw(readings, chosen)

    def text(self) -> str:
        *_, readings = self._reader.readings("", self._masking)
        return "\n".join(f"{name} = {reading.text}" for name, reading in readings.items())

    def picture(self) -> bytes:
        return png(DependencyMap(self.game).picture(self.game.inputs))

    @property
    def _masking(self) -> bool:
        return not self.attention.revealed and self.game.codemaker != "human"

    def _assign(self, name: str, text: str, assign: Callable[[Any], None]) -> None:
        try:
            assign(read_value(name, text, self.game))
            self._refusal = None
        except Exception as error:
            self._refusal = Refusal(name, text, error)

    def _draw(self, readings: Readings, chosen: str) -> Markup:
        game, network = self.game, DependencyMap(self.game)
        inputs, own = game.inputs, {*game.definitions, *game.added_inputs}
        looks = {
            name: [reading.look, *["input"] * (name in inputs), *["own"] * (name in own)]
            for name, reading in readings.items()
        }

        def table(title: str, names: Iterable[str], show: Callable[[str, Reading], Any]) -> Markup:
            rows = (
                tag(
                    "tr",
                    tag("th", _chooser(n, chosen), scope="row"),
                    tag("td", show(n, readings[n])),
                )
                for n in names
            )
            return _part(title, tag("table.values", tag("tbody", rows)))

        if chosen:
            layout = network.layout
            side = "right" if 2 * layout.spots[chosen].column < layout.num_columns else "left"
            second = tag(
                "div.detail", self._detail(chosen, readings[chosen], network), data_side=side
            )
        elif self._page == "History":
            second = _part("History", self._history())
        else:
            second = table("Derived", (name for name in readings if name not in inputs), _value)
        return tag(
            "div.fitted",
            tag(
                "div.pane",
                self._toolbar(readings),
                scroller(
                    [network.draw(looks, chosen), tag("div.key", KEY)],
                    "Dependency map",
                    "scroller.network",
                ),
                tag("div.parts", table("Inputs", inputs, self._field), second),
                data_page=self._page,
            ),
        )

    def _toolbar(self, readings: Readings) -> Markup:
        (steps, position), peeking = self.game.history, self.attention.revealed
        waiting = [name for name, reading in readings.items() if reading.look == "waiting"]
        pages = (button(p, "page", p, aria_pressed=p == self._page, data_page=p) for p in PAGES)
        return tag(
            "div.toolbar",
            tag("span.pages", pages),
            note(self.error, error=True)
            if self.error
            else note(bool(waiting) and f"Waiting for {listed(waiting)}"),
            button("Back", "go", position - 1, disabled=position == 0, data_repeats=True),
            button(
                "Forward", "go", position + 1, disabled=position == len(steps), data_repeats=True
            ),
            self.game.codemaker != "human"
            and button("Hide the secret" if peeking else "Peek at the secret", "peek", not peeking),
        )

    def _field(self, name: str, reading: Reading) -> Markup:
        shown = {"value": reading.text}
        if reading.look == "masked" or len(reading.text) > MAX_FIELD:
            shown = {"value": "", "placeholder": reading.text[:MAX_FIELD]}
        refusal = self._refusal if self._refusal and self._refusal.name == name else None
        if refusal:
            shown = {"value": refusal.text}
        field = tag(
            "input",
            aria_label=name,
            aria_invalid=bool(refusal),
            spellcheck="false",
            data_change=action("set", name),
            **shown,
        )
        if not refusal:
            return field
        why, offer = say_error(refusal.error), None
        if isinstance(refusal.error, NeedsNewGame):
            why = f"{refusal.error.reason}."
            offer = button("New game with that change", "start_with", name, refusal.text)
        said = tag("div.refusal", tag("div.error", why), offer, role="alert", data_in_view=True)
        return join(field, said)

    def _detail(self, name: str, reading: Reading, network: DependencyMap) -> Markup:
        game, text, source = self.game, reading.text, None
        if reading.look == "plain":
            text = whole_value(game.value_or_error(name))
        if game.is_computed(name):
            source = game.describe(name).definition
        neighbours = {
            "Depends on": game.depends_on(name),
            "Depended on by": game.dependents(name),
            "An edit may change": [b for a, b in network.settling if a == name],
            "May change with": [a for a, b in network.settling if b == name],
        }
        close = button("×", "select", name, look="close", aria_label=f"Close {name}")
        content = (
            tag(f"pre.{reading.look}", text, role="status"),
            source and tag("pre.source", source),
            (
                tag("p.caption", f"{heading}: ", ([_chooser(n, ""), " "] for n in names))
                for heading, names in neighbours.items()
                if names
            ),
        )
        return _part(name, content, close)

    def _history(self) -> Iterator[Markup]:
        steps, position = self.game.history
        labels = ["the start", *(step.label for step in steps)]
        near = range(max(position - CONTEXT, 0), min(position + CONTEXT, len(steps)) + 1)
        for n in reversed(near):
            look = "change" if n <= position else "change.undone"
            here = n == position
            yield button(
                f"{n}. {labels[n]}", "go", n, look=look, aria_pressed=here, data_in_view=here
            )


def _part(title: str, content: Any, control: Any = None) -> Markup:
    return tag("div.part", tag("div.legend", title, control), scroller(content, title))


def _chooser(name: str, chosen: str) -> Markup:
    return button(name, "select", name, look="name", aria_pressed=name == chosen)


def _value(name: str, reading: Reading) -> Markup:
    return button(reading.text, "select", name, look=f"value.{reading.look}", tabindex=-1)
