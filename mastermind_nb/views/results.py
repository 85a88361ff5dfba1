"""Evaluations in a notebook: a table of figures, and then a chart."""

from collections.abc import Sequence

from IPython.display import display

from ..solver.evaluation import Evaluation
from .html import tag

HEADINGS = ("strategy", "board", "opens with", "mean", "worst", "total")


def text_table(results: Sequence[Evaluation]) -> str:
    rows = [HEADINGS, *map(_row, results)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def show(results: Sequence[Evaluation], text: str) -> None:
    from . import charts

    head = tag("thead", tag("tr", (tag("th", heading) for heading in HEADINGS)))
    # MathJax leaves <code> alone, so a dollar sign in a name stays one.
    rows = ([tag("code", name), *figures] for name, *figures in map(_row, results))
    cells = (tag("tr", (tag("td", cell) for cell in row)) for row in rows)
    display(
        {"text/plain": text, "text/html": str(tag("table", head, tag("tbody", cells)))}, raw=True
    )
    display(charts.guesses(results))


def _row(result: Evaluation) -> tuple[str, ...]:
    figures = f"{result.mean:.3f}", str(result.worst), f"{result.total:,}"
    return result.name, str(result.rules), result.tree.guess, *figures
