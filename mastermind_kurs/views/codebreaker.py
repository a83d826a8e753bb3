"""`computer_raet`: the computer cracks a secret that the pupil only thinks of."""

import ipywidgets as w

from ..board import drawing
from ..board.game import Game, tidy
from ..board.strategies import STRATEGIES, Strategy, contradiction, space
from ..language import Phrase, tr, tr_as
from ..rules import CLASSIC, Pins, score
from .board import Options, rows_table
from .frame import box, button, choose, entry, friendly, row, set_visible, show
from .signatures import with_help

# Each answer starts from this, so that a second click on «Antworten» gives no answer of its own.
_UNCHOSEN = "?"


@with_help(Phrase("Denk dir einen Code aus und gib die Stifte. Der Computer rät."))
@friendly
def computer_raet(strategie: str = "knuth") -> None:
    show(Codebreaker(choose(STRATEGIES, strategie)))


class Codebreaker(w.HBox):
    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy
        self.history, self.question, self.message = w.HTML(), w.HTML(), w.HTML()
        self.red, self.white = (
            w.Dropdown(
                options=[_UNCHOSEN, *range(5)],
                description=label,
                style={"description_width": "50px"},
                layout={"width": "130px"},
            )
            for label in (tr("rot"), tr("weiss"))
        )
        self.answering = row([self.red, self.white, button(tr_as("a button", "Antworten"), self.answer, "primary")])
        self.field = entry(tr("Dein Geheimcode"), tr("dein Geheimcode und Enter"), self.confess, self.confess)
        self.back = button(tr("Rückgängig"), self.undo)
        controls = [
            self.question,
            self.answering,
            self.message,
            self.field,
            row([self.back, button(tr("Neues Spiel"), self.restart)]),
        ]
        panels = [w.VBox([self.history]), w.VBox(controls, layout={"width": "350px"})]
        super().__init__([panel.add_class("mm-card") for panel in panels], layout={"flex_flow": "row wrap-reverse"})
        self.restart()

    def restart(self) -> None:
        self.game = Game(CLASSIC, "????")
        self.go_on()

    def answer(self) -> None:
        if _UNCHOSEN not in (self.red.value, self.white.value):
            self.game.rows.append((self.guess, Pins(self.red.value, self.white.value)))
            self.go_on()
        elif self.question.value:
            self.message.value = box(
                "open", tr("Wähle zuerst, wie viele Stifte rot und weiss sind."), tr("Keiner? Wähle 0.")
            )

    def undo(self) -> None:
        if self.game.rows:
            self.game.rows.pop()
            self.go_on()

    def go_on(self) -> None:
        remaining = space(CLASSIC).possible(self.game.rows)
        asking = bool(remaining) and not self.game.won
        self.red.value = self.white.value = _UNCHOSEN
        self.history.value = rows_table(self.game, Options(), secret=False)
        self.back.disabled = not self.game.rows
        set_visible(self.answering, asking)
        set_visible(self.field, not remaining)
        self.question.value = ""
        if asking:
            self.guess = self.strategy(remaining)
            pegs = f'<div class="mm-guess">{drawing.pegs(self.guess, 40)}</div>'
            self.question.value = box("open", tr("Ich rate:"), html=pegs)
            self.message.value = box(
                "info",
                tr("Mögliche Codes: {count}", count=remaining.bit_count()),
                tr("Welche Stifte gibst du mir?"),
            )
        elif remaining:
            self.message.value = box("good", tr("Geknackt in Versuch {number}!", number=len(self.game.rows)))
        else:
            ask = tr("Kein Code passt zu allen Reihen. Verrate mir deinen, dann zeige ich dir die falsche Reihe.")
            self.message.value = box("bad", tr("Deine Stifte widersprechen sich."), ask)

    def confess(self, text: str) -> None:
        if objection := CLASSIC.objection(secret := tidy(text), called="Code"):
            self.message.value = box("open", objection)
            return
        number = contradiction(secret, self.game.rows) or 0
        guess, given = self.game.rows[number]
        due = score(secret, guess)
        text = tr(
            "Du gabst {red} rot und {white} weiss. Richtig sind {due_red} rot und {due_white} weiss.",
            red=given.red,
            white=given.white,
            due_red=due.red,
            due_white=due.white,
        )
        picture = f"<div>{drawing.pairs_picture(secret, guess)}</div>"
        self.message.value = box(
            "info", tr("Der Fehler steckt in Reihe {number}.", number=number + 1), text, html=picture
        )
