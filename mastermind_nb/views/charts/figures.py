"""Figures that need no pyplot, for a cell's output or for a live panel."""

import re
import threading
import warnings
from collections.abc import Sequence
from io import BytesIO, StringIO
from itertools import cycle, product
from typing import Any

import matplotlib
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, LogLocator, MaxNLocator, NullLocator

from ..html import tag

# Readable on light and on dark.
BLUE, AMBER, GREY = "#3b82f6", "#e08a00", "#8b919b"
SERIES = (BLUE, AMBER, "#1fa463", "#e5484d", "#a463f2", "#12a5b8", "#d6409f", GREY)

# A label may be an emoji that matplotlib's font lacks. In a panel the browser draws it.
warnings.filterwarnings("ignore", "Glyph .* missing", module=re.escape(__name__))
_saving = threading.Lock()


class Chart(Figure):
    def _repr_png_(self) -> bytes:
        return png(self)


def png(figure: Figure) -> bytes:
    buffer = BytesIO()
    figure.savefig(buffer, format="png")
    return buffer.getvalue()


def axes(ax: Axes | None = None, xlabel: str = "", ylabel: str = "", height: float = 2.6) -> Axes:
    """Label the axes given, or make new ones in a figure that a notebook can show."""
    if ax is None:
        ax = Chart(figsize=(5.6, height), layout="constrained").add_subplot()
        ax.spines[["top", "right"]].set_visible(False)
    ax.set(xlabel=xlabel, ylabel=ylabel)
    return ax


def figure_of(ax: Axes) -> Figure:
    return ax.figure.figure


def whole_numbers(axis: Any, most: int = 12) -> None:
    axis.set_major_locator(MaxNLocator(nbins=most, integer=True, min_n_ticks=1))


def count_scale(ax: Axes, largest: float) -> None:
    """A log scale in plain numbers, as typeset powers are slow and not safe on a thread."""
    ax.set_yscale("log")
    ax.set_ylim(0.6, largest * 3 * largest**0.1)
    ax.yaxis.set_major_locator(LogLocator(numticks=6))
    ax.yaxis.set_major_formatter(EngFormatter(sep=""))
    ax.yaxis.set_minor_locator(NullLocator())
    ax.grid(axis="y", color=GREY, alpha=0.25)


def styles() -> Any:
    """A colour and a marker for each series, so that neither is needed alone."""
    markers = cycle("osD^vP*X")
    lines = cycle(product(("-", "--", ":"), SERIES))
    return ({"color": colour, "linestyle": line, "marker": next(markers)} for line, colour in lines)


def legend(ax: Axes, handles: Sequence[Any], names: Sequence[str], **options: Any) -> None:
    """Names are the user's, so `$` and a leading `_` mean nothing."""
    key = ax.legend(handles, ["x"] * len(names), frameon=False, fontsize="small", **options)
    for text, name in zip(key.get_texts(), names, strict=True):
        text.set(text=name, parse_math=False)


def inline(figure: Figure, label: str) -> Markup:
    """The figure as SVG in the page's own ink."""
    buffer, settings = StringIO(), matplotlib.rcParams
    with _saving:
        # Not rc_context, which would also undo what the user's cell sets meanwhile.
        before, settings["svg.fonttype"] = settings["svg.fonttype"], "none"
        try:
            figure.savefig(buffer, format="svg", transparent=True)
        finally:
            settings["svg.fonttype"] = before
    svg = re.sub(r"(?s)^.*?(?=<svg)|<(style|metadata).*?</\1>", "", buffer.getvalue())
    ink = re.escape(to_hex(settings["text.color"]))
    svg = re.sub(rf'(style="[^"<>]*?(?:fill|stroke): ){ink}', r"\1currentColor", svg)
    return tag("div.chart", Markup(svg), role="img", aria_label=label)
