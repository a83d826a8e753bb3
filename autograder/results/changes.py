"""Whose grade has changed since the round's last run, and why."""

from collections import defaultdict

from mastermind_kurs.language import Phrase, tr

from ..model.class_results import Change, Column, Mark, Results, Student
from ..model.numbers import number
from ..model.paper import PaperMark


def changes(before: Results, after: Results) -> list[Change]:
    old, new = ({student.id: student for student in results.students} for results in (before, after))
    names, found = {id: student.label for id, student in (old | new).items()}, []
    for id in new | old:
        was, now = old.get(id), new.get(id)
        if was and now and _figures(was, before) == _figures(now, after):
            continue
        if was and now:
            reason = _reason(was, now, before, after)
        elif now:
            reason = tr("Neu in dieser Runde.")
        else:
            reason = tr(
                "Nicht mehr in dieser Runde: zusammengelegt, ausgetreten, zurückgenommen oder von der Liste weg."
            )
        summary = f"{_standing(was, before)} → {_standing(now, after)}"
        found.append(Change(id, was.points if was else None, now.points if now else None, reason, names[id], summary))
    return found


def _figures(student: Student, results: Results) -> tuple[object, ...]:
    grade = results.grade_text(student.grade)  # an A and a Swiss 4 are the same number
    return student.points, student.max_points, student.bonus_points, grade, _counting(student)


def _counting(student: Student) -> list[PaperMark]:
    return [one for one in student.papers if one.counts]


def _standing(student: Student | None, results: Results) -> str:
    if not student:
        return tr("keine Zeile")
    parts = [f"{number(student.points)}/{number(student.max_points)}"]
    if student.bonus_points:
        parts.append(tr("Zusatz {points}", points=number(student.bonus_points)))
    for one in _counting(student):
        points = f"{number(one.points)}/{number(one.max_points)}"
        parts.append(tr("{paper} {points} zu {percent} %", paper=one.title, points=points, percent=number(one.percent)))
    grade = results.grade_text(student.grade)
    return ", ".join([*parts, tr("Note {grade}", grade=grade) if grade else tr("keine Note")])


def _reason(was: Student, now: Student, before: Results, after: Results) -> str:
    old, new = ({column.id: column for column in results.exercises} for results in (before, after))
    exercises = defaultdict(list)
    for id in now.exercises | was.exercises:
        if id not in now.exercises:
            exercises[Phrase("Zählt nicht mehr: {exercises}.")].append(id)
        elif id not in was.exercises:
            exercises[Phrase("Zählt neu: {exercises}.")].append(id)
        elif cause := _cause(was.exercises[id], now.exercises[id], old[id], new[id]):
            exercises[cause].append(id)
    reasons = [cause.format(exercises=", ".join(ids)) for cause, ids in exercises.items()]
    if was.credit != now.credit:
        reasons.append(
            tr("Punkte für eine Erweiterung: {now} statt {before}.", now=number(now.credit), before=number(was.credit))
        )
    if _counting(was) != _counting(now):
        reasons.append(tr("Die Punkte auf Papier oder ihr Anteil sind geändert."))
    if _scale(before) != _scale(after):
        reasons.append(tr("Die Skala ist eine andere."))
    if was.excused != now.excused:
        reasons.append(tr("Entschuldigt.") if now.excused else tr("Nicht mehr entschuldigt."))
    if not reasons and None not in (was.grade, now.grade) and was.grade != now.grade:
        reasons.append(tr("Diese Version des Kurses rechnet die Note genauer."))
    return " ".join(reasons) or tr("Eine Frage, von wem eine Abgabe stammt, ist neu oder beantwortet.")


def _scale(results: Results) -> tuple[str, float | None] | None:
    return (results.scale_name, results.top_grade_at) if results.graded else None


def _cause(was: Mark, now: Mark, old: Column, new: Column) -> Phrase | None:
    if was.max_points != now.max_points:
        return Phrase("Die Punktzahl der Übung ist geändert: {exercises}.")
    if was.points == now.points:
        return None
    if was.overridden != now.overridden or now.overridden and was.auto_points == now.auto_points:
        return (
            Phrase("Punkte von Hand: {exercises}.")
            if now.overridden
            else Phrase("Punkte von Hand entfernt: {exercises}.")
        )
    if was.code != now.code:
        return (
            Phrase("Eine andere Abgabe zählt: {exercises}.")
            if now.code
            else Phrase("Die Abgabe zählt nicht mehr: {exercises}.")
        )
    if old.test and old.test != new.test:  # results of format 1 do not name the test
        return Phrase("Der Test ist geändert: {exercises}.")
    return Phrase("Diese Version des Kurses bewertet dieselbe Antwort anders: {exercises}.")
