"""Charts of games."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...model.game import Game
from ...model.summary import Games, Summary, by_name, summarise
from ..desk import check_game
from ..fills import fills
from ..html_charts import (
    AMBER,
    BLUE,
    GREY,
    RED,
    VERDICT_PAINTS,
    compact,
    say_lost,
    shortened,
    split_columns,
)
from .figures import (
    BESIDE,
    NAME_WIDTH,
    SERIES,
    Chart,
    axes,
    count_scale,
    finished,
    legend,
    percentages,
    styles,
    whole_numbers,
)

MAX_LABELLED = 12  # points or bars along a chart
MAX_ABREAST = 8  # turns that have room for "Plausible" side by side
MAX_NAMED = 60  # games down a summary


def remaining(games: Games, ax: Axes | None = None) -> Figure:
    """Codes left after each guess, for one game or several. A dict names them."""
    named = by_name(games)
    series = [game.remaining for _, game in named]
    ax = axes(ax, "guesses made", "codes left", 2.2 if len(series) <= 3 else 3)
    if len(series) > len(SERIES):
        _draw_crowd(ax, series)
    else:
        lines = [draw_counts(ax, *line) for line in zip(series, styles(), strict=False)]
        if len(series) > 1:
            legend(ax, lines, [name for name, _ in named], **BESIDE)
    count_scale(ax, max(map(max, series)))
    whole_numbers(ax.xaxis)
    ax.set_xlim(-0.4, max(6, *map(len, series)) - 0.6)
    if len(series) == 1 and len(series[0]) <= MAX_LABELLED:
        for made, count in enumerate(series[0]):
            place = {"xytext": (5, 6), "textcoords": "offset points", "ha": "center"}
            ax.annotate(compact(count), (made, max(count, 0.7)), fontsize="small", **place)  # type: ignore[arg-type]
    return finished(ax)


def draw_counts(ax: Axes, counts: Iterable[float], style: dict[str, Any]) -> Any:
    """A log scale has no zero, so the line stops where the scores contradict each other."""
    style = {"markersize": 5} | style
    return ax.plot([count or np.nan for count in counts], **style)[0]


def _draw_crowd(ax: Axes, series: Sequence[Sequence[int]]) -> None:
    """Too many to tell apart by colour: each is faint, and their median stands out."""
    faint = {"color": BLUE, "alpha": 0.3, "linewidth": 1, "marker": "o", "markersize": 3}
    lines = [draw_counts(ax, counts, faint) for counts in series]
    steps = range(max(map(len, series)))
    # A game that has ended stays at its last count, or else the slow ones would lift the median.
    medians = [np.median([counts[min(n, len(counts) - 1)] for counts in series]) for n in steps]
    median = draw_counts(ax, medians, {"color": AMBER, "linewidth": 2.5})
    legend(ax, [lines[0], median], [f"each of {len(series):,} games", "median"], loc="upper right")


def odds(game: Game, ax: Axes | None = None) -> Figure:
    """The share of the candidates that have each colour at each peg."""
    shares, rules = check_game(game).odds, game.rules
    ax = axes(ax, "share of the codes left", "peg", 0.9 + 0.26 * rules.num_pegs)
    starts = shares.cumsum(axis=1) - shares
    for fill, widths, lefts in zip(fills(rules).values(), shares.T, starts.T, strict=True):
        pegs = np.flatnonzero(widths)
        look = {"color": fill.paint, "edgecolor": GREY, "linewidth": 0.5}
        ax.barh(pegs + 1, widths[pegs], left=lefts[pegs], **look)  # type: ignore[arg-type]
        for peg in pegs[widths[pegs] > 0.025]:
            place = lefts[peg] + widths[peg] / 2, peg + 1
            ax.text(*place, fill.label, color=fill.ink, ha="center", va="center")
    ax.set(xlim=(0, 1), ylim=(rules.num_pegs + 0.5, 0.5))
    whole_numbers(ax.yaxis)
    percentages(ax.xaxis)
    return finished(ax)


def split(game: Game, guess: Any, ax: Axes | None = None) -> Figure:
    """How many of the candidates would give a guess each score."""
    parts, caption = split_columns(check_game(game).candidates.split(guess).items())
    ax = axes(ax, caption, "codes left", 2.2)
    bars = ax.bar(range(len(parts)), [part.value for part in parts], color=BLUE)
    labels = [part.label for part in parts if part.label]
    ax.set_xticks(range(len(labels)), labels, fontsize="small")
    whole_numbers(ax.yaxis, 4)
    if labels and sum(len(part.shown) for part in parts) <= 60:
        ax.bar_label(bars, [part.shown for part in parts], fontsize="small")
        ax.margins(y=0.15)
    return finished(ax)


def review(game: Game, ax: Axes | None = None) -> Figure:
    """Each move's verdict, over the guesses that it lost if that is known. Luck is underneath."""
    turns = check_game(game).review
    ax, costs = axes(ax, "", "guesses lost", 2.4), [turn.guesses_lost for turn in turns]
    numbers, paints = [turn.turn for turn in turns], [VERDICT_PAINTS[t.verdict] for t in turns]
    bars = ax.bar(
        numbers, [cost or 0 for cost in costs], 0.6, color=paints, edgecolor=paints, linewidth=3
    )
    for number, cost, paint in zip(numbers, costs, paints, strict=True):
        if cost is None:  # it has no height on this scale, and must not look like no loss
            ax.axvspan(number - 0.3, number + 0.3, color=paint, alpha=0.15, linewidth=0)
    if len(turns) <= MAX_LABELLED:
        figures = ["by bits" if cost is None else say_lost(cost) for cost in costs]
        verdicts = [t.verdict and f"{t.verdict}\n{f}" for t, f in zip(turns, figures, strict=True)]
        labels = ax.bar_label(bars, verdicts, fontsize="small", padding=3)
        for label, cost in zip(labels, costs, strict=True):
            if cost is None and len(turns) > MAX_ABREAST:  # it runs up its band
                label.set(text=label.get_text().replace("\n", ", "), rotation=90)
        lucks = ["–" if turn.luck is None else f"{turn.luck:+z.1f}" for turn in turns]
        ax.set_xticks(numbers, [f"{n}\n{luck}" for n, luck in zip(numbers, lucks, strict=True)])
        ax.set_xlabel("turn, and its luck in bits")
    else:
        key = {turn.verdict: bar for turn, bar in zip(turns, bars, strict=True) if turn.verdict}
        legend(ax, list(key.values()), list(key), **BESIDE)
        whole_numbers(ax.xaxis)
        ax.set_xlabel("turn")
    top = max([0.5, *(cost or 0 for cost in costs)])
    ax.set(xlim=(0.4, max(len(turns), 4) + 0.6), ylim=(-0.03 * top, 1.3 * top))
    ax.yaxis.set_major_formatter("{x:g}")
    return finished(ax)


def summary(games: Games | Summary) -> Figure:
    """For each game, how many guesses it took, and its skill and luck in bits."""
    rows = games if isinstance(games, Summary) else summarise(games)
    figure = Chart(figsize=(6.4, 1 + 0.22 * min(len(rows), MAX_NAMED)), layout="constrained")
    panes = figure.subplots(1, 3, sharey=True)
    places, every = range(len(rows)), -(-len(rows) // MAX_NAMED)
    paints = [{"won": BLUE, "lost": RED}.get(row.result, GREY) for row in rows]
    bars = panes[0].barh(places, [row.guesses for row in rows], color=paints)
    if every == 1:
        results = [str(r.guesses) + ("" if r.result == "won" else f", {r.result}") for r in rows]
        panes[0].bar_label(bars, results, fontsize="small", padding=2)
        panes[0].margins(x=0.08 * max(map(len, results)))
    _draw_bits(panes[1], [row.skill for row in rows], AMBER, (-1, 0))
    _draw_bits(panes[2], [row.luck for row in rows], GREY, (-1, 1))
    panes[0].set_yticks(
        places[::every],
        [shortened(row.name, NAME_WIDTH) for row in rows[::every]],
        fontsize="small",
    )
    panes[0].set_ylim(len(rows) - 0.4, -0.6)
    skill = "skill" if all(row.exact for row in rows) else "estimated skill"
    for pane, label in zip(
        panes, ("guesses", f"{skill} in bits (0 is best)", "luck in bits"), strict=True
    ):
        axes(pane, label).spines[["top", "right", "left"]].set_visible(False)
        pane.axvline(0, color=GREY, linewidth=0.8)
        pane.tick_params(left=False)
        whole_numbers(pane.xaxis, 4)
        finished(pane)
    return figure


def _draw_bits(ax: Axes, bits: list[float | None], paint: str, least: tuple[int, int]) -> None:
    """The scale spans at least `least`, so that a small figure looks small."""
    ax.update_datalim([(end, 0) for end in least])
    bars = ax.barh(range(len(bits)), [figure or 0 for figure in bits], color=paint)
    ax.bar_label(bars, ["?" if figure is None else "" for figure in bits], padding=-10)
