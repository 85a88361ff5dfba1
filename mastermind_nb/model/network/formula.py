"""A function whose parameter names are its dependencies."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np


class FormulaError(ValueError):
    """A formula raised. This stands in for its value, and for every value built on it."""


class Formula:
    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        try:
            parameters = inspect.signature(function).parameters.values()
        except (TypeError, ValueError):
            raise ValueError(
                f"The formula for {name} must be a function whose parameters name observables, "
                f"such as lambda guesses: len(guesses)."
            ) from None
        if any(p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD) for p in parameters):
            raise ValueError(f"The formula for {name} must name each parameter, without * or **.")
        needed = [p for p in parameters if p.default is p.empty]
        self.name, self.function = name, function
        self.dependencies = tuple(p.name for p in needed)
        self._positional = sum(p.kind is not p.KEYWORD_ONLY for p in needed)

    def __call__(self, values: Sequence[Any]) -> Any:
        for value in values:
            if isinstance(value, FormulaError):
                return value
        split = self._positional
        keywords = dict(zip(self.dependencies[split:], values[split:], strict=True))
        try:
            return self.function(*values[:split], **keywords)
        except Exception as error:
            cause = error if type(error) is ValueError else f"{type(error).__name__}: {error}"
            failure = FormulaError(f"The formula for {self.name} failed: {cause}")
            failure.__cause__ = error
            return failure


def same(old: Any, new: Any) -> bool:
    """Whether a value has not really changed."""
    if old is new:
        return True
    if type(old) is not type(new):
        return False
    if isinstance(old, FormulaError):
        return old.args == new.args
    if isinstance(old, np.ndarray | float):
        return np.array_equal(old, new, equal_nan=np.asarray(old).dtype.kind == "f")
    try:
        return bool(old == new)
    except Exception:  # a user's value need not be comparable
        return False
