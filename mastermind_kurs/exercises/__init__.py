"""The exercises, as the pupil's side knows them. Their points and hidden tests stand in the solution notebooks."""

from . import bonus, core
from .exercise import Exercise

EXERCISES = {exercise.id: exercise for exercise in (*core.EXERCISES, *bonus.EXERCISES)}


def find(name: str) -> Exercise:
    """Raises ValueError with a German message."""
    if not isinstance(name, str) or name not in EXERCISES:
        raise ValueError(
            f"Diese Übung gibt es nicht. Schreibe einen dieser Namen in Anführungszeichen: {', '.join(EXERCISES)}."
        )
    return EXERCISES[name]
