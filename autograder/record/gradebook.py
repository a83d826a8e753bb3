"""nbgrader's gradebook: results go in, the teacher's own points and comments come out."""

import json
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mastermind_kurs.notebooks import nbgrader_metadata, source_of

from ..files import Refusal
from ..model.course import Lesson

Key = tuple[str, str]  # pupil, task
# Formgrader puts names into pages and exports unescaped.
_HARMLESS = str.maketrans("<>\"'&,=+@", "‹›”’＆‚＝＋＠")


@dataclass(frozen=True)
class Manual:
    points: float | None
    extra: float
    comment: str
    resolved: bool  # Formgrader does not mark it as needing a look


def nbgrader_api() -> Any:
    """Import nbgrader, without a grammar for IRIs that jsonschema would spend two seconds compiling."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from nbgrader import api

    return api


def _create(path: Path) -> None:
    """nbgrader would ask an `alembic` program for the schema's version, which fails outside an activated venv."""
    from alembic.script import ScriptDirectory
    from sqlalchemy import URL, create_engine, text

    api, draft = nbgrader_api(), path.with_name(".gradebook.tmp")
    draft.unlink(missing_ok=True)
    engine = create_engine(URL.create("sqlite", database=str(draft)))
    with engine.begin() as connection:
        connection.execute(text("PRAGMA synchronous = OFF"))
        api.Base.metadata.create_all(connection)
        connection.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL)"))
        head = ScriptDirectory(str(Path(api.__file__).with_name("alembic"))).get_current_head()
        connection.execute(text("INSERT INTO alembic_version VALUES (:head)"), {"head": head})
    engine.dispose()
    draft.replace(path)


class Book:
    """One transaction. nbgrader's own methods commit after every row, which is slow and could stop halfway."""

    def __init__(self, folder: Path, lessons: list[Lesson]) -> None:
        self.api, self.lessons, self.path = nbgrader_api(), lessons, folder / "gradebook.db"

    def __enter__(self) -> "Book":
        from sqlalchemy import URL
        from sqlalchemy.exc import DatabaseError

        try:
            if not self.path.exists():
                _create(self.path)
            self.gradebook = self.api.Gradebook(URL.create("sqlite", database=str(self.path)))
            self.db = self.gradebook.db
            self.notebooks = {lesson: self._declare(lesson) for lesson in self.lessons}
        except DatabaseError as error:
            raise self._refusal(error) from None
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        from sqlalchemy.exc import DatabaseError

        try:
            if error is None:
                self.db.commit()
        except DatabaseError as failure:
            error = failure
        finally:
            self.gradebook.close()
        if isinstance(error, DatabaseError):
            raise self._refusal(error) from None

    def _refusal(self, error: Any) -> Refusal:
        return Refusal(
            f"{self.path} lässt sich nicht nachführen ({error.orig}). Festplatte voll oder Datei beschädigt?"
        )

    def _one(self, kind: Any, **identity: Any) -> Any:
        if (row := self.db.query(kind).filter_by(**identity).first()) is None:
            self.db.add(row := kind(**identity))
            self.db.flush()
        return row

    def _declare(self, lesson: Lesson) -> Any:
        """What `nbgrader generate_assignment` records; unlike it, this also works once there are submissions."""
        api = self.api
        assignment = self._one(api.Assignment, name=lesson.assignment, course_id=self.gradebook.course_id)
        notebook = self._one(api.Notebook, name=lesson.name, assignment_id=assignment.id)
        notebook.kernelspec = json.dumps(lesson.notebook.get("metadata", {}).get("kernelspec", {}))
        known = {(type(row), row.name): row for row in [*notebook._base_cells, *notebook.source_cells]}
        for row in notebook.grade_cells + notebook.task_cells:
            row.max_score = 0  # a cell that is gone keeps its rows, and so the teacher's points, but counts no more
        for cell in lesson.notebook["cells"]:
            meta, kind = nbgrader_metadata(cell), cell["cell_type"]
            graded = {"max_score": meta.get("points", 0), "cell_type": kind}
            source = {"cell_type": kind, "locked": bool(meta.get("locked")), "source": source_of(cell)}
            roles = {api.GradeCell: graded, api.TaskCell: graded, api.SolutionCell: {}, api.SourceCell: source}
            flags = [meta.get(flag) for flag in ("grade", "task", "solution")]
            for (role, values), applies in zip(roles.items(), [*flags, any(flags) or meta.get("locked")], strict=True):
                if applies:
                    if (row := known.get((role, meta["grade_id"]))) is None:
                        self.db.add(row := role(name=meta["grade_id"], notebook=notebook))
                    for column, value in values.items():
                        setattr(row, column, value)
        self.db.flush()
        return notebook

    def enrol(self, names: Mapping[str, str], lessons: Iterable[Lesson]) -> None:
        """Give every pupil every row of these lessons' assignments, so that the teacher can enter points anywhere."""
        api, assignments = self.api, {lesson.assignment for lesson in lessons}

        def rows(kind: Any, *columns: str) -> Any:
            found = {tuple(getattr(row, column) for column in columns): row for row in self.db.query(kind)}

            def get(*values: str) -> Any:
                if values not in found:
                    found[values] = kind(**{"id": api.new_uuid(), **dict(zip(columns, values, strict=True))})
                    self.db.add(found[values])
                return found[values]

            return get

        student, submission = rows(api.Student, "id"), rows(api.SubmittedAssignment, "assignment_id", "student_id")
        submitted = rows(api.SubmittedNotebook, "notebook_id", "assignment_id")
        grade, comment = rows(api.Grade, "cell_id", "notebook_id"), rows(api.Comment, "cell_id", "notebook_id")
        self.grades: dict[Key, Any] = {}
        self.comments: dict[Key, Any] = {}
        for pupil, name in names.items():
            if not student(pupil).last_name:
                student(pupil).first_name, _, student(pupil).last_name = name.translate(_HARMLESS).rpartition(" ")
        for lesson, notebook in self.notebooks.items():
            graded = {cell.name: cell.id for cell in notebook.grade_cells + notebook.task_cells}
            commented = {cell.name: cell.id for cell in notebook.solution_cells + notebook.task_cells}
            for pupil in names if lesson.assignment in assignments else ():
                copy = submitted(notebook.id, submission(notebook.assignment_id, pupil).id).id
                comments = {name: comment(cell, copy) for name, cell in commented.items()}
                for task in lesson.tasks:
                    self.grades[pupil, task.id] = row = grade(graded[task.test_id], copy)
                    self.comments[pupil, task.id] = comments[task.answer_id]
                    if row.auto_score is None and row.manual_score is None:
                        row.auto_score, row.needs_manual_grade = 0, False

    def manual(self, key: Key) -> Manual:
        grade, comment = self.grades[key], self.comments[key]
        return Manual(
            grade.manual_score, grade.extra_credit or 0, comment.manual_comment or "", not grade.needs_manual_grade
        )

    def record(self, key: Key, points: float, needs_a_look: bool) -> None:
        self.grades[key].auto_score, self.grades[key].needs_manual_grade = points, needs_a_look
