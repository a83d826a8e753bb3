"""One run of `mastermind grade`: intake, workers, gradebook, reports."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from . import reports, results
from .files import Refusal, update_copy, write, write_json
from .grading import Result, grade
from .intake.class_list import Listed, match, read_class_list
from .intake.register import STATE, Problem, Register
from .model import course
from .model.course import BONUS, CONFIG, Lesson, Task
from .model.names import words
from .model.scales import find_scale
from .model.work import Work
from .record.gradebook import Book, Key, nbgrader_api
from .reports.moodle import read_worksheet

Progress = Callable[[int, int], None]  # done, total


def prepare(folder: Path) -> list[str]:
    """Make `folder` an nbgrader course. Returns the notebooks that were changed both there and in the original."""
    home = course.home()
    if not (folder / STATE).is_dir() and (folder / "submitted").exists():
        raise Refusal(
            f"«{folder}» enthält schon Abgaben aus einem anderen Kurs. Wähle für die Ergebnisse einen neuen Ordner."
        )
    (folder / STATE).mkdir(parents=True, exist_ok=True)
    if folder.resolve() == home.resolve():
        return []
    if not (folder / CONFIG).exists():
        write(folder / CONFIG, (home / CONFIG).read_bytes())
    if (folder / "results.json").exists() and (folder / "solutions").is_dir():
        return []  # a class that has grades keeps the points and tests that they came from
    if (home / "lessons").is_dir():
        update_copy(home / "lessons", folder / "lessons")
    return update_copy(home / "solutions", folder / "solutions")


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / ".lock", timeout=0):  # the system releases it if the process is killed
            yield
    except Timeout:
        raise Refusal(f"In «{folder}» läuft schon eine Bewertung. Warte, bis sie fertig ist.") from None


def run(
    path: Path,
    folder: Path,
    *,
    lessons: Sequence[str] = (),
    scale: str | None = None,
    class_list: Path | None = None,
    worksheet: Path | None = None,
    invented: bool = False,
    progress: Progress = lambda done, total: None,
) -> dict[str, Any]:
    """Grade what is at `path`, together with what `folder` already holds. Returns the content of `results.json`."""
    inside = (
        path.resolve().relative_to(folder.resolve()).parts if path.resolve().is_relative_to(folder.resolve()) else None
    )
    if inside is not None and (not inside or inside[0] in ("submitted", "autograded")):
        raise Refusal("Die Ergebnisse brauchen einen eigenen Ordner, damit die Abgaben unverändert bleiben.")
    if not path.exists():
        raise Refusal(f"«{path}» gibt es nicht. Gib einen Ordner, eine ZIP-Datei oder ein Notebook an.")
    settings = {
        "scale": scale and find_scale(scale) and scale,
        "class_list": class_list and read_class_list(class_list),
        "worksheet": worksheet and read_worksheet(worksheet),
        "invented": invented,
    }
    with _alone_in(folder):
        conflicts = prepare(folder)
        everything = course.read_lessons(folder)
        chosen = course.select(everything, lessons) if lessons else []
        register = Register(folder)
        register.settings |= {name: value for name, value in settings.items() if value}
        register.settings["lessons"] = [lesson.name for lesson in chosen]  # for the teacher's form to tick again
        register.take_in(path, everything, chosen)
        problems = match(register, [Listed(*entry) for entry in register.settings.get("class_list", [])])
        register.save()
        reason = "Hier und im Original verändert. Es gilt die Fassung in diesem Ordner."
        problems += register.problems + [Problem(f"solutions/{name}", reason) for name in conflicts]
        document = _results(register, everything, chosen, problems, progress)
        register.save()
        reports.write_all(folder, document, register)
        return document


def _results(
    register: Register, lessons: list[Lesson], chosen: list[Lesson], problems: list[Problem], progress: Progress
) -> dict[str, Any]:
    pupils = sorted(register.pupils.values(), key=lambda pupil: (words(pupil.name.split(" ")[0]), pupil.name, pupil.id))
    named = {id for problem in problems for id in problem.lessons or () if problem.student}
    counted = results.counted_tasks(pupils, lessons, chosen, named)
    work = {(pupil.id, lesson): register.work(pupil, lesson) for pupil in pupils for lesson in counted}
    jobs = {
        (pupil.id, task.id): (task, handed_in)
        for pupil in pupils
        for lesson, tasks in counted.items()
        for task in tasks
        if (handed_in := work[pupil.id, lesson]) and results.applies(pupil, lesson, task)
    }
    graded = _grade_all(jobs, register.folder / STATE / "cache", progress)
    scale, students = find_scale(register.settings.get("scale", "ch")), []
    with Book(register.folder, lessons) as book:
        book.enrol({pupil.id: pupil.name for pupil in pupils}, counted)
        for pupil in pupils:
            exercises = {}
            for lesson, tasks in counted.items():
                record, shown = pupil.lessons.get(lesson.id, {}), {}
                for task in tasks:
                    key = pupil.id, task.id
                    if not results.applies(pupil, lesson, task):
                        book.record(key, 0, needs_a_look=False)
                        continue
                    result = graded.get(key) or Result(
                        "missing", task.points, message="Diese Lektion wurde nicht abgegeben."
                    )
                    result = shown[task.id] = results.unless_in_doubt(result, pupil, lesson, problems).noting(
                        *record.get("notes", [])
                    )
                    entry = results.with_teachers_word(
                        result, book.manual(key), register.graded.setdefault("/".join(key), {})
                    )
                    exercises[task.id] = entry | {"bonus": lesson.assignment == BONUS, "file": record.get("file")}
                    book.record(key, result.points, results.needs_a_look(entry))
                notebook = (work[pupil.id, lesson] or Work([])).as_autograded(lesson, shown, pupil.name)
                write_json(register.folder / "autograded" / pupil.id / f"{lesson.id}.ipynb", notebook)
            students.append(results.student(pupil, exercises, scale))
    levels = {result.isolation for result in graded.values()} - {None}
    return {
        "format": results.FORMAT,
        "invented": register.settings.get("invented", False),
        "scale": scale.title,
        "isolation": "python" if "python" in levels else next(iter(levels), None),
        "exercises": [
            {"id": t.id, "title": t.title, "lesson": one.name, "max_points": t.points, "bonus": one.assignment == BONUS}
            for one, tasks in counted.items()
            for t in tasks
        ],
        "students": students,
        "problems": [{"file": p.file, "reason": p.reason, "student": p.student} for p in problems],
    }


def _grade_all(jobs: dict[Key, tuple[Task, Work]], cache: Path, progress: Progress) -> dict[Key, Result]:
    """One thread for each core, each waiting for its worker process. Tasks with many points tend to take longest."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    pool, graded = ThreadPoolExecutor(cores), {}
    try:
        progress(0, len(jobs))
        futures = {pool.submit(grade, *jobs[key], cache): key for key in sorted(jobs, key=lambda k: -jobs[k][0].points)}
        nbgrader_api()  # slow to import, and needed next
        for future in as_completed(futures):
            graded[futures[future]] = future.result()
            progress(len(graded), len(jobs))
    finally:
        pool.shutdown(cancel_futures=True)
    return graded
