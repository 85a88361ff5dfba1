"""The review: a verdict on each move, and the trend over the games finished on this board."""

from collections.abc import Iterator, Sequence
from typing import Any

from markupsafe import Markup

from ...solver.review import TurnReview, review_game, sketch_review
from ..desk import GameDesk
from ..html import join, orbs, tag
from ..html_charts import VERDICT_PAINTS, gauge, say_lost
from ..panel import SlowPanel, static
from ..trend import Trend

WIDEST_LUCK = 3  # bits


class ReviewPanel(SlowPanel):
    _css = static("panel.css", "charts.css", "coach.css")

    def __init__(self, desk: GameDesk) -> None:
        self._trend = Trend(desk.game)
        super().__init__(desk, "Review")

    def draw(self) -> Iterator[Markup]:
        game = self.game
        if not game.is_computed("review") and "review" not in game.definitions:
            stages, turns = game.stages, game.turns
            for number in [turn.turn for turn in sketch_review(stages, turns) if turn.pending]:
                yield join(self._moves(sketch_review(stages, turns)), self._trend.last_drawn)
                review_game(stages, turns[:number])
        moves = self._moves(game.review)
        yield join(moves, self._trend.last_drawn)
        yield join(moves, self._trend.draw())

    def text(self) -> str:
        return repr(self.game.review)

    def picture(self) -> bytes:
        from .. import charts  # matplotlib takes a second to import

        return charts.png(charts.review(self.game))

    def _moves(self, turns: Sequence[TurnReview]) -> Markup:
        if not turns:
            return tag("p", "Play a guess, and see here how good it was.")
        worst = max([1.0, *(turn.guesses_lost or 0 for turn in turns)])
        headings = "Move", "Verdict", "Guesses lost", "Luck, in bits", "Comment"
        head = tag("div.move", (tag("b", h, role="columnheader") for h in headings), role="row")
        rows = (
            tag(
                "div.move",
                (tag("div", cell, role="cell") for cell in self._cells(turn, worst)),
                role="row",
                style=f"--series:{VERDICT_PAINTS[turn.verdict]}",
            )
            for turn in turns
        )
        moves = tag("div.moves", head, rows, role="table", aria_label="Turns reviewed")
        return tag("div.judged", moves, style=f"--pegs:{self.game.num_pegs}")

    def _cells(self, turn: TurnReview, worst: float) -> Iterator[Any]:
        yield tag("span.tick", turn.turn), orbs(self.game.rules, turn.guess)
        yield tag("span.grade", turn.verdict or ("…" if turn.pending else "–"))
        if turn.guesses_lost is not None:
            yield gauge(say_lost(turn.guesses_lost), turn.guesses_lost / worst)
        else:
            yield tag("span.tick", "…" if turn.pending else turn.verdict and "judged by bits")
        yield turn.luck is not None and gauge(
            f"{turn.luck:+z.1f}", turn.luck / WIDEST_LUCK, signed=True
        )
        yield "Working it out…" if turn.pending else turn.comment
