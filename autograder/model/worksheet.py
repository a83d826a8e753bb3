"""Moodle's offline grading worksheet."""

import re
from dataclasses import dataclass

FILLED_WORKSHEET = "moodle_bewertung.csv"


def number_in(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"\s*\d+([.,]\d+)?\s*", text) else None


@dataclass(frozen=True)
class Columns:
    id: int
    grade: int
    most: int
    name: int | None = None
    comment: int | None = None
    mail: int | None = None


@dataclass(frozen=True)
class Worksheet:
    titles: list[str]
    rows: list[list[str]]
    columns: Columns

    def participant(self, row: list[str]) -> str:
        return str(re.findall(r"\d+", row[self.columns.id])[-1])

    def name(self, row: list[str]) -> str:
        return "" if self.columns.name is None else row[self.columns.name]
