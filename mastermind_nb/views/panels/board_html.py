"""The parts of a board, as HTML."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import ne
from typing import Any

from markupsafe import Markup

from ...core.rules import Rules
from ...core.scoring import NOTHING
from ...core.words import counted
from ...reasoning.repairs import Repairs
from ..attention import Lit
from ..draft import Draft
from ..fills import Fill, fill_of, is_word_game
from ..html import (
    KINDS,
    action,
    button,
    join,
    orb_attributes,
    orbs,
    score_pegs,
    scroller,
    tag,
)
from ..rows import Row, Rows

MAX_CORRECTIONS = 10  # for one turn
KEYS_NOTICE = tag(
    "div.keys",
    tag("span.keys-off", "Click the board to play by keyboard."),
    tag("span.keys-on", "Keys go to the board. Esc leaves it."),
)


def heading(rules: Rules, progress: str) -> Markup:
    """The size of the board, and beneath it whatever else is unusual."""
    pegs, colours, *others = str(rules).split(", ")
    return join(
        tag("div.heading", tag("b", f"{pegs}, {colours}"), tag("span", progress)),
        bool(others) and tag("div.caption", ", ".join(others)),
    )


def tray(draft: Draft, lines: Any, secret: Any, status: str, played: Sequence[Row] = ()) -> Markup:
    """Its panel must be a `Composing`."""
    rules = draft.rules
    tiles = is_word_game(rules) and rules.scoring.by_place
    spent = _never_marked(played) if tiles else frozenset()
    return tag(
        "div.tray",
        _palette(tuple(fill_of(rules, label) for label in draft.labels), spent),
        scroller(lines, "Turns", "rows"),
        secret,
        data_typing=True,
        data_picks=action("put"),
        data_status=status,
        data_long=rules.num_pegs > 6,
        data_by_place=rules.scoring.by_place,
        data_tiles=tiles,
        style=f"--pegs:{rules.num_pegs};--digits:{len(f'{rules.size:,}')}",
    )


def line(number: Any, *cells: Any, look: str = "row", **attributes: Any) -> Markup:
    return tag(f"div.{look}", tag("span.number", number), cells, **attributes)


def secret_row(rules: Rules, secret: str | None, control: Any) -> Markup:
    shown = orbs(rules, secret, "code") if secret else _covers(rules.num_pegs)
    return line("", shown, control, look="row.secret", role="group", aria_label="Secret")


def played_row(rules: Rules, row: Row, lit: Lit, click: str | None = None) -> Markup:
    """`click` names what a click on the score does."""
    lit_orbs = frozenset(peg for turn, peg in lit.orbs if turn == row.number)
    lit_marks = frozenset(index for turn, index in lit.marks if turn == row.number)
    marks = row.score.marks(len(row.guess)) if row.score and rules.scoring.by_place else ""
    code = orbs(rules, row.guess, "code", lit_orbs, marks)
    return _played_row(code, row, row.number in lit.turns, lit_marks, click)


def draft_row(draft: Draft, number: int, verb: str = "Guess") -> Markup:
    places = range(len(draft.pegs))
    no_pegs = draft.scored and not draft.score and draft.at_end
    verb = "No pegs" if no_pegs else "Save" if draft.correcting else verb
    slots = (
        _slot(place, fill_of(draft.rules, label) if label else None, place == draft.cursor)
        for place, label in enumerate(draft.pegs)
    )
    holds = (_hold(place, place in draft.held) for place in places)
    row = line(
        number,
        tag("span.code", slots),
        draft.scored and _marks(draft),
        button(verb, "play", *[True] * no_pegs, look="button.primary"),
        look="row.draft",
        role="group",
        aria_label=f"Turn {number}, being composed",
    )
    caption = tag("span.caption", "hold", title="A held orb stays for the next row (key: =)")
    spoken = ", ".join(fill_of(draft.rules, peg).name if peg else "empty" for peg in draft.pegs)
    return join(
        row,
        len(places) > 1 and line("", tag("span.code", holds), caption, look="row.holds"),
        tag("div.unseen", spoken, aria_live="polite"),
    )


@lru_cache(maxsize=256)
def empty_row(num_pegs: int, number: int) -> Markup:
    holes = tag("span.code", [tag("span.hole")] * num_pegs)
    return line(number, holes, look="row.empty", aria_hidden=True)


def repair_list(repairs: Repairs, rows: Rows, counts: bool) -> Markup:
    """Where a turn has too many corrections to leave the next in view, the least changed show."""
    num_pegs = rows.rules.num_pegs

    def option(index: int) -> Markup:
        turn, score, left = repairs[index]
        label = f"Turn {turn}: {score.spoken()}" + counts * f", leaving {counted(left, 'code')}"
        face = [score_pegs(score, num_pegs), counts and tag("span.leaves", f"{left:,}")]
        return button(face, "repair", index, aria_label=label, title=label, disabled=not rows.human)

    def pegs_changed(index: int) -> int:
        turn, score, _ = repairs[index]
        given = rows.played[turn - 1].score or score
        return sum(map(ne, score.marks(num_pegs), given.marks(num_pegs)))

    def options(indices: list[int]) -> Any:
        if len(indices) <= MAX_CORRECTIONS:
            return map(option, indices)
        nearest = sorted(indices, key=pegs_changed)[: MAX_CORRECTIONS // 2]
        advice = "Click the turn's score to give another"
        rest = tag("span.caption", f"and {len(indices) - len(nearest):,} more", title=advice)
        return [map(option, nearest), rest]

    lines = (
        tag("div.controls", tag("b", f"Turn {turn}"), options(list(group)))
        for turn, group in groupby(range(len(repairs)), lambda index: repairs[index].turn)
    )
    return scroller(lines, "Corrections", "repairs.small")


@lru_cache(maxsize=256)
def _played_row(
    code: Markup, row: Row, lit: bool, lit_marks: frozenset[int], click: str | None
) -> Markup:
    score = row.score and score_pegs(row.score, len(row.guess), lit_marks)
    if click and row.score:
        purpose = f"{click.capitalize()} turn {row.number}"
        label = f"{purpose}: {row.score.spoken()}"
        marked = [score, tag("span.clue", "✎" if click == "correct" else "?")]
        score = button(marked, click, row.number, look="past", title=purpose, aria_label=label)
    return line(
        row.number,
        code,
        score,
        tag("span.left", row.left, title="Codes left"),
        look="row.played.lit" if lit else "row.played",
        role="group",
        aria_label=f"Turn {row.number}",
        data_in_view=lit,
    )


@lru_cache(maxsize=16)
def _covers(num_pegs: int) -> Markup:
    return tag("span.code", [tag("span.cover", "?")] * num_pegs, role="img", aria_label="hidden")


@lru_cache(maxsize=512)
def _slot(place: int, fill: Fill | None, at_cursor: bool) -> Markup:
    return button(
        fill and fill.label,
        *("select", place),
        look="slot" + ".orb" * bool(fill) + ".cursor" * at_cursor,
        aria_label=f"Peg {place + 1}: {fill.name if fill else 'empty'}",
        data_slot=place,
        tabindex=-1,
        **(orb_attributes(fill) if fill else {}),
    )


@lru_cache(maxsize=32)
def _hold(place: int, held: bool) -> Markup:
    label = f"Hold peg {place + 1}"
    return button("", "hold", place, look="hold", aria_label=label, aria_pressed=held, tabindex=-1)


def _marks(draft: Draft) -> Markup:
    marks = (
        button(
            "",
            *("mark", index),
            look="mark",
            aria_label=f"Score peg {index + 1}: {KINDS[mark]}",
            data_kind=KINDS[mark],
            tabindex=-1,
        )
        for index, mark in enumerate(draft.marks)
    )
    columns = f"--columns:{draft.rules.scoring.kind.columns(len(draft.pegs))}"
    look = "span.marks.cursor" if draft.at_end else "span.marks"
    return tag(look, marks, style=columns, data_repeats=True)


def _never_marked(played: Sequence[Row]) -> frozenset[str]:
    """The letters that have been tried and earned nothing, which a word game's keyboard dims."""
    tried = {
        pair
        for row in played
        if row.score
        for pair in zip(row.guess, row.score.marks(len(row.guess)), strict=True)
    }
    marked = {letter for letter, mark in tried if mark != NOTHING}
    return frozenset(letter for letter, _ in tried) - marked


@lru_cache(maxsize=16)
def _palette(choices: tuple[Fill, ...], spent: frozenset[str]) -> Markup:
    *colours, last = (
        tag(
            "button.orb" + ".spent" * (fill.label in spent),
            fill.label,
            aria_label=fill.name,
            **orb_attributes(fill),
        )
        for fill in choices
    )
    erase = button("⌫", "key", "Backspace", look="erase", aria_label="Erase", title="Erase")
    across = len(choices) + 1 if len(choices) <= 10 else 9  # on the narrowest board
    attributes = {"role": "group", "aria_label": "Colours", "style": f"--in-line:{across}"}
    pair = tag("span", last, erase)  # so that Erase never has a line to itself
    return tag("div.palette", colours, pair, data_repeats=True, **attributes)
