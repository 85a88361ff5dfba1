"""Python source that rebuilds a game."""

from contextlib import suppress
from graphlib import TopologicalSorter
from typing import Any

from traitlets import All

from ..core.keywords import CHOICES
from .dealer import Dealer
from .inputs import defaults, settle
from .network.traits import Derived
from .observables import Observables
from .saved_games import BUILT_IN
from .source_writer import Unwritable, Writer

RARELY_SET = ("scoring", "blanks", "secrets", "allowed")


def write_script(game: Observables) -> str:
    """What decides a value must be written. An observer that cannot be is named in a comment."""
    writer, problems = Writer(game), []

    def expression(what: str, value: Any) -> str:
        try:
            return writer.attempt(value)
        except Unwritable as reason:
            problems.append(f"{what} ({reason})")
            return ""

    arguments = "".join(f"    {n}={expression(n, v)},\n" for n, v in _keywords(game).items())
    late = writer.uses_game  # a rule that reads the game must wait until there is one
    own = {name: value for name, value in game.inputs.items() if name not in BUILT_IN}
    calls = [f"game.add_input({name!r}, {expression(name, v)})" for name, v in own.items()]
    calls += [f"game.new_game(\n{arguments})"] * late
    calls += [f"game.define({name!r}, {expression(name, f)})" for name, f in _formulas(game)]
    if problems:
        raise ValueError(f"script() cannot write {'; '.join(problems)}.")
    calls += dict.fromkeys(_observe(writer, *observer) for observer in game._own_observers())
    calls += (f"# Not kept: the validator of {name}." for name in game._validators)
    start = "game = Game()" if late else f"game = Game(\n{arguments})"
    making = "\n".join([start, *writer.after_game, *calls])
    return "\n\n".join(["\n".join(sorted(writer.imports)), *writer.blocks, making]) + "\n"


def _keywords(game: Observables) -> dict[str, Any]:
    """Each input, but for those that the user did not choose and that would come out the same."""
    usual, choices = defaults(), game._inputs[CHOICES]
    wanted = {name: game.inputs[name] for name in BUILT_IN if name != "num_colours"}
    wanted = {n: v for n, v in wanted.items() if n not in RARELY_SET or v is not usual[n]}
    for name, chosen in (("secret", choices.secret), ("short_colours", choices.labels)):
        others = {other: value for other, value in wanted.items() if other != name}
        with suppress(ValueError):
            if not chosen and wanted.items() <= settle(usual, others, Dealer()).items():
                wanted = others
    return wanted


def _formulas(game: Observables) -> list[tuple[str, Any]]:
    """Those of a subclass and those defined since, each after those that it names."""
    usual = {t.formula for t in Observables.class_traits().values() if isinstance(t, Derived)}
    formulas = game._now().formulas
    order = TopologicalSorter({n: f.parameters for n, f in formulas.items()}).static_order()
    return [(n, formulas[n].function) for n in order if n in formulas and formulas[n] not in usual]


def _observe(writer: Writer, handler: Any, names: Any, kind: Any) -> str:
    try:
        if kind is All:
            raise Unwritable("it hears every type of event")
        options = [f", {names!r}"] * (names is not All) + [f", type={kind!r}"] * (kind != "change")
        return f"game.observe({writer.attempt(handler)}{''.join(options)})"
    except Unwritable as reason:
        name = getattr(handler, "__qualname__", type(handler).__name__)
        subject = "everything" if names is All else names if isinstance(names, str) else names[0]
        return " ".join(f"# Not kept: {name}, an observer of {subject}, as {reason}.".split())
