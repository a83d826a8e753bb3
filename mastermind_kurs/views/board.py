"""The board."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import ipywidgets as w

from ..board import drawing
from ..board.game import Game, tidy
from ..board.strategies import contradiction, space
from ..checks.findings import Failed
from ..language import tr, tr_as, tr_count
from ..rules import HOLE, Rules
from .frame import box, button, dress, entry, row, spoken

MOST_COACHED = 600_000


@dataclass(frozen=True)
class Options:
    black: bool = False  # black pins in place of red ones
    coach: bool = False
    mark_right: bool = False  # show which places are right


def _guess(game: Game, guess: str, options: Options) -> str:
    """Its pegs. Those in the right place are underlined, if the options say so."""
    if not options.mark_right:
        return drawing.pegs(guess, 28, game.rules.holes)
    pegs = []
    for symbol, due in zip(guess, game.secret, strict=True):
        peg = drawing.pegs(symbol, 28, game.rules.holes)
        marked = f'<span class="mm-right" style="display:inline-block;box-shadow:0 3px 0 {drawing.RED}">{peg}</span>'
        pegs.append(drawing.described(marked, tr("{symbol} (richtig)", symbol=symbol)) if symbol == due else peg)
    return "".join(pegs)


def rows_table(game: Game, options: Options, secret: bool = True) -> str:
    """The secret, covered until the end, above all rows."""
    rules, lines = game.rules, []
    if secret:
        top = game.secret if game.over else "?" * rules.places
        pegs, label = drawing.pegs(top, 28, rules.holes), tr("Geheimcode")
        lines.append(f'<tr class="mm-secret"><td></td><td>{pegs}</td><td>{label}</td></tr>')
    for number, (guess, pins) in enumerate(game.rows, 1):
        pegs, answer = _guess(game, guess, options), drawing.pins(*pins, options.black)
        lines.append(f'<tr class="mm-row"><td align="right">{number}</td><td>{pegs}</td><td>{answer}</td></tr>')
    for number in range(len(game.rows) + 1, min(rules.rows, max(12, len(game.rows) + 1)) + 1):
        holes = drawing.pegs([""] * rules.places, 28)
        lines.append(
            f'<tr aria-hidden="true"><td align="right">{number}</td>'
            f'<td style="opacity:.45">{holes}</td><td style="width:165px"></td></tr>'
        )
    return f"<table>{''.join(lines)}</table>"


class Board(w.HBox):
    def __init__(
        self,
        rules: Rules,
        new_game: Callable[[], Game],
        options: Options,
        finished: Callable[[Game], None] | None = None,
    ) -> None:
        """`new_game` and the game's scorer may raise Failed. With `finished`, someone else starts the next game."""
        if options.coach and rules.size > MOST_COACHED:
            raise ValueError(tr("Für so viele Codes gibt es keinen Coach. Wähle weniger Stellen oder Farben."))
        self.rules, self.new_game, self.options, self.finished = rules, new_game, options, finished
        self.game: Game | None = None
        self.draft = [""] * rules.places
        self.refused = ""  # typed text that does not fit into the row; «Prüfen» still means this text
        self.history, self.counter, self.message, self.coach = w.HTML(), w.HTML(), w.HTML(), w.HTML()
        # The latest row once more, beside the buttons: on a narrow screen the history is out of sight.
        self.answer, self.draft_in_words = w.HTML(), w.HTML()
        self.places = [button("", partial(self.take, place)) for place in range(rules.places)]
        palette = [self._dress(button("", partial(self.put, symbol)), symbol) for symbol in rules.symbols]
        self.field = entry(tr("Dein Tipp"), tr("oder eingeben und Enter"), self.enter, self.fill)
        check, clear = (
            button(tr("Prüfen"), self.check, "primary"),
            button(tr_as("empties a row of the board", "Löschen"), lambda: self.fill("")),
        )
        self.inputs = [*self.places, *palette, self.field, check, clear]
        buttons = [check, clear]
        if finished is None:
            buttons.append(button(tr("Neues Spiel"), self.restart))
        controls = [
            self.counter,
            row(self.places).add_class("mm-draft"),
            w.HTML(tr("Wähle deine Stecker:")),
            row(palette).add_class("mm-palette"),
            row(buttons),
            self.field,
            self.answer,
            self.message,
            self.coach,
            self.draft_in_words,
        ]
        panel = w.VBox(controls, layout={"width": "350px"}).add_class("mm-card")
        super().__init__([w.VBox([self.history]).add_class("mm-card"), panel], layout={"flex_flow": "row wrap-reverse"})
        self.restart()

    def _dress(self, widget: w.Button, symbol: str) -> w.Button:
        if self.rules.holes and symbol == HOLE:
            return dress(widget, symbol, "mm-hole")
        return dress(widget, symbol)

    def restart(self) -> None:
        self.game, self.draft, self.refused, message = None, [""] * self.rules.places, "", ""
        try:
            self.game = self.new_game()
        except Failed as failure:
            message = _own_error(failure)
        self.draw(message)

    def switch(self, options: Options) -> None:
        self.options = options
        self.draw(self.message.value)

    def put(self, symbol: str) -> None:
        self.refused = ""
        if "" not in self.draft:
            return self.draw(
                box("open", tr("Die Reihe ist voll."), tr("Klicke auf «Prüfen», oder nimm einen Stecker heraus."))
            )
        self.draft[self.draft.index("")] = symbol
        self.draw()

    def take(self, place: int) -> None:
        self.draft[place] = ""
        self.draw()

    def fill(self, text: str) -> None:
        symbols, self.refused, message = list(tidy(text)), "", ""
        if len(symbols) > self.rules.places or not set(symbols) <= set(self.rules.symbols):
            symbols, self.refused, message = [], text, _no_try(self.rules.objection(tidy(text)) or "")
        self.draft = symbols + [""] * (self.rules.places - len(symbols))
        self.draw(message)

    def enter(self, text: str) -> None:
        self.fill(text)
        self.check()

    def check(self) -> None:
        if guess := self.refused or "".join(self.draft):
            self.submit(guess)
        elif self.game and not self.game.over:
            self.draw(
                box("open", tr("Die Reihe ist noch leer."), tr("Wähle Stecker, oder gib deinen Tipp im Feld ein."))
            )

    def submit(self, text: str) -> None:
        if not self.game or self.game.over:
            return
        try:
            self.game.guess(text)
        except ValueError as objection:
            return self.draw(_no_try(str(objection)))
        except Failed as failure:
            return self.draw(_own_error(failure))
        self.draft = [""] * self.rules.places
        self.draw(_ending(self.game) if self.game.over else "")
        if self.game.over and self.finished:
            self.finished(self.game)

    def draw(self, message: str = "") -> None:
        game = self.game or Game(self.rules, "")
        for place, (widget, symbol) in enumerate(zip(self.places, self.draft, strict=True), 1):
            self._dress(widget, symbol).tooltip = (
                tr("Stelle {place} leeren", place=place) if symbol else tr("Stelle {place} ist leer", place=place)
            )
        for widget in self.inputs:
            widget.disabled = not self.game or game.over
        self.history.value = rows_table(game, self.options)
        left = tr_count("noch {count} Versuch", "noch {count} Versuche", game.rows_left)
        self.counter.value = "<b>{}</b> · {}".format(tr("Dein Tipp"), left)
        self.answer.value = _latest_row(game, self.options) if game.rows else ""
        self.message.value = message
        in_words = tr("Dein Tipp: {guess}", guess=drawing.spelt(self.draft)) + f" · {left}"
        self.draft_in_words.value = "" if game.over else spoken(in_words)
        self.coach.value = self._coaching(game) if self.options.coach and not game.over else ""

    def _coaching(self, game: Game) -> str:
        count = space(self.rules).possible(game.rows).bit_count()
        title = tr_count("Coach: Noch {count} Code ist möglich.", "Coach: Noch {count} Codes sind möglich.", count)
        is_draft = "" not in self.draft
        if not (rows := game.rows if is_draft else game.rows[:-1]):
            return box("info", title)
        number = contradiction("".join(self.draft) if is_draft else game.rows[-1][0], rows)
        if number is None and is_draft:
            text = tr("Dieser Tipp passt zu allen Reihen davor.")
        elif number is None:
            text = tr("Dein letzter Tipp passt zu allen Reihen davor.")
        elif is_draft:
            text = tr(
                "Dieser Tipp widerspricht Reihe {number}: Sie hätte sonst andere Stifte bekommen.", number=number + 1
            )
        else:
            text = tr(
                "Dein letzter Tipp widerspricht Reihe {number}: Sie hätte sonst andere Stifte bekommen.",
                number=number + 1,
            )
        return box("info", title, text)


def _latest_row(game: Game, options: Options) -> str:
    guess, pins = game.rows[-1]
    html = f'<div style="margin:4px 0">{_guess(game, guess, options)}</div>{drawing.pins(*pins, options.black)}'
    return box("open", tr("Versuch {number}", number=len(game.rows)), html=html)


def _ending(game: Game) -> str:
    tries = len(game.rows)
    if game.won:
        return box("good", tr_count("Gewonnen nach {count} Versuch!", "Gewonnen nach {count} Versuchen!", tries))
    return box("bad", tr_count("Verloren nach {count} Versuch.", "Verloren nach {count} Versuchen.", tries))


def _no_try(objection: str) -> str:
    return box("open", objection, tr("Das kostet keinen Versuch."))


def _own_error(failure: Failed) -> str:
    return box("bad", tr("Fehler in deiner Funktion"), failure.finding.message, failure.finding.advice)
