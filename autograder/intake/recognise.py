"""Tells by its content which lessons a file is an answer to."""

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NoReturn

from mastermind_kurs.course.declaration import DATA_KEY
from mastermind_kurs.language import Name, Phrase, any_of, speaking, tr, tr_name
from mastermind_kurs.running.records import SCRIPT
from mastermind_kurs.source.notebooks import (
    Cell,
    Unreadable,
    is_as_handed_out,
    load_json,
    nbgrader_metadata,
    read_cells,
)
from mastermind_kurs.source.programs import PROGRAMS, is_short_way, programs_in
from mastermind_kurs.source.statements import as_python, parse

from ..model.course import BONUS, Lesson, has_mastermind
from ..model.editions import language_in
from ..model.work import FUNCTIONS, GAME, IN_A_NOTEBOOK, Work
from . import tigerjython
from .aufgaben import Probe, credits
from .by_hand import CODE_ENDING
from .code_in_text import code_in, starts_as_python
from .documents import Document, read_document
from .games import Game, games_in
from .platforms import canvas, ilias
from .text import text_of
from .unpack import File

MOST_SOURCE = 2 * 2**20  # characters in all cells; printed output does not count

_TAKEN_OUT = Phrase(
    "Der Code wurde aus einem Dokument herausgelöst. Text daneben gilt als Kommentar. Was eine Textverarbeitung "
    "an Anführungszeichen, Strichen, Leerzeichen und Grossbuchstaben ändert, wurde ohne Abzug zurückgesetzt."
)
_FALSE_ENDING = Phrase("Die Datei endet nicht auf .py, enthält aber Python und wurde so gelesen.")
_PICTURE_BESIDE_CODE = Phrase(
    "Der Code im Text ist bewertet. Das Dokument enthält auch ein Bild, das weiteren Code zeigen kann."
)
_SCRIPT_UNSEEN = Phrase(
    "Die Funktionen darin sind bewertet. Eine Antwort ohne `def` erkennen wir nur im Notebook der Lektion."
)
_TEXT = re.compile(r"\.(md|html?|toml|ya?ml|cfg|ini|csv|xml|iml|log|bat|command|sh)$")
_MEDIA = re.compile(r"\.(pdf|png|jpe?g|heic|gif|webp|mp4|mov)$")  # often large, and not worth reading
_SOURCE = re.compile(r"(^\.?[^.]*|\.(txt|json))$")  # what pupils' code gets saved as
# Every answer defines a function, reads a guess or draws a secret.
_COULD_ANSWER = re.compile(r"\bdef\b|\binput\w*\s*\(|\brandom\b")
_DRAWS_FOUR = re.compile(r"(?s)(?=.*\b(tkinter|pygame|g?turtle|gamegrid|gpanel))(?=.*\brandom\b)(?=.*\b4\b)", re.ASCII)
_ON_THE_START_PAGE = any_of(Name("fortschritt"), Name("abgeben"))
_WITH_AN_ID = any_of(Name("selbsttest"), Name("hinweis"))


class ForAPerson(Unreadable):
    """The file is intact, but only a person can tell what it answers."""


class NoAnswer(Exception):
    pass


@dataclass(frozen=True)
class Recognised:
    lesson: Lesson
    work: Work
    worked_on: bool
    is_solution: bool = False  # it is the teacher's source notebook
    note: str = ""
    is_sure: bool = True  # else it is a game that counts only on the teacher's word
    doubt: str = ""  # why the file may hold more than this


def own_name(file: File) -> str:
    """As the pupil named it, in lower case."""
    return ilias.original_name(canvas.original_name(file.parts[-1])).lower()


def named_lessons(file: File, lessons: Sequence[Lesson]) -> list[Lesson]:
    """The lesson that a file's name points to, if any."""
    return [lesson for lesson in lessons if lesson.name in re.sub(r"[ -]", "_", file.parts[-1].lower())]


def recognise(
    file: File, lessons: Sequence[Lesson], wanted: Sequence[Lesson], draws_repeats: Probe
) -> list[Recognised]:
    """Empty for a notebook of the course that has no exercises. Raises NoAnswer, or Unreadable with the cause."""
    name = own_name(file)
    ending = CODE_ENDING.search(name)
    # What ILIAS has renamed may have lost its ending, and then a dot in its name means nothing.
    may_be_code = ending or _SOURCE.search(name) or ilias.has_lost_its_ending(file.parts[-1])
    if not may_be_code and not file.fault and (name.endswith(".xlsx") or _MEDIA.search(name)):
        raise NoAnswer if name.endswith(".xlsx") else _of_another_kind(name)
    data = file.read()
    if re.match(rb'\W{0,30}"%b": *\[' % DATA_KEY.encode(), data):
        return []  # the data file, which is another for each class that changed its lessons
    is_notebook = ending and "ipynb" in ending[0].lower() or re.match(rb'\W{0,30}"(cells|metadata|nbformat)"', data)
    note = doubt = ""
    if is_notebook:
        cells = read_cells(data)
    elif document := read_document(data):
        cells, note = [Cell(_code_of(document, data, name))], str(_TAKEN_OUT)
        doubt = str(_PICTURE_BESIDE_CODE) if document.has_picture else ""
    elif may_be_code:
        cells = [Cell(text_of(data) if ending else _text_for_a_person(file))]
    else:
        cells, note = [Cell(_python_under_another_ending(file, name))], str(_FALSE_ENDING)
    _must_be_short(sum(len(cell.source) for cell in cells))
    found = _in_cells(file, data, cells, bool(is_notebook), lessons, wanted, draws_repeats)
    return [replace(one, note=f"{note} {one.note}".strip(), doubt=doubt or one.doubt) for one in found]


def _of_another_kind(name: str) -> ForAPerson:
    kind = name.rpartition(".")[2].upper()
    return ForAPerson(tr("Das ist eine {kind}-Datei. Daraus lässt sich kein Code lesen.", kind=kind))


def _must_be_short(characters: int) -> None:
    if characters > MOST_SOURCE:
        raise Unreadable(tr("Die Datei enthält mehr als {size} MB Code und Text.", size=MOST_SOURCE >> 20))


def _code_of(document: Document, data: bytes, name: str) -> str:
    _must_be_short(len(document.text))
    if document.is_web_page and b"jp-Notebook" in data:  # the lesson's examples and output stand among the answers
        raise ForAPerson(tr("Das ist ein Notebook, das als Webseite gespeichert wurde. Es braucht die .ipynb-Datei."))
    could_answer = _COULD_ANSWER.search(document.text.lower())
    if could_answer and _COULD_ANSWER.search(code := code_in(document.text)):
        return code
    if document.has_picture:
        raise ForAPerson(
            tr("Das Dokument enthält ein Bild, aber keinen Code als Text. Vielleicht zeigt das Bild den Code.")
        )
    if document.is_web_page and not could_answer and not CODE_ENDING.search(name):
        raise NoAnswer  # a greeting in the platform's text field
    raise ForAPerson(tr("Im Text dieses Dokuments ist kein Python-Programm zu erkennen."))


def _python_under_another_ending(file: File, name: str) -> str:
    """Thonny takes the `.2` of «Aufgabe 1 v1.2» for an ending, and adds none."""
    try:
        text = text_of(file.read()) if file.size <= 2 * MOST_SOURCE or _TEXT.search(name) else ""
    except Unreadable:
        raise _of_another_kind(name) from None
    if _COULD_ANSWER.search(text) and starts_as_python(text[:MOST_SOURCE]):
        return text
    raise NoAnswer if _TEXT.search(name) and not _COULD_ANSWER.search(text) else _of_another_kind(name)


def _in_cells(
    file: File,
    data: bytes,
    cells: list[Cell],
    is_notebook: bool,
    lessons: Sequence[Lesson],
    wanted: Sequence[Lesson],
    draws_repeats: Probe,
) -> list[Recognised]:
    found = _by_content(cells, lessons, language_in(cells))
    # A lesson with answers stays that lesson, even if a line of the short way has strayed into it.
    if is_short_way(cells) and not any(_worked_on(cells, one) for one in found):
        return _short_way(cells, lessons)
    if not found and is_notebook:
        found = named_lessons(file, lessons)
    if found:
        is_solution = any("BEGIN HIDDEN TESTS" in cell.source for cell in cells)
        return [Recognised(one, Work(cells), _worked_on(cells, one), is_solution) for one in found if one.tasks]
    if any(re.search(rf"(?m)^{_ON_THE_START_PAGE}\(", cell.source) for cell in cells):
        return []
    if is_notebook and _is_ungraded_lesson(load_json(data)) and not any(_worked_on(cells, one) for one in lessons):
        return []  # of a newer edition than the class's
    own = [_loose(one, cells) for one in lessons if not has_mastermind([one]) and _worked_on(cells, one)]
    if not has_mastermind(wanted or lessons):
        return own or _nothing_known(cells)
    core = [lesson for lesson in lessons if lesson.assignment != BONUS and has_mastermind([lesson])]
    try:
        return own + _free_form(file, cells, not is_notebook, core, wanted, draws_repeats)
    except Unreadable:
        if not own:
            raise
        return own


def _loose(lesson: Lesson, cells: list[Cell]) -> Recognised:
    """A teacher's own lesson, known by its functions' names. An answer without `def` has no name to go by."""
    has_a_script = any(task.function == SCRIPT for task in lesson.tasks)
    return Recognised(
        lesson, Work(cells, language=lesson.language), True, doubt=str(_SCRIPT_UNSEEN) if has_a_script else ""
    )


def _nothing_known(cells: list[Cell]) -> NoReturn:
    if not any(_COULD_ANSWER.search(cell.source) for cell in cells):
        raise NoAnswer
    raise ForAPerson(tr("Darin ist keine Antwort auf eine Übung des Kurses zu erkennen."))


def _text_for_a_person(file: File) -> str:
    """Of a file whose name does not say that it is code."""
    try:
        return text_of(file.read())
    except Unreadable as error:
        raise ForAPerson(str(error)) from None


def _is_ungraded_lesson(notebook: dict[str, Any]) -> bool:
    has_tests = any(nbgrader_metadata(cell).get("grade") for cell in notebook["cells"] if isinstance(cell, dict))
    return is_as_handed_out(notebook) is not None and not has_tests


def _allows_repeats(lesson: Lesson) -> bool:
    return all(task.exercise.repeats for task in lesson.tasks if task.exercise)


def _lessons_of_a_program(lessons: Sequence[Lesson]) -> list[Lesson]:
    return [one for one in lessons if one.assignment != BONUS and any(task.has_role for task in one.tasks)]


def _short_way(cells: list[Cell], lessons: Sequence[Lesson]) -> list[Recognised]:
    """Each of its two programs counts like a `.py` file for its Aufgabe."""
    found, language = [], language_in(cells)
    for id, source in programs_in(cells).items():
        program, is_solution = _runnable(source, language), "BEGIN SOLUTION" in source
        own = [lesson for lesson in _lessons_of_a_program(lessons) if _allows_repeats(lesson) == PROGRAMS[id]]
        found += [Recognised(lesson, _as_work(program, False, language), True, is_solution) for lesson in own]
    return found


def _worked_on(cells: list[Cell], lesson: Lesson) -> bool:
    return any(map(Work(cells).answer_to, lesson.tasks))


@lru_cache(maxsize=2)
def _own_cells(lessons: tuple[Lesson, ...], language: str) -> dict[Lesson, set[str]]:
    """The texts of each lesson's cells that no other lesson has."""
    texts = {lesson: {cell.source.strip() for cell in lesson.in_language(language).cells} for lesson in lessons}
    return {one: texts[one].difference(*(texts[other] for other in lessons if other is not one)) for one in lessons}


def _by_content(cells: list[Cell], lessons: Sequence[Lesson], language: str) -> list[Lesson]:
    """By cell ids or self-check calls, else by the lesson's text.

    Cells copied over from another lesson bring their ids along, so the lesson with the most evidence is the notebook's
    own. Another one counts too only if most of its text is there as well: two lessons in one file.
    """
    ids = {cell.grade_id for cell in cells}
    ids |= {name for cell in cells for name in re.findall(rf"""{_WITH_AN_ID}\(["'](\w+)""", cell.source)}
    sources = {cell.source.strip() for cell in cells}
    shares, evidence = {}, {}
    for lesson, own in _own_cells(tuple(lessons), language).items():
        shares[lesson] = len(own & sources) / max(len(own), 1)
        evidence[lesson] = len(own & sources) + 2 * sum(t.answer_id in ids or t.test_id in ids for t in lesson.tasks)
    most = max(evidence.values(), default=0)
    return [lesson for lesson in lessons if evidence[lesson] == most >= 2 or shares[lesson] > 0.5]


def _as_work(program: str, is_script: bool, language: str) -> Work:
    return Work([Cell(program) if is_script else Cell(program, grade_id=IN_A_NOTEBOOK)], program, language)


def _free_form(
    file: File, cells: list[Cell], is_script: bool, lessons: list[Lesson], wanted: Sequence[Lesson], probe: Probe
) -> list[Recognised]:
    """Code that is not in one of the lessons: whole programs, or just some of the functions."""
    code = "\n\n".join(as_python(cell.source) for cell in cells if cell.is_code)
    candidates = [lesson for lesson in lessons if _worked_on(cells, lesson)]
    with speaking(language := language_in(cells)):
        generator, _, game, *_ = names = [tr_name(name) for name in (*FUNCTIONS, "in_liste", "ist_gueltig")]
    complete = all(any(s.defines(name) for s in parse(code)[0]) for name in names)
    asks = re.search(r"input\w*\s*\(", code) and re.search(r"\b(while|for|repeat|random)\b", code)
    # A window takes its guesses from a field or a button.
    is_program = bool(asks or not candidates and _DRAWS_FOUR.match(code)) and not complete
    if any(s.defines(game) and not re.search(rf"rand|{generator}\(\):", code) for s in parse(code)[0]):
        is_program = False  # the game of lesson 05, without the functions that it calls
    if not is_program and not candidates:
        _nothing_known(cells)
    games = [Game(_runnable(code, language))]
    if is_program:
        candidates, games = _lessons_of_a_program(lessons), games_in(games[0].source, tigerjython.as_python)
    set_by_teacher = {_allows_repeats(lesson) for lesson in wanted if lesson in candidates}
    seen = [probe(game.source, is_script) for game in games]
    if not (found := credits(games, seen, own_name(file), file.path, set_by_teacher)):
        slip = tr("Zeile {number} hat einen Syntaxfehler. ", number=error.number) if (error := parse(code)[1]) else ""
        raise Unreadable(
            tr(
                "{slip}Ob das Aufgabe I oder II ist, liess sich nicht erkennen. Schreibe «aufgabe1» oder «aufgabe2» "
                "in den Dateinamen, oder wähle die Lektionen aus.",
                slip=slip,
            )
        )
    return [
        Recognised(lesson, work, one.is_sure or one.game.is_switched_off, note=one.note, is_sure=one.is_sure)
        for one in found
        for work in [_as_work(one.game.source, is_script, language) if is_program else Work(cells)]
        for lesson in candidates
        if _allows_repeats(lesson) == one.repeats and (is_program or one.is_sure)
    ]


def _runnable(code: str, language: str) -> str:
    """A script that only defines its game gets the call that starts it."""
    statements, error = parse(code)
    only_definitions = all(isinstance(s.node, ast.FunctionDef) or not s.calls for s in statements)
    used = {name for s in statements for name in s.uses - s.binds}
    unused = [s.node.name for s in statements if isinstance(s.node, ast.FunctionDef) and s.node.name not in used]
    with speaking(language):
        games = [name for name in (tr_name(GAME), "main") if any(s.defines(name) for s in statements)] or unused[-1:]
    code = as_python(code)
    return f"{code}\n\n{games[0]}()\n" if games and only_definitions and not error else code
