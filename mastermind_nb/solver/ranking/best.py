"""The best guesses for a set of candidates: of all where that is quick, or else of a sample."""

import numpy as np

from ...core.candidates import Candidates
from ...core.codes import CodeSet, Listed
from ...core.colours import BLANK
from ...core.rules import Rules
from ..strategy import Choice
from .by_table import cheapest_first
from .compiled import SMALL_BOARD, path_for, ranker_for
from .raters import Rater, shapes_of
from .sampling import SEED, best_sampled, in_order

MAX_EXACT_CODES = 2**21
OPENING_SAMPLE = 30_000


def best_guess(candidates: Candidates, rater: Rater) -> Choice:
    rules, size = candidates.rules, len(candidates)
    if size == 1:
        return Choice(candidates[0])
    if rules.symmetric and size == rules.size:
        return best_opening(candidates, rater)
    if guesses := _listed_guesses(candidates, rater):
        ranker, used = (
            ranker_for(rules, guesses, candidates.array(), rater.kernel),
            used_colours(candidates),
        )
        if _is_quick(rules, guesses.size * size) or _is_quick(
            rules, rater.num_tried(ranker, used) * size
        ):
            return Choice(rules.text(guesses.array()[rater.best(ranker, used)].tolist()))
    return Choice(rules.texts(best_sampled(candidates, rater, 1))[0], exact=False)


def best_guesses(candidates: Candidates, rater: Rater, count: int) -> list[Choice]:
    rules, guesses = candidates.rules, _listed_guesses(candidates, rater)
    if guesses and _is_quick(rules, guesses.size * len(candidates)):
        return list(
            map(Choice, rules.texts(in_order(rules, guesses, candidates.array(), rater)[:count]))
        )
    best = best_guess(candidates, rater)
    others = rules.texts(best_sampled(candidates, rater, count))
    return [best, *(Choice(guess, exact=False) for guess in others if guess != best.guess)][:count]


def best_opening(board: Candidates, rater: Rater, only: bool = False) -> Choice:
    """Where all colours and places are alike, only the shape of a guess matters.

    With `only`, the guess must be a possible secret.
    """
    rules, exact = board.rules, len(board) <= MAX_EXACT_CODES
    shapes = [
        "".join(map(str.__mul__, rules.labels, counts)).ljust(rules.num_pegs, BLANK)
        for filled in range(1, rules.num_pegs + 1)
        for counts in shapes_of(filled, filled, rules.num_colours)
    ]
    guesses = Listed(
        rules.array(list(filter(rules.may_be_secret if only else rules.may_guess, shapes)))
    )
    if guesses.size == 1:
        return Choice(rules.texts(guesses.array())[0])
    secrets = board.array() if exact else board.sample_array(OPENING_SAMPLE, SEED)
    costs = rater.costs(ranker_for(rules, guesses, secrets, "price_all"))
    texts = rules.texts(guesses.array())
    return Choice(
        texts[cheapest_first(costs, np.array(list(map(rules.may_be_secret, texts))))[0]], exact
    )


def used_colours(candidates: Candidates) -> int:
    """A bit for each colour that cannot be swapped with another."""
    free = candidates.symmetries.free_colours
    return sum(1 << digit for digit in range(candidates.rules.num_colours) if digit not in free)


def _listed_guesses(candidates: Candidates, rater: Rater) -> CodeSet | None:
    guesses = candidates.rules.guess_set
    is_listable = len(candidates) <= MAX_EXACT_CODES and guesses.size <= rater.most_guesses
    return guesses if is_listable else None


def _is_quick(rules: Rules, pairs: int) -> bool:
    return pairs <= max(path_for(rules).pairs_a_second, SMALL_BOARD)
