"""`solutions/` to `lessons/`, by nbgrader's own preprocessors."""

import json
import re
from pathlib import Path
from typing import Any

from mastermind_kurs.course.declaration import DATA_FILE, to_data
from mastermind_kurs.language import Phrase, speaking, tr, tr_name
from mastermind_kurs.saved.copies import START
from mastermind_kurs.source.notebooks import COURSE_KEY, cells_of, fingerprint, nbgrader_metadata

from ..files import Refusal, digest, visible_files, write
from ..formgrader.gradebook import nbgrader_api
from ..grading import must_pass_their_tests
from ..model.course import CONFIG, Lesson, Task, read_lessons, read_notebook
from ..model.declarations import without_declarations
from ..model.editions import language_of
from ..model.notebook import KERNEL, make_cell
from ..model.own_exercises import points_in_words, with_self_check, without_our_imports
from ..model.teachers_cells import HEADING, begins_a_period, heading_of, is_in_the_middle
from .texts import fit_start_page, following

PAUSE = Phrase(
    "> **Hier endet eine Schulstunde.** Hast du noch Zeit, mach einfach weiter.\n"
    "> Erstelle am Ende der Stunde auf der [Startseite](../start.ipynb) eine Abgabe.\n"
    ">\n"
    "> **In der nächsten Stunde** führst du zuerst die oberste Zelle aus.\n"
    "> Hast du weiter oben Übungen gelöst, führe auch diese Zellen aus. Mach danach hier weiter."
)


def _any_points(is_bonus: bool) -> str:
    forms = "|".join(re.escape(points_in_words(points, is_bonus)) for points in (1, 2))
    return re.sub(r"\d", lambda _: r"\d+(?:[.,]\d+)?", forms)


def _update_headings(cells: list[Any], tasks: list[Task]) -> None:
    """An exercise's heading, the last before its answer cell, names the points of the cells that test it."""
    with_points = re.compile(rf"(?m)^(#+ .*)(?:{_any_points(False)}|(?P<bonus>{_any_points(True)}))")
    heading = None
    for cell in cells:
        if cell.cell_type == "markdown" and (found := with_points.search(cell.source)):
            heading = cell, found
        own = [task.points for task in tasks if task.answer_id == nbgrader_metadata(cell).get("grade_id")]
        if heading and own:
            (text, old), heading = heading, None
            text.source = text.source.replace(old[0], old[1] + points_in_words(sum(own), bool(old["bonus"])), 1)


def _empty_teachers_cells(cells: list[Any], name: str) -> None:
    """Where a period begins in the middle of a lesson, pupils read how to stop and how to resume."""
    plain = cells_of({"cells": cells})
    for number, (cell, one) in enumerate(zip(cells, plain, strict=True)):
        if heading_of(one):
            cell.source = str(PAUSE) if begins_a_period(one) and is_in_the_middle(number, plain) else ""
            cell.metadata.clear()
            cell.pop("attachments", None)
        elif HEADING.match(one.source.lstrip()) or not one.is_code and HEADING.search(one.source):
            raise Refusal(
                tr(
                    "In solutions/{name} steht «Für die Lehrperson» in Zelle {number}. So käme dein Text in die "
                    "Lektion. Diese Überschrift gehört zuoberst in eine eigene Textzelle.",
                    name=name,
                    number=number + 1,
                )
            )


def for_pupils(cells: list[Any], name: str, home: Path, lessons: list[Lesson]) -> None:
    """What we change in the notebook of this name, apart from what nbgrader does."""
    files = list(visible_files(home / "solutions"))
    _empty_teachers_cells(cells, name)
    texts = [cell for cell in cells if cell.cell_type == "markdown"]
    listing = max(texts, key=lambda cell: cell.source.count(".ipynb)"), default=None)
    for cell in cells:
        cell.source = without_our_imports(without_declarations(cell.source))
        if cell.cell_type == "markdown":
            cell.source = following(cell.source, name, lessons, files)
    for lesson in (lesson for lesson in lessons if f"{lesson.id}.ipynb" == name):
        with speaking(lesson.language):
            _add_self_checks(cells, lesson)
    # Only now do the emptied cells go, because the self-checks are found by their place.
    cells[:] = [cell for cell in cells if cell.source or cell.cell_type == "code" or cell.metadata]
    if name == START and listing:
        fit_start_page(cells, listing, lessons)


def _add_self_checks(cells: list[Any], lesson: Lesson) -> None:
    """From the last, so that a new cell for the hints moves none that is still to come."""
    hint = tr_name("hinweis")
    with_hints = {one.id for one in lesson.declarations if one.hints}
    for number, id in reversed(lesson.test_cells.items()):
        cells[number].source = with_self_check(cells[number].source, id)
        if id in with_hints and not any(re.search(rf"{hint}\(.{re.escape(id)}.\)", cell.source) for cell in cells):
            hints = make_cell(f'from mastermind_kurs import {hint}\n\n{hint}("{id}")')
            hints |= {"id": f"hinweis-{digest(id)[:12]}"} if "id" in cells[number] else {}
            cells.insert(number + 1, type(cells[number])(hints))


def _release(name: str, home: Path, lessons: list[Lesson], config: Any) -> bytes:
    import nbformat
    from nbgrader import preprocessors as p

    notebook = nbformat.reads(json.dumps(read_notebook(path := home / "solutions" / name)), as_version=4)
    _update_headings(notebook.cells, [task for one in lessons if f"{one.id}.ipynb" == name for task in one.tasks])
    for_pupils(notebook.cells, name, home, lessons)
    steps = (p.LockCells, p.ClearSolutions, p.ClearOutput, p.ClearHiddenTests, p.ClearMarkScheme, p.ComputeChecksums)
    try:
        for step in (p.CheckCellMetadata, *steps):
            notebook, _ = step(config=config).preprocess(notebook, {})
    except (RuntimeError, ValueError, nbformat.ValidationError) as error:
        raise Refusal(
            tr(
                "nbgrader kann {path} nicht freigeben. Prüfe die Zellen-IDs und die BEGIN/END-Zeilen: {error}",
                path=path,
                error=error,
            )
        ) from None
    for cell in notebook.cells:
        if any(marker in cell.source.upper() for marker in ("HIDDEN TEST", "BEGIN SOLUTION", "END SOLUTION")):
            raise Refusal(
                tr(
                    "In {path} ist eine BEGIN/END-Zeile falsch geschrieben. So käme eine Lösung in die Lektion.",
                    path=path,
                )
            )
    # Whatever else JupyterLab notes down depends on the machine.
    notebook.metadata = KERNEL | {COURSE_KEY: fingerprint(cells_of(notebook))}
    return f"{nbformat.writes(notebook)}\n".encode()


def build(home: Path, check: bool = False) -> list[str]:
    """Returns the files of `lessons/` that differed. Nothing is written unless all can be released, and works."""
    with speaking(language_of(home)):
        return _build(home, check)


def _build(home: Path, check: bool) -> list[str]:
    nbgrader_api()
    from traitlets.config.loader import PyFileConfigLoader

    lessons = read_lessons(home)
    config = PyFileConfigLoader(CONFIG, str(home)).load_config()
    wanted = {
        name: _release(name, home, lessons, config) if path.suffix == ".ipynb" else path.read_bytes()
        for name, path in visible_files(home / "solutions").items()
        if path.suffix != ".py"  # a script beside a solution is most likely a solution too
    }
    must_pass_their_tests(lessons)
    wanted[DATA_FILE] = to_data(one for lesson in lessons for one in lesson.declarations)
    present = visible_files(home / "lessons")
    changed = [name for name, data in wanted.items() if name not in present or present[name].read_bytes() != data]
    stale = [name for name in present if name not in wanted]
    if not check:
        for name in changed:
            write(home / "lessons" / name, wanted[name])
        for name in stale:  # moved aside and not deleted, in case someone worked there
            write(home / "lessons" / ".entfernt" / name, present[name].read_bytes())
            present[name].unlink()
    return changed + stale
