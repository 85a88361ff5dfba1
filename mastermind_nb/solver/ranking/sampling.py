"""Good guesses where the board is too large to rank: climb from samples, with a fixed seed."""

from typing import NamedTuple

import numpy as np

from ...core.candidates import Candidates
from ...core.codes import Codes, CodeSet, Listed
from ...core.rules import Rules
from ..kernels.arrays import places
from ..kernels.work import CLASSIC, MARKS, REDS, TABLE
from .by_table import cheapest_first
from .compiled import path_for, ranker_for
from .raters import OwnRater, Rater

SEED = 0


class Effort(NamedTuple):
    secrets: int  # that judge each round
    starts: int
    shuffles: int  # of each guess's pegs
    leaders: int  # whose neighbours the next round tries
    rounds: int
    finalists: int
    final_secrets: int


EFFORTS = {
    # Reordering a guess's pegs costs that kernel almost nothing, so shuffles come free.
    CLASSIC: Effort(2500, 400, 15, 12, 3, 200, 20_000),
    REDS: Effort(2500, 400, 1, 12, 3, 200, 20_000),
    MARKS: Effort(1500, 300, 0, 6, 2, 60, 20_000),
    TABLE: Effort(300, 150, 0, 3, 1, 15, 3000),
}


def in_order(rules: Rules, guesses: CodeSet, secrets: Codes, rater: Rater) -> Codes:
    codes, costs = guesses.array(), rater.costs(ranker_for(rules, guesses, secrets, "price_all"))
    return codes[cheapest_first(costs, np.isin(places(codes), places(secrets)))]


def best_sampled(candidates: Candidates, rater: Rater, count: int) -> Codes:
    """At least one guess and at most `count`, the best first."""
    rules, chance = candidates.rules, np.random.default_rng(SEED)
    effort = EFFORTS[path_for(rules).source]
    sample = candidates.sample_array(effort.final_secrets, SEED)
    secrets, kept = sample[: effort.secrets], max(effort.finalists, count)

    def best_of(*guesses: Codes) -> Codes:
        return in_order(rules, Listed(np.vstack(guesses)), secrets, rater)[:kept]

    finalists = pool = best_of(secrets)
    if rules.allowed is not None:
        extra = chance.permutation(rules.array(rules.allowed))
        pool = best_of(pool, extra[: 4 * effort.secrets])
    else:
        starts = np.vstack([pool, secrets[: effort.starts], _drawn(rules, effort.starts, chance)])
        # A rating in Python is too slow to climb.
        for _ in range(1 if isinstance(rater, OwnRater) else effort.rounds + 1):
            shuffled = chance.permuted(np.repeat(starts, effort.shuffles, axis=0), axis=1)
            pool = best_of(pool, starts, shuffled)
            starts = _neighbours(pool[: effort.leaders], rules)
    # The leaders owe something to luck with the first sample, so a larger one decides.
    return in_order(rules, Listed(np.vstack([finalists, pool])), sample, rater)[:count]


def _drawn(rules: Rules, count: int, chance: np.random.Generator) -> Codes:
    if rules.guesses_repeat:
        return chance.integers(rules.num_colours, size=(count, rules.num_pegs), dtype=np.uint8)
    colours = np.tile(np.arange(rules.num_colours, dtype=np.uint8), (count, 1))
    return chance.permuted(colours, axis=1)[:, : rules.num_pegs]


def _neighbours(codes: Codes, rules: Rules) -> Codes:
    """The codes that differ from these by one peg's colour, or by a swap of two pegs."""
    found = []
    for peg in range(rules.num_pegs):
        for colour in range(rules.num_colours):
            changed = codes.copy()
            changed[:, peg] = colour
            is_legal = rules.guesses_repeat | (codes != colour).all(axis=1)
            found.append(changed[is_legal])
        for other in range(peg):
            swapped = codes.copy()
            swapped[:, [peg, other]] = codes[:, [other, peg]]
            found.append(swapped)
    return np.vstack(found)
