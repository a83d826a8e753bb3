"""Everything that has happened to the class, and the way to undo it."""

from html import escape

import ipywidgets as w

from mastermind_kurs.language import tr
from mastermind_kurs.views.frame import button, row

from ..decisions import can_be_undone
from ..model.hand_in import Download
from ..record.chronicle import ChronicleLine, chronicle
from .parts import hint
from .session import Session

AT_ONCE = 25  # lines; each is several widgets


def log_page(session: Session) -> list[w.Widget]:
    lines, shown = list(chronicle(session.history))[::-1], w.VBox()

    def show_more() -> None:
        count = len(shown.children)
        shown.children += tuple(_row(session, line) for line in lines[count : count + AT_ONCE])
        more.layout.display = None if len(shown.children) < len(lines) else "none"

    more = button(tr("Ältere zeigen"), show_more)
    show_more()
    return [hint(tr("Das Neueste steht zuoberst. Geänderte Noten stehen blass.")), shown, row([more])]


def _row(session: Session, line: ChronicleLine) -> w.HBox:
    entry, buttons = line.entry, []
    if can_be_undone(session.history, entry.number):
        buttons.append(button(tr("Rückgängig"), lambda: session.undo([entry.number])))
    elif isinstance(entry.fact, Download) and entry.number not in session.history.taken_back():
        buttons.append(
            button(tr("Zurücknehmen"), lambda: session.decide(lambda decider: decider.take_back(entry.number)))
        )
    look = "" if buttons else "quiet"
    text = w.HTML(f'<span class="quiet">{line.time}</span>&emsp;<span class="{look}">{escape(line.text)}</span>')
    text.layout.width = "720px"
    return row([text, *buttons]).add_class("mm-entry")
