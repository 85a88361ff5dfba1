"""The network of observables as a picture, laid out from its real links."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import fast_sugiyama
from markupsafe import Markup

from ..model.game import Game
from .html import button, tag

Point = tuple[float, float]
Edge = tuple[str, str]

ROW, GAP, MARGIN, LETTER, PADDING = 28, 24, 12, 6.2, 10  # pixels
MAX_LETTERS = 16
UNIT = 100  # the library's distance between rows, and between columns


class Layout(NamedTuple):
    width: float
    height: float
    boxes: dict[str, tuple[float, float, float]]  # left, middle and width
    paths: dict[Edge, list[Point]]  # level stretches, each joined to the next by a curve


def layout_of(game: Game) -> Layout:
    names = game.observables
    return _layout(names, tuple((name, user) for name in names for user in game.dependents(name)))


def short(name: str) -> str:
    return name if len(name) <= MAX_LETTERS else name[: MAX_LETTERS - 1] + "…"


def draw_map(
    layout: Layout, order: Mapping[str, int], looks: Mapping[str, str], chosen: str
) -> Markup:
    """`order` holds 0 for what was edited, and counts from 1 through what was recomputed."""

    def curve(edge: Edge, points: list[Point]) -> Markup:
        steps = (
            f"C{(x + u) / 2:.0f},{y:.0f} {(x + u) / 2:.0f},{v:.0f} {u:.0f},{v:.0f}"
            for (x, y), (u, v) in pairwise(points)
        )
        look = ".chosen" if chosen in edge else ".lit" if set(edge) <= order.keys() else ""
        return tag(f"path.link{look}", d="M{:.0f},{:.0f}".format(*points[0]) + "".join(steps))

    def node(name: str, left: float, middle: float, width: float) -> Markup:
        place = order.get(name)
        said = "" if place is None else f", recomputed number {place}" if place else ", edited"
        return button(
            [short(name), tag("span.order", place) if place else None],
            *("select", name),
            look=f"node.{looks[name]}" + ("" if place is None else ".lit"),
            style=f"left:{left:.0f}px;top:{middle:.0f}px;width:{width:.0f}px;--order:{place or 0}",
            title=name,
            aria_label=name + said,
            aria_pressed=name == chosen,
        )

    size = {"width": round(layout.width), "height": round(layout.height)}
    links = tag("svg", (curve(*path) for path in layout.paths.items()), aria_hidden=True, **size)
    return tag("div.map", links, (node(name, *box) for name, box in layout.boxes.items()))


@lru_cache(maxsize=8)
def _layout(names: tuple[str, ...], edges: tuple[Edge, ...]) -> Layout:
    linked = {name for edge in edges for name in edge}
    # Numbers, as the library's order for strings would change with Python's hash seed.
    numbers = {name: n for n, name in enumerate(sorted(names, key=lambda name: name not in linked))}
    pairs = [(numbers[start], numbers[end]) for start, end in edges]
    spots: dict[Any, Point] = {}  # column and row
    onward: dict[Any, list[Any]] = {}
    rows = 0.0
    groups = fast_sugiyama.from_edges(pairs, vertex_spacing=UNIT, dummy_size=0.2)
    for group, (places, _, _, links) in enumerate(groups):
        # A long link bends at unnamed nodes, which each group numbers afresh.
        keys = {n: n if int(n) < len(linked) else (group, n) for n, _ in places}
        first, top = max(y for _, (_, y) in places), min(x for _, (x, _) in places)
        for n, (x, y) in places:
            spots[keys[n]] = round((first - y) / UNIT), rows + (x - top) / UNIT
        for start, end in links or ():
            onward.setdefault(keys[start], []).append(keys[end])
        rows = max(row for _, row in spots.values()) + 1
    for number in range(len(linked), len(names)):
        spots[number], rows = (0, rows), rows + 1
    return _in_pixels(spots, onward, dict(enumerate(numbers)), rows)


def _in_pixels(
    spots: dict[Any, Point], onward: dict[Any, list[Any]], named: dict[int, str], rows: float
) -> Layout:
    widths = dict.fromkeys(sorted({column for column, _ in spots.values()}), 0.0)
    for index, name in named.items():
        column = spots[index][0]
        widths[column] = max(widths[column], len(short(name)) * LETTER + PADDING)
    lefts, edge = {}, 2.0
    for column, width in widths.items():
        lefts[column], edge = edge, edge + width + GAP

    def box(index: Any) -> tuple[float, float, float]:
        column, row = spots[index]
        return lefts[column], MARGIN + 4 + row * ROW, widths[column]

    paths = {}
    for start, name in named.items():
        for index in onward.get(start, ()):
            left, middle, width = box(start)
            points = [(left + width, middle)]
            while index not in named:
                left, middle, width = box(index)
                points += [(left, middle), (left + width, middle)]
                (index,) = onward[index]
            paths[name, named[index]] = [*points, box(index)[:2]]
    boxes = {name: box(index) for index, name in named.items()}
    return Layout(edge - GAP + MARGIN, (rows - 1) * ROW + 2 * MARGIN + 4, boxes, paths)
