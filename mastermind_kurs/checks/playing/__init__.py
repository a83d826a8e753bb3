"""Learns by experiment how to play a pupil's game. docs/architecture.md explains the method.

Nothing here judges the game. `search` finds out what to type where, `understanding` where the secret is and how to
read the pins, and `player` then plays whole games for the checks in `checks.games`.
"""
