"""Which edition a course folder or a notebook is of."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from mastermind_kurs import TOOLS
from mastermind_kurs.course import STOCK
from mastermind_kurs.course.declaration import DATA_FILE, from_data
from mastermind_kurs.language import GERMAN, language, languages, speaking, tr_name
from mastermind_kurs.source.notebooks import Cell

from ..files import write

EDITIONS = "translations"  # below a course folder: the same course in other languages
_LANGUAGE = ".language"
_IMPORTED = re.compile(r"(?m)^from mastermind_kurs import (.*)|^(\w+)\([\"'](\w+)[\"']\)")
# A pupil of any class may call parts of a whole program `score` and `is_valid`. So many of our names are no chance.
_NAMES_IN_A_PROGRAM = 4


def chosen_language(folder: Path) -> str:
    """Empty if none was ever chosen."""
    try:
        chosen = (folder / _LANGUAGE).read_text(encoding="utf-8-sig", errors="replace").strip()
    except OSError:
        return ""
    return chosen if chosen in languages() else ""


def language_of(folder: Path) -> str:
    """Of a class, a course, or a pupil's copy of the lessons."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        return chosen_language(folder) or [*from_data((folder / DATA_FILE).read_bytes()).values()][0].language
    return GERMAN


def choose_language(folder: Path, language: str) -> None:
    write(folder / _LANGUAGE, f"{language}\n")


def language_in(cells: Sequence[Cell]) -> str:
    """By the tools that it uses; without any, by its functions. If nothing tells, the one that is being spoken."""
    code = "\n".join(cell.source for cell in cells if cell.is_code)
    tools = [
        name
        for names, call, id in _IMPORTED.findall(code)
        for name in re.findall(r"\w+", names or call * (id in STOCK))
    ]
    is_program = "input" in code and not any(cell.grade_id in STOCK for cell in cells)
    functions = set(re.findall(r"(\w+)\(" if is_program else r"def (\w+)", code))

    def evidence(one: str) -> tuple[int, int]:
        with speaking(one):
            ours = len(functions & {exercise.function for exercise in STOCK.values() if exercise.graded})
            is_chance = is_program and ours < _NAMES_IN_A_PROGRAM
            return sum(tools.count(tr_name(tool)) for tool in TOOLS), 0 if is_chance else ours

    return max([language(), *languages()], key=evidence)
