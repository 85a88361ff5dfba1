"""Which seed a secret comes from."""

import pytest

from mastermind_nb import Game


@pytest.fixture
def seen():
    game = Game(seed=1)
    assert game.reveal() == game.secret
    return game


def test_no_undo_brings_a_revealed_seed_round_again(seen):
    seeds = {1}
    for deal in (lambda: setattr(seen, "num_pegs", 5), seen.new_game) * 2:
        deal()
        seen.reveal()
        seeds.add(seen.seed)
        seen.undo()
    assert len(seeds) == 5


def test_a_revealed_secret_does_not_come_back_from_a_human_code_maker(seen):
    seen.codemaker = "human"
    seen.codemaker = "computer"
    assert seen.seed != 1


def test_a_change_that_needs_no_new_secret_keeps_a_revealed_one(seen):
    seen.scoring, seen.blanks, seen.max_guesses = "reds", True, 12
    seen.guess("rryy")
    seen.num_colours = 8
    assert (seen.seed, seen.secret) == (1, Game(seed=1).secret)


def test_a_seed_that_is_named_is_used(seen):
    seen.new_game(seed=1, num_pegs=5)
    with seen.hold_trait_notifications():
        seen.num_pegs, seen.seed = 6, 1
    assert seen.secret == Game(seed=1, num_pegs=6).secret


def test_a_class_has_one_run_of_games_whenever_each_sets_the_rules(seen):
    other = Game(seed=1, num_pegs=5)
    seen.new_game()
    other.new_game()
    seen.num_pegs = 5
    assert seen.secret == other.secret
