"""Runs pupils' code in a process of its own: `process` is the grader's end, `worker` the other."""
