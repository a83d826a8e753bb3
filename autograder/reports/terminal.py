"""The progress bar and the class table of `mastermind grade`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress
from rich.table import Table

from . import FILES, wording


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    with Progress("Bewerte", BarColumn(), MofNCompleteColumn(), refresh_per_second=4, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def print_class(results: dict[str, Any], folder: Path) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 200
    core = [exercise for exercise in results["exercises"] if not exercise["bonus"]]
    bonus = len(core) < len(results["exercises"])
    table = Table(box=box.SIMPLE_HEAD, padding=(0, 0, 0, 1), title=wording.INVENTED if results["invented"] else None)
    table.add_column("Name", overflow="fold", min_width=12)
    for exercise in core:
        short = exercise["id"] if console.width >= 130 else exercise["id"][:3]
        table.add_column(f"{exercise['lesson'][:2]}\n{short}", justify="right", no_wrap=True)
    for title in ("Punkte", "Note", *["Zusatz"] * bonus):
        table.add_column(title, justify="right", no_wrap=True)
    for student in results["students"]:
        marks = [wording.mark(student["exercises"].get(exercise["id"])) for exercise in core]
        points = f"{wording.number(student['points'])}/{wording.number(student['max_points'])}"
        grade = wording.number(student["grade"]) + "?" * student["provisional"]
        extra = [wording.number(student["bonus_points"])] * bonus
        table.add_row(
            student["name"], *marks, points, grade, *extra, style="yellow" if student["provisional"] else None
        )
    console.print(table)
    lines = [wording.LEGEND, results["scale"], ""]
    lines += [f"Problem: «{problem['file']}»: {problem['reason']}" for problem in results["problems"]]
    for student in results["students"]:
        if ids := [id for id, entry in student["exercises"].items() if wording.has_work_but_no_points(entry)]:
            lines.append(f"Ansehen: {student['name']}, {', '.join(ids)}: {wording.ZERO}")
    lines += [f"{title}: {(folder / name).resolve()}" for name, title in FILES.items() if (folder / name).exists()]
    console.print("\n".join(lines), soft_wrap=True)
