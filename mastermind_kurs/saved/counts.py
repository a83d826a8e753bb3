"""How often a pupil has asked the self-check, and how many hints they have seen. No grade depends on it."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..course.declaration import DATA_FILE
from ..language import tr

FILE = "zaehler.json"  # beside start.ipynb and in a hand-in; `lab/hand_in.js` reads it too
_KEY = "mastermind_counts"


class Count(NamedTuple):
    self_checks: int = 0
    hints: int = 0


Counts = dict[str, Count]  # by exercise


def from_data(data: bytes) -> Counts:
    """Empty for anything else."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        return {id: Count(*(min(abs(int(n)), 9999) for n in pair)) for id, pair in json.loads(data)[_KEY].items()}
    return {}


def to_data(counts: Counts) -> bytes:
    return json.dumps({_KEY: counts}).encode()


def read(folder: Path) -> Counts:
    with suppress(OSError):
        return from_data((folder / FILE).read_bytes())
    return {}


def highest(*several: Counts) -> Counts:
    """So that restoring one hand-in twice counts nothing twice."""
    ids = dict.fromkeys(id for counts in several for id in counts)
    return {id: Count(*map(max, Count(), *(counts.get(id, Count()) for counts in several))) for id in ids}


def raise_to(folder: Path, counts: Counts) -> None:
    """Only in a pupil's folder, and not in `solutions/`. A count is not worth an error."""
    if (new := highest(old := read(folder), counts)) != old and (folder / DATA_FILE).exists():
        with suppress(OSError):
            (folder / FILE).write_bytes(to_data(new))


def note_self_check(folder: Path, id: str) -> None:
    raise_to(folder, {id: Count(read(folder).get(id, Count()).self_checks + 1)})


def told(folder: Path) -> str:
    """For the pupil, before they hand in."""
    self_checks, hints = map(sum, zip(Count(), *read(folder).values(), strict=True))
    return tr(
        "In der Abgabe steht auch, wie viele Selbsttests ({self_checks}) und Hinweise ({hints}) du gebraucht "
        "hast. So sieht deine Lehrperson, wo es schwierig ist. Auf die Punkte hat das keinen Einfluss.",
        self_checks=self_checks,
        hints=hints,
    )
