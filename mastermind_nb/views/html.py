"""Small pieces of HTML. Everything is escaped unless it was made here."""

import json
from collections.abc import Container, Hashable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from markupsafe import Markup, escape

from ..core.codes import Code
from ..core.rules import Rules
from ..core.scoring import NOTHING, RED, WHITE, Feedback
from .fills import Fill, fill_of

KINDS = {RED: "red", WHITE: "white", NOTHING: "none"}


def tag(selector: str, *children: Any, **attributes: Any) -> Markup:
    """`tag("td.a.b", ...)`. Children may nest. None and False are left out everywhere."""
    opening, closing = _ends(selector)
    written = "".join(map(_attribute, attributes, attributes.values()))
    return Markup(f"{opening}{written}>{''.join(_flatten(children))}{closing}")


@lru_cache(maxsize=512)
def _ends(selector: str) -> tuple[str, str]:
    name, *classes = selector.split(".")
    opening = f'<{name} class="mm-{" mm-".join(classes)}"' if classes else f"<{name}"
    return opening, "" if name == "input" else f"</{name}>"


@lru_cache(maxsize=4096, typed=True)
def _attribute(key: str, value: Hashable) -> str:
    if key.startswith("aria") and isinstance(value, bool):
        value = str(value).lower()
    return "" if value is None or value is False else f' {key.replace("_", "-")}="{escape(value)}"'


def join(*children: Any) -> Markup:
    return Markup("".join(_flatten(children)))


@lru_cache(maxsize=4096, typed=True)
def action(name: str, *arguments: Hashable) -> str:
    """For `data-act`: the panel's `on_<name>` is called with these arguments."""
    return json.dumps([name, *arguments])


def button(
    text: Any, name: str, *arguments: Any, look: str = "button", **attributes: Any
) -> Markup:
    return tag(f"button.{look}", text, data_act=action(name, *arguments), **attributes)


def table(headings: Iterable[Any], rows: Iterable[Iterable[Any]], label: str) -> Markup:
    head = tag("tr", (tag("th", heading, scope="col") for heading in headings))
    body = (tag("tr", (tag("td", cell) for cell in row)) for row in rows)
    return scroller(tag("table.table", tag("thead", head), tag("tbody", body)), label)


def scroller(content: Any, label: str, look: str = "scroller") -> Markup:
    return tag(
        f"div.{look}", content, role="group", aria_label=label, tabindex=0, data_scrolls=True
    )


def orb_attributes(fill: Fill) -> dict[str, Any]:
    style = f"--paint:{fill.paint};--ink:{fill.ink}"
    return {"style": style, "title": fill.name, "data_label": fill.label, "draggable": "true"}


@lru_cache(maxsize=512)
def orb(fill: Fill, lit: bool = False, mark: str = NOTHING) -> Markup:
    look, kind = "span.orb.lit" if lit else "span.orb", mark != NOTHING and KINDS[mark]
    return tag(look, fill.label, data_kind=kind, **orb_attributes(fill))


def orbs(
    rules: Rules, code: Code, look: str = "code.small", lit: Container[int] = (), marks: str = ""
) -> Markup:
    """With `marks`, each orb wears the score peg that it earned."""
    marks = marks.ljust(len(code), NOTHING)
    used = [fill_of(rules, label) for label in code]
    spoken = ", ".join(fill.name for fill in used)
    shown = (orb(fill, peg in lit, marks[peg]) for peg, fill in enumerate(used))
    return tag(f"span.{look}", shown, role="img", aria_label=spoken)


def score_pegs(score: Feedback, num_pegs: int, lit: Container[int] = ()) -> Markup:
    """A block of pegs, or else a line of them where each belongs to its own orb."""
    pegs = (_peg(mark, index in lit) for index, mark in enumerate(score.marks(num_pegs)))
    said, columns = score.spoken(), f"--columns:{score.columns(num_pegs)}"
    return tag("span.score", pegs, role="img", aria_label=said, title=said, style=columns)


@cache
def _peg(mark: str, lit: bool) -> Markup:
    return tag("span.peg.lit" if lit else "span.peg", data_kind=KINDS[mark])


def select(name: str, options: Mapping[str, str], chosen: str, **attributes: Any) -> Markup:
    """`options` has the text for each value."""
    choices = (tag("option", text, value=v, selected=v == chosen) for v, text in options.items())
    return tag("select", choices, name=name, **attributes)


def note(text: Any, *, error: bool = False) -> Markup:
    """A line that screen readers announce when it changes."""
    return tag("div.note.error" if error else "div.note", text, role="status")


def _flatten(children: Iterable[Any]) -> Iterator[str]:
    for child in children:
        if type(child) is Markup:
            yield child
        elif isinstance(child, Iterable) and not isinstance(child, str):
            yield from _flatten(child)
        elif child is not None and child is not False:
            yield escape(child)
