"""Whether an edit can keep the game, judged only by what the player knows."""

from ..core.candidates import Candidates
from ..core.keywords import CHOICES, Inputs, inputs_of, settle_rules
from ..core.rules import Rules
from .inputs import NeedsNewGame, keeps_secret, rules_of, settle
from .observables import Observables


def check_keeps_game(game: Observables, left: Candidates, edits: Inputs) -> None:
    """Raise NeedsNewGame unless the edits suit every code that is `left`, not just the secret."""
    inputs = inputs_of(left.rules) | game.inputs | {CHOICES: game._inputs[CHOICES]}
    changed = settle_rules(inputs, edits, under_way=bool(inputs["guesses"]))
    hidden = keeps_secret(inputs, inputs["guesses"]) and edits.get("codemaker") != "human"
    if hidden and changed and not _all_survive(left, rules := rules_of(changed)):
        raise NeedsNewGame(f"The new rules ({rules}) may not allow the secret", edits)
    new = settle(inputs, edits, game._dealer)
    if new["max_guesses"] < inputs["max_guesses"] and new["max_guesses"] <= len(new["guesses"]):
        raise NeedsNewGame("This game has used that many guesses already", edits)


def _all_survive(left: Candidates, new: Rules) -> bool:
    old = left.rules
    labels = dict(zip(new.colours, new.labels, strict=True))
    used = [digit for digit in range(old.num_colours) if left.odds[:, digit].any()]
    if old.num_pegs != new.num_pegs or any(old.colours[digit] not in labels for digit in used):
        return False
    if new.secrets is not None:
        relabel = {ord(old.labels[digit]): labels[old.colours[digit]] for digit in used}
        secrets = set(new.secrets)
        return len(left) <= new.size and all(code.translate(relabel) in secrets for code in left)
    return new.secrets_repeat or all(max(left.copies(old.labels[digit])) < 2 for digit in used)
