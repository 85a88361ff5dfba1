"""A game's inputs, and the formulas that derive everything else from them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..core.candidates import Candidates
from ..core.own_scoring import being_asked
from ..core.rules import Code, Repeats, Rules
from ..core.scoring import Feedback, Turn
from ..core.words import counted
from ..reasoning.colour_facts import colour_facts
from ..reasoning.deductions import deductions
from ..reasoning.repairs import Repairs, repairs
from ..reasoning.steps import Steps
from ..solver.catalogue import Given
from ..solver.hints import Hint, hint_for
from ..solver.position import Position
from ..solver.review import Review, review_game
from .dealer import Dealer
from .inputs import Inputs, settle
from .network import Cell, Input, Network, derived
from .shapes import SHAPES

Stages = tuple[Candidates, ...]
Turns = tuple[Turn, ...]
Secrets = tuple[Code, ...] | Callable[[Code], bool] | None
ScoringRule = str | Callable[[Code, Code], Any]


class Observables(Network):
    _shapes = SHAPES

    colours = Input[tuple[str, ...]]()
    short_colours = Input[str]()
    num_colours = Input[int]()
    num_pegs = Input[int]()
    repeats = Input[Repeats]()
    blanks = Input[bool]()
    secrets = Input[Secrets]()
    allowed = Input[tuple[Code, ...] | None]()
    max_guesses = Input[int]()
    seed = Input[int]().tag(private=True)
    secret = Input[Code | None]().tag(private=True)
    guesses = Input[tuple[Code, ...]]()
    codemaker = Input[str]()
    given_scores = Input[tuple[Feedback, ...]]()
    scoring = Input[ScoringRule]()
    strategy = Input[Given]()

    @derived
    @staticmethod
    def rules(
        colours: tuple[str, ...],
        short_colours: str,
        num_pegs: int,
        repeats: Repeats,
        blanks: bool,
        secrets: Secrets,
        allowed: tuple[Code, ...] | None,
        scoring: ScoringRule,
    ) -> Rules:
        return Rules(colours, short_colours, num_pegs, repeats, blanks, secrets, allowed, scoring)

    @derived
    @staticmethod
    def all_codes(rules: Rules) -> Candidates:
        return Candidates(rules)

    @derived
    @staticmethod
    def scores(
        guesses: tuple[Code, ...],
        secret: Code,
        rules: Rules,
        codemaker: str,
        given_scores: tuple[Feedback, ...],
    ) -> tuple[Feedback, ...]:
        if codemaker == "human":
            return given_scores
        return tuple(rules.scoring(guess, secret) for guess in guesses)

    scores.tag(public=True)

    @derived
    @staticmethod
    def turns(guesses: tuple[Code, ...], scores: tuple[Feedback, ...], rules: Rules) -> Turns:
        if len(scores) != len(guesses):
            raise ValueError(f"scores has {len(scores)} for {counted(len(guesses), 'guess')}.")
        return tuple(Turn(g, rules.scoring.read(s)) for g, s in zip(guesses, scores, strict=True))

    @derived
    @staticmethod
    def status(turns: Turns, num_pegs: int, max_guesses: int) -> str:
        if any(turn.score.wins(num_pegs) for turn in turns[:max_guesses]):
            return "won"
        return "lost" if len(turns) >= max_guesses else "playing"

    @derived
    @staticmethod
    def stages(all_codes: Candidates, turns: Turns) -> Stages:
        return all_codes.stages(turns)

    @derived
    @staticmethod
    def remaining(stages: Stages) -> tuple[int, ...]:
        return tuple(map(len, stages))

    @derived
    @staticmethod
    def candidates(stages: Stages) -> Candidates:
        return stages[-1]

    @derived
    @staticmethod
    def odds(candidates: Candidates) -> NDArray[np.float64]:
        return candidates.odds

    @derived
    @staticmethod
    def inference(odds: NDArray[np.float64], rules: Rules) -> tuple[str, ...]:
        return rules.inference(odds)

    @derived
    @staticmethod
    def facts(candidates: Candidates) -> tuple[str, ...]:
        return colour_facts(candidates)

    @derived
    @staticmethod
    def deductions(stages: Stages, turns: Turns) -> Steps:
        return deductions(stages, turns)

    @derived
    @staticmethod
    def repairs(stages: Stages, turns: Turns) -> Repairs:
        return repairs(stages, turns)

    @derived
    @staticmethod
    def hint(candidates: Candidates, turns: Turns, strategy: Given) -> Hint | None:
        return hint_for(Position(candidates, turns), strategy) if candidates else None

    @derived
    @staticmethod
    def review(stages: Stages, turns: Turns) -> Review:
        return review_game(stages, turns)

    def setup_instance(self, /, *args: Any, **kwargs: Any) -> None:
        self._dealer = Dealer()
        super().setup_instance(*args, **kwargs)

    def _cell(self, name: str) -> Cell:
        """`rules` remembers a scoring function's answers, so it depends on what that reads."""
        cell = super()._cell(name)
        if scoring := being_asked.get():
            rules = self._now().known("rules")
            if rules and getattr(rules.value, "scoring", None) is scoring:
                self._add_dependency("rules", rules, name, cell)
        return cell

    def _settle(self, inputs: Inputs, edits: Inputs) -> Inputs:
        cell = self._now().known("rules")
        built_in = cell and cell.formula is Observables.rules.formula
        in_use = cell.value if cell and built_in and isinstance(cell.value, Rules) else None
        return settle(inputs, edits, self._dealer, in_use)
