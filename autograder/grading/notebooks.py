"""Grades the answer to one task in a notebook."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mastermind_kurs.checks.findings import Failed
from mastermind_kurs.language import tr
from mastermind_kurs.source.answers import Sought, find_answer
from mastermind_kurs.source.notebooks import Cell
from mastermind_kurs.verdict.route import attempts_in, judge

from ..model.course import Task
from ..model.result import Result
from .cache import cached
from .effort import holds_real_work, recites_the_examples
from .examiner import Grader
from .hidden_test import as_a_fixed_answer


def grade_notebook(task: Task, cells: Sequence[Cell], cache_folder: Path | None, mends: bool = True) -> Result:
    """Without `mends`, no slip is looked for."""
    answers = [version for attempt in attempts_in(Grader(task).exercise, cells) for version in attempt]
    content: list[object] = [mends, *(([p[1:] for p in one.pieces], one.source, one.notes) for one in answers)]
    if any(one.syntax or one.unclear for one in answers):  # once it is mended, it may need any other cell
        content += [cell.source for cell in cells]
    is_attempted = any(one.attempted for one in answers)
    return cached(cache_folder if is_attempted else None, task, content, lambda: _best(task, cells, mends))


def _best(task: Task, cells: Sequence[Cell], mends: bool) -> Result:
    """A mistake costs once: where it helps, the model answers take the place of earlier exercises."""
    own = _judged(grader := Grader(task, mends), cells)
    earlier = [name for name in task.earlier_functions if re.search(rf"\b{name}\b", own.code)]
    if own.status not in ("failed", "review") or not grader.exercise.is_own or not earlier:
        return own
    models = [find_answer(task.up_to_its_answer[:-1], Sought("", name)) for name in earlier]
    source = "\n".join(text for model in models for _, _, text in model.pieces)
    grader.exercise = replace(grader.exercise, given=tuple(earlier), stand_ins=source)
    with suppress(Failed):  # the model answer breaks off
        if (helped := _judged(grader, cells)).points > own.points:
            return _without_the_models_words(helped, earlier)
    return own


def _without_the_models_words(result: Result, replaced: list[str]) -> Result:
    """Code that can call a model answer can also read it. So nothing that such code gave or raised is quoted."""
    names = "`, `".join(replaced)
    message = tr("Bewertet mit der Musterlösung für `{names}`, damit ein Fehler dort nur einmal kostet.", names=names)
    step = tr("Korrigiere zuerst `{names}`. Dann zeigt dir der Selbsttest, ob hier noch etwas fehlt.", names=names)
    rubric = [replace(row, reason="", witness=None) for row in result.rubric]
    result = replace(result, rubric=rubric, witness=None, finding=None).noting(result.message)
    return replace(result, message=message, next_step="" if result.status == "passed" else step)


def _judged(grader: Grader, cells: Sequence[Cell]) -> Result:
    verdict = judge(grader, cells)
    result, answer = grader.result(verdict), verdict.answer
    assert answer
    if result.status == "failed" and recites_the_examples(grader.task, answer.source, result):
        result = as_a_fixed_answer(result)
    real_work = answer.attempted and holds_real_work(answer.source)
    return replace(result, notes=answer.notes + result.notes, code=answer.source, real_work=real_work)
