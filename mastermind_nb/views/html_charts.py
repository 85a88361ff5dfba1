"""Charts for panels, as plain HTML. They stretch, and their text keeps its size and theme.

matplotlib would hold the GIL for 50 ms a chart, and depend on the user's settings.
"""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from markupsafe import Markup

from ..core.scoring import Feedback
from ..core.words import counted
from .fills import Fill
from .html import join, tag

# Readable on light and on dark.
BLUE, AMBER, GREEN, RED, GREY = "#3b82f6", "#e08a00", "#1fa463", "#e5484d", "#8b919b"
VERDICT_PAINTS = {"Best": GREEN, "Strong": BLUE, "Fair": AMBER, "Weak": RED}
VERDICT_PAINTS |= {"Plausible": GREY, "": GREY}
MAX_WIDTH = 36  # digits that fit side by side under the narrowest chart
MAX_STACKED = 22  # columns that have room for one letter each
WIDTHS = {",": 0.5, ".": 0.5, "R": 1.1, "W": 1.6, "M": 1.4}  # against a digit


class Column(NamedTuple):
    label: str
    value: float
    shown: str  # over the column
    said: str  # on hover
    look: str = "plain"


def compact(count: float) -> str:
    """In at most six characters, such as 32,768 or 1.7M."""
    if count < 10**5:
        return f"{count:,.0f}"
    rounded = float(f"{count:.2g}")
    power = int(math.log10(rounded)) // 3
    return f"{rounded / 1000**power:g}{' kMBT'[power]}"


def shortened(name: str, most: int) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"


def say_lost(guesses: float) -> str:
    """Rounding never makes a loss look like none."""
    return "<0.01" if 0 < guesses < 0.005 else f"{guesses:.2f}"


def frame(title: str, plot: Any, label: str, caption: Any = None) -> Markup:
    return tag(
        "div.figure",
        tag("b", title),
        tag("div.plot", plot, role="img", aria_label=label),
        caption and tag("div.axis", caption),
    )


def falling_line(counts: Sequence[int]) -> Markup:
    """On a log scale, which has no zero: the line stops where the scores contradict each other."""
    steps, top = max(len(counts), 6), math.log(max(*counts, 2))
    every = -(-steps // 10)

    def x(made: int) -> str:
        return f"{100 * (made + 0.5) / steps:.1f}%"

    def y(count: float) -> str:
        return f"{82 - 64 * math.log(max(count, 1)) / top:.1f}%"

    points = [(x(made), y(count)) for made, count in enumerate(counts) if count]
    decades = [y(10**power) for power in range(int(top / math.log(10)) + 1)]
    last = len(counts) - 1
    return tag(
        "svg.line",
        (tag("line.grid", x1=0, x2="100%", y1=level, y2=level) for level in decades),
        (tag("line", x1=a, y1=b, x2=c, y2=d) for (a, b), (c, d) in pairwise(points)),
        (tag("circle", cx=across, cy=down, r=3.5 if every == 1 else 2) for across, down in points),
        (
            tag("text", compact(counts[made]), x=x(made), y=y(counts[made]), dy=-8)
            for made in range(last % every, last + 1, every)
        ),
        (tag("text.tick", made, x=x(made), y="100%", dy=-2) for made in range(0, steps, every)),
    )


def shares(fills: Iterable[Fill], odds: Iterable[Sequence[float]]) -> Markup:
    """A bar for each peg, divided among its colours."""

    def part(fill: Fill, share: float) -> Markup:
        style = f"flex-grow:{1000 * share:.1f};background:{fill.paint};color:{fill.ink}"
        return tag(
            "span", share > 0.03 and fill.label, style=style, title=f"{fill.name}: {share:.1%}"
        )

    fills = list(fills)
    bars = (
        [
            tag("span.tick", peg),
            tag("div", (part(*p) for p in zip(fills, row, strict=False) if p[1])),
        ]
        for peg, row in enumerate(odds, 1)
    )
    return tag("div.shares", bars)


def split_columns(parts: Iterable[tuple[Feedback, int]]) -> tuple[list[Column], str]:
    """A column for each score, and their caption. Too many to name are sorted by size."""
    found = [
        Column(
            score.written(","), size, compact(size), f"{score.spoken()}: {counted(size, 'code')}"
        )
        for score, size in parts
    ]
    if _fit(column.label for column in found):
        return found, "score"
    if len(found) <= MAX_STACKED:
        stacked = ["\n".join(re.findall(r"\d+|[^,]", column.label)) for column in found]
        found = [column._replace(label=text) for column, text in zip(found, stacked, strict=True)]
        return found, "score, read downwards"
    found.sort(key=lambda column: -column.value)
    unnamed = [column._replace(label="") for column in found]
    return unnamed, f"{len(found):,} scores, the likeliest first"


def _fit(texts: Iterable[str]) -> bool:
    widths = [sum(WIDTHS.get(letter, 1) for letter in text) for text in texts]
    return len(widths) * (max(widths, default=0) + 0.5) <= MAX_WIDTH


def columns(entries: Sequence[Column]) -> Markup:
    """Figures are left to the hover text where they would collide, but for the first."""
    top = max((entry.value for entry in entries), default=0) or 1
    figured = _fit(entry.shown for entry in entries)
    drawn = (
        tag(
            f"div.{entry.look}",
            (figured or (entry is entries[0] and entry.value == top)) and tag("span", entry.shown),
            tag("i", style=f"--share:{entry.value / top:.3f}"),
            bool(entry.label) and tag("span.tick", entry.label),
            title=entry.said,
        )
        for entry in entries
    )
    return tag("div.bars" if len(entries) <= 60 else "div.bars.dense", drawn)


def gauge(text: str, share: float, *, signed: bool = False) -> Markup:
    """A figure, and a bar beside it. A signed one starts from the middle."""
    length = min(abs(share), 1) / (1 + signed)
    start = 0 if not signed else 0.5 - length * (share < 0)
    bar = tag("i", style=f"left:{start:.1%};width:{length:.1%}")
    return join(tag("span", text), tag("span.gauge.signed" if signed else "span.gauge", bar))
