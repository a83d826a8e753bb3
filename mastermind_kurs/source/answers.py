"""Finds an answer in a notebook, and just the statements that it needs. Nothing is run here."""

import ast
import builtins
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import NamedTuple

from ..language import tr
from ..running.records import SCRIPT, Crash
from ..running.runner import Piece
from .needs import Located, needed
from .notebooks import HINT, SELF_CHECK, Cell, call_of
from .statements import IMPORTS, Statement, as_python, is_stub, parse, without_shell_lines


@dataclass
class Answer:
    name: str
    home: int | None = None  # the index of its cell
    pieces: list[Piece] = field(default_factory=list)  # what to load; empty if there is no such function
    source: str = ""  # what to show of it
    syntax: Crash | None = None  # in the answer's own cell
    unclear: bool = False  # there is work, but no function of this name
    own_helpers: list[str] = field(default_factory=list)  # given functions that the notebook defines itself
    notes: list[str] = field(default_factory=list)  # the repairs, for the teacher

    @property
    def attempted(self) -> bool:
        return bool(self.pieces or self.syntax or self.unclear)


def _header(name: str) -> re.Pattern[str]:
    return re.compile(rf"^[ \t>]*[Dd]ef\s+{re.escape(name)}\b", re.MULTILINE)


class Sought(NamedTuple):
    """What an exercise asks for."""

    id: str  # of its answer cell
    name: str  # of the function, or SCRIPT
    given: Collection[str] = ()  # functions that need not be found, because they are replaced
    also: Collection[str] = ()  # further functions that its test calls
    stub: str = ""  # the cell as it was handed out, if that may hold more than an empty function


def find_attempts(cells: Sequence[Cell], sought: Sought) -> list[Answer]:
    """The answer cell's attempt and the last definition, if they differ. The better of them is the answer."""
    if sought.stub:
        cells = [replace(cell, source="pass") if _is_like(cell.source, sought.stub) else cell for cell in cells]
    homes = [i for i, cell in enumerate(cells) if cell.is_code and cell.grade_id == sought.id]
    check = re.compile(rf"""{call_of(SELF_CHECK)}["']{re.escape(sought.id)}["']""")
    end = next((i for i, cell in enumerate(cells) if cell.is_code and check.search(cell.source)), 0)
    if sought.name == SCRIPT:  # it has no name to go by, but a cell of the pupil's just above the self-check may be it
        above = [i for i in range(end) if cells[i].is_code and _without_our_calls(cells[i].source).strip()]
        homes += [i for i in above[-1:] if not cells[i].grade_id and i > min(homes, default=-1)]
        return [one for home in homes if (one := _script(cells, sought, home)).attempted] or [Answer(SCRIPT)]
    if not homes:  # its metadata is gone, but it still stands above the self-check
        homes = [i for i in range(end) if cells[i].is_code and _header(sought.name).search(cells[i].source)][-1:]
    last = find_answer(cells, sought)
    attempts = [find_answer(cells, sought, home) for home in homes if home != last.home]
    return [*(attempt for attempt in attempts if attempt.pieces or attempt.syntax), last]


def is_attempted(cells: Sequence[Cell], sought: Sought) -> bool:
    return any(answer.attempted for answer in find_attempts(cells, sought))


def _is_like(source: str, stub: str) -> bool:
    """Apart from comments and layout."""
    if "NotImplementedError" not in source or parse(source)[1]:
        return False
    return [ast.dump(one.node) for one in parse(source)[0]] == [ast.dump(one.node) for one in parse(stub)[0]]


def _without_our_calls(source: str) -> str:
    """A `hint` that the cell defines itself is not ours."""
    own = "".join(rf"(?!{name}\()" for name in re.findall(r"(?m)^def (\w+)", source))
    return re.sub(rf"(?m)^{own}({call_of(SELF_CHECK, HINT)}|from mastermind_kurs import ).*", "", source)


def _script(cells: Sequence[Cell], sought: Sought, home: int) -> Answer:
    """A cell that is run as a whole, with what it needs from the cells above it."""
    text = as_python(_without_our_calls(cells[home].source))
    own, error = parse(text)
    answer = Answer(SCRIPT, home, source=cells[home].source, syntax=error)
    if error or all(isinstance(one.node, ast.Pass) for one in own):
        return answer
    located = [(i, s) for i, cell in enumerate(cells) if cell.is_code for s in parse(cell.source)[0]]
    above = [(i, s) for i, s in located if i < home or i > home and isinstance(s.node, IMPORTS)]
    whole = Statement(1, text, ast.If(ast.Constant(True), [one.node for one in own], [], col_offset=0))
    read, set_first = set[str](), set[str]()
    for statement in own:
        read |= statement.uses
        set_first |= statement.binds - read
    used = [one for one in needed((home, whole), above, SCRIPT, {*sought.given, *set_first}) if one[1] is not whole]
    used += [(home, s) for s in own if sought.also and isinstance(s.node, (*IMPORTS, ast.FunctionDef))]
    answer.pieces = [*((f"Zelle {i + 1}", s.line, s.text) for i, s in used), (SCRIPT, 1, text)]
    answer.source = "\n\n".join([*(s.text for i, s in used if i != home), cells[home].source])
    return answer


def find_answer(cells: Sequence[Cell], sought: Sought, home: int | None = None) -> Answer:
    """The last real definition, in cell `home` or anywhere, with all that it needs."""
    exercise, name, given = sought.id, sought.name, sought.given
    if name == SCRIPT and home is not None:
        return _script(cells, sought, home)
    located = [(i, s) for i, cell in enumerate(cells) if cell.is_code for s in parse(cell.source)[0]]
    if not _definitions(located, name):
        texts = [i for i, cell in enumerate(cells) if not cell.is_code and _header(name).search(cell.source)]
        located += [(i, s) for i in texts for s in parse(re.sub(r"(?m)^```.*", "", cells[i].source))[0]]
    definitions = [(i, s) for i, s in _definitions(located, name) if home in (None, i)]
    if not definitions:
        return _without_definition(cells, exercise, name, located, home)
    home = definitions[-1][0]
    statements = needed(definitions[-1], located, name, set(given))
    for other in (other for other in sought.also if other != name and other not in given):
        for definition in _definitions(located, other)[-1:]:
            statements += [one for one in needed(definition, located, other, {name, *given}) if one not in statements]
    answer = Answer(name, home, [(f"Zelle {i + 1}", s.line, s.text) for i, s in statements])
    answer.source = "\n\n".join([s.text for i, s in statements if i != home] + [cells[home].source])
    answer.syntax = parse(cells[home].source)[1] if cells[home].is_code else None
    answer.own_helpers = [helper for helper in given if any(s.defines(helper) for _, s in located)]
    answer.notes = _repairs(cells, exercise, name, definitions[-1], located, statements)
    return answer


def _definitions(located: list[Located], name: str) -> list[Located]:
    return [(i, s) for i, s in located if s.defines(name) and not is_stub(s.node)]


def _repairs(
    cells: Sequence[Cell], exercise: str, name: str, definition: Located, located: list[Located], used: list[Located]
) -> list[str]:
    home, times = definition[0], len(_definitions(located, name))
    unused = [(i, s) for i, s in located if (i, s) not in used]
    skipped = [s for i, s in unused if i == home and not isinstance(s.node, IMPORTS)]
    ignored = {n for _, s in unused for n in s.binds if isinstance(s.node, ast.Assign)}
    shadowed = sorted(ignored & definition[1].uses & {*vars(builtins), "random"})
    later = [i for i, c in enumerate(cells) if i > home and _header(name).search(c.source) and parse(c.source)[1]]
    cell, number = cells[home], home + 1
    several = tr(
        "`{name}` ist {times}-mal definiert; es zählt die Fassung in Zelle {number}.",
        name=name,
        times=times,
        number=number,
    )
    repairs = [
        (tr("Die Antwort stand in einer Textzelle."), not cell.is_code),
        (tr("Die Antwort wurde am Inhalt erkannt (Zelle {number}).", number=number), cell.grade_id != exercise),
        (several, times > 1),
        (tr("Eine spätere Fassung hat einen Syntaxfehler und zählt nicht."), later),
        (tr("Übriger Code in der Zelle, etwa ein Testaufruf, wurde nicht ausgeführt."), skipped),
        (tr("Zeilen mit % oder ! wurden nicht ausgeführt."), without_shell_lines(cell.source) != cell.source),
        (tr("Ein Syntaxfehler neben der Funktion wurde übergangen."), cell.is_code and parse(cell.source)[1]),
        (tr("Benötigtes wurde aus anderen Zellen geladen."), any(i != home for i, _ in used)),
        (tr("Überschriebene Namen wurden zurückgesetzt: {names}.", names=", ".join(shadowed)), shadowed),
    ]
    return [note for note, applies in repairs if applies]


def _without_definition(
    cells: Sequence[Cell], exercise: str, name: str, located: list[Located], home: int | None
) -> Answer:
    """Tell an untouched answer from a broken or misnamed one."""
    homes = [i for i, c in enumerate(cells) if c.grade_id == exercise or c.is_code and _header(name).search(c.source)]
    for index in reversed(homes) if home is None else [home]:
        statements, error = parse(cells[index].source)
        work = [s for s in statements if not is_stub(s.node) and not isinstance(s.node, (*IMPORTS, ast.Expr))]
        work = [s for s in work if name not in s.uses and not isinstance(s.node, ast.Pass | ast.Raise)]
        if error or work:
            return Answer(name, index, source=cells[index].source, syntax=error, unclear=not error)
    for index, statement in reversed(located) if home is None else ():
        node = statement.node
        misspelt = isinstance(node, ast.FunctionDef) and get_close_matches(node.name.lower(), [name], cutoff=0.8)
        if misspelt and not is_stub(node) and cells[index].grade_id is None:
            return Answer(name, index, source=cells[index].source, unclear=True)
    return Answer(name)
