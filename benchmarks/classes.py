"""Invented classes in which every answer is right and no two are alike, so that nothing is skipped or cached."""

import re
import sys
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from classroom import CORE, LESSONS, MODEL, cases, notebook, put, self_checked
from slipping import CORE_EXERCISES, SLIPS

__all__ = ["CORE", "LESSONS", "MODEL", "answers", "cases", "with_slips", "write_class"]

# The one with Counter is left out: it would use up its CPU budget and so be checked on fewer pairs.
SCORERS = [c["source"] for c in cases("scorers") if c["aufgabe2"] == "right" and "Counter" not in c["source"]]


def answers(pupil):
    sources = MODEL | {"bewerte_2": [MODEL["bewerte_2"], *SCORERS][pupil % (len(SCORERS) + 1)]}
    return {id: re.sub(r"(?m)^(def .*:)$", rf'\1\n    """Von Nummer {pupil}."""', text) for id, text in sources.items()}


def with_slips(pupil):
    """Every fifth of the class's answers has a slip of a random kind."""
    sources, chance = answers(pupil), Random(pupil)
    for number, id in enumerate(CORE_EXERCISES, pupil * len(CORE_EXERCISES)):
        if number % 5 == 0:
            kinds = [versions for slip in SLIPS.values() if (versions := slip(sources[id]))]
            tries = (chance.choice(chance.choice(kinds)) for _ in range(100))
            sources[id] = next(source for source in tries if self_checked(id, source).status != "passed")
    return sources


def write_class(folder, pupils, lessons, answers=answers):
    for pupil in pupils:
        sources = answers(pupil)
        put(folder / f"p{pupil:03}", {f"{one.id}.ipynb": notebook(one.name, **sources) for one in lessons})
    return folder
