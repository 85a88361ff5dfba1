"""A change costs in proportion to what it affects."""

from statistics import median

from measure import heading, ms, row, timed

from mastermind_nb import Game


def build(count, chained):
    """Observed definitions that all hang from `max_guesses`."""
    game = Game()
    for number in range(count):
        source = f"n{number - 1}" if chained and number else "max_guesses"
        game.define(f"n{number}", eval(f"lambda {source}: {source} + 1"))
        game.observe(lambda change: None, f"n{number}")
    return game


def cost(game, name, values):
    return median(timed(setattr, game, name, values[n % 2])[0] for n in range(40))


if __name__ == "__main__":
    heading("Definitions", "Define them (ms)", "Change all (ms)", "Change none of them (ms)")
    for chained in (True, False):
        for count in (10, 100, 1000):
            seconds, game = timed(build, count, chained)
            changes = (
                cost(game, "max_guesses", (8, 9)),
                cost(game, "strategy", ("knuth", "entropy")),
            )
            shape = "in a chain" if chained else "side by side"
            row(f"{count:,} {shape}", ms(seconds), *map(ms, changes))
