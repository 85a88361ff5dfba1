"""Saved games, as docs/files.md describes them."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from traitlets import TraitError

from ..core.files import MAX_BYTES, FilePath, is_plain_text, read_file, write_file
from ..core.keywords import CHOICES, Choices, Inputs
from ..core.scoring import score
from ..core.words import listed, quoted
from .inputs import defaults
from .network.values import same
from .observables import Observables

FORMAT, VERSION = "mastermind_nb game", 2
NEW_IN_VERSION_2: Inputs = {
    "blanks": False,
    "secrets": None,
    "allowed": None,
    "own": {},
    "replaced": [],
}
BUILT_IN = [name for name in defaults() if not name.startswith("_")]


def save(game: Observables, path: FilePath) -> None:
    inputs = game.inputs | ({"scoring": "classic"} if game.scoring is score else {})
    own = {name: inputs.pop(name) for name in list(inputs) if name not in BUILT_IN}
    lost = [f"the formula for {name}" for name in game.definitions]
    lost += [f"your {name}" for name, value in inputs.items() if not _is_data(value)]
    lost += [f"the value of {name}" for name in own if not _reads_back(game, name)]
    if lost:
        raise ValueError(
            f"A saved game holds only JSON and would lose {listed(lost)}; use script()."
        )
    fields = {"format": FORMAT, "version": VERSION, **inputs, "own": own}
    fields |= {"replaced": _replaced(game), "chosen": game._inputs[CHOICES]._asdict()}
    lines = (
        f'  "{name}": {json.dumps(value, ensure_ascii=False)}' for name, value in fields.items()
    )
    data = ("{\n" + ",\n".join(lines) + "\n}\n").encode()
    if len(data) > MAX_BYTES:
        raise ValueError(f"That would take {len(data):,} bytes, and the limit is {MAX_BYTES:,}.")
    _check_target(Path(path).expanduser())
    write_file(path, data)


def load(game: Observables, path: FilePath) -> None:
    """Within a change, give a game the inputs in a file."""
    text = read_file(path)
    try:
        fields = _current(json.loads(text, object_pairs_hook=_without_duplicates))
        own, replaced = fields.pop("own"), fields.pop("replaced")
        if not isinstance(own, dict) or own.keys() & BUILT_IN or not isinstance(replaced, list):
            raise ValueError('Its "own" must hold added inputs by name, and "replaced" a list.')
        if missing := [quoted(name) for name in replaced if name not in _replaced(game)]:
            raise ValueError(
                f"A subclass with its own formula for {listed(missing)} saved it, "
                f"so open it with that class's load."
            )
        inputs = _inputs_from(fields, game)
        game._settle_staged()
        game._apply({n: new for n, new in inputs.items() if not same(game._inputs[n], new)})
        for name, value in own.items():
            if name not in game.inputs:
                game.add_input(name, value)
            elif not same(game.inputs[name], value):  # a trait may refuse the None it starts with
                game.set_trait(name, value)
        game._redraft(restored=True)
        return
    except json.JSONDecodeError as error:
        cause = f"It is not valid JSON. {error}."
    except RecursionError:
        cause = "It is nested too deeply to be a saved game."
    except (ValueError, TraitError) as error:
        cause = str(error)
    raise ValueError(f"Cannot load {Path(path).name}. {cause}")


def _is_data(value: Any) -> bool:
    return value is None or isinstance(value, str | int | tuple)


def _reads_back(game: Observables, name: str) -> bool:
    with suppress(TypeError, ValueError, RecursionError):
        data = json.dumps(value := getattr(game, name), ensure_ascii=False).encode()
        return value is None or same(game._accepted(name, json.loads(data)), value)
    return False


def _replaced(game: Observables) -> list[str]:
    """The built-in formulas that the game's class overrides. Without them it is another game."""
    built_in = Observables.class_traits().items()
    formulas = ((name, trait) for name, trait in built_in if name not in BUILT_IN)
    return [name for name, trait in formulas if getattr(type(game), name) is not trait]


def _check_target(target: Path) -> None:
    if is_plain_text(target) or target.suffix.lower() == ".ipynb":
        raise ValueError("save writes JSON, so name the file .json; to_text() gives plain text.")
    empty_file = target.is_file() and not target.stat().st_size
    if target.exists() and not empty_file and not _is_saved_game(target):
        raise ValueError(
            f"{target.name} exists and is no saved game, so it was left alone; "
            f"choose another name, or delete it first."
        )


def _is_saved_game(path: Path) -> bool:
    with suppress(ValueError, RecursionError):
        fields = path.is_file() and json.loads(read_file(path))
        return isinstance(fields, dict) and fields.get("format") == FORMAT
    return False


def _current(fields: Any) -> dict[str, Any]:
    """The fields of any version, as those of the present one."""
    if not isinstance(fields, dict) or fields.pop("format", None) != FORMAT:
        raise ValueError(f'It is not a saved game, which has "format": "{FORMAT}".')
    version = fields.pop("version", None)
    if type(version) is not int or version < 1:
        raise ValueError(f"Its version must be a whole number from 1, not {quoted(version)}.")
    if version > VERSION:
        raise ValueError(
            f"It has version {version}, which is newer than this release reads ({VERSION}); "
            "upgrade mastermind_nb."
        )
    if version == 1:
        fields = {**NEW_IN_VERSION_2, **fields}
    expected = {*BUILT_IN, "own", "replaced", "chosen"}
    if missing := expected - fields.keys():
        raise ValueError(f"It lacks {listed(sorted(missing))}.")
    if extra := fields.keys() - expected:
        raise ValueError(f"It has an unknown field, {quoted(min(extra))}.")
    return fields


def _inputs_from(fields: dict[str, Any], game: Observables) -> Inputs:
    if fields["seed"] is None or (fields["codemaker"] == "computer" and fields["secret"] is None):
        raise ValueError("Its seed or secret is null.")
    match fields.pop("chosen"):
        case {"secret": bool(secret), "labels": bool(labels), "stand_ins": list(names)}:
            inputs = game._settled(defaults(), fields)
            stand_ins = tuple(name for name in inputs["colours"] if name in names)
            return {**inputs, CHOICES: Choices(secret, labels, stand_ins)}
    raise ValueError('Its "chosen" must hold "secret", "labels" and "stand_ins".')


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f"It has the field {quoted(name)} twice.")
        fields[name] = value
    return fields
