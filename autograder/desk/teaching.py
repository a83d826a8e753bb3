"""Before the next period: the state of the class, the opener, and the pages for planning."""

import tempfile
from pathlib import Path
from typing import Any

import ipywidgets as w

from mastermind_kurs.language import tr
from mastermind_kurs.views.frame import button, row, set_visible

from ..files import write
from ..model.teaching import GRID, MODELS, OPENER, PERIODS, STATUS_FILES, TITLES
from ..teaching import write_plans, write_status
from .parts import heading, hint
from .report_files import link
from .session import Session


def teaching_page(session: Session) -> list[w.Widget]:
    upload = w.FileUpload(description=tr("ZIP-Dateien wählen"), accept=".zip", multiple=True, layout={"width": "250px"})
    bar, grid, of_the_class, plans = w.IntProgress(layout={"visibility": "hidden"}), w.HTML(), w.HTML(), w.HTML()

    def links(*names: str) -> str:
        return " &nbsp;·&nbsp; ".join(
            link(name, str(TITLES[name])) for name in names if (session.folder / name).exists()
        )

    def draw(html: str = "") -> None:
        grid.value, of_the_class.value, plans.value = html, links(GRID, OPENER), links(PERIODS, MODELS)
        set_visible(forgetting, bool(of_the_class.value))

    def advance(done: int, total: int) -> None:
        bar.layout.visibility, bar.max, bar.value = "visible", total, done

    def receive(change: Any) -> None:
        """The zips are not kept: they are no hand-ins, and nobody should have to erase them."""
        with session.explained(), tempfile.TemporaryDirectory() as scratch:
            session.say("open", tr("Die Abgaben werden geprüft …"))
            paths = [Path(scratch, "Abgaben", Path(file.name).name) for file in change.new]
            for path, file in zip(paths, change.new, strict=True):
                write(path, bytes(file.content))
            draw(write_status(paths[0].parent if paths[1:] else paths[0], session.folder, advance).grid)
            session.hush()
        bar.layout.visibility = "hidden"

    def forget() -> None:
        with session.explained():
            for name in STATUS_FILES:
                (session.folder / name).unlink(missing_ok=True)
            draw()

    def plan() -> None:
        with session.explained():
            session.say("open", tr("Die Seiten werden erstellt …"))
            write_plans(session.folder)
            draw(grid.value)
            session.hush()

    upload.observe(receive, "value")
    forgetting = button(tr("Stand löschen"), forget)
    draw()
    return [
        heading(tr("Vorbereiten")),
        hint(tr("Für jede Stunde eine Seite zum Drucken, und die Musterlösungen für den Beamer.")),
        row([button(tr("Seiten erstellen"), plan), plans]),
        heading(tr("Stand der Klasse")),
        hint(
            tr(
                "Wähle den Download eurer Lernplattform oder alle einzelnen Abgaben. Das gibt keine Runde und keine "
                "Note."
            )
        ),
        row([upload, of_the_class, forgetting, bar]),
        grid,
    ]
