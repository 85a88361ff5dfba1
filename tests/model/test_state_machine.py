"""After any run of edits, a game equals a fresh one, and its observers have heard it all."""

from itertools import product

import brute
import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from mastermind_nb import Game, score
from mastermind_nb.model.fair_edits import check_keeps_game

WATCHED = ("guesses", "scores", "remaining", "inference", "status", "repairs", "candidates")
words = st.lists(st.text("abrY", min_size=3, max_size=3), max_size=6)
picks = st.integers(0, 10**6)
edits = st.one_of(
    st.tuples(st.just(name), values)
    for name, values in {
        "num_colours": st.integers(2, 5),
        "num_pegs": st.integers(1, 4),
        "repeats": st.sampled_from([True, False, "guesses"]),
        "blanks": st.booleans(),
        "secrets": st.none() | words | st.just(lambda code: code[0] != code[-1]),
        "allowed": st.none() | words,
        "max_guesses": st.integers(1, 6),
        "seed": st.integers(0, 9),
        "colours": st.lists(st.sampled_from(["red", "rose", "7", "blue", "teal"]), max_size=5),
        "short_colours": st.text("abcrY12", max_size=5),
        "codemaker": st.sampled_from(["human", "computer"]),
        "scoring": st.sampled_from([score, *brute.SCORINGS, brute.reds_only, brute.per_peg]),
    }.items()
)


class Edits(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.game = Game(num_pegs=3, num_colours=4, seed=0)
        self.heard = {name: getattr(self.game, name) for name in WATCHED}
        self.game.observe(self.hear, WATCHED)

    def hear(self, change):
        assert self.heard[change.name] == change.old != change.new
        assert len(self.game.remaining) == len(self.game.guesses) + 1
        self.heard[change.name] = change.new

    def code(self, pick):
        return self.game.all_codes[pick % len(self.game.all_codes)]

    def legal_guess(self, pick):
        rules = self.game.rules
        return rules.text(rules.every_guess()[pick % rules.num_guesses])

    def attempt(self, job):
        before = self.game.inputs
        try:
            job()
        except ValueError:
            assert self.game.inputs == before

    @rule(guess=picks, against=picks)
    def guess(self, guess, against):
        code, human = self.legal_guess(guess), self.game.codemaker == "human"
        given = self.game.rules.scoring(code, self.code(against)) if human else None
        self.attempt(lambda: self.game.guess(code, given))

    @rule(changes=st.lists(edits, min_size=1, max_size=3))
    def edit(self, changes):
        def together():
            with self.game.hold_trait_notifications():
                for change in changes:
                    setattr(self.game, *change)

        self.attempt(together)

    @rule(pick=picks)
    def cheat(self, pick):
        self.attempt(lambda: setattr(self.game, "secret", self.code(pick)))

    @rule(chosen=st.lists(picks, max_size=4))
    def rewrite(self, chosen):
        self.attempt(lambda: setattr(self.game, "guesses", list(map(self.legal_guess, chosen))))

    @rule(name=st.sampled_from(["secrets", "allowed"]), chosen=st.lists(picks, max_size=9))
    def shorten(self, name, chosen):
        codes = [*map(self.code, chosen), *self.game.candidates[:2]]
        self.attempt(lambda: setattr(self.game, name, codes))

    @rule(name=st.sampled_from(["classic", "lock", "junior"]))
    def preset(self, name):
        self.game.new_game(preset=name, num_pegs=2)

    @rule(change=edits)
    def fair_edit(self, change):
        try:
            check_keeps_game(self.game, self.game.candidates, dict([change]))
        except ValueError:
            return
        guesses = len(self.game.guesses)
        setattr(self.game, *change)
        assert len(self.game.guesses) == guesses

    @rule(method=st.sampled_from(["undo", "undo", "redo", "new_game"]))
    def step(self, method):
        self.attempt(getattr(self.game, method))

    @invariant()
    def equals_a_fresh_game(self):
        game, fresh = self.game, Game(**self.game.inputs)
        heard = self.heard | {"candidates": list(self.heard["candidates"])}
        wanted = {name: getattr(fresh, name) for name in WATCHED}
        assert heard == wanted | {"candidates": list(fresh.candidates)}
        assert np.array_equal(game.odds, fresh.odds)
        rule = {score: brute.score, **brute.SCORINGS}.get(game.scoring, game.scoring)
        secrets = list(map("".join, product(game.short_colours, repeat=game.num_pegs)))
        if game.repeats is not True:
            secrets = [code for code in secrets if len(set(code)) == len(code)]
        if game.secrets is not None:
            test = game.secrets if callable(game.secrets) else game.secrets.__contains__
            secrets = list(filter(test, secrets))
        assert list(game.candidates) == brute.fitting(secrets, game.turns, rule)
        assert game.secret is None or game.secret in game.candidates
        assert game.allowed is None or set(game.guesses) <= {*secrets, *game.allowed}


TestEdits = Edits.TestCase
TestEdits.settings = settings(max_examples=80, stateful_step_count=30)
