"""`output`: what a function or an answer cell prints."""

import io
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path

from mastermind_kurs.checks.testing import running
from mastermind_kurs.language import speaking, tr
from mastermind_kurs.source.notebooks import Unreadable, read_cells
from mastermind_kurs.source.statements import as_python

from ..model.editions import language_of


def output(what: Callable[[], object] | str, *typed: object) -> str:
    """What a function, or the answer cell with that id, prints when these lines are typed. Prompts are left out."""
    if testing := running.get():
        return testing.output(what, *typed)
    with speaking(language_of(Path.cwd().parent.parent)):  # the teacher's kernel runs in a folder of `solutions/`
        return _in_a_kernel(what, typed, sys._getframe(1).f_globals)


def _in_a_kernel(what: Callable[[], object] | str, typed: Sequence[object], namespace: dict[str, object]) -> str:
    from unittest.mock import patch

    keyboard = patch(
        "builtins.input", side_effect=[*map(str, typed), EOFError(tr("Der Test gibt keine Eingabe mehr."))]
    )
    with keyboard, redirect_stdout(io.StringIO()) as screen, suppress(SystemExit):
        exec(_saved_cell(what), namespace) if isinstance(what, str) else what()
    return screen.getvalue()


def _saved_cell(id: str) -> str:
    """A kernel does not know its cells' ids, so this reads the notebooks beside it."""
    for path in sorted(Path().glob("*.ipynb")):
        with suppress(Unreadable, StopIteration):
            return next(as_python(cell.source) for cell in read_cells(path.read_bytes()) if cell.grade_id == id)
    raise NameError(tr("Eine Antwortzelle mit der ID «{id}» gibt es nicht. Hast du das Notebook gespeichert?", id=id))
