"""Moodle gives a group's feedback file to all its members, so it may tell only what holds for each of them."""

from dataclasses import dataclass, field, replace
from typing import TypeVar

from mastermind_kurs.language import speaking, tr

from .class_results import Mark, Student

T = TypeVar("T")


@dataclass(frozen=True)
class Shared(Student):
    """What the members of a group have in common, if they are marked differently. It has no total."""

    automatic: list[str] = field(default_factory=list)  # the exercises that are shown without the teacher's points


def by_folder(students: list[Student]) -> dict[str, list[Student]]:
    """The readers of each feedback file, by Moodle's folder."""
    folders = [one.moodle_folder for one in students if one.comments or not one.nothing_handed_in]
    return {folder: [one for one in students if one.moodle_folder == folder] for folder in folders if folder}


def for_all(members: list[Student]) -> Student:
    """What their one file tells."""
    with speaking((first := members[0]).language):
        name = tr(" und ").join(member.label for member in members)
    if first.moodle.has_outsiders:  # they read it too, and the teacher has said nothing to them
        automatic = {id: _automatic(mark) for id, mark in first.exercises.items()}
        members = [*members, replace(first, exercises=automatic, closing_remark="", other_comments={}, max_points=0)]
    if all(_told(member) == _told(first) for member in members):
        return replace(first, name=name, detail="")
    exercises, automatic_ids = {}, []
    for id in first.exercises:
        marks = [_shown(member.exercises[id]) for member in members if id in member.exercises]
        comment = _common([mark.comment for mark in marks]) or ""
        if len(marks) < len(members):
            continue
        if mark := _common([replace(mark, comment=comment) for mark in marks]):
            exercises[id] = mark
        elif mark := _common([_automatic(mark) for mark in marks]):
            exercises[id] = replace(mark, comment=comment)
            automatic_ids.append(id)
    remark = _common([member.closing_remark for member in members]) or ""
    shared = Shared("", name, 0, 0, None, 0, 0, False, False, exercises, closing_remark=remark, automatic=automatic_ids)
    return replace(shared, language=first.language)


def _common(values: list[T]) -> T | None:
    return values[0] if all(value == values[0] for value in values) else None


def _shown(mark: Mark) -> Mark:
    return replace(mark, file=None, notes=[])


def _automatic(mark: Mark) -> Mark:
    return replace(mark, points=mark.auto_points, comment="", overridden=False, override_outdated=False)


def _told(one: Student) -> list[object]:
    """All that a feedback page says of a pupil but the name."""
    marks = {id: _shown(mark) for id, mark in one.exercises.items()}
    totals = one.points, one.max_points, one.told_grade, one.moodle.theirs, one.provisional, one.excused
    return [marks, totals, one.comments, one.papers, one.credit]
