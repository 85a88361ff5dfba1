"""What the ranker is given, and its scratch space, for one thread. None of it needs numba."""

from typing import Any, NamedTuple, Self

import numpy as np

from ...core.codes import Board, Codes, CodeSet
from ...core.colours import MAX_LISTED_COLOURS
from ...core.rules import MAX_PEGS, Rules
from ...core.scorings import Scoring
from ..tree import COLUMNS, DEPTH, SIZE, Nodes
from .arrays import aligned
from .families import WIDTH, Array, Families, padded

# Where outcomes come from. Per-peg scoring has two, for guesses by colours and in order.
CLASSIC, MARKS, ALL_MARKS, REDS, TABLE = range(5)
BY_COLOURS = CLASSIC, MARKS  # the others have their guesses in order
KEYED_BY_REDS = CLASSIC, REDS  # whose key is the number of reds

PACK = 8  # candidates that have a bit each in one byte
MOST_PACKED_PEGS = 7  # whose reds have three binary digits
BYTE_RUN = 255 // PACK * PACK  # candidates that a byte can count
BYTE_KEYS = 256
FEW_KEYS = 24  # up to here, counting each key in every lane at once beats a lane at a time
COLOURS, GROUPS = MAX_LISTED_COLOURS + 1, 2**MAX_PEGS

# Scratch space of fixed size is one record, which is far quicker to compile and to pass on.
Work = Any
WORK = np.dtype(
    [
        # One block
        ("keys", np.uint8, BYTE_RUN * WIDTH),  # for a run of candidates
        ("rough", np.uint8, WIDTH),  # the weights of small parts, rounded down to bytes
        ("steps", np.uint8, WIDTH),  # what a code adds by joining a small part, likewise
        ("tally", np.uint8, FEW_KEYS * WIDTH),  # how many of the run have each key
        ("sizes", np.uint32, FEW_KEYS * WIDTH),  # and of the whole group
        ("costs", np.int64, WIDTH),
        # One family
        ("is_packed", np.bool_),  # whether `Job.packs` holds its groups
        ("floors", np.int64, GROUPS),  # the least that each group could cost
        ("group_sizes", np.int32, GROUPS),
        ("ends", np.int32, GROUPS),  # of each group in `Job.order`
        ("split", np.uint16, GROUPS),  # the groups that a guess could split
        ("present", np.uint16, GROUPS + 1),  # the groups that have candidates, if they are many
        # One position
        ("twin", np.int64, COLOURS),  # the previous colour that is interchangeable, or -1
        ("eldest", np.uint8, COLOURS),  # the first such colour
        ("relabel", np.uint8, COLOURS),
        ("copies", np.int64, COLOURS),  # in one code, all 0 between uses
        ("signatures", np.uint64, (MAX_PEGS, COLOURS)),
        ("alike", np.int64, (MAX_PEGS, COLOURS)),  # a bit for each earlier colour that is, there
        ("alike_onward", np.int64, (MAX_PEGS, COLOURS)),  # and at every later peg too
        # The job
        ("even", np.int64, (MAX_PEGS + 1, WIDTH)),  # `even_cost` for each classic total and size
        ("share", np.float64),  # of all the work, that a whole ranking is
        ("reported", np.float64),  # what has been added to `Job.progress`
    ],
    align=True,
)


def new_work() -> Work:
    memory = aligned(WORK.itemsize)
    memory[:] = 0
    return memory.view(WORK)[0]


class Job(NamedTuple):
    source: int
    num_outcomes: int
    has_few_keys: bool
    num_colours: int  # a blank is one more
    swappable: bool  # whether swapping two colours turns any guess into another
    repeats: bool  # whether a guess may repeat a colour
    table: Array  # secrets × guesses, padded, if that is the source
    secrets: Codes  # a position's members are rows of these
    rows: Array  # of each secret among the guesses, where a kernel is to choose one
    # One position
    members: Array
    pegs: Array  # of each candidate
    matched: Array  # tokens × candidates: 1 if that peg would earn a red or a white
    is_member: Array  # for each guess
    surplus: Array  # for each family, 0 unless it has more of a colour than is needed
    listed: Array  # the families that are worth trying
    bounds: Array  # the least that each of those could cost
    # One family, and one of its blocks
    group_of: Array  # each candidate
    order: Array  # of the candidates, by group
    packs: Array  # packs × pegs × WIDTH colours: a bit for each candidate with that colour there
    wide_keys: Array  # candidates × WIDTH, unless keys are few
    counts: Array  # of each key or outcome, all 0 between uses

    candidates_only: bool = False
    stop: Array = None  # another thread sets this to end the work
    progress: Array = None  # the kernel adds to this as it goes

    @classmethod
    def of(
        cls, source: int, rules: Rules, guesses: CodeSet, families: Families, secrets: Codes
    ) -> Self:
        (count, pegs), num_families = secrets.shape, len(families.first_place)
        board, num_outcomes = isinstance(guesses, Board), rules.scoring.num_outcomes
        has_few_keys = source in KEYED_BY_REDS or (source == TABLE and num_outcomes <= FEW_KEYS)
        can_pack = (
            source in KEYED_BY_REDS and pegs <= MOST_PACKED_PEGS and rules.num_colours < WIDTH
        )
        table = np.empty((0, 0), np.uint16)
        if source == TABLE:
            table = padded(rules.scoring.table(guesses.array(), secrets).T, table.dtype)
        return cls(
            source,
            num_outcomes,
            has_few_keys,
            rules.num_colours,
            swappable=board and rules.scoring.symmetric,
            repeats=isinstance(guesses, Board) and guesses.repeats,
            table=table,
            secrets=np.array(secrets, order="C"),
            rows=np.zeros(count, np.int32),
            members=np.empty(count, np.uint32),
            pegs=np.empty((count, pegs), np.uint8),
            matched=aligned(len(families.copies) * pegs * (count + WIDTH)),
            is_member=np.zeros(guesses.size + WIDTH, np.uint8),
            surplus=np.empty(num_families + WIDTH, np.uint8),
            listed=np.empty(num_families, np.int64),
            bounds=np.empty(num_families, np.int64),
            group_of=np.zeros(count + WIDTH, np.uint16),
            order=np.empty(count, np.uint32),
            packs=aligned((count // PACK + pegs + 1) * pegs * WIDTH if can_pack else 0),
            wide_keys=aligned(0 if has_few_keys else count * WIDTH, np.uint16),
            counts=np.zeros(max(num_outcomes, BYTE_KEYS), np.uint32),
        )


class Growth(NamedTuple):
    """A tree in the making."""

    cursor: Array  # the next node to choose a guess for, and the number of nodes
    sure_up_to: int  # unless 0, growth pauses but where this few codes can all be told apart
    nodes: Array
    members: Array  # each node's candidates are a slice of these, sorted in place by outcome
    starts: Array  # of each node's slice
    used: Array  # a bit for each colour that is not interchangeable at each node
    win: int  # outcomes from here up
    keys: Array  # the outcome of each of a node's candidates
    spare: Array
    counts: Array  # for each outcome
    ends: Array  # for each outcome

    @classmethod
    def of(cls, roots: Nodes, used: int, scoring: Scoring) -> Self:
        """From nodes whose candidates follow one another."""
        ends = roots[:, SIZE].cumsum()
        size = int(ends[-1])
        nodes = np.zeros((2 * size, len(COLUMNS)), np.int32)
        starts, masks = np.zeros((2, 2 * size), np.int64)
        nodes[: len(roots)], starts[1 : len(roots)], masks[: len(roots)] = roots, ends[:-1], used
        scratch = *np.empty((2, size), np.uint32), *np.zeros((2, scoring.num_outcomes), np.int64)
        members, cursor = np.arange(size, dtype=np.uint32), np.array([0, len(roots)])
        return cls._make((cursor, 0, nodes, members, starts, masks, scoring.win, *scratch))


def root(size: int, turns: int = 0) -> Nodes:
    nodes = np.zeros((1, len(COLUMNS)), np.int32)
    nodes[0, SIZE], nodes[0, DEPTH] = size, turns + 1
    return nodes
