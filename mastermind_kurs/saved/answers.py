"""The verdicts on a pupil's saved notebooks, and the whole game put together from them."""

import ast
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..course import EXERCISES, UNGRADED
from ..course.exercise import Exercise
from ..language import Name, Phrase, tr_name
from ..source.answers import Answer
from ..source.notebooks import Cell, call_of
from ..source.programs import PROGRAMS, is_short_way, programs_in
from ..source.statements import IMPORTS, parse
from ..verdict.examiner import Verdict, best
from ..verdict.in_process import check_program, self_check
from ..verdict.route import attempts_in
from .copies import Copy, copies_in, course_folder, is_of_lesson, most_recent_first

PARTS = ("code_2", "liste", "gueltig_2", "bewerte_2", "spiel_2")  # of `mastermind.py`, in its order
_HEAD = Phrase("# Mastermind\n# Starte das Spiel in Thonny oder IDLE, oder im Terminal mit: python mastermind.py")


class Saved(NamedTuple):
    verdict: Verdict
    file: str = ""
    has_rivals: bool = False  # another file holds another answer

    @property
    def answer(self) -> Answer:
        return self.verdict.answer or Answer("")


def saved(exercise: Exercise, folder: Path, copies: Sequence[Copy] | None = None) -> Saved:
    """The best answer among the lesson's copies, and of equally good ones the most recent."""
    by_answer: dict[object, Copy] = {}
    own = [copy for copy in (copies_in(folder) if copies is None else copies) if is_of_lesson(copy, exercise)]
    for copy in most_recent_first(own, folder):
        if answers := [one[-1] for one in attempts_in(exercise, copy.cells) if one[-1].attempted]:
            by_answer.setdefault(tuple(tuple(piece[2] for piece in a.pieces) or a.source for a in answers), copy)
    verdicts = ((self_check(exercise, with_brought(exercise, copy.cells, folder)), copy) for copy in by_answer.values())
    found = (Saved(verdict, copy.file, len(by_answer) > 1) for verdict, copy in verdicts)
    return best(found, lambda one: one.verdict) if by_answer else Saved(Verdict("not_attempted"))


def with_brought(exercise: Exercise, cells: Sequence[Cell], folder: Path | None = None) -> list[Cell]:
    """The cells, after the pupil's functions that `meine_funktionen` brings. The course's checks lend right ones."""
    code = "\n".join(cell.source for cell in cells if cell.is_code)
    calls = re.findall(call_of(Name("meine_funktionen")) + "(.*)", code)
    ids, known = re.findall(r"""["'](\w+)["']""", " ".join(calls)), EXERCISES | UNGRADED
    earlier = [known[id] for id in ids if exercise.is_own and id in known and known[id].lesson < exercise.lesson]
    answers = [saved(one, folder or course_folder()).answer for one in earlier if not exercise.given]
    return [*(Cell("\n".join(text for _, _, text in answer.pieces)) for answer in answers), *cells]


def saved_program(id: str, folder: Path, copies: Sequence[Copy]) -> Saved:
    own = most_recent_first([copy for copy in copies if is_short_way(copy.cells)], folder)
    sources = {copy.file: programs_in(copy.cells)[id] for copy in own if id in programs_in(copy.cells)}
    found = (Saved(check_program(text, PROGRAMS[id]), file, len(sources) > 1) for file, text in sources.items())
    return best(found, lambda one: one.verdict) if sources else Saved(Verdict("not_attempted"))


def assemble(answers: Sequence[Answer]) -> str:
    """One script: the imports, then each function with what it needs, then the call that starts the game."""
    texts = list(dict.fromkeys(text for answer in answers for _, _, text in answer.pieces))
    nodes = {text: parse(text)[0][0].node for text in texts}
    imports = sorted(text for text in texts if isinstance(nodes[text], IMPORTS))
    script = "\n\n".join(filter(None, [str(_HEAD), "\n".join(imports)]))
    was_function = True
    for text in (text for text in texts if text not in imports):
        is_function = isinstance(nodes[text], ast.FunctionDef)
        script += ("\n\n\n" if is_function or was_function else "\n") + _without_our_comments(text)
        was_function = is_function
    game = tr_name("spiele")
    return f"{script}\n\n\n{game}()\n"


def _without_our_comments(text: str) -> str:
    stubs = Phrase("Schreibe hier deine Lösung und lösche dann die nächste Zeile.").in_every_language()
    ours = (*(f"# {stub}" for stub in stubs), "# Schreibe hier dein", "### BEGIN", "### END")
    return "\n".join(line.rstrip() for line in text.split("\n") if not line.lstrip().startswith(ours))
