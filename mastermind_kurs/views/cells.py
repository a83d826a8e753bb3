"""The text that the self-check judges.

Our page sends the notebook's cells along with the request that runs a self-check. Other editors do not, and there the
kernel knows each cell only as it was last run.
"""

import linecache
import re
import sys
from difflib import SequenceMatcher
from traceback import walk_tb
from typing import Any, NamedTuple

from IPython import get_ipython

from ..running.records import SCRIPT
from ..source.answers import Answer
from ..source.notebooks import SELF_CHECK, Cell, call_of, cells_of
from ..source.programs import PROGRAMS
from ..source.statements import parse

_SENT_AS = "mastermind"  # in the request's metadata; see `lab/running.js`
_ALIKE = 0.8  # without an id, a cell that is this much like an earlier one is that cell again


class _Ran(NamedTuple):
    id: str | None
    text: str
    names: frozenset[str]  # of all functions that the cell has ever had, so that a renamed one is missed
    last_line: str = ""  # where an error ended the run
    unreached: frozenset[str] = frozenset()  # the functions below that line


_ran: list[_Ran] = []  # the latest last, failed runs too


def _functions_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"(?m)^\s*def\s+(\w+)", text))


def remember(text: str, id: str | None) -> None:
    def is_the_same(old: _Ran) -> bool:
        if id and old.id:
            return id == old.id
        matcher = SequenceMatcher(None, old.text.split(), text.split())
        return matcher.quick_ratio() > _ALIKE and matcher.ratio() > _ALIKE

    earlier = list(filter(is_the_same, _ran))[-1:]
    names = _functions_in(text).union(*(old.names for old in earlier))
    _ran[:] = [*(old for old in _ran if old not in earlier), _Ran(id, text, names)]


def remember_error(error: BaseException, namespace: dict[str, Any]) -> None:
    """In the cell that ran last. The first frame in the pupil's namespace is the cell itself."""
    places = [(frame, number) for frame, number in walk_tb(error.__traceback__) if frame.f_globals is namespace]
    if places and _ran:
        frame, number = places[0]
        lines = linecache.getlines(frame.f_code.co_filename)
        last_line, below = "".join(lines[number - 1 : number]), "".join(lines[number:])
        _ran[-1] = _ran[-1]._replace(last_line=last_line.strip(), unreached=_functions_in(below))


def error_above(function: str, cell: Cell) -> str:
    """The line at which this very text failed before it got to the function, if it did."""
    same = (one for one in _ran if one.text.strip() == cell.source.strip())  # the site's kernel adds a line break
    return next((one.last_line for one in same if function in one.unreached), "")


def on_the_page() -> list[Cell] | None:
    kernel = getattr(get_ipython(), "kernel", None)
    notebook = (kernel.get_parent() or {}).get("metadata", {}).get(_SENT_AS) if kernel else None
    return cells_of(notebook) if notebook else None


def as_last_run(id: str, function: str, namespace: dict[str, Any]) -> list[Cell]:
    """Of the cells that have had the function, the last is the answer's."""
    if function == SCRIPT:  # it has no name to go by, so it is the cell that ran before the self-check
        return [Cell(one.text) for one in _ran if one is _ran[-1] or not re.search(call_of(SELF_CHECK), one.text)]
    homes = [one for one in _ran if function in one.names]
    if function and not homes:  # in a script, or before the package was imported
        return [*(Cell(one.text) for one in _ran), Cell(_text_behind(namespace.get(function)))]
    return [
        Cell(one.text, grade_id=id if one in homes else one.id if one.id in PROGRAMS else None)
        for one in _ran
        if one not in homes[:-1] and (one.names or one is _ran[-1] or not re.search(call_of(SELF_CHECK), one.text))
    ]


def _text_behind(function: object) -> str:
    """That of the cell or file that defined it, as it was then."""
    code = getattr(function, "__code__", None)
    if code and code.co_filename == "<string>" and sys.argv[:1] == ["-c"]:
        return sys.orig_argv[-len(sys.argv)]
    return "".join(linecache.getlines(code.co_filename)) if code else ""


def is_in_the_kernel(answer: Answer, namespace: dict[str, Any]) -> bool:
    """Whether the pupil's own calls reach the code that was judged."""
    homes = {cell for cell, _, text in answer.pieces if re.match(rf"(def )?{answer.name}\b", text)}
    for home, _, text in answer.pieces:
        defined = re.match(r"def (\w+)", text)
        if not defined and home not in homes:  # an example above may share a variable's name, and need not have run
            continue
        cells = [_text_behind(namespace.get(defined[1]))] if defined else [one.text for one in _ran]
        if not any(statement.text.strip() == text.strip() for cell in cells for statement in parse(cell)[0]):
            return False
    return True
