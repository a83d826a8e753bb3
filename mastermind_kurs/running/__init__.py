"""Runs a pupil's code and reports what it did as plain data.

The same code serves the self-check in the kernel and the grader's sandbox. That holds this folder
alone, so it may need only itself and the standard library. It cannot score a guess; of the game it
knows only what a secret may look like in a variable (`peek.py`). Its few texts are in `words.py`.
"""
