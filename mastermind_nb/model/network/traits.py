"""The two kinds of observable."""

from collections.abc import Callable
from difflib import get_close_matches
from typing import Any, TypeVar

from traitlets import TraitError, TraitType

from .formula import Formula

T = TypeVar("T")


class NameRefused(AttributeError, ValueError, TraitError):
    """A name is no observable, or one that cannot be used in that way."""


class Input(TraitType[T, Any]):
    """An observable that is assigned to. Tag it `private` to keep its value out of history."""

    def get(self, obj: Any, cls: Any = None) -> T:
        return obj._read(self.name)

    def set(self, obj: Any, value: Any) -> None:
        obj._edit({self.name: value})


class Derived(Input[T]):
    """An observable that a formula computes on demand."""

    def __init__(self, formula: Formula) -> None:
        super().__init__(help=formula.function.__doc__ or "")
        self.name, self.formula = formula.name, formula


def derived(function: Callable[..., T]) -> Derived[T]:
    """Declare a formula in a class body. It takes its dependencies, and no `self`."""
    plain = getattr(function, "__func__", function)
    return Derived(Formula(plain.__name__, plain))


def unknown(name: object, known: list[str]) -> NameRefused:
    close = get_close_matches(str(name)[:100], known, n=1)
    advice = f"did you mean {close[0]}?" if close else f"the names are {', '.join(known[:40])}."
    return NameRefused(f"There is no observable called {str(name)[:100]!r}; {advice}")
