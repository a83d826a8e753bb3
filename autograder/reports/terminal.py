"""The progress bar and the class table of `mastermind grade`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress
from rich.table import Table

from mastermind_kurs.language import speaking, tr, tr_as

from ..model.class_results import Results
from ..model.numbers import number
from . import FILES, wording


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    columns = "{task.description}", BarColumn(), MofNCompleteColumn()
    console = Console(file=sys.stdout)  # also while a teacher's test has swapped that
    with Progress(*columns, console=console, refresh_per_second=4, redirect_stdout=False) as bar:
        task = bar.add_task(tr_as("progress bar", "Bewerte"), total=None)
        # A new class's language is known only once the figures come.
        yield lambda done, total: bar.update(
            task, completed=done, total=total, description=tr_as("progress bar", "Bewerte")
        )


def print_class(results: Results, folder: Path) -> None:
    with speaking(results.language):
        _print_class(results, folder)


def _print_class(results: Results, folder: Path) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 200
    lines = [wording.dateline(results)]
    lines += [
        tr("Geändert: {name}: {summary}. {reason}", name=one.name, summary=one.summary, reason=one.reason)
        for one in results.changes
    ]
    for notice in wording.attention(results):
        line = tr("Ansehen: {who}: {text}", who=notice.who, text=notice.text)
        lines.append(f"{line} `{notice.command}`" if notice.command else line)
    console.print("\n".join(lines), soft_wrap=True)
    console.print(_table(results, is_wide=console.width >= 130))
    lines = [str(wording.LEGEND), results.scale, ""]
    lines += [f"{title}: {(folder / name).resolve()}" for name, title in FILES.items() if (folder / name).exists()]
    console.print("\n".join(lines), soft_wrap=True)


def _table(results: Results, is_wide: bool) -> Table:
    core = [column for column in results.exercises if not column.bonus]
    has_bonus = len(core) < len(results.exercises)
    table = Table(box=box.SIMPLE_HEAD, padding=(0, 0, 0, 1), title=str(wording.INVENTED) if results.invented else None)
    table.add_column(tr("Name"), overflow="fold", min_width=12)
    titles = [f"{column.lesson[:2]}\n{column.id if is_wide else column.id[:3]}" for column in core]
    for title in [*titles, tr("Punkte"), tr("Note"), *([tr("Zusatz")] if has_bonus else [])]:
        table.add_column(title, justify="right", no_wrap=True)
    for student in results.students:
        cells = [wording.mark(student.exercises.get(column.id)) for column in core]
        cells.append(f"{number(student.points)}/{number(student.max_points)}")
        grade = results.grade_text(student.grade) + ("?" if student.provisional else "")
        cells.append(tr("entsch.") if student.excused else grade)
        if has_bonus:
            cells.append(number(student.bonus_points))
        table.add_row(student.label, *cells, style="yellow" if student.provisional else None)
    return table
