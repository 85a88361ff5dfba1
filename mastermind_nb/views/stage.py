"""The views of one game, and the limit on how many games keep theirs."""

from collections.abc import Callable
from typing import Any, TypeVar

from traitlets import HasTraits, Int, Tuple, Unicode

from ..core.words import quoted
from ..model.game import Game
from ..model.network import STEP

# ipywidgets keeps a widget, and so its game, until it is closed.
MAX_OFF_SCREEN = 20

T = TypeVar("T")

_recent: dict[int, "Stage"] = {}


class Stage:
    """The widgets that show one subject. There is one of each kind, however often it is shown."""

    def __init__(self, subject: Any) -> None:
        self.subject = subject
        self.widgets: dict[tuple[Any, ...], Any] = {}

    @classmethod
    def of(cls, subject: Any) -> Any:
        key = id(subject)
        stage = _recent[key] = _recent.pop(key) if key in _recent else cls(subject)
        off_screen = [key for key, other in _recent.items() if not other.on_screen]
        for key in off_screen[:-MAX_OFF_SCREEN]:
            _recent.pop(key).close()
        return stage

    @property
    def on_screen(self) -> bool:
        return any(getattr(widget, "viewers", None) for widget in list(self.widgets.values()))

    def view(self, kind: Callable[..., T], *options: Any) -> T:
        key = (kind, *options)
        if key not in self.widgets or self.widgets[key].comm is None:
            self.widgets[key] = kind(self, *options)
        return self.widgets[key]

    def close(self) -> None:
        while self.widgets:
            self.widgets.popitem()[1].close()


class Attention(HasTraits):
    """What the user is looking at. The panels share it, and it is no part of the game."""

    draft = Unicode()  # the row being composed, with wildcards
    highlight = Tuple()  # turns
    revealed_seed = Int(None, allow_none=True)
    previewers = Int()


class GameStage(Stage):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.game, self.attention = game, Attention()
        game.observe(self._follow, type=STEP)

    @property
    def revealed(self) -> bool:
        return self.attention.revealed_seed == self.game.seed

    def reveal(self, shown: bool) -> None:
        self.attention.revealed_seed = self.game.seed if shown else None

    def close(self) -> None:
        self.game.unobserve(self._follow, type=STEP)
        super().close()

    def _follow(self, _: Any) -> None:
        self.attention.highlight = ()
        for widget in list(self.widgets.values()):
            if widget.comm is not None:
                widget.follow()


def check_game(game: Any) -> Game:
    if not isinstance(game, Game):
        raise ValueError(f"This needs one Game, not {quoted(game)}.")
    return game


def stage_of(game: Game) -> GameStage:
    return GameStage.of(check_game(game))
