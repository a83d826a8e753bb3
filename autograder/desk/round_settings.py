"""How a round's points become grades, and whether it is closed."""

import ipywidgets as w

from mastermind_kurs.language import tr, tr_as
from mastermind_kurs.views.frame import box, button, row

from ..decisions import Decider
from ..model import course
from ..model.decision import WithoutGrade
from ..model.numbers import number
from ..model.scales import find_scale
from ..rounds.scope import Scope
from .parts import LessonChoice, ScaleChoice, heading, hint, labelled, out_of
from .session import Session


def round_page(session: Session) -> list[w.Widget]:
    results, history = session.results, session.history
    assert results
    weight = session.kept(w.Text(number(results.weight), layout={"width": "90px"}), tr("Gewicht der Runde"))
    weighting = labelled(
        tr("Gewicht im Gesamtschnitt"),
        weight,
        button(tr("Speichern"), lambda: session.decide_on(weight, lambda one: one.weight(weight.value))),
    )
    regrade = button(tr("Neu bewerten"), lambda: session.grade(None, round=session.round))
    regrading = row([regrade, hint(tr("Nach einer Änderung an den Tests, oder wenn ein Bericht noch offen war."))])
    name = session.kept(w.Text(session.round, layout={"width": "330px"}), tr("Name der Runde"))
    rename = button(tr("Umbenennen"), lambda: session.decide_on(name, lambda decider: decider.rename_round(name.value)))
    naming = labelled(tr("Name"), name, rename)
    if close := history.close_of(session.round):
        closed = box(
            "info", tr("Diese Runde ist abgeschlossen."), tr("Spätere Abgaben zählen erst, wenn du sie annimmst.")
        )
        return [
            w.HTML(closed),
            row([button(tr("Wieder öffnen"), lambda: session.undo([close]))]),
            naming,
            weighting,
            regrading,
        ]
    most = sum(column.max_points for column in results.exercises if not column.bonus)
    top = w.Text(number(results.top_grade_at), placeholder=number(most), layout={"width": "90px"})
    session.kept(top, tr("Punkte für die Bestnote"))
    set_top = button(tr("Speichern"), lambda: session.decide_on(top, lambda decider: decider.top_grade_at(top.value)))
    used = find_scale(results.scale_name)
    # An A begins below these points, so there they are not named after the top grade.
    best = (
        tr("100 % ab") if used.in_letters or used.in_percent else tr("Note {grade} ab", grade=number(used.grade(1, 1)))
    )
    ungraded = [entry.number for entry in history.of(WithoutGrade) if entry.fact.round == session.round]
    grading = button(tr("Nur Rückmeldung, ohne Note"), lambda: session.decide(Decider.without_grade))
    if ungraded:
        grading = button(tr("Wieder mit Note"), lambda: session.undo(ungraded))
    scale = ScaleChoice(results.scale_name, session.kept)
    lessons = LessonChoice(course.read_lessons(session.folder), Scope(history, session.round).lessons, session.kept)

    def apply() -> None:
        if not lessons.lessons:
            return session.say("open", tr("Kreuze mindestens eine Lektion an."))
        is_same = set(lessons.lessons) == Scope(history, session.round).lessons
        session.grade(
            None, scale, lessons, round=session.round, scale=scale.scale, lessons=[] if is_same else lessons.lessons
        )

    closing = button(tr("Runde abschliessen"), lambda: session.decide(Decider.close, tr("Abgeschlossen.")))
    removing = button(
        tr("Runde entfernen"), lambda: session.decide(Decider.remove_round, tr("Die Runde ist entfernt."))
    )
    return [
        naming,
        heading(tr("Note")),
        labelled(best, top, w.HTML(out_of(most)), set_top),
        weighting,
        labelled("", grading),
        heading(tr("Lektionen und Skala")),
        lessons,
        scale,
        labelled("", button(tr("Übernehmen"), apply)),
        heading(tr_as("of a round", "Abschluss")),
        row(
            [
                closing,
                hint(tr("Sobald die Noten zurückgegeben sind. Danach ändert nur noch, was du selbst entscheidest.")),
            ]
        ),
        regrading,
        row([removing, hint(tr("Wenn du sie aus Versehen begonnen hast. Unter «Verlauf» holst du sie zurück."))]),
    ]
