"""`selbsttest`: the verdict on an exercise, and tools to look into a fault."""

import sys
from typing import Any

import ipywidgets as w

from .. import drawing, exercises
from ..checks.findings import Finding, Function
from ..checks.scorer import pins_of
from ..own_work import in_kernel, self_check, syntax_finding
from ..rules import Rules, score, to_list, to_text
from .cell_errors import broken_definitions
from .frame import box, button, friendly, row, say, show
from .stepper import Stepper


@friendly
def selbsttest(uebung: str) -> None:
    """Prüft deine Funktion, zum Beispiel `selbsttest("code_1")`."""
    exercise, namespace = exercises.find(uebung), sys._getframe(2).f_globals
    if crash := broken_definitions.get(exercise.function):
        return report(syntax_finding(crash))
    status, finding, remark = self_check(exercise, namespace)
    if finding is None:
        saving = "Speichere dein Notebook mit Ctrl + S (Mac: Cmd + S)."
        return say("good", f"✓ Richtig! `{exercise.function}` besteht alle Tests.", remark, saving)
    if status == "not_attempted":
        return say("open", "○ Noch nicht gelöst", finding.message, finding.advice)
    report(finding)
    if finding.arguments is not None:
        show(Workbench(in_kernel(exercise, namespace), finding, exercise.repeats))


def report(finding: Finding) -> None:
    picture = drawing.transcript(finding.transcript) if finding.transcript else ""
    if example := finding.counterexample:
        picture = drawing.comparison(example["code"], example["tipp"], example["expected"], example["got"])
    advice = f'<div style="margin-top:4px"><b>Denk nach:</b> {drawing.markup(finding.advice)}</div>'
    if finding.unclear:
        say("open", "? Das konnten wir nicht prüfen", finding.message, html=picture + advice)
    else:
        say("bad", "✗ Noch nicht richtig", finding.message, html=picture + advice)


class Workbench(w.VBox):
    """Try other pairs on a scorer, and step through the call."""

    def __init__(self, function: Function, finding: Finding, repeats: bool) -> None:
        self.function, self.arguments = function, finding.arguments or []
        self.stepper, self.result, self.fields = w.VBox(), w.HTML(), list[w.Text]()
        controls = [button("Schritt für Schritt zuschauen", self.step)]
        if finding.counterexample:
            self.rules = Rules(len(self.arguments[0]), "123456789", repeats)
            for label, code in zip(("Code", "Tipp"), self.arguments, strict=True):
                field = w.Text(to_text(code), description=label, style={"description_width": "40px"})
                field.layout.width = "140px"
                field.observe(self.compare, "value")
                self.fields.append(field)
            controls += [w.HTML("&nbsp; Probiere andere Zahlen:"), *self.fields]
        super().__init__([row(controls), self.result, self.stepper])

    def compare(self, _: Any) -> None:
        texts = [field.value.strip() for field in self.fields]
        if objection := self.rules.objection(texts[0]) or self.rules.objection(texts[1]):
            self.result.value = box("open", objection)
            return
        secret, guess = self.arguments = [to_list(text) for text in texts]
        outcome = self.function.call(secret, guess)
        got, due = pins_of(outcome.value), score(secret, guess)
        fault = self.function.no_result(self.arguments, outcome)
        title = (
            fault.message if fault else "Hier stimmen die Zahlen." if got == due else "Hier stimmen die Zahlen nicht."
        )
        self.result.value = box(
            "good" if got == due else "bad", title, html=drawing.comparison(secret, guess, due, got)
        )
        if self.stepper.children:
            self.step()

    def step(self) -> None:
        self.stepper.children = [Stepper(self.function, self.arguments)]
