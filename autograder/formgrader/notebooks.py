"""The two notebooks that nbgrader keeps of a pupil's lesson: the submitted one, and the one that Formgrader shows."""

from collections.abc import Mapping
from html import escape
from typing import Any

from mastermind_kurs.board import drawing
from mastermind_kurs.language import Phrase, speaking, tr
from mastermind_kurs.source.notebooks import cells_of, nbgrader_metadata

from ..model.course import Lesson
from ..model.notebook import make_cell, make_notebook
from ..model.result import Result
from ..model.work import Work

MARK = "whole_program"  # every submitted notebook that we write has this key in its metadata
_ELSEWHERE = "mastermind_exercises"  # by exercise, the file that counts if it is not this one
_SIGNS: dict[str, str | Phrase] = {
    "met": "✓",
    "failed": "✗",
    "unjudged": Phrase("? nicht prüfbar:"),
    "not_alone": Phrase("– zählt nicht allein:"),
    "not_asked": Phrase("– nicht verlangt:"),
    "partly_tried": Phrase("≈ zum Teil geprüft:"),
    "charged_elsewhere": Phrase("→ stimmt nicht, kostet hier aber nichts:"),
}


def _metadata(notebook: dict[str, Any]) -> dict[str, Any]:
    metadata = notebook.get("metadata")
    return metadata if isinstance(metadata, dict) else {}


def is_ours(notebook: dict[str, Any]) -> bool:
    return MARK in _metadata(notebook)


def work_in(notebook: dict[str, Any]) -> Work:
    cells = cells_of(notebook)
    return Work(cells, cells[0].source if _metadata(notebook).get(MARK) and cells else None)


def work_for(exercise: str, notebook: dict[str, Any]) -> Work:
    elsewhere = _metadata(notebook).get(_ELSEWHERE)
    other = elsewhere.get(exercise) if isinstance(elsewhere, dict) else None
    return work_in(other if isinstance(other, dict) and "cells" in other else notebook)


def _without_outputs(work: Work) -> dict[str, Any]:
    """A valid notebook, whatever state the pupil's file was in."""
    cells = []
    for cell in work.cells:
        metadata = {"nbgrader": {"grade_id": cell.grade_id}} if cell.grade_id else {}
        cells.append(make_cell(cell.source, "code" if cell.is_code else "markdown", metadata))
    return make_notebook(cells, **{MARK: work.program is not None})


def as_submitted(main: Work, by_exercise: Mapping[str, Work]) -> dict[str, Any]:
    """It carries the other files that count, so that `nbgrader autograde` grades the same code as we do."""
    notebook = _without_outputs(main)
    if others := {id: _without_outputs(work) for id, work in by_exercise.items() if work != main}:
        notebook["metadata"][_ELSEWHERE] = others
    return notebook


def as_autograded(work: Work, lesson: Lesson, results: Mapping[str, Result], pupil: str) -> dict[str, Any]:
    """Each answer and its result, then the pupil's other code. No hidden test is in it."""
    with speaking(work.language):  # nbgrader makes the pupil's feedback from it
        return _with_results(work, lesson.in_language(work.language), results, pupil)


def _with_results(work: Work, lesson: Lesson, results: Mapping[str, Result], pupil: str) -> dict[str, Any]:
    cells = [make_cell(f"<h2>{escape(pupil)}</h2>", "markdown")]  # Formgrader's own heading hides the name
    by_test = {task.test_id: task for task in lesson.tasks}
    for original in lesson.notebook["cells"]:
        meta, kind = nbgrader_metadata(original), original["cell_type"]
        task, result = by_test.get(meta.get("grade_id", "")), results.get(meta.get("grade_id", ""))
        if task and task.function:
            cell = make_cell(task.visible_test, "code", {"nbgrader": meta})
            cells.append(cell | {"outputs": _outputs(results.get(task.id))})
        elif meta.get("solution") or task:
            text = result.code if result and result.code else work.text_of(meta["grade_id"])
            cells.append(make_cell(text if kind == "code" else escape(text), kind, {"nbgrader": meta}))
    known = {cell.source for cell in lesson.cells} | {task.visible_test for task in lesson.tasks}
    others = [
        c.source for c in work.cells if c.is_code and not c.grade_id and c.source.strip() and c.source not in known
    ]
    if others and work.program is None:
        cells += [make_cell("### " + tr("Übrige Code-Zellen der Abgabe"), "markdown"), *map(make_cell, others)]
    return make_notebook(cells)


def _outputs(result: Result | None) -> list[dict[str, Any]]:
    """The report, then the points as the cell's value, which is how nbgrader reads partial credit."""
    lines, pictures = [tr("Bei einem ganzen Programm nicht verlangt.")], []
    if result:
        lines = [tr("Das Raster gilt für die Lösung ohne Flüchtigkeitsfehler.")] if result.mended else []
        lines += [f"{_SIGNS[row.state]} {row.title} ({row.points:g} / {row.max_points:g})" for row in result.rubric]
        if result.status == "review":
            lines.append(tr("BITTE ANSEHEN"))
        lines.append(result.message)  # without the notes: `nbgrader generate_feedback` shows this to the pupil
        pictures = [drawing.slip(slip.title, slip.changes) for slip in result.slips]
        if result.transcript:
            pictures.append(drawing.transcript(result.transcript))
    html = "<br>".join(map(drawing.markup, lines)) + "".join(pictures)
    points = {"text/plain": str(float(result.points if result else 0))}
    return [
        {"output_type": "display_data", "metadata": {}, "data": {"text/html": html, "text/plain": "\n".join(lines)}},
        {"output_type": "execute_result", "metadata": {}, "execution_count": None, "data": points},
    ]
