"""The sheets and the class test: printing them, entering their points, and letting them count."""

import ipywidgets as w

from mastermind_kurs.language import tr
from mastermind_kurs.views.frame import button, named, row

from ..decisions import WAIVED, Decider
from ..model.class_results import Student
from ..model.numbers import number
from ..model.paper import KEY, PAPERS, QUIZ_FILES, PaperMark
from ..paper import FILES, summary, write_quiz
from ..reports import ROUNDS
from .parts import heading, hint, labelled, out_of
from .report_files import link
from .session import Session


def _mark(student: Student, paper: str) -> PaperMark:
    return next((mark for mark in student.papers if mark.id == paper), PaperMark(paper, 0, PAPERS[paper].max_points))


def _entered(mark: PaperMark) -> str:
    return str(WAIVED) if mark.is_waived else number(mark.points)


def paper_page(session: Session) -> list[w.Widget]:
    links, place = w.HTML(), f"{ROUNDS}/{session.history.rounds[session.round].folder}" if session.round else ""
    # The class folder's own copies are those of whichever round had sheets made last.
    paths = {name: f"{place}/{name}" if place and name in QUIZ_FILES else name for name in FILES}

    def show_links() -> None:
        there = [name for name, path in paths.items() if (session.folder / path).exists()]
        links.value = f"<ul>{''.join(f'<li>{link(paths[name], str(FILES[name]))}</li>' for name in there)}</ul>"
        again.layout.display = None if KEY in there else "none"

    def make(anew: bool = False) -> None:
        with session.explained():
            session.say("open", tr("Die Blätter werden erstellt …"))
            made = write_quiz(session.folder, session.round or None, anew)
            show_links()
            session.say("good", tr("Die Blätter sind bereit."), summary(made))

    again = row(
        [
            button(tr("Neue Serie für alle"), lambda: make(anew=True)),
            hint(tr("Andere Fragen, zum jetzigen Code. Die Lösungen zu den bisherigen Blättern bleiben erhalten.")),
        ]
    )
    show_links()
    printing = [
        heading(tr("Drucken")),
        hint(tr("Die Fragen zum eigenen Code brauchen 10 Minuten, ein Klassentest 15.")),
        row([button(tr("Blätter erstellen"), make, "primary"), hint(tr("Wer schon ein Blatt hat, behält es."))]),
        links,
        again,
    ]
    return [*printing, *_points(session)] if session.students else printing


def _points(session: Session) -> list[w.Widget]:
    layout = w.Layout(width="190px")
    before = {(one.id, paper): _entered(_mark(one, paper)) for one in session.students for paper in PAPERS}
    fields = {key: w.Text(text, layout=layout) for key, text in before.items()}
    percents = {paper: number(_mark(session.students[0], paper).percent) for paper in PAPERS}
    weights = {paper: w.Text(text, layout=layout) for paper, text in percents.items()}

    for (id, paper), field in fields.items():
        title = PAPERS[paper].title
        session.kept(named(field, f"{session.history.label(id)}: {title}"), title, id)
    for paper, field in weights.items():
        session.kept(field, tr("Anteil für «{title}»", title=PAPERS[paper].title))

    def save(decider: Decider) -> None:
        decider.papers(
            {paper: field.value for paper, field in weights.items() if field.value != percents[paper]},
            {key: field.value for key, field in fields.items() if field.value != before[key]},
        )
        session.drafts.forget(*fields.values(), *weights.values())

    titles = [w.HTML(f"<b>{one.title}</b><br>{out_of(one.max_points)}", layout=layout) for one in PAPERS.values()]
    return [
        heading(tr("Punkte eintragen")),
        hint(
            tr(
                "Ohne Anteil zählen sie nicht. Wer gefehlt hat, bekommt «{waived}» und wird nur nach dem Code benotet.",
                waived=WAIVED,
            )
        ),
        labelled("", *titles),
        labelled(tr("Anteil an der Note in %"), *weights.values()),
        *(labelled(one.label, *(fields[one.id, paper] for paper in PAPERS)) for one in session.students),
        labelled("", button(tr("Speichern"), lambda: session.decide(save), "primary")),
    ]
