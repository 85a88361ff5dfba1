"""The board."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from markupsafe import Markup
from traitlets import Bool, observe

from ...core.colours import WILDCARD
from ...core.reasons import Repairs
from ...core.scoring import Score, say_score
from ...model.network import FormulaError
from ...solver import compiling
from ..html import button, join, note, scroller, tag
from ..panel import GamePanel, static
from ..pictures import board_picture, png
from ..rows import Rows
from ..stage import GameStage
from . import board_html as parts


class Board(GamePanel):
    _esm = static("panel.js", "board.js") + "export default { render: mountBoard };"
    _css = static("panel.css", "board.css")

    auto_hint = Bool(help="Whether the hint fills each new row.")
    previewed = Bool(help="Whether a coach wants to hear of each peg.").tag(sync=True)

    def __init__(self, stage: GameStage) -> None:
        self._remark, self._correcting = "", 0
        self._offer: dict[str, Any] = {"serial": 0}  # pegs for the draft row to take up, once
        super().__init__(stage, "Mastermind board")
        self.redraw_with("highlight", "revealed_seed")
        self.attention.observe(self._tell_previewed, "previewers")
        self._tell_previewed()

    def follow(self) -> None:
        self._remark = ""
        self._release_draft()
        super().follow()
        self._keep_hinting()

    def on_guess(self, labels: list[str], marks: list[str], turn: int) -> None:
        code = "".join(labels)
        score = Score(marks.count("red"), marks.count("white")) if marks else None
        if turn == self._correcting:
            self.game.correct(turn, code, score)
            if self._correcting:  # the row was left as it was
                self.on_cancel()
        else:
            with suppress(FormulaError):  # the guess stands, and the rows show the error
                self.game.guess(code, score)

    def on_compose(self, labels: list[str | None]) -> None:
        self._stale = False
        self.attention.draft = "".join(label or WILDCARD for label in labels)

    def on_undo(self) -> None:
        self.game.undo()

    def on_redo(self) -> None:
        self.game.redo()

    def on_new(self) -> None:
        self.game.new_game()

    def on_reveal(self, shown: bool) -> None:
        self.stage.reveal(shown)

    def on_explain(self, turn: int) -> None:
        self._remark = self.game.explain(turn)

    def on_correct(self, turn: int) -> None:
        guess, score = self.game.turns[turn - 1]
        self._correcting, self._remark = turn, ""
        self._put_in_draft(guess, ["red"] * score.red + ["white"] * score.white)

    def on_cancel(self) -> None:
        self._release_draft()
        self._keep_hinting()

    def on_repair(self, turn: int, red: int, white: int) -> None:
        self.game.correct(turn, score=(red, white))

    def on_hint(self) -> None:
        self._when_compiled(self._offer_hint)

    def on_step(self) -> None:
        self._when_compiled(self.game.play_hint)

    def on_auto(self, wanted: bool) -> None:
        self.auto_hint = wanted

    def draw(self) -> Markup:
        rows = self._rows()
        rules, human = rows.rules, self.game.codemaker == "human"
        repairs = rows.attempt(lambda: self.game.repairs, None)
        broken = isinstance(repairs, Repairs) and repairs.conflict
        lit = self.attention.highlight or (repairs.conflict if broken and not repairs else ())
        click = "correct" if human else "explain" if rows.over else None
        lines = [parts.played_row(rules, r, lit=r.number in lit, click=click) for r in rows.played]
        if self._correcting or not rows.over:
            turn, verb = self._correcting or len(lines) + 1, "Save" if self._correcting else "Guess"
            lines[turn - 1 : turn] = [
                parts.draft_row(rules, turn, self._offer, scored=human, verb=verb)
            ]
        lines += (parts.empty_row(rules, n) for n in range(len(lines) + 1, rows.limit + 1))
        reveal = self._reveal_button(rows, human)
        tray = tag(
            "div.tray",
            parts.secret_row(rules, rows.secret, reveal),
            scroller(lines, "Turns", "rows"),
            rules.num_pegs > 1 and parts.hold_row(rules),
            parts.palette(rules),
            data_status=rows.status,
            data_correcting=bool(self._correcting),
            data_long=rules.num_pegs > 6,
            style=f"--pegs:{rules.num_pegs};--digits:{len(f'{rules.size:,}')}",
        )
        problem = self.error or " ".join(rows.problems)
        return join(
            tag("div.heading", tag("b", str(rules)), tag("span", rows.progress)),
            tray,
            self._controls(rows, human),
            note(problem or self._remark or self._prompt(rows, human), error=bool(problem)),
            broken and parts.repair_list(repairs, rules.num_pegs, can_apply=human),
        )

    def text(self) -> str:
        with self.game.held_still():
            rows = self._rows()
            repairs = rows.attempt(lambda: self.game.repairs, None)
            return rows.text() + (f"\n{repairs!r}" if getattr(repairs, "conflict", ()) else "")

    def image(self) -> Any:
        with self.game.held_still():
            return board_picture(self._rows())

    def picture(self) -> bytes:
        return png(self.image())

    def _rows(self) -> Rows:
        return Rows(self.game, self.stage.revealed)

    def _reveal_button(self, rows: Rows, human: bool) -> Markup | None:
        if human or rows.over:
            return None
        return button("Hide" if rows.secret else "Reveal", "reveal", not rows.secret)

    def _controls(self, rows: Rows, human: bool) -> Markup:
        steps, position = self.game.history
        if human:
            purpose = "Fill each row with the hint"
            play = button(
                "Auto", "auto", not self.auto_hint, aria_pressed=self.auto_hint, title=purpose
            )
        else:
            play = button("Step", "step", disabled=rows.over, title="The computer plays one turn")
        return tag(
            "div.controls",
            button("Undo", "undo", disabled=position == 0),
            button("Redo", "redo", disabled=position == len(steps)),
            button("Hint", "hint", disabled=rows.over, title="Fill this row with the hint"),
            play,
            button("Cancel", "cancel", data_escape=True)
            if self._correcting
            else button("New game", "new", data_clears=True),
        )

    def _prompt(self, rows: Rows, human: bool) -> str:
        if self._correcting:
            return f"Correct the orbs or the score of turn {self._correcting}, then save."
        if rows.over:
            verdict = "The code is found!" if rows.status == "won" else "No guesses are left."
            return verdict if human else f"{verdict} Click a score to see how it arose."
        if rows.played and (last := rows.played[-1]).score:
            return f"{last.guess} scored {say_score(last.score)}, which leaves {last.left}."
        if human:
            return "Enter a guess, then click its score pegs: once for red, twice for white."
        return "Click, drag or type the colours, then press Enter."

    def _put_in_draft(self, code: str, marks: list[str]) -> None:
        self._offer = {"serial": self._offer["serial"] + 1, "labels": list(code), "marks": marks}

    def _release_draft(self) -> None:
        """End any correction, and offer the draft row nothing more."""
        self._correcting, self._offer = 0, {"serial": self._offer["serial"]}

    def _offer_hint(self) -> None:
        if (hint := self.game.hint) is None:
            raise ValueError("No code fits every score, so there is no hint.")
        self._put_in_draft(hint.guess, [])
        self._remark = f"Hint: {hint!r}."

    @observe("auto_hint")
    def _keep_hinting(self, _: Any = None) -> None:
        def offer() -> None:
            if self.game.candidates and not self._correcting:
                self._offer_hint()

        if self.auto_hint and not self.game.is_over():
            self._in_background(offer, if_dropped="")

    def _tell_previewed(self, _: Any = None) -> None:
        self.previewed = self.attention.previewers > 0

    def _when_compiled(self, job: Callable[[], Any]) -> None:
        if compiling.is_ready(optimal=self.game.strategy == "optimal"):
            job()
        else:
            self._in_background(job, "The game moved on while the coach got ready; press it again.")

    def _in_background(self, job: Callable[[], Any], if_dropped: str) -> None:
        """Play can go on meanwhile. If it does, the job is out of date and is dropped."""
        asked_at = self.game.history

        def finish() -> None:
            if self.game.history is asked_at:
                job()
                self._offer["late"] = True  # so that it spares what was typed meanwhile
            else:
                self._remark = if_dropped or self._remark

        def run() -> None:
            self.busy = True
            try:
                compiling.get_ready(optimal=self.game.strategy == "optimal")
                with self.game.held_still():
                    self._attempt(finish)
            finally:
                self.busy = False

        threading.Thread(target=run, daemon=True).start()
