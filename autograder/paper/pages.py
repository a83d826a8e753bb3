"""The sheets, their key, and both as JSON."""

import json
from collections.abc import Callable
from typing import Any

from mastermind_kurs.language import speaking, tr
from mastermind_kurs.quiz.question import Asks, CodeQuestion

from ..model.class_results import Results
from ..model.paper import DATA, KEY, SHEETS
from ..model.plain import plain
from ..reports.pages import macros, render
from .kept import Kept, KeptSheet
from .sheets import POINTS, Sheet


def _plain(question: CodeQuestion) -> dict[str, Any]:
    listing, situation = question.run.listing, question.run.situation
    entry = {
        "exercise": listing.exercise,
        "kind": question.kind,
        "text": question.text,
        "code": listing.code + situation.appendix,
        "call": question.run.call,
        "answer": question.answer,
        "situation": situation.key,
    }
    if question.kind in (Asks.VALUES, Asks.MOMENT):
        entry["variable"] = question.variable
    if question.kind is Asks.PART:
        entry["expression"] = question.variable
    if question.kind in (Asks.COUNT, Asks.MOMENT, Asks.PART, Asks.WITHOUT_LINE, Asks.CHANGED):
        entry["line"] = question.lines[0]
    return entry


def to_keep(sheet: Sheet, results: Results, series: int) -> KeptSheet:
    parts = macros("quiz_parts.html")
    with speaking(language := sheet.student.language):
        questions, html = list(map(_plain, sheet.questions)), parts.questions(sheet, results, series)
    return KeptSheet(sheet.student.id, questions, str(html), str(parts.answers(sheet)), language)


def _points_out_of(sheet: KeptSheet) -> str:
    with speaking(sheet.language):
        return tr("_____ von {most} Punkten", most=POINTS)


def files(results: Results, kept: Kept, without: list[str], label: Callable[[str], str]) -> dict[str, str]:
    values = {"results": results, "invented": results.invented, "kept": kept, "label": label}
    return {
        SHEETS: render("quiz.html", points_out_of=_points_out_of, **values),
        KEY: render("quiz_key.html", without=without, most=POINTS, **values),
        DATA: json.dumps(plain(kept), ensure_ascii=False, indent=1) + "\n",
    }
