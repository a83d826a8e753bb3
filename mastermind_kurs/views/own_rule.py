"""`regel_testen`: pupils try a counting rule of their own on hard cases. A method shows only after a real attempt."""

import ipywidgets as w

from ..board import drawing
from ..language import Phrase, tr
from ..quiz.practice import HARD_CASES, PaperStep
from ..rules import Pins
from .frame import box, button, named, row, show
from .questions import PairingView, pairing_task
from .signatures import with_help

# After this many different wrong answers, trying further numbers is guessing, so the method is offered.
_MISSES_BEFORE_HELP = 3
_WORDS_OF_A_RULE = 6  # different ones. Nobody judges the rule, but «weiss nicht» is none
_TO_PRACTISE = (("3312", "3333"), ("4546", "5544"))


@with_help(Phrase("Probiere deine eigene Regel an schwierigen Fällen aus."))
def regel_testen() -> None:
    show(RuleTrial())


class RuleTrial(w.VBox):
    def __init__(self) -> None:
        self.number, self.misses, self.method = 0, set[tuple[int, int, int]](), Method()
        self.task, self.reply, self.controls = w.HTML(), w.HTML(), row([])
        self.red, self.white = (
            w.Dropdown(
                options=range(5), description=name, style={"description_width": "50px"}, layout={"width": "130px"}
            )
            for name in (tr("rot"), tr("weiss"))
        )
        self.check_button = button(tr("Prüfen"), self.check, "primary")
        self.next_button = button(tr("Nächster Fall"), self.go_on, "primary")
        super().__init__([self.task, self.controls, self.reply, self.method])
        self.pose()

    def pose(self) -> None:
        case = HARD_CASES[self.number]
        title = tr(
            "Fall {number} von {count}: Welche Stifte gibt deine Regel?", number=self.number + 1, count=len(HARD_CASES)
        )
        self.task.value = box("info", title, html=f"<div>{drawing.pairs_picture(case.secret, case.guess, {})}</div>")
        self.red.value = self.white.value = 0
        self.reply.value = ""
        self.controls.children = [self.red, self.white, self.check_button]

    def check(self) -> None:
        red, white = self.red.value, self.white.value
        if doubt := HARD_CASES[self.number].doubt_about(Pins(red, white)):
            next_step = tr("Verbessere zuerst die Regel auf deinem Blatt. Wende sie dann nochmals an.")
            self.reply.value = box(
                "bad", tr("✗ {red} rot und {white} weiss passt nicht.", red=red, white=white), doubt, next_step
            )
            self.misses.add((self.number, red, white))
            if len(self.misses) >= _MISSES_BEFORE_HELP:
                self.method.offer(for_a_rule=True)
        elif self.number + 1 < len(HARD_CASES):
            self.reply.value = box("good", tr("✓ {red} rot und {white} weiss passt.", red=red, white=white))
            self.controls.children = [self.next_button]
        else:
            last_step = tr("Hast du deine Regel unterwegs geändert? Dann schreibe sie jetzt nochmals sauber auf.")
            self.reply.value = box(
                "good",
                tr("✓ {red} rot und {white} weiss passt. Du hast alle Fälle gelöst!", red=red, white=white),
                last_step,
            )
            self.controls.children = []
            self.method.offer(for_a_rule=False)

    def go_on(self) -> None:
        if self.next_button in self.controls.children:  # the second half of a double click must not skip a case
            self.number += 1
            self.pose()


class Method(w.VBox):
    """Empty at first, then an offer, then the method with its practice."""

    children: list[w.Widget]

    def __init__(self) -> None:
        self.is_open, self.needs_a_rule, self.reply = False, True, w.HTML()
        # It sends its text when it loses the focus, and so before the click on the button.
        self.rule = w.Text(placeholder=tr("Meine Regel bisher: …"), continuous_update=False, layout={"width": "98%"})
        self.open_button = button(tr("Zeig mir eine Methode"), self.reveal)
        self.practise_button = button(tr("Methode üben"), self.practise)
        named(self.rule, tr("Deine Regel"))
        super().__init__()

    def offer(self, for_a_rule: bool) -> None:
        if self.is_open or for_a_rule and self.children:
            return
        self.needs_a_rule = for_a_rule
        if for_a_rule:
            how = tr("Schreibe in einem Satz, wie du bisher zählst. Dann kannst du dir eine Methode zeigen lassen.")
            self.children = [
                w.HTML(box("info", tr("Steckst du fest?"), how)),
                self.rule,
                row([self.open_button]),
                self.reply,
            ]
        else:
            how = tr("Behalte deine. Wenn du magst, vergleichst du sie mit einer anderen.")
            self.children = [w.HTML(box("info", tr("Es gibt mehrere richtige Regeln."), how)), row([self.open_button])]

    def reveal(self) -> None:
        if self.needs_a_rule and len(set(self.rule.value.lower().split())) < _WORDS_OF_A_RULE:
            how = tr("Wann gibt es bei dir Rot, und wann Weiss? Deine Regel darf noch falsch sein.")
            self.reply.value = box("open", tr("Schreibe zuerst einen ganzen Satz in das Feld."), how)
            return
        self.is_open, self.children = True, [w.HTML(_method()), row([self.practise_button])]

    def practise(self) -> None:
        views: list[w.Widget] = []
        for secret, guess in _TO_PRACTISE:
            views += [w.HTML(box("info", *pairing_task(secret, guess)))]
            views += [PairingView(PaperStep(secret, guess))]
        self.children = [self.children[0], *views]


def _method() -> str:
    steps = (
        (tr("Rote zählen:"), tr("Verbinde gleiche Ziffern, die genau übereinander stehen. Streiche beide durch."),
         drawing.pairs_picture("1213", "2211", {1: 1, 2: 2})),
        (tr("Rest sammeln:"), tr("Schreibe auf, was oben übrig ist und was unten übrig ist."),
         drawing.pairs_picture("13", "21", {})),
        (tr("Weisse abstreichen:"),
         tr("Suche im Rest nach gleichen Ziffern, eine oben und eine unten. Streiche jedes Paar durch."),
         drawing.pairs_picture("13", "21")),
    )  # fmt: skip
    html = "".join(
        f'<div style="margin-top:10px"><b>{number}. {title}</b> {text}</div><div>{picture}</div>'
        for number, (title, text, picture) in enumerate(steps, 1)
    )
    end = tr("Das gibt 2 rot und 1 weiss. Schreibe die drei Schritte auf dein Blatt. Löse damit oben die Fälle.")
    first = tr("Jede Ziffer gehört zu höchstens einem Paar. Schreibe den Tipp genau unter den Code.")
    return box("info", tr("Eine Methode"), first, html=f'{html}<div style="margin-top:10px">{end}</div>')
