"""Which edition a course folder or a notebook is of."""

import re
from collections.abc import Callable, Collection, Sequence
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
    if chosen := chosen_language(folder):
        return chosen
    for path in (folder / DATA_FILE, folder / "lessons" / DATA_FILE):  # copying a folder may lose its hidden files
        with suppress(OSError, ValueError, LookupError, TypeError):
            return [*from_data(path.read_bytes()).values()][0].language
    return GERMAN


def choose_language(folder: Path, language: str) -> None:
    write(folder / _LANGUAGE, f"{language}\n")


def _code(cells: Sequence[Cell]) -> str:
    return "\n".join(cell.source for cell in cells if cell.is_code)


def _with_most(names: list[str], ours: Callable[[], Collection[str]], fewest: int = 1) -> str:
    """The language in which most of these names are ours. Empty if there is none."""
    counts = {}
    for one in [language(), *languages()]:
        with speaking(one):
            counts[one] = sum(map(ours().__contains__, names))
    return max(counts, key=counts.__getitem__) if max(counts.values()) >= fewest else ""


def language_of_the_tools(cells: Sequence[Cell]) -> str:
    """Empty if the cells use none."""
    used = [names or call * (id in STOCK) for names, call, id in _IMPORTED.findall(_code(cells))]
    return _with_most(re.findall(r"\w+", " ".join(used)), lambda: set(map(tr_name, TOOLS)))


def _language_of_the_functions(cells: Sequence[Cell]) -> str:
    is_program = "input" in _code(cells) and not any(cell.grade_id in STOCK for cell in cells)
    names = set(re.findall(r"(\w+)\(" if is_program else r"def (\w+)", _code(cells)))
    fewest = _NAMES_IN_A_PROGRAM if is_program else 1
    return _with_most([*names], lambda: {one.function for one in STOCK.values() if one.graded}, fewest)


def language_in(cells: Sequence[Cell]) -> str:
    """Of a pupil's file. If nothing tells, the one that is being spoken."""
    return language_of_the_tools(cells) or _language_of_the_functions(cells) or language()
