"""What only the teacher can settle, one question at a time."""

from collections.abc import Iterator

from mastermind_kurs.language import quoted, tr, tr_count

from ..model.class_results import Results, Student
from ..model.numbers import number
from ..model.standing import Key, Question, Standing
from .doubts import reach_of_doubts
from .notices import about_mark, decide, late_work


def questions(standing: Standing, results: Results) -> Iterator[Question]:
    """Those of the whole round come first, since their answers may settle others."""
    yield from standing.questions
    for student in results.students:
        if not student.excused:
            yield from _about_files(standing, student)
            yield from _about_answers(standing, student, results.students)
    for student in results.late:
        yield Question("late", student.id, late_work(student, results))


def _about_files(standing: Standing, student: Student) -> Iterator[Question]:
    doubts = reach_of_doubts(standing, student.id, student.exercises)
    if games := {doubt.game: doubt.file for doubt in doubts if doubt.game}:
        files = list(dict.fromkeys(games.values()))
        text = tr(
            "In {files} steht ein Spiel, das noch nicht zählt: Es ist abgeschaltet, oder seine Aufgabe "
            "ist unklar. Soll es bewertet werden? Von mehreren Fassungen zählt die beste.",
            files=", ".join(map(quoted, files)),
        )
        command = decide(f"grade-game|skip-game {student.id}")
        yield Question("game", student.id, text, options=list(games), files=files, command=command)
    if reach := {doubt: ids for doubt, ids in doubts.items() if doubt.file and not doubt.game}:
        exercises = [id for id in student.exercises if any(id in ids for ids in reach.values())]
        yield Question("file", student.id, next(iter(reach)).message, options=exercises, files=[d.file for d in reach])


def _about_answers(standing: Standing, student: Student, students: list[Student]) -> Iterator[Question]:
    partners = [one for one in students if any({one.id, student.id} <= team for team in standing.teams)]
    for id, mark in student.exercises.items():
        key = Key(student.id, id)
        if text := about_mark(mark, standing.points.get(key)):
            yield Question("answer", student.id, text, exercise=id)
        if mark.outdated_comment:
            text = tr(
                "Dein Kommentar «{outdated_comment}» galt einer früheren Antwort. Gilt er noch?",
                outdated_comment=mark.outdated_comment,
            )
            yield Question("comment", student.id, text, id, command=decide(f"comment {student.id} {id} TEXT"))
        for partner in () if mark.overridden or key in standing.left_automatic or not mark.answer else partners:
            theirs = partner.exercises.get(id)
            if (
                theirs
                and theirs.answer == mark.answer
                and theirs.points != mark.points
                and not theirs.override_outdated
            ):
                text = tr_count(
                    "Für diese gemeinsame Antwort hast du {partner} {points} statt {automatic} Punkte gegeben. "
                    "Gilt das auch für {pupil}?",
                    "Für diese gemeinsame Antwort hast du {partner} {points} statt {automatic} Punkte gegeben. "
                    "Gilt das auch für {pupil}?",
                    theirs.points,
                    partner=partner.label,
                    points=number(theirs.points),
                    automatic=number(mark.points),
                    pupil=student.label,
                )
                command = decide(f"points {student.id} {id} {number(theirs.points)}|auto")
                yield Question("shared", student.id, text, id, partner.id, theirs.points, command=command)
                break
