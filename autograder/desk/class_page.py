"""The class table. A click on a name or on points opens that in its place."""

from collections.abc import Callable
from functools import partial
from html import escape

import ipywidgets as w

from mastermind_kurs.board.drawing import markup
from mastermind_kurs.language import Phrase, tr, tr_count
from mastermind_kurs.views.frame import box, button, row

from ..model.class_results import Results, Student
from ..model.numbers import number
from ..reports import CLASS_PAGE, ROUNDS, wording
from .answer import answer_view
from .parts import discard, hint
from .pupil import pupil_view
from .report_files import link
from .session import Session


class ClassPage(w.VBox):
    def __init__(self, session: Session, go_to_questions: Callable[[], None]) -> None:
        self.session = session
        self.opened: tuple[str, str] | None = None  # a pupil, and an exercise or ""
        self.to_questions, self.notices = button("", go_to_questions, "warning"), w.HTML()
        self.table = w.GridBox().add_class("mm-table")
        # Making a widget takes long enough to be felt, so the table keeps its own and only changes what they say.
        self._cells: dict[tuple[str, str], w.Widget] = {}
        self._shared = {"layout": w.Layout(), "style": w.ButtonStyle()}
        legend = hint(
            tr("Ein Klick auf Punkte oder Namen öffnet sie. ✗ nicht richtig · {legend}", legend=wording.LEGEND)
        )
        self.notes, self.detail = w.HTML(), w.VBox()
        self.overview = w.VBox([row([self.to_questions]), self.notices, self.table, legend, self.notes])
        super().__init__([self.overview, self.detail])

    def _open(self, what: tuple[str, str] | None) -> None:
        self.opened = what
        self.session.hush()
        with self.session.explained():
            self.draw()

    def draw(self) -> None:
        discard(self.detail)
        results, (id, exercise) = self.session.results, self.opened or ("", "")
        student = self.session.student(id)
        if not results:
            self.detail.children = [w.HTML(box("open", tr("Bewerte zuerst die Abgaben.")))]
        elif student and (not exercise or exercise in student.exercises):
            close = partial(self._open, None)
            view = (
                answer_view(self.session, student, exercise, self._back_to_the_table)
                if exercise
                else pupil_view(self.session, student)
            )
            self.detail.children = [row([button(tr("← Zur Klasse"), close)]), *view]
        else:
            self.opened = None
            self._draw_overview(results)
        self.overview.layout.display = "none" if self.detail.children else None

    def draw_if_table(self) -> None:
        if self.opened is None:
            self.draw()

    def _back_to_the_table(self) -> None:
        """The desk is drawn anew after every decision."""
        self.opened = None

    def _draw_overview(self, results: Results) -> None:
        count = len(results.questions)
        self.to_questions.description = tr_count(
            "{count} offene Frage beantworten", "{count} offene Fragen beantworten", count
        )
        self.to_questions.layout.display = None if count else "none"
        self.notices.value = _notices(results)
        self.notes.value = _notes(results, self.session.history.rounds[results.round].folder)
        cells = [self._text(("", "name"), "")]
        for column in results.exercises:
            most = number(column.max_points)
            worth = tr("Zusatz {points} P.", points=most) if column.bonus else tr("{points} P.", points=most)
            cells.append(
                self._text(("", column.id), f'<div class="upright">{escape(column.title)}</div><b>{worth}</b>')
            )
        cells.append(self._text(("", "total"), "").add_class("mm-total"))
        for student in results.students:
            cells.append(self._button((student.id, ""), student.label, "mm-person"))
            for column in results.exercises:
                mark = student.exercises.get(column.id)
                colour = wording.colour(mark) if mark else "missing"
                cell = self._button((student.id, column.id), wording.mark(mark), colour)
                cell.tooltip = f"{student.label}: {column.title}"  # the grid is no table to a screen reader
                cells.append(cell)
            cells.append(self._text((student.id, "total"), _total(student, results)).add_class("mm-total"))
        columns = f"minmax(160px, max-content) repeat({len(results.exercises)}, minmax(46px, 64px)) minmax(200px, 1fr)"
        self.table.layout.grid_template_columns, self.table.layout.grid_gap = columns, "2px"
        self.table.layout.align_items, self.table.children = "center", cells

    def _text(self, place: tuple[str, str], html: str) -> w.HTML:
        key = place[0], f"text {place[1]}"
        if key not in self._cells:
            self._cells[key] = w.HTML(html, layout=self._shared["layout"])
        self._cells[key].value = html
        return self._cells[key]

    def _button(self, place: tuple[str, str], text: str, look: str) -> w.Button:
        if place not in self._cells:
            self._cells[place] = w.Button(description=text, _dom_classes=(look,), **self._shared)
            self._cells[place].on_click(lambda _: self._open(place))
        cell = self._cells[place]
        cell.description, cell._dom_classes, cell.disabled = text, (look,), not text
        return cell


def _total(student: Student, results: Results) -> str:
    if student.grade is None:
        grade = ""
    elif student.provisional:
        grade = " · " + tr("Note offen")
    else:
        grade = " · <b>" + tr("Note {grade}", grade=results.grade_text(student.grade)) + "</b>"
    remark = f'<span class="quiet">{escape(wording.remark(student))}</span>'
    return f'<span class="grade">{number(student.points)} / {number(student.max_points)}{grade}</span> {remark}'


def _notes(results: Results, round_folder: str) -> str:
    """Without names: pupils may be looking at the desk."""
    alike = len({id for note in results.similar for id in note.students})
    counts = {
        Phrase("Personen mit gleichem seltenem Code: {count}."): alike,
        Phrase("Personen mit Python, das in den Lektionen nicht vorkommt: {count}."): len(results.untaught),
    }
    found = [text.format(count=count) for text, count in counts.items() if count]
    if not found:
        return ""
    page = link(f"{ROUNDS}/{round_folder}/{CLASS_PAGE}", tr("Notizen zum Code"), anchor="notizen")
    lead = tr("{link}, ohne Einfluss auf die Noten.", link=page)
    return f'<p class="quiet">{lead} {" ".join(found)}</p>'


def _notices(results: Results) -> str:
    """What is no question, and still worth knowing."""
    asked = {question.student for question in results.questions}
    problems = [problem for problem in results.problems if (problem.student or "") not in asked]
    others = [
        notice for notice in results.notices if not (notice.exercise or notice.shows_late_work or notice.is_asked)
    ]
    notices = [*wording.as_notices(problems, results), *others]
    rows = "".join(f"<tr><td><b>{escape(one.who)}</b></td><td>{markup(one.text)}</td></tr>" for one in notices)
    closed = box("info", tr("Diese Runde ist abgeschlossen.")) if results.closed else ""
    return closed + (box("open", tr("Gut zu wissen"), html=f"<table>{rows}</table>") if rows else "")
