"""Changes that happen whole or not at all, are announced in order, and can be undone."""

import reprlib
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import nullcontext, suppress
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from traitlets import All, EventHandler
from traitlets.traitlets import parse_notifier_name

from .blocks import Block
from .graph import Graph
from .history import Edits, History, Step
from .jobs import Job
from .locks import ChangeLock
from .observers import OF_VALUES, STEP, Observer, Observers, Round
from .state import Cell, State, thread
from .values import detached, same

T = TypeVar("T")


class Draft(NamedTuple):
    """The next state, which only the thread that is building it can see."""

    state: State
    names: frozenset[str] = frozenset()  # the inputs and formulas to record as edited
    labels: tuple[str, ...] = ()
    holding: bool = False
    staged: Edits = MappingProxyType({})  # edits in a hold that do not yet agree with each other
    restored: bool = False  # whether it was recorded earlier, so observers may not alter it


class UnderWay(threading.local):
    """This thread's change. Clearing these runs no Python, so no interrupt can get in first."""

    draft: Draft | None = None
    round: Round | None = None


class ChangingGraph(Graph):
    def setup_instance(self, /, *args: Any, **kwargs: Any) -> None:
        self._lock = ChangeLock()  # for changes only: widget callbacks run beside a cell
        self._mine, self._observers = UnderWay(), Observers()
        self._jobs: WeakValueDictionary[int, Job] = WeakValueDictionary()
        self._class_observers: list[tuple[Any, ...]] = []
        super().setup_instance(*args, **kwargs)

    def undo(self) -> None:
        """Take back the last change, with whatever observers did in answer to it."""
        self._travel(lambda history: history.position - 1, "There is nothing to undo.")

    def redo(self) -> None:
        """Repeat the last change that was undone."""
        self._travel(lambda history: history.position + 1, "There is nothing to redo.")

    def go_to(self, position: int) -> None:
        """Undo or redo until this many steps of `history` are applied."""
        self._travel(lambda _: position)

    def hold_trait_notifications(self) -> Any:
        """Make several edits one change. They need only agree with each other at the end."""
        return Block(self._changing("", hold=True))

    def in_background(self, work: Callable[[], Any], done: Callable[[Any], Any]) -> Job:
        """Read the network on another thread, held still. The next change cancels the job.

        Unless it is cancelled, `done` gets what `work` returned, or the exception that it raised.
        """
        state = self._state

        def held_work() -> Any:
            self._held.state = state
            try:
                return work()
            finally:
                self._held.state = None

        job = Job(held_work, done)
        self._jobs[id(job)] = job
        job.start()
        if self._state is not state:
            job.cancel()
        return job

    def observe(self, handler: Callable[..., Any], names: Any = All, type: Any = "change") -> None:
        if isinstance(handler, EventHandler):  # a subclass's @observe, which precedes __init__
            self._class_observers.append((handler.__get__(self), names, type))
            return
        keys: list[Any] = [n if n is All else self._known(n) for n in parse_notifier_name(names)]
        wanted = (self._names() if All in keys else keys) if type in OF_VALUES else []
        while True:
            state = self._now()
            heard = {name: state.pull(name, self) for name in wanted}
            with self._lock.held() if wanted else nullcontext():
                self._held.state = None
                if self._now() is state:
                    for key in keys:
                        self._observers.add(key, Observer(handler, type, heard))
                    return

    def unobserve(self, handler: Any, names: Any = All, type: Any = "change") -> None:
        for key in parse_notifier_name(names):
            self._observers.remove(key, lambda o: o.kind == type and handler in (o.handler, None))

    def unobserve_all(self, name: Any = All) -> None:
        """Remove the observers, but not the links that hold the network and its views together."""
        for key in list(self._observers.by_name) if name is All else [name]:
            self._observers.remove(key, lambda observer: observer.kind != STEP)

    def _own_observers(self) -> list[tuple[Callable[..., Any], Any, Any]]:
        """The arguments of each `observe` that stands, apart from those of views."""
        tables = self._observers.by_name.copy().items()
        found = [(o.handler, name, o.kind) for name, observers in tables for o in observers]
        return [entry for entry in (*self._class_observers, *found) if entry[2] != STEP]

    def _settled(self, inputs: Edits, edits: Edits) -> Edits:
        """All the inputs after these edits. It raises ValueError to refuse them."""
        raise NotImplementedError

    def _seen(self) -> State:
        draft = self._mine.draft
        return draft.state if draft else super()._seen()

    def _cell(self, name: str) -> Cell:
        if (draft := self._mine.draft) and draft.staged and not thread.run:
            if name in draft.staged:
                return Cell(draft.staged[name], None, self._tagged(name, "private"))
            if name not in draft.state.inputs:
                self._settle_staged()
        return super()._cell(name)

    def _change(self, edit: Callable[[], T], label: str = "") -> T:
        """Run `edit` as one change. An interrupt can strand a `with`, but not this `finally`."""
        change = self._changing(label)
        try:
            for _ in change:
                result = edit()
            return result
        finally:
            change.close()

    def _edit(self, edits: Edits, label: str = "") -> None:
        def stage() -> None:
            self._redraft(staged={**self._draft.staged, **edits})
            with suppress(ValueError) if self._draft.holding else nullcontext():
                self._settle_staged()
            if not label:
                self._redraft(labels=(*self._draft.labels[:3], *map(self._say_input, edits)))

        self._change(stage, label)

    def _apply(self, edits: Edits) -> None:
        if edits and self._mine.round:
            state, expired = self._after(self._draft.state, edits)
            self._mine.round.touched |= dict.fromkeys(expired)
            self._redraft(state=state, names=self._draft.names | edits.keys())

    @property
    def _draft(self) -> Draft:
        assert self._mine.draft, "only a change has a draft"
        return self._mine.draft

    def _redraft(self, **fields: Any) -> None:
        self._mine.draft = self._draft._replace(**fields)

    def _say_input(self, name: str) -> str:
        if (cell := self._cell(name)).private:
            return f"{name} changed"
        return f"{name} = {getattr(cell.value, '__name__', None) or reprlib.repr(cell.value)}"

    def _settle_staged(self) -> None:
        if staged := self._draft.staged:
            old = self._draft.state.inputs
            new = self._settled(old, staged)
            # Assigning the very same function or list says that it may have been altered.
            moved = (name for name in new if name in staged or new[name] is not old.get(name))
            self._apply({n: new[n] for n in moved if n not in old or not same(old[n], new[n])})
            self._redraft(staged={})

    def _travel(self, destination: Callable[[History], int], refusal: str = "") -> None:
        if self._mine.draft:
            raise ValueError("Undo and redo cannot be part of another change.")

        def restore() -> None:
            history = self._draft.state.history
            position = destination(history)
            if refusal and position not in range(len(history.steps) + 1):
                raise ValueError(refusal)
            self._apply({name: detached(old) for name, old in history.edits_to(position).items()})
            state = self._draft.state.with_history(history._replace(position=position))
            self._redraft(state=state, names=frozenset(), restored=True)

        self._change(restore)

    def _changing(self, label: str, *, hold: bool = False) -> Generator[None, None, None]:
        """Yields once, for the edits. Whoever holds the lock may join the change under way."""
        if any(thread.runs(self)):
            raise ValueError("A formula only returns a value; use an observer to make changes.")
        outer_run, telling = thread.run, Round(self, self._observers)
        followers = [] if outer_run else _alive(self._followers)
        try:
            if outer_run:
                outer_run.scratch.add(self)
            thread.run = self._held.state = None
            with self._lock.held():
                if self._mine.round:
                    yield from self._drafting(self._mine.round, label, hold, answers=True)
                else:
                    yield from self._leading(telling, label, hold)
            self._conclude(telling, followers)
        except BaseException:
            self._conclude(telling, followers)
            raise
        finally:
            thread.run = outer_run
        telling.raise_errors()

    def _leading(self, telling: Round, label: str, hold: bool) -> Iterator[None]:
        while self._class_observers:
            self.observe(*self._class_observers[0])
            del self._class_observers[0]
        before = self._state
        try:
            self._mine.round = telling
            yield from self._drafting(telling, label, hold, answers=False)
            telling.tell()
        except BaseException:
            self._mine.draft, self._state = None, before
            with suppress(BaseException):
                telling.start_again(before, self._names())
            raise
        finally:
            self._mine.round = None

    def _drafting(self, telling: Round, label: str, hold: bool, *, answers: bool) -> Iterator[None]:
        outer = self._mine.draft
        if answers and not outer:
            telling.count_answer()
        draft = outer or Draft(self._state)
        labels = (*draft.labels[:3], label) if label else draft.labels
        try:
            self._mine.draft = draft._replace(labels=labels, holding=draft.holding or hold)
            yield
            if hold and not draft.holding:
                self._settle_staged()
            draft = self._draft._replace(holding=draft.holding)
            outer = outer and draft
        finally:
            self._mine.draft = outer
        if not outer and not telling.restoring:
            self._commit(draft, telling)

    def _commit(self, draft: Draft, telling: Round) -> None:
        old, state = self._state, draft.state
        names = sorted(draft.names)
        before, after = ({name: s.source(name) for name in names} for s in (old, state))
        if not all(before[n] is after[n] or same(before[n], after[n]) for n in names):
            step = Step(", ".join(draft.labels[:4]), before, after)
            state = state.with_history(state.history.then(step, telling.step))
            telling.step = state.history.steps[-1]
        if state is not old:
            telling.stepped, self._state = True, state
            for job in _alive(self._jobs):
                job.cancel()
        telling.announce(state, restored=draft.restored)

    def _conclude(self, telling: Round, followers: list[Any]) -> None:
        """Views and other networks follow once the lock is free, so they delay no other change."""
        if telling.stepped:
            for follower in followers:
                telling.call(follower._catch_up)
            telling.tell_of_step()

    def _catch_up(self) -> None:
        """Tell the observers of formulas that read another network, which has changed."""

        def touch() -> None:
            if self._mine.round:
                cells = self._state.cells.copy()
                self._mine.round.touched |= {name: None for name in cells if cells[name].elsewhere}

        self._change(touch)
        Round(self, self._observers).tell_of_step()


def _alive(things: WeakValueDictionary[int, T]) -> list[T]:
    """Safe while another thread adds to them."""
    return [thing for reference in things.valuerefs() if (thing := reference()) is not None]
