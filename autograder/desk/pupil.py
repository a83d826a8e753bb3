"""One pupil: the closing remark, and all that can be decided about a person."""

from collections.abc import Callable
from html import escape
from urllib.parse import quote

import ipywidgets as w

from mastermind_kurs.language import tr
from mastermind_kurs.views.frame import button, row

from ..decisions import Decider
from ..model.class_results import Student
from ..model.decision import Excused
from ..model.numbers import number
from ..reports import FEEDBACK, ROUNDS, pages, wording
from .parts import heading, hint, labelled
from .session import Session


def pupil_view(session: Session, student: Student) -> list[w.Widget]:
    id, history = student.id, session.history
    remark = w.Textarea(
        student.closing_remark, placeholder=tr("Schlusswort für die Rückmeldung"), rows=3, layout={"width": "560px"}
    )
    credit = w.Text(number(student.credit) if student.credit else "", placeholder="0", layout={"width": "90px"})
    session.kept(remark, tr("Schlusswort"), id)
    session.kept(credit, tr("Punkte für eine Erweiterung"), id)
    page = quote(f"/files/{ROUNDS}/{history.rounds[session.round].folder}/{FEEDBACK}/{id}.html")
    total = tr(
        "{points} von {max_points} Punkten", points=number(student.points), max_points=number(student.max_points)
    )
    if session.results and student.grade is not None:
        total = tr("{points}, Note {grade}", points=total, grade=session.results.grade_text(student.grade))
    others = {other.label: other.id for other in session.students if other.id != id}
    downloads = {
        tr(
            "{file} (Runde {round}, Download {number})",
            file=one.download.name,
            round=one.download.round,
            number=one.number,
        ): one.number
        for one in history.arrivals
        if one.pupil == id
    }

    def saving(label: str, field: w.Widget, action: Callable[[Decider], object]) -> w.Button:
        return button(label, lambda: session.decide_on(field, action))

    def choosing(
        label: str, options: dict[str, str] | dict[str, int], action: Callable[[Decider, object], object]
    ) -> w.HBox:
        choice = session.kept(w.Dropdown(options=options, value=None, layout={"width": "330px"}), label, id)

        def decide() -> None:
            if choice.value is None:
                session.say("open", tr("Wähle zuerst in der Liste daneben."))
            else:
                session.decide_on(choice, lambda decider: action(decider, choice.value))

        return labelled(label, choice, button(tr("Festhalten"), decide))

    excuses = [
        e.number for e in history.of(Excused) if (e.fact.round, history.person(e.fact.pupil)) == (session.round, id)
    ]
    excuse = session.button(tr("Entschuldigt: keine Note"), lambda decider: decider.excused(id))
    if excuses:
        excuse = button(tr("Nicht mehr entschuldigt"), lambda: session.undo(excuses))
    see = tr("Rückmeldung ansehen")
    view = [
        heading(
            student.label,
            " · ".join(filter(None, [total, wording.remark(student)])),
        ),
        w.HTML(f'<a href="{page}" target="_blank">{see}</a>'),
        row([remark, saving(tr("Schlusswort speichern"), remark, lambda decider: decider.remark(id, remark.value))]),
        heading(tr("In dieser Runde")),
        w.HTML(pages.fates([file for file in session.results.files if file.student == id] if session.results else [])),
        row([excuse]),
        *([w.HTML(f"<pre>{escape(student.extension)}</pre>")] if student.extension else []),
        labelled(
            tr("Punkte für eine Erweiterung"),
            credit,
            saving(tr("Punkte geben"), credit, lambda one: one.credit(id, credit.value)),
        ),
        choosing(tr("Hat zusammen gearbeitet mit"), others, lambda decider, other: decider.together([id, str(other)])),
        heading(tr("In allen Runden")),
        choosing(tr("Ist dieselbe Person wie"), others, lambda decider, other: decider.same(str(other), id)),
    ]
    if len(downloads) > 1:
        view.append(
            choosing(
                tr("Ist eine andere Person in"), downloads, lambda decider, number: decider.split(id, int(str(number)))
            )
        )
    leave = session.button(tr("Hat die Klasse verlassen"), lambda decider: decider.left(id))
    erase = button(tr("Löschen …"), lambda: session.decide(lambda decider: decider.erase(id), tr("Gelöscht.")))
    return [*view, row([leave, hint(tr("Abgeschlossene Runden bleiben, wie sie sind."))]), row([erase])]
