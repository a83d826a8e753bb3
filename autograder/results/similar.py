"""Finds pupils whose answers share something rare."""

from ..model.class_results import Student
from ..model.course import Lesson
from ..model.notes import Similar


def similar(students: list[Student], course: list[Lesson], teams: list[set[str]]) -> list[Similar]:
    return []
