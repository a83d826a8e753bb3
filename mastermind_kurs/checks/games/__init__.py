"""Judges a game that `checks.playing` has learnt to play. Every fault comes with the game that shows it."""
