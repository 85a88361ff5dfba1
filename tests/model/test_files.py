import functools
import json
import math
import os
import xml.dom.minidom
from pathlib import Path

import brute
import pytest

from mastermind_nb import Game

SAMPLE = Path(__file__).parents[1] / "samples" / "game-v1.json"
ODD_NAMES = ["<b>", 'say "hi"', "it's $5$", "crème", "🙂", "back\\slash"]


@pytest.mark.parametrize(
    "inputs",
    [
        {"guesses": ["rryy"], "strategy": "knuth", "max_guesses": 12},
        {"guesses": ["rryy", "rryy"], "given_scores": [(1, 0), (2, 0)]},
        {"colours": ODD_NAMES, "repeats": False, "guesses": [[1, 2, 4, 5]]},
    ],
)
def test_save_and_script_keep_every_input(inputs, tmp_path):
    game = Game(**inputs)
    game.save(tmp_path / "game.json")
    assert Game.load(tmp_path / "game.json").inputs == game.inputs
    assert rebuilt(game).inputs == game.inputs


def test_version_1_opens_whole(tmp_path):
    game, fields = Game.load(SAMPLE), json.loads(SAMPLE.read_text())
    assert (game.secret, game.remaining) == ("gpgy", (1296, 256, 44))
    game.save(tmp_path / "again.json")
    assert (fields | {"version": 2}).items() <= json.loads(
        (tmp_path / "again.json").read_text()
    ).items()


def test_the_version_2_sample_opens_and_is_what_save_writes(tmp_path):
    sample = SAMPLE.with_name("game-v2.json")
    game = Game.load(sample)
    assert (game.scores, game.remaining, game.threshold) == ((".WW.",), (3, 1), 10)
    game.save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_text() == sample.read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_open_as_other_editors_save_them(encoding, tmp_path):
    names = ["crème", "red", "café"]
    Game(colours=names).save(tmp_path / "game.json")
    text = (tmp_path / "game.json").read_text("utf-8")
    (tmp_path / "game.json").write_text(text, encoding, newline="\r\n")
    assert list(Game.load(tmp_path / "game.json").colours) == names
    (tmp_path / "GAME.CSV").write_text("crème;red;café;red;1;0\n", encoding, newline="\r\n")
    assert Game.load(tmp_path / "GAME.CSV", colours=names).scores == ((1, 0),)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ({"version": 3}, "newer"),
        ({"format": "other"}, "not a saved game"),
        ({"scoring": "os.system"}, "must be"),
        ({"guesses": ["rrxy"]}, "not a colour"),
        ({"num_colours": 7}, "must agree"),
        ({"colors": []}, "unknown field"),
        ({"secret": None}, "null"),
        ('{"format": ', "not valid JSON.* line 1"),
        ("", "not valid JSON"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(" " * 20_000_001, "too large", id="large"),
    ],
)
def test_a_bad_file_names_its_cause(damage, message, tmp_path):
    text = (
        damage if isinstance(damage, str) else json.dumps(json.loads(SAMPLE.read_text()) | damage)
    )
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(ValueError, match=message):
        Game.load(tmp_path / "bad.json")


def test_an_empty_export_is_not_taken_for_a_game(tmp_path):
    (tmp_path / "game.csv").write_text("guess,red,white\n")
    with pytest.raises(ValueError, match="No line is a turn"):
        Game.load(tmp_path / "game.csv")


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def fail(*_):
        raise OSError("disk full")

    Game(secret="rryy").save(tmp_path / "game.json")
    monkeypatch.setattr(os, "replace", fail)
    with pytest.raises(OSError, match="disk full"):
        Game().save(tmp_path / "game.json")
    assert [Game.load(path).secret for path in tmp_path.iterdir()] == ["rryy"]


def test_save_refuses_to_drop_code(tmp_path):
    defined = Game()
    defined.define("one", lambda: 1)
    for game in (defined, Game(scoring=brute.reds_only), Game(strategy=lambda sizes: max(sizes))):
        with pytest.raises(ValueError, match="script"):
            game.save(tmp_path / "game.json")
    assert list(tmp_path.iterdir()) == []


def rebuilt(game):
    names = {}
    exec(game.script(), names)
    return names["game"]


BASE = 2


def logarithm(number):
    return math.log(number, BASE)


def test_script_carries_definitions_and_what_they_use():
    def reds(guess, secret):
        return sum(a == b for a, b in zip(guess, secret, strict=True)), 0

    game = Game(secret="gpgy", guesses=["rryy"], scoring=reds)
    game.define("bits", lambda candidates: logarithm(len(candidates)))
    for factor in (2, 3):
        game.define(f"times_{factor}", lambda bits, factor=factor: bits * factor)
    frozen = game.scores
    game.define("scores", lambda: frozen)

    @game.define
    def total(times_2, times_3):
        return times_2 + times_3

    copy = rebuilt(game)
    copy.secret = "rryy"
    assert copy.total == game.total == pytest.approx(5 * math.log2(500))


def test_script_imports_submodules_and_reads_class_bodies():
    def odd(guesses):
        class Holder:
            base = BASE

        return xml.dom.minidom.__name__, Holder.base

    game = Game()
    game.define(odd)
    assert "import xml.dom.minidom" in game.script()
    assert rebuilt(game).odd == ("xml.dom.minidom", 2)


def test_script_refuses_wrapped_functions_and_endless_values():
    game, endless = Game(), []
    endless.append(endless)
    game.define("loop", lambda: len(endless))
    game.define("wrapped", functools.wraps(lambda guesses: 1)(lambda *values: 1))
    with pytest.raises(ValueError, match=r"contains itself.*a decorator wraps it"):
        game.script()


def test_script_says_what_it_cannot_write():
    game, thing = Game(), object()
    game.define("typed", eval("lambda guesses: 1"))
    game.define("held", lambda: thing)
    with pytest.raises(ValueError, match=r"held \(.*typed \(its source"):
        game.script()
