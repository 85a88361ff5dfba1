"""Codes that come with no board, as in `score("red black", "black red")`."""

import re
from collections.abc import Iterable, Sequence

from .colours import PALETTE, choose_labels, fold
from .words import counted, quoted

_BY_NAME = dict(zip(PALETTE, choose_labels(PALETTE, {}), strict=True))
_BY_NUMBER = {str(number): label for number, label in enumerate(_BY_NAME.values(), 1)}


def read_pair(guess: object, secret: object) -> tuple[Sequence[str], Sequence[str]]:
    """Two codes with no board to go by. Names and numbers stand for the palette's colours."""
    first, second = _loose_pegs(guess), _loose_pegs(secret)
    if len(first) != len(second) or not first:
        raise ValueError(
            f"The guess has {counted(len(first), 'peg')} and the secret has {len(second)}, "
            "but they need the same number, and at least one."
        )
    written = sorted(["".join(first), "".join(second)])
    if written[0].isdigit() and written[1].isalpha():
        return [_BY_NUMBER.get(p, p) for p in first], [_BY_NUMBER.get(p, p) for p in second]
    return first, second


def _loose_pegs(written: object) -> list[str]:
    if isinstance(written, str):
        words = re.findall(r"[^\s,]+", fold(written))
        letters = "".join(words)
        known = all(word in _BY_NAME or word in _BY_NUMBER for word in words)
        spaced_labels = letters.isdigit() or set(letters) <= set(_BY_NAME.values())
        pegs = words if len(words) > 1 and (known or not spaced_labels) else list(letters)
    elif isinstance(written, Iterable):
        pegs = [fold(str(peg)) for peg in written]
    else:
        raise ValueError(f"{quoted(written)} is not a code: give a string such as 'rryy'.")
    return [_BY_NAME.get(peg, peg) for peg in pegs]
