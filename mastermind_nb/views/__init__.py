"""Live views of a game. Each function gives the game's one widget of that kind."""

from ..model.game import Game
from .panels.board import Board
from .panels.chart import ChartPanel
from .panels.coach import Coach
from .panels.codes import Codes
from .panels.dashboard import Dashboard
from .panels.modeller import Modeller
from .panels.port import Port
from .panels.review import ReviewPanel
from .panels.settings import Settings
from .panels.written import WrittenGame
from .stage import stage_of

__all__ = [
    "board",
    "chart",
    "coach",
    "codes",
    "dashboard",
    "modeller",
    "paste_box",
    "port",
    "review",
    "settings",
]


def dashboard(game: Game, *, modeller: bool = True) -> Dashboard:
    """The board, the port and a tab for each other panel. `modeller=False` shows no code."""
    return stage_of(game).view(Dashboard, modeller)


def board(game: Game) -> Board:
    return stage_of(game).view(Board)


def port(game: Game) -> Port:
    """What each peg can still be."""
    return stage_of(game).view(Port)


def chart(game: Game) -> ChartPanel:
    return stage_of(game).view(ChartPanel)


def codes(game: Game) -> Codes:
    """The remaining codes, a page at a time."""
    return stage_of(game).view(Codes)


def coach(game: Game) -> Coach:
    return stage_of(game).view(Coach)


def review(game: Game) -> ReviewPanel:
    return stage_of(game).view(ReviewPanel)


def modeller(game: Game) -> Modeller:
    """The observables, the dependency map and the history."""
    return stage_of(game).view(Modeller)


def paste_box(game: Game) -> WrittenGame:
    """Read a written-down game into this one, or copy this one out."""
    return stage_of(game).view(WrittenGame)


def settings(game: Game) -> Settings:
    return stage_of(game).view(Settings)
