"""The board and the port, with the other panels behind tabs."""

from collections.abc import Callable
from contextlib import suppress

import ipywidgets
from markupsafe import Markup

from ..boxes import Container
from ..html import button, tag
from ..panel import Panel
from ..pictures import png, side_by_side
from ..stage import GameStage
from .board import Board
from .chart import ChartPanel
from .coach import Coach
from .codes import Codes
from .modeller import Modeller
from .port import Port
from .review import ReviewPanel
from .settings import Settings
from .written import WrittenGame

TABS = {
    "Chart": ChartPanel,
    "Codes": Codes,
    "Coach": Coach,
    "Review": ReviewPanel,
    "Modeller": Modeller,
    "Paste": WrittenGame,
    "Settings": Settings,
}


class Tabs(Panel):
    def __init__(self, names: list[str], show: Callable[[str], None]) -> None:
        self.names, self.chosen, self._show = names, names[0], show
        super().__init__("Panels")

    def on_choose(self, name: str) -> None:
        self._show(name)
        self.chosen = name

    def draw(self) -> Markup:
        tabs = (
            button(n, "choose", n, look="tab", aria_pressed=n == self.chosen) for n in self.names
        )
        return tag("div.tabs", tabs)

    def text(self) -> str:
        return " | ".join(self.names)


class Dashboard(Container):
    """A panel is made when its tab is first chosen, and works only while it is shown."""

    def __init__(self, stage: GameStage, modeller: bool) -> None:
        self.stage, self.board, self.port = stage, stage.view(Board), stage.view(Port)
        self.tabs = Tabs([name for name in TABS if modeller or name != "Modeller"], self._show)
        self._side = ipywidgets.Box(_dom_classes=["mm-side"])
        self._show(self.tabs.chosen)
        super().__init__([self.board, self._side], "mm-dashboard")

    def text(self) -> str:
        with self.stage.game.held_still():
            return f"{self.board!r}\n{self.port!r}"

    def picture(self) -> bytes:
        images = [self.board.image()]
        with suppress(ValueError):  # the text names the formula that failed
            images.append(self.port.image())
        return png(side_by_side(images))

    def _show(self, name: str) -> None:
        self._side.children = [self.port, self.tabs, self.stage.view(TABS[name])]
