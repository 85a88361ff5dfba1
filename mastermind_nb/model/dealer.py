"""Which seed a secret is drawn from, where the user names none."""

import random


class Dealer:
    """Remembers what the player has met, which no undo takes back."""

    def __init__(self) -> None:
        self.dealt: set[int] = set()
        self.revealed: set[int] = set()

    def after(self, seed: int) -> int:
        """The next game's seed. One seed gives a whole class the same run of games."""
        while True:
            seed = int(random.Random(f"after {seed}").random() * 2**48)
            if seed not in self.dealt and seed not in self.revealed:
                return seed

    def unspoilt(self, seed: int) -> int:
        """The seed for new rules. It draws much the same pegs under any, so one look spoils it."""
        return self.after(seed) if seed in self.revealed else seed
