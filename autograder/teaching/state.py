"""Where each pupil stands: the self-check's verdict on every exercise in a download, also on those without points."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from mastermind_kurs.checks.findings import Finding, Function
from mastermind_kurs.course.exercise import Exercise
from mastermind_kurs.language import language, quoted, speaking, tr
from mastermind_kurs.saved.counts import Count, Counts, highest
from mastermind_kurs.verdict.examiner import Verdict, best
from mastermind_kurs.verdict.in_process import SelfCheck
from mastermind_kurs.verdict.route import judge

from ..grading import grade, kinds_of_secrets
from ..grading.batch import threads
from ..hidden.rubric import alone_if_plain
from ..intake.download import DownloadReader
from ..model.course import BONUS, Lesson, Task
from ..model.hand_in import HandIn
from ..model.names import resemble, words
from ..model.work import Work
from ..sandbox.protocol import Worker

NOT_BEGUN = Verdict("not_attempted")


class _WithPractice(Lesson):
    """Its exercises without points are tasks too, so that intake finds the work on them."""

    @classmethod
    def of(cls, lesson: Lesson) -> Lesson:
        return cls(lesson.assignment, lesson.name, lesson.notebook, lesson.earlier, lesson.language)

    def in_language(self, language: str) -> Lesson:
        if not isinstance(edition := super().in_language(language), _WithPractice):
            self._editions[language] = edition = self.of(edition)
        return edition

    @cached_property
    def tasks(self) -> list[Task]:
        plain = Lesson(self.assignment, self.name, self.notebook, self.earlier, self.language)
        graded = {task.id: task for task in plain.tasks}
        exercises = [one for one in self.declarations if not one.leads_to]
        return [graded.get(one.id) or Task(one.id, one.id, one.id, one.function, "", 0, self, one) for one in exercises]


class SelfCheckInTheSandbox(SelfCheck):
    def __init__(self, exercise: Exercise) -> None:
        def ask(function: Function) -> str:
            with alone_if_plain(exercise.examples):
                return exercise.ask(function)

        super().__init__(replace(exercise, asks=ask))

    def runner(self, setup: dict[str, Any]) -> Any:
        return Worker(setup)


@dataclass(frozen=True)
class Pupil:
    name: str
    verdicts: dict[str, Verdict]  # by exercise, in the course's order
    editions: dict[str, str]  # the language of each answer, and so of its verdict
    counts: Counts
    faults: list[str]  # of files that we could not read
    has_handed_in: bool = True

    def count(self, id: str) -> Count:
        return self.counts.get(id, Count())

    @property
    def reach(self) -> int:
        """The place of the last exercise that is solved. Counting them would hold it against whoever skips practice."""
        return max((n for n, verdict in enumerate(self.verdicts.values(), 1) if verdict.status == "passed"), default=0)

    @property
    def stuck_on(self) -> list[str]:
        return [id for id, verdict in self.verdicts.items() if verdict.status in ("failed", "review")]


@dataclass(frozen=True)
class State:
    language: str
    tasks: dict[str, Task]
    pupils: list[Pupil]
    strays: list[str]  # why files that are nobody's were not read

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        return {id: task.exercise for id, task in self.tasks.items() if task.exercise}


def _in_its_language(task: Task, work: Work) -> Verdict:
    with speaking(work.language):
        return _verdict(task.in_language(work.language), work)


def _verdict(task: Task, work: Work) -> Verdict:
    """A whole program is played as for a grade. So is the test of an own exercise, whose examples may be few."""
    assert task.exercise
    if work.program is not None or task.exercise.is_own and task.points:
        result = grade(task, work)
        finding = Finding(result.diagnosis or "", result.message, result.next_step)
        if work.program is None and result.status == "failed":  # the opener needs the code, and no hidden test
            return replace(seen, points=result.points) if (seen := _self_check(task, work)).finding else _of(finding)
        return Verdict(result.status, None if result.status == "passed" else finding, points=result.points)
    return _self_check(task, work)


def _of(finding: Finding) -> Verdict:
    return Verdict("failed").because(finding)


def _self_check(task: Task, work: Work) -> Verdict:
    assert task.exercise
    try:
        return judge(SelfCheckInTheSandbox(task.exercise), work.cells)
    except (RecursionError, MemoryError, AssertionError):  # one answer that runs wild must not stop the class
        return _of(Finding("grader_error", tr("Diese Antwort liess sich nicht automatisch prüfen."), unclear=True))


def _by_pupil(hand_ins: Sequence[HandIn]) -> list[list[HandIn]]:
    """The zips of several periods are one pupil's if they have one name. Accounts are told apart by their numbers."""
    found = defaultdict(list)
    for one in hand_ins:
        namesakes = {other.sender.number for other in hand_ins if words(other.sender.name) == words(one.sender.name)}
        found[words(one.sender.name), one.sender.number if len(namesakes - {""}) > 1 else ""].append(one)
    return list(found.values())


def state_of(
    path: Path,
    course: list[Lesson],
    known: Collection[str],
    skip: Path,
    progress: Callable[[int, int], None],
    may_switch: bool = False,
) -> State:
    """`known` are the names in the class. Those that are not in the download get a row too.

    It is in the language that is being spoken, or with `may_switch` in that of most notebooks.
    """
    lessons = [_WithPractice.of(one.in_language(language())) for one in course]
    received = (reader := DownloadReader(lessons, [], kinds_of_secrets)).read(path, {skip.resolve()}, known)
    if may_switch and received.language != language():
        with speaking(received.language):
            return state_of(path, course, known, skip, progress)
    tasks, groups = [task for one in lessons for task in one.tasks], _by_pupil(received.download.hand_ins)

    def answers(group: list[HandIn], task: Task) -> dict[tuple[str, str], Work]:
        """The newest first, by their language and what they say."""
        files = sorted((file for one in group for file in one.files), key=lambda file: -file.time)
        versions = [v for file in files for v in file.versions if v.lesson == task.lesson.id and not v.is_solution]
        works = [received.works[version.content] for version in versions]
        return {(work.language, answer): work for work in works if (answer := work.answer_to(task))}

    by_group = [{task: answers(group, task) for task in tasks} for group in groups]
    jobs = {(task, key): work for own in by_group for task, works in own.items() for key, work in works.items()}
    verdicts = {}
    with ThreadPoolExecutor(threads()) as pool:
        for job, verdict in zip(
            jobs, pool.map(_in_its_language, [task for task, _ in jobs], jobs.values()), strict=True
        ):
            verdicts[job] = verdict
            progress(len(verdicts), len(jobs))
    shown = [task for task in tasks if task.lesson.assignment != BONUS or any(own[task] for own in by_group)]
    pupils = []
    for group, own in zip(groups, by_group, strict=True):
        files = [file for one in group for file in one.files]
        tried = {task.id: [(verdicts[task, key], key[0]) for key in own[task]] for task in shown}
        counts = highest(*(reader.counts.get(file.path, {}) for file in files))
        faults = [f"{quoted(file.name)}: {file.fault}" for file in files if file.fault]
        best_ones = {id: best(found or [(NOT_BEGUN, "")], lambda one: one[0]) for id, found in tried.items()}
        said, spoken = {id: one[0] for id, one in best_ones.items()}, {id: one[1] for id, one in best_ones.items()}
        pupils.append(Pupil(group[0].sender.name, said, spoken, counts, faults, bool(files)))
    absent = [name for name in known if not any(resemble(name, pupil.name) for pupil in pupils)]
    pupils += [Pupil(name, {task.id: NOT_BEGUN for task in shown}, {}, {}, [], False) for name in absent]
    strays = [f"{quoted(file.path)}: {file.fault}" for file in received.download.strays if file.fault]
    pupils.sort(key=lambda pupil: pupil.name.casefold())
    return State(language(), {task.id: task for task in shown}, pupils, strays)
