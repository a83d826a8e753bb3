"""Opens a class folder of format 1, which kept one latest state, as a record with one round."""

import io
import re
import zipfile
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from mastermind_kurs.language import tr
from mastermind_kurs.source.notebooks import Unreadable, load_json

from ..files import Refusal, read_json, visible_files, write
from ..formgrader import fields
from ..formgrader.folders import SUBMITTED
from ..formgrader.gradebook import GRADEBOOK
from ..formgrader.notebooks import work_in
from ..intake.worksheet import worksheet_in
from ..model.class_results import Automatic, Results, Run
from ..model.course import home, read_lessons
from ..model.decision import Comment, Points
from ..model.hand_in import Download, HandedFile, HandIn, Platform, Sender, Version
from ..model.names import words
from ..model.plain import UNFIT, plain, typed
from ..model.result import Result
from ..model.round import Listed, Round
from ..model.scales import SCALES, find_scale
from ..model.standing import Key
from ..model.work import Work
from ..model.worksheet import FILLED_WORKSHEET
from ..record.solutions import keep_course
from ..record.store import STATE, Store
from ..rounds.derive import RoundView
from ..rounds.entering import default_name

BACKUP = "vor_der_umstellung.zip"
_NOT_BACKED_UP = ("eingang", "autograder", "mastermind_kurs")  # nothing here touches them
_OTHER_ANSWER = "earlier"  # in place of the hash of an answer that format 1 did not keep


@dataclass(frozen=True)
class OldFile:
    file: str
    source: str
    time: float
    notes: list[str]
    worked_on: bool
    program: bool
    is_solution: bool


@dataclass(frozen=True)
class OldPupil:
    id: str
    name: str
    numbers: list[str]
    moodle: str
    login: str
    handed_in_as: str
    only_listed: bool
    lessons: dict[str, OldFile]


@dataclass(frozen=True)
class OldProblem:
    file: str
    reason: str
    student: str | None
    lessons: list[str] | None


@dataclass(frozen=True)
class OldSettings:
    scale: str = "ch"
    lessons: list[str] = field(default_factory=list)
    class_list: list[tuple[str, str]] = field(default_factory=list)
    worksheet: list[list[str]] = field(default_factory=list)
    invented: bool = False


@dataclass(frozen=True)
class OldOverride:
    override: tuple[float | None, float] | None = None  # points and extra credit, as of the last run
    outdated: bool = False


@dataclass(frozen=True)
class OldRegister:
    pupils: list[OldPupil]
    problems: list[OldProblem]
    settings: OldSettings
    graded: dict[str, OldOverride]  # by "pupil/exercise"


def back_up(folder: Path) -> None:
    """Once: a migration that is run again must not replace it."""
    if (path := folder / STATE / BACKUP).exists():
        return
    files = {name: file for name, file in visible_files(folder).items() if not name.startswith(_NOT_BACKED_UP)}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, file in (files | {f"{STATE}/register.json": folder / STATE / "register.json"}).items():
            archive.write(file, name)
    write(path, buffer.getvalue())


def migrate(folder: Path, register: OldRegister, store: Store) -> None:
    """Fills an empty record. Nothing in the folder changes."""
    course, settings = read_lessons(folder) or read_lessons(home()), register.settings
    chosen = tuple(lesson.id for lesson in course if lesson.name in settings.lessons)
    name = default_name(chosen, store.history)
    worksheet = worksheet_in(settings.worksheet, "register.json")
    listed = _class_list(register)
    round = Round(
        name,
        name,
        keep_course(store, course),
        chosen,
        _scale(settings.scale),
        listed,
        worksheet,
        False,
        settings.invented,
    )
    hand_ins = [hand_in for pupil in register.pupils for hand_in in _hand_ins(folder, pupil, register, store)]
    strays = tuple(HandedFile(one.file, 0, fault=one.reason) for one in register.problems if not one.student)
    sources = tuple(sorted({old.source for pupil in register.pupils for old in pupil.lessons.values()}))
    store.add(round, Download(tr("bisherige Abgaben"), "", tuple(hand_ins), strays, name, sources))
    view, results = RoundView(store, name), _old_results(folder, round)
    if results:
        store.add(Run(name, store.keep(results), store.keep(_automatic(results, view)), []))
    store.add(*_teachers_word(folder, register, results, view))


def _scale(name: str) -> str:
    """Format 1 split thresholds at every comma."""
    name = "; ".join(re.split(r"[,;/\s%]+", name.strip("% ")))
    return next((key for key, scale in SCALES.items() if scale is find_scale(name)), name)


def _class_list(register: OldRegister) -> tuple[Listed, ...]:
    """Format 1 gave each pupil on the list the list's spelling."""
    free, listed = list(register.pupils), []
    for name, login in register.settings.class_list:
        if pupil := next((pupil for pupil in free if words(pupil.name) == words(name)), None):
            free.remove(pupil)
            listed.append(Listed(name, login, pupil.id))
    return (*listed, *(Listed(pupil.name, "", pupil.id) for pupil in free if pupil.only_listed))


def _hand_ins(folder: Path, pupil: OldPupil, register: OldRegister, store: Store) -> list[HandIn]:
    """One for each number that the pupil has had. The last holds the files."""
    if pupil.only_listed:
        return []
    files = [_file(folder / SUBMITTED / pupil.id / f"{id}.ipynb", id, old, store) for id, old in pupil.lessons.items()]
    for problem in register.problems:
        if problem.student == pupil.id:
            files.append(HandedFile(problem.file, 0, fault=problem.reason, named_lessons=tuple(problem.lessons or ())))
    platform = Platform.MOODLE if pupil.moodle else Platform.ILIAS if pupil.numbers else Platform.OTHER
    senders = [
        Sender(pupil.handed_in_as, platform, number, pupil.login, pupil.moodle) for number in pupil.numbers or [""]
    ]
    return [HandIn(sender, tuple(files) if sender is senders[-1] else (), pupil=pupil.id) for sender in senders]


def _file(path: Path, lesson: str, old: OldFile, store: Store) -> HandedFile:
    try:
        work: Work = work_in(load_json(path.read_bytes()))
    except (FileNotFoundError, Unreadable):
        fault = tr("Die Kopie in submitted/ fehlt oder ist beschädigt. Bewerte diese Abgabe nochmals.")
        return HandedFile(old.file, old.time, fault=fault, named_lessons=(lesson,))
    content = store.keep(work, work.hash)
    return HandedFile(
        old.file, old.time, (Version(lesson, content, old.worked_on, old.program, old.is_solution, tuple(old.notes)),)
    )


def _old_results(folder: Path, round: Round) -> Results | None:
    """They are what the first changes are measured against. Without them, nothing else is lost."""
    try:
        data: Any = read_json(folder / "results.json", None)
        for student in data["students"]:
            for entry in student["exercises"].values():
                for row in entry["rubric"]:
                    row.setdefault("state", "met" if row["points"] >= row["max_points"] else "failed")
        return replace(typed(data, Results), round=round.name, scale_name=round.scale, offered=_offered(folder, data))
    except (Refusal, *UNFIT):
        return None


def _offered(folder: Path, data: Any) -> dict[str, list[float]]:
    """If the teacher has uploaded the filled worksheet, Moodle holds one of these: a grade, or a percentage."""
    students = [one for one in data["students"] if one["max_points"] and (folder / FILLED_WORKSHEET).exists()]
    return {one["id"]: [one["grade"], round(100 * one["points"] / one["max_points"], 2)] for one in students}


def _automatic(results: Results, view: RoundView) -> Automatic:
    """So that the round keeps its points until the teacher grades it again."""
    tasks = {task.id: (lesson, task) for lesson in view.course for task in lesson.tasks}
    automatic: Automatic = {}
    for student in results.students:
        for id, mark in student.exercises.items():
            if id in tasks and mark.diagnosis != "unread_file" and mark.max_points == tasks[id][1].points:
                for attempt in view.attempts.of(student.id, *tasks[id]):
                    notes = [note for note in mark.notes if note not in attempt.notes]
                    result = replace(typed(plain(mark), Result), points=mark.auto_points, notes=notes)
                    automatic.setdefault(student.id, {})[tasks[id][1].basis(attempt.version.content)] = result
    return automatic


def _teachers_word(
    folder: Path, register: OldRegister, results: Results | None, view: RoundView
) -> list[Points | Comment]:
    """From the gradebook; if that is gone, as the last run saw it."""
    round, most = view.scope.round.name, {task.id: task.points for lesson in view.course for task in lesson.tasks}
    seen = {Key(*key.split("/", 1)): old for key, old in register.graded.items() if old.override}
    points = {key: (old.override, False) for key, old in seen.items() if old.override}
    comments = {Key(s.id, id): text for s in (results.students if results else []) for id, text in s.comments.items()}
    if (folder / GRADEBOOK).exists():
        points, comments = {}, {}
        for one in fields.edited_fields(folder):
            key = Key(one.pupil, task.id if (task := one.task(view.course)) else one.cell)
            if one.is_comment:
                comments[key] = one.typed.text
            else:
                points[key] = (one.typed.points, one.typed.extra), not one.is_flagged
    said: list[Points | Comment] = [Comment(round, *key, text, view.answers(key)[0]) for key, text in comments.items()]
    for key, (given, is_resolved) in points.items():
        is_outdated = key in seen and seen[key].outdated and seen[key].override == given and not is_resolved
        answer = _OTHER_ANSWER if is_outdated else view.answers(key)[0]
        said.append(Points(round, *key, *given, answer, most.get(key.exercise, 0)))
    return [one for one in said if one.pupil in view.history.names]
