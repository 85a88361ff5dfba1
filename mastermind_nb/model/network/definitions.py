"""What a modeller does: query, add and replace definitions while the model runs."""

import keyword
import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from graphlib import TopologicalSorter
from typing import Any

from traitlets import Undefined

from .changes import ChangingGraph
from .formula import Formula, FormulaError
from .source import source_of
from .traits import Derived, NameRefused, unknown

SHORT = reprlib.Repr()
SHORT.maxstring = SHORT.maxother = 400
SHORT.maxtuple = SHORT.maxlist = 16


@dataclass(frozen=True, repr=False)
class Description:
    name: str
    value: Any  # a FormulaError if the formula failed
    definition: str | None  # None for an input
    depends_on: tuple[str, ...]
    dependents: tuple[str, ...]

    @property
    def neighbours(self) -> str:
        return (
            f"depends on: {', '.join(self.depends_on) or 'nothing'}\n"
            f"depended on by: {', '.join(self.dependents) or 'nothing'}"
        )

    def __repr__(self) -> str:
        heading = f"{self.name} = {say_value(self.value)}"
        return "\n".join([heading, self.definition or "(an input)", self.neighbours])


def say_value(value: Any) -> str:
    if isinstance(value, FormulaError):
        return str(value)
    return getattr(value, "__name__", None) or SHORT.repr(value)


class Network(ChangingGraph):
    """Declare `Input`s and `@derived` formulas in a subclass."""

    def define(self, name: Any, function: Callable[..., Any] | None = None) -> Any:
        """Add an observable, or replace a formula. Its parameters name what it depends on.

        Works as `define("name", function)`, `@define` and `@define("name")`.
        """
        if callable(name) and function is None:
            return self._decorate(getattr(name, "__name__", ""), name)
        self._check_definable(name)
        if function is None:
            return partial(self._decorate, name)
        self._install(Formula(name, function), f"define {name}")
        return None

    def restore(self, name: str) -> None:
        """Bring a built-in formula back, or remove an added observable."""
        with self._lock:
            self._check_definable(self._known(name))
            if built_in := self._built_in(name):
                self._install(built_in, f"restore {name}")
                return
            if users := self.dependents(name):
                raise ValueError(
                    f"{', '.join(users)} cannot do without {name}; restore that first."
                )
            with self._change(f"remove {name}"):
                self._apply({name: Undefined})
                self._put(self._cells, name, Undefined)

    def value_or_error(self, name: str) -> Any:
        """An observable's value, or the FormulaError that reading it would raise."""
        with self._lock:
            self._settle_staged()
            return self._pull(self._known(name))

    def describe(self, name: str) -> Description:
        """An observable's value, its definition, and its neighbours in the network."""
        with self._lock:
            formula = self._formulas.get(self._known(name))
            if formula is None:
                return Description(name, self._pull(name), None, (), self.dependents(name))
            text = source_of(formula.function) or f"{formula.function!r} (no source found)"
            neighbours = formula.dependencies, self.dependents(name)
            return Description(name, self._pull(name), text, *neighbours)

    @property
    def observables(self) -> tuple[str, ...]:
        """Every name: the inputs, the built-in formulas, and then the added ones."""
        return tuple(self._names())

    @property
    def inputs(self) -> dict[str, Any]:
        """The value of every input."""
        with self._lock:
            return {name: self._read(name) for name in self._names() if name in self._inputs}

    @property
    def definitions(self) -> dict[str, Callable[..., Any]]:
        """The formulas that were added or replaced, each after those that it needs."""
        graph = {name: formula.dependencies for name, formula in self._formulas.items()}
        order = (n for n in TopologicalSorter(graph).static_order() if n in graph)
        own = (n for n in order if self._formulas[n] is not self._built_in(n))
        return {name: self._formulas[name].function for name in own}

    @property
    def edited(self) -> tuple[str, ...]:
        """The inputs and formulas that the last change replaced."""
        return tuple(name for name in self._edited if name in self._traits)

    @property
    def recomputed(self) -> tuple[str, ...]:
        """The formulas that have run since the last change, in order."""
        return tuple(self._recomputed)

    def downstream(self, names: Iterable[str], stop_at: Iterable[str] = ()) -> dict[str, str]:
        """All that depends on these names, each with the name that it was reached from."""
        blocked, reached = set(stop_at), {name: name for name in names}
        queue = list(reached)
        for name in queue:
            for dependent in self.dependents(name):
                if dependent not in reached and dependent not in blocked:
                    reached[dependent] = name
                    queue.append(dependent)
        return reached

    def _decorate(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        self.define(name, function)
        return function

    def _built_in(self, name: str) -> Formula | None:
        trait = getattr(type(self), name, None)
        return trait.formula if isinstance(trait, Derived) else None

    def _check_definable(self, name: object) -> None:
        if not isinstance(name, str) or not name.isidentifier() or keyword.iskeyword(name):
            raise ValueError(f"An observable needs a Python name, such as bits_left, not {name!r}.")
        if name in self._inputs:
            raise ValueError(f"{name} is an input and has no formula; assign to it instead.")
        if name not in self._formulas and (name.startswith("_") or hasattr(type(self), name)):
            raise ValueError(f"The name {name} is reserved; choose another.")

    def _install(self, formula: Formula, label: str) -> None:
        name = formula.name
        with self._change(label):
            reached = self.downstream([name]) if name in self._traits else {name: name}
            for dependency in formula.dependencies:
                if dependency in reached:
                    path = [dependency]
                    while path[-1] != name:
                        path.append(reached[path[-1]])
                    raise ValueError(
                        f"That would make a cycle, in which each depends on the next: "
                        f"{' → '.join([name, *path])}."
                    )
                self._known(dependency)
            self._apply({name: formula})

    # Traitlets looks traits up on the class. These find the ones that an instance has added.

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._traits:
            raise unknown(name, [*self._names(), *(n for n in dir(type(self)) if n[0] != "_")])
        return self._read(name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_"):
            super().__setattr__(name, value)
        elif self._is_plain(name):
            self._attach_early_observers()
            super().__setattr__(name, value)
        else:
            self._edit({name: value})

    def __delattr__(self, name: str) -> None:
        raise NameRefused(f"{name} cannot be deleted; restore({name!r}) removes a definition.")

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._traits})

    def set_trait(self, name: str, value: Any) -> None:
        setattr(self, name if self._is_plain(name) else self._known(name), value)

    def add_traits(self, **traits: Any) -> None:
        raise NameRefused("Use define(name, function) to add an observable.")

    def trait_metadata(self, traitname: str, key: str, default: Any = None) -> Any:
        return self._traits[self._known(traitname)].metadata.get(key, default)

    def __getstate__(self) -> dict[str, Any]:
        return {"inputs": self._inputs, "definitions": self.definitions}

    def __setstate__(self, state: dict[str, Any]) -> None:
        ChangingGraph.__init__(self, state["inputs"])
        for name, function in state["definitions"].items():
            self._store(self._formulas, name, Formula(name, function))
