"""Trees as JSON, as docs/search.md describes them. Reading one replays every game in it."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from ...core.candidates import Candidates
from ...core.keywords import inputs_of, rules_from
from ...core.rules import MAX_GUESSES, Rules
from ...core.scorings import NAMED
from ...core.words import listed, quoted
from ..playing.playout import check_playable
from ..position import Position
from ..tree import Nodes, Tree, branch_name

FORMAT, VERSION = "mastermind_nb strategy", 2
RULES = ("colours", "short_colours", "num_pegs", "repeats", "blanks", "secrets", "allowed")
NEW_IN_VERSION_2: dict[str, Any] = {"blanks": False, "secrets": None, "allowed": None, "after": []}
NODE_FIELDS = ("guess", "codes", "may_win", "next")

Fields = dict[str, Any]


def write_tree(tree: Tree) -> str:
    inputs, scoring = inputs_of(tree.rules), tree.rules.scoring
    fields = {"format": FORMAT, "version": VERSION} | {name: inputs[name] for name in RULES}
    fields["scoring"] = scoring.name if scoring.symmetric else None
    fields["after"] = [[guess, branch_name(got)] for guess, got in tree.turns]
    return json.dumps(fields | {"tree": tree.to_dict()}, ensure_ascii=False)


def read_tree(text: str | bytes, scoring: Any) -> Tree:
    if not isinstance(text, str | bytes):
        raise ValueError(f"from_json takes the text that to_json gives, not {quoted(text)}.")
    try:
        fields = _current(json.loads(text), scoring)
        rules = rules_from(**{name: fields[name] for name in (*RULES, "scoring")})
        check_playable(rules)
        start = _start(rules, fields["after"])
        return Tree(rules, _replay(start, fields["tree"]), start.turns)
    except json.JSONDecodeError as error:
        cause = f"It is not valid JSON. {error}."
    except RecursionError:
        cause = "It is nested too deeply."
    except ValueError as error:
        cause = str(error)
    raise ValueError(f"Cannot read the tree. {cause}")


def _current(fields: Any, scoring: Any) -> Fields:
    """The fields of any version, as those of the present one."""
    if not isinstance(fields, dict) or fields.pop("format", None) != FORMAT:
        raise ValueError(f'It lacks "format": "{FORMAT}".')
    version = fields.pop("version", None)
    if type(version) is not int or not 1 <= version <= VERSION:
        raise ValueError(f"This release reads versions 1 to {VERSION}, not {quoted(version)}.")
    if version == 1:
        fields = {**NEW_IN_VERSION_2, "scoring": "classic", **fields}
    expected = {*RULES, "scoring", "after", "tree"}
    if missing := expected - fields.keys():
        raise ValueError(f"It lacks {listed(sorted(missing))}.")
    if extra := fields.keys() - expected:
        raise ValueError(f"It has an unknown field, {quoted(min(extra))}.")
    if scoring is not None:
        fields["scoring"] = scoring
    elif fields["scoring"] not in tuple(NAMED):
        raise ValueError("It was made with a scoring function, so give that too, as scoring=.")
    if version == 1 and isinstance(fields["tree"], dict):
        # It does not say which turns led to a branch, so the codes that it finds are the secrets.
        size = rules_from(**{name: fields[name] for name in RULES}).size
        found = list(_winners(fields["tree"]))
        if fields["tree"].get("codes") == len(found) < size:
            fields["secrets"] = found
    return fields


def _winners(node: Any) -> Iterator[Any]:
    if isinstance(node, dict) and isinstance(node.get("next"), dict):
        yield from [node.get("guess")] if node.get("may_win") else ()
        for child in node["next"].values():
            yield from _winners(child)


def _start(rules: Rules, after: Any) -> Position:
    start = Position(Candidates(rules))
    for turn in after if isinstance(after, list) else [after]:
        match turn:
            case [str(guess), str(key)] if key in (below := _below(start, rules.parse(guess))):
                start = below[key]
            case _:
                raise ValueError(f'Its "after" has {quoted(turn)}, which is no turn {start}.')
    return start


def _below(here: Position, guess: str) -> dict[str, Position]:
    return {branch_name(got): child for got, child in here.after(guess).items()}


def _replay(start: Position, root: Any) -> Nodes:
    rules, rows = start.rules, list[tuple[int, ...]]()
    waiting = [(root, start, 0, 0)]
    while waiting:
        node, here, parent, key = waiting.pop()
        if node is None:
            raise ValueError(f"It is incomplete: it has no guess {here}.")
        try:
            guess, below, wins = _check(node, here)
        except ValueError as error:
            raise ValueError(f"It is damaged {here}: {error}") from None
        for written, child in reversed(below.items()):
            branch = node.get("next", {}).get(written)
            waiting.append((branch, child, len(rows), rules.scoring.number(child.scores[-1])))
        size, depth = len(here.candidates), len(here.turns) + 1
        rows.append((parent, key, rules.guess_index(guess), size, wins, depth))
    return np.array(rows, np.int32)


def _check(node: Any, here: Position) -> tuple[str, dict[str, Position], int]:
    """A node's guess, the positions that it leaves, and how many secrets it wins against."""
    if not isinstance(node, dict) or not isinstance(node.get("next", {}), dict):
        raise ValueError(f"{quoted(node)} is not a node.")
    if extra := node.keys() - NODE_FIELDS:
        raise ValueError(f"a node has no field {quoted(min(extra))}.")
    if len(here.turns) >= MAX_GUESSES:
        raise ValueError(f"a game has at most {MAX_GUESSES} guesses.")
    guess, size = here.rules.parse(node.get("guess")), len(here.candidates)
    below = _below(here, guess)
    wins = size - sum(len(child.candidates) for child in below.values())
    for name, value in (("codes", size), ("may_win", bool(wins))):
        if node.get(name, value) != value:
            raise ValueError(f'"{name}" should be {json.dumps(value)}, not {quoted(node[name])}.')
    if extra := node.get("next", {}).keys() - below.keys():
        raise ValueError(f"no game goes on after {guess} scores {quoted(min(extra))}.")
    return guess, below, wins
