"""The families that are worth trying. The rest play just like earlier ones."""

from numpy import uint64

from .families import WIDTH, Array, Families
from .jit import inlined, inner
from .lanes import bit_or, count_bits, excess, lanes_below, load, lowest_bit, smaller, spread, store
from .work import BY_COLOURS, Job, Work


@inlined
def colours_in(job: Job, members: Array) -> int:
    """A bit for each."""
    present = 0
    for member in members:
        for peg in range(job.secrets.shape[1]):
            present |= 1 << job.secrets[member, peg]
    return present


@inlined
def find_twins(present: int, used: int, job: Job, work: Work) -> tuple[int, int]:
    """Link colours that play alike: those that are not `used`, and those that no candidate has.

    Returns bits for the colours that have a twin, and for those that no guess needs at all.
    """
    last_fresh = last_absent = -1
    twinned = needless = 0
    for colour in range(job.num_colours + 1):
        twin, may_swap = -1, job.swappable and colour < job.num_colours
        if may_swap and not present >> colour & 1:
            twin, last_absent = last_absent, colour
            needless |= (job.repeats and twin >= 0) << colour
        elif may_swap and not used >> colour & 1:
            twin, last_fresh = last_fresh, colour
        work.twin[colour] = twin
        work.eldest[colour] = colour if twin < 0 else work.eldest[twin]
        twinned |= (twin >= 0) << colour
    blank_is_needless = job.repeats and last_absent >= 0
    return twinned, needless | blank_is_needless << job.num_colours


@inlined
def list_by_colours(guesses: Families, twinned: int, needless: int, job: Job, work: Work) -> int:
    """Of the families that differ only by swapping twins, list the first."""
    (num_colours, stride), num_families, count = guesses.copies.shape, len(guesses.tokens), 0
    for start in range(0, num_families, WIDTH):
        store(job.surplus, start, spread(0))
    for colour in range(num_colours):
        twin, most = max(work.twin[colour], 0), 0 if needless >> colour & 1 else 255
        for start in range(0, num_families if (twinned | needless) >> colour & 1 else 0, WIDTH):
            needed = smaller(load(guesses.copies, twin * stride + start), most)
            surplus = excess(load(guesses.copies, colour * stride + start), needed)
            store(job.surplus, start, bit_or(surplus, load(job.surplus, start)))
    for start in range(0, num_families, WIDTH):
        lanes = lanes_below(load(job.surplus, start), 1)
        lanes &= (1 << min(WIDTH, num_families - start)) - 1
        while lanes:
            job.listed[count], lanes = start + lowest_bit(lanes), lanes & lanes - 1
            count += 1
    return count


@inlined
def mixed(place: int) -> Array:
    """A hash, whose sum over a set of codes stands for the set."""
    bits = uint64(place)
    for _ in range(3):
        bits = (bits ^ bits >> uint64(31)) * uint64(0x9E3779B97F4A7C15)
    return bits


@inlined
def find_alike(members: Array, job: Job, work: Work) -> None:
    """Where only reds count, two colours may play alike at one peg.

    They do if the candidates with one there are, but for that peg, those with the other.
    """
    num_pegs, signatures = job.secrets.shape[1], work.signatures
    for peg in range(num_pegs):
        for colour in range(job.num_colours + 1):
            signatures[peg, colour] = 0
    for member in members:
        secret, place = job.secrets[member], 0
        for peg in range(num_pegs):
            place |= secret[peg] << 6 * peg
        for peg in range(num_pegs):
            signatures[peg, secret[peg]] += mixed(place | 63 << 6 * peg)
    for colour in range(job.num_colours + 1):
        onward = -1
        for peg in range(num_pegs - 1, -1, -1):
            alike = 0
            for earlier in range(colour):
                alike |= (signatures[peg, earlier] == signatures[peg, colour]) << earlier
            onward &= alike
            work.alike[peg, colour], work.alike_onward[peg, colour] = alike, onward


@inlined
def needless_peg(code: Array, job: Job, work: Work) -> int:
    """A peg by which it is plain that an earlier guess plays just like this one, or -1."""
    seen = 0
    for peg in range(len(code)):
        colour, twin = code[peg], work.twin[code[peg]]
        if twin >= 0 and not seen >> twin & 1:
            return peg
        if job.repeats:
            if work.alike[peg, colour]:
                return peg
        elif colour < job.num_colours and work.alike_onward[peg, colour] & ~seen:
            return peg
        seen |= 1 << colour
        # Without repeats, a colour can stand in for another only if no later peg takes it.
        for earlier in range(0 if job.repeats else peg + 1):
            if count_bits(work.alike[earlier, code[earlier]] & ~seen) >= len(code) - peg:
                return peg
    return -1


@inner
def list_in_order(guesses: Families, members: Array, job: Job, work: Work) -> int:
    """Of the rules whose guesses are in order, only reds lets colours swap."""
    if job.swappable:
        find_alike(members, job, work)
    row = count = 0
    while row < len(guesses.codes):
        peg = needless_peg(guesses.codes[row], job, work) if job.swappable else -1
        if peg < 0:
            job.listed[count], row, count = row // WIDTH, (row | WIDTH - 1) + 1, count + 1
        else:
            row = guesses.onward[row, peg]
    return count


@inlined
def list_families(guesses: Families, members: Array, used: int, job: Job, work: Work) -> int:
    """Returns how many are `listed`."""
    twinned, needless = find_twins(colours_in(job, members), used, job, work)
    if job.source not in BY_COLOURS:
        return list_in_order(guesses, members, job, work)
    return list_by_colours(guesses, twinned, needless, job, work)
