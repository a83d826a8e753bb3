"""`output`: what a function or an answer cell prints."""

import io
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from pathlib import Path

from mastermind_kurs.checks.testing import running
from mastermind_kurs.language import tr
from mastermind_kurs.source.notebooks import Unreadable, read_cells
from mastermind_kurs.source.statements import as_python


def output(what: Callable[[], object] | str, *typed: object) -> str:
    """What a function, or the answer cell with that id, prints when these lines are typed. Prompts are left out."""
    if testing := running.get():
        return testing.output(what, *typed)
    from unittest.mock import patch  # in the teacher's kernel

    keyboard = patch(
        "builtins.input", side_effect=[*map(str, typed), EOFError(tr("Der Test gibt keine Eingabe mehr."))]
    )
    with keyboard, redirect_stdout(io.StringIO()) as screen, suppress(SystemExit):
        exec(_saved_cell(what), sys._getframe(1).f_globals) if isinstance(what, str) else what()
    return screen.getvalue()


def _saved_cell(id: str) -> str:
    """A kernel does not know its cells' ids, so this reads the notebooks beside it."""
    for path in sorted(Path().glob("*.ipynb")):
        with suppress(Unreadable, StopIteration):
            return next(as_python(cell.source) for cell in read_cells(path.read_bytes()) if cell.grade_id == id)
    raise NameError(tr("Eine Antwortzelle mit der ID «{id}» gibt es nicht. Hast du das Notebook gespeichert?", id=id))
