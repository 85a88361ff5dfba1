"""Lazy values joined by `observe` links that only invalidate."""

import threading
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from operator import is_
from typing import Any, NamedTuple

from traitlets import Bunch, HasTraits, Undefined

from .formula import Formula, FormulaError, same
from .traits import Derived, Input, unknown

INVALIDATE = "invalidate"  # the type of event that travels along a link


class Link(NamedTuple):
    """The observer on one edge."""

    dependent: str

    def __call__(self, event: Bunch) -> None:
        if event.owner.is_computed(self.dependent):
            event.owner._put(event.owner._fresh, self.dependent, Undefined)
            event.expired.append(self.dependent)


class Cell(NamedTuple):
    formula: Formula
    arguments: tuple[Any, ...]
    value: Any


class Graph(HasTraits):
    def __init__(self, inputs: Mapping[str, Any]) -> None:
        self._lock = threading.RLock()  # widget callbacks can run beside a cell
        self._inputs = dict(inputs)
        self._formulas: dict[str, Formula] = {}
        self._cells: dict[str, Cell] = {}
        self._fresh: dict[str, bool] = {}
        self._recomputed: dict[str, None] = {}
        self._computing: list[str] = []
        self._journal: list[tuple[dict[str, Any], str, Any]] | None = None
        # Shadowing the class's table gives an instance traits of its own without a new class.
        self._traits = dict(self._traits)
        for name, trait in self._traits.items():
            if isinstance(trait, Derived):
                self._store(self._formulas, name, trait.formula)

    def held_still(self) -> AbstractContextManager[Any]:
        """No other thread can make a change inside this `with` block."""
        return self._lock

    def is_computed(self, name: str) -> bool:
        """Whether reading an observable would cost nothing."""
        return name in self._fresh or name in self._inputs

    def dependents(self, name: str) -> tuple[str, ...]:
        """The observables that are linked directly to this one."""
        return tuple(link.dependent for link in self._links(self._known(name)))

    def _links(self, name: str) -> list[Link]:
        return self._trait_notifiers.get(name, {}).get(INVALIDATE, [])

    def _is_plain(self, name: Any) -> bool:
        """Whether this is a subclass's ordinary trait, which traitlets looks after."""
        return (
            isinstance(name, str)
            and name in self._traits
            and not isinstance(self._traits[name], Input)
        )

    def _known(self, name: object) -> str:
        if not isinstance(name, str) or not isinstance(self._traits.get(name), Input):
            raise unknown(name, self._names())
        return name

    def _names(self) -> list[str]:
        """Every observable, in the order of declaration."""
        declared = (name for cls in type(self).__mro__ for name in vars(cls))
        own = (name for name in declared if isinstance(self._traits.get(name), Input))
        return list(dict.fromkeys([*own, *self._formulas]))

    def _pull(self, target: str) -> Any:
        """The value, or its FormulaError. A loop, as chains outgrow the recursion limit."""
        waiting = [target]
        while waiting:
            name = waiting[-1]
            if self.is_computed(name):
                waiting.pop()
            elif stale := [d for d in self._formulas[name].dependencies if not self.is_computed(d)]:
                waiting += reversed(stale)
            else:
                self._refresh(name)
        return self._value(target)

    def _value(self, name: str) -> Any:
        return self._inputs[name] if name in self._inputs else self._cells[name].value

    def _refresh(self, name: str) -> None:
        formula, old = self._formulas[name], self._cells.get(name)
        arguments = tuple(map(self._value, formula.dependencies))
        # An equal value keeps its identity, so identity shows that nothing has changed.
        if not (old and old.formula is formula and all(map(is_, old.arguments, arguments))):
            if name in self._computing:
                raise FormulaError(f"{name} reads its own value.")
            try:
                self._computing.append(name)
                value = formula(arguments)
            finally:
                self._computing.pop()
            value = old.value if old and same(old.value, value) else value
            self._put(self._cells, name, Cell(formula, arguments, value))
            self._recomputed[name] = None
        self._put(self._fresh, name, True)

    def _invalidate(self, names: Iterable[str]) -> list[str]:
        """Send word down the links, and return every name that it reached."""
        expired = list(names)
        for name in expired:
            event = Bunch(type=INVALIDATE, name=name, owner=self, expired=expired)
            for link in self._links(name):
                link(event)
        return expired

    def _put(self, store: dict[str, Any], name: str, value: Any) -> None:
        """Every write to the state comes through here, so that it can be taken back."""
        if self._journal is not None:
            self._journal.append((store, name, store.get(name, Undefined)))
        self._store(store, name, value)

    def _store(self, store: dict[str, Any], name: str, value: Any) -> None:
        if store is self._formulas:
            self._relink(name, value)
        if value is Undefined:
            store.pop(name, None)
        else:
            store[name] = value

    def _relink(self, name: str, formula: Any) -> None:
        link: Any = Link(name)
        for dependency in self._formulas[name].dependencies if name in self._formulas else ():
            if link in self._links(dependency):
                HasTraits.unobserve(self, link, dependency, type=INVALIDATE)
        if formula is Undefined:
            self._traits.pop(name, None)
            return
        if name not in self._traits:
            self._traits[name] = Derived(formula)
        HasTraits.observe(self, link, formula.dependencies, type=INVALIDATE)
