"""A good guess where the board is too large to rank: climb from samples, with a fixed seed."""

import numpy as np

from ..core.rules import Code, Codes, Rules
from .position import Position
from .ranking import costs, sizes_against
from .strategies import Strategy

SEED = 0
SECRETS, FINAL_SECRETS = 2500, 20_000
STARTS, SHUFFLES, LEADERS, ROUNDS, FINALISTS = 400, 15, 12, 3, 200


def best_sampled(position: Position, strategy: Strategy, candidates_only: bool) -> Code:
    rules, candidates = position.rules, position.candidates
    chance = np.random.default_rng(SEED)
    sample = candidates.sample_array(FINAL_SECRETS, SEED)
    secrets = sample[:SECRETS]

    def best_of(guesses: Codes, against: Codes, count: int) -> Codes:
        guesses = _distinct(guesses, rules)
        sizes = sizes_against(guesses, against, rules)
        may_win = sizes[:, -1] > 0
        return guesses[np.lexsort((~may_win, costs(sizes, strategy)))[:count]]

    finalists = best_of(secrets, secrets, FINALISTS)
    if not candidates_only:
        # Reordering a guess's pegs costs the kernel almost nothing, so shuffles come free.
        starts = np.vstack([finalists, secrets[:STARTS], _random_codes(rules, chance)])
        pool = finalists
        for _ in range(ROUNDS + 1):
            shuffled = chance.permuted(np.repeat(starts, SHUFFLES, axis=0), axis=1)
            pool = best_of(np.vstack([pool, starts, shuffled]), secrets, FINALISTS)
            starts = _neighbours(pool[:LEADERS], rules)
            if not isinstance(strategy, str):
                break  # a rating in Python is too slow for more
        finalists = np.vstack([finalists, pool])
    # The leaders owe something to luck with the first sample, so a larger one decides.
    return rules.text(best_of(finalists, sample, 1)[0])


def _random_codes(rules: Rules, chance: np.random.Generator) -> Codes:
    colours = np.tile(np.arange(rules.num_colours, dtype=np.uint8), (STARTS, 1))
    if not rules.repeats:
        return chance.permuted(colours, axis=1)[:, : rules.num_pegs]
    return chance.integers(rules.num_colours, size=(STARTS, rules.num_pegs), dtype=np.uint8)


def _neighbours(codes: Codes, rules: Rules) -> Codes:
    """The codes that differ from these by one peg's colour, or by a swap of two pegs."""
    found = []
    for peg in range(rules.num_pegs):
        for colour in range(rules.num_colours):
            changed = codes.copy()
            changed[:, peg] = colour
            found.append(changed if rules.repeats else changed[(codes != colour).all(axis=1)])
        for other in range(peg):
            swapped = codes.copy()
            swapped[:, [peg, other]] = codes[:, [other, peg]]
            found.append(swapped)
    return np.vstack(found)


def _distinct(codes: Codes, rules: Rules) -> Codes:
    """In colour order, without duplicates."""
    places = codes @ 16 ** np.arange(rules.num_pegs, dtype=np.int64)[::-1]
    return codes[np.unique(places, return_index=True)[1]]
