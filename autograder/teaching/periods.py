"""One page for each period: the teacher's cells of the solution notebooks, with a timing made from the other cells."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from mastermind_kurs.language import Phrase, any_of, tr
from mastermind_kurs.source.notebooks import cells_of
from mastermind_kurs.source.programs import is_short_way

from ..model.course import BONUS, Lesson
from ..model.teachers_cells import begins_a_period, heading_of, is_in_the_middle
from ..reports import pages
from . import timing
from .timing import Section

_MARKDOWN = MarkdownIt("js-default").disable("image")  # HTML stays text, and the page loads nothing
_GOAL = Phrase("**Ziel:**")
_FIRST = Phrase("**Zuerst:**")  # work outside the lesson, with its minutes
_ANSWER = Phrase("Antwort")
_WITHOUT_A_CELL = Phrase("""{goal}

### Fragen für alle, die feststecken

{questions}

### Schlussfrage

Erkläre der Person neben dir, was du heute gelernt hast. Was ist dir noch unklar?

### Dieses Blatt ergänzen

In `solutions/{lesson}.ipynb` steht keine Textzelle mit der Überschrift «Für die Lehrperson». Darum ist die Lektion hier
nach ihrer Länge aufgeteilt. Füge eine solche Zelle dort ein, wo eine Stunde beginnt: Ihr Text kommt auf dieses Blatt.
""")


@dataclass
class Sheet:
    """A period's page, or a «Beiblatt», which has no sections."""

    title: str
    text: str  # Markdown
    lesson: Lesson
    sections: list[Section] = field(default_factory=list)
    label: str = field(default_factory=lambda: tr("Beiblatt"))

    @property
    def minutes(self) -> int:
        """Of the pupils' work."""
        return round(sum(section.minutes for section in self.sections))


class Row(NamedTuple):
    """Of the timing. What is optional has no minutes."""

    title: Markup
    start: int | None = None
    end: int | None = None


class Part(NamedTuple):
    """What stands under a heading of the teacher's text. A question's answer is folded away on the screen."""

    title: str
    html: Markup
    answer: Markup = Markup()


def sheets(lessons: list[Lesson]) -> list[Sheet]:
    """A period lasts until the next begins, which may be in a later lesson."""
    periods: list[Sheet] = []
    others: list[Sheet] = []
    first, goal = _line(_FIRST), _line(_GOAL)
    for lesson in lessons:
        cells = cells_of(lesson.notebook)  # `lesson.cells` has none of the teacher's text
        written = {
            number: Sheet(heading["title"].strip() or lesson.title, cell.source.lstrip()[heading.end() :], lesson)
            for number, cell in enumerate(cells)
            if (heading := heading_of(cell))
        }
        others += [sheet for number, sheet in written.items() if not begins_a_period(cells[number])]
        begun = {n if is_in_the_middle(n, cells) else 0: one for n, one in written.items() if begins_a_period(cells[n])}
        if not begun:  # the short way stands in for other lessons, so it is no further period
            periods += [] if is_short_way(cells) else _by_length(lesson, timing.sections(lesson))
            continue
        if above := min(begun):
            if periods and periods[-1].lesson.assignment == lesson.assignment:
                periods[-1].sections += timing.sections(lesson, 0, above)
            else:
                periods += _by_length(lesson, timing.sections(lesson, 0, above))
        for start, end in pairwise([*begun, len(cells)]):
            sheet = begun[start]
            sheet.sections = [*map(Section, first.findall(sheet.text)), *timing.sections(lesson, start, end)]
            sheet.text = first.sub("", sheet.text if goal.search(sheet.text) else f"{_goal(lesson)}\n\n{sheet.text}")
            periods.append(sheet)
    periods.sort(key=lambda period: period.lesson.assignment == BONUS)
    numbers: Counter[Phrase] = Counter()
    for period in periods:
        label = Phrase("Zusatz {number}") if period.lesson.assignment == BONUS else Phrase("Stunde {number}")
        numbers[label] += 1
        period.label = label.format(number=numbers[label])
    return periods + others


def _line(marker: Phrase) -> re.Pattern[str]:
    return re.compile(rf"(?m)^{any_of(marker)} *(.*)")


def _goal(lesson: Lesson) -> str:
    goal = _line(_GOAL)
    return next((found[0] for cell in lesson.cells if not cell.is_code and (found := goal.search(cell.source))), "")


def _by_length(lesson: Lesson, sections: list[Section]) -> list[Sheet]:
    """Even shares. One period that is a little too full serves better than two that are half empty."""
    total, before = sum(section.minutes for section in sections), 0.0
    count = max(1, math.ceil(total / timing.PERIOD))
    shares: dict[int, list[Section]] = {}
    for section in sections:  # each goes where its middle falls
        share = min(int((before + section.minutes / 2) * count / max(total, 1)), count - 1)
        shares.setdefault(share, []).append(section)
        before += section.minutes
    found = []
    for number, own in enumerate(shares.values(), 1):
        exercises = [one for one in lesson.declarations if one.hints and any(one.id in s.answers for s in own)]
        questions = "\n".join(f"- **{one.title}:** {one.hints[0]}" for one in exercises)
        questions = questions or tr("Was hast du erwartet, und was ist stattdessen passiert?")
        text = _WITHOUT_A_CELL.format(goal=_goal(lesson), questions=questions, lesson=lesson.id)
        title = tr("{lesson}, Teil {number}", lesson=lesson.title, number=number) if len(shares) > 1 else lesson.title
        found.append(Sheet(title, text, lesson, own))
    return found


def rows(period: Sheet) -> list[Row]:
    """Each section ends on the nearest whole minute, so that the rounding does not add up."""
    found, clock = [Row(escape(tr("Einstieg")), 0, timing.OPENER)], float(timing.OPENER)
    for section in period.sections:
        title = Markup(_MARKDOWN.renderInline(timing.stated().sub("", section.title)))
        found.append(Row(title) if section.is_optional else Row(title, round(clock), round(clock + section.minutes)))
        clock += section.minutes
    end = max(round(clock), timing.PERIOD - timing.CLOSING)
    if end > round(clock):
        found.append(Row(escape(tr("Reserve")), round(clock), end))
    return [*found, Row(escape(tr("Schlussfrage und Abgabe")), end, end + timing.CLOSING)]


def _parts(text: str) -> list[Part]:
    """The first has no title."""
    tokens = _MARKDOWN.parse(text)
    starts = [n for n, token in enumerate(tokens) if token.type == "heading_open" and token.level == 0]
    found: list[Part] = []
    for start, end in pairwise([-3, *starts, len(tokens)]):  # a heading is three tokens: open, its text, close
        title = tokens[start + 1].content if start >= 0 else ""
        html = Markup(_MARKDOWN.renderer.render(tokens[start + 3 : end], _MARKDOWN.options, {}))
        is_an_answer = title in _ANSWER.in_every_language()
        found.append(found.pop()._replace(answer=html) if is_an_answer else Part(title, html))
    return found


def page(lessons: list[Lesson]) -> str:
    """One HTML document that needs no other file."""

    def parts(sheet: Sheet) -> list[Part]:
        text = sheet.text
        for exercise in (one for lesson in lessons for one in lesson.declarations):
            text = exercise.with_tries(text)
        return _parts(text)

    return pages.render("periods.html", sheets=sheets(lessons), rows=rows, parts=parts, rule=timing)
