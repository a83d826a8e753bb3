"""What the desk's pages share: the class as it stands, and the ways to change it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ipywidgets as w

from mastermind_kurs.language import tr, tr_count
from mastermind_kurs.views.frame import box, button, row

from .. import class_folder, pipeline
from ..decisions import Decider, NeedsConfirmation, can_be_undone, deciding
from ..files import Refusal, explain_os_error
from ..formgrader.harvest import harvest
from ..model.class_results import Column, Mark, Results, Run, Student
from ..model.course import Task
from ..model.standing import Key
from ..model.work import Work
from ..record import runs
from ..record.history import History
from ..rounds.derive import RoundView
from ..sandbox import build
from .drafts import Drafts, Field, Place


class Session:
    def __init__(self, folder: Path) -> None:
        self.folder, self.round = folder, ""
        self.history, self.drafts = History([]), Drafts(folder)
        self.results: Results | None = None
        self.on_change: Callable[[], None] = lambda: None
        self.on_preview: Callable[[], None] = lambda: None  # it must not open the folder
        self._message, self._undoable = w.HTML(), list[int]()
        self._undo = button(tr("Rückgängig"), self._undo_last)
        self._confirmed: Callable[[], None] = lambda: None
        self._confirm = button(tr("Ja, ich bin sicher"), lambda: self._confirmed(), "danger")
        buttons = row([self._undo, self._confirm, button(tr("Schliessen"), self.hush)])
        # It floats, because the button that was pressed may be a long way down the page.
        self.status = w.VBox([buttons, self._message]).add_class("mm-status")
        self.hush()

    def open(self) -> None:
        """What was set in Formgrader, or left half done, is taken in first."""
        with class_folder.opened(self.folder) as store:
            count = len(store.history.entries)
            harvest(self.folder, store)
            is_behind = any(runs.is_behind(store.history, name) for name in store.history.rounds)
            if is_behind or store.history.rounds and not pipeline.has_reports(self.folder, store.history):
                with self.explained():
                    pipeline.refresh(self.folder, store, regrade=False)
        self.turn_to("")
        if changes := self._changes_since(count):
            self.say("info", tr("Seit dem letzten Bewerten geändert"), *changes)

    def turn_to(self, round: str) -> None:
        """Without a name, or if it is removed, to the round that was graded last."""
        with class_folder.opened(self.folder) as store:
            known, self.history = self.history.names, store.history
            self.round = (
                round if round in self.history.rounds else next((one.name for one in self.history.recent_rounds), "")
            )
            self.results = runs.last_results(store, self.round)
        self.drafts.forget_erased({id: name for id, name in known.items() if id not in self.history.names})
        self.on_change()

    def kept(self, field: Field, title: str, pupil: str = "") -> Field:
        """A field of this round that keeps what is typed until `drafts.forget` gets it. Its title identifies it."""
        return self.drafts.keep(field, Place(title, pupil, self.round))

    def in_form(self, field: Field, title: str) -> Field:
        """Like `kept`, for a form that belongs to no round."""
        return self.drafts.keep(field, Place(title))

    def decide_on(self, field: w.Widget, action: Callable[[Decider], object]) -> None:
        """A decision that saves this kept field, or all in this box."""

        def save(decider: Decider) -> None:
            action(decider)
            self.drafts.forget(field)

        self.decide(save)

    def say(self, tone: str, title: str, *paragraphs: str, html: str = "") -> None:
        self._message.value, self._undo.layout.display = box(tone, title, *paragraphs, html=html), "none"
        self.status.layout.display, self._confirm.layout.display = None, "none"

    def hush(self) -> None:
        self._message.value, self.status.layout.display = "", "none"

    @contextmanager
    def explained(self) -> Iterator[None]:
        """A widget's error would otherwise vanish in JupyterLab's log."""
        try:
            yield
        except Refusal as refusal:
            self.say("bad", tr("Das geht so nicht."), *str(refusal).splitlines())
        except OSError as error:
            self.say("bad", explain_os_error(error), tr("Drücke danach unter «Runde» auf «Neu bewerten»."))

    def grade(self, path: Path | None, *fields: w.Widget, **options: Any) -> bool:
        """Returns whether it worked. `fields` are those that the options come from."""
        with self.explained():
            self.say(
                "open",
                tr("Die Abgaben werden bewertet …"),
                *([] if build.cache_file().exists() else [str(build.BUILDING)]),
            )
            count = len(self.history.entries)
            results = pipeline.grade(path, self.folder, **options)
            self.drafts.forget(*fields)
            self.turn_to(results.round)
            people = len(results.students)
            done = tr_count("Fertig: {count} Person bewertet.", "Fertig: {count} Personen bewertet.", people)
            self.say("good", done, *self._changes_since(count))
            return True
        return False

    def decide(self, action: Callable[[Decider], object], done: str = "") -> None:
        def confirmed(decider: Decider) -> None:
            decider.is_confirmed = True
            action(decider)

        with self.explained():
            try:
                with deciding(self.folder, self.round or None, self._preview) as decider:
                    count = len(decider.store.history.entries)
                    action(decider)
                    added = [entry.number for entry in decider.store.history.entries[count:]]
            except NeedsConfirmation as warning:
                self.say("open", tr("Bist du sicher?"), str(warning))
                self._confirmed, self._confirm.layout.display = lambda: self.decide(confirmed, done), None
                return
            if self.round and decider.round != self.round:
                self.drafts.rename_round(self.round, decider.round)
            self.turn_to(decider.round)
            self.say("good", done or tr("Gespeichert."), *self._changes_since(count))
            if undoable := [number for number in added if can_be_undone(self.history, number)]:
                self._undoable, self._undo.layout.display = undoable, None

    def button(self, label: str, action: Callable[[Decider], object]) -> w.Button:
        return button(label, lambda: self.decide(action))

    def _preview(self, by_round: dict[str, Results]) -> None:
        """Writing the reports takes longer than all the rest, and the table need not wait for it."""
        self.results = by_round.get(self.round, self.results)
        self.on_preview()

    def undo(self, numbers: list[int]) -> None:
        self.decide(lambda decider: decider.undo(*numbers), tr("Rückgängig gemacht."))

    def _undo_last(self) -> None:
        self.undo(self._undoable)

    def _changes_since(self, count: int) -> list[str]:
        new_runs = [entry.fact for entry in self.history.entries[count:] if isinstance(entry.fact, Run)]
        changes = [(run.round, f"{one.name}: {one.summary}. {one.reason}") for run in new_runs for one in run.changes]
        return [
            change if round == self.round else tr("Runde «{round}»: {change}", round=round, change=change)
            for round, change in changes
        ]

    @property
    def students(self) -> list[Student]:
        return self.results.students if self.results else []

    def student(self, id: str) -> Student | None:
        return next((student for student in self.students if student.id == id), None)

    def asked_about(self, id: str) -> Student:
        return next(student for student in self.students if student.id == id)

    def column(self, exercise: str) -> Column:
        assert self.results
        return next(column for column in self.results.exercises if column.id == exercise)

    def work(self, hash: str) -> Work:
        with class_folder.opened(self.folder) as store:
            return store.load(hash, Work)

    def work_behind(self, student: Student, exercise: str, mark: Mark) -> tuple[Task, Work] | None:
        with class_folder.opened(self.folder) as store:
            return RoundView(store, self.round).work_behind(Key(student.id, exercise), mark.answer)
