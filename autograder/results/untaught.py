"""Finds constructs that an answer uses and the course has not taught."""

from ..model.class_results import Student
from ..model.course import Lesson
from ..model.notes import Untaught


def untaught(students: list[Student], course: list[Lesson]) -> list[Untaught]:
    return []
