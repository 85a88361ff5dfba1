import json
import pickle
from pathlib import Path

import brute
import pytest

from mastermind_nb import Game, Tree, evaluate

SAMPLE = Path(__file__).parent.parent / "samples" / "tree-v1.json"
WORDS = {"secrets": ["bake", "cake", "lake", "like", "tile"], "allowed": ["clam"]}
SMALL = {"num_pegs": 2, "num_colours": 3}


def first_code(position):
    return position.candidates[0]


@pytest.mark.parametrize(
    "rules",
    [
        {"num_pegs": 3, "colours": "0123"},
        SMALL | {"scoring": "reds", "blanks": True},
        SMALL | {"scoring": "per_peg", "repeats": "guesses"},
        SMALL | {"secrets": lambda code: code[0] != "r"},
        WORDS | {"scoring": "per_peg"},
    ],
)
def test_a_tree_is_read_back_evaluated_and_played(rules):
    result = evaluate("optimal", **rules)
    tree = Tree.from_json(text := result.tree.to_json())
    assert (tree.to_json(), tree.rules) == (text, result.rules)
    assert evaluate(tree, **rules).distribution == result.distribution
    assert evaluate(pickle.loads(pickle.dumps(tree)), **rules).tree.to_json() == text
    guesses = 0
    for secret in Game(**rules).candidates:
        game = Game(**rules, secret=secret, strategy=tree)
        while game.status != "won":
            game.play_hint()
        guesses += len(game.guesses)
    assert guesses == result.total


def test_a_scoring_function_is_given_again():
    text = evaluate(first_code, scoring=brute.reds_only, **SMALL).tree.to_json()
    with pytest.raises(ValueError, match="give that too, as scoring="):
        Tree.from_json(text)
    assert Tree.from_json(text, scoring=brute.reds_only).to_json() == text


def test_a_branch_knows_its_turns():
    branch = evaluate(first_code, **SMALL).tree[0, 0]
    read = Tree.from_json(branch.to_json())
    assert (read.turns, read.to_dict()) == ((("rr", (0, 0)),), branch.to_dict())
    assert Game(**SMALL, secret="gy", guesses=["rr"], strategy=read).hint.guess == "yy"
    with pytest.raises(ValueError, match=r"begins after rr \(0, 0\)"):
        evaluate(read, **SMALL)


def test_version_1_opens_whole():
    old = json.loads(SAMPLE.read_text())
    tree = Tree.from_json(SAMPLE.read_bytes())
    assert old | {"version": 2} == {name: json.loads(tree.to_json())[name] for name in old}
    branch = old["tree"]["next"]["0,0"]
    assert Tree.from_json(json.dumps(old | {"tree": branch})).to_dict() == branch


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda node: node["next"].pop("1,0"), r"incomplete.*rr \(0, 0\), gg \(1, 0\), with 2 c"),
        (lambda node: node.update(guess="gz"), r"damaged after rr \(0, 0\).*'z' is not a colour"),
        (lambda node: node.pop("guess"), r"damaged after rr \(0, 0\).*not a code"),
        (lambda node: node.update(codes=5), r'after rr \(0, 0\).*"codes" should be 4, not 5'),
        (lambda node: node.update(may_win=False), '"may_win" should be true'),
        (lambda node: node.update(next=[]), r"after rr \(0, 0\).*is not a node"),
        (lambda node: node.update(gues="gg"), "no field 'gues'"),
        (lambda node: node["next"].update({"0,2": {}}), "no game goes on after gg scores '0,2'"),
    ],
)
def test_a_damaged_tree_is_refused_with_its_position(damage, message):
    fields = json.loads(SAMPLE.read_text())
    damage(fields["tree"]["next"]["0,0"])
    with pytest.raises(ValueError, match=message):
        Tree.from_json(json.dumps(fields))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 3', "versions 1 to 2, not 3"),
        ("strategy", "game", 'lacks "format"'),
        ('"num_pegs": 2, ', "", "lacks num_pegs"),
        ('"num_pegs": 2', '"num_pegs": "two"', "num_pegs must be a whole number"),
        ('"num_pegs": 2', '"num_pegs": 2, "after": [["rr", "9,9"]]', "no turn at the start"),
        ("}\n", "", "not valid JSON.* line 1"),
        ('"tree": ', '"tree": ' + "[" * 100_000, "nested too deeply"),
    ],
    ids=range(7),
)
def test_a_damaged_header_is_refused(old, new, message):
    with pytest.raises(ValueError, match=message):
        Tree.from_json(SAMPLE.read_text().replace(old, new))


def test_a_game_that_leaves_the_tree_is_told_where():
    tree = evaluate(first_code, **SMALL).tree
    with pytest.raises(ValueError, match=r"after gg \(0, 0\).*guess 1 is rr, but gg was played"):
        _ = Game(**SMALL, secret="rr", guesses=["gg"], strategy=tree).hint
    with pytest.raises(ValueError, match="made for 2 pegs, 3 colours"):
        evaluate(tree, num_pegs=3)
    with pytest.raises(ValueError, match="It has no branch for"):
        evaluate(tree, scoring="reds", **SMALL)


def test_knuths_strategy_is_printed_in_his_notation():
    first, *others = evaluate("knuth", colours="123456").tree.to_text().splitlines()
    assert first == (
        "1296(1122: 1, 16A, 96B, 256C, 256D; 0, 36E, 208F, 256G; 4(1213), 32H, 114I; 0, 20J; 1)"
    )
    assert (
        others[0]
        == "A = (1213: 0, 0, 0, 0, 0; 1, 4(1415), 3(1145), 0; 1, 3(4115), 3(1145); 0, 1; 0)"
    )


def test_the_notation_names_scores_that_have_no_fixed_order():
    text = evaluate(first_code, num_pegs=3, num_colours=3, scoring="per_peg").tree.to_text()
    assert text.startswith("27(rrr: ...=8")
    assert ", .RR=2, " in text
