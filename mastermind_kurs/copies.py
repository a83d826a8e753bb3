"""Which of a pupil's saved notebooks counts: for each exercise the best, and of equally good ones the most recent.

The grader follows the same rule among the files of one hand-in. It knows the points, so it can also tell which of two
failing answers is the better.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from .exercises import EXERCISES
from .exercises.exercise import Exercise
from .notebooks import Cell, Unreadable, read_cells

START = "start.ipynb"


class Copy(NamedTuple):
    file: str  # below the course folder
    cells: list[Cell]


def course_folder() -> Path:
    """The folder that holds `start.ipynb`, seen from a lesson."""
    here = Path.cwd()
    parts = {exercise.lesson.partition("/")[0] for exercise in EXERCISES.values()}
    is_inside = here.name in parts or (here.parent / START).exists() and not (here / START).exists()
    return here.parent if is_inside else here


def notebooks_in(folder: Path) -> list[Path]:
    """All that is handed in."""
    return sorted([*folder.glob("[!.]*.ipynb"), *folder.glob("[!.]*/[!.]*.ipynb")])


def recency(time: float, path: str) -> tuple[float, list[int], str]:
    """Zips keep time to two seconds, so the number in "04 (2).ipynb" breaks a tie."""
    numbers = [int(number) for number in re.findall(r"(?:\(|Copy)(\d+)", path.rpartition("/")[2])]
    return time // 2, numbers, path


def copies_in(folder: Path) -> Iterator[Copy]:
    """The most recent first."""
    files = {path.relative_to(folder).as_posix(): path for path in notebooks_in(folder)}
    for name in sorted(files, key=lambda name: recency(files[name].stat().st_mtime, name), reverse=True):
        try:
            yield Copy(name, read_cells(files[name].read_bytes()))
        except (OSError, Unreadable):
            continue


def is_of_lesson(copy: Copy, exercise: Exercise) -> bool:
    """By its title, because cells that were copied over from another lesson bring their ids along."""
    if numbers := _title_numbers(copy.cells):
        return exercise.number in numbers
    check = re.compile(rf"""selbsttest\(["']{re.escape(exercise.id)}["']""")
    has_its_cells = any(cell.grade_id == exercise.id or check.search(cell.source) for cell in copy.cells)
    return has_its_cells or copy.file == f"{exercise.lesson}.ipynb"


def _title_numbers(cells: Sequence[Cell]) -> set[str]:
    return {number for cell in cells if not cell.is_code for number in re.findall(r"\A\s*# (\d\d\w?) ", cell.source)}
