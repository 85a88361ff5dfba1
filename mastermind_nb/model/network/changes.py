"""Changes that happen whole or not at all, are announced in order, and can be undone."""

import logging
import reprlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

from traitlets import All, Bunch, Undefined
from traitlets.traitlets import parse_notifier_name

from .formula import FormulaError, same
from .graph import INVALIDATE, Graph
from .history import Edits, History, Step
from .traits import NameRefused

STEP = "step"  # the type of the event that follows every change
MAX_OBSERVER_CHANGES = 1000


class ChangingGraph(Graph):
    _early_observers: tuple[Any, ...] = ()

    def __init__(self, inputs: Edits) -> None:
        super().__init__(inputs)
        self._state: dict[str, Any] = {"history": History(), "staged": {}, "labels": ()}
        self._depth = self._holds = 0
        self._touched: dict[str, None] = {}
        self._told: dict[str, Any] = {}
        self._events: deque[Bunch] = deque()
        self._observer_changes = 0
        self._edited: tuple[str, ...] = ()

    def _settle(self, inputs: Edits, edits: Edits) -> Edits:
        """All the inputs after these edits. Subclasses validate here, raising ValueError."""
        return {**inputs, **edits}

    def _start_with(self, inputs: Edits) -> None:
        """Set the first inputs, with no step in the history, honouring a subclass's `@default`."""
        self._check_inputs(inputs)
        tables = (vars(cls).get("_trait_default_generators", {}) for cls in type(self).__mro__)
        defaulted = {name for table in tables for name in table} & self._inputs.keys()
        defaults = {name: self.trait_defaults(name) for name in defaulted - inputs.keys()}
        self._inputs.update(self._validated({**defaults, **inputs}))

    def _validated(self, edits: Edits) -> Edits:
        """`_settle`, and then a subclass's `@validate` for each input that would change."""
        settled, amended = self._settle(self._inputs, edits), dict[str, Any]()
        for name in settled:
            if name in self._trait_validators and not same(self._inputs[name], settled[name]):
                value = self._traits[name]._cross_validate(self, settled[name])
                amended |= {} if same(value, settled[name]) else {name: value}
        return self._settle(self._inputs, {**edits, **amended}) if amended else settled

    @property
    def history(self) -> History:
        return self._state["history"]

    def undo(self) -> None:
        """Take back the last change, with whatever observers did in answer to it."""
        with self._lock:
            if self.history.position == 0:
                raise ValueError("There is nothing to undo.")
            self.go_to(self.history.position - 1)

    def redo(self) -> None:
        """Repeat the last change that was undone."""
        with self._lock:
            if self.history.position == len(self.history.steps):
                raise ValueError("There is nothing to redo.")
            self.go_to(self.history.position + 1)

    def go_to(self, position: int) -> None:
        """Undo or redo until this many steps of `history` are applied."""
        with self._change(record=False):
            steps, now = self.history
            if self._depth > 1:
                raise ValueError("Undo and redo cannot be part of another change.")
            if position not in range(len(steps) + 1):
                raise ValueError(f"The history runs from 0 to {len(steps)}, not {position!r}.")
            for step in reversed(steps[position:now]):
                self._apply(step.before)
            for step in steps[now:position]:
                self._apply(step.after)
            self._put(self._state, "history", History(steps, position))

    @contextmanager
    def hold_trait_notifications(self) -> Iterator[None]:
        """Make several edits one change. They need only agree with each other at the end."""
        with self._change():
            try:
                self._holds += 1
                yield
            finally:
                self._holds -= 1
            if not self._holds:
                self._settle_staged()

    def observe(self, handler: Callable[..., Any], names: Any = All, type: Any = "change") -> None:
        if "_lock" not in vars(self):  # a subclass's @observe, which comes before __init__
            self._early_observers = (*self._early_observers, (handler.__get__(self), names, type))
            return
        with self._lock:
            chosen = [name for name in parse_notifier_name(names) if not self._is_plain(name)]
            wanted = self._names() if All in chosen else [self._known(name) for name in chosen]
            if type in ("change", All):
                for name in wanted:
                    if not self._observers(name, "change"):
                        self._told[name] = self._pull(name)
                if self._depth:
                    self._touched |= dict.fromkeys(wanted)
            super().observe(handler, names, type)

    def unobserve_all(self, name: Any = All) -> None:
        """Remove the observers, but not the links that hold the network and its views together."""
        for key, by_type in self._trait_notifiers.items():
            if name in (All, key):
                for kind in by_type.keys() - {INVALIDATE, STEP}:
                    del by_type[kind]

    def _read(self, name: str) -> Any:
        with self._lock:
            if name in self._inputs:
                return self._state["staged"].get(name, self._inputs[name])
            self._settle_staged()
            value = self._pull(name)
        if isinstance(value, FormulaError):
            raise value.with_traceback(None)
        return value

    def _check_inputs(self, names: Iterable[str]) -> None:
        for name in names:
            if self._known(name) not in self._inputs:
                raise NameRefused(
                    f"{name} is derived, so it cannot be assigned; "
                    f"give it a new formula with define({name!r}, ...)."
                )

    def _edit(self, edits: Edits, label: str = "") -> None:
        self._check_inputs(edits)
        with self._change(label):
            self._put(self._state, "staged", self._state["staged"] | dict(edits))
            with suppress(ValueError) if self._holds else nullcontext():
                self._settle_staged()
            if not label:
                self._label(", ".join(map(self._say_input, edits)))

    def _say_input(self, name: str) -> str:
        if self._traits[name].metadata.get("private"):
            return f"{name} changed"
        value = self._read(name)
        return f"{name} = {getattr(value, '__name__', None) or reprlib.repr(value)}"

    def _settle_staged(self) -> None:
        if staged := self._state["staged"]:
            settled = self._validated(staged)
            self._apply({n: v for n, v in settled.items() if not same(self._inputs[n], v)})
            self._put(self._state, "staged", {})

    def _apply(self, edits: Edits) -> None:
        if edits:
            self._edited, self._recomputed = tuple(edits), {}
        for name, value in edits.items():
            self._put(self._inputs if name in self._inputs else self._formulas, name, value)
            self._put(self._fresh, name, Undefined)
        self._touched |= dict.fromkeys(self._invalidate(edits))

    def _label(self, label: str) -> None:
        if label:
            self._put(self._state, "labels", (*self._state["labels"][:3], label))

    @contextmanager
    def _change(self, label: str = "", *, record: bool = True) -> Iterator[None]:
        with self._lock:
            self._check_may_change()
            self._attach_early_observers()
            outermost = self._journal is None
            journal = self._journal = [] if self._journal is None else self._journal
            mark, depth, history = len(journal), self._depth, self.history
            try:
                self._depth = depth + 1
                self._label(label)
                yield
                if depth == 0:
                    if record:
                        self._record(journal[mark:], merge=not outermost)
                    self._announce(stepped=self.history is not history)
            except BaseException:
                self._roll_back(mark)
                if depth == 0:
                    self._announce(stepped=False)
                raise
            finally:
                self._depth = depth
                if outermost:
                    try:
                        self._deliver()
                    finally:
                        self._journal, self._observer_changes = None, 0

    def _attach_early_observers(self) -> None:
        early, self._early_observers = self._early_observers, ()
        for arguments in early:
            self.observe(*arguments)

    def _check_may_change(self) -> None:
        if self._computing:
            raise ValueError("A formula only returns a value; use an observer to make changes.")
        if self._journal is not None and not self._depth:
            self._observer_changes += 1
            if self._observer_changes > MAX_OBSERVER_CHANGES:
                raise ValueError(
                    f"Observers kept triggering each other and were stopped after "
                    f"{MAX_OBSERVER_CHANGES:,} changes; each should write only when it must."
                )

    def _record(self, writes: list[tuple[dict[str, Any], str, Any]], *, merge: bool) -> None:
        before: dict[str, Any] = {}
        for store, name, old in writes:
            if store is self._inputs or store is self._formulas:
                before.setdefault(name, old)
        after = {n: self._inputs.get(n, self._formulas.get(n, Undefined)) for n in before}
        label = ", ".join(self._state["labels"])
        self._put(self._state, "labels", ())
        if all(same(before[name], after[name]) for name in before):
            return
        open_step = self._state.get("open step") if merge else None
        self._put(self._state, "history", self.history.then(Step(label, before, after), open_step))
        self._state["open step"] = self.history.steps[-1]

    def _roll_back(self, mark: int) -> None:
        while self._journal and len(self._journal) > mark:
            self._store(*self._journal[-1])
            self._journal.pop()

    def _announce(self, *, stepped: bool) -> None:
        """Recompute what is observed, and queue an event for each value that changed."""
        watched = [n for n in self._touched if n in self._traits and self._observers(n, "change")]
        values = [self._pull(name) for name in watched]
        for name, new in zip(watched, values, strict=True):
            old = self._told.get(name, Undefined)
            if not same(old, new):
                kind = "error" if isinstance(new, FormulaError) else "change"
                self._events.append(Bunch(type=kind, name=name, old=old, new=new, owner=self))
                self._told[name] = new
        if stepped:
            self._events.append(Bunch(type=STEP, name="history", new=self.history, owner=self))
        self._touched = {}

    def _deliver(self) -> None:
        """Tell every observer, first event first, and then raise the first error."""
        errors: list[Exception] = []
        try:
            self._drain(errors)
        except BaseException:
            # Interrupted: take the change back, and tell the observers so. They may not write.
            self._touched = dict.fromkeys(self._names())
            self._roll_back(0)
            self._announce(stepped=True)
            self._observer_changes = MAX_OBSERVER_CHANGES
            with suppress(BaseException):
                self._drain([])
            raise
        finally:
            self._events.clear()
            self._state.pop("open step", None)
        if errors:
            errors[0].add_note("An observer raised this. The change itself was made.")
            for other in dict.fromkeys(map(repr, errors[1:])):
                errors[0].add_note(f"Another observer raised {other}.")
            raise errors[0]

    def _drain(self, errors: list[Exception]) -> None:
        while self._events:
            event = self._events.popleft()
            observers = self._observers(event.name, event.type)
            if event.type == "error" and not observers:
                logging.getLogger(__name__).warning("%s", event.new)
            for observer in observers:
                try:
                    observer(event)
                except Exception as error:
                    errors.append(error)

    def _observers(self, name: str, kind: str) -> list[Callable[[Bunch], Any]]:
        names: Iterable[Any] = (name, All)
        tables = [self._trait_notifiers.get(key, {}) for key in names]
        return [f for table in tables for key in (kind, All) for f in table.get(key, ())]
