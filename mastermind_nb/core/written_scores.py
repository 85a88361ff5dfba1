"""The ways that people write a score."""

import re

from .scoring import Score
from .words import NUMBERS

RED_WORD = "(?:red|black|bull|exact|correct|perfect|hit|r|b|a)s?"
WHITE_WORD = "(?:white|cow|misplaced|partial|close|almost|near|w|c)s?"
RED_MARKS, WHITE_MARKS, HOLES = "rbx●◆⚫🔴", "wo○◇⚪", "-–—_.·"
NO_PEGS = ("none", "nothing", "nil", "no")
PUNCTUATION = r"[\s,;:|/()\[\]{}=&\"'“”\ufe0f]"
FILLER = re.compile(
    rf"{PUNCTUATION}+|(?<=[a-z])\+(?= ?\d)|(?<=[a-z] )\+(?= ?\d)|\b(?:and|pegs?|scores?|scored)\b"
)
NUMBER_WORDS = {"zero": 0} | {word: number for number, word in enumerate(NUMBERS)}


def read_written_score(
    text: str, *, white_first: bool = False, a_and_b: bool = False
) -> Score | None:
    """Read `1 0`, `1b0w`, `1A0B`, `1 red, 0 white` or `RWW`, given in lower case."""
    words = FILLER.sub(" ", text).split()
    if " ".join(words) in NO_PEGS:
        return Score(0, 0)
    spaced = " ".join(str(NUMBER_WORDS.get(word, word)) for word in words)
    if pair := re.fullmatch(r"(\d{1,3})(?: | ?[-–] |[-–])(\d{1,3})\.?", spaced):
        return Score(*map(int, pair.groups()[:: -1 if white_first else 1]))
    packed = spaced.replace(" ", "")
    if packed and not packed.strip(RED_MARKS + WHITE_MARKS + HOLES):
        return Score(sum(map(packed.count, RED_MARKS)), sum(map(packed.count, WHITE_MARKS)))
    if words and all(re.fullmatch("red|black|white", word) for word in words):
        return Score(len(words) - words.count("white"), words.count("white"))
    word = f"(?P<word>{RED_WORD}|{WHITE_WORD})"
    for form in (rf" ?(?P<count>\d\d?) ?{word}", rf" ?{word} ?(?P<count>\d\d?)"):
        if re.fullmatch(rf"(?:{form}){{1,2}}\.?", spaced):
            found = re.finditer(form + "(?![a-z])", spaced)
            return _named_counts([(match["word"], int(match["count"])) for match in found], a_and_b)
    return None


def is_white(word: str, beside: list[str]) -> bool:
    """In 1A2B the B is a misplaced peg, but in 1B2W it is a black one."""
    return bool(re.fullmatch(WHITE_WORD, word)) or (word == "b" and "a" in beside)


def _named_counts(counts: list[tuple[str, int]], a_and_b: bool) -> Score | None:
    words = [word for word, _ in counts] + ["a"] * a_and_b
    white = [count for word, count in counts if is_white(word, words)]
    red = [count for word, count in counts if not is_white(word, words)]
    return Score(sum(red), sum(white)) if len(red) < 2 and len(white) < 2 else None
