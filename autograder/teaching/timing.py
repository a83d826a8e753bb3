"""The rule of thumb: how long a weak pupil needs for the cells of a lesson. No real class has tried it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from mastermind_kurs.language import Name, Phrase, any_of, tr
from mastermind_kurs.source.notebooks import Cell

from ..model.course import Lesson
from ..model.own_exercises import stub_of

PERIOD, OPENER, CLOSING = 45, 5, 3  # minutes; the closing is a question and the hand-in
WORK = PERIOD - OPENER - CLOSING
WORDS_A_MINUTE = 80  # half the pace of a novel, since the text is about code
CELL = 1.5  # to read a cell, predict or run it, and look at what comes out
TASK = 3  # to grasp an exercise and pass its self-check, or for an «Ändere» or «Untersuche»
NEW_LINE = 2  # of a model answer. One that an earlier answer has is copied or remembered
GAME = 5

_PLAYS = (
    Name("spiele"),
    Name("spielbrett"),
    Name("spielauswahl"),
    Name("duell"),
    Name("computer_raet"),
    Name("raetsel"),
    Name("entlarve"),
)
_HELPS = Name("selbsttest"), Name("hinweis")
_TASKS = Phrase("Ändere"), Phrase("Untersuche")
_OPTIONAL = Phrase("freiwillig")
_STATED = Phrase("({minutes} Minuten)"), Phrase("(etwa {minutes} Minuten)")


def stated() -> re.Pattern[str]:
    """The minutes in a heading, for what no cell shows, such as work on paper."""
    return re.compile(" *" + any_of(*_STATED).replace(re.escape("{minutes}"), r"(\d{1,3})"))


def _calls(cell: Cell, names: Sequence[Name]) -> bool:
    return bool(re.search(rf"(?m)^{any_of(*names)}\(", cell.source))


@dataclass
class Section:
    """A heading with the cells below it."""

    title: str
    estimate: float = 0
    is_optional: bool = False
    answers: list[str] = field(default_factory=list)  # the ids of its answer cells

    @property
    def minutes(self) -> float:
        if self.is_optional:
            return 0
        return int(found[found.lastindex or 0]) if (found := stated().search(self.title)) else self.estimate


def sections(lesson: Lesson, start: int = 0, end: int | None = None) -> list[Section]:
    """Of the cells from `start` up to `end`. Who begins in the middle has to run the top cell again."""
    found = [Section(tr("{lesson}: wieder einsteigen", lesson=lesson.title), CELL) if start else Section(lesson.title)]
    optional, task = re.compile(any_of(_OPTIONAL), re.IGNORECASE), re.compile(rf"\*\*{any_of(*_TASKS)}\b")
    optional_below = 0  # the level of the heading that says «freiwillig», which holds for its subheadings too
    for number, cell in list(enumerate(lesson.cells))[start:end]:
        if _is_answer(cell, lesson):
            found[-1].answers.append(cell.grade_id or "")
            found[-1].estimate += TASK + NEW_LINE * _new_lines(lesson, number)
        elif cell.is_code and number not in lesson.test_cells and not _calls(cell, _HELPS):
            found[-1].estimate += GAME if _calls(cell, _PLAYS) else CELL
        elif not cell.is_code:
            text = re.sub(r"(?s)```.*?```", lambda code: code[0].replace("#", ""), cell.source)  # no headings there
            for part in re.split(r"(?m)^(?=#+ )", text):
                if (heading := re.match(r"(#+) +(.*)", part)) and heading[2].strip() != lesson.title:
                    if not 0 < optional_below < len(heading[1]):
                        optional_below = len(heading[1]) if optional.search(heading[2]) else 0
                    found.append(Section(heading[2].strip(), is_optional=bool(optional_below)))
                found[-1].estimate += _words(part) / WORDS_A_MINUTE + TASK * len(task.findall(part))
    return found


def _words(text: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in re.sub(r"</?\w+>|!\[.*?\)", " ", text).split())


def _is_answer(cell: Cell, lesson: Lesson) -> bool:
    return cell.is_code and (cell.grade_id in lesson.test_cells.values() or "BEGIN SOLUTION" in cell.source)


def _lines(source: str) -> list[str]:
    return [line for line in map(str.strip, source.split("\n")) if line and not line.startswith("#")]


def _new_lines(lesson: Lesson, number: int) -> int:
    model = lesson.cells[number].source
    before = [*((one, one.cells) for one in lesson.earlier), (lesson, lesson.cells[:number])]
    known = [stub_of(model), *(cell.source for one, cells in before for cell in cells if _is_answer(cell, one))]
    seen = set(_lines("\n".join(known)))
    return sum(line not in seen for line in _lines(model))
