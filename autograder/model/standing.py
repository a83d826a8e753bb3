"""What the record says about one round, before anything is graded."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from statistics import multimode
from typing import Literal, NamedTuple

from .course import BONUS, Lesson, Task
from .decision import PaperPoints, Points
from .hand_in import HandedFile, Version
from .names import label
from .paper import PaperMark, share
from .round import Round
from .work import Work


class Key(NamedTuple):
    pupil: str
    exercise: str


@dataclass(frozen=True)
class Pupil:
    id: str
    name: str
    sent_as: tuple[str, ...] = ()  # the names in this round's downloads
    participants: tuple[str, ...] = ()  # Moodle's numbers in this round
    moodle_folder: str = ""
    is_excused: bool = False
    detail: str = ""  # what tells the pupil from a namesake

    @property
    def label(self) -> str:
        return label(self.name, self.detail)


@dataclass(frozen=True)
class Attempt:
    work: Work
    version: Version
    file: HandedFile
    answer: str  # its hash; empty for an untouched cell
    from_round: str = ""  # set if it arrived for an earlier round
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Problem:
    """A file that could not be read, or a question about who is who."""

    file: str
    reason: str
    student: str | None = None
    command: str = ""  # that settles it in a terminal


@dataclass(frozen=True)
class Question:
    """What only the teacher can settle."""

    kind: Literal[
        "assignment", "person", "owner", "partner", "lessons", "file", "game", "answer", "shared", "comment", "late",
        "moodle",
    ]  # fmt: skip
    student: str  # empty if it is about the whole round, or about a file that is nobody's
    text: str
    exercise: str = ""
    other: str = ""  # the row that may be the same person, or the partner
    value: float | None = None  # the grade in Moodle, or the partner's points
    options: list[str] = field(default_factory=list)  # the likely owners, lessons or assignments, exercises or games
    files: list[str] = field(default_factory=list)
    command: str = ""  # that settles it in a terminal


class Reach(Enum):
    """Which exercises could come out otherwise once a doubt is settled."""

    IF_NO_WORK = auto()  # all, if the pupil has answered none
    LESSONS_WITHOUT_WORK = auto()
    SHORT_OF_FULL = auto()
    ALL = auto()


@dataclass(frozen=True)
class Doubt:
    """Why a pupil's grade may have to wait."""

    pupil: str
    reach: Reach
    lessons: tuple[str, ...] = ()  # empty for any
    file: str = ""  # that we could not grade
    message: str = ""  # in place of a zero. The pupil reads it, so it names nobody else
    game: str = ""  # the hash of a game in that file, if it is all that is in doubt


Fate = Literal[
    "counts", "replaced", "course", "clutter", "no_answer", "question", "other_lesson", "other_assignment",
    "set_aside", "late", "declined", "left",
]  # fmt: skip


class Arrived(NamedTuple):
    """A file in one of the round's downloads."""

    pupil: str  # empty if it is nobody's
    download: str
    file: HandedFile
    fate: Fate | None = None  # set if the round does not look at it


@dataclass(frozen=True)
class Notice:
    """Something that the teacher should read first."""

    who: str
    text: str
    student: str | None = None
    exercise: str | None = None
    shows_late_work: bool = False
    command: str = ""  # that settles it in a terminal
    is_asked: bool = False  # it stands among the questions too


@dataclass(frozen=True)
class Standing:
    round: Round
    is_closed: bool
    weight: float
    course: list[Lesson]
    tasks: dict[Lesson, list[Task]]  # those that count
    pupils: list[Pupil]
    attempts: dict[Key, list[Attempt]]  # for all that is asked of a pupil; of several, the best counts
    points: dict[Key, Points]
    left_automatic: set[Key]  # the teacher has said so
    comments: dict[Key, str]
    commented_answers: dict[Key, str]  # the hash of the answer that each comment was written for
    files: list[Arrived]
    problems: list[Problem]
    doubts: list[Doubt]
    notices: list[Notice]
    questions: list[Question]  # those that need no grading to be seen
    top_grade_at: float | None
    is_graded: bool
    may_replace: dict[str, list[float]]  # by pupil, the grades in Moodle that the teacher has given up
    kept_in_moodle: set[tuple[str, float]]  # and those that are to stay
    credits: dict[str, float]  # by pupil
    paper_percents: dict[str, float]  # by paper
    paper_points: dict[Key, PaperPoints]  # by pupil and paper
    teams: list[set[str]]  # pupils who are declared to work together; one may be in several

    def to_grade(self) -> Iterator[tuple[str, Task, Attempt]]:
        """Every attempt, with its pupil and its task."""
        tasks = {task.id: task for counting in self.tasks.values() for task in counting}
        for key, attempts in self.attempts.items():
            for attempt in attempts:
                yield key.pupil, tasks[key.exercise], attempt

    def language_of(self, pupil: str) -> str | None:
        """That of most of the pupil's files, where those with an answer go first. None if it is a tie."""
        attempts = [one for key, found in self.attempts.items() if key.pupil == pupil for one in found]
        works = {one.work.hash: one.work for one in [one for one in attempts if one.answer] or attempts}
        most = multimode(work.language for work in works.values())
        return most[0] if len(most) == 1 else None

    def share_of(self, points: float, most: float, papers: list[PaperMark]) -> Fraction:
        """A whole program has a lower maximum, and the same part of that is enough for the top grade."""
        whole = sum(task.points for lesson, tasks in self.tasks.items() if lesson.assignment != BONUS for task in tasks)
        if not self.top_grade_at or self.top_grade_at >= whole:
            return share(points, most, papers)
        # These products are exact. A quotient such as 16.666667 would miss a threshold by a hair.
        return share(round(points * whole, 6), round(most * self.top_grade_at, 6), papers)
