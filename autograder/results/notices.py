"""What the teacher should look at before trusting a round's grades."""

from collections import defaultdict
from collections.abc import Iterator

from mastermind_kurs.language import tr, tr_count

from ..model.class_results import Mark, Results, Student
from ..model.decision import Points
from ..model.numbers import number
from ..model.paper import PAPERS
from ..model.standing import Key, Notice, Standing

_LISTED_AS_PROBLEMS = ("unread_file", "unclear_person")


def notices(standing: Standing, results: Results) -> list[Notice]:
    labels = {student.id: student.label for student in results.students}
    found = [
        Notice(
            labels.get(one.student, tr("Ganze Runde")),
            one.text,
            one.student or None,
            command=one.command,
            is_asked=True,
        )
        for one in results.questions
        if one.command
    ]
    found += _late_work(results)
    for student in results.students:
        found += _about(student, standing)
    if absent := [student.label for student in results.students if student.nothing_handed_in and not student.excused]:
        found.append(Notice(tr("Nichts abgegeben"), ", ".join(absent)))
    for id, paper in PAPERS.items():
        waiting = [
            s.label for s in results.students if s.provisional and any(p.id == id and p.is_awaited for p in s.papers)
        ]
        if waiting:
            text = tr(
                "Die Punkte fehlen noch, die Note ist vorläufig: {waiting}. Trage sie unter «Papier» ein.",
                waiting=", ".join(waiting),
            )
            found.append(Notice(str(paper.title), text))
    if extended := [student.label for student in results.students if student.extension and not student.credit]:
        text = tr("Am Pult siehst du sie mit einem Klick auf den Namen und kannst Punkte dafür geben.")
        found.append(Notice(tr("Eigene Erweiterung"), f"{', '.join(extended)}. {text}"))
    return [
        *found,
        *_from_earlier_rounds(standing),
        *standing.notices,
    ]


def decide(arguments: str) -> str:
    """The command that settles a question in a terminal."""
    return " ".join(["mastermind decide", tr("ORDNER"), arguments])


def late_work(student: Student, results: Results) -> str:
    now = next((other.points for other in results.students if other.id == student.id), 0)
    text = tr_count(
        "Nach dem Abschluss der Runde abgegeben. Das gäbe {points} statt {now} Punkte.",
        "Nach dem Abschluss der Runde abgegeben. Das gäbe {points} statt {now} Punkte.",
        student.points,
        points=number(student.points),
        now=number(now),
    )
    # The teacher's points for the earlier answer stay until they are set again.
    outdated = [mark for mark in student.exercises.values() if mark.override_outdated and not mark.bonus]
    if gain := sum(mark.auto_points - mark.points for mark in outdated):
        text += " " + tr(
            "Ohne deine Punkte für die frühere Antwort wären es {points}.", points=number(student.points + gain)
        )
    return tr("{text} Soll es zählen?", text=text)


def _late_work(results: Results) -> Iterator[Notice]:
    for student in results.late:
        command = decide(f'accept {student.id} --round "{results.round}"')
        yield Notice(student.label, late_work(student, results), student.id, shows_late_work=True, command=command)


def _about(student: Student, standing: Standing) -> Iterator[Notice]:
    for id, mark in student.exercises.items():
        if text := about_mark(mark, standing.points.get(Key(student.id, id))):
            yield Notice(student.label, f"{id}: {text}", student.id, id)
    attempts = [attempt for id in student.exercises for attempt in standing.attempts[Key(student.id, id)]]
    if any(attempt.version.is_solution for attempt in attempts):
        text = tr("Die Abgabe enthält die versteckten Tests, stammt also aus den Musterlösungen.")
        yield Notice(student.label, text, student.id)
    for key, given in standing.points.items():
        if key.pupil == student.id and key.exercise not in student.exercises and given.round == standing.round.name:
            points = (given.points or 0) + given.extra
            text = tr_count(
                "Deine {points} Punkte für {exercise} sind gespeichert. Die Übung zählt in dieser Runde nicht.",
                "Deine {points} Punkte für {exercise} sind gespeichert. Die Übung zählt in dieser Runde nicht.",
                points,
                points=number(points),
                exercise=key.exercise,
            )
            yield Notice(student.label, text, student.id)


def about_mark(mark: Mark, given: Points | None) -> str:
    if given and mark.override_outdated:
        points, most = number((given.points or 0) + given.extra), number(given.max_points)
        text = tr_count(
            "Das Maximum hat sich geändert, seit du {points} von {most} Punkten gesetzt hast.",
            "Das Maximum hat sich geändert, seit du {points} von {most} Punkten gesetzt hast.",
            given.max_points,
            points=points,
            most=most,
        )
        if given.answer != mark.answer:
            text = tr_count(
                "Die Antwort hat sich geändert, seit du {points} von {most} Punkten gesetzt hast.",
                "Die Antwort hat sich geändert, seit du {points} von {most} Punkten gesetzt hast.",
                given.max_points,
                points=points,
                most=most,
            )
        now = tr("Automatisch: {points} von {most}.", points=number(mark.auto_points), most=number(mark.max_points))
        return f"{text} {now}"
    if mark.status == "review" and mark.diagnosis not in _LISTED_AS_PROBLEMS:
        return mark.message
    if mark.status == "failed" and not mark.points and mark.real_work and not mark.overridden:
        return tr("0 Punkte, obwohl Arbeit darin steckt. {message}", message=mark.message)
    return ""


def _from_earlier_rounds(standing: Standing) -> Iterator[Notice]:
    names, borrowed = {pupil.id: pupil.label for pupil in standing.pupils}, defaultdict(list)
    for key, attempts in standing.attempts.items():
        if attempts and attempts[0].from_round:
            borrowed[key.pupil, attempts[0].from_round].append(key.exercise)
    for (pupil, round), ids in borrowed.items():
        yield Notice(
            names[pupil],
            tr("{ids}: Es zählt die frühere Abgabe aus der Runde «{round}».", ids=", ".join(ids), round=round),
            pupil,
        )
