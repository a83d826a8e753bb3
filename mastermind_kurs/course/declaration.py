"""The data file that carries the exercises from the notebooks to the pupils' side."""

import json
from collections.abc import Iterable

from ..language import GERMAN
from ..source.asserts import PlainTest
from .exercise import Exercise

DATA_FILE = "kurs.json"  # beside start.ipynb
DATA_KEY = "mastermind_exercises"


def _is_told(name: str, value: object) -> bool:
    return value != GERMAN if name == "language" else bool(value) or name == "repeats"


def to_data(exercises: Iterable[Exercise]) -> bytes:
    entries = [{name: value for name, value in vars(one).items() if _is_told(name, value)} for one in exercises]
    return f"{json.dumps({DATA_KEY: entries}, ensure_ascii=False, indent=1)}\n".encode()


def from_data(data: bytes) -> dict[str, Exercise]:
    entries = [entry | {"examples": PlainTest(*entry.get("examples", ()))} for entry in json.loads(data)[DATA_KEY]]
    return {entry["id"]: Exercise(**entry) for entry in entries}
