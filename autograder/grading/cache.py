"""Keeps results, so that an answer that has not changed is not run again."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import mastermind_kurs
from mastermind_kurs.language import FOLDERS, language

from ..files import Refusal, digest, read_json, write_json
from ..model.course import Task
from ..model.plain import UNFIT, plain, typed
from ..model.result import Result


@cache
def _engine() -> str:
    """Changes with the code that grades, so that an update regrades."""
    folders = Path(mastermind_kurs.__file__).parent, Path(__file__).parents[1]
    code = [path.read_text("utf-8") for folder in folders for path in sorted(folder.rglob("*.py"))]
    return digest(sys.version, code, [path.read_bytes().hex() for path in sorted(FOLDERS[-1].glob("*.mo"))])


def cached(folder: Path | None, task: Task, content: object, grade: Callable[[], Result]) -> Result:
    """`content` is all about the answer that its result depends on."""
    if folder is None:
        return grade()
    assert task.exercise
    own = [cell.source for cell in task.up_to_its_answer if cell.is_code] if task.exercise.is_own else []
    model = [task.exercise.tries, task.exercise.examples, task.plain_test, own]
    path = folder / f"{digest(_engine(), language(), task.id, task.test, task.points, model, content)}.json"
    with suppress(Refusal, OSError, *UNFIT):  # a missing, locked or damaged entry is simply made again
        return typed(read_json(path, None), Result)
    result = grade()
    with suppress(OSError):  # a thread with an equal answer may have it open, and the result holds without it
        write_json(path, plain(result))
    return result
