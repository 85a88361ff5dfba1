"""The best guess for a set of candidates, without trying those that cannot be."""

from ..ranking.weights import Rating
from .families import WIDTH, Array, Families
from .groups import find_bounds, find_groups, gather, note_even_costs, sort_groups
from .growth import move_on, settle, span_of
from .jit import folded, inlined, kernel
from .lanes import lowest_bit
from .outcomes import first_perfect, outcome_of
from .pricing import (
    ROUGH,
    hopeful_among_few,
    hopeful_by_keys,
    hopeful_by_pairs,
    price_block,
    price_lane,
)
from .rough_costs import EVERY_LANE, NEVER, flawless_cost, round_steps, round_weights
from .skips import list_families
from .ties import first_place, may_come_first, row_at
from .work import BYTE_KEYS, KEYED_BY_REDS, Growth, Job, Work

NOT_A_CANDIDATE = 2**60  # added to a guess's place in colour order, so that it loses ties
FEW = 12  # candidates, up to which comparing each two beats sorting them for each family

Best = tuple[int, int, int]  # a cost, a place, and the bits that rough costs drop


@inlined
def is_few(count: int, job: Job) -> bool:
    return count <= FEW and job.source in KEYED_BY_REDS


@folded
def try_family(
    guesses: Families,
    family: int,
    bound: int,
    count: int,
    rating: Rating,
    job: Job,
    work: Work,
    best: Best,
) -> Best:
    """The better of `best` and this family's guesses."""
    (best_cost, best_place, shift), are_few = best, is_few(count, job)
    least, penalty = bound >> 1, (bound & 1) * NOT_A_CANDIDATE
    present = find_groups(guesses, family, count, job.secrets.shape[1], job.source, job, work)
    groups = 0, 0, 0
    if not are_few:
        groups = sort_groups(guesses, family, present, count, not penalty, rating, job, work)
    is_small = groups[0] and work.group_sizes[work.split[0]] <= ROUGH
    for block in range(guesses.first_block[family], guesses.first_block[family + 1]):
        pegs, may_tie, lanes = guesses.block_pegs[block], 0, EVERY_LANE
        if guesses.first_place[family] + penalty < best_place:
            is_outranked = best_place - penalty >= NOT_A_CANDIDATE
            may_tie = EVERY_LANE if is_outranked else may_come_first(pegs, best_place, work)
        limit = best_cost - (may_tie == 0)
        if job.stop[0] or best_cost < least:
            break
        if limit < least:
            continue
        if are_few:
            lanes = hopeful_among_few(pegs, count, rating, best_cost, may_tie, shift, job, work)
        elif is_small and not job.has_few_keys:
            lanes = hopeful_by_pairs(
                pegs, block, groups, rating, best_cost, may_tie, shift, job, work
            )
        elif is_small and shift >= 0:
            lanes = hopeful_by_keys(
                pegs, block, groups, rating, best_cost, may_tie, shift, job, work
            )
        lanes &= guesses.block_lanes[block]
        if lanes and not are_few:
            lanes = price_block(pegs, block, lanes, groups, rating, limit, job, work)
        before = best_cost
        while lanes:
            lane, lanes = lowest_bit(lanes), lanes & lanes - 1
            cost = (
                price_lane(work.keys, lane, count, BYTE_KEYS, rating, job.counts)
                if are_few
                else work.costs[lane]
            )
            if cost > best_cost:
                continue
            row = guesses.block_rows[block, lane]
            place = 0 if job.is_member[row] else NOT_A_CANDIDATE
            if (cost < best_cost or place < best_place) and not (place and job.candidates_only):
                place += first_place(guesses.codes[row], work)
                if cost < best_cost or place < best_place:
                    best_cost, best_place = cost, place
        if best_cost < before and job.has_few_keys and not are_few:
            shift = round_weights(rating, best_cost, work)
    return best_cost, best_place, shift


@inlined
def report(part: float, job: Job, work: Work) -> None:
    """Say that this part of a ranking is done, if anybody is watching."""
    if work.share and part * work.share > work.reported:
        job.progress[0] += part * work.share - work.reported
        work.reported = part * work.share


@inlined
def mark_members(members: Array, mark: int, job: Job) -> None:
    for member in members:
        job.is_member[job.rows[member]] = mark


@inlined
def likeliest(bounds: Array) -> int:
    least = 0
    for at in range(len(bounds)):
        least = at if bounds[at] < bounds[least] else least
    return least


@inlined
def num_before(guesses: Families, listed: Array, place: int) -> int:
    count = len(listed)
    while count and guesses.first_place[listed[count - 1]] >= place:
        count -= 1
    return count


@folded
def best_guess(
    guesses: Families, job: Job, work: Work, members: Array, used: int, rating: Rating
) -> int:
    """The cheapest guess. Ties go to a candidate, and then to the first in colour order."""
    perfect = first_perfect(guesses, members, job, work)
    if perfect >= 0:
        return perfect
    count, flawless = len(members), flawless_cost(rating, len(members))
    gather(guesses, members, job, work)
    mark_members(members, 1, job)
    listed = job.listed[: list_families(guesses, members, used, job, work)]
    shift = round_steps(rating, work) if is_few(count, job) or not job.has_few_keys else -1
    best, bounded, turn = (NEVER // 2 - 1, NEVER // 2 - 1, shift), 0, -1
    # No candidate is flawless, so the first guess that is cannot be beaten. The first round looks
    # for one. The second tries the likeliest family, and then the others.
    while turn < len(listed) and not job.stop[0]:
        if bounded < len(listed):
            bounded = find_bounds(guesses, listed, bounded, count, rating, job, work)
            at, most = bounded - 1, flawless
        elif best[0] == flawless:
            break
        else:
            at, most = likeliest(job.bounds[:bounded]) if turn < 0 else turn, best[0]
            turn += 1
        family, bound = listed[at], job.bounds[at]
        place = guesses.first_place[family] + (bound & 1) * NOT_A_CANDIDATE
        if bound >> 1 > most or (bound >> 1, place) >= best[:2]:
            continue
        job.bounds[at] = NEVER
        report(turn / len(listed), job, work)
        best = try_family(guesses, family, bound, count, rating, job, work, best)
        if best[0] == flawless:
            listed = listed[: num_before(guesses, listed, best[1] - NOT_A_CANDIDATE)]
    mark_members(members, 0, job)
    return row_at(guesses, best[1] % NOT_A_CANDIDATE)


@kernel
def count_needed(guesses: Families, job: Job, work: Work, members: Array, used: int) -> int:
    """How many guesses `best_guess` may try."""
    blocks = 0
    for family in job.listed[: list_families(guesses, members, used, job, work)]:
        blocks += guesses.first_block[family + 1] - guesses.first_block[family]
    return blocks * WIDTH


@kernel
def price_all(
    guesses: Families, job: Job, work: Work, members: Array, rating: Rating, costs: Array
) -> None:
    count, num_pegs = len(members), job.secrets.shape[1]
    may_win = True  # for all that is known: here the members need not be among the guesses
    gather(guesses, members, job, work)
    for family in range(len(guesses.first_place)):
        present = find_groups(guesses, family, count, num_pegs, job.source, job, work)
        groups = sort_groups(guesses, family, present, count, may_win, rating, job, work)
        for block in range(guesses.first_block[family], guesses.first_block[family + 1]):
            if job.stop[0]:
                return
            pegs, lanes = guesses.block_pegs[block], guesses.block_lanes[block]
            lanes = price_block(pegs, block, lanes, groups, rating, NEVER, job, work)
            while lanes:
                lane, lanes = lowest_bit(lanes), lanes & lanes - 1
                costs[guesses.block_rows[block, lane]] = work.costs[lane]


@kernel
def grow(
    guesses: Families, job: Job, work: Work, growth: Growth, first: int, most: int, rating: Rating
) -> None:
    """Choose the guesses of the nodes up to `most`. The next is `first`, unless that is -1."""
    note_even_costs(rating, job, work)
    while move_on(growth, first, most, job):
        node = growth.cursor[0]
        here, used = growth.members[span_of(growth, node)], growth.used[node]
        row = first if first >= 0 else best_guess(guesses, job, work, here, used, rating)
        for i in range(len(here)):
            growth.keys[i] = outcome_of(guesses, row, here[i], job, work)
        if not settle(growth, row, guesses.codes[row], first):
            break
        first = -1
