"""A pupil's work on one lesson, and the two notebooks that nbgrader keeps of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any, Self

from mastermind_kurs import drawing
from mastermind_kurs.notebooks import Cell, cells_of, nbgrader_metadata

from .course import Lesson

if TYPE_CHECKING:
    from .result import Result

KERNEL = {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}}


def make_cell(source: str, kind: str = "code", metadata: dict[str, Any] | None = None) -> dict[str, Any]:
    extra: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "metadata": metadata or {}, "source": source, **extra}


def make_notebook(cells: list[dict[str, Any]], **metadata: Any) -> dict[str, Any]:
    return {"cells": cells, "metadata": KERNEL | metadata, "nbformat": 4, "nbformat_minor": 4}


@dataclass(frozen=True)
class Work:
    cells: list[Cell]
    program: str | None = None  # the source, if a whole program stands in for the lesson

    @classmethod
    def from_notebook(cls, notebook: dict[str, Any]) -> Self:
        cells, metadata = cells_of(notebook), notebook.get("metadata")
        whole = isinstance(metadata, dict) and metadata.get("whole_program") and cells
        return cls(cells, cells[0].source if whole else None)

    def as_submitted(self) -> dict[str, Any]:
        """A valid notebook without outputs, whatever state the pupil's file was in."""
        cells = [
            make_cell(
                c.source,
                "code" if c.is_code else "markdown",
                c.grade_id and {"nbgrader": {"grade_id": c.grade_id}} or {},
            )
            for c in self.cells
        ]
        return make_notebook(cells, whole_program=self.program is not None)

    def as_autograded(self, lesson: Lesson, results: Mapping[str, "Result"], pupil: str) -> dict[str, Any]:
        """What Formgrader shows: each answer and its result, then the pupil's other code. No hidden test is in it."""
        cells = [make_cell(f"<h2>{escape(pupil)}</h2>", "markdown")]  # Formgrader's own heading hides the name
        by_test = {task.test_id: task for task in lesson.tasks}
        for original in lesson.notebook["cells"]:
            meta = nbgrader_metadata(original)
            task, result = by_test.get(meta.get("grade_id", "")), results.get(meta.get("grade_id", ""))
            if task and task.function:
                cell = make_cell(task.visible_test, "code", {"nbgrader": meta})
                cell["outputs"] = _outputs(results.get(task.id))
            elif meta.get("solution") or task:
                kind = original["cell_type"]
                own = "\n\n".join(cell.source for cell in self.cells if cell.grade_id == meta["grade_id"])
                text = result and result.code or own
                cell = make_cell(text if kind == "code" else escape(text), kind, {"nbgrader": meta})
            else:
                continue
            cells.append(cell)
        known = {cell.source for cell in lesson.cells} | {task.visible_test for task in lesson.tasks}
        others = [
            c.source for c in self.cells if c.is_code and not c.grade_id and c.source.strip() and c.source not in known
        ]
        if others and self.program is None:
            cells += [make_cell("### Übrige Code-Zellen der Abgabe", "markdown"), *map(make_cell, others)]
        return make_notebook(cells)


def _outputs(result: "Result | None") -> list[dict[str, Any]]:
    """The report, then the points as the cell's value, which is how nbgrader reads partial credit."""
    lines = ["Bei einem ganzen Programm nicht verlangt."]
    if result:
        signs = {"met": "✓", "failed": "✗", "unjudged": "? nicht prüfbar:", "not_alone": "– zählt nicht allein:"}
        lines = ["Das Raster gilt für den Code ohne Flüchtigkeitsfehler."] if result.mended else []
        for row in result.rubric:
            lines.append(f"{signs[row.state]} {row.title} ({row.points:g} / {row.max_points:g})")
        if result.status == "review":
            lines.append("BITTE ANSEHEN")
        lines += [result.message, *result.notes]
    html = "<br>".join(map(drawing.markup, lines))
    for slip in result.slips if result else ():
        html += drawing.slip(slip.title, slip.changes)
    html += drawing.transcript(result.transcript) if result and result.transcript else ""
    points = {"text/plain": str(float(result.points if result else 0))}
    return [
        {"output_type": "display_data", "metadata": {}, "data": {"text/html": html, "text/plain": "\n".join(lines)}},
        {"output_type": "execute_result", "metadata": {}, "execution_count": None, "data": points},
    ]
