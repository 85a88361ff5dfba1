"""Guess ranking, strategies and whole-game evaluation. Only `kernels` imports numba."""
