"""Whatever is typed, a parser gives a result or one clear line."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell

from mastermind_nb import Game
from mastermind_nb.magic import MastermindMagics

INPUTS = list(Game().inputs)
WORDS = [
    *(
        "rryy",
        "rgb",
        "red",
        "white",
        "1122",
        "1",
        "0",
        "-1",
        "99999999999",
        "1b",
        "2W",
        "1A0B",
        "²",
    ),
    *(
        "guess",
        "new",
        "why",
        "undo",
        "redo",
        "use",
        "describe",
        "odds",
        "None",
        "True",
        "1e999",
        "r___",
    ),
    *"=,;\t\n  \"'()[]{}#$_.:\0é🙂\ud800",
    *INPUTS,
]
typed = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=8).flatmap(
    lambda words: st.sampled_from([" ".join(words), "".join(words)])
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.binary(max_size=4) | typed,
    lambda inner: (
        st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=6,
)
thorough = settings(max_examples=500)


def refusal(job, kind=ValueError):
    try:
        job()
    except kind as error:
        return one_clear_line(error)
    return None


def one_clear_line(error):
    assert type(error).__name__ in ("ValueError", "NeedsNewGame", "NameRefused", "UsageError")
    assert re.fullmatch(r".{10,500}[.?]", str(error))
    return str(error)


@given(values)
@thorough
def test_codes(code):
    game = Game()
    refusal(lambda: game.why(code))
    refused = refusal(lambda: game.guess(code))
    assert len(game.guesses) == (0 if refused else 1)


@given(st.sampled_from(INPUTS), values)
@thorough
def test_inputs(name, value):
    game = Game(guesses=["rryy"])
    before = game.inputs
    if refusal(lambda: setattr(game, name, value)):
        assert game.inputs == before


@given(st.lists(typed, max_size=3).map("\n".join))
@thorough
def test_transcripts(text):
    game = Game(guesses=["rryy"])
    refused = refusal(lambda: game.read_text(text))
    assert game.codemaker == ("computer" if refused else "human")


@given(
    typed
    | st.tuples(st.sampled_from(["", "new "]), st.sampled_from(INPUTS), typed).map(
        lambda p: "{}{} = {}".format(*p)
    )
)
@thorough
@pytest.mark.filterwarnings("error")
def test_magic(line):
    magics = MastermindMagics(InteractiveShell.instance())
    before = magics.game.inputs
    if refusal(lambda: magics.mastermind(line), UsageError):
        assert magics.game.inputs == before
