"""The form that takes in a download."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as w

from mastermind_kurs.language import tr, tr_as
from mastermind_kurs.views.frame import button, row

from ..class_folder.traces import INBOX
from ..files import write
from ..model import course
from ..model.scales import default_scale
from ..rounds.choice import find_round
from ..rounds.entering import default_name
from .parts import LessonChoice, ScaleChoice, hint, labelled
from .session import Session

_NEW_ROUND = ""


class Chooser(w.HBox):
    """A file in the inbox, or a new one from the teacher's disk."""

    def __init__(self, session: Session, title: str, endings: tuple[str, ...]) -> None:
        self.session, self.inbox, self.endings = session, session.folder / INBOX, endings
        self.list = w.Dropdown(layout={"width": "330px"})
        upload = w.FileUpload(description=tr("Datei wählen"), accept=",".join(endings), layout={"width": "190px"})
        upload.observe(self._receive, "value")
        super().__init__([self.list, upload], layout={"align_items": "center"})
        self._list_files()
        session.in_form(self.list, title)

    def _receive(self, change: Any) -> None:
        for file in change.new:
            path, number = self.inbox / Path(file.name).name, 1
            with self.session.explained():
                while path.exists() and path.read_bytes() != file.content:  # an earlier download stays as it is
                    number += 1
                    path = self.inbox / f"{Path(file.name).stem} ({number}){Path(file.name).suffix}"
                write(path, bytes(file.content))
                # Moodle's worksheet is dated by when it was fetched.
                os.utime(path, (file.last_modified.timestamp(),) * 2)
                self._list_files()
                self.list.value = path

    def _list_files(self) -> None:
        takes_folders = ".zip" in self.endings
        paths = [
            p for p in self.inbox.glob("[!.]*") if p.suffix.lower() in self.endings or p.is_dir() and takes_folders
        ]
        paths.sort(key=lambda path: -path.stat().st_mtime)
        self.list.options = [(tr_as("no file", "keine"), ""), *((path.name, path) for path in paths)]
        self.list.value = ""

    @property
    def path(self) -> Path | None:
        return self.list.value or None


def hand_ins_page(session: Session, on_done: Callable[[], None]) -> list[w.Widget]:
    history, lessons = session.history, course.read_lessons(session.folder)
    hand_ins = Chooser(session, tr("Abgaben"), (".zip", ".ipynb", ".py"))
    worksheet = Chooser(session, tr("Bewertungstabelle"), (".csv",))
    class_list = Chooser(session, tr("Klassenliste"), (".csv", ".xlsx"))
    options = {tr("Neue Runde, mit eigener Note"): _NEW_ROUND} | {
        tr("Nachtrag zu «{name}»", name=name): name for name in history.rounds
    }
    # Nothing is preselected: a download in the wrong round changes that round's grades.
    round = w.Dropdown(options=options, value=None if history.rounds else _NEW_ROUND, layout={"width": "330px"})
    session.in_form(round, tr("Gehört zu"))
    name = session.in_form(
        w.Text(placeholder=tr("zum Beispiel Test 1"), layout={"width": "330px"}), tr("Name der Runde")
    )
    ticked = LessonChoice(lessons, set(), session.in_form)
    scale = ScaleChoice(next((one.scale for one in history.recent_rounds), default_scale()), session.in_form)
    without_ticks = labelled("", hint(tr("Ohne Häkchen zählen die Lektionen, an denen jemand gearbeitet hat.")))
    new_round = w.VBox([labelled(tr("Name (freiwillig)"), name), ticked, without_ticks, scale])
    bar = w.IntProgress(layout={"visibility": "hidden", "width": "380px"})

    def show_new_round(_: object = None) -> None:
        new_round.layout.display = None if round.value == _NEW_ROUND else "none"

    def advance(done: int, total: int) -> None:
        bar.layout.visibility, bar.max, bar.value = "visible", max(total, 1), done

    def objection() -> str:
        if round.value is None:
            return tr("Wähle, zu welcher Runde das gehört.")
        if not hand_ins.path and (round.value == _NEW_ROUND or not (worksheet.path or class_list.path)):
            return tr("Wähle zuerst die ZIP-Datei mit den Abgaben.")
        if round.value == _NEW_ROUND and find_round(history, name.value.strip()):
            return tr(
                "Die Runde «{name}» gibt es schon. Wähle einen anderen Namen, oder den Nachtrag.",
                name=name.value.strip(),
            )
        return ""

    def grade() -> None:
        if text := objection():
            return session.say("open", text)
        settings: dict[str, Any] = {"round": round.value}
        if round.value == _NEW_ROUND:
            title = name.value.strip() or default_name(tuple(ticked.lessons), history)
            settings = {"round": title, "lessons": ticked.lessons, "scale": scale.scale}
        start.disabled, fields = True, (hand_ins, worksheet, class_list, round, new_round)
        if session.grade(
            hand_ins.path, *fields, class_list=class_list.path, worksheet=worksheet.path, progress=advance, **settings
        ):
            return on_done()
        start.disabled, bar.layout.visibility = False, "hidden"

    start = button(tr_as("button", "Bewerten"), grade, "primary")
    round.observe(show_new_round, "value")
    show_new_round()
    return [
        labelled(tr("Abgaben (ZIP)"), hand_ins),
        labelled(tr("Moodle-Bewertungstabelle"), worksheet, hint(tr("freiwillig"))),
        labelled(tr("Klassenliste"), class_list, hint(tr("freiwillig"))),
        labelled(tr("Gehört zu"), round),
        new_round,
        row([start, bar]),
        hint(
            tr("Grosse ZIP-Dateien und Ordner legst du direkt in den Ordner «{folder}».", folder=session.folder / INBOX)
        ),
    ]
