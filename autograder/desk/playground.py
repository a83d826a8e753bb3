"""A pupil's game, played by hand."""

from html import escape

import ipywidgets as w

from mastermind_kurs.checks.playing.sentences import plain_text
from mastermind_kurs.language import tr
from mastermind_kurs.views.frame import box, button, entry, row

from ..grading.by_hand import Screen, play
from ..model.course import Task
from ..model.work import Work


class Playground(w.VBox):
    def __init__(self, task: Task, work: Work, code: str) -> None:
        self.task, self.work, self.code = task, work, code
        self.seed, self.typed, self.last = 0, list[str](), Screen([], False, "", {})
        self.screen, field = w.HTML(), entry(tr("Eingabe"), tr("Eingabe, dann Enter"), self._enter, self._enter)
        self.controls = row([field, button(tr("Leere Eingabe"), lambda: self._enter(""))])
        self.controls.layout.display = "none"
        self.start = button(tr("Selbst spielen"), self._new_game)
        super().__init__([self.screen, self.controls, row([self.start])])

    def _new_game(self) -> None:
        self.seed, self.typed, self.start.description = self.seed + 1, [], tr("Neues Spiel")
        self._play()

    def _enter(self, text: str) -> None:
        self.typed.append(text)
        self._play()

    def _play(self) -> None:
        before, now = self.last, play(self.task, self.work, self.code, self.seed, self.typed)
        self.last, self.controls.layout.display = now, None if now.is_waiting else "none"
        text = "".join(f"{escape(plain_text(shown))}<b><u>{escape(typed)}</u></b>\n" for shown, typed in now.turns)
        remarks = [
            tr("In der Variablen `{name}` steht {value}.", name=name, value=value) for name, value in now.digits.items()
        ]
        if not now.is_waiting:
            remarks = [now.fault or tr("Das Spiel ist zu Ende.")]
        earlier_output = [[shown for shown, _ in screen.turns[: len(self.typed)]] for screen in (before, now)]
        if self.typed and earlier_output[0] != earlier_output[1]:
            remarks.append(
                tr(
                    "Achtung: Der Zufall dieses Programms lässt sich nicht wiederholen. Hier hat es bei jeder "
                    "Eingabe einen anderen Geheimcode. Beurteile es am Code."
                )
            )
        self.screen.value = box(
            "info", tr("Dein Spiel"), *remarks, html=f'<pre class="mm-game" style="max-height:none">{text}</pre>'
        )
