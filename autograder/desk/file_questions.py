"""The questions that a look at the files answers: who is who, whose they are, and what an unread one is worth."""

import mimetypes
from base64 import b64encode
from html import escape

import ipywidgets as w

from mastermind_kurs.board.drawing import markup
from mastermind_kurs.language import tr, tr_as, tr_count
from mastermind_kurs.views.frame import button, named, row

from ..decisions import Decider
from ..intake.original import original
from ..model.class_results import Student
from ..model.numbers import number
from ..model.standing import Question
from .parts import heading, hint, labelled, points_field
from .session import Session

_PICTURES = ("image/jpeg", "image/png", "image/gif", "image/webp")
MOST_BYTES_SHOWN = 20 * 2**20
MOST_BUTTONS = 6


def who_is_who(session: Session, question: Question) -> list[w.Widget]:
    one, other = session.asked_about(question.student), session.asked_about(question.other)
    sides = "".join(f'<td style="width:50%">{_portrait(session, student)}</td>' for student in (one, other))
    same = session.button(tr("Ja, dieselbe Person"), lambda decider: decider.same(one.id, other.id))
    two = session.button(tr("Nein, zwei Personen"), lambda decider: decider.different(one.id, other.id))
    return [heading(question.text), row([same, two]), w.HTML(f'<table style="width:100%"><tr>{sides}</tr></table>')]


def whose(session: Session, question: Question) -> list[w.Widget]:
    id = question.student

    def giving_to(owner: Student) -> w.Button:
        return session.button(tr("Von {pupil}", pupil=owner.label), lambda decider: decider.same(owner.id, id))

    others = {one.label: one.id for one in session.students if one.id != id}
    choice = named(w.Dropdown(options=others, value=None, layout={"width": "330px"}), tr("Von wem?"))

    def give() -> None:
        if choice.value is None:
            return session.say("open", tr("Wähle zuerst in der Liste daneben."))
        session.decide(lambda decider: decider.same(choice.value, id))

    own = session.button(tr("Von einer weiteren Person der Klasse"), lambda decider: decider.own_row(id))
    return [
        heading(question.text),
        row([giving_to(session.asked_about(one)) for one in question.options[:MOST_BUTTONS]]),
        row([w.HTML(tr_as("before a list of pupils", "Von")), choice, button(tr("Festhalten"), give)]),
        row([own, session.button(tr("Gehört nicht zur Klasse"), lambda decider: decider.left(id))]),
        w.HTML(_portrait(session, session.asked_about(id))),
    ]


def _portrait(session: Session, student: Student) -> str:
    """What helps to recognise someone: their files, and a piece of their code."""
    lines = [
        tr("Runde {round}: {download}, {file}", round=one.download.round, download=one.download.name, file=file.path)
        for one in session.history.arrivals
        for file in one.hand_in.files
        if one.pupil == student.id and (file.worked_lessons or file.fault)
    ]
    facts = "".join(f'<p class="quiet">{escape(line)}</p>' for line in lines[-3:] or [tr("Hat nichts abgegeben.")])
    code = next((f"<pre>{escape(mark.code[:1500])}</pre>" for mark in student.exercises.values() if mark.code), "")
    return f"<b>{escape(student.label)}</b>{facts}{code}"


def unread_files(session: Session, question: Question) -> list[w.Widget]:
    def set_aside(decider: Decider) -> None:
        for path in question.files:
            decider.set_aside(path)

    aside = session.button(tr_count("Zählt nicht", "Sie zählen nicht", len(question.files)), set_aside)
    top = [w.HTML(markup(question.text)), w.HTML("".join(_shown(session, path) for path in question.files))]
    if not question.student:
        other = hint(tr("Gehört sie jemandem, gib der Person zuerst unter «Klasse» die Punkte dafür."))
        return [heading(tr("Von wem ist diese Datei?")), *top, row([aside]).add_class("mm-to-top"), other]
    student = session.asked_about(question.student)
    waiting = {id: student.exercises[id] for id in question.options}
    fields = {
        id: session.kept(points_field(mark), tr("Punkte für {exercise}", exercise=id), student.id)
        for id, mark in waiting.items()
    }

    def save(points: dict[str, str]) -> None:
        def action(decider: Decider) -> None:
            decider.all_points(student.id, {id: text for id, text in points.items() if text.strip()})
            session.drafts.forget(*fields.values())

        if any(text.strip() for text in points.values()):
            session.decide(action, tr("Gespeichert: {pupil}.", pupil=student.label))
        else:
            session.say("open", tr("Trage zuerst Punkte ein."))

    rows = [
        labelled(
            session.column(id).title,
            fields[id],
            w.HTML(tr("von {max_points}", max_points=number(mark.max_points))),
            hint(tr("ohne die Datei: {points}", points=number(mark.points))),
        )
        for id, mark in waiting.items()
    ]
    buttons = [
        button(tr("Speichern"), lambda: save({id: field.value for id, field in fields.items()}), "primary"),
        button(tr("Überall volle Punkte"), lambda: save({id: number(mark.max_points) for id, mark in waiting.items()})),
        aside,
    ]
    later = hint(tr("Reicht die Person ein Notebook nach, erledigt sich diese Frage von selbst."))
    return [heading(student.label), *top, *rows, row(buttons).add_class("mm-to-top"), later]


def _shown(session: Session, path: str) -> str:
    """A picture is shown, and anything else can be downloaded."""
    downloads = [entry.fact for entry in session.history.downloads_for(session.round)]
    sources = [
        one.source
        for one in downloads
        if any(file.path == path for files in (one.strays, *(h.files for h in one.hand_ins)) for file in files)
    ]
    data = original(sources[-1], path) if sources else None
    kind, name = mimetypes.guess_type(path)[0], escape(path.rpartition("/")[2])
    if not data or len(data) > MOST_BYTES_SHOWN:
        text = tr("«{file}» lässt sich hier nicht zeigen. Öffne die Datei im Download.", file=escape(path))
        return f'<p class="quiet">{text}</p>'
    url = f"data:{kind if kind in _PICTURES else 'application/octet-stream'};base64,{b64encode(data).decode()}"
    if kind in _PICTURES:
        return f'<p><img alt="{name}" src="{url}" style="max-width:100%;max-height:70vh"></p>'
    label = tr("{file} herunterladen", file=name)
    return f'<p><a download="{name}" href="{url}">{label}</a></p>'
