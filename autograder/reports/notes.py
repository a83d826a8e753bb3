"""Arranges the teacher's notes for the class page."""

from collections import defaultdict

from mastermind_kurs.language import Phrase

from ..model.class_results import Student
from ..model.notes import Untaught


def side_by_side(pupils: list[Student], exercises: list[str]) -> list[tuple[list[str], list[tuple[Student, str]]]]:
    """Rows of exercises with each pupil's code. A whole program answers several, and is shown once."""
    rows = defaultdict(list)
    for id in exercises:
        rows[tuple(pupil.exercises[id].code if id in pupil.exercises else "" for pupil in pupils)].append(id)
    return [
        (ids, [(pupil, code) for pupil, code in zip(pupils, codes, strict=True) if code]) for codes, ids in rows.items()
    ]


def by_exercises(note: Untaught) -> list[tuple[tuple[str, ...], list[str]]]:
    """The constructs, with those together that are in the same exercises."""
    groups = defaultdict(list)
    for name, exercises in note.constructs.items():
        groups[tuple(exercises)].append(str(Phrase(name)))
    return list(groups.items())
