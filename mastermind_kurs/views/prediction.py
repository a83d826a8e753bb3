"""`vorhersage`: a cell's output shows only after the pupil has typed what they expect.

The cell runs at once and nothing waits for the pupil, so «run all» goes on and later cells find its names.
"""

import io
import re
import sys
from html import escape
from typing import Any

import ipywidgets as w
from IPython import get_ipython

from ..language import Phrase, tr
from .frame import box, button, entry, row, show
from .signatures import with_help

_MOST_KEPT = 2000  # characters; a changed loop may print for seconds before it is ended
_PUNCTUATION = re.compile(r"""[\s,;:!()\[\]{}"'«»“”‘’]|\.(?!\d)""")  # who types `5 2 6` for `[5, 2, 6]` has understood


class _Held(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: _MOST_KEPT - self.tell()])
        return len(text)


@with_help(Phrase("Hält zurück, was diese Zelle anzeigt, bis du deine Vorhersage eingegeben hast."))
def vorhersage() -> None:
    shell, screen, held = get_ipython(), sys.stdout, _Held()
    if not shell or isinstance(screen, _Held):
        return

    def after_the_cell(result: Any) -> None:
        sys.stdout = screen
        shell.events.unregister("post_run_cell", after_the_cell)
        if result is not None and result.success:
            show(Prediction(held.getvalue()))
        else:  # the error is on the page already, so there is nothing left to predict
            print(held.getvalue(), end="")

    shell.events.register("post_run_cell", after_the_cell)
    sys.stdout = held


class Prediction(w.VBox):
    def __init__(self, output: str) -> None:
        self.output, self.reply = output.rstrip(), w.HTML()
        how = tr("Schreibe deine Vorhersage in das Feld. Trenne mehrere Zeilen mit Leerzeichen.")
        self.question = w.HTML(box("info", tr("Was zeigt diese Zelle an?"), how))
        # A click on the button takes the focus from the field, which hands its text over first.
        self.field = entry(tr("Deine Vorhersage"), tr("deine Vorhersage"), self.reveal, self.reveal)
        self.reveal_button = button(tr("Aufdecken"), lambda: self.reveal(""), "primary")
        self.asking = w.VBox([self.question, row([self.field, self.reveal_button])])
        super().__init__([self.asking, self.reply])

    def reveal(self, predicted: str) -> None:
        if not self.asking.children:
            return
        if not predicted.strip():
            self.reply.value = box("open", tr("Schreibe zuerst etwas in das Feld."), tr("Raten ist erlaubt."))
            return
        self.asking.children = []
        output = self.output or tr("nichts")
        both = _quoted(tr("Deine Vorhersage:"), predicted) + _quoted(tr("Python zeigt:"), output)
        if _essence(predicted) == _essence(output):
            self.reply.value = box("good", tr("✓ Richtig vorhergesagt!"), html=both)
        else:  # it may be right in other words, so it is not called wrong
            advice = tr("Hast du etwas anderes erwartet? Dann geh die Zelle nochmals Zeile für Zeile durch.")
            self.reply.value = box("open", tr("Vergleiche selbst."), html=f"{both}<div>{advice}</div>")


def _essence(text: str) -> str:
    return _PUNCTUATION.sub("", text).casefold()


def _quoted(label: str, text: str) -> str:
    return f'<div style="margin-top:4px">{label}</div><pre style="margin:2px 14px;line-height:1.4">{escape(text)}</pre>'
