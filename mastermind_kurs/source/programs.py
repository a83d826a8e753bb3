"""The short way: each Aufgabe as one program, in one cell of `kurz/programm.ipynb`."""

import ast
import re
from collections.abc import Sequence

from .notebooks import SELF_CHECK, Cell, call_of
from .statements import is_stub, parse

PROGRAMS = {"programm_1": False, "programm_2": True}  # the ids of the two cells, and whether digits may repeat
LESSON = "kurz/programm"


def looks_like_a_game(source: str) -> bool:
    return bool(re.search(r"(?m)^[^#\n]*\binput\w*\s*\(", source))


def is_short_way(cells: Sequence[Cell]) -> bool:
    return any(cell.grade_id in PROGRAMS or _checked_by(cell) for cell in cells)


def _checked_by(cell: Cell) -> str | None:
    pattern = rf"""{call_of(SELF_CHECK)}["']({"|".join(PROGRAMS)})["']"""
    call = re.search(pattern, cell.source) if cell.is_code else None
    return call[1] if call else None


def is_attempt(source: str) -> bool:
    statements, error = parse(source)
    own = [s for s in statements if not isinstance(s.node, ast.Import | ast.Raise | ast.Pass) and not is_stub(s.node)]
    return bool(error or own)


def programs_in(cells: Sequence[Cell]) -> dict[str, str]:
    """By id: what stands in its cell. If that is no game, the last game above its self-check."""
    found = {cell.grade_id: cell.source for cell in cells if cell.grade_id in PROGRAMS and is_attempt(cell.source)}
    game = ""
    for cell in cells:
        if id := _checked_by(cell):
            if game and not looks_like_a_game(found.get(id, "")):
                found[id] = game
            game = ""
        elif cell.is_code and cell.grade_id not in PROGRAMS and looks_like_a_game(cell.source):
            game = cell.source
    return {id: found[id] for id in PROGRAMS if id in found}
