"""Reads notebooks as people save them, with the standard library alone."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from ..language import Name, any_of, tr

COURSE_KEY = "mastermind"  # in a lesson's metadata: the fingerprint of its cells as they were handed out


SELF_CHECK, HINT = Name("selbsttest"), Name("hinweis")


class Unreadable(ValueError):
    """A file that cannot be used. The message names the cause, for pupils and teachers."""


@dataclass(frozen=True)
class Cell:
    source: str
    is_code: bool = True
    grade_id: str | None = None


@cache
def call_of(*tools: Name) -> str:
    """A pattern for the start of a call, up to its bracket, in whichever edition."""
    return rf"\b{any_of(*tools)}\("


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def load_json(data: bytes) -> dict[str, Any]:
    if re.fullmatch(rb"[\s\0]*+", data):
        raise Unreadable(tr("Die Datei ist leer."))
    if re.match(rb"\W{0,30}<", data):
        raise Unreadable(tr("Die Datei ist eine gespeicherte Webseite und kein Notebook."))
    try:
        notebook = json.loads(data, strict=False)
    except MemoryError:
        raise Unreadable(tr("Das Notebook ist zu gross für den Arbeitsspeicher. Lösche die Ausgaben darin.")) from None
    except RecursionError:
        raise Unreadable(tr("Das Notebook ist zu tief verschachtelt.")) from None
    except ValueError:
        raise Unreadable(tr("Das Notebook ist abgeschnitten oder beschädigt (kein gültiges JSON in UTF-8).")) from None
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise Unreadable(tr("Die Datei enthält keine Notebook-Zellen."))
    return notebook


def source_of(cell: dict[str, Any]) -> str:
    source = cell.get("source") or ""
    text = "".join(map(str, source)) if isinstance(source, list) else str(source)
    return unix_lines(text).encode("utf-8", "replace").decode("utf-8")


def nbgrader_metadata(cell: dict[str, Any]) -> dict[str, Any]:
    metadata = cell.get("metadata")
    found = metadata.get("nbgrader") if isinstance(metadata, dict) else None
    return found if isinstance(found, dict) else {}


def cells_of(notebook: dict[str, Any]) -> list[Cell]:
    cells = []
    for cell in notebook["cells"]:
        if isinstance(cell, dict):
            grade_id = nbgrader_metadata(cell).get("grade_id")
            is_code = cell.get("cell_type", "code") == "code"
            cells.append(Cell(source_of(cell), is_code, grade_id if isinstance(grade_id, str) else None))
    return cells


def read_cells(data: bytes) -> list[Cell]:
    return cells_of(load_json(data))


def fingerprint(cells: Sequence[Cell]) -> str:
    """Running the last cell adds an empty one, which is no work."""
    texts = [cell.source.strip() for cell in cells if cell.source.strip()]
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]


def is_as_handed_out(notebook: dict[str, Any]) -> bool | None:
    """None if it has no fingerprint: it is of the first edition, or not of the course."""
    metadata = notebook.get("metadata")
    if not isinstance(metadata, dict) or COURSE_KEY not in metadata:
        return None
    return bool(metadata[COURSE_KEY] == fingerprint(cells_of(notebook)))
