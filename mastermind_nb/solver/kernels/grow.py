"""Play a rating against every one of a set of candidates."""

from ..ratings import Rating
from ..tables import Guesses, Secrets
from ..tree import DEPTH, GUESS, KEY, PARENT, SIZE, WINS
from .choose import best_guess
from .lanes import kernel
from .rank import Array, Work, score_of


@kernel
def grow(
    guesses: Guesses,
    board: Secrets,
    members: Array,
    used: int,
    rating: Rating,
    repeats: bool,
    candidates_only: bool,
    work: Work,
    nodes: Array,
    spans: Array,
    keys: Array,
    spare: Array,
    ends: Array,
) -> int:
    """Fill `nodes` breadth first, and return their number.

    A node's candidates are a slice of `members`, which is sorted in place by score. `spans` holds
    each node's start there and the colours guessed above it.
    """
    base = board.pegs.shape[1] + 1
    win = (base - 1) * base
    nodes[0, SIZE], spans[0, 0], spans[0, 1] = len(members), 0, used
    node, count = 0, 1
    while node < count and not work.stop[0]:
        start, used = spans[node, 0], spans[node, 1]
        here = members[start : start + nodes[node, SIZE]]
        guess = best_guess(guesses, board, here, used, rating, repeats, candidates_only, work)
        nodes[node, GUESS], nodes[node, WINS] = guess, len(here) == 1
        if len(here) > 1:
            ends[:] = 0
            for i in range(len(here)):
                red, white = score_of(guesses, board, guess, here[i])
                keys[i], spare[i] = red * base + white, here[i]
                ends[keys[i]] += 1
            nodes[node, WINS], filled = ends[win], 0
            for key in range(win + 1):
                size, ends[key] = ends[key], filled
                if size and key != win:
                    nodes[count, PARENT], nodes[count, KEY], nodes[count, SIZE] = node, key, size
                    nodes[count, DEPTH] = nodes[node, DEPTH] + 1
                    spans[count, 0] = start + filled
                    spans[count, 1] = used | guesses.colours[guesses.family[guess]]
                    count += 1
                filled += size
            for i in range(len(here)):
                here[ends[keys[i]]] = spare[i]
                ends[keys[i]] += 1
        node += 1
    return count
