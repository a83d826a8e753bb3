"""A pupil's saved notebooks, and which lesson each is a copy of."""

import os
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..course import EXERCISES, UNGRADED
from ..course.exercise import Exercise
from ..source.notebooks import HINT, SELF_CHECK, Cell, Unreadable, call_of, read_cells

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
    """All that is handed in. On the site each look at a file is slow, so this goes by the names alone."""
    found = []
    for path in (folder / name for name in os.listdir(folder) if not name.startswith(".")):  # noqa: PTH208
        if path.suffix == ".ipynb":
            found.append(path)
        elif path.is_dir():
            with suppress(OSError):
                names = os.listdir(path)  # noqa: PTH208
                found += [path / name for name in names if name.endswith(".ipynb") and not name.startswith(".")]
    return sorted(found)


def recency(time: float, path: str) -> tuple[float, list[int], str]:
    """Zips keep time to two seconds, so the number in "04 (2).ipynb" breaks a tie."""
    numbers = [int(number) for number in re.findall(r"(?:\(|Copy)(\d+)", path.rpartition("/")[2])]
    return time // 2, numbers, path


def copies_in(folder: Path) -> list[Copy]:
    copies = []
    for path in notebooks_in(folder):
        with suppress(OSError, Unreadable):
            copies.append(Copy(path.relative_to(folder).as_posix(), read_cells(path.read_bytes())))
    return copies


def most_recent_first(copies: list[Copy], folder: Path) -> list[Copy]:
    if len(copies) < 2:
        return copies
    return sorted(copies, key=lambda copy: recency((folder / copy.file).stat().st_mtime, copy.file), reverse=True)


def is_of_lesson(copy: Copy, exercise: Exercise) -> bool:
    """Cells that were copied over from another lesson bring their ids along, so it is the lesson that has most.

    A second lesson in the same file has its heading there.
    """
    calls = [id for cell in copy.cells for id in re.findall(rf"""{call_of(SELF_CHECK, HINT)}["'](\w+)""", cell.source)]
    ids, known = [*calls, *(cell.grade_id for cell in copy.cells)], EXERCISES | UNGRADED
    lessons = Counter(known[id].lesson for id in ids if id in known)
    has_heading = any(re.match(rf"\s*# {exercise.number} ", cell.source) for cell in copy.cells if not cell.is_code)
    has_most = (
        0 < lessons[exercise.lesson] == max(lessons.values()) if lessons else copy.file == f"{exercise.lesson}.ipynb"
    )
    return has_most or has_heading
