"""What the state of the class suggests for the next period."""

from collections import defaultdict
from typing import NamedTuple

from mastermind_kurs.checks.findings import Finding
from mastermind_kurs.language import language

from .state import Pupil, State

MOST_PUPILS = 5  # whom one teacher can see in a period
# These say only that something is wrong, so they are one mistake only within one exercise.
_VAGUE = ("wrong_result", "wrong_output", "wrong_pins", "teacher_test", "python_error")


class Mistake(NamedTuple):
    cases: list[tuple[Pupil, str]]  # who makes it, and in which exercise

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(pupil.name for pupil, _ in self.cases))

    @property
    def exercises(self) -> list[str]:
        return list(dict.fromkeys(id for _, id in self.cases))

    @property
    def finding(self) -> Finding:
        """In the language that is being spoken, if somebody has made the mistake in that edition."""
        pupil, id = min(self.cases, key=lambda case: case[0].editions[case[1]] != language())
        finding = pupil.verdicts[id].finding
        assert finding
        return finding


class Pair(NamedTuple):
    helper: Pupil
    stuck: Pupil
    exercise: str


def mistakes(state: State) -> list[Mistake]:
    """The commonest first, and of equally common ones that of the earliest exercise."""
    found = defaultdict(list)
    for id in state.exercises:
        for pupil in state.pupils:
            if (finding := pupil.verdicts[id].finding) and not finding.unclear:
                found[finding.diagnosis, (id, finding.advice) if finding.diagnosis in _VAGUE else ()].append(
                    (pupil, id)
                )
    return sorted(map(Mistake, found.values()), key=lambda one: -len(one.names))


def in_need(state: State) -> list[Pupil]:
    """Those who are stuck or have begun nothing: the furthest behind first, then who has tried most often in vain."""
    pupils = [one for one in state.pupils if one.has_handed_in and (one.stuck_on or not one.reach)]
    return sorted(pupils, key=lambda one: (one.reach, -sum(one.count(id).self_checks for id in one.stuck_on)))


def pairs(state: State) -> list[Pair]:
    """Each helper explains to one pupil, is stuck on nothing, and has solved that exercise."""
    free = sorted((one for one in state.pupils if not one.stuck_on), key=lambda one: -one.reach)
    found = []
    for pupil in (one for one in in_need(state) if one.stuck_on):
        id = pupil.stuck_on[0]
        if helper := next((one for one in free if one.verdicts[id].status == "passed"), None):
            free = [one for one in free if one is not helper]
            found.append(Pair(helper, pupil, id))
    return found
