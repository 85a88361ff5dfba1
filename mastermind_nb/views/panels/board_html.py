"""The parts of the board, as HTML. static/board.js paints the row being composed."""

import json
from functools import lru_cache
from itertools import groupby
from typing import Any

from markupsafe import Markup

from ...core.reasons import Repairs
from ...core.rules import Rules
from ...core.scoring import say_score
from ...core.words import counted
from ..fills import fills
from ..html import button, orb_attributes, orbs, score_pegs, tag
from ..rows import Row


def line(number: Any, *cells: Any, look: str = "row", **attributes: Any) -> Markup:
    return tag(f"div.{look}", tag("span.number", number), cells, **attributes)


def secret_row(rules: Rules, secret: str | None, control: Any) -> Markup:
    covers = [tag("span.cover", "?")] * rules.num_pegs
    code = tag("span.code", covers, role="img", aria_label="hidden")
    shown = orbs(rules, secret, "code") if secret else code
    return line("", shown, control, look="row.secret", role="group", aria_label="Secret")


def played_row(rules: Rules, row: Row, *, lit: bool, click: str | None) -> Markup:
    """`click` names what a click on the score does."""
    score = score_pegs(row.score, rules.num_pegs) if row.score else None
    if click and row.score:
        purpose = f"{click.capitalize()} turn {row.number}"
        label = f"{purpose}: {say_score(row.score)}"
        marked = [score, tag("span.clue", "✎" if click == "correct" else "?")]
        score = button(marked, click, row.number, look="past", title=purpose, aria_label=label)
    return line(
        row.number,
        orbs(rules, row.guess, "code"),
        score,
        tag("span.left", row.left, title="Codes left"),
        look="row.played.lit" if lit else "row.played",
        role="group",
        aria_label=f"Turn {row.number}",
    )


def draft_row(rules: Rules, number: int, offer: Any, *, scored: bool, verb: str) -> Markup:
    pegs = range(rules.num_pegs)
    slots = (tag("button.slot", data_place=peg, tabindex=-1) for peg in pegs)
    marks = (tag("button.mark", data_place=rules.num_pegs + peg, tabindex=-1) for peg in pegs)
    return line(
        number,
        tag("span.code", slots),
        scored and tag("span.marks", marks, style=f"--columns:{-(-rules.num_pegs // 2)}"),
        tag("button.button.primary", verb, data_submit=True),
        look="row.draft",
        role="group",
        aria_label=f"Turn {number}, being composed",
        data_turn=number,
        data_offer=json.dumps(offer),
    )


@lru_cache(maxsize=256)
def empty_row(rules: Rules, number: int) -> Markup:
    return line(number, tag("span.code", [tag("span.hole")] * rules.num_pegs), aria_hidden=True)


@lru_cache(maxsize=16)
def hold_row(rules: Rules) -> Markup:
    holds = (
        tag("button.hold", data_hold=peg, aria_label=f"Hold peg {peg + 1}", aria_pressed=False)
        for peg in range(rules.num_pegs)
    )
    caption = tag("span.caption", "hold", title="A held peg stays for the next row")
    return line("", tag("span.code", holds), caption, look="row.holds")


@lru_cache(maxsize=16)
def palette(rules: Rules) -> Markup:
    def choice(number: int, fill: Any) -> Markup:
        digit = str(number % 10) if number <= 10 and rules.takes_numbers else ""
        keys = fill.label.lower() + digit
        return tag(
            "button.orb", fill.label, aria_label=fill.name, data_keys=keys, **orb_attributes(fill)
        )

    choices = (choice(number, fill) for number, fill in enumerate(fills(rules).values(), 1))
    return tag("div.palette", choices, role="group", aria_label="Colours")


def repair_list(repairs: Repairs, num_pegs: int, *, can_apply: bool) -> Markup:
    def option(turn: int, score: Any, left: int) -> Markup:
        label = f"Turn {turn}: {say_score(score)}, leaving {counted(left, 'code')}"
        face = [score_pegs(score, num_pegs), f"{left:,} left"]
        return button(face, "repair", turn, *score, aria_label=label, disabled=not can_apply)

    lines = (
        tag("div.controls", tag("b", f"Turn {turn}"), (option(*repair) for repair in group))
        for turn, group in groupby(repairs, lambda repair: repair.turn)
    )
    return tag("div.repairs", tag("div.error", repairs.summary, role="alert"), lines)
