"""`selbsttest`: the verdict on an exercise, and tools to look into a fault."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

import ipywidgets as w

from .. import course
from ..board import drawing
from ..checks.findings import Finding, Function
from ..checks.scorer import pins_of
from ..course.exercise import Exercise
from ..language import Phrase, tr
from ..quiz.excerpts import listings_of_program
from ..quiz.listing import listing_of
from ..rules import Rules, score, to_list, to_text
from ..running.records import SCRIPT
from ..saved import counts
from ..saved.answers import with_brought
from ..saved.copies import course_folder
from ..slips.search import Repair
from ..source.notebooks import Cell
from ..source.programs import PROGRAMS, programs_in
from ..source.statements import as_python
from ..verdict.examiner import Verdict
from ..verdict.in_process import check_program, loaded, self_check
from . import cells
from .frame import box, button, friendly, row, say, show
from .hints import found_slips
from .signatures import callers_namespace, with_help
from .stepper import Stepper
from .understanding import OwnCodeQuiz

_RUN_IT = Phrase("Klicke in die Zelle mit deiner Antwort und drücke Shift + Enter.")
_UNSOLVED = ("failed", "not_attempted")


@with_help(Phrase('Prüft deine Funktion, zum Beispiel `selbsttest("code_1")`.'))
@friendly
def selbsttest(uebung: str) -> None:
    namespace, page = callers_namespace(), cells.on_the_page()
    if isinstance(uebung, str) and uebung in PROGRAMS:
        return _check_whole_program(uebung, page, namespace)
    exercise = course.find(uebung)
    judged = with_brought(exercise, page or cells.as_last_run(exercise.id, exercise.function, namespace))
    verdict = self_check(exercise, judged)
    name, answer, finding = exercise.function, verdict.answer, verdict.finding
    found_slips.pop(exercise.id, None)
    if not answer or not answer.attempted:
        how = tr("Ersetze `raise NotImplementedError()` durch deine Lösung und lass den Namen stehen.")
        missing = (
            tr("Wir finden keine Lösung.")
            if name == SCRIPT
            else tr("Wir finden noch keine Lösung für `{name}`.", name=name)
        )
        return say("open", tr("○ Noch nicht gelöst"), missing, how, "" if page else str(_RUN_IT))
    counts.note_self_check(course_folder(), exercise.id)
    after = "" if page else _as_last_run(answer.source)
    if not finding and answer.home is not None and (line := cells.error_above(name, judged[answer.home])):
        # It costs no points, as the function does not need that line. But the pupil's own calls would miss it.
        text = tr(
            "`{name}` besteht alle Tests. Python kommt aber nicht bis zum `def`, sondern nur bis hier: `{line}`",
            name=name,
            line=line,
        )
        advice = tr("Korrigiere oder lösche diese Zeile. Führe dann die Zelle nochmals aus.")
        return say("bad", tr("✗ Deine Zelle bricht ab"), text, advice, html=after)
    if page and name != SCRIPT and not answer.syntax and not cells.is_in_the_kernel(answer, namespace):
        text = tr("Geprüft wurde, was in der Zelle steht. Python kennt diese Fassung aber noch nicht.")
        after = _paragraph(tr("Führe deine Zelle aus."), f"{text} {_RUN_IT}")
    if not finding:
        title = tr("✓ Richtig! `{name}` besteht alle Tests.", name=name)
        say(
            "good",
            tr("✓ Richtig! Dein Programm besteht alle Tests.") if name == SCRIPT else title,
            verdict.remark,
            html=after,
        )
        if listing := listing_of(answer.source, exercise):
            show(OwnCodeQuiz(lambda _: listing))
        return
    if earlier := _unsolved_helper(exercise, answer.source, judged):
        text = tr("Deine Lösung braucht sie. Ein Fehler dort kostet hier keine Punkte.") + f" {finding.message}"
        return say("open", tr("○ Löse zuerst die Übung «{title}».", title=earlier.title), text, html=after)
    _say_fault(exercise.id, verdict, finding, after)
    if (finding.arguments is not None or finding.invocation) and not finding.earlier and answer.pieces:
        show(Workbench(loaded(exercise, answer)[0], finding, exercise.repeats))


def _unsolved_helper(exercise: Exercise, source: str, judged: list[Cell]) -> Exercise | None:
    """The grader puts the model answer in its place, and pupils do not have that."""
    others = [*course.EXERCISES.values(), *course.UNGRADED.values()] if exercise.is_own and not exercise.given else []
    used = {*re.findall(r"(\w+)\(", source), *exercise.examples.functions} - {exercise.function}
    latest = {one.function: one for one in others if one.function in used and one.lesson <= exercise.lesson}
    return next((one for one in latest.values() if self_check(one, judged).status in _UNSOLVED), None)


def _check_whole_program(id: str, page: list[Cell] | None, namespace: dict[str, Any]) -> None:
    if not (source := programs_in(page or cells.as_last_run(id, "", namespace)).get(id)):
        run_it = tr("Führe zuerst die Zelle mit deinem Programm aus. Wenn es nach einem Tipp fragt, gib `stopp` ein.")
        return say(
            "open",
            tr("○ Noch nicht gelöst"),
            tr("Schreibe zuerst dein Programm in die Zelle darüber.") if page else run_it,
        )
    verdict, after = check_program(source, PROGRAMS[id]), "" if page else _as_last_run(source)
    if verdict.finding:
        return _say_fault("", verdict, verdict.finding, after)
    say("good", tr("✓ Richtig! Dein Programm besteht alle Tests."), verdict.remark, html=after)
    source = as_python(source)
    show(OwnCodeQuiz(lambda bench: next(iter(listings_of_program(bench, source, id, PROGRAMS[id])), None)))


def _as_last_run(source: str) -> str:
    look = "margin:6px 0;line-height:1.4;max-height:16em;overflow:auto"
    code = f'<pre tabindex="0" style="{look}">{escape(source)}</pre>'
    return _paragraph("", tr("Geprüft wurde diese Fassung, die du zuletzt ausgeführt hast:")) + code


def _say_fault(hints: str, verdict: Verdict, finding: Finding, after: str) -> None:
    """`hints` is the id of the exercise whose hints may show the change."""
    html = _evidence(finding)
    tone, title = (
        ("bad", tr("✗ Noch nicht richtig")) if verdict.can_be_mended else ("open", tr("? Das konnten wir nicht prüfen"))
    )
    if verdict.repair and verdict.repair.is_right:
        title, html = tr("✗ Fast richtig"), html + _paragraph(tr("Es fehlt wenig:"), _where(verdict.repair))
        if hints:
            found_slips[hints] = verdict.repair.slips
            advice = tr("Führe die Zelle mit `hinweis` aus. Dort steht auch «Die Änderung».")
            html += _paragraph(tr("Findest du es nicht?"), advice)
    say(tone, title, finding.message, html=html + after)


def _evidence(finding: Finding) -> str:
    picture = drawing.transcript(finding.transcript) if finding.transcript else ""
    if example := finding.counterexample:
        picture = drawing.comparison(example.code, example.tipp, example.expected, example.got)
    return picture + _paragraph(tr("Denk nach:"), finding.advice)


def _paragraph(title: str, text: str) -> str:
    return f'<div style="margin-top:4px"><b>{title}</b> {drawing.markup(text)}</div>'


def _where(repair: Repair) -> str:
    """The line, but not what to do with it."""
    changes = [change for slip in repair.slips for change in slip.changes]
    first = changes[0]
    if first.before.strip():
        place = tr("Schau dir Zeile {number} genau an: `{line}`", number=first.number, line=first.before.strip())
    elif first.number == 1:
        place = tr("Zuoberst in der Zelle fehlt eine Zeile.")
    else:
        place = tr("Nach Zeile {number} fehlt eine Zeile.", number=first.number - 1)
    return place if len(changes) == 1 else tr("Es sind {places} Stellen.", places=len(changes)) + f" {place}"


class Workbench(w.VBox):
    """Try other pairs on a scorer, and step through the call."""

    def __init__(self, function: Function, finding: Finding, repeats: bool) -> None:
        self.arguments: Sequence[Any] = finding.invocation or finding.arguments or []
        self.function = function
        self.stepper, self.result, self.fields = w.VBox(), w.HTML(), list[w.Text]()
        controls = [button(tr("Schritt für Schritt zuschauen"), self.step)]
        if finding.counterexample:
            self.rules = Rules(len(finding.counterexample.code), "123456789", repeats)
            for label, code in zip((tr("Code"), tr("Tipp")), finding.arguments or [], strict=True):
                field = w.Text(to_text(code), description=label, style={"description_width": "54px"})
                field.layout.width = "154px"
                field.observe(self.compare, "value")
                self.fields.append(field)
            controls.append(row([w.HTML("&nbsp; " + tr("Probiere andere Zahlen:")), *self.fields]))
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
        title = tr("Hier stimmen die Zahlen.") if got == due else tr("Hier stimmen die Zahlen nicht.")
        title = fault.message if fault else title
        self.result.value = box(
            "good" if got == due else "bad", title, html=drawing.comparison(secret, guess, due, got)
        )
        if self.stepper.children:
            self.step()

    def step(self) -> None:
        self.stepper.children = [Stepper(self.function, self.arguments)]
