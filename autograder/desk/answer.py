"""One answer: its code and its witness, and the teacher's points and comment."""

from collections.abc import Callable
from functools import partial
from html import escape

import ipywidgets as w

from mastermind_kurs.board.drawing import markup
from mastermind_kurs.language import tr
from mastermind_kurs.views.frame import button, row

from ..decisions import Decider
from ..grading.by_hand import can_be_played
from ..model.class_results import Student
from ..model.numbers import number
from ..reports import pages
from .parts import heading, points_field
from .playground import Playground
from .session import Session


def answer_view(
    session: Session, student: Student, exercise: str, on_saved: Callable[[], None], question: str = ""
) -> list[w.Widget]:
    mark, column = student.exercises[exercise], session.column(exercise)
    points = points_field(mark)
    as_shown = points.value
    comment = w.Textarea(
        mark.comment, placeholder=tr("Kommentar für die Rückmeldung"), rows=2, layout={"width": "560px"}
    )
    session.kept(points, tr("Punkte für {exercise}", exercise=exercise), student.id)
    session.kept(comment, tr("Kommentar zu {exercise}", exercise=exercise), student.id)

    def save(chosen: str | None = None) -> None:
        """A button's points go before the field's. An empty field leaves it to the automatic check."""
        typed = points.value.strip() if chosen is None else chosen
        is_new = typed != as_shown or chosen is not None or mark.override_outdated

        def action(decider: Decider) -> None:
            if is_new:
                decider.points(student.id, exercise, typed or "auto")
            if comment.value.strip() != mark.comment:
                decider.comment(student.id, exercise, comment.value)
            session.drafts.forget(points, comment)
            on_saved()

        session.decide(action, tr("Gespeichert: {pupil}, {exercise}.", pupil=student.label, exercise=column.title))

    likely = {tr("Volle Punkte ({points})", points=number(mark.max_points)): number(mark.max_points)}
    if mark.override_outdated:
        likely[tr("Meine {points} gelten weiter", points=number(mark.points))] = number(
            min(mark.points, mark.max_points)
        )
    if mark.overridden:
        likely[tr("Wieder automatisch ({points})", points=number(mark.auto_points))] = "auto"
    else:
        likely[tr("Die Hälfte ({points})", points=number(mark.max_points / 2))] = number(mark.max_points / 2)
        likely[tr("Bei {points} lassen", points=number(mark.points))] = number(mark.points)
    notes = [tr("Datei: {file}", file=mark.file), *mark.notes] if mark.file else mark.notes
    view = [
        heading(student.label),
        w.HTML(markup(question)),
        w.HTML(pages.card(column, mark) + "".join(f'<p class="quiet">{markup(note)}</p>' for note in notes)),
    ]
    behind = session.work_behind(student, exercise, mark) if mark.answer else None
    if behind and can_be_played(*behind):
        view.append(Playground(*behind, mark.code))
    return [
        *view,
        comment,
        row([button(label, partial(save, value)) for label, value in likely.items()]).add_class("mm-to-top"),
        row(
            [
                w.HTML(tr("Oder:")),
                points,
                w.HTML(tr("von {max_points}", max_points=escape(number(mark.max_points)))),
                button(tr("Speichern"), save, "primary"),
            ]
        ).add_class("mm-to-top"),
    ]
