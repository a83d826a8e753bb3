"""A pupil's file, reduced to its code and text."""

from dataclasses import dataclass
from functools import cached_property

from mastermind_kurs.checks.played_program import GAME, GENERATOR, SCORER
from mastermind_kurs.language import GERMAN, Phrase, speaking
from mastermind_kurs.source.answers import find_attempts
from mastermind_kurs.source.notebooks import Cell
from mastermind_kurs.source.programs import is_attempt

from ..files import digest
from .course import Task
from .editions import language_in

FUNCTIONS = GENERATOR, SCORER, GAME  # what a whole program is graded as
IN_A_NOTEBOOK = "programm"  # in place of an id, for a whole program that did not come as a script
EXTENSION = "erweiterung"  # the id of a cell
STUBS = Phrase("Schreibe hier deine Antwort."), Phrase("Schreibe hier deine Lösung und lösche dann die nächste Zeile.")
_TEXT_STUBS = (
    *STUBS[0].in_every_language(),
    *(f"# {stub}" for stub in STUBS[1].in_every_language()),
    "# Schreibe hier deinen Code und lösche dann die nächste Zeile.",  # in earlier releases
)


@dataclass(frozen=True)
class Work:
    cells: list[Cell]
    program: str | None = None  # the source, if a whole program stands in for the lesson
    language: str = ""  # of its names, and so of its feedback. Unless it is given, the cells tell

    def __post_init__(self) -> None:
        object.__setattr__(self, "language", self.language or language_in(self.cells))

    @cached_property
    def hash(self) -> str:
        edition = [] if self.language == GERMAN else [self.language]  # records of German classes hold these hashes
        return digest([(cell.source, cell.is_code, cell.grade_id) for cell in self.cells], self.program, *edition)

    @property
    def is_script(self) -> bool:
        """Only a script may be written for another Python than the notebook's."""
        return self.program is not None and self.cells[0].grade_id != IN_A_NOTEBOOK

    def is_asked(self, task: Task) -> bool:
        """A whole program has no functions for converting and validating, and loses nothing for that."""
        return self.program is None or task.has_role

    def text_of(self, cell_id: str) -> str:
        return "\n\n".join(cell.source for cell in self.cells if cell.grade_id == cell_id)

    @property
    def extension(self) -> str:
        """What the pupil made of the open task at the end of lesson 07."""
        text = self.text_of(EXTENSION)
        return text if is_attempt(text) else ""

    def answer_to(self, task: Task) -> str:
        """A hash of the code that answers the task. Empty if there is no attempt."""
        if self.program is not None:
            return digest([[self.program]]) if self.is_asked(task) else ""
        if not (exercise := task.in_language(self.language).exercise):
            written = text = self.text_of(task.id)
            for stub in (*_TEXT_STUBS, "raise NotImplementedError()"):
                written = written.replace(stub, "")
            return digest(text) if written.strip() else ""
        with speaking(self.language):
            attempts = [one for one in find_attempts(self.cells, exercise.sought._replace(given=())) if one.attempted]
        return digest([[piece[2] for piece in one.pieces] or one.source for one in attempts]) if attempts else ""
