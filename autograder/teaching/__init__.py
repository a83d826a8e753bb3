"""For the periods before the hand-in: the state of the class, an opener, the model answers, a page for each period.

Nothing here enters the record, so it makes no round and moves no grade.
"""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from mastermind_kurs.language import language as spoken
from mastermind_kurs.language import speaking, tr

from .. import class_folder
from ..files import Refusal, read_json, write_together
from ..model import course
from ..model.course import Lesson
from ..model.editions import language_of
from ..model.names import words
from ..model.teaching import GRID, MODELS, OPENER, PERIODS, STATUS, STATUS_FILES
from ..record import runs
from ..record.store import RECORD, STATE, Store
from ..reports import wording
from ..reports.pages import macros, render
from . import advice, periods
from .model_answers import model_answers
from .opener import opener
from .state import State, state_of

FORMAT = 1


def _is_a_class(folder: Path) -> bool:
    return (folder / "solutions").is_dir()


def _language(folder: Path, wished: str = "") -> str:
    return language_of(folder) if _is_a_class(folder) else wished or spoken()


def _lessons(folder: Path) -> list[Lesson]:
    """The class's own, if it is a class's folder."""
    lessons = course.read_lessons(folder if _is_a_class(folder) else course.home())
    return [lesson.in_language(spoken()) for lesson in lessons]


def _names(folder: Path) -> list[str]:
    """Of the class as it was last graded."""
    if not (folder / STATE / RECORD).exists():
        return []
    rounds = class_folder.history_of(folder).recent_rounds
    with Store(folder / STATE / RECORD) as store:
        results = runs.last_results(store, rounds[0].name) if rounds else None
    return [student.name for student in results.students] if results else []


def _as_json(state: State) -> dict[str, Any]:
    students = []
    for pupil in state.pupils:
        exercises = {}
        for id, verdict in pupil.verdicts.items():
            said = {key: getattr(verdict.finding, key, None) for key in ("diagnosis", "message", "advice")}
            exercises[id] = {"status": verdict.status, **said, **pupil.count(id)._asdict()}
        row = {"name": pupil.name, "handed_in": pupil.has_handed_in, "problems": pupil.faults}
        students.append(row | {"exercises": exercises})
    columns = [
        {"id": id, "title": one.title, "lesson": one.lesson, "graded": one.graded}
        for id, one in state.exercises.items()
    ]
    return {"format": FORMAT, "exercises": columns, "students": students}


class Written(NamedTuple):
    grid: str  # as HTML, for the desk
    language: str


def write_status(
    path: Path, folder: Path, progress: Callable[[int, int], None] = lambda *_: None, language: str = ""
) -> Written:
    """Writes the grid and the opener.

    A class keeps its language. Any other folder gets pages in `language`, or else in that of most notebooks.
    """
    if not path.exists():
        raise Refusal(tr("«{path}» gibt es nicht. Gib einen Ordner oder eine ZIP-Datei mit den Abgaben an.", path=path))
    if path.resolve() == folder.resolve():
        raise Refusal(tr("Der Stand braucht einen eigenen Ordner, damit die Abgaben unverändert bleiben."))
    with speaking(_language(folder, language)):
        may_switch = not language and not _is_a_class(folder)
        state = state_of(path, lessons := _lessons(folder), _names(folder), folder, progress, may_switch)
    with speaking(state.language):
        return Written(_write_pages(state, lessons, folder), state.language)


def _write_pages(state: State, lessons: list[Lesson], folder: Path) -> str:
    now = f"{wording.day(time.strftime('%Y-%m-%d'))}, {time.strftime('%H:%M')}"
    mistakes = advice.mistakes(state)
    in_need = advice.in_need(state)[: advice.MOST_PUPILS]
    grid = macros("status_parts.html").overview(state, mistakes[:3], in_need, advice.pairs(state))
    pages = {
        GRID: render("status.html", invented=False, grid=grid, date=now),
        OPENER: render("opener.html", opener=opener(state, mistakes, lessons)),
        STATUS: json.dumps(_as_json(state), ensure_ascii=False, indent=1) + "\n",
    }
    write_together({folder / name: text.encode("utf-8", "replace") for name, text in pages.items()})
    return str(grid)


def forget(folder: Path, name: str) -> bool:
    """Erases a pupil whom only the state of the class knows. Returns whether this is one."""
    record = class_folder.history_of(folder).names if (folder / STATE / RECORD).exists() else {}
    shown = [student["name"] for student in read_json(folder / STATUS, {"students": []})["students"]]
    if name in record or words(name) in map(words, record.values()) or words(name) not in map(words, shown):
        return False
    write_together(dict.fromkeys(folder / name for name in STATUS_FILES))
    return True


def write_plans(folder: Path) -> None:
    """They need no hand-ins."""
    with speaking(_language(folder)):
        lessons = _lessons(folder)
        pages = {PERIODS: periods.page(lessons), MODELS: render("model_answers.html", answers=model_answers(lessons))}
    write_together({folder / name: text.encode() for name, text in pages.items()})
