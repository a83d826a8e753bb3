"""Moodle's offline grading worksheet."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

FILLED_WORKSHEET = "moodle_bewertung.csv"
_LATE = re.compile(r"zu spät|verspätet|\blate\b|en retard|in ritardo", re.IGNORECASE)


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
    group: int | None = None
    status: int | None = None
    modified: int | None = None
    online_text: int | None = None


@dataclass(frozen=True)
class Worksheet:
    titles: list[str]
    rows: list[list[str]]
    columns: Columns

    def participant(self, row: list[str]) -> str:
        return str(re.findall(r"\d+", row[self.columns.id])[-1])

    def name(self, row: list[str]) -> str:
        """If there is none, "Teilnehmer/in 12"."""
        return _cell(row, self.columns.name) or row[self.columns.id]

    def login(self, row: list[str]) -> str:
        return _cell(row, self.columns.mail).partition("@")[0]

    def group(self, row: list[str]) -> str:
        return _cell(row, self.columns.group)

    def lateness(self, row: list[str]) -> str:
        """The part of "Zur Bewertung abgegeben - 5 Sekunden zu spät - …" that says so."""
        return next((part.strip() for part in _cell(row, self.columns.status).split(" - ") if _LATE.search(part)), "")

    def without(self, left_out: Collection[int | None]) -> "Worksheet":
        kept = [index for index in range(len(self.titles)) if index not in left_out]
        columns = {name: kept.index(index) for name, index in vars(self.columns).items() if index in kept}
        titles, *rows = ([row[index] for index in kept] for row in [self.titles, *self.rows])
        return Worksheet(titles, rows, Columns(**columns))


def _cell(row: list[str], column: int | None) -> str:
    return "" if column is None else " ".join(unicodedata.normalize("NFC", row[column]).split())
