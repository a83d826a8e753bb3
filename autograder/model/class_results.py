"""A round's results, as `results.json` has them. Every report is made from these alone."""

from dataclasses import dataclass, field

from mastermind_kurs.language import GERMAN, language, tr, tr_as, tr_count

from .decision import CLOSING
from .names import label
from .notes import Similar, Untaught
from .numbers import number
from .paper import PaperMark
from .result import Result
from .scales import find_scale
from .standing import Fate, Notice, Problem, Question
from .translating import dictionary
from .worksheet import InMoodle, Upload

FORMAT = 1


@dataclass(frozen=True)
class Mark(Result):
    """An automatic result with the teacher's word on it."""

    auto_points: float = 0
    comment: str = ""
    overridden: bool = False
    override_outdated: bool = False
    bonus: bool = False
    file: str | None = None
    outdated_comment: str = ""  # written for another answer, and held back

    @property
    def needs_a_look(self) -> bool:
        return self.status == "review" or self.override_outdated


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    points: float
    max_points: float
    grade: float | None
    bonus_points: float
    bonus_max_points: float
    provisional: bool
    nothing_handed_in: bool
    exercises: dict[str, Mark]
    excused: bool = False
    other_comments: dict[str, str] = field(default_factory=dict)  # by cell, on anything that is not in `exercises`
    moodle_folder: str = ""  # for a group it is the group's
    closing_remark: str = ""
    moodle: InMoodle = field(default_factory=InMoodle)
    lateness: str = ""  # in Moodle's words
    extension: str = ""  # the code of the pupil's own extension
    credit: float = 0  # the part of `points` that the teacher gave for it
    papers: list[PaperMark] = field(default_factory=list)  # those that have a weight, or points
    detail: str = ""  # what tells the pupil from a namesake
    language: str = GERMAN  # of the pupil's lessons, and so of their feedback

    @property
    def label(self) -> str:
        return label(self.name, self.detail)

    @property
    def told_grade(self) -> float | None:
        """For the pupil, who must not read another grade than Moodle shows."""
        return self.grade if self.moodle.theirs is None else self.moodle.kept_grade

    @property
    def comments(self) -> dict[str, str]:
        comments = {id: mark.comment for id, mark in self.exercises.items()} | self.other_comments
        return {id: text for id, text in (comments | {CLOSING: self.closing_remark}).items() if text}


def as_lines(comments: dict[str, str]) -> str:
    closing = tr_as("the teacher's closing remark", "Zum Schluss")
    return "\n".join(f"{closing if id == CLOSING else id}: {text}" for id, text in comments.items())


@dataclass(frozen=True)
class Column:
    """An exercise that counts in the round."""

    id: str
    title: str
    lesson: str
    max_points: float
    bonus: bool
    test: str = ""  # a hash


@dataclass(frozen=True)
class Change:
    student: str
    before: float | None  # points; None if the pupil had no row
    after: float | None
    reason: str
    name: str
    summary: str  # points and grade, before and after


@dataclass(frozen=True)
class FileFate:
    student: str  # empty if the file is nobody's
    download: str
    path: str
    fate: Fate
    text: str


@dataclass(frozen=True)
class Results:
    invented: bool
    scale: str
    isolation: str | None
    exercises: list[Column]
    students: list[Student]
    problems: list[Problem]
    format: int = FORMAT
    round: str = ""
    date: str = ""
    closed: bool = False
    weight: float = 1
    scale_name: str = "ch"
    changes: list[Change] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    late: list[Student] = field(default_factory=list)  # as they would be with what came after the round was closed
    worksheet: Upload | None = None  # what is to be uploaded
    offered: dict[str, list[float]] = field(default_factory=dict)  # by pupil, our grades that Moodle may hold
    questions: list[Question] = field(default_factory=list)
    top_grade_at: float | None = None
    graded: bool = True
    similar: list[Similar] = field(default_factory=list)
    untaught: list[Untaught] = field(default_factory=list)
    files: list[FileFate] = field(default_factory=list)
    language: str = GERMAN  # the class's

    def grade_text(self, grade: float | None) -> str:
        return find_scale(self.scale_name).shown(grade)

    @property
    def scale_title(self) -> str:
        """`scale`, in the language that is being spoken."""
        if not self.graded:
            return tr("Rückmeldung ohne Note")
        title = find_scale(self.scale_name).title
        if not self.top_grade_at:
            return title
        return tr_count(
            "{scale}; als Maximum gelten {points} Punkte",
            "{scale}; als Maximum gelten {points} Punkte",
            self.top_grade_at,
            scale=title,
            points=number(self.top_grade_at),
        )

    @property
    def titles(self) -> dict[str, str]:
        """The exercises', in the language that is being spoken."""
        return {column.id: dictionary(self.language, language()).text(column.title) for column in self.exercises}


@dataclass(frozen=True)
class Run:
    round: str
    results: str  # the hash of its Results
    automatic: str  # and of its Automatic
    changes: list[Change]


Automatic = dict[str, dict[str, Result]]  # by pupil, then by `Task.basis`
