"""Finds pupils whose answers share something rare.

A false note is much worse than a missed one. So the code must be the same, not merely close (`fingerprints.py`), far
from the lessons (`shapes.py`), and found with only a few.
"""

from collections import defaultdict
from functools import lru_cache
from math import isqrt

from mastermind_kurs.language import tr, tr_count

from ..model.class_results import Student
from ..model.course import BONUS, Lesson
from ..model.notes import Similar
from .fingerprints import Part, parts
from .shapes import distance
from .sources import CACHED, answers, shown_in

# Variations of the lessons' steps and short idioms stay below this; most other algorithms reach it.
FAR = 7
# So many may share something in the smallest class. What many more have was probably on the blackboard.
FEW = 4


def similar(students: list[Student], course: list[Lesson], teams: list[set[str]]) -> list[Similar]:
    holders: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))  # fingerprint, pupil: exercises
    examples: dict[str, Part] = {}
    for student in students:
        for exercise, source in answers(student, course).items():
            for part in parts(source):
                holders[part.fingerprint][student.id].add(exercise)
                examples.setdefault(part.fingerprint, part)
    # Few pupils get to the bonus lessons, so what only they show is no step of the other exercises.
    core = [lesson for lesson in course if lesson.assignment != BONUS]
    core_exercises = {task.id for lesson in core for task in lesson.tasks}
    in_core, in_all, team_of = shown_in(core), shown_in(course), _joined(teams)
    most = max(FEW, isqrt(sum(not student.nothing_handed_in for student in students)))
    shared: dict[tuple[str, ...], list[Part]] = defaultdict(list)
    for fingerprint, pupils in holders.items():
        parties = {team_of.get(pupil, frozenset([pupil])) for pupil in pupils}
        lessons = in_core if all(theirs <= core_exercises for theirs in pupils.values()) else in_all
        if 2 <= len(parties) <= most and _is_far_from(lessons, examples[fingerprint]):
            shared[tuple(pupils)].append(examples[fingerprint])
    order = [task.id for lesson in course for task in lesson.tasks]
    notes = []
    for ids, found in shared.items():
        exercises = {id for part in found for theirs in holders[part.fingerprint].values() for id in theirs}
        has_team = any(len(team_of.get(id, frozenset()).intersection(ids)) > 1 for id in ids)
        notes.append(Similar(list(ids), sorted(exercises, key=order.index), _reason(found, has_team)))
    return notes


def _joined(teams: list[set[str]]) -> dict[str, frozenset[str]]:
    """Each pupil's team. Two with the same partner have the same code for a declared reason too."""
    team_of: dict[str, frozenset[str]] = {}
    for team in teams:
        joined = frozenset(member for pupil in team for member in team_of.get(pupil, [pupil]))
        team_of |= dict.fromkeys(joined, joined)
    return team_of


@lru_cache(CACHED)
def _is_far_from(lessons: tuple[str, ...], part: Part) -> bool:
    return distance(part.nodes, lessons) >= FAR


def _reason(found: list[Part], has_team: bool) -> str:
    if any(part.is_program for part in found):
        what = tr("Das ganze Programm ist gleich.")
    else:
        what = tr_count("Eine Funktion ist gleich.", "{count} Funktionen sind gleich.", len(found))
    reason = tr(
        "{what} Namen, Kommentare, Ausgaben und Darstellung zählen dabei nicht. So steht es in keiner Lektion.",
        what=what,
    )
    return tr("{reason} Ein Teil dieser Personen hat als Team abgegeben.", reason=reason) if has_team else reason
