import brute
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind_nb import Game

CASES = brute.cases("transcripts")
TURNS = (("rryy", (1, 0)), ("rgbb", (0, 1)), ("goyp", (1, 2)))
MORE_FORMS = [
    "rryy (1, 0)\nrgbb (0, 1)\ngoyp (1, 2)",
    "rryy -> 1/0\nrgbb -> 0/1\ngoyp -> 1/2",
    "1) 1122 1-0\n2) 1344 0-1\n3) 3526 1-2",
    "1 1 2 2 1 0\n1 3 4 4 0 1\n3 5 2 6 1 2",
    "Turn 1: r r y y - 1 black\nTurn 2: r g b b - 1 white\nTurn 3: g o y p - 2 whites and 1 black",
    "rryy ●\nrgbb ○\ngoyp ●○○",
    "rryy X...\nrgbb O...\ngoyp XOO.",
    "rryy 1 bull 0 cows\nrgbb 0 bulls, 1 cow\ngoyp 1 bull, 2 cows",
    "rryy red=1 white=0\nrgbb white=1 red=0\ngoyp R1 W2",
    "Game of 2027-01-02\n# at the club\nrryy 1 0  # a safe start\nrgbb 0 1\ngoyp 1 2\nWell played!",
    '"Turn","Guess","Black","White","Notes"\n1,"rryy",1,0,"hm"\n'
    '2,"rgbb",0,1,\n3,"goyp",1,2,"2 to go"',
    "turn,peg 1,peg 2,peg 3,peg 4,white,red\n1,red,red,yellow,yellow,0,1\n"
    "2,red,green,blue,blue,1,0\n3,green,orange,yellow,purple,2,1",
    "| Guess | Red | White |\n|---|---|---|\n| rryy | 1 | 0 |\n| rgbb | 0 | 1 |\n| goyp | 1 | 2 |",
    "white,red,peg 4,peg 3,peg 2,peg 1\n0,1,y,y,r,r\n1,0,b,b,g,r\n2,1,p,y,o,g",
    "turn,guess,red,white\n#REF!,rryy,1,0\n2,rgbb,0,1\n3,goyp,1,2",
    "Mastermind, 3 March 2024\n4 pegs, 6 colours\nrryy 1 0 #hmm\nrgbb 0 1\ngoyp 1 2",
    "Played with the white and red pegs today\nrryy 1 0\nrgbb 0 1\ngoyp 1 2",
    "guess,close,exact\nrryy,0,1\nrgbb,1,0\ngoyp,2,1",
    "Guess;Right colour, wrong place;Right place\nrryy;0;1\nrgbb;1;0\ngoyp;2;1",
    "guess white black\nrryy 0 1\nrgbb 1 0\ngoyp 2 1",
    "#,Guess,Score (white/black)\n1,rryy,0/1\n2,rgbb,1/0\n3,goyp,2/1",
    "Guess: rryy - black\nGuess: rgbb - white\nGuess goyp: black white white",
    "1122 1A\n1344 1B\n3526 1A2B",
    "0 rryy 1b + 0w\n1 rgbb 0 1\n2 goyp 1 2",
    "red,white,guess\n1,0,rryy\n0,1,rgbb\n1,2,goyp",
    "sep=;\nguess;red;white\nrryy;1,0;0,0\nrgbb;0,0;1,0\ngoyp;1,0;2,0",
    "\ufeffrryy\u00a01\u00a00\rrgbb 0 1\rgoyp 1 2",
]


@pytest.mark.parametrize("text", [case["text"] for case in CASES["same_game"]] + MORE_FORMS)
def test_every_form_gives_the_same_game(text):
    game = Game.from_text(text)
    assert game.turns == TURNS
    assert len(game.candidates) == 7


@pytest.mark.parametrize(
    ("text", "line"),
    [(case["text"], case["line"]) for case in CASES["refused"]]
    + [
        ("rryy 1 0\nrgbb\n", 2),
        ("rryy 1 0\n\nxxxx 0 1\n", 3),
        ("rryyy 1 0\n", 1),
        ("rryy 1 0 2\n", 1),
        ("rryy 1 0\nrgbb O 1\n", 2),
        ("rryy 1 0\nred gren blue blue: 0 red, 1 white", 2),
        ("guess,red,white\nrryy,1,\n", 2),
        ("rryy -1 0\n", 1),
        ("1 rgb 0 1", 1),
        ("1 rryy 1 0\n2 rgb 0 1", 2),
        ("1,1,1,2,2,1,0\n2,1,3,4,,0,1", 2),
        ("turn,p1,p2,p3,p4,red,white\n1,3,4,4,0,1", 2),
        ("rryy 1 0\n🔴🟢🔵🔵 ⚫⚪", 2),
        ("rryy 1 0\nMine was rgbb, red and white", 2),
        ("Guess,Right colour,Right position\nrryy,0,1", 1),
        ("rryy ++--", 1),
        ("2. rgbb 0 1\n1. rryy 1 0", 1),
        ("turn,guess,red,white\n1,rryy,1,0\n3,goyp,1,2", 3),
        ("Game 1\nrryy 1 0\nGame 2\nrryy 0 1", 3),
        ("rryy 1 0\n" * 101, 101),
    ],
)
def test_a_slip_is_refused_with_its_line(text, line):
    with pytest.raises(ValueError, match=f"line {line},"):
        Game.from_text(text)


def test_the_board_grows_only_for_a_game_that_needs_more_rows():
    assert Game.from_text("rryy 1 0\n" * 9).status == "lost"
    assert Game.from_text("rryy 1 0\n" * 10).status == "playing"


def test_a_score_of_nothing():
    assert Game.from_text("rryy -\nrryy none\nrryy 0 0").scores == ((0, 0),) * 3


def test_digit_labels_keep_their_leading_zeros():
    game = Game.from_text("0123 1A2B\n4567 0A0B", colours="0123456789", repeats=False)
    assert game.turns == (("0123", (1, 2)), ("4567", (0, 0)))


@given(
    brute.games(most_turns=6, honest=False),
    st.sampled_from([brute.LABELS, "0123456789abcdef", "#$<'\"é🙂-.:;|(=*/"]),
)
@settings(max_examples=300)
def test_an_exported_game_reads_back(played, labels):
    board, turns = played
    game = Game(**brute.as_inputs(board, turns))
    game.short_colours = labels[: game.num_colours]
    assert (
        Game.from_text(game.to_text(), **board, short_colours=game.short_colours).turns
        == game.turns
    )
