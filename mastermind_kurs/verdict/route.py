"""The verdict on a notebook's text."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from ..checks.errors import explain, located, unknown_name, without_old
from ..checks.findings import Failed, Finding, Function, crashed
from ..course import EXERCISES
from ..course.exercise import Exercise
from ..language import tr
from ..running.records import Crash
from ..slips.search import Repair, repairs
from ..source.answers import Answer, Sought, find_answer, find_attempts
from ..source.notebooks import Cell
from ..source.statements import as_python
from .examiner import Examiner, Loader, Verdict, best

MOST_REPAIRS = 3  # that pass the self-check, and are then examined in full


def judge(examiner: Examiner, cells: Sequence[Cell]) -> Verdict:
    """That of the answer's own cell, unless a later definition does better."""
    return best(
        (_attempt(examiner, cells, versions) for versions in attempts_in(examiner.exercise, cells)), lambda one: one
    )


def attempts_in(exercise: Exercise, cells: Sequence[Cell]) -> list[list[Answer]]:
    """Each with right helpers, and then with those that the pupil wrote in this notebook, if any."""
    found = []
    for answer in find_attempts(cells, exercise.sought):
        found.append([answer])
        if answer.own_helpers:
            found[-1].append(find_answer(cells, _sought(exercise, answer.own_helpers), answer.home))
    return found


def _sought(exercise: Exercise, own_helpers: list[str]) -> Sought:
    return exercise.sought._replace(given=set(exercise.given) - set(own_helpers))


def _attempt(examiner: Examiner, cells: Sequence[Cell], versions: list[Answer]) -> Verdict:
    answer, *with_own = versions
    if not answer.attempted:
        return Verdict("not_attempted", answer=answer)
    verdict = _version(examiner, cells, answer, [])
    if verdict.status != "passed" and with_own:
        other = _version(examiner, cells, with_own[0], answer.own_helpers)
        if other.points > verdict.points:
            verdict = replace(other, notes=(*other.notes, tr("Mit den eigenen Hilfsfunktionen bewertet.")))
    return replace(verdict, answer=replace(versions[-1], notes=answer.notes, own_helpers=answer.own_helpers))


def _version(examiner: Examiner, cells: Sequence[Cell], answer: Answer, own_helpers: list[str]) -> Verdict:
    exercise, home = examiner.exercise, answer.home
    with examiner.runner(exercise.setup(own_helpers)) as runner:
        verdict = _examined(examiner, runner, answer)
        if not verdict.finding or home is None:
            return verdict

        def edited(text: str) -> Answer:
            others = [*cells[:home], Cell(text), *cells[home + 1 :]]
            return find_answer(others, _sought(exercise, own_helpers), home)

        def load(text: str, steps: int) -> Function | None:
            if not (pieces := edited(text).pieces):
                return None
            runner.load(pieces, steps)
            return Function(runner, exercise.function)

        source = as_python(cells[home].source)
        found = repairs(exercise, load, source, verdict.finding, examiner.most_checks(verdict), verdict.learnt)
        mended = first_that_holds(examiner, found, lambda text: _examined(examiner, runner, edited(text)))
        return examiner.with_slips(verdict, *mended) if mended else verdict


def first_that_holds(
    examiner: Examiner, found: Iterable[Repair], examine: Callable[[str], Verdict]
) -> tuple[Repair, Verdict] | None:
    """The first repair that passes, else one whose slips are sure; with the verdict on the mended code."""
    running = None
    for repair in islice(found, MOST_REPAIRS):
        mended = examiner.confirm(repair, partial(examine, repair.source))
        if mended.status == "passed":
            return repair, mended
        if repair.is_sure:
            running = running or (repair, mended)
    return running


def _examined(examiner: Examiner, runner: Loader, answer: Answer) -> Verdict:
    if not answer.pieces:
        return Verdict("failed").because(syntax_finding(answer.syntax) if answer.syntax else _not_found(answer.name))
    try:
        crashes = list(filter(None, runner.load(answer.pieces, examiner.exercise.steps)))
    except Failed as failure:  # not the function, but something that it needs, ran wild
        return Verdict("review", replace(failure.finding, unclear=True))
    notes = tuple(
        tr("Eine benötigte Zeile liess sich nicht ausführen: {line} ({kind})", line=crash.line, kind=crash.kind)
        for crash in crashes
    )
    verdict = replace(examiner.examine(runner), notes=notes)
    if unknown := unknown_name(verdict.finding.crash if verdict.finding else None):
        if crashes:
            return verdict.because(crashed("needed_line", crashes[0]))
        is_brought = any(without_old(unknown) == exercise.function for exercise in EXERCISES.values())
        if is_brought and not examiner.exercise.is_own:
            return verdict.because(_leaning_on(unknown))  # in the pupil's kernel, `meine_funktionen` has brought it
    if verdict.status == "failed" and answer.syntax:  # the broken lines were most likely meant as part of it
        return verdict.because(syntax_finding(answer.syntax))
    return verdict


def _not_found(name: str) -> Finding:
    message = tr("In der Antwort steht etwas, aber keine fertige Funktion `{name}`.", name=name)
    advice = tr("Die Funktion muss genau so heissen, und deine Lösung muss eingerückt unter dem `def` stehen.")
    return Finding("function_not_found", message, advice, unclear=True)


def _leaning_on(name: str) -> Finding:
    message = tr(
        "Deine Funktion ruft `{name}` aus einer anderen Lektion auf. Diese Übung wird aber für sich bewertet.",
        name=name,
    )
    advice = tr("Kopiere die Zeilen, die du brauchst, in deine Funktion.")
    return Finding("uses_other_lesson", message, advice, unclear=True)


def syntax_finding(crash: Crash, whole_program: bool = False) -> Finding:
    diagnosis, advice = explain(crash)
    in_a_cell, in_a_program = (
        tr("Python kann die Zelle mit deiner Antwort nicht lesen."),
        tr("Python kann dein Programm nicht lesen."),
    )
    message = f"{in_a_program if whole_program else in_a_cell} {located(crash)}".strip()
    return Finding(diagnosis, message, advice, crash=crash)
