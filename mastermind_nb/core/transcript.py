"""Games as people write them down: a turn to a line, the guess and then its score."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress

from .colours import fold
from .reasons import check_possible
from .rules import MAX_GUESSES, Rules
from .scoring import Score, Scoring, Turn, read_score
from .words import quoted
from .written_scores import RED_WORD, WHITE_WORD, is_white, read_written_score

MAX_LENGTH = 1_000_000
MAX_LINE_LENGTH = 1000
MAX_OTHER_LINES = 200

PUNCTUATION = ",;:|\"'“”‘’()[]{}=>→/-–—"  # noqa: RUF001
NUMBERING = re.compile(
    r"\W*(?:(?:turn|guess|round|row|move|try)\W*\d+\W|#\d+\W|\d{1,3}(?:\.(?!\d\b)|\)|:(?=\s)))|[-*•]\s"
)
DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}")
GUESS_HEADING = re.compile(r"\b(guess|code|peg|colou?r|slot|position|p\d)")


def write(turns: Sequence[Turn]) -> str:
    return "".join(f"{guess} {score.red} {score.white}\n" for guess, score in turns)


def read(text: object, rules: Rules, scoring: Scoring) -> tuple[Turn, ...]:
    if not isinstance(text, str) or len(text) > MAX_LENGTH:
        raise ValueError(f"A written game must be text of up to {MAX_LENGTH:,} characters.")
    reader, others = Reader(rules), 0
    turns: list[Turn] = []
    for number, line in enumerate(text.splitlines(), 1):
        if not (line := re.sub("[\ufeff\u200b\x1a]", "", line)).strip(" \t,;"):
            continue
        try:
            if len(line.rstrip(" \t,;")) > MAX_LINE_LENGTH:
                raise ValueError(f"It is longer than {MAX_LINE_LENGTH:,} characters.")
            if turn := reader.read(fold(line[: 2 * MAX_LINE_LENGTH]), len(turns) + 1):
                check_possible(rules, scoring, turn)
                read_score(turn.score, rules.num_pegs)
                turns.append(turn)
            else:
                others += 1
            if len(turns) > MAX_GUESSES or others > MAX_OTHER_LINES:
                raise ValueError(
                    f"A game holds at most {MAX_GUESSES} guesses and {MAX_OTHER_LINES} other lines."
                )
        except ValueError as error:
            raise ValueError(
                f"Cannot read line {number}, {quoted(line.strip())}. {error}"
            ) from None
    if others and not turns and not reader.headings:
        raise ValueError(f"No line is a turn; write one as '{rules.draw(0)} 1 0'.")
    return tuple(turns)


class Reader:
    """Reads the lines of one game. A header, if there is one, says which column is which."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.headings: list[str] = []
        self.white_first = False
        self.delimiter = ","
        self.guess_columns: list[int] = []
        self.score_columns: list[int] = []
        self.labels = fold(rules.labels)
        # A character that labels a colour cannot also be punctuation.
        self.punctuation = "".join(c for c in PUNCTUATION if c not in self.labels)
        self.word = re.compile(rf"[^\s{re.escape(self.punctuation)}]+")

    def read(self, line: str, number: int) -> Turn | None:
        """The line's turn, or None for a title, a header or a comment."""
        comments = "#" not in self.labels
        line = self._tidy_columns(
            re.sub(r"(?:^|\s)#\s(?!\W*guess\b).*", "", line) if comments else line
        )
        # Not before the columns are tidied, as one that is ignored may hold #DIV/0!.
        line = re.sub(r"^\s*#(?!\d|\W*guess\b).*", "", line) if comments else line
        if not self.word.search(line):
            return None
        readings = [line]
        if numbering := NUMBERING.match(line) or re.match(rf"\W*0?{number}[\s,;|\"]", line):
            readings.insert(0, line[numbering.end() :])
        turns = {turn for reading in readings for turn in self._turns(reading)}
        if len(turns) > 1:
            raise ValueError("It can be read in two ways; write the guess, then red, then white.")
        if turns:
            return turns.pop()
        if self._read_header(line):
            return None
        if self._looks_like_turn(readings[0]):
            self._explain_failure(readings[0])
        return None

    def _tidy_columns(self, line: str) -> str:
        """Under a header, keep the guess's columns and then the score's, and no others."""
        if not self.guess_columns:
            return re.sub(r"(?<=\d)\.00?\b", "", line)
        cells = self._cells(line)
        if len(cells) <= max(self.guess_columns + self.score_columns):
            return line
        strays = [
            c for i, c in enumerate(cells[1:], 1) if c and not "".join(self.headings[i : i + 1])
        ]
        # A spreadsheet may show 1 as 1.0 or 1,00.
        wanted = [
            re.sub(r"(?<=\d)[.,]00?$", "", cells[i])
            for i in self.guess_columns + self.score_columns
        ]
        return line if strays else "\t".join(wanted)

    def _cells(self, line: str) -> list[str]:
        rows = csv.reader([line], delimiter=self.delimiter, skipinitialspace=True)
        return [cell.strip() for cell in next(rows, [])]

    def _read_header(self, line: str) -> bool:
        words = re.findall(r"[^\W_]+", line)
        pegs = [word for word in words if re.fullmatch(f"{RED_WORD}|{WHITE_WORD}", word)]
        whites = [is_white(word, pegs) for word in pegs[-2:]]
        named = GUESS_HEADING.search(line) or not self._looks_like_turn(line)
        ends_in_count = re.search(r"\d\W*$", re.sub(rf"{GUESS_HEADING.pattern} ?\d*", "", line))
        if sorted(whites) != [False, True] or not named or ends_in_count:
            return False
        self.white_first = whites[0]
        self.delimiter = next((mark for mark in "\t;|" if mark in line), ",")
        self.headings = self._cells(line)
        columns = [
            (i, set(re.findall(r"[^\W_]+", cell)), cell) for i, cell in enumerate(self.headings)
        ]
        scores = [i for i, cell_words, _ in columns if cell_words & set(pegs[-2:])]
        guesses = [
            i
            for i, cell_words, cell in columns
            if i not in scores
            and (GUESS_HEADING.search(cell) or cell.isdigit())
            and not cell_words & {"no", "number", "left", "remaining"}
            and "#" not in cell
        ]
        guesses.sort(key=lambda i: [int(n) for n in re.findall(r"[0-9]+", self.headings[i])])
        self.score_columns, self.guess_columns = scores, guesses if len(scores) == 2 else []
        return True

    def _cuts(self, line: str) -> list[tuple[str, str]]:
        """Each way to cut a line into a guess and the rest, the shortest guess first."""
        ends = [word.end() for word in self.word.finditer(line)]
        return [(line[:end], line[end:]) for end in ends[: 4 * self.rules.num_pegs]]

    def _guess(self, text: str) -> str:
        with suppress(ValueError):  # a colour's name may hold punctuation
            return self.rules.parse(text)
        return self.rules.parse(" ".join(self.word.findall(text)))

    def _score(self, text: str) -> Score | None:
        text = re.sub(r"^[\s,;:|\"'’”)\]]*(?:[-=]?>|→|[-–—](?=\s+\S))", "", text)  # noqa: RUF001
        return read_written_score(text, white_first=self.white_first)

    def _turns(self, line: str) -> list[Turn]:
        found = []
        for guess, rest in self._cuts(line):
            if (score := self._score(rest)) is not None:
                with suppress(ValueError):
                    found.append(Turn(self._guess(guess), score))
        return found

    def _looks_like_turn(self, line: str) -> bool:
        """Err towards yes: a refused title costs a moment, but a skipped turn misleads."""
        line = DATE.sub("", line)
        words, pegs = self.word.findall(line), self.rules.num_pegs
        names = {*map(fold, self.rules.colours), *self.labels}

        def code_like(word: str) -> bool:
            strays = sum(c not in self.labels and not c.isdigit() for c in word)
            return strays <= (len(word) > 2) and len(word) >= max(2, pegs - 1)

        lettered = (word for word in words if not word.isdigit())
        return bool(words) and (
            code_like(words[0])
            or any(len(word) == pegs > 2 and set(word) <= names for word in lettered)
            or sum(word in names for word in words) > max(pegs / 2, 2)
            or sum(word.isdigit() for word in words) > 1
            or any(self._score(rest) for _, rest in self._cuts(line) if re.search(r"\w", rest))
        )

    def _explain_failure(self, line: str) -> None:
        cuts = self._cuts(line)
        rest = ""
        for text, after in cuts:
            with suppress(ValueError):
                guess, rest = self._guess(text), after
                break
        else:
            scored = (text for text, after in cuts if self._score(after))
            guess = self._guess(next(scored, cuts[0][0]))
        rest = rest.strip(" \t,;:")
        problem = (
            f"The score {quoted(rest)} is incomplete or unclear" if rest else "The score is missing"
        )
        raise ValueError(f"{problem}; write red and then white, as in '{guess} 1 0'.")
