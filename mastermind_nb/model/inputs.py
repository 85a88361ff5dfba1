"""How an edit to some of a game's inputs settles all of them, or is refused."""

import random
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any, NamedTuple

from ..core.colours import (
    MAX_COLOURS,
    MIN_COLOURS,
    check_colours,
    check_labels,
    choose_labels,
    resize,
)
from ..core.possible import check_possible
from ..core.rules import MAX_GUESSES, Code, Rules
from ..core.scoring import Score, Turn, apply_rule, check_scoring, read_score, score
from ..core.words import counted, quoted, whole_number
from ..solver.strategies import check_strategy

Inputs = Mapping[str, Any]

MAX_SEED = 2**64 - 1
RULES = ("colours", "short_colours", "num_colours", "num_pegs", "repeats")
CODEMAKERS = ("computer", "human")
CHOICES = "_choices"  # kept with the inputs, but no observable


class Choices(NamedTuple):
    """What the user chose, as against what the game filled in."""

    secret: bool = False
    labels: bool = False
    stand_ins: tuple[str, ...] = ()  # colours that the palette added to make up a number


class NeedsNewGame(ValueError):
    """The change is fine in itself, but the game in play cannot survive it."""


def defaults() -> Inputs:
    rules, seed = Rules(), random.SystemRandom().getrandbits(48)
    return {
        "colours": rules.colours,
        "short_colours": rules.labels,
        "num_colours": rules.num_colours,
        "num_pegs": rules.num_pegs,
        "repeats": rules.repeats,
        "max_guesses": 9,
        "seed": seed,
        "secret": rules.draw(seed),
        "guesses": (),
        "codemaker": "computer",
        "given_scores": (),
        "scoring": score,
        "strategy": "entropy",
        CHOICES: Choices(),
    }


def next_seed(seed: int) -> int:
    """The next game's seed, so that one seed gives a whole class the same run of games."""
    return int(random.Random(f"after {seed}").random() * 2**48)


def rules_of(inputs: Inputs) -> Rules:
    return Rules(inputs["colours"], inputs["short_colours"], inputs["num_pegs"], inputs["repeats"])


def settle(old: Inputs, edits: Inputs) -> Inputs:
    new = {**old, **edits, **_settle_colours(old, edits)}
    rules = rules_of(new)
    new["num_pegs"] = rules.num_pegs
    new["max_guesses"] = whole_number(new["max_guesses"], "max_guesses", 1, MAX_GUESSES)
    if new["seed"] is None:
        new["seed"] = defaults()["seed"]
    new["seed"] = whole_number(new["seed"], "seed", 0, MAX_SEED)
    check_strategy(new["strategy"])
    if edits.keys() & {"scoring", *RULES}:
        check_scoring(new["scoring"], rules)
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
        new["guesses"] = tuple(carry(guess, f"the guess {guess}") for guess in old["guesses"])
    new["secret"], chosen = _settle_secret(old, edits, new, carry)
    new[CHOICES] = new[CHOICES]._replace(secret=chosen)
    new["given_scores"] = _settle_given_scores(old, edits, new, rules)
    return new


class Carrier:
    """Carries codes from the old rules to the new, colour by colour."""

    def __init__(self, old: Rules, new: Rules, edits: Inputs) -> None:
        self.old, self.new, self.edits = old, new, edits
        self.unchanged = old == new

    def __call__(self, code: Code, what: str) -> Code:
        if self.unchanged:
            return code
        names = [self.old.colours[digit] for digit in self.old.digits(code)]
        try:
            return self.new.parse([self.new.labels[self.new.colours.index(n)] for n in names])
        except ValueError:
            raise self.refusal(f"The new rules ({self.new}) cannot keep {what}") from None

    def refusal(self, reason: str) -> NeedsNewGame:
        shown = (name for name in (*RULES, "codemaker") if name in self.edits)
        arguments = ", ".join(f"{name}={self.edits[name]!r}" for name in shown)
        return NeedsNewGame(f"{reason}, so start again with new_game({arguments}).")


def _settle_colours(old: Inputs, edits: Inputs) -> Inputs:
    sizes, named, labels = {}, None, None
    if "colours" in edits:
        named = check_colours(edits["colours"])
        sizes["colours"] = len(named)
    if edits.get("short_colours") is not None:
        labels = check_labels(edits["short_colours"])
        sizes["short_colours"] = len(labels)
    if "num_colours" in edits:
        size = whole_number(edits["num_colours"], "num_colours", MIN_COLOURS, MAX_COLOURS)
        sizes["num_colours"] = size
    if len(set(sizes.values())) > 1:
        counts = ", ".join(f"{name} gives {size}" for name, size in sizes.items())
        raise ValueError(f"The number of colours must agree, but {counts}.")
    colours = named or resize(old["colours"], max(sizes.values(), default=old["num_colours"]))

    choices = old[CHOICES]
    if "short_colours" in edits:
        choices = choices._replace(labels=labels is not None)
    if labels is None:
        kept = {} if "short_colours" in edits else _kept_labels(old, colours)
        labels = choose_labels(colours, kept)
    stand_ins = (c for c in colours if c in choices.stand_ins or c not in old["colours"])
    choices = choices._replace(stand_ins=() if named else tuple(stand_ins))
    settled = {"colours": colours, "short_colours": labels, "num_colours": len(colours)}
    return {**settled, CHOICES: choices}


def _kept_labels(old: Inputs, colours: tuple[str, ...]) -> dict[str, str]:
    kept = dict(zip(old["colours"], old["short_colours"], strict=True))
    if not old[CHOICES].labels or len(colours) != len(kept):
        return kept
    # Assigned labels that have no chosen colour yet go, in order, to the colours that arrive.
    kept = {c: kept[c] for c in colours if c in kept and c not in old[CHOICES].stand_ins}
    spare = (label for label in old["short_colours"] if label not in kept.values())
    return kept | dict(zip([c for c in colours if c not in kept], spare, strict=True))


def _settle_secret(
    old: Inputs, edits: Inputs, new: Inputs, carry: Carrier
) -> tuple[Code | None, bool]:
    """The secret, and whether the user chose it."""
    given = edits.get("secret")
    if new["codemaker"] == "human":
        if given is not None:
            raise ValueError(
                "A human code-maker keeps the secret; use codemaker='computer' to set one."
            )
        return None, False
    if given is not None:
        return carry.new.parse(given), True
    if "secret" in edits or new["seed"] != old["seed"]:
        return carry.new.draw(new["seed"]), False
    under_way = old["guesses"] and new["guesses"]
    if old["secret"] is None and under_way:
        raise carry.refusal("The computer does not know the human code-maker's secret")
    new_board = any(old[name] != new[name] for name in ("colours", "num_pegs", "repeats"))
    if old["secret"] is None or (new_board and not under_way and not old[CHOICES].secret):
        return carry.new.draw(new["seed"]), False
    return carry(old["secret"], "the secret"), old[CHOICES].secret


def _settle_given_scores(
    old: Inputs, edits: Inputs, new: Inputs, rules: Rules
) -> tuple[Score, ...]:
    guesses = new["guesses"]
    if "given_scores" in edits:
        written = _turn_list(edits["given_scores"], "given_scores", "[(1, 0), (0, 1)]")
    elif new["codemaker"] == "computer":
        written = []
    elif old["secret"] is not None and "guesses" not in edits:
        written = [apply_rule(old["scoring"], guess, old["secret"]) for guess in old["guesses"]]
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
        raise ValueError(
            f"Each guess needs a given score, but that makes {counted(len(guesses), 'guess')} "
            f"and {counted(len(written), 'score')}; use guess(code, score=(red, white))."
        )
    scores = tuple(read_score(pair, rules.num_pegs) for pair in written)
    for guess, result in zip(guesses, scores, strict=True):
        check_possible(rules, new["scoring"], Turn(guess, result))
    return scores


def _turn_list(value: object, name: str, example: str) -> list[Any]:
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Set | Mapping):
        raise ValueError(f"{name} must be a list such as {example}, not {quoted(value)}.")
    items = list(islice(value, MAX_GUESSES + 1))
    if len(items) > MAX_GUESSES:
        raise ValueError(f"A game holds at most {MAX_GUESSES} guesses.")
    return items
