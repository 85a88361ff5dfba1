"""Pieces of English for messages and explanations."""

import reprlib
from collections.abc import Iterable
from difflib import get_close_matches
from numbers import Integral

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Prose(str):
    """Text that a notebook shows without quotes."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


def counted(number: int, noun: str) -> str:
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{number:,} {noun if number == 1 else plural}"


def listed(items: Iterable[object], last: str = "and") -> str:
    *head, tail = map(str, items)
    return f"{', '.join(head)} {last} {tail}" if head else tail


def quoted(value: object) -> str:
    """A user's value, short enough for a one-line message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"
    return reprlib.repr(value)


def closest(typed: str, names: Iterable[str], likeness: float = 0.6) -> str | None:
    """The name that was most likely meant."""
    return next(iter(get_close_matches(typed[:100], list(names), 1, likeness)), None)


def say_error(error: BaseException) -> str:
    """Our own refusals are sentences already; anything else needs its type."""
    return str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"


def whole_number(value: object, name: str, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ValueError(
            f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}."
        )
    return int(value)
