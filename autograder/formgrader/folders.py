"""`submitted/` and `autograded/`. Most of it is derived, but `nbgrader collect` puts pupils' own files there too."""

import json
import shutil
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from mastermind_kurs.language import tr
from mastermind_kurs.source.notebooks import Unreadable, load_json

from ..files import digest, write
from ..intake.platforms.nbgrader import SUBMITTED
from ..model.class_results import Results, Student
from ..model.course import Lesson
from ..model.standing import Key, Notice, Standing
from ..model.work import Work
from ..record.store import Store
from . import notebooks

AUTOGRADED, REPLACED = "autograded", "eingang/ersetzt"
# `nbgrader release_feedback` wants these two beside every hand-in.
_STAMP, _SECRET = "timestamp.txt", "submission_secret.txt"


def _is_ours(path: Path) -> bool:
    try:
        return notebooks.is_ours(load_json(path.read_bytes()))
    except Unreadable:
        return False


def own_copies(folder: Path) -> set[Path]:
    return {path.resolve() for path in (folder / SUBMITTED).glob("*/*/*.ipynb") if _is_ours(path)}


def _collected_work(path: Path) -> Work | None:
    try:
        return notebooks.work_in(load_json(path.read_bytes()))
    except Unreadable:
        return None


def collected_but_not_graded(folder: Path, store: Store) -> Iterator[Notice]:
    foreign = [path for path in (folder / SUBMITTED).glob("*/*/*.ipynb") if not _is_ours(path)]
    taken_in = {
        file.path for arrival in store.history.all_arrivals for file in arrival.hand_in.files if not file.versions
    }
    waiting = set()
    for path in foreign:
        work = _collected_work(path)
        if not (work and store.has(work.hash)) and path.relative_to(folder).as_posix() not in taken_in:
            waiting.add(path.parts[-3])
    if waiting:
        command = "`mastermind grade submitted --out .`"
        yield Notice(
            ", ".join(sorted(waiting)),
            tr(
                "In {submitted}/ liegt Arbeit, die noch nicht zählt. Bewerte sie mit {command}.",
                submitted=SUBMITTED,
                command=command,
            ),
        )


def write_notebooks(folder: Path, store: Store, standing: Standing, results: Results, lessons: list[Lesson]) -> None:
    for lesson in lessons:
        for student in results.students:
            _write_lesson(folder, store, standing, student, lesson)
        ids = {student.id for student in results.students}
        for kind in (SUBMITTED, AUTOGRADED):
            for path in (folder / kind).glob(f"*/{lesson.assignment}/*.ipynb"):
                if path.stem == lesson.name and path.parts[-3] not in ids and (kind == AUTOGRADED or _is_ours(path)):
                    path.unlink()


def _write_lesson(folder: Path, store: Store, standing: Standing, student: Student, lesson: Lesson) -> None:
    marks = {task.id: student.exercises[task.id] for task in lesson.tasks if task.id in student.exercises}
    counting = {
        id: attempt
        for id, mark in marks.items()
        for attempt in standing.attempts[Key(student.id, id)]
        if attempt.answer == mark.answer
    }
    main = max(counting.values(), key=lambda attempt: attempt.file.time, default=None)
    path = folder / SUBMITTED / student.id / f"{lesson.id}.ipynb"
    if main:
        works = {id: attempt.work for id, attempt in counting.items()}
        if _make_room(path, {work.hash for work in works.values()}, store, folder):
            write(path, json.dumps(notebooks.as_submitted(main.work, works)))
        for name, text in {_STAMP: _stamp(main.file.time), _SECRET: digest(student.id, main.version.content)}.items():
            if not path.with_name(name).exists():
                write(path.with_name(name), text)
    elif path.exists() and _is_ours(path):
        path.unlink()
    automatic = {id: replace(mark, points=mark.auto_points) for id, mark in marks.items()}
    shown = folder / AUTOGRADED / student.id / f"{lesson.id}.ipynb"
    work = main.work if main else Work([], language=student.language)
    write(shown, json.dumps(notebooks.as_autograded(work, lesson, automatic, student.name)))
    for name, text in {_STAMP: _stamp(0), _SECRET: digest(student.id)}.items():
        write(shown.with_name(name), path.with_name(name).read_bytes() if path.with_name(name).exists() else text)


def _stamp(time: float) -> str:
    return datetime.fromtimestamp(max(time, 0), UTC).strftime("%Y-%m-%d %H:%M:%S.%f UTC")


def _make_room(path: Path, counting: set[str], store: Store, folder: Path) -> bool:
    """A collected file stays, unless it is in the record and later work counts. Then it moves to the inbox."""
    if not path.exists() or _is_ours(path):
        return True
    work = _collected_work(path)
    if not work or not store.has(work.hash) or counting == {work.hash}:
        return False
    write(folder / REPLACED / path.parts[-3] / f"{path.stem}_{work.hash[:8]}.ipynb", path.read_bytes())
    return True


def remove_derived(folder: Path, pupils: Collection[str]) -> None:
    for pupil in pupils:
        shutil.rmtree(folder / AUTOGRADED / pupil, ignore_errors=True)
        if all(map(_is_ours, (folder / SUBMITTED / pupil).rglob("*.ipynb"))):
            shutil.rmtree(folder / SUBMITTED / pupil, ignore_errors=True)
