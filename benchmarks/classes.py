"""Invented classes in which every answer is right and no two are alike, so that nothing is skipped or cached."""

import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from classroom import CORE, LESSONS, MODEL, cases, notebook, put

__all__ = ["CORE", "LESSONS", "MODEL", "answers", "cases", "write_class"]

# The one with Counter is left out: it would use up its CPU budget and so be checked on fewer pairs.
SCORERS = [c["source"] for c in cases("scorers") if c["aufgabe2"] == "right" and "Counter" not in c["source"]]


def answers(pupil):
    sources = MODEL | {"bewerte_2": [MODEL["bewerte_2"], *SCORERS][pupil % (len(SCORERS) + 1)]}
    return {id: re.sub(r"(?m)^(def .*:)$", rf'\1\n    """Von Nummer {pupil}."""', text) for id, text in sources.items()}


def write_class(folder, pupils, lessons):
    for pupil in pupils:
        put(folder / f"p{pupil:03}", {f"{one.id}.ipynb": notebook(one.name, **answers(pupil)) for one in lessons})
    return folder
