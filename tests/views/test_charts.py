import pytest
from matplotlib.figure import Figure

from mastermind_nb import Game, compare, evaluate
from mastermind_nb.views import charts

GAME = Game(secret="gpgy", guesses=["rryy", "rgbb"])


def heights(figure):
    return [bar.get_height() for bar in figure.axes[0].patches]


def test_games_are_overlaid_on_a_log_scale_on_the_given_axes():
    ax = Figure().add_subplot()
    assert charts.remaining([GAME, Game()], ax=ax) is ax.figure
    assert [list(line.get_ydata()) for line in ax.lines] == [[1296, 256, 44], [1296]]
    assert ax.get_yscale() == "log"


def test_the_odds_of_each_peg_fill_its_bar():
    assert sum(bar.get_width() for bar in charts.odds(GAME).axes[0].patches) == pytest.approx(4)


def test_black_stays_black_in_a_dark_theme():
    svg = charts.inline(charts.odds(Game(colours=["black", "white"])), "chart")
    assert "fill: currentColor" not in svg
    assert "stroke: currentColor" in svg


def test_split_and_review():
    assert sum(heights(charts.split(GAME, "goyp"))) == 44
    assert heights(charts.review(GAME))[:2] == [turn.expected_bits for turn in GAME.review]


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


@pytest.mark.filterwarnings("error::matplotlib.MatplotlibDeprecationWarning")
def test_names_stay_text():
    name = "_$\\bad{$ <b>"
    for figure in (
        charts.remaining({name: GAME, "other": GAME}),
        charts.guesses(compare({name: "knuth", "other": "entropy"})),
    ):
        assert "_$\\bad{$ &lt;b&gt;" in charts.inline(figure, "chart")
    assert ">🦊<" in charts.inline(charts.odds(Game(colours="🦊$")), "chart")
