"""The dependency network, and the observables of a game on it."""
