"""The pupil's own answers: in this kernel, and in their saved notebooks."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from .answers import Answer, find_attempts
from .checks.findings import Finding, Function
from .errors import explain, located
from .exercises import EXERCISES
from .exercises.exercise import Exercise, Verdict, examine
from .notebooks import Cell, Unreadable, read_cells
from .running.records import Crash
from .running.runner import Runner
from .statements import is_stub

PATIENCE = 5.0  # seconds for one call in the kernel, where nothing else could end it
ORIGIN = "__lektion__"  # in the namespace of a function that was brought in: the lesson that it is from


def in_kernel(exercise: Exercise, namespace: dict[str, Any], own_helpers: Collection[str] = ()) -> Function:
    return Function(Runner(namespace, patience=PATIENCE, **exercise.setup(own_helpers)), exercise.function)


def watched(function: Callable[..., Any]) -> Function:
    """Any function of the pupil's, to be called under guard."""
    name = getattr(function, "__name__", "funktion")
    return Function(Runner({name: function}, steps=50_000_000, patience=PATIENCE, remembers=True), name)


def _untouched(function: Any) -> bool:
    try:
        return is_stub(ast.parse(textwrap.dedent(inspect.getsource(function))).body[0])
    except (OSError, TypeError, SyntaxError):
        return False


def self_check(exercise: Exercise, namespace: dict[str, Any]) -> Verdict:
    name, function = exercise.function, namespace.get(exercise.function)
    run_it = "Klicke in die Zelle mit deiner Funktion und drücke Umschalt + Enter. Starte dann den Selbsttest nochmals."
    if function is None:
        advice = f"{run_it} Die Funktion muss genau `{name}` heissen."
        return Verdict("not_attempted", Finding("cell_not_run", f"Python kennt `{name}` noch nicht.", advice))
    if not callable(function):
        message = f"`{name}` ist gerade keine Funktion, sondern eine Variable."
        return Verdict("failed", Finding("shadowed_name", message, f"Gib der Variablen einen anderen Namen. {run_it}"))
    if (origin := getattr(function, "__globals__", {}).get(ORIGIN, exercise.number)) != exercise.number:
        message = f"`{name}` ist noch deine Funktion aus Lektion {origin}."
        return Verdict("not_attempted", Finding("cell_not_run", message, run_it))
    if _untouched(function):
        advice = f"Ersetze `raise NotImplementedError()` durch deinen Code und lass den Namen stehen. {run_it}"
        return Verdict("not_attempted", Finding("not_attempted", f"`{name}` ist noch leer.", advice))
    for used in getattr(getattr(function, "__code__", None), "co_names", ()):
        if used not in exercise.given and ORIGIN in getattr(namespace.get(used), "__globals__", {}):
            return Verdict("failed", leaning_on(used))
    verdict = examine(exercise, in_kernel(exercise, namespace))
    written_here = [n for n in exercise.given if getattr(namespace.get(n), "__globals__", None) is namespace]
    if verdict.status != "passed" and written_here:
        with_own = examine(exercise, in_kernel(exercise, namespace, written_here))
        return with_own if with_own.status == "passed" else verdict
    return verdict


def leaning_on(name: str) -> Finding:
    message = f"Deine Funktion ruft `{name}` aus einer anderen Lektion auf. Diese Übung wird aber für sich bewertet."
    return Finding(
        "uses_other_lesson", message, "Kopiere die Zeilen, die du brauchst, in deine Funktion.", unclear=True
    )


def syntax_finding(crash: Crash) -> Finding:
    diagnosis, advice = explain(crash)
    return Finding(
        diagnosis,
        f"Python kann die Zelle mit deiner Antwort nicht lesen. {located(crash)}".strip(),
        advice,
        crash=crash,
    )


def course_folder() -> Path:
    """The folder that holds `start.ipynb`, seen from a lesson."""
    here = Path.cwd()
    parts = {exercise.lesson.partition("/")[0] for exercise in EXERCISES.values()}
    return here.parent if here.name in parts else here


def saved_answer(exercise: Exercise, folder: Path) -> Answer:
    """The answer in the lesson's file. If that has none, the one in the latest renamed copy."""
    path = folder / f"{exercise.lesson}.ipynb"
    copies = sorted({*path.parent.glob("*.ipynb"), *folder.glob("*.ipynb")} - {path}, key=lambda p: -p.stat().st_mtime)
    answer = Answer(exercise.function)
    for file in [path, *copies]:
        if answer.attempted:
            break
        if file == path or not any(file == folder / f"{other.lesson}.ipynb" for other in EXERCISES.values()):
            cells = _cells(file)
            if file == path or any(cell.grade_id == exercise.id for cell in cells):
                answer = _better(exercise, find_attempts(cells, exercise.id, exercise.function, exercise.given))
    return answer


def _better(exercise: Exercise, attempts: list[Answer]) -> Answer:
    """The first that passes, else the first."""
    if len(attempts) == 1:
        return attempts[0]
    return next((answer for answer in attempts if load(exercise, answer)[0].status == "passed"), attempts[0])


def _cells(path: Path) -> list[Cell]:
    try:
        return read_cells(path.read_bytes())
    except (OSError, Unreadable):
        return []


def load(exercise: Exercise, answer: Answer) -> tuple[Verdict, dict[str, Any]]:
    """Check a saved answer in a namespace of its own."""
    namespace: dict[str, Any] = {"__name__": "__main__", ORIGIN: exercise.number}
    if not answer.pieces:
        if answer.syntax:
            return Verdict("failed", syntax_finding(answer.syntax)), namespace
        return Verdict("failed" if answer.unclear else "not_attempted"), namespace
    runner = Runner(namespace, patience=PATIENCE, **exercise.setup())
    runner.load(answer.pieces)
    return examine(exercise, Function(runner, exercise.function)), namespace
