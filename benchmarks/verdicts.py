"""Check the verdicts that the review gives without a search, against the search."""

import argparse
import random
from collections import Counter
from contextlib import suppress
from pathlib import Path

from measure import heading, row

from mastermind_nb import Game, evaluate
from mastermind_nb.solver.preview import preview
from mastermind_nb.solver.search.limits import MAX_WORK
from mastermind_nb.solver.search.searcher import Searcher, Terms
from mastermind_nb.solver.stopping import Stop
from mastermind_nb.solver.verdicts import BEST, FAIR, PLAUSIBLE, VERDICTS, WEAK, Judgement

POSITIONS = 12  # for each of the boards
TRIED = 200  # guesses in a position, half of them candidates, in the hunt for perfect ones
PRICED = 6  # of those, whose loss is worked out
MANY = 200  # codes
ESTIMATED = PLAUSIBLE, FAIR, WEAK
BOARDS = [  # each with the most codes in a position
    ({"preset": "super"}, 300),
    ({"num_colours": 9}, 500),
    ({"num_colours": 12}, 100),
    ({"num_pegs": 3, "num_colours": 15}, 100),
    ({"num_pegs": 6, "num_colours": 7}, 60),
    ({"num_pegs": 8, "num_colours": 3}, 200),
    ({"preset": "bulls_and_cows"}, 400),
    ({"num_pegs": 5, "num_colours": 5, "blanks": True}, 400),
    ({"num_pegs": 5, "scoring": "reds"}, 60),
    ({"num_pegs": 7, "num_colours": 3, "scoring": "reds"}, 60),
    ({"num_colours": 12, "scoring": "per_peg"}, 400),
    ({"num_pegs": 6, "num_colours": 5, "scoring": "per_peg"}, 400),
]
TREES = [
    {"num_colours": 9},
    {"num_pegs": 5, "num_colours": 5},
    {"num_pegs": 3, "num_colours": 12},
    {"num_pegs": 6, "num_colours": 3, "scoring": "reds"},
    {"num_colours": 9, "scoring": "per_peg"},
]


def random_position(left, most, chance):
    secret = chance.choice(left)
    while len(left) > most:
        guess = chance.choice(left)
        left = left.narrow(guess, left.rules.scoring(guess, secret))
    return left


def searched_moves(left, chance):
    """Each perfect guess that is found and a few others, with the guesses that they lose."""
    rules, terms = left.rules, Terms(most_work=MAX_WORK)
    searcher = Searcher(terms.lay_out(left, Stop()), terms, rules, Stop())
    lowest, best = searcher.choose(left)
    yield best, 0
    others = rules.texts(rules.every_guess()[chance.choices(range(rules.num_guesses), k=TRIED)])
    tried = [chance.choice([other, chance.choice(left)]) for other in others]
    for place, guess in enumerate(dict.fromkeys(g for g in tried if g != best)):
        if place < PRICED:
            yield guess, (searcher.total(left, guess) - lowest) / len(left)
        elif len(searcher.tree(left, 0, 0.0, guess, lowest + 1)):
            yield guess, 0


def moves_on(rules, most, chance):
    start = Game(**rules).all_codes
    for _ in range(POSITIONS):
        left = random_position(start, most, chance)
        with suppress(InterruptedError):  # its work has run out
            yield from ((left, *move) for move in searched_moves(left, chance))


def moves_of(tree, left):
    if len(left) > 2:
        yield left, tree.guess, 0
        parts = left.partition(tree.guess)
        for got, branch in tree.children.items():
            yield from moves_of(branch, parts[got])


def report(name, moves, verdicts):
    """A row for the perfect moves. Every move is counted in `verdicts`."""
    perfect, positions = [], set()
    for left, guess, lost in moves:
        bits = preview(left, guess)
        searched, estimated = (Judgement(bits, known, guess).verdict for known in (lost, None))
        verdicts[len(left) > MANY, searched, estimated] += 1
        positions.add(left)
        if searched == BEST:
            perfect.append(bits)
    faulted = sum(not bits.may_be_perfect for bits in perfect)
    used = max(bits.shortfall / bits.margin for bits in perfect)
    row(name, len(positions), len(perfect), faulted, f"{used:.0%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", nargs=2, type=Path, metavar=("SECRETS", "ALLOWED"))
    boards, verdicts, chance = list(BOARDS), Counter(), random.Random(2027)
    if paths := parser.parse_args().words:
        secrets, allowed = (path.read_text().split() for path in paths)
        boards.append(({"secrets": secrets, "allowed": allowed, "scoring": "per_peg"}, 600))
    heading("Game", "Positions", "Perfect moves", "Faulted", "Most of the margin used")
    for rules in TREES:
        start = Game(**rules).all_codes
        report(f"Tree: {start.rules}", moves_of(evaluate("optimal", **rules).tree, start), verdicts)
    for rules, most in boards:
        report(Game(**rules).rules, moves_on(rules, most, chance), verdicts)
    heading("Codes left", "With a search", *(f"{word} without" for word in ESTIMATED))
    for many, size in enumerate((f"Up to {MANY}", "More")):
        for searched in VERDICTS:
            row(size, searched, *(verdicts[many, searched, word] for word in ESTIMATED))


if __name__ == "__main__":
    main()
