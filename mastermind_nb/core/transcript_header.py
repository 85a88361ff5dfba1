"""The header of a written-down game, which says which column is which."""

import csv
import re
from dataclasses import dataclass

from .written_scores import RED_WORD, WHITE_WORD, is_white

PLACE = r"(?:place|position|spot)s?"
PHRASES = {
    rf"(?:(?:right|correct) colou?rs?\W*(?:but |in )*)?wrong {PLACE}": "white",
    rf"(?:right|correct) (?:colou?rs?\W*(?:and |in )*(?:right |correct )?)?{PLACE}": "red",
    rf"well.placed|in {PLACE}": "red",
    r"(?:right|correct) colou?rs?": "unclear",  # it may or may not count the reds too
}
GUESS = r"(?:guess|code|peg|colou?r|slot|position|pos|orb|p(?=\d))(?:es|s)?"
TURN = r"turn|round|row|move|try|attempt|no|number"
SCORE = r"(?:score|result|feedback|response|clue|answer|hint)s?"
PEG = f"{RED_WORD}|{WHITE_WORD}"


@dataclass(frozen=True)
class Header:
    white_first: bool = False
    delimiter: str = ","
    headings: tuple[str, ...] = ()
    columns: tuple[int, ...] = ()  # the guess's and then the score's, if they are known
    turn_column: int | None = None

    def pick(self, line: str) -> tuple[str, str] | None:
        """A row's turn number, and its guess and score. None if it is not in columns."""
        cells = _cells(line, self.delimiter)
        if not self.columns or sum(map(bool, cells)) < 2:
            return None
        if len(cells) <= max(self.columns):
            raise ValueError(f"It has {len(cells)} cells, but the header has {len(self.headings)}.")
        if any(cell and not "".join(self.headings[i : i + 1]) for i, cell in enumerate(cells) if i):
            return None
        # A spreadsheet may show 1 as 1.0 or 1,00.
        cells = [re.sub(r"(?<=\d)[.,]00?$", "", cell) for cell in cells]
        number = "" if self.turn_column is None else "".join(cells[self.turn_column :][:1])
        return number, "\t".join(cells[i] for i in self.columns)


def read_header(line: str) -> Header | None:
    """None for any other kind of line, such as a title."""
    delimiter = next((mark for mark in "\t;|" if mark in line), ",")
    headings = _cells(line, delimiter)
    for phrase, word in PHRASES.items():
        headings = [re.sub(phrase, word, heading) for heading in headings]
    words = [re.findall(r"[^\W_]+", heading) for heading in headings]
    every_word = [word for cell in words for word in cell]
    pegs = [word for word in every_word if re.fullmatch(PEG, word)][-2:]
    whites = [is_white(word, pegs) for word in pegs]
    scores = [i for i, cell in enumerate(words) if set(cell) & set(pegs)]
    guesses = [i for i, heading in enumerate(headings) if i not in scores and _is_guess(heading)]
    if sorted(whites) != [False, True]:
        names_the_guess = any(re.fullmatch(rf"{GUESS} ?\d*", heading) for heading in headings)
        if names_the_guess and sum(map(bool, headings)) > 2 and not re.search(SCORE, line):
            raise ValueError("Its score columns are unclear; head them red and white.")
        return None
    if len(scores) == 2 and guesses:
        guesses.sort(key=lambda i: [int(n) for n in re.findall(r"[0-9]+", headings[i])])
        turns = (i for i, heading in enumerate(headings) if re.fullmatch(f"#|{TURN}", heading))
        columns = (*guesses, *scores)
        return Header(whites[0], delimiter, tuple(headings), columns, next(turns, None))
    vocabulary = rf"{PEG}|{TURN}|{SCORE}|{GUESS}\d*|then|and|first|notes?|comments?|left"
    others = [word for word in every_word if not re.fullmatch(vocabulary, word)]
    in_cells = len(scores) == 2 and all(len(words[i]) == 1 for i in scores)
    return Header(whites[0], headings=tuple(headings)) if in_cells or not others else None


def _is_guess(heading: str) -> bool:
    counts = re.search(r"#|\b(?:no|number|left|remaining)\b", heading)
    return heading.isdigit() or bool(re.search(rf"\b{GUESS}", heading) and not counts)


def _cells(line: str, delimiter: str) -> list[str]:
    rows = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    return [cell.strip() for cell in next(rows, [])]
