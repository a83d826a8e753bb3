"""«Verstehst du dein Programm?»: after a green self-check, a question like those on the teacher's sheet."""

from collections.abc import Callable
from html import escape
from random import Random

import ipywidgets as w

from ..checks.findings import Function
from ..language import Phrase, tr
from ..quiz.bench import Bench
from ..quiz.choice import for_practice
from ..quiz.listing import Listing
from ..quiz.question import CodeQuestion
from ..running.runner import Runner
from ..verdict.in_process import PATIENCE
from .frame import box, button, entry, row
from .stepper import Stepper

TITLE = Phrase("Verstehst du dein Programm?")


class OwnCodeQuiz(w.VBox):
    def __init__(self, find_listing: Callable[[Bench], Listing | None]) -> None:
        """The listing is looked for only on request, so that the verdict does not wait for it."""
        self.find_listing, self.rng = find_listing, Random()
        self.runner = Runner({"__name__": "__main__"}, patience=PATIENCE)
        self.reply, self.explanation = w.HTML(), w.VBox()
        super().__init__([row([button(str(TITLE), self.ask)])])

    def ask(self) -> None:
        self.reply.value, self.explanation.children = "", ()
        listing = self.find_listing(bench := Bench(self.runner))
        if not listing or not (question := for_practice(bench, listing, self.rng)):
            advice = tr("Erkläre es dafür jemandem neben dir, Zeile für Zeile.")
            self.children = [w.HTML(box("open", tr("Zu diesem Programm finden wir keine gute Frage."), advice))]
            return
        numbered = "\n".join(f"{number:>2}  {line}" for number, line in enumerate(listing.shown, 1))
        code = f'<pre style="margin:8px 0;line-height:1.4;font-size:14px">{escape(numbered)}</pre>'

        def check(text: str) -> None:
            self.check(question, text)

        # Clicking «Prüfen» takes the focus from the field, which hands the answer over.
        controls = [
            entry(tr("Deine Antwort"), tr("deine Antwort"), check, check),
            button(tr("Prüfen"), lambda: None, "primary"),
        ]
        controls += [button(tr("Zeig es mir"), lambda: self.explain(question)), button(tr("Andere Frage"), self.ask)]
        self.children = [
            w.HTML(box("info", str(TITLE), question.text, html=code)),
            row(controls),
            self.reply,
            self.explanation,
        ]

    def check(self, question: CodeQuestion, text: str) -> None:
        if question.accepts(text):
            self.reply.value = box("good", tr("✓ Richtig: `{solution}`", solution=question.solution))
        else:
            advice = tr("Geh das Programm auf Papier Zeile für Zeile durch. Mit «Zeig es mir» siehst du jeden Schritt.")
            self.reply.value = box("bad", tr("✗ «{text}» stimmt noch nicht.", text=text), advice)

    def explain(self, question: CodeQuestion) -> None:
        edited = tr("Du siehst hier das geänderte Programm. `pass` heisst «nichts tun».") if question.edited else ""
        self.reply.value = box("info", tr("Die Antwort ist `{solution}`.", solution=question.solution), edited)
        listing, situation = question.run.listing, question.run.situation
        Bench(self.runner).load(question.edited or listing.code, situation)
        self.explanation.children = [Stepper(Function(self.runner, listing.function), situation.arguments)]
