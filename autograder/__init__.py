"""The teacher's side: intake, sandbox, gradebook, reports and the command line."""

import gc
from pathlib import Path

from mastermind_kurs import language

language.FOLDERS.append(Path(__file__).with_name("locale"))


def collect_garbage_rarely() -> None:
    """A batch of calls makes tens of thousands of lists, and Python would search all memory for cycles each time."""
    gc.set_threshold(100_000)
