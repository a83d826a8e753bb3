"""The desk as a whole: the round, the latest message, and a tab for each job."""

from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as w

from mastermind_kurs.language import Phrase, tr
from mastermind_kurs.views.frame import box, button, named, row

from .class_page import ClassPage
from .hand_ins import hand_ins_page
from .handing_out import course_page
from .log import log_page
from .my_classes import classes_page
from .own_lessons import own_lessons
from .paper import paper_page
from .parts import CSS, discard
from .questions import QuestionsPage
from .report_files import reports_page
from .round_settings import round_page
from .session import Session
from .teaching import teaching_page

CLASS, QUESTIONS, HAND_INS, PAPER = Phrase("Klasse"), Phrase("Fragen"), Phrase("Abgaben bewerten"), Phrase("Papier")
TEACHING, LOG, COURSE, MY_CLASSES = Phrase("Unterricht"), Phrase("Verlauf"), Phrase("Kurs"), Phrase("Meine Klassen")


class App(w.VBox):
    def __init__(self, folder: Path) -> None:
        self.session = session = Session(folder)
        session.open()
        self.rounds, self._is_drawing = named(w.Dropdown(layout={"width": "260px"}), tr("Runde")), False
        self.rounds.observe(self._turn, "value")
        self.round_row = row([w.HTML(tr("Runde")), self.rounds])
        class_page = ClassPage(session, lambda: self._go_to(QUESTIONS))
        # These two keep their place from one decision to the next. The others are drawn anew when they are shown.
        self.lasting: dict[Phrase, ClassPage | QuestionsPage] = {
            CLASS: class_page,
            QUESTIONS: QuestionsPage(session),
        }
        self.makers: dict[Phrase, Callable[[Session], list[w.Widget]]] = {
            TEACHING: teaching_page,
            HAND_INS: lambda session: hand_ins_page(session, lambda: self._go_to(CLASS)),
            Phrase("Runde"): round_page,
            PAPER: paper_page,
            Phrase("Berichte"): reports_page,
            LOG: log_page,
            COURSE: lambda session: [*course_page(session), *own_lessons(session)],
            MY_CLASSES: lambda session: classes_page(session.folder, session.drafts),
        }
        self.pages = [*self.lasting, *self.makers]
        self.titles = list(map(str, self.pages))
        self.tabs = w.Tab([*self.lasting.values(), *(w.VBox() for _ in self.makers)], titles=self.titles)
        self.tabs.selected_index = self.pages.index(CLASS if session.results else HAND_INS)
        self.tabs.observe(lambda _: self._draw_tab(), "selected_index")
        name = escape(tr("Klasse {name}", name=folder.name))
        title = w.HTML(CSS + f'<b style="font-size:21px">{name}</b>', layout={"margin": "0 24px 0 0"})
        self.unsaved = w.HTML(layout={"margin": "0 8px 0 24px"})
        self.unsaved_row = row([self.unsaved, button(tr("Alles verwerfen"), self._drop_drafts)]).add_class("mm-drafts")
        super().__init__(
            [row([title, self.round_row, self.unsaved_row]).add_class("mm-head"), session.status, self.tabs]
        )
        self.add_class("mm-desk")
        session.on_change, session.on_preview = self._draw, class_page.draw_if_table
        session.drafts.on_change = self._draw_drafts
        self._draw()

    def _draw_drafts(self) -> None:
        """A field that keeps its text looks as if it were saved, so the desk says on every page that it is not."""
        session, names = self.session, []
        for title, pupil, round in (place for place in session.drafts.values if place.round):
            name = f"{session.history.label(pupil)}: {title}" if pupil else title
            names.append(name if round == session.round else tr("{name} (Runde «{round}»)", name=name, round=round))
        text, lead = escape("; ".join(names)), tr("Noch nicht gespeichert ({count}):", count=len(names))
        self.unsaved.value = f'<span title="{text}"><b>{lead}</b> {text}</span>'
        self.unsaved_row.layout.display = None if names else "none"

    def _drop_drafts(self) -> None:
        self.session.drafts.forget_all()
        self._draw_tab()

    def _go_to(self, title: Phrase) -> None:
        self.tabs.selected_index = self.pages.index(title)

    def _turn(self, change: Any) -> None:
        if not self._is_drawing:
            self.session.hush()
            with self.session.explained():
                self.session.turn_to(change.new)

    def _draw(self) -> None:
        session, self._is_drawing = self.session, True
        if list(self.rounds.options) != list(session.history.rounds):
            self.rounds.options = list(session.history.rounds)
        self.rounds.value, self._is_drawing = session.round or None, False
        self.round_row.layout.display = None if session.round else "none"
        count = len(session.results.questions) if session.results else 0
        self.tabs.set_title(self.pages.index(QUESTIONS), f"{QUESTIONS} ({count})" if count else str(QUESTIONS))
        self._draw_drafts()
        self._draw_tab()

    def _draw_tab(self) -> None:
        title, page = self.pages[self.tabs.selected_index], self.tabs.children[self.tabs.selected_index]
        with self.session.explained():
            if title in self.lasting:
                self.lasting[title].draw()
                return
            discard(page)
            if self.session.results or title in (LOG, TEACHING, HAND_INS, PAPER, COURSE, MY_CLASSES):
                page.children = self.makers[title](self.session)
            else:
                page.children = [w.HTML(box("open", tr("Bewerte zuerst die Abgaben.")))]
