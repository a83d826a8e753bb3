"""The class page and the feedback pages."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from statistics import mean
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from mastermind_kurs.board import drawing
from mastermind_kurs.checks.findings import Counterexample
from mastermind_kurs.language import language, plural_form, speaking, tr, tr_as

from ..model.class_results import Column, FileFate, Mark, Results, Student
from ..model.group import Shared
from ..model.numbers import number
from ..model.scales import Scale, find_scale
from ..model.summary import summary
from . import notes, wording

MOST_FAULTS = 6
# Two printed pages hold about 115 lines of text. The rest is for the heading, for page breaks and for wider fonts.
LINES_ON_A_SHEET = 100
LINE_WIDTH = 95  # characters


class CommonFault(NamedTuple):
    """For the projector, so nothing in it may come from a pupil's own text."""

    count_of_pupils: int
    title: str
    message: str
    counterexample: Counterexample | None
    next_step: str


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__name__.rpartition(".")[0]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    templates.policies["ext.i18n.trimmed"] = True
    templates.install_gettext_callables(  # type: ignore[attr-defined]
        tr, plural_form, newstyle=True, pgettext=tr_as
    )
    templates.filters |= {"n": number, "mark": wording.mark, "remark": wording.remark}
    # These four escape what they are given.
    templates.filters["slip"] = lambda slip: Markup(drawing.slip(slip.title, slip.changes))
    templates.filters["message"] = lambda text: Markup(drawing.markup(text))
    templates.filters["transcript"] = lambda turns: Markup(drawing.transcript(turns))
    templates.filters["picture"] = lambda e: Markup(drawing.comparison(e.code, e.tipp, e.expected, e.got))
    templates.globals |= {"wording": wording, "language": language, "in_language": _in_language}
    return templates


def _in_language(language: str, caller: Callable[[], str]) -> str:
    """`{% call in_language(…) %}`, for one pupil's part of a page."""
    with speaking(language):
        return caller()


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


def macros(template: str) -> Any:
    return _templates().get_template(template).module


def feedback(results: Results, students: list[Student]) -> str:
    """Each pupil's part is in their language. Around several, the page is the teacher's."""
    with speaking(students[0].language if len(students) == 1 else results.language):
        return render(
            "feedback.html",
            results=results,
            invented=results.invented,
            students=students,
            shown=_shown,
            opening=_opening,
            code_on_paper=_code_on_paper,
            counts_sheets=len(students) > 1,
        )


def _shown(results: Results, student: Student) -> list[tuple[Column, Mark]]:
    """A bonus exercise appears only if the pupil or the teacher did something about it."""
    titles = results.titles
    columns = [replace(column, title=titles[column.id]) for column in results.exercises]
    marks = [(column, student.exercises[column.id]) for column in columns if column.id in student.exercises]
    return [
        (column, mark) for column, mark in marks if not column.bonus or mark.code or mark.overridden or mark.comment
    ]


def _opening(results: Results, student: Student) -> list[tuple[str, str]]:
    """Members of a group who are marked differently find theirs in Moodle's comment."""
    return [] if isinstance(student, Shared) else summary(student, results.titles).lines


def _code_on_paper(student: Student, opening: list[tuple[str, str]], marks: list[tuple[Column, Mark]]) -> set[str]:
    """The wrong exercises whose code still fits on the pupil's one sheet, the shortest first."""
    room: float = LINES_ON_A_SHEET - _lines(student.closing_remark, *student.other_comments.values())
    room -= _lines(*(text for _, text in opening), width=LINE_WIDTH - 15) + 1
    room -= sum(_lines_without_code(mark) for _, mark in marks)
    wrong = {column.id: _lines(mark.code) + 1 for column, mark in marks if mark.code and mark.status != "passed"}
    chosen = set()
    for id in sorted(wrong, key=wrong.__getitem__):
        room -= wrong[id]
        if room >= 0:
            chosen.add(id)
    return chosen


def _lines_without_code(mark: Mark) -> float:
    """An estimate of a printed card's height, in lines of text."""
    lines = 1.7 + _lines(mark.comment) + mark.overridden + mark.mended
    if mark.status == "passed":
        return lines
    lines += _lines(mark.message, mark.next_step) + (6 if mark.counterexample else 0)
    lines += sum(_lines(row.title, reason) for row, reason in wording.with_reasons(mark) if not row.costs_nothing)
    lines += sum(2 + 2 * len(slip.lines) for slip in mark.slips)
    if mark.transcript:  # in three columns
        lines += 3 + _lines("".join(f"{output}{typed}\n" for output, typed in mark.transcript), width=30) / 3
    return lines


def _lines(*texts: str, width: int = LINE_WIDTH) -> int:
    return sum(1 + len(line) // width for text in texts for line in text.splitlines())


def card(column: Column, mark: Mark) -> str:
    """One exercise, as the feedback shows it."""
    return str(macros("exercise.html").card(column, mark))


def _common_faults(results: Results) -> list[CommonFault]:
    groups = defaultdict(list)
    # A fault is told in the words of the first who has it, so those in the class's language come first.
    for student in sorted(results.students, key=lambda one: one.language != results.language):
        for id, mark in student.exercises.items():
            if mark.status == "failed" and _in_our_words(mark):
                groups[id, mark.diagnosis].append(mark)
    titles, faults = results.titles, []
    for (id, _), marks in sorted(groups.items(), key=lambda group: -len(group[1]))[:MOST_FAULTS]:
        mark = marks[0]
        next_step = "" if mark.crashed else mark.next_step
        faults.append(CommonFault(len(marks), titles[id], _in_our_words(mark), mark.counterexample, next_step))
    return faults


def _in_our_words(mark: Mark) -> str:
    """Most messages quote what the code printed or returned. One about two wrong numbers does not."""
    if mark.slips:
        return tr("Flüchtigkeitsfehler: {slip}.", slip=mark.slips[0].title)
    if mark.counterexample and mark.counterexample.got:
        return mark.message
    unmet = [row.title for row in mark.rubric if row.state in ("failed", "unjudged")]
    return tr("Noch nicht erfüllt: {rubric_line}.", rubric_line=unmet[0]) if unmet else ""


def fates(files: list[FileFate]) -> str:
    return str(macros("files.html").fates(files))


def _spread(scale: Scale, grades: list[float]) -> list[tuple[str, int, bool]]:
    """Each bar's label, its height, and whether it passes."""
    step = 10 if scale.in_percent else 0.5 if scale.swiss else 1
    counts = Counter(grade // step * step for grade in grades)
    low, high = sorted(scale.grade(points, 1) or 0 for points in (0, 1))
    bars = [n * step for n in range(int(low / step), int(high / step) + 1)]
    labels = [f"{bar}–{bar + 9}" if scale.in_percent and bar < high else scale.shown(bar) for bar in bars]
    return [(label, counts[bar], scale.passes(bar)) for label, bar in zip(labels, bars, strict=True)]


def class_page(results: Results) -> str:
    scale = find_scale(results.scale_name)
    grades = [one.grade for one in results.students if one.grade is not None and not one.nothing_handed_in]
    spread = _spread(scale, grades)
    return (
        _templates()
        .get_template("class.html")
        .render(
            vars(results),
            results=results,
            attention=wording.attention(results),
            faults=_common_faults(results),
            spread=spread,
            tallest=max(count for _, count, _ in spread),
            average=scale.shown_mean(mean(grades)) if grades else None,
            passes=scale.passes,
            has_pass_mark=not scale.in_percent,
            side_by_side=notes.side_by_side,
            by_exercises=notes.by_exercises,
        )
    )
