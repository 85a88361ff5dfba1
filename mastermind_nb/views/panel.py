"""The widget behind every panel: Python draws the HTML, and clicks come back as method calls."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from importlib.resources import files
from typing import Any

import anywidget
from markupsafe import Markup
from traitlets import Bool, Unicode

from ..core.words import say_error
from .fallbacks import Fallbacks
from .html import note
from .stage import GameStage

QUIET = 0.04  # seconds without a change before a slow panel redraws


def static(*names: str) -> str:
    return "\n".join((files(__package__) / "static" / name).read_text("utf-8") for name in names)


class Panel(Fallbacks, anywidget.AnyWidget):
    _esm = static("panel.js") + "export default { render: mount };"
    _css = static("panel.css")

    title = Unicode().tag(sync=True)
    html = Unicode().tag(sync=True)
    busy = Bool().tag(sync=True)

    def __init__(self, title: str) -> None:
        self.viewers: set[str] = set()
        self.error = ""
        self._stale = False
        super().__init__(title=title)
        self.on_msg(self._receive)
        self.refresh()

    def draw(self) -> Markup:
        raise NotImplementedError

    def refresh(self) -> None:
        with self._held_still():
            self._stale = False
            self.html = self._attempt_draw()

    def act(self, name: str, *arguments: Any) -> bool:
        """Do what a click asks. An error shows on the panel, as a notebook would hide it."""
        return self._attempt(lambda: getattr(self, f"on_{name}")(*arguments))

    def watch(self, viewer: str, on_screen: bool) -> None:
        (self.viewers.add if on_screen else self.viewers.discard)(viewer)

    def close(self) -> None:
        if self.comm is not None:
            self.viewers.clear()
            self.layout.close()
        super().close()

    def _attempt(self, job: Callable[[], Any]) -> bool:
        self.error, self._stale = "", True
        try:
            job()
        except Exception as error:
            self.error, self._stale = say_error(error), True
        if self._stale:
            self.refresh()
        return not self.error

    def _attempt_draw(self) -> str:
        try:
            return str(self.draw())
        except Exception as error:  # a user's formula can raise, or return anything
            return str(note(say_error(error), error=True))

    def _held_still(self) -> AbstractContextManager[Any]:
        return nullcontext()

    def _receive(self, _: Any, message: dict[str, Any], buffers: Any) -> None:
        if "act" in message:
            self.act(*message["act"])
            self.send({"answers": message["id"], "refusal": self.error})
        else:
            self.watch(message["viewer"], message["on_screen"])


class GamePanel(Panel):
    """Redrawn as part of every change to its game."""

    def __init__(self, stage: GameStage, title: str) -> None:
        self.stage, self.game, self.attention = stage, stage.game, stage.attention
        super().__init__(title)

    def follow(self) -> None:
        self.error = ""
        self.refresh()

    def redraw_with(self, *names: str) -> None:
        self.attention.observe(lambda _: self.refresh(), names)

    def _held_still(self) -> AbstractContextManager[Any]:
        return self.game.held_still()


class SlowPanel(GamePanel):
    """Redrawn on another thread, and only while on screen, so that it never delays the board."""

    def __init__(self, stage: GameStage, title: str) -> None:
        self._turnstile, self._drawing, self._behind = threading.Lock(), False, True
        super().__init__(stage, title)

    def refresh(self) -> None:
        with self._turnstile:
            self._stale, self._behind = False, True
            if not self.viewers:
                self.html = ""
            elif not self._drawing:
                self._drawing = True
                threading.Thread(target=self._catch_up, daemon=True).start()

    def watch(self, viewer: str, on_screen: bool) -> None:
        super().watch(viewer, on_screen)
        if self._behind:
            self.refresh()

    def _catch_up(self) -> None:
        while self._take_turn():
            time.sleep(QUIET if self.html else 0)
            if not self._behind:
                self.busy = True
                html = self._attempt_draw()
                if not self._behind:  # or else it may mix two states of the game
                    self.html = html

    def _take_turn(self) -> bool:
        with self._turnstile:
            self._drawing = self._behind and bool(self.viewers)
            if self._drawing:
                self._behind = False
            else:
                self.busy = False
            return self._drawing
