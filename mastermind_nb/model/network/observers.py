"""Who observes a network, and what each has heard so far."""

import logging
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from traitlets import All, Bunch, Undefined

from .formula import FormulaError
from .history import Step
from .state import Cell, State
from .values import same

STEP = "step"  # the type of the event that follows every change
OF_VALUES = ("change", "error", All)  # the types whose observers keep a value up to date
MAX_OBSERVER_CHANGES = 1000
UNHEARD = Cell(Undefined, Undefined)


class Runaway(ValueError):
    def __str__(self) -> str:
        return (
            f"Observers kept triggering each other and were stopped after "
            f"{MAX_OBSERVER_CHANGES:,} changes; each should write only when it must."
        )


class Observer(NamedTuple):
    """Is told of the difference from what it last heard, so an interrupt cannot leave it behind."""

    handler: Callable[..., Any]
    kind: Any
    heard: dict[str, Cell]


class Observers:
    def __init__(self) -> None:
        self.by_name: dict[Any, tuple[Observer, ...]] = {}

    def add(self, name: Any, observer: Observer) -> None:
        others = self.by_name.get(name, ())
        if not any(o.handler == observer.handler and o.kind == observer.kind for o in others):
            self.by_name[name] = (*others, observer)

    def remove(self, name: Any, unwanted: Callable[[Observer], bool]) -> None:
        self.by_name[name] = tuple(o for o in self.by_name.get(name, ()) if not unwanted(o))

    def of(self, name: str, *kinds: Any) -> list[Observer]:
        found = self.by_name.get(name, ()) + self.by_name.get(All, ())
        return [observer for observer in found if observer.kind in kinds]


class Round:
    """The telling of one change, and of those that its observers make in answer."""

    def __init__(self, network: Any, observers: Observers) -> None:
        self.network, self.observers = network, observers
        self.touched: dict[str, None] = {}
        self.step: Step | None = None  # the step of the history that further changes join
        self.restoring = False  # whether observers are hearing of a state that must stay as it is
        self.stepped = False
        self.errors: list[Exception] = []
        self._answers = 0
        self._queue: deque[tuple[str, Cell, bool]] = deque()

    def count_answer(self) -> None:
        self._answers += 1
        if self._answers > MAX_OBSERVER_CHANGES:
            raise Runaway

    def announce(self, state: State, *, restored: bool) -> None:
        """Recompute what is touched and observed, and queue it."""
        touched, self.touched = self.touched, {}
        for name in touched:
            if name in state and name[0] != "_" and self.observers.of(name, *OF_VALUES):
                self._queue.append((name, state.pull(name, self.network), restored))

    def tell(self) -> None:
        """First event first, so that an observer which writes cannot reorder them."""
        while self._queue:
            name, cell, self.restoring = self._queue.popleft()
            self._tell_of(name, cell)

    def start_again(self, state: State, names: Iterable[str]) -> None:
        self._queue.clear()
        self.touched = dict.fromkeys(names)
        self.announce(state, restored=True)
        self.tell()

    def tell_of_step(self) -> None:
        event = Bunch(type=STEP, name="history", new=self.network.history, owner=self.network)
        for observer in self.observers.of("history", STEP, All):
            self.call(observer.handler, event)

    def raise_errors(self) -> None:
        if self.errors:
            first, *others = self.errors
            first.add_note("An observer raised this. The change itself was made.")
            for other in dict.fromkeys(map(repr, others)):
                first.add_note(f"Another observer raised {other}.")
            raise first

    def _tell_of(self, name: str, cell: Cell) -> None:
        kind = "error" if isinstance(cell.value, FormulaError) else "change"
        unheeded = False
        for observer in self.observers.of(name, *OF_VALUES):
            old = observer.heard.get(name, UNHEARD)
            observer.heard[name] = cell
            if old.version is cell.version or same(old.value, cell.value):
                continue
            if observer.kind in (kind, All):
                values = {"old": old.value, "new": cell.value}
                event = Bunch(type=kind, name=name, owner=self.network, **values)
                self.call(observer.handler, event)
            else:
                unheeded = kind == "error"
        if unheeded and not self.observers.of(name, "error", All):
            logging.getLogger(__name__).warning("%s", cell.value)

    def call(self, handler: Callable[..., Any], *arguments: Any) -> None:
        """Its error waits until everyone else has been told."""
        try:
            handler(*arguments)
        except Exception as error:
            # While a state is restored, an observer that writes until it is content never is.
            if not (self.restoring and isinstance(error, Runaway)):
                self.errors.append(error)
