"""The open questions, one at a time."""

import mimetypes
from base64 import b64encode
from html import escape

import ipywidgets as w

from mastermind_kurs.drawing import markup
from mastermind_kurs.views.frame import box, button, row

from ..decisions import Decider
from ..intake.original import original
from ..model.class_results import Question, Student
from ..model.numbers import number
from ..reports import pages
from .answer import answer_view
from .parts import discard, heading, hint, labelled, points_field
from .session import Session

_PICTURES = ("image/jpeg", "image/png", "image/gif", "image/webp")
MOST_BYTES_SHOWN = 20 * 2**20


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
            self.children = [w.HTML(box("good", "Keine offenen Fragen.", "Die Noten liegen unter «Berichte» bereit."))]
            return
        self.position %= len(questions)
        question = questions[self.position]
        views = {"person": _person, "file": _file, "answer": _answer, "late": _late, "moodle": _moodle}
        top = [w.HTML(f"<b>Frage {self.position + 1} von {len(questions)}</b>&emsp;")]
        if len(questions) > 1:
            top.append(button("Später", self._skip))
        self.children = [row(top), *views[question.kind](self.session, question)]


def _student(session: Session, id: str) -> Student:
    student = session.student(id)
    assert student
    return student


def _answer(session: Session, question: Question) -> list[w.Widget]:
    student = _student(session, question.student)
    mark = student.exercises[question.exercise]
    # In a review, the card's own message is the question.
    text = (
        question.text
        if mark.override_outdated
        else ""
        if mark.status == "review"
        else "0 Punkte, obwohl Arbeit darin steckt."
    )
    return answer_view(session, student, question.exercise, lambda: None, text)


def _person(session: Session, question: Question) -> list[w.Widget]:
    one, other = _student(session, question.student), _student(session, question.other)
    sides = "".join(f'<td style="width:50%">{_portrait(session, student)}</td>' for student in (one, other))
    same = button("Ja, dieselbe Person", lambda: session.decide(lambda decider: decider.same(one.id, other.id)))
    two = button("Nein, zwei Personen", lambda: session.decide(lambda decider: decider.different(one.id, other.id)))
    return [heading(question.text), row([same, two]), w.HTML(f'<table style="width:100%"><tr>{sides}</tr></table>')]


def _portrait(session: Session, student: Student) -> str:
    """What helps to recognise someone: their files, and a piece of their code."""
    arrivals = [
        arrival for arrival in session.history.arrivals if arrival.pupil == student.id and arrival.hand_in.files
    ]
    lines = [f"Runde {one.download.round}: {one.download.name}, {one.hand_in.files[0].path}" for one in arrivals[-3:]]
    facts = "".join(
        f'<p class="quiet">{escape(line)}</p>' for line in lines or ["Steht auf der Liste, hat aber nichts abgegeben."]
    )
    code = next((f"<pre>{escape(mark.code[:1500])}</pre>" for mark in student.exercises.values() if mark.code), "")
    return f"<b>{escape(session.label(student))}</b>{facts}{code}"


def _file(session: Session, question: Question) -> list[w.Widget]:
    student = _student(session, question.student)
    waiting = {id: m for id, m in student.exercises.items() if m.diagnosis == "unread_file" and m.status == "review"}
    fields = {id: points_field(mark) for id, mark in waiting.items()}

    def save(points: dict[str, str]) -> None:
        def action(decider: Decider) -> None:
            decider.all_points(student.id, {id: text for id, text in points.items() if text.strip()})

        if any(text.strip() for text in points.values()):
            session.decide(action, f"Gespeichert: {student.name}.")
        else:
            session.say("open", "Trage zuerst Punkte ein.")

    rows = [
        labelled(session.column(id).title, fields[id], w.HTML(f"von {number(m.max_points)}"))
        for id, m in waiting.items()
    ]
    buttons = [
        button("Speichern", lambda: save({id: field.value for id, field in fields.items()}), "primary"),
        button("Überall volle Punkte", lambda: save({id: number(mark.max_points) for id, mark in waiting.items()})),
        button("Überall 0", lambda: save(dict.fromkeys(waiting, "0"))),
    ]
    later = hint("Reicht die Person ein Notebook nach, erledigt sich diese Frage von selbst.")
    return [
        heading(session.label(student)),
        w.HTML(markup(question.text)),
        w.HTML(_files(session, student)),
        *rows,
        row(buttons).add_class("mm-to-top"),
        later,
    ]


def _files(session: Session, student: Student) -> str:
    """Pictures are shown, and anything else can be downloaded."""
    arrivals = [
        one for one in session.history.arrivals if (one.pupil, one.download.round) == (student.id, session.round)
    ]
    sources = {file.path: one.download.source for one in arrivals for file in one.hand_in.files if file.fault}
    parts = []
    for path, source in sources.items():
        data, kind, name = original(source, path), mimetypes.guess_type(path)[0], escape(path.rpartition("/")[2])
        if not data or len(data) > MOST_BYTES_SHOWN:
            parts.append(
                f'<p class="quiet">«{escape(path)}» lässt sich hier nicht zeigen. Öffne die Datei im Download.</p>'
            )
            continue
        url = f"data:{kind if kind in _PICTURES else 'application/octet-stream'};base64,{b64encode(data).decode()}"
        if kind in _PICTURES:
            parts.append(f'<p><img alt="{name}" src="{url}" style="max-width:100%;max-height:70vh"></p>')
        else:
            parts.append(f'<p><a download="{name}" href="{url}">{name} herunterladen</a></p>')
    return "".join(parts)


def _late(session: Session, question: Question) -> list[w.Widget]:
    assert session.results
    student = next(one for one in session.results.late if one.id == question.student)
    counted = now.exercises if (now := session.student(student.id)) else {}
    columns = {column.id: column for column in session.results.exercises}
    new = [id for id, mark in student.exercises.items() if id not in counted or counted[id].answer != mark.answer]
    cards = "".join(pages.card(columns[id], student.exercises[id]) for id in new if id in columns)
    yes = button("Ja, sie zählt", lambda: session.decide(lambda decider: decider.accept(student.id)))
    no = button("Nein, sie zählt nicht", lambda: session.decide(lambda decider: decider.decline(student.id)))
    return [heading(student.name), w.HTML(markup(question.text)), row([yes, no]), w.HTML(cards)]


def _moodle(session: Session, question: Question) -> list[w.Widget]:
    id = question.student
    replace = button("In Moodle ersetzen", lambda: session.decide(lambda decider: decider.replace_in_moodle(id)))
    keep = button("So lassen", lambda: session.decide(lambda decider: decider.keep_in_moodle(id)))
    return [heading(session.label(_student(session, id))), w.HTML(markup(question.text)), row([replace, keep])]
