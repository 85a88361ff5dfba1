"""What a scoring rule of the user's must allow before every game can be played by ranking."""

from ...core.candidates import Candidates
from ...core.codes import CodeSet
from ...core.rules import Rules
from ..crew import Crew
from ..ranking.compiled import BY_TABLE, SMALL_BOARD, path_for

LEARNING_SHARE = 0.95  # of the work: the function is far slower than all the rest
PAIRS_A_STEP = 50_000


def check_pairs(rules: Rules, guesses: CodeSet) -> None:
    if path_for(rules) is BY_TABLE and (pairs := rules.size * guesses.size) > SMALL_BOARD:
        raise ValueError(
            f"A rating can be evaluated under a scoring rule of your own for up to "
            f"{SMALL_BOARD:,} pairs of a guess and a secret, and this board has {pairs:,}."
        )


def check_winnable(candidates: Candidates) -> None:
    """If every secret wins against itself, a guess can always be found that makes progress."""
    rules = candidates.rules
    for code in candidates if path_for(rules) is BY_TABLE else ():
        if not rules.scoring(code, code).wins(rules.num_pegs):
            raise ValueError(
                f"The scoring rule {rules.scoring.name} never wins by guessing the secret {code}, "
                f"which scores {rules.scoring(code, code).spoken()} against itself."
            )


def learn_table(rules: Rules, needed: CodeSet, crew: Crew) -> None:
    """Ask a user's function about these guesses here, where an interrupt can reach it."""
    if path_for(rules) is BY_TABLE:
        guesses, secrets = needed.array(), rules.every_code()
        height = 1 + PAIRS_A_STEP // len(secrets)
        for top in range(0, len(guesses), height):
            rules.scoring.table(guesses[top : top + height], secrets)
            crew.done = LEARNING_SHARE * top / len(guesses)
            crew.report()
