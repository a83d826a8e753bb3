"""Makes each pupil's sheet, from the answers that count in the round."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from mastermind_kurs.course.exercise import Role
from mastermind_kurs.language import language, languages, speaking
from mastermind_kurs.quiz.bench import Bench
from mastermind_kurs.quiz.choice import OtherSheets, for_sheet
from mastermind_kurs.quiz.excerpts import listings_of_program
from mastermind_kurs.quiz.listing import Listing, listing_of
from mastermind_kurs.quiz.question import CodeQuestion

from ..intake import tigerjython
from ..model.class_results import Student
from ..model.course import Task
from ..model.paper import PAPERS
from ..sandbox.protocol import Worker
from .aloud import Aloud, to_ask_aloud
from .kept import Kept

POINTS = int(PAPERS["fragen"].max_points)
# What tells most comes first. Of a teacher's own exercises, that is taken to be the last.
_ORDER = ("bewerte_2", "bewerte_1", "gueltig_1", "gueltig_2", "code_1", "spiel_2", "spiel_1", "liste", "code_2")


@dataclass(frozen=True)
class Sheet:
    student: Student
    questions: list[CodeQuestion]  # empty if nothing of the pupil's runs
    aloud: list[Aloud]

    @property
    def listings(self) -> list[Listing]:
        return list(dict.fromkeys(question.run.listing for question in self.questions))

    @property
    def points(self) -> list[float]:
        """They add up to the same on every sheet, in half points."""
        each, rest = divmod(2 * POINTS, len(self.questions))
        return [(each + (number < rest)) / 2 for number in range(len(self.questions))]


def _listing(code: str, task: Task) -> Listing | None:
    """A pupil may have done some lessons in one edition and some in another."""
    for edition in dict.fromkeys([language(), *languages()]):
        with speaking(edition):
            if (exercise := task.in_language(edition).exercise) and (listing := listing_of(code, exercise)):
                return listing
    return None


def _listings(bench: Bench, student: Student, whole_programs: set[str], tasks: dict[str, Task]) -> Iterator[Listing]:
    programs, exercises = set(), {id: task.exercise for id, task in tasks.items() if task.exercise}
    own = [id for id, exercise in exercises.items() if exercise.is_own and id not in _ORDER]
    for exercise in (exercises[id] for id in (*_ORDER, *own[::-1]) if id in student.exercises and id in exercises):
        mark = student.exercises[exercise.id]
        if mark.code not in whole_programs:
            if mark.code and (listing := _listing(mark.code, tasks[exercise.id])):
                yield listing
        elif mark.code not in programs:
            programs.add(mark.code)
            yield from listings_of_program(bench, tigerjython.as_python(mark.code), exercise.id, exercise.repeats)


def sheets_for(
    students: list[Student], round: str, whole_programs: set[str], kept: Kept, tasks: dict[str, Task]
) -> list[Sheet]:
    """One after the other, so that each differs from all before it and the same folder gives the same sheets."""
    sheets, others = [], OtherSheets()
    tries = [task.exercise.tries for task in tasks.values() if task.exercise and task.exercise.role is Role.GAME]
    for one in kept.students:
        others.answers.append([question["answer"] for question in one.questions])
    for one in chain(kept.students, *kept.earlier):
        others.calls |= {question["situation"] for question in one.questions if "situation" in question}
    for student in students:
        questions = []
        if any(mark.code for mark in student.exercises.values()):
            with speaking(student.language), Worker({}) as worker:
                bench, seed = Bench(worker), f"{round} {student.id} {kept.series}"
                questions = for_sheet(bench, _listings(bench, student, whole_programs, tasks), seed, others)
        sheets.append(Sheet(student, questions, to_ask_aloud(questions, tries) if questions else []))
    return sheets
