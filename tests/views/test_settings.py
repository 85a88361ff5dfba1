import pytest
from views.screen import do, page, shown

from mastermind_nb import Game, views
from mastermind_nb.core.presets import PRESETS, preset_of
from mastermind_nb.solver.catalogue import NAMES


def chosen(settings, name):
    return page(settings).select_one(f"[name={name}] [selected]").text


def test_a_change_keeps_the_game_where_it_can_and_the_controls_follow_the_game():
    game = Game(secret="gpgy", guesses=["rryy"])
    settings = views.settings(game)
    do(settings, "set", "num_colours", "8")
    game.max_guesses = 12
    assert (game.num_colours, game.guesses, game.secret) == (8, ("rryy",), "gpgy")
    assert chosen(settings, "max_guesses") == "12"


@pytest.mark.parametrize("change", [("num_colours", "5"), ("repeats", "in guesses")])
def test_a_refusal_says_nothing_of_the_secret(change):
    pages = set()
    for secret in ("gpgy", "gbyo"):
        game = Game(secret=secret, guesses=["rryy"])
        do(views.settings(game), "set", *change)
        pages.add(shown(views.settings(game)))
    assert len(pages) == 1
    assert "New game with that change" in pages.pop()


def test_refused_changes_add_up_until_a_new_game_takes_them():
    game = Game(secret="gpgy", guesses=["rryy"])
    settings = views.settings(game)
    for change in [("num_pegs", "7"), ("repeats", "never")]:
        do(settings, "set", *change)
    assert "need at least 7 colours" in shown(settings)
    assert "New game" not in shown(settings)
    do(settings, "set", "num_colours", "8")
    assert (game.num_pegs, chosen(settings, "num_pegs")) == (4, "7")
    do(settings, "new")
    assert (str(game.rules), game.guesses) == ("7 pegs, 8 colours, no repeats", ())
    assert "New game" not in shown(settings)


def test_a_waiting_change_is_judged_again_when_the_game_moves_on():
    game = Game(secret="gpgy", guesses=["rryy"])
    settings = views.settings(game)
    do(settings, "set", "max_guesses", "1")
    assert "used that many guesses" in shown(settings)
    game.new_game()
    assert "still under the old rules" in shown(settings)
    assert game.max_guesses == 9
    do(settings, "new")
    assert game.max_guesses == 1


@pytest.mark.parametrize("last", ["gpgy", "oooo"])
def test_fewer_guesses_neither_end_a_game_nor_undo_a_win(last):
    game = Game(secret="gpgy", guesses=["rryy", "rgbb", last])
    status = game.status
    do(views.settings(game), "set", "max_guesses", "2")
    assert game.status == status


SEEING = {
    "reveal": lambda game: do(views.board(game), "reveal", True),
    "peek": lambda game: do(views.modeller(game), "peek", True),
    "win and undo": lambda game: (game.guess(game.secret), repr(views.board(game)), game.undo()),
}
ADDING_A_PEG = {
    "settings": lambda game: do(views.settings(game), "set", "num_pegs", "9"),
    "table": lambda game: do(views.modeller(game), "set", "num_pegs", "9"),
    "cell": lambda game: setattr(game, "num_pegs", 9),
}


@pytest.mark.parametrize("way", ADDING_A_PEG)
@pytest.mark.parametrize("seeing", [None, *SEEING])
def test_new_rules_keep_the_seed_unless_its_secret_was_seen(seeing, way):
    game = Game(num_pegs=8, seed=1)
    before = game.secret
    if seeing:
        SEEING[seeing](game)
    ADDING_A_PEG[way](game)
    assert game.secret == Game(num_pegs=9, seed=game.seed).secret
    assert (game.seed == 1, game.secret.startswith(before)) == (not seeing, not seeing)


def test_new_rules_keep_a_chosen_secret_or_wait_for_a_new_game():
    game = Game(secret="gpgy")
    settings = views.settings(game)
    do(settings, "set", "num_colours", "8")
    do(settings, "set", "num_pegs", "5")
    assert (game.num_colours, game.secret) == (8, "gpgy")
    assert "New game with that change" in shown(settings)


@pytest.mark.parametrize("start", [{}, {"secrets": ["cat", "dog"]}, {"short_colours": "abcdef"}])
def test_every_preset_is_one_click(start):
    game = Game(**start)
    settings = views.settings(game)
    for name in reversed(list(PRESETS)):
        assert do(settings, "preset", name)
        assert (preset_of(game.inputs), settings.pending) == (name, {})
        assert game.short_colours == Game(preset=name).short_colours


@pytest.mark.parametrize(
    ("text", "colours"),
    [("cat dog", ("cat", "dog")), ('sky blue, "a, b",pink', ("sky blue", "a, b", "pink"))],
)
def test_names_are_read_as_a_list(text, colours):
    game = Game()
    do(views.settings(game), "set", "colours", text)
    assert game.colours == colours


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [("colours", "red", "Names must hold"), ("short_colours", "aab", "Labels has 'a' twice")],
)
def test_a_refusal_uses_the_controls_own_names(name, text, words):
    game = Game()
    do(views.settings(game), "set", name, text)
    assert words in page(views.settings(game)).text
    assert not game.history.steps


def test_a_list_of_secrets_shows_and_can_be_dropped():
    game = Game(secrets=["rygb", "gbop"], num_colours=6)
    settings = views.settings(game)
    assert chosen(settings, "secrets") == "your own"
    do(settings, "set", "num_pegs", "5")
    assert "Cannot use Secrets" in shown(settings)
    do(settings, "set", "secrets", "every code")
    assert (game.rules.size, page(settings).select("[name=secrets]")) == (6**5, [])


@pytest.mark.parametrize("strategy", NAMES)
def test_every_strategy_on_offer_can_hint_on_the_largest_board(strategy):
    game = Game(num_pegs=10, num_colours=12, seed=1)
    assert do(views.settings(game), "set", "strategy", strategy.replace("_", " "))
    assert game.strategy == strategy
    assert game.rules.may_guess(game.hint.guess)
