"""An input's value as one line of text, for the magic and the modeller's table."""

import ast
import re
from contextlib import suppress
from typing import Any

from ..core.words import quoted
from ..core.written_scores import read_written_score

MAX_LENGTH = 10_000
WORDS = ("short_colours", "secret", "codemaker", "strategy")


def write_value(value: Any) -> str:
    if isinstance(value, tuple):
        return repr([item if isinstance(item, str) else tuple(item) for item in value])
    return getattr(value, "__name__", str(value))


def read_value(name: str, text: str) -> Any:
    """A Python literal, or else bare words, as in `colours = red, green`. No code runs."""
    text = text.strip()
    if len(text) > MAX_LENGTH:
        raise ValueError(f"{quoted(text)} is too long for {name}.")
    if name == "given_scores" and not text.startswith("["):
        scores = re.findall(r"\([^()]*\)", text) or text.split(";")
        return [read_written_score(score.lower()[:100]) or score for score in scores if score]
    with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        value = ast.literal_eval(text)
        # Digits may be labels, where 0012 and 1122 are codes and not numbers.
        bare = not text.startswith(("[", "(", "'", '"', "None"))
        if not (bare and name in (*WORDS, "colours", "guesses")):
            return [value] if name == "guesses" and isinstance(value, str) else value
    words = [word.strip() for word in text.split("," if "," in text else None)]
    if name == "guesses" or (name == "colours" and len(words) > 1):
        return words
    return {"true": True, "false": False}.get(text.lower(), text) if name == "repeats" else text
