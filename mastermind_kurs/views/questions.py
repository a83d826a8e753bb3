"""Practice inside the lessons."""

from collections.abc import Callable
from functools import partial
from random import Random

import ipywidgets as w

from ..board import drawing
from ..board.game import tidy
from ..board.strategies import contradiction
from ..language import Phrase, tr
from ..quiz.practice import QUESTIONS, RIDDLES, SUSPECTS, PaperStep
from ..rules import CLASSIC, Rules, score, to_list
from .frame import box, button, choose, dress, entry, friendly, row, say, show, spoken
from .signatures import with_help

_SIDES = {"Code": Phrase("Code"), "Tipp": Phrase("Tipp")}


@with_help(Phrase("Eine Frage, mit einer Erklärung zu jeder Antwort."))
@friendly
def frage(name: str) -> None:
    question, reply = choose(QUESTIONS, name), w.HTML()

    def pick(option: str) -> None:
        right = option == question.right
        picture = f"<div>{drawing.pairs_picture(*question.pegs)}</div>" if right and question.pegs else ""
        title = tr("✓ Richtig!") if right else tr("✗ Noch nicht.")
        reply.value = box("good" if right else "bad", title, question.options[option], html=picture)

    say(
        "info",
        question.text,
        html=f"<div>{drawing.pairs_picture(question.pegs[0], question.pegs[1], {})}</div>" if question.pegs else "",
    )
    options = Random(name).sample(list(question.options), len(question.options))
    show(row([button(option, partial(pick, option)) for option in options]), reply)


def _ask_for_code(rules: Rules, respond: Callable[[str], str]) -> None:
    reply = w.HTML()

    def answer(text: str) -> None:
        objection = rules.objection(tidy(text))
        reply.value = box("open", objection) if objection else respond(tidy(text))

    show(entry(tr("Deine Antwort"), tr("4 Ziffern und Enter"), answer, answer), reply)


@with_help(Phrase("Finde einen Tipp, bei dem eine fehlerhafte Funktion falsch zählt."))
@friendly
def entlarve(name: str) -> None:
    rules, secret, fault, cause = choose(SUSPECTS, name)

    def respond(guess: str) -> str:
        got, due = fault.scorer(to_list(secret), to_list(guess)), score(secret, guess)
        picture = drawing.comparison(to_list(secret), to_list(guess), due, got, who=name.title())
        if got == due:
            return box(
                "open",
                tr("Bei {guess} zählt {name} richtig.", guess=guess, name=name.title()),
                tr("Probiere eine andere Art Tipp."),
                html=picture,
            )
        return box("good", tr("✓ Entlarvt!"), str(cause), html=picture)

    task = tr(
        "Die Funktion von {name} hat einen Fehler. Finde einen Tipp, bei dem sie falsch zählt.", name=name.title()
    )
    code = tr("Der Code ist {pegs}", pegs=drawing.pegs(secret))
    say("info", task, html=f"<div>{code}</div>")
    _ask_for_code(rules, respond)


@with_help(Phrase("Genau ein Code passt zu allen Reihen."))
@friendly
def raetsel(nummer: int) -> None:
    rows = choose(RIDDLES, nummer)

    def respond(code: str) -> str:
        if (number := contradiction(code, rows)) is None:
            return box("good", tr("✓ Richtig, der Code ist {code}!", code=code))
        red, white = score(code, rows[number][0])
        return box(
            "bad",
            tr("✗ Noch nicht."),
            tr(
                "Beim Code {code} hätte Reihe {number} {red} rot und {white} weiss.",
                code=code,
                number=number + 1,
                red=red,
                white=white,
            ),
        )

    lines = [f"<div>{n}. {drawing.pegs(guess)} {drawing.pins(*pins)}</div>" for n, (guess, pins) in enumerate(rows, 1)]
    say(
        "info",
        tr("Rätsel {number}: Genau ein Code passt zu allen Reihen. Welcher?", number=nummer),
        html="".join(lines),
    )
    _ask_for_code(CLASSIC, respond)


@with_help(Phrase('Bilde die Paare von Hand, zum Beispiel `paare_bilden("3312", "3333")`.'))
@friendly
def paare_bilden(code: str, tipp: str) -> None:
    if objection := CLASSIC.objection(str(code)) or CLASSIC.objection(str(tipp)):
        raise ValueError(objection)
    say("info", *pairing_task(str(code), str(tipp)))
    show(PairingView(PaperStep(str(code), str(tipp))))


def pairing_task(secret: str, guess: str) -> tuple[str, str]:
    how = tr("Klicke auf eine Ziffer im Tipp und dann auf ihr Gegenstück im Code.")
    return tr("Code {code}, Tipp {guess}", code=secret, guess=guess), how


class PairingView(w.VBox):
    def __init__(self, step: PaperStep) -> None:
        self.step = step
        self.picked: dict[str, int] = {}
        self.rows = {side: [button("", partial(self.pick, side, p)) for p in range(4)] for side in _SIDES}
        self.picture, self.message = w.HTML(), w.HTML()
        lines = [
            row([w.HTML(str(_SIDES[side]), layout={"width": "52px"}), *pegs]).add_class(f"mm-{side}")
            for side, pegs in self.rows.items()
        ]
        finish = w.HBox([button(tr("Mehr Paare gibt es nicht"), self.finish, "primary")])
        super().__init__([row([w.VBox(lines).add_class("mm-card"), self.picture]), finish, self.message])
        self.draw()

    def pick(self, side: str, place: int) -> None:
        self.picked[side] = place
        if side == "Code":
            self.message.value = spoken(tr("Du hast im Code Stelle {place} gewählt.", place=place + 1))
        else:
            self.message.value = spoken(tr("Du hast im Tipp Stelle {place} gewählt.", place=place + 1))
        if len(self.picked) == 2:
            try:
                self.step.join(self.picked.pop("Tipp"), self.picked.pop("Code"))
                red, white = self.step.pins
                self.message.value = spoken(
                    tr("Das Paar gilt. Du hast {red} rot und {white} weiss.", red=red, white=white)
                )
            except ValueError as objection:
                self.message.value = box("bad", str(objection))
        self.draw()

    def finish(self) -> None:
        red, white = self.step.pins
        right = box(
            "good",
            tr("✓ Richtig: {red} rot und {white} weiss.", red=red, white=white),
            tr("Was übrig bleibt, bekommt keinen Stift."),
        )
        self.message.value = (
            right if self.step.done else box("bad", tr("Es gibt noch ein Paar. Schau dir den Rest an."))
        )

    def draw(self) -> None:
        step = self.step
        for side, code, used in (("Code", step.secret, step.pairs.values()), ("Tipp", step.guess, step.pairs)):
            for place, widget in enumerate(self.rows[side]):
                marks, widget.tooltip = [], tr("{row}, Stelle {place}", row=_SIDES[side], place=place + 1)
                if place in used:
                    marks.append("mm-used")
                    widget.tooltip = tr("{row}, Stelle {place}, vergeben", row=_SIDES[side], place=place + 1)
                if self.picked.get(side) == place:
                    marks.append("mm-picked")
                dress(widget, code[place], *marks)
        self.picture.value = (
            f"&nbsp; {drawing.pairs_picture(step.secret, step.guess, step.pairs)} {drawing.pins(*step.pins)}"
        )
