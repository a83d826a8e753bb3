"""The process that runs a pupil's code. It starts with `python -S` and so has only the standard library."""
