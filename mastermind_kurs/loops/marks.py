"""Puts calls to the watch into a cell's loops. The source that the pupil sees stays as it is."""

import ast
import re
from typing import Any

from ..language import Phrase
from ..running.stage import BEAT, ENTER, PASS, TURN

LOOPS: list[ast.While | ast.For] = []  # as written; the calls name a loop by its index here

_LIFT = Phrase("# ohne Limit")
# The ways to make a `for` loop over something that has no end, from itertools or with a sentinel.
_WITHOUT_END = re.compile(r"(itertools\.)?(count|cycle|repeat|iter)\(")


def lifts_the_limit(source: str) -> bool:
    """It is a comment, so that the code runs unchanged anywhere else."""
    patterns = (r"\s*".join(map(re.escape, comment.split())) for comment in (_LIFT.german, str(_LIFT)))
    return bool(re.search("|".join(patterns), source, re.IGNORECASE))


def _statement(source: str, beside: ast.stmt) -> ast.stmt:
    """It takes the place of its neighbour, so that neither the stepper nor an error shows a further line."""
    statement = ast.parse(source).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, beside)
        node.end_lineno, node.end_col_offset = beside.lineno, beside.col_offset  # type: ignore[attr-defined]
    return statement


class Marker(ast.NodeTransformer):
    def visit_While(self, loop: ast.While | ast.For) -> Any:
        number = self._register(loop)
        loop.body.insert(0, _statement(f"{TURN}({number})", loop.body[0]))
        return [_statement(f"{ENTER}({number})", loop), loop]

    def visit_For(self, loop: ast.For) -> Any:
        """These nearly always end, and searches run millions of them. So most turns cost no call into Python."""
        if _WITHOUT_END.match(ast.unparse(loop.iter)):
            return self.visit_While(loop)
        number = self._register(loop)
        loop.body.insert(0, _statement(f"if {BEAT}(): {PASS}({number})", loop.body[0]))
        return loop

    def _register(self, loop: ast.While | ast.For) -> int:
        LOOPS.append(loop)
        number = len(LOOPS) - 1
        self.generic_visit(loop)
        return number
