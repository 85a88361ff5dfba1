"""Rules, codes, scoring, candidate sets and written notation."""
