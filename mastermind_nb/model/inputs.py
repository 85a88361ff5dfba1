"""How an edit to some of a game's inputs settles all of them, or is refused."""

import random
from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import suppress
from itertools import islice
from typing import Any

from ..core.codes import Code
from ..core.colours import BLANK
from ..core.keywords import CHOICES, RULES, SETTLED_RULES, Inputs, inputs_of, settle_rules
from ..core.possible import check_possible
from ..core.presets import shortened
from ..core.rules import MAX_GUESSES, Rules
from ..core.scoring import Feedback, Turn, score
from ..core.words import counted, quoted, whole_number
from ..notation import read_score
from ..solver.catalogue import as_strategy
from .dealer import Dealer

MAX_SEED = 2**64 - 1
CODEMAKERS = ("computer", "human")
# Assigning to an input on the left may also change those on the right.
SETTLES = {
    "colours": ("short_colours", "num_colours", "seed", "secret"),
    "short_colours": ("colours", "num_colours", "secret", "guesses"),
    "num_colours": ("colours", "short_colours"),
    "num_pegs": ("seed", "secret"),
    "repeats": ("seed", "secret"),
    "secrets": ("colours", "num_pegs", "seed", "secret"),
    "allowed": ("colours",),
    "seed": ("secret",),
    "codemaker": ("seed", "secret", "given_scores"),
    "guesses": ("given_scores",),
}


class NeedsNewGame(ValueError):
    """The `edits` are fine in themselves, but for this `reason` the game cannot survive them."""

    def __init__(self, reason: str, edits: Inputs) -> None:
        super().__init__(reason, edits)
        self.reason = reason
        public = (*RULES, "max_guesses", "codemaker")
        self.edits = shortened({name: edits[name] for name in public if name in edits})

    def __str__(self) -> str:
        arguments = ", ".join(
            f"{name}={getattr(value, '__name__', None) or quoted(value)}"
            for name, value in self.edits.items()
        )
        return f"{self.reason}, so start again with new_game({arguments})."


def defaults() -> Inputs:
    rules, seed = Rules(), random.SystemRandom().getrandbits(48)
    return inputs_of(rules) | {
        "max_guesses": 9,
        "seed": seed,
        "secret": rules.draw(seed),
        "guesses": (),
        "codemaker": "computer",
        "given_scores": (),
        "strategy": "entropy",
    }


def fresh_game(inputs: Inputs, seed: int) -> dict[str, Any]:
    """The edits that start a new game."""
    edits = {"guesses": (), "given_scores": (), "seed": seed, "secret": None}
    # Assigned again, a user's function is asked afresh.
    own = (name for name in ("scoring", "secrets") if callable(inputs[name]))
    return edits | {name: inputs[name] for name in own if inputs[name] is not score}


def rules_of(inputs: Inputs) -> Rules:
    return inputs[SETTLED_RULES]


def settle(old: Inputs, edits: Inputs, dealer: Dealer, in_use: Rules | None = None) -> Inputs:
    """`in_use` is the game's own copy of the old rules, which knows what their functions said."""
    if in_use is not None and not edits.keys() & set(RULES):
        settled = settle({**old, SETTLED_RULES: in_use}, edits, dealer)
        return {**settled, SETTLED_RULES: rules_of(old)}
    under_way = bool(old["guesses"]) and "guesses" not in edits
    new = {**old, **edits, **settle_rules(old, edits, under_way=under_way)}
    rules = rules_of(new)
    new["max_guesses"] = whole_number(new["max_guesses"], "max_guesses", 1, MAX_GUESSES)
    if new["seed"] is None:
        new["seed"] = defaults()["seed"]
    new["seed"] = whole_number(new["seed"], "seed", 0, MAX_SEED)
    as_strategy(new["strategy"])
    if not isinstance(new["codemaker"], str) or new["codemaker"] not in CODEMAKERS:
        raise ValueError(
            f"codemaker must be 'computer' or 'human', not {quoted(new['codemaker'])}."
        )

    carry = Carrier(rules_of(old), rules, edits)
    if "guesses" in edits:
        known = old["guesses"] if carry.unchanged else ()
        written = _turn_list(edits["guesses"], "guesses", "['rryy', 'rgbb']")
        new["guesses"] = tuple(
            guess if type(guess) is str and guess in known else rules.parse(guess)
            for guess in written
        )
    else:
        new["guesses"] = tuple(
            carry(guess, f"the guess {guess}", rules.may_guess) for guess in old["guesses"]
        )
    new["seed"], new["secret"], chosen = _settle_secret(old, edits, new, carry, dealer)
    new[CHOICES] = new[CHOICES]._replace(secret=chosen)
    new["given_scores"] = _settle_given_scores(old, edits, new, carry)
    return new


class Carrier:
    """Carries codes from the old rules to the new, colour by colour."""

    def __init__(self, old: Rules, new: Rules, edits: Inputs) -> None:
        self.old, self.new, self.edits = old, new, edits
        self.unchanged = old is new

    def __call__(self, code: Code, what: str, fits: Callable[[Code], bool]) -> Code:
        if self.unchanged:
            return code
        labels = dict(zip(self.new.colours, self.new.labels, strict=True))
        names = dict(zip(self.old.labels, self.old.colours, strict=True))
        carried = "".join(peg if peg == BLANK else labels.get(names[peg], "") for peg in code)
        if len(carried) == len(code) == self.new.num_pegs and fits(carried):
            return carried
        raise self.refusal(f"The new rules ({self.new}) cannot keep {what}")

    def refusal(self, reason: str) -> NeedsNewGame:
        return NeedsNewGame(reason, self.edits)


def _settle_secret(
    old: Inputs, edits: Inputs, new: Inputs, carry: Carrier, dealer: Dealer
) -> tuple[int, Code | None, bool]:
    """The seed, the secret, and whether the user chose that."""
    seed, given = new["seed"], edits.get("secret")
    if new["codemaker"] == "human":
        if given is not None:
            raise ValueError(
                "A human code-maker keeps the secret; use codemaker='computer' to set one."
            )
        return seed, None, False
    if given is not None:
        return seed, carry.new.parse_secret(given), True
    if "secret" in edits or seed != old["seed"]:
        return seed, carry.new.draw(seed), False
    if old["secret"] is None and old["guesses"] and new["guesses"]:
        raise carry.refusal("The computer does not know the human code-maker's secret")
    new_board = not carry.unchanged and _secrets_of(carry.old) != _secrets_of(carry.new)
    if old["secret"] is None or (new_board and not keeps_secret(old, new["guesses"])):
        seed = seed if "seed" in edits else dealer.unspoilt(seed)
        return seed, carry.new.draw(seed), False
    return seed, carry(old["secret"], "the secret", carry.new.may_be_secret), old[CHOICES].secret


def keeps_secret(old: Inputs, guesses: tuple[Code, ...]) -> bool:
    """Whether new rules must carry the secret over, as it was chosen or is being played for."""
    return old["secret"] is not None and bool(old[CHOICES].secret or (old["guesses"] and guesses))


def _secrets_of(rules: Rules) -> object:
    """What decides which secret a seed draws."""
    listed = rules.secrets and rules.every_code().tobytes()
    return rules.colours, rules.num_pegs, rules.secrets_repeat, listed


def _settle_given_scores(
    old: Inputs, edits: Inputs, new: Inputs, carry: Carrier
) -> tuple[Feedback, ...]:
    guesses, rules = new["guesses"], carry.new
    if "given_scores" in edits:
        written = _turn_list(edits["given_scores"], "given_scores", "[(1, 0), (0, 1)]")
    elif new["codemaker"] == "computer":
        written = []
    elif old["secret"] is not None and "guesses" not in edits:
        written = _scores_so_far(old)
    elif guesses == old["guesses"][: len(guesses)]:
        written = old["given_scores"][: len(guesses)]
    else:
        written = old["given_scores"]
    if new["codemaker"] == "computer":
        if written:
            raise ValueError(
                "The computer scores this game; to give scores, set codemaker='human'."
            )
        return ()
    if len(written) != len(guesses):
        example = repr("R".ljust(rules.num_pegs, ".")) if rules.scoring.by_place else "(red, white)"
        raise ValueError(
            f"Each guess needs a given score, but that makes {counted(len(guesses), 'guess')} "
            f"and {counted(len(written), 'score')}; use guess(code, score={example})."
        )
    carried = "given_scores" not in edits and not carry.unchanged
    checked = set(zip(old["guesses"], old["given_scores"], strict=False)) if carry.unchanged else ()
    scores = []
    for guess, given in zip(guesses, written, strict=True):
        try:
            scores.append(_read_score(given, rules))
            if (guess, scores[-1]) not in checked:
                check_possible(rules, Turn(guess, scores[-1]))
        except ValueError:
            if carried:
                reason = f"The new rules ({rules}) cannot keep the score of {guess}"
                raise carry.refusal(reason) from None
            raise
    return tuple(scores)


def _read_score(given: object, rules: Rules) -> Feedback:
    """A score as Python holds it, or else as a written game gives it, such as "1A2B"."""
    try:
        return rules.scoring.read(given)
    except ValueError:
        if isinstance(given, str):
            with suppress(ValueError):
                return read_score(given, rules)
        raise


def _scores_so_far(old: Inputs) -> list[Feedback]:
    with suppress(Exception):  # its text may hold the secret
        return [rules_of(old).scoring(guess, old["secret"]) for guess in old["guesses"]]
    raise ValueError("The scoring rule fails on this game, so there are no scores to hand over.")


def _turn_list(value: object, name: str, example: str) -> list[Any]:
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Set | Mapping):
        raise ValueError(f"{name} must be a list such as {example}, not {quoted(value)}.")
    items = list(islice(value, MAX_GUESSES + 1))
    if len(items) > MAX_GUESSES:
        raise ValueError(f"A game holds at most {MAX_GUESSES} guesses.")
    return items
