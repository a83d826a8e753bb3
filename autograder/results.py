"""Puts the automatic results and the teacher's word together: the content of `results.json`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .grading import FUNCTIONS, Result
from .intake.register import Problem, Pupil
from .model.course import BONUS, Lesson, Task
from .model.plain import plain
from .model.scales import Scale
from .record.gradebook import Manual

FORMAT = 1


def counted_tasks(
    pupils: Sequence[Pupil], lessons: list[Lesson], chosen: list[Lesson], unreadable: set[str]
) -> dict[Lesson, list[Task]]:
    """The chosen lessons, else those that anyone handed in, readable or not; less what no program is asked for."""
    counted = {}
    for lesson in chosen or lessons:
        records = [record for pupil in pupils for id, record in pupil.lessons.items() if id == lesson.id]
        records = [record for record in records if record["worked_on"] or lesson.assignment != BONUS]
        part = [r for pupil in pupils for id, r in pupil.lessons.items() if id.startswith(f"{lesson.assignment}/")]
        only_programs = part and all(record["program"] for record in part)
        tasks = [task for task in lesson.tasks if task.function in FUNCTIONS or not only_programs]
        if tasks and (records or chosen or lesson.id in unreadable):
            counted[lesson] = tasks
    return counted


def applies(pupil: Pupil, lesson: Lesson, task: Task) -> bool:
    """Someone who did an Aufgabe as a whole program is not asked for its other functions."""
    mine = pupil.lessons.get(lesson.id)
    if task.function in FUNCTIONS or mine and mine["worked_on"] and not mine["program"]:
        return True
    return not any(r["program"] for id, r in pupil.lessons.items() if id.startswith(f"{lesson.assignment}/"))


def unless_in_doubt(result: Result, pupil: Pupil, lesson: Lesson, problems: Sequence[Problem]) -> Result:
    """No work on a lesson is no zero as long as an unread file of this pupil's might hold it."""
    if not pupil.lessons.get(lesson.id, {}).get("worked_on"):
        for problem in problems:
            may_hold_it = lesson.assignment != BONUS if problem.lessons is None else lesson.id in problem.lessons
            if problem.student == pupil.id and may_hold_it:
                message = f"«{problem.file.rpartition('/')[2]}»: {problem.reason}"
                return replace(result, status="review", message=message, diagnosis="unread_file")
    return result


def with_teachers_word(result: Result, manual: Manual, memory: dict[str, Any]) -> dict[str, Any]:
    """One exercise's entry. `memory` lasts between runs, and holds the answer that an override was given for."""
    given = [manual.points, manual.extra]
    if given == [None, 0]:
        memory.pop("override", None)
    elif memory.get("override") != given or memory.get("outdated") and manual.resolved:
        memory["override"], memory["override_for"] = given, memory.get("answer", result.answer)
    memory["answer"] = result.answer
    memory["outdated"] = "override" in memory and memory["override_for"] != result.answer
    points = (result.points if manual.points is None else manual.points) + manual.extra
    entry = plain(result) | {"points": round(points, 2), "auto_points": result.points, "comment": manual.comment}
    entry |= {"overridden": "override" in memory, "override_outdated": memory["outdated"]}
    if result.status == "review" and manual.points is not None:
        entry["status"] = "passed" if points >= result.max_points else "failed"
    return entry


def needs_a_look(entry: dict[str, Any]) -> bool:
    return bool(entry["status"] == "review" or entry["override_outdated"])


def student(pupil: Pupil, exercises: dict[str, dict[str, Any]], scale: Scale) -> dict[str, Any]:
    def total(key: str, bonus: bool) -> float:
        return round(sum(entry[key] for entry in exercises.values() if entry["bonus"] == bonus), 2)

    points, most = total("points", False), total("max_points", False)
    return {
        "id": pupil.id,
        "name": pupil.name,
        "points": points,
        "max_points": most,
        "grade": scale.grade(points, most),
        "bonus_points": total("points", True),
        "bonus_max_points": total("max_points", True),
        "provisional": any(needs_a_look(entry) for entry in exercises.values() if not entry["bonus"]),
        "nothing_handed_in": all(
            entry["status"] == "missing" and not entry["overridden"] for entry in exercises.values()
        ),
        "exercises": exercises,
    }
