"""The form in the teacher's notebook."""

from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as w

from mastermind_kurs.views.frame import box, button, row, show

from . import pipeline, reports
from .files import Refusal, explain_os_error, write
from .model import course
from .model.class_results import Results
from .model.round import Round
from .model.scales import SCALES
from .record import folder as class_folder
from .reports import wording

INBOX = "eingang"
_OWN_SCALE = "eigene"


def bewerten() -> None:
    """Zeigt das Formular zum Bewerten."""
    try:
        show(Desk(Path.cwd()))
    except Refusal as refusal:
        show(w.HTML(box("bad", str(refusal))))


class Chooser(w.HBox):
    """A file in the inbox, or a new one from the teacher's disk."""

    def __init__(self, label: str, inbox: Path, endings: tuple[str, ...], optional: bool = True) -> None:
        self.inbox, self.endings, self.optional = inbox, endings, optional
        self.list = w.Dropdown(layout={"width": "330px"})
        upload = w.FileUpload(description="Datei wählen", accept=",".join(endings), layout={"width": "190px"})
        upload.observe(self.receive, "value")
        super().__init__([_label(label), self.list, upload], layout={"align_items": "center"})
        self.refresh()

    def receive(self, change: Any) -> None:
        for file in change.new:
            path, number = self.inbox / Path(file.name).name, 1
            while path.exists() and path.read_bytes() != file.content:  # an earlier download stays as it is
                number += 1
                path = self.inbox / f"{Path(file.name).stem} ({number}){Path(file.name).suffix}"
            write(path, bytes(file.content))
            self.refresh()
            self.list.value = path

    def refresh(self) -> None:
        chosen = self.list.value
        paths = [
            p for p in self.inbox.glob("[!.]*") if p.suffix.lower() in self.endings or p.is_dir() and not self.optional
        ]
        options: list[Any] = [(p.name, p) for p in sorted(paths, key=lambda p: -p.stat().st_mtime)]
        self.list.options = options = [("keine neue", ""), *options] if self.optional else options
        self.list.value = chosen if chosen in paths else options[0][1] if options else None


def _label(text: str) -> w.HTML:
    return w.HTML(text, layout={"width": "230px"})


class Desk(w.VBox):
    def __init__(self, folder: Path) -> None:
        self.folder, inbox = folder, folder / INBOX
        inbox.mkdir(exist_ok=True)
        with class_folder.opened(folder) as store:
            last = next(iter(store.history.recent_rounds), Round("", ""))
        self.hand_ins = Chooser("<b>Abgaben</b> (ZIP)", inbox, (".zip",), optional=False)
        self.class_list = Chooser("Klassenliste (freiwillig)", inbox, (".csv", ".xlsx"))
        self.worksheet = Chooser("Moodle-Tabelle (freiwillig)", inbox, (".csv",))
        scales = {scale.title: name for name, scale in SCALES.items()} | {"Eigene Prozentgrenzen": _OWN_SCALE}
        stored = last.scale
        self.scale = w.Dropdown(
            options=scales, value=stored if stored in SCALES else _OWN_SCALE, layout={"width": "524px"}
        )
        self.thresholds = w.Text("90, 80, 65, 50" if stored in SCALES else stored)
        own = row([_label("Note 1, 2, 3, … ab Prozent"), self.thresholds])

        def show_thresholds(_: object = None) -> None:
            own.layout.display = None if self.scale.value == _OWN_SCALE else "none"

        self.scale.observe(show_thresholds, "value")
        show_thresholds()
        self.lessons = {
            lesson.name: w.Checkbox(lesson.id in last.lessons, description=lesson.name[:2], indent=False)
            for lesson in course.read_lessons(folder)
            if lesson.tasks
        }
        for checkbox in self.lessons.values():
            checkbox.layout.width = "46px"
        self.start, self.result = button("Bewerten", self.grade, "primary"), w.HTML()
        self.bar = w.IntProgress(layout={"visibility": "hidden", "width": "380px"})
        big = f"<small>Grosse ZIP-Dateien und Ordner legst du direkt in <code>{escape(str(inbox))}</code>.</small>"
        super().__init__([
            self.hand_ins, w.HTML(big), self.class_list, self.worksheet,
            row([_label("<b>Notenskala</b>"), self.scale]), own,
            row([_label("<b>Aufgegebene Lektionen</b>"), *self.lessons.values()]),
            w.HTML("<small>Andere Häkchen: eine neue Runde mit eigener Note. Keine: die letzte Runde.</small>"),
            row([self.start, self.bar]), self.result,
        ])  # fmt: skip

    def advance(self, done: int, total: int) -> None:
        self.bar.max, self.bar.value = max(total, 1), done

    def grade(self) -> None:
        self.hand_ins.refresh()
        if not self.hand_ins.list.value:
            self.result.value = box("open", "Wähle zuerst die ZIP-Datei mit den Abgaben.")
            return
        self.start.disabled, self.bar.layout.visibility = True, "visible"
        self.result.value = box("open", "Die Abgaben werden bewertet …")
        try:
            results = pipeline.grade(
                self.hand_ins.list.value,
                self.folder,
                lessons=[name for name, checkbox in self.lessons.items() if checkbox.value],
                scale=self.thresholds.value if self.scale.value == _OWN_SCALE else self.scale.value,
                class_list=self.class_list.list.value or None,
                worksheet=self.worksheet.list.value or None,
                progress=self.advance,
            )
            self.result.value = self.summary(results)
            self.class_list.list.value = self.worksheet.list.value = ""  # the next round must not get this worksheet
        except Refusal as refusal:
            self.result.value = box("bad", str(refusal))
        except OSError as error:
            self.result.value = box("bad", explain_os_error(error))
        finally:
            self.start.disabled, self.bar.layout.visibility = False, "hidden"

    def summary(self, results: Results) -> str:
        students = results.students
        waiting = sum(student.provisional for student in students)
        links = {f"/files/{name}": title for name, title in reports.FILES.items() if (self.folder / name).exists()}
        links["/formgrader/manage_students"] = "Formgrader: Punkte und Kommentare von Hand"
        items = "".join(
            f'<li><a href="{url}" target="_blank" style="text-decoration:underline">{title}</a></li>'
            for url, title in links.items()
        )
        counts = f"Vorläufige Noten: {waiting}. Zum Ansehen: {len(wording.attention(results))}."
        changes = [f"Geändert: {change.name}: {change.summary}. {change.reason}" for change in results.changes]
        title = f"Fertig: {len(students)} {'Person' if len(students) == 1 else 'Personen'} bewertet."
        return box(
            "good",
            title,
            wording.dateline(results),
            *changes,
            counts,
            f"Alle Berichte liegen in {self.folder}",
            html=f"<ul>{items}</ul>",
        )
