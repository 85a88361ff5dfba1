"""The Chart, Coach and Review panels and the tree browser, without a browser."""

import subprocess
import sys

import pytest
from views.screen import shown, until, words

from mastermind_nb import Game, evaluate, views
from mastermind_nb.solver import review
from mastermind_nb.views.html_charts import compact

WORDS = ["crane", "slate", "quick", "jumpy", "vexed", "fjord", "waltz", "nymph", "gybes"]
FAMILY = [
    {"scoring": "reds", "num_pegs": 3, "secret": "ryg", "guesses": ["rrb"]},
    {
        "scoring": "per_peg",
        "num_pegs": 5,
        "num_colours": 3,
        "secret": "ryggy",
        "guesses": ["rrrrr"],
    },
    {"blanks": True, "num_pegs": 3, "secret": "ryg", "guesses": ["r_b"]},
    {"secrets": WORDS, "scoring": "per_peg", "secret": "crane", "guesses": ["jumpy"]},
    {"scoring": lambda a, b: (2 * (a == b), 0), "num_pegs": 2, "secret": "ry", "guesses": ["rr"]},
]
PANELS = [views.chart, views.coach, views.review, views.modeller]


@pytest.fixture
def game():
    return Game(secret="gpgy", guesses=["rryy"])


def test_counts_are_written_in_six_characters():
    counts = 0, 99_999, 100_000, 999_999, 1_679_616, 10**11
    assert list(map(compact, counts)) == ["0", "99,999", "100k", "1M", "1.7M", "100B"]


@pytest.mark.parametrize("rules", FAMILY)
def test_every_panel_follows_every_kind_of_game(rules):
    game = Game(**rules)
    views.coach(game).attention.draft = game.guesses[0]
    views.coach(game).act("want", "best")
    for view in PANELS:
        assert "mm-error" not in shown(view(game))
        assert "mm-broken" not in shown(view(game))
    assert f"How {game.guesses[0]} would split" in shown(views.coach(game))
    assert game.review[0].verdict in words(views.review(game))


@pytest.mark.parametrize("view", PANELS)
def test_the_players_notes_hide_the_counts(game, view):
    panel = view(game)
    panel.attention.notes = True
    assert words(panel) == repr(panel) == "This is hidden while your own notes are on."


@pytest.mark.parametrize("view", PANELS)
def test_a_failing_scoring_rule_shows_the_same_whatever_the_secret(view):
    def scoring(guess, secret):
        if guess == "yg":
            raise ValueError(f"cannot score {secret}")
        return 2 * (guess == secret), 0

    def seen(secret):
        game = Game(num_pegs=2, scoring=scoring, seed=1)
        game.secret = secret
        game.play("yg")
        views.modeller(game).act("page", "History")
        return shown(view(game)), repr(view(game))

    assert seen("gb") == seen("op")


def test_panels_draw_without_matplotlib():
    script = """
import sys, time
from mastermind_nb import Game, views
chart = views.chart(Game(secret="gpgy", guesses=["rryy"]))
chart.watch("test", True)
while not chart.html:
    time.sleep(0.01)
assert ">256<" in chart.html and "matplotlib" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)


def test_the_coach_names_guesses_only_on_request(game):
    coach, best = views.coach(game), game.ranking(5)
    coach.attention.draft = "rryg"
    assert "Most bits 3.26" in words(coach)
    assert best[0].guess not in shown(coach)
    coach.act("want", "best")
    assert all(f"Try {hint.guess}" in shown(coach) for hint in best)
    coach.act("take", best[1].guess)
    assert coach.attention.draft == best[1].guess
    game.guess("rgbb")
    assert "Try " not in shown(coach)


def test_the_coach_with_one_code_left():
    coach = views.coach(Game(secret="gprg", guesses=["gbyp", "gyro", "gygg", "bbrp"]))
    coach.attention.draft = "gyob"
    assert "Only one code is left, and this is not it." in words(coach)
    assert "gprg" not in shown(coach)
    coach.attention.draft = "gprg"
    assert "it is the answer" in words(coach)
    coach.act("want", "best few")
    assert shown(coach).count('aria-label="Try ') == 1


def test_the_review_shows_at_once_and_fills_in(monkeypatch):
    judge, allowed = review.judge, []
    monkeypatch.setattr(
        review, "judge", lambda left, guess: until(lambda: guess in allowed) or judge(left, guess)
    )
    game = Game(num_pegs=3, num_colours=7, secret="gpc", guesses=["ccc", "cpp"])
    panel = views.review(game)
    panel.watch("test", True)
    for waiting, guess in ((2, "ccc"), (1, "cpp")):
        until(lambda waiting=waiting: panel.html.count("Working it out") == waiting)
        allowed.append(guess)
    assert "Working it out" not in words(panel)
    assert all(f"{turn.verdict} {turn.guesses_lost:.2f}" in words(panel) for turn in game.review)


def test_the_review_shows_the_trend_from_the_second_game():
    game = Game(num_pegs=2, secret="ry", guesses=["rr", "ry"])
    assert "Your last" not in words(views.review(game))
    game.new_game(secret="gb", max_guesses=1)
    game.guess("rr")
    assert "Your last 2 games 2 1 1 of 2 won" in words(views.review(game))


@pytest.mark.parametrize("game", FAMILY[:4])
def test_the_tree_browser_walks_down_and_back(game):
    rules = {name: value for name, value in game.items() if name not in ("secret", "guesses")}
    result = evaluate("knuth", **rules)
    browser, child = result.browse(), list(result.tree.children.values())[1]
    browser.act("open", 0, 1)
    browser.act("open", 0, 1)
    assert repr(browser).startswith(f"Guess 2 is {child.guess}, with {child.size} code")
    browser.act("back", 0)
    assert repr(browser).startswith(f"Guess 1 is {result.tree.guess}")
