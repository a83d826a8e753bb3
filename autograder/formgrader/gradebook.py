"""The rows of nbgrader's gradebook, made by its own models. `fields` reads and writes what stands in them."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mastermind_kurs.language import quoted, tr
from mastermind_kurs.source.notebooks import nbgrader_metadata, source_of

from ..files import Refusal, rename
from ..model.course import Lesson
from ..record.store import passing_cause

GRADEBOOK = "gradebook.db"
# Formgrader puts names into pages and exports unescaped.
_HARMLESS = str.maketrans("<>\"'&,=+@", "‹›”’＆‚＝＋＠")


def unusable(path: Path, error: BaseException | None) -> Refusal:
    """Without an error, the file is empty."""
    if error and (cause := passing_cause(error, quoted(path))):
        return Refusal(cause)
    state = tr("«{path}» ist leer.", path=path)
    if error:
        state = tr("«{path}» ist beschädigt ({error}).", path=path, error=error)
    advice = tr(
        "Hole die Datei aus einer Sicherung, oder lösche sie: Dann wird sie neu aufgebaut. Es fehlt nur, was du seit "
        "dem letzten Bewerten im Formgrader gesetzt hast."
    )
    return Refusal(f"{state} {advice}")


def shown_name(name: str) -> str:
    return name.translate(_HARMLESS)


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
    rename(draft, path)


@contextmanager
def opened(folder: Path) -> Iterator["Book"]:
    """One transaction. nbgrader's own methods commit after every row, which is slow and could stop halfway."""
    from sqlalchemy import URL
    from sqlalchemy.exc import DatabaseError

    path = folder / GRADEBOOK
    try:
        if not path.exists():
            _create(path)
        with nbgrader_api().Gradebook(URL.create("sqlite", database=str(path))) as gradebook:
            yield Book(gradebook)
            gradebook.db.commit()
    except DatabaseError as error:
        raise unusable(path, error.orig) from None


class Book:
    def __init__(self, gradebook: Any) -> None:
        self.api, self.gradebook, self.db = nbgrader_api(), gradebook, gradebook.db

    def _one(self, kind: Any, **identity: Any) -> Any:
        if (row := self.db.query(kind).filter_by(**identity).first()) is None:
            self.db.add(row := kind(**identity))
            self.db.flush()
        return row

    def declare(self, lesson: Lesson) -> Any:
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
        """Give these pupils every row of these lessons."""
        api = self.api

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
        for pupil, name in names.items():
            student(pupil).first_name, _, student(pupil).last_name = shown_name(name).rpartition(" ")
        for notebook in list(map(self.declare, lessons)):
            graded, commented = (
                notebook.grade_cells + notebook.task_cells,
                notebook.solution_cells + notebook.task_cells,
            )
            for pupil in names:
                copy = submitted(notebook.id, submission(notebook.assignment_id, pupil).id).id
                for cell in commented:
                    comment(cell.id, copy)
                for row in [grade(cell.id, copy) for cell in graded]:
                    if row.auto_score is None and row.manual_score is None:
                        row.auto_score, row.needs_manual_grade = 0, False

    def remove(self, pupils: Iterable[str]) -> None:
        for pupil in pupils:
            if self.db.get(self.api.Student, pupil):
                self.gradebook.remove_student(pupil)
