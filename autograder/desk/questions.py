"""The open questions, one at a time."""

import re
from html import escape

import ipywidgets as w

from mastermind_kurs.board.drawing import markup
from mastermind_kurs.language import Phrase, tr, tr_count
from mastermind_kurs.views.frame import box, button, row

from ..model import course
from ..model.numbers import number
from ..model.standing import Question
from ..reports import pages
from .answer import answer_view
from .file_questions import unread_files, who_is_who, whose
from .parts import discard, heading, hint
from .session import Session


class QuestionsPage(w.VBox):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.position = session, 0

    def _skip(self) -> None:
        self.position += 1
        self.session.hush()
        with self.session.explained():
            self.draw()

    def draw(self) -> None:
        discard(self)
        questions = self.session.results.questions if self.session.results else []
        if not questions:
            self.position = 0
            done = box("good", tr("Keine offenen Fragen."), tr("Die Noten liegen unter «Berichte» bereit."))
            self.children = [w.HTML(done if self.session.students else box("open", tr("Bewerte zuerst die Abgaben.")))]
            return
        self.position %= len(questions)
        question = questions[self.position]
        place = tr("Frage {number} von {total}", number=self.position + 1, total=len(questions))
        top = [w.HTML(f"<b>{place}</b>&emsp;")]
        if len(questions) > 1:
            top.append(button(tr("Später"), self._skip))
        self.children = [row(top), *_VIEWS[question.kind](self.session, question)]


def _assignment(session: Session, question: Question) -> list[w.Widget]:
    def choosing(label: str, names: list[str]) -> w.Button:
        return session.button(label, lambda decider: decider.assignment(names))

    buttons = [*(choosing(name, [name]) for name in question.options), choosing(tr("Alle zusammen"), question.options)]
    return [heading(tr("Welche Aufgabe?")), w.HTML(markup(question.text)), row(buttons)]


def _partner(session: Session, question: Question) -> list[w.Widget]:
    both = [question.student, question.other]
    yes = session.button(tr("Ja, für beide"), lambda decider: decider.together(both))
    no = session.button(tr("Nein"), lambda decider: decider.different(*both))
    return [heading(session.asked_about(question.student).label), w.HTML(markup(question.text)), row([yes, no])]


def _game(session: Session, question: Question) -> list[w.Widget]:
    id = question.student
    yes = session.button(tr("Ja, bewerten"), lambda decider: decider.grade_game(id))
    no = session.button(tr("Nein, es zählt nicht"), lambda decider: decider.skip_game(id))
    sources = [re.sub(r"\n{3,}", "\n\n", session.work(hash).program or "") for hash in question.options]
    code = "".join(f"<pre>{escape(source)}</pre>" for source in sources)
    return [heading(session.asked_about(id).label), w.HTML(markup(question.text)), row([yes, no]), w.HTML(code)]


def _lessons(session: Session, question: Question) -> list[w.Widget]:
    assert session.results
    counting = {column.lesson for column in session.results.exercises}
    lessons = [lesson for lesson in course.read_lessons(session.folder) if lesson.name in counting]
    usual = [lesson for lesson in lessons if lesson.id in question.options]

    def choosing(template: Phrase, chosen: list[course.Lesson]) -> w.Button:
        label = template.format(lessons=", ".join(lesson.name.partition("_")[0] for lesson in chosen))
        return button(label, lambda: session.grade(None, round=session.round, lessons=[one.id for one in chosen]))

    buttons = [
        *([choosing(Phrase("Nur {lessons}"), usual)] if usual else []),
        choosing(Phrase("Alle: {lessons}"), lessons),
    ]
    other = hint(tr("Eine andere Auswahl kreuzt du unter «Runde» an."))
    return [heading(tr("Welche Lektionen?")), w.HTML(markup(question.text)), row(buttons), other]


def _answer(session: Session, question: Question) -> list[w.Widget]:
    student = session.asked_about(question.student)
    mark = student.exercises[question.exercise]
    # In a review, the card's own message is the question.
    text = "" if mark.status == "review" else tr("0 Punkte, obwohl Arbeit darin steckt.")
    return answer_view(
        session, student, question.exercise, lambda: None, question.text if mark.override_outdated else text
    )


def _on_an_answer(session: Session, question: Question, *buttons: w.Button) -> list[w.Widget]:
    student = session.asked_about(question.student)
    card = pages.card(session.column(question.exercise), student.exercises[question.exercise])
    return [heading(student.label), w.HTML(markup(question.text)), row(list(buttons)), w.HTML(card)]


def _shared(session: Session, question: Question) -> list[w.Widget]:
    id, exercise, points = question.student, question.exercise, number(question.value)
    yes = session.button(
        tr_count("Ja, auch {points} Punkte", "Ja, auch {points} Punkte", question.value or 0, points=points),
        lambda decider: decider.points(id, exercise, points),
    )
    no = session.button(tr("Nein, so lassen"), lambda decider: decider.points(id, exercise, "auto"))
    return _on_an_answer(session, question, yes, no)


def _comment(session: Session, question: Question) -> list[w.Widget]:
    id, exercise = question.student, question.exercise
    text = session.asked_about(id).exercises[exercise].outdated_comment
    yes = session.button(tr("Ja, er gilt noch"), lambda decider: decider.comment(id, exercise, text))
    no = session.button(tr("Nein, entfernen"), lambda decider: decider.comment(id, exercise, ""))
    return _on_an_answer(session, question, yes, no)


def _late(session: Session, question: Question) -> list[w.Widget]:
    assert session.results
    student = next(one for one in session.results.late if one.id == question.student)
    counted = now.exercises if (now := session.student(student.id)) else {}
    columns = {column.id: column for column in session.results.exercises}
    new = [id for id, mark in student.exercises.items() if id not in counted or counted[id].answer != mark.answer]
    cards = "".join(pages.card(columns[id], student.exercises[id]) for id in new if id in columns)
    yes = session.button(tr("Ja, sie zählt"), lambda decider: decider.accept(student.id))
    no = session.button(tr("Nein, sie zählt nicht"), lambda decider: decider.decline(student.id))
    return [heading(student.label), w.HTML(markup(question.text)), row([yes, no]), w.HTML(cards)]


def _moodle(session: Session, question: Question) -> list[w.Widget]:
    id = question.student
    replace = session.button(tr("In Moodle ersetzen"), lambda decider: decider.replace_in_moodle(id))
    keep = session.button(tr("So lassen"), lambda decider: decider.keep_in_moodle(id))
    return [heading(session.asked_about(id).label), w.HTML(markup(question.text)), row([replace, keep])]


_VIEWS = {
    "assignment": _assignment,
    "person": who_is_who,
    "owner": whose,
    "partner": _partner,
    "lessons": _lessons,
    "file": unread_files,
    "game": _game,
    "answer": _answer,
    "shared": _shared,
    "comment": _comment,
    "late": _late,
    "moodle": _moodle,
}
