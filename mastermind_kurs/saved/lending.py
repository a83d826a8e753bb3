"""Stand-ins for earlier functions that are missing or broken, so that a pupil can go on.

They come from the self-check's helpers, whose source no view shows. The grader never sees them.
"""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from ..course import EXERCISES, UNGRADED
from ..course.exercise import Exercise, stand_ins, support_for
from ..language import with_names
from ..running.records import ORIGIN
from ..source.answers import Answer, find_answer
from ..source.notebooks import Cell

# Lesson 06 opens with the function of Aufgabe I failing on 3333, so its stand-in has to fail in the usual way.
_FIRST_SCORER = """
def bewerte(code, tipp):
    same = sum(map(operator.eq, code, tipp))
    return same, sum(map([*code].__contains__, tipp)) - same
"""


def lend(exercise: Exercise) -> Callable[..., Any] | None:
    """None for what no later exercise calls, such as the game."""
    namespace: dict[str, Any] = {"__name__": "support", "drawn": {}, ORIGIN: exercise.number}
    exec(support_for(exercise.repeats) + (with_names(_FIRST_SCORER) if not exercise.repeats else ""), namespace)
    if function := None if exercise.is_own else namespace.get(exercise.function):
        function.__name__ = function.__qualname__ = exercise.function
    return function


def helpers_for(functions: Collection[str], wanted: Collection[str]) -> dict[str, Callable[..., Any]]:
    """Stand-ins for those of `wanted` that the exercises of these functions are given, here in the kernel's folder."""
    exercises = [one for one in (*UNGRADED.values(), *EXERCISES.values()) if one.function in functions]
    exercises.sort(key=lambda one: one.lesson.startswith(f"{Path.cwd().name}/"))  # the last counts
    return {name: stand_ins(one.repeats)[name] for one in exercises for name in one.given if name in wanted}


def as_answer(exercise: Exercise) -> Answer:
    """The stand-in's code, for a function whose lesson the teacher has deleted."""
    return find_answer([Cell(f"drawn = {{}}\n{support_for(exercise.repeats)}")], exercise.sought._replace(given=()))
