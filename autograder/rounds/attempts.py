"""Which attempt counts: for each exercise, the newest. An untouched cell is no attempt."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from mastermind_kurs.language import tr
from mastermind_kurs.saved.copies import recency

from ..model.course import BONUS, Lesson, Task, has_mastermind
from ..model.hand_in import HandedFile, Platform, Version
from ..model.standing import Attempt
from ..model.work import Work
from ..record.history import Arrival
from .scope import Scope


class ArrivedVersion(NamedTuple):
    arrival: Arrival
    file: HandedFile
    version: Version


def batches(arrivals: Sequence[Arrival], lesson: str) -> list[list[ArrivedVersion]]:
    """The lesson's files by download, the newest first. A platform sends old files again; that is no new arrival."""
    by_download: dict[int, list[ArrivedVersion]] = defaultdict(list)
    for arrival in arrivals:
        for file in arrival.hand_in.files:
            by_download[arrival.number] += [
                ArrivedVersion(arrival, file, v) for v in file.versions if v.lesson == lesson
            ]
    seen: set[tuple[str, float, float]] = set()
    fresh: list[list[ArrivedVersion]] = []
    for copies in by_download.values():
        files = {(copy.version.content, copy.file.time, _moodles_time(copy)) for copy in copies}
        is_new = any(file not in seen and (*file[:2], 0) not in seen for file in files)
        if is_new and not (fresh and _was_outdone_before_the_migration(copies, fresh[0])):
            fresh.insert(next((n for n, one in enumerate(fresh) if _is_older(copies, one)), len(fresh)), copies)
        seen |= files
    return fresh[::-1]


def _moodles_time(copy: ArrivedVersion) -> float:
    """There, the same file with a new time was uploaded again. Elsewhere the time may be that of the download."""
    return copy.file.uploaded if copy.arrival.hand_in.sender.platform is Platform.MOODLE else 0


def _is_older(copies: list[ArrivedVersion], others: list[ArrivedVersion]) -> bool:
    """By the platform's word, which goes before the order in which the teacher brought the downloads."""
    ours, theirs = (max(copy.file.uploaded for copy in batch) for batch in (copies, others))
    return copies[0].arrival.hand_in.sender.platform is others[0].arrival.hand_in.sender.platform and 0 < ours < theirs


def _was_outdone_before_the_migration(copies: list[ArrivedVersion], first: list[ArrivedVersion]) -> bool:
    """Format 1 forgot the files that lost. They come again from a download that it knew, and are older than its own."""
    is_known = copies[0].arrival.download.source in first[0].arrival.download.former_sources
    return is_known and all(copy.file.time < first[0].file.time for copy in copies)


def _teams_version(copy: ArrivedVersion) -> list[int]:
    return [int(number) for number in re.findall(r"/Version (\d+)/", copy.file.path)]


def _recency(copy: ArrivedVersion) -> tuple[float, list[int], str]:
    return recency(copy.file.time, copy.file.path)


class Attempts:
    def __init__(self, scope: Scope, load: Callable[[str], Work]) -> None:
        self.scope, self._load = scope, cache(load)
        self._answers: dict[tuple[str, str], str] = {}

    def of(self, pupil: str, lesson: Lesson, task: Task) -> list[Attempt]:
        """Those of one download, the most recent first. Empty if the lesson was not handed in."""
        own = batches(self.scope.own_by_pupil.get(pupil, []), lesson.id)
        every = own + batches(self.scope.earlier_by_pupil.get(pupil, []), lesson.id)
        for is_solution in (False, True):  # the teacher's own notebook counts only where there is nothing else
            for index, copies in enumerate(every):
                tried = [c for c in copies if c.version.is_solution == is_solution and self._answer(c, task)]
                if tried:
                    return self._contenders(tried, task, replaced=every[index + 1 :])
        untouched = [copy for copies in own for copy in copies if not copy.version.is_program]
        return [self._attempt(copy, task) for copy in untouched[:1]]

    def _answer(self, copy: ArrivedVersion, task: Task) -> str:
        if task.exercise and not copy.version.worked_on:
            return ""
        key = copy.version.content, task.id
        if key not in self._answers:
            self._answers[key] = self._load(copy.version.content).answer_to(task)
        return self._answers[key]

    def _attempt(self, copy: ArrivedVersion, task: Task) -> Attempt:
        round = copy.arrival.download.round
        from_round = "" if round == self.scope.round.name else round
        work = self._load(copy.version.content)
        return Attempt(work, copy.version, copy.file, self._answer(copy, task), from_round, copy.version.notes)

    def _contenders(
        self, copies: list[ArrivedVersion], task: Task, replaced: list[list[ArrivedVersion]]
    ) -> list[Attempt]:
        """A notebook goes before a whole program, and Teams' last version before its others. Clocks may be wrong."""
        copies = [copy for copy in copies if not copy.version.is_program] or copies
        last = max(map(_teams_version, copies))
        copies = sorted((copy for copy in copies if _teams_version(copy) == last), key=_recency, reverse=True)
        by_answer: dict[str, Attempt] = {}
        for copy in copies:
            by_answer.setdefault(self._answer(copy, task), self._attempt(copy, task))
        for old in replaced[0] if replaced else ():
            if self._answer(old, task) not in ("", *by_answer):
                note = tr(
                    "Ersetzt die frühere Abgabe «{path}» aus {download}.",
                    path=old.file.path,
                    download=old.arrival.download.name,
                )
                return [replace(attempt, notes=(*attempt.notes, note)) for attempt in by_answer.values()]
        return list(by_answer.values())

    def asked_of(self, pupil: str, lessons: list[Lesson], settled: Collection[str]) -> dict[str, list[Attempt]]:
        """By exercise. Someone who did an Aufgabe as a whole program is not asked for its other functions.

        `settled` are the exercises that the pupil was asked for, in a round that is not graded anew.
        """
        found = {(lesson, task): self.of(pupil, lesson, task) for lesson in lessons for task in lesson.tasks}
        counting = [(lesson, attempts[0]) for (lesson, _), attempts in found.items() if attempts]
        by_program = {lesson.assignment for lesson, attempt in counting if attempt.version.is_program}
        if not by_program:  # the chosen lessons may be just those that a program has no part in
            hand_ins = [arrival.hand_in for arrival in self.scope.own_by_pupil.get(pupil, [])]
            versions = [version for hand_in in hand_ins for file in hand_in.files for version in file.versions]
            by_program = {version.lesson.partition("/")[0] for version in versions if version.is_program}
            by_program -= {lesson.assignment for lesson, attempt in counting if attempt.answer}
        if by_program:  # an Aufgabe that is missing would have been a program too, and has that maximum
            answered = {lesson.assignment for lesson, attempt in counting if attempt.answer}
            if len(settled) < len(found):  # a maximum that was given for a program stays
                answered |= {one.assignment for one, task in found if task.id in settled and not task.has_role}
            by_program |= {lesson.assignment for lesson in lessons} - answered - {BONUS}
        in_notebook = {lesson for lesson, attempt in counting if attempt.answer and not attempt.version.is_program}
        return {
            task.id: attempts
            for (lesson, task), attempts in found.items()
            if task.has_role
            or not has_mastermind([lesson])
            or lesson in in_notebook
            or lesson.assignment not in by_program
        }
