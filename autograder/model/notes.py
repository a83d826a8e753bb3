"""Neutral notes on pupils' code. They are for the teacher alone, and no grade depends on them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Similar:
    """Pupils whose answers share something rare."""

    students: list[str]
    exercises: list[str]
    reason: str


@dataclass(frozen=True)
class Untaught:
    """What one pupil's answers use and no lesson shows."""

    student: str
    constructs: dict[str, list[str]]  # the exercises, by the construct's name
