"""The coach: what the row being composed would do, better guesses on request, and "why not?"."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from ...core.colours import WILDCARD
from ...core.words import counted, say_error
from ...solver.hints import BY_BITS, Hint, known_of
from ...solver.preview import preview
from ..desk import GameDesk
from ..html import button, join, note, orbs, table, tag
from ..html_charts import columns, frame, split_columns
from ..panel import SlowPanel, static
from ..walks import why_walk
from .walking import Walking, walk_html

INVITATION = "Compose a row on the board, and see here what it would tell you."
WORKING = "Working it out…"
FEW = 5
HEADINGS = "Guess", "Bits", "At worst", "Can win"


class Advice(NamedTuple):
    said: Any
    played: Hint | None = None
    rivals: Sequence[tuple[Any, Hint]] = ()  # each with what names it


class Coach(Walking, SlowPanel):
    _css = static("panel.css", "charts.css", "walk.css", "coach.css")

    def __init__(self, desk: GameDesk) -> None:
        self._wanted = ""  # "hint" or "best few"
        super().__init__(desk, "Coach", "coach")
        self.redraw_with("draft")

    def follow(self) -> None:
        self._wanted = ""
        super().follow()

    def on_want(self, wanted: str) -> None:
        self._wanted = wanted
        self.show_walk(None)

    def on_take(self, guess: str) -> None:
        self.attention.draft = guess

    def on_why(self, pattern: str) -> None:
        self.show_walk(None)
        if pattern.strip():
            self.later(lambda: why_walk(self.game.why(pattern)), self.show_walk)

    def draw(self) -> Iterator[Markup]:
        walk = self.walk
        top = join(
            self._controls(),
            bool(self.error) and note(self.error, error=True),
            walk and tag("div.asked", walk_html(walk, self.game.rules)),
        )
        try:
            for advice in self._advise(self._wanted, self.attention.draft):
                yield join(top, self._draw(advice))
        except ValueError as error:
            yield join(top, tag("p.error", say_error(error)))

    def text(self) -> str:
        return f"Coach: {len(self.game.candidates):,} left. {INVITATION}"

    def _controls(self) -> Markup:
        toggles = (
            button(f"Hide {name}", "want", "")
            if name == self._wanted
            else button(f"Show {name}", "want", name)
            for name in ("hint", "best few")
        )
        example = self.game.short_colours[0].ljust(self.game.num_pegs, WILDCARD)
        field = tag("input", name="why", placeholder=example, size=10, spellcheck="false")
        # In a form Enter presses the button, and one of this method sends nothing.
        question = tag(
            "form.question",
            tag("label", "Why not ", field),
            button("Ask", "why", data_sends="[name=why]"),
            method="dialog",
            autocomplete="off",
        )
        return tag("div.controls", toggles, question)

    def _advise(self, wanted: str, draft: str) -> Iterator[Advice]:
        """What is known at once, and then what takes a ranking."""
        game = self.game
        if not game.candidates:
            yield Advice(tag("p", "No code fits every score, so there is nothing to advise."))
            return
        if game.is_over():
            yield Advice(tag("p", "This game is over. Review judges each of its moves."))
            return
        advice = self._rate(draft)
        if wanted or (advice.played and BY_BITS not in known_of(game.candidates)):
            yield advice._replace(said=tag("p.caption", WORKING))
        if played := advice.played:
            seen = preview(game.candidates, played.guess)
            name = "Most bits" if seen.best.exact else "Most in a sample"
            advice = Advice(self._standing(played.guess, seen.comment), played, [(name, seen.best)])
        yield self._with_help(advice, wanted) if wanted else advice

    def _rate(self, draft: str) -> Advice:
        if not draft.strip(WILDCARD) or len(draft) != self.game.num_pegs:
            return Advice(tag("p", INVITATION))
        try:
            return Advice(None, self.game.rate(draft))
        except ValueError as error:
            return Advice(self._standing(draft) if WILDCARD in draft else tag("p.error", error))

    def _with_help(self, advice: Advice, wanted: str) -> Advice:
        game = self.game
        if (wanted == "hint" or len(game.candidates) == 1) and game.hint:
            hints, said = [game.hint], tag("p", f"{game.hint!r}.", role="status")
        else:
            hints = list(game.ranking(FEW))
            sample = "" if all(hint.exact for hint in hints) else " of a sample, so an estimate"
            said = tag("p.caption", f"These are the best{sample}. Click one to try it.")
        rivals = [(self._taker(hint.guess), hint) for hint in hints]
        return Advice([advice.played and advice.said, said], advice.played, rivals)

    def _draw(self, advice: Advice) -> Markup:
        said, played, rivals = advice
        rules, chart = self.game.rules, None
        if played:
            rivals = [([orbs(rules, played.guess), tag("span.tick", " yours")], played), *rivals]
            parts, caption = split_columns(played.parts)
            label = f"How {played.guess} would split the codes"
            chart = frame("Codes left after each score", columns(parts), label, caption)
        rows = [
            (name, f"{h.expected_bits:.2f}", f"{h.worst_case:,}", "yes" if h.win_chance else "no")
            for name, h in rivals
        ]
        figures = bool(rows) and table(HEADINGS, rows, "Outlook")
        outlook = tag("div.outlook", said, figures, style=f"--pegs:{rules.num_pegs}")
        return tag("div.figures", outlook, chart)

    def _standing(self, pattern: str, comment: str = "") -> Markup:
        """Whether the row could be the secret. The reason waits to be asked for."""
        left = len(self.game.candidates.matching(pattern))
        said = comment or f"These orbs fit {counted(left, 'remaining code')}."
        why = not left and button("Why is it ruled out?", "why", pattern, look="ask")
        return tag("p", said, " ", why)

    def _taker(self, guess: str) -> Markup:
        shown = orbs(self.game.rules, guess)
        return button(shown, "take", guess, look="take", aria_label=f"Try {guess}")
