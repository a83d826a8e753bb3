"""Lets pupils watch one call of their own function, line by line."""

import linecache
from collections.abc import Sequence
from html import escape
from typing import Any, cast

import ipywidgets as w

from ..board import drawing
from ..checks.assert_findings import ending, tried
from ..checks.findings import Function
from ..language import tr
from ..running.records import SCRIPT, Invocation
from ..running.runner import Runner
from .frame import box, button, named, row, spoken

MOST_STEPS = 300
_MARK = "background:rgba(255,200,0,.35);"


class Stepper(w.VBox):
    def __init__(self, function: Function, arguments: Sequence[Any]) -> None:
        """An Invocation may stand in place of the arguments."""
        runner = cast(Runner, function.subject)
        if isinstance(arguments, Invocation):
            self.steps, outcome = runner.steps_of(arguments, MOST_STEPS)
            heading, self.ending = tried(arguments), ending(arguments, outcome)
        else:
            self.steps, outcome = runner.steps(function.name, arguments, MOST_STEPS)
            heading = tr("Der Aufruf {call}.", call=function.written(arguments))
            fault = function.no_result(arguments, outcome)
            self.ending = fault.message if fault else tr("Die Funktion gibt `{value}` zurück.", value=outcome.shown)
        if len(self.steps) == MOST_STEPS:
            self.ending = tr("Hier siehst du nur die ersten {most} Schritte.", most=MOST_STEPS) + f" {self.ending}"
        self.slider = named(w.IntSlider(min=0, max=max(len(self.steps) - 1, 0), readout=False), tr("Schritt"))
        self.slider.observe(lambda _: self.draw(), "value")
        self.picture = w.HTML()
        back, forth = (
            button(tr("◀ Zurück"), lambda: self.move(-1)),
            button(tr("Weiter ▶"), lambda: self.move(1), "primary"),
        )
        legend = tr("Die Zeile mit ▶ ist als Nächstes dran. Ein Wert mit ← ist neu.")
        title = w.HTML(drawing.markup(f"{heading} {legend}"))
        super().__init__([title, row([back, forth, self.slider]), self.picture])
        self.add_class("mm-card")
        self.draw()

    def move(self, by: int) -> None:
        self.slider.value += by

    def draw(self) -> None:
        if not self.steps:
            self.picture.value = box("open", self.ending)
            return
        number = self.slider.value
        step, before, last = self.steps[number], self.steps[max(number - 1, 0)], number == self.slider.max
        visited = [other.number for other in self.steps if other.file == step.file]
        lines = linecache.getlines(step.file)
        first = max((n for n in range(1, min(visited)) if "".join(lines[n - 1 : n]).startswith("def ")), default=1)
        end = next((n for n, line in enumerate(lines) if n >= max(visited) and line[:1].strip()), len(lines))
        first, end = (1, len(lines)) if step.file.startswith(SCRIPT) else (first, end)
        code = "".join(_code_line(n, line, n == step.number) for n, line in enumerate(lines[first - 1 : end], first))
        new = {name: value[1] for name, value in step.variables.items() if before.variables.get(name) != value}
        variables = "".join(_variable_row(name, value, name in new) for name, value in step.variables.items())
        position = tr("Schritt {number} von {count}", number=number + 1, count=len(self.steps))
        line = linecache.getline(step.file, step.number).strip()
        in_words = [
            f"{position}.",
            *(tr("{name} ist jetzt {value}.", name=name, value=written) for name, written in new.items()),
            tr("Zeile {number} ist dran: {line}", number=step.number, line=line),
        ]
        self.picture.value = (
            f'<div>{position}</div><div style="display:flex;flex-wrap:wrap;gap:24px">'
            f'<pre style="margin:0;white-space:pre-wrap;line-height:1.5;font-size:14px">{code}</pre>'
            f'<table class="mm-variables" style="align-self:start">{variables}</table></div>'
        ) + (spoken(" ".join(in_words)) + (box("info", self.ending) if last else ""))


def _code_line(number: int, line: str, is_next: bool) -> str:
    css_class, style, sign = ("mm-now", _MARK, "▶") if is_next else ("", "", " ")
    return f'<div class="{css_class}" style="{style}">{sign}{number:>3}  {escape(line.rstrip())}</div>'


def _variable_row(name: str, value: tuple[Any, str], has_changed: bool) -> str:
    style, sign = (_MARK, "←") if has_changed else ("", "")
    return f'<tr style="{style}"><td><code>{escape(name)}</code></td><td>{_drawn(*value)}</td><td>{sign}</td></tr>'


def _drawn(value: Any, written: str) -> str:
    if type(value) is list and 0 < len(value) <= 9 and all(type(item) is int and -9 <= item <= 99 for item in value):
        return drawing.pegs(value, 24)
    return escape(written)
