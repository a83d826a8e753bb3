"""The course as its solution notebooks declare it: lessons, tasks, points and hidden tests."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any

from mastermind_kurs.course import STOCK
from mastermind_kurs.course.exercise import Exercise
from mastermind_kurs.language import GERMAN, language, quoted, speaking, tr
from mastermind_kurs.source.asserts import PlainTest
from mastermind_kurs.source.notebooks import Cell, Unreadable, cells_of, load_json, nbgrader_metadata

from ..files import Refusal, digest
from .declarations import Misdeclared, completed, declares, must_agree, must_be_whole, stated, without_declarations
from .editions import EDITIONS, language_of, language_of_the_tools
from .own_exercises import derived, functions_in, has_asserts, plain_test, visible, with_examples, with_self_check
from .teachers_cells import heading_of
from .translating import dictionary

BONUS = "zusatz"
CONFIG = "nbgrader_config.py"


def shipped() -> Path:
    """What came with this package: the installed copy, or the checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "bundled" if (package / "bundled").is_dir() else package.parent


def home() -> Path:
    """The folder with `solutions/`: the current one if it is a course, else the one that came with this package."""
    here = Path.cwd()
    return here if (here / "solutions" / "start.ipynb").is_file() and (here / CONFIG).is_file() else shipped()


def home_of_a_new_class(language: str) -> Path:
    """`home()`, unless that is of another edition."""
    if language_of(own := home()) == language:
        return own
    return shipped() if language == GERMAN else shipped() / EDITIONS / language


def misdeclared(lesson: str, place: str, cause: str) -> Refusal:
    return Refusal(
        tr(
            "In solutions/{lesson}.ipynb stimmt bei «{place}» etwas nicht. {cause}",
            lesson=lesson,
            place=place,
            cause=cause,
        )
    )


@dataclass(frozen=True)
class Task:
    """A graded cell, with the answer cell before it."""

    id: str  # the key in the results
    answer_id: str
    test_id: str
    function: str  # empty if a person grades it
    test: str
    points: float
    lesson: "Lesson" = field(compare=False, repr=False)
    exercise: Exercise | None = field(default=None, compare=False, repr=False)  # None if a person grades it

    def basis(self, work_hash: str) -> str:
        """Names all that an automatic result depends on, apart from the grader itself."""
        return digest(self.id, self.test, float(self.points), work_hash)

    def in_language(self, language: str) -> "Task":
        lesson = self.lesson.in_language(language)
        return self if lesson is self.lesson else next(task for task in lesson.tasks if task.id == self.id)

    @cached_property
    def up_to_its_answer(self) -> list[Cell]:
        return self.lesson.up_to(self.answer_id)

    @cached_property
    def earlier_functions(self) -> list[str]:
        """Those of the exercises before it, in this lesson and in earlier ones."""
        own = functions_in(self.up_to_its_answer[-1].source)
        return [name for name in self.lesson.functions_before(self.answer_id) if name not in own]

    @cached_property
    def plain_test(self) -> PlainTest:
        assert self.exercise
        return plain_test(
            self.test,
            self.exercise,
            self.up_to_its_answer[-1].source,
            self.lesson.up_to(self.test_id, with_tests=True)[:-1],
        )

    @property
    def has_role(self) -> bool:
        return bool(self.exercise and self.exercise.role)

    @property
    def visible_test(self) -> str:
        """As pupils get it."""
        with speaking(self.lesson.language):
            return visible(with_self_check(without_declarations(self.test), self.answer_id)).strip()

    @property
    def title(self) -> str:
        return self.exercise.title if self.exercise and self.id == self.answer_id else self.id


@dataclass
class _Answer:
    id: str
    model: str
    heading: str  # the last one since the answer before
    tests: list[int] = field(default_factory=list)  # the cells up to the next answer that test it or have blocks for it
    graded: bool = False


@dataclass(frozen=True, eq=False)
class Lesson:
    assignment: str
    name: str
    notebook: dict[str, Any]
    earlier: Sequence["Lesson"] = field(default=(), repr=False)
    _spoken: str = field(default_factory=language, repr=False)  # for a lesson that does not show its own
    _editions: dict[str, "Lesson"] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def language(self) -> str:
        """Not by its functions: a German teacher may well call one `is_valid`."""
        with speaking(self._spoken):
            return language_of_the_tools(self.cells) or self._spoken

    def in_language(self, language: str) -> "Lesson":
        """A teacher's own lesson stays as it is: its text would no longer fit its code."""
        if language == self.language:
            return self
        if language not in self._editions:
            edition, title = self, f"# {self.title}"
            if dictionary(self.language, language).text(title) != title or any(a.id in STOCK for a in self._answers):
                earlier = [one.in_language(language) for one in self.earlier]
                edition = Lesson(self.assignment, self.name, self._translated(language), earlier, language)
            self._editions.setdefault(language, edition)
        return self._editions[language]

    def _translated(self, language: str) -> dict[str, Any]:
        """An exercise that the teacher has added keeps the names and the texts that its task asks for."""
        added = [one for one in self._answers if one.tests and one.id not in STOCK]
        before = [one for lesson in self.earlier for one in lesson._answers if one.tests and one.id not in STOCK]
        kept = {name for one in (*before, *added) for name in functions_in(one.model)}
        kept |= {name for one in added for name in re.findall(r"(?m)^(\w+) *=", one.model)}
        with speaking(self.language):
            kept -= {one.function for one in STOCK.values() if one.graded}
        whole = dictionary(self.language, language)
        words = whole._replace(name=lambda name: name if name in kept else whole.name(name))
        ids = {one.id for one in added}
        places = {
            number for number, cell in enumerate(self.cells) if ids & {cell.grade_id, self.test_cells.get(number)}
        }
        return words.notebook(self.notebook, names_only=places)

    @property
    def id(self) -> str:
        return f"{self.assignment}/{self.name}"

    @cached_property
    def cells(self) -> list[Cell]:
        """A teacher's cell keeps its place but not its text, so that nothing for pupils is made from that."""
        return [replace(cell, source="") if heading_of(cell) else cell for cell in cells_of(self.notebook)]

    @property
    def title(self) -> str:
        """Its first heading."""
        headings = (re.search(r"(?m)^# +(.+)", cell.source) for cell in self.cells if not cell.is_code)
        return next((match[1].strip() for match in headings if match), self.name)

    @contextmanager
    def _naming(self, place: str) -> Iterator[None]:
        try:
            yield
        except Misdeclared as error:
            raise misdeclared(self.id, place, str(error)) from None

    def up_to(self, cell_id: str, with_tests: bool = False) -> list[Cell]:
        """The cells that may have run in a kernel, with this one last."""
        cells = [
            cell
            for lesson in (*self.earlier, self)
            for number, cell in enumerate(lesson.cells)
            if with_tests or number not in lesson.test_cells
        ]
        return cells[: max(number for number, cell in enumerate(cells, 1) if cell.grade_id == cell_id)]

    def functions_before(self, answer_id: str) -> list[str]:
        answers = [*(one for lesson in self.earlier for one in lesson._answers)]
        answers += takewhile(lambda one: one.id != answer_id, self._answers)
        return list(dict.fromkeys(name for answer in answers for name in functions_in(answer.model)))

    @cached_property
    def _answers(self) -> list[_Answer]:
        answers: list[_Answer] = []
        heading, is_next = "", False
        for number, (cell, meta) in enumerate(zip(self.cells, self._metadata, strict=True)):
            # Without points, only the very next cell is a test. Asserts further down may be part of the text.
            is_a_test = meta.get("grade") or declares(cell.source) or is_next and has_asserts(cell.source)
            if meta.get("solution") and not meta.get("grade"):
                answers.append(_Answer(meta.get("grade_id", ""), cell.source, heading))
                heading = ""
            elif not cell.is_code:
                heading = [heading, *re.findall(r"(?m)^#+ +(.+)", re.sub(r"(?s)```.*?```", "", cell.source))][-1]
                continue
            elif answers and is_a_test and not meta.get("solution"):
                answers[-1].tests.append(number)
                answers[-1].graded |= bool(meta.get("grade"))
            is_next = bool(meta.get("solution"))
        return answers

    @property
    def _metadata(self) -> list[dict[str, Any]]:
        return [nbgrader_metadata(cell) for cell in self.notebook["cells"] if isinstance(cell, dict)]

    def _tests_of(self, answer: _Answer) -> str:
        return "".join(f"{self.cells[number].source}\n" for number in answer.tests)

    @cached_property
    def test_cells(self) -> dict[int, str]:
        """By their place, the ids of their exercises."""
        return {number: answer.id for answer in self._answers for number in answer.tests}

    def _declared(self, answer: _Answer) -> list[Exercise]:
        """A class folder of an earlier release has no blocks, and its exercises are the stock course's."""
        tests, stock = self._tests_of(answer), STOCK.get(answer.id)
        if not (own := stated(answer.id, self.id, tests)):
            if stock and stock.function in functions_in(answer.model) and (stock.check or not has_asserts(tests)):
                own = replace(stock, lesson=self.id)
            elif answer.tests:
                own = derived(answer.id, self.id, answer.model, tests, answer.heading)
            else:
                return []
        models = {one.id for one in self._answers}
        above = self.cells[: answer.tests[0]] if answer.tests else []
        handed_out = [Cell(visible(cell.source)) for cell in above if cell.is_code and cell.grade_id not in models]
        own = with_examples(own, answer.model, tests, handed_out, self.functions_before(answer.id))
        return completed(replace(own, graded=answer.graded), tests)

    @cached_property
    def declarations(self) -> list[Exercise]:
        found = []
        for answer in self._answers:
            with self._naming(answer.id), speaking(self.language):
                found += [replace(one, language=self.language) for one in self._declared(answer)]
        return [_as_a_step(one, found[number + 1 :]) for number, one in enumerate(found)]

    def must_be_consistent(self) -> None:
        """Asked of `solutions/`, where the teacher can mend it, and not of a copy in the record."""
        for number, cell in enumerate(self.cells):
            with self._naming(cell.grade_id or tr("Zelle {number}", number=number + 1)):
                must_be_whole(cell.source)
                if declares(cell.source) and number not in self.test_cells:
                    raise Misdeclared(
                        tr("Angaben und Hinweise zu einer Übung gehören in die Testzelle unter der Antwort.")
                    )
        by_id = {one.id: one for one in self.declarations}
        for answer in (answer for answer in self._answers if answer.id in by_id):
            with self._naming(answer.id):
                must_agree(by_id[answer.id], answer.model, self._tests_of(answer))

    @cached_property
    def tasks(self) -> list[Task]:
        tasks: list[Task] = []
        exercises = {one.id: one for one in self.declarations if one.graded}
        for number, (cell, meta) in enumerate(zip(self.cells, self._metadata, strict=True)):
            cell_id, points = meta.get("grade_id", ""), meta.get("points", 0)
            if (meta.get("grade") or meta.get("task")) and not (isinstance(points, int | float) and cell_id):
                raise Refusal(
                    tr("In solutions/{id}.ipynb fehlen einer bewerteten Zelle die ID oder die Punkte.", id=self.id)
                )
            if meta.get("task") or meta.get("grade") and meta.get("solution"):
                tasks.append(Task(cell_id, cell_id, cell_id, "", cell.source, points, self))
            elif meta.get("grade"):
                if not (exercise := exercises.get(self.test_cells.get(number, ""))):
                    raise Refusal(
                        tr(
                            "In solutions/{id}.ipynb fehlt vor «{cell_id}» eine Antwortzelle.",
                            id=self.id,
                            cell_id=cell_id,
                        )
                    )
                id = cell_id if any(task.answer_id == exercise.id for task in tasks) else exercise.id
                tasks.append(Task(id, exercise.id, cell_id, exercise.function, cell.source, points, self, exercise))
        return tasks


def _as_a_step(exercise: Exercise, later: list[Exercise]) -> Exercise:
    """An exercise without points gets the stand-ins of the course's next one in its lesson, to which it leads."""
    goal = next((one for one in later if one.check), None)
    if not goal or exercise.graded or exercise.check or exercise.leads_to:
        return exercise
    return replace(exercise, given=[name for name in goal.given if name != exercise.function], repeats=goal.repeats)


def has_mastermind(lessons: Sequence[Lesson]) -> bool:
    """Else all exercises are the teacher's own, and nobody is to read of the game."""
    return any(one.check for lesson in lessons for one in lesson.declarations)


def in_order(notebooks: Mapping[str, dict[str, Any]]) -> list[Lesson]:
    """From the notebooks by their ids. Each lesson knows those before it."""
    lessons: list[Lesson] = []
    for id, notebook in notebooks.items():
        lessons.append(Lesson(id.partition("/")[0], id.partition("/")[2], notebook, tuple(lessons)))
    return lessons


def read_notebook(path: Path) -> dict[str, Any]:
    try:
        return load_json(path.read_bytes())
    except Unreadable as error:
        raise Refusal(f"{path}: {error}") from None


def read_lessons(folder: Path) -> list[Lesson]:
    paths = sorted((folder / "solutions").glob("[!.]*/*.ipynb"))
    notebooks = {f"{path.parent.name}/{path.stem}": read_notebook(path) for path in paths}
    with speaking(language_of(folder)):
        lessons = in_order(notebooks)
    for lesson in lessons:
        lesson.must_be_consistent()
    own = {one: [task.id for task in one.tasks] + [e.id for e in one.declarations if not e.graded] for one in lessons}
    ids = [id for lesson in lessons for id in own[lesson]]
    if doubled := {id for id in ids if ids.count(id) > 1}:
        files = [quoted(f"{one.id}.ipynb") for one in lessons if min(doubled) in own[one]]
        raise Refusal(
            tr(
                "Die Zellen-ID «{doubled}» kommt in solutions/ mehrmals vor: in {files}. Nimm eine Kopie, etwa von "
                "OneDrive, aus dem Ordner. Gib sonst jeder Zelle eine eigene ID.",
                doubled=min(doubled),
                files=tr(" und ").join(files),
            )
        )
    return lessons


def select(lessons: list[Lesson], wishes: Sequence[str]) -> list[Lesson]:
    """Lessons by number, range, name or folder: `4`, `02-05`, `04_rot_weiss`, `aufgabe1`."""
    by_id = {lesson.id: lesson for lesson in lessons}  # as the desk names them, with any spaces and capitals
    chosen = {by_id[wish] for wish in wishes if wish in by_id}
    typed = " ".join(wish for wish in wishes if wish not in by_id)
    for wish in re.findall(r"[^,;\s]+", typed.lower().replace("\\", "/").replace(".ipynb", "")):
        span = re.fullmatch(r"(\d+)(?:-(\d+))?", wish)
        numbers = {f"{n:02}" for n in range(int(span[1]), min(int(span[2] or span[1]), 99) + 1)} if span else set()
        fits = {
            one for one in lessons if one.name[:2] in numbers or wish in (one.id.lower(), *one.id.lower().split("/"))
        }
        if not fits:
            raise Refusal(
                tr(
                    "Die Lektion «{wish}» gibt es nicht. Zur Wahl stehen: {lessons}.",
                    wish=wish,
                    lessons=", ".join(o.name for o in lessons),
                )
            )
        chosen |= fits
    if not any(lesson.tasks for lesson in chosen):
        raise Refusal(tr("In den gewählten Lektionen gibt es nichts zu bewerten."))
    return [lesson for lesson in lessons if lesson in chosen and lesson.tasks]
