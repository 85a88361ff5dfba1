from dataclasses import replace
from itertools import pairwise
from statistics import median

import matplotlib
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.texmanager import TexManager

from mastermind_nb import Game, compare, evaluate
from mastermind_nb.views import charts

GAME = Game(secret="gpgy", guesses=["rryy", "rgbb"])


def heights(figure):
    return [bar.get_height() for bar in figure.axes[0].patches]


def names_in(figure):
    return [text.get_text() for text in figure.axes[0].get_legend().get_texts()]


def test_games_are_overlaid_on_a_log_scale_on_the_given_axes():
    ax = Figure().add_subplot()
    assert charts.remaining([GAME, Game()], ax=ax) is ax.figure
    assert [list(line.get_ydata()) for line in ax.lines] == [[1296, 256, 44], [1296]]
    assert ax.get_yscale() == "log"


def test_the_odds_of_each_peg_fill_its_bar():
    assert sum(bar.get_width() for bar in charts.odds(GAME).axes[0].patches) == pytest.approx(4)


def test_many_games_are_drawn_as_a_crowd_with_its_median():
    games = [Game(seed=seed, guesses=["rryy", "rgbb"][: 1 + seed % 2]) for seed in range(25)]
    ax = charts.remaining(games).axes[0]
    assert names_in(ax.figure) == ["each of 25 games", "median"]
    assert ax.lines[-1].get_ydata()[2] == median(game.remaining[-1] for game in games)


def test_a_split_with_too_many_scores_to_name_is_sorted():
    assert sum(heights(charts.split(GAME, "goyp"))) == 44
    ticks = charts.split(Game(preset="super"), "rrygb").axes[0].get_xticklabels()
    assert [tick.get_text() for tick in ticks[:2]] == ["0\n0", "0\n1"]
    figure = charts.split(Game(num_pegs=5, scoring="per_peg"), "rygbo")
    assert sum(heights(figure)) == 6**5
    assert heights(figure) == sorted(heights(figure), reverse=True)
    assert figure.axes[0].get_xlabel() == "238 scores, the likeliest first"


def test_a_split_writes_scores_as_its_game_does():
    ax = charts.split(Game(scoring="reds"), "rygb").axes[0]
    assert [tick.get_text() for tick in ax.get_xticklabels()] == list("01234")
    classic = charts.split(Game(), "rrrr").axes[0]
    assert [tick.get_text() for tick in classic.get_xticklabels()][:2] == ["0,0", "1,0"]


def test_the_review_chart_agrees_with_the_verdicts():
    game = Game(secret="gprg", guesses=["gbyp", "gyro", "gygg", "bbrp", "gyob", "gprg"])
    figure = charts.review(game)
    assert heights(figure) == [turn.guesses_lost for turn in game.review]
    assert heights(figure)[3:] == [0.5, 1, 0]
    assert [text.get_text().split()[0] for text in figure.axes[0].texts][3:] == [
        "Weak",
        "Weak",
        "Best",
    ]


def test_the_review_chart_draws_no_loss_that_is_not_known():
    figure = charts.review(Game(preset="super", secret="gpgyc", guesses=["rrrrr", "yyygg"]))
    ax = figure.axes[0]
    assert [bar.get_height() for bar in ax.containers[0]] == [0, 0]
    assert [text.get_text() for text in ax.texts] == ["Weak\nby bits", "Plausible\nby bits"]


@pytest.mark.parametrize("turns", [8, 9, 12])
def test_the_verdicts_of_a_long_game_do_not_collide(turns):
    game = Game(max_guesses=turns, secret="gpgy", guesses=["rryy"] * turns)
    first = replace(game.review[0], verdict="Plausible", guesses_lost=None)
    game.define("review", lambda: [replace(first, turn=n + 1) for n in range(turns)])
    figure = charts.review(game)
    FigureCanvasAgg(figure).draw()
    boxes = [text.get_window_extent() for text in figure.axes[0].texts]
    assert len(boxes) == turns
    assert all(left.x1 < right.x0 for left, right in pairwise(boxes))
    assert max(box.y1 for box in boxes) < figure.axes[0].bbox.y1


def test_strategy_charts():
    knuth = evaluate("knuth")
    assert heights(charts.guesses(knuth)) == [count / 1296 for count in knuth.distribution]
    assert list(charts.shrinkage(knuth, GAME).axes[0].lines[-1].get_ydata()) == [1296, 256, 44]
    means, worsts = charts.growth([knuth, evaluate("knuth", num_pegs=3)]).axes[0].lines
    assert (list(means.get_xdata()), worsts.get_ydata()[1]) == ([3, 4], 5)


def test_growth_keeps_strategies_of_one_name_apart():
    results = [
        evaluate(rate, num_pegs=n)
        for rate in (lambda sizes: sizes, lambda sizes: -len(sizes))
        for n in (2, 3)
    ]
    assert [list(line.get_xdata()) for line in charts.growth(results).axes[0].lines] == [[2, 3]] * 4


@pytest.mark.parametrize("chart", [charts.remaining, charts.odds, charts.review])
@pytest.mark.filterwarnings("error")
def test_a_contradictory_game_still_draws(chart):
    assert charts.png(chart(Game.from_text("rrrr 1 0\nrrrr 2 0"))).startswith(b"\x89PNG")


def test_results_that_differ_only_in_opening_or_scoring_are_named_apart():
    results = [evaluate("knuth", num_pegs=2, first=first) for first in ("rr", "ry")]
    for chart in (charts.guesses, charts.shrinkage, charts.growth):
        assert names_in(chart(results)) == ["knuth, from rr", "knuth, from ry"]
    results = [
        evaluate("knuth", num_pegs=n, scoring=s) for s in ("classic", "reds") for n in (1, 2)
    ]
    assert names_in(charts.growth(results)) == ["knuth", "knuth, reds only"]


@pytest.mark.parametrize("usetex", [False, True])
def test_names_stay_text_and_settings_stay_the_users(usetex, monkeypatch):
    monkeypatch.setattr(TexManager, "make_dvi", lambda *_: pytest.fail("TeX was asked"))
    name, small = "_$\\bad{$ 5%", Game(num_pegs=2, secret="ry", guesses=["rr"])
    results = compare({name: "knuth", "other": "entropy"}, num_pegs=2)
    with matplotlib.rc_context({"text.usetex": usetex}):
        before = matplotlib.rcParams.copy()
        named = [charts.remaining({name: small, "other": small})]
        named += [chart(results) for chart in (charts.guesses, charts.shrinkage, charts.growth)]
        others = charts.odds(Game(colours="%$")), charts.split(small, "ry"), charts.review(small)
        for figure in (*named, *others, charts.summary({name: small})):
            charts.png(figure)
        assert matplotlib.rcParams.copy() == before
    assert all(names_in(figure)[0] == name for figure in named)
