"""Five minutes for the projector: a pupil's code with the class's commonest mistake, and no hint of whose it is."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mastermind_kurs.checks.findings import Finding
from mastermind_kurs.course.exercise import Exercise, Role
from mastermind_kurs.language import language, speaking
from mastermind_kurs.running.records import Invocation
from mastermind_kurs.slips.search import Slip
from mastermind_kurs.source.answers import Answer
from mastermind_kurs.source.notebooks import Cell
from mastermind_kurs.verdict.route import judge

from ..model.course import Lesson, Task
from .advice import Mistake
from .state import SelfCheckInTheSandbox, State
from .walks import Walk, call_of, code_of, walk

MOST_LINES = 22  # that the back row can read


class Opener(NamedTuple):
    exercise: Exercise
    code: str
    count_of_pupils: int
    finding: Finding
    slips: list[Slip]
    walk: Walk | None  # code that Python cannot read has none


class _Candidate(NamedTuple):
    id: str  # of the exercise
    code: str
    edition: str


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{2,}", text.casefold()))


def _listing(answer: Answer) -> str:
    if answer.pieces:
        return code_of(answer)
    lines = (re.sub(r"\s*#.*", "", line) for line in answer.source.split("\n"))  # it has a syntax error
    return "\n".join(line for line in lines if line.strip())


def _candidates(mistake: Mistake, names: set[str]) -> list[_Candidate]:
    """Those in the class's language first, then of the exercise in which most make the mistake, then the shortest."""
    answers = [(pupil, id, answer) for pupil, id in mistake.cases if (answer := pupil.verdicts[id].answer)]
    found = [_Candidate(id, _listing(answer), pupil.editions[id]) for pupil, id, answer in answers]
    ids = [one.id for one in found]
    fit = [one for one in dict.fromkeys(found) if one.code.count("\n") < MOST_LINES and not names & _words(one.code)]
    return sorted(fit, key=lambda one: (one.edition != language(), -ids.count(one.id), len(one.code)))


def _witness(exercise: Exercise, finding: Finding) -> Invocation | None:
    if finding.invocation or finding.earlier:
        return finding.invocation
    if witness := finding.witness:
        return call_of(exercise, next(iter(witness.calls), ()), witness.seed, witness.typed)
    return call_of(exercise, ()) if exercise.role is Role.GENERATOR else None


def _opener(task: Task, code: str, mistake: Mistake) -> Opener | None:
    """None unless the code, with its lines as they show, still has the mistake."""
    exercise = task.exercise
    assert exercise
    verdict = judge(SelfCheckInTheSandbox(exercise), [Cell(code, grade_id=task.id)])
    if not (finding := verdict.finding) or finding.diagnosis != mistake.finding.diagnosis:
        return None
    call = _witness(exercise, finding) if verdict.answer and verdict.answer.pieces else None
    slips = verdict.repair.slips if verdict.repair and verdict.repair.is_right else []
    return Opener(exercise, code, len(mistake.names), finding, slips, call and walk(exercise, code, call))


def opener(state: State, mistakes: Sequence[Mistake], lessons: Sequence[Lesson]) -> Opener | None:
    """Code with a word from anybody's name is passed over, unless all code may have it, as with Max or Weiss."""
    cells = [cell for one in lessons for cell in one.in_language(state.language).cells]
    ours = _words(" ".join(["max min", *(cell.source for cell in cells if cell.is_code)]))
    names = _words(" ".join(pupil.name for pupil in state.pupils)) - ours
    for mistake in mistakes:
        for id, code, edition in _candidates(mistake, names):
            with speaking(edition):
                if found := _opener(state.tasks[id].in_language(edition), code, mistake):
                    return found
    return None
