"""What the teacher should look at before trusting a round's grades."""

from collections import defaultdict
from collections.abc import Iterator

from ..model.class_results import Mark, Results, Student
from ..model.decision import Points
from ..model.numbers import number
from ..model.standing import Key, Notice, Standing

_LISTED_AS_PROBLEMS = ("unread_file", "unclear_person")


def notices(standing: Standing, results: Results) -> list[Notice]:
    found = list(_late_work(results))
    for student in results.students:
        found += _about(student, standing)
    if absent := [student.name for student in results.students if student.nothing_handed_in and not student.excused]:
        found.append(Notice("Nichts abgegeben", ", ".join(absent)))
    return [*found, *_from_earlier_rounds(standing), *standing.notices, *_about_the_exercises(standing, results)]


def _late_work(results: Results) -> Iterator[Notice]:
    now = {student.id: student.points for student in results.students}
    for student in results.late:
        points = f"{number(student.points)} statt {number(now.get(student.id, 0))} Punkte"
        command = f'mastermind decide ORDNER accept {student.id} --round "{results.round}"'
        text = f"Nach dem Abschluss der Runde abgegeben. Das gäbe {points}. Soll es zählen? `{command}`"
        yield Notice(student.name, text, student.id, shows_late_work=True)


def _about(student: Student, standing: Standing) -> Iterator[Notice]:
    for id, mark in student.exercises.items():
        if text := _about_mark(mark, standing.points.get(Key(student.id, id))):
            yield Notice(student.name, f"{id}: {text}", student.id, id)
    attempts = [attempt for id in student.exercises for attempt in standing.attempts[Key(student.id, id)]]
    if any(attempt.version.is_solution for attempt in attempts):
        text = "Die Abgabe enthält die versteckten Tests, stammt also aus den Musterlösungen."
        yield Notice(student.name, text, student.id)
    for key, given in standing.points.items():
        if key.pupil == student.id and key.exercise not in student.exercises and given.round == standing.round.name:
            points = number((given.points or 0) + given.extra)
            text = f"Deine {points} Punkte für {key.exercise} sind gespeichert. Die Übung zählt in dieser Runde nicht."
            yield Notice(student.name, text, student.id)


def _about_mark(mark: Mark, given: Points | None) -> str:
    if given and mark.override_outdated:
        what = "Die Antwort" if given.answer != mark.answer else "Das Maximum"
        points = f"{number((given.points or 0) + given.extra)} von {number(given.max_points)}"
        automatic = f"{number(mark.auto_points)} von {number(mark.max_points)}"
        return f"{what} hat sich geändert, seit du {points} Punkten gesetzt hast. Automatisch: {automatic}."
    if mark.status == "review" and mark.diagnosis not in _LISTED_AS_PROBLEMS:
        return mark.message
    if mark.status == "failed" and not mark.points and mark.real_work and not mark.overridden:
        return f"0 Punkte, obwohl Arbeit darin steckt. {mark.message}"
    return ""


def _from_earlier_rounds(standing: Standing) -> Iterator[Notice]:
    names, borrowed = {pupil.id: pupil.name for pupil in standing.pupils}, defaultdict(list)
    for key, attempts in standing.attempts.items():
        if attempts and attempts[0].from_round:
            borrowed[key.pupil, attempts[0].from_round].append(key.exercise)
    for (pupil, round), ids in borrowed.items():
        yield Notice(names[pupil], f"{', '.join(ids)}: Es zählt die frühere Abgabe aus der Runde «{round}».", pupil)


def _about_the_exercises(standing: Standing, results: Results) -> Iterator[Notice]:
    workers: dict[str, set[str]] = {column.lesson: set() for column in results.exercises if not column.bonus}
    for column in results.exercises:
        marks = {student.id: student.exercises.get(column.id) for student in results.students}
        if count := sum(mark.diagnosis == "teacher_test" for mark in marks.values() if mark):
            yield Notice(
                column.id, f"Abgaben, die nur an einem von Hand ergänzten Test scheitern: {count}. Stimmt der Test?"
            )
        if not column.bonus:
            workers[column.lesson] |= {id for id, mark in marks.items() if not mark or mark.answer}
    rare = [lesson for lesson, who in workers.items() if len(who) < len(results.students) / 2]
    if rare and not standing.round.lessons:
        text = "Weniger als die Hälfte hat daran gearbeitet, aber die Punkte zählen zum Maximum."
        yield Notice(", ".join(rare), f"{text} War das nicht aufgegeben? Dann wähle die Lektionen aus (`--lessons`).")
