"""Finds constructs that an answer uses and the course has not taught.

A construct is a kind of syntax, a built-in function or a module. Methods are none: those of texts and lists are
everyday Python, and any other comes with a construct that is named anyway.
"""

import ast
import builtins
from collections import defaultdict
from functools import lru_cache

from mastermind_kurs.language import Phrase

from ..model.class_results import Student
from ..model.course import Lesson
from ..model.notes import Untaught
from .everyday_python import EVERYDAY
from .sources import CACHED, answers, bound_in, is_aside, shown_in, statements

# These only name a construct for the teacher; the lessons decide whether it is taught. The page translates them.
_SYNTAX = {
    Phrase("Comprehension").german: (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
    Phrase("Menge (`set`)").german: (ast.Set,),
    Phrase("Dictionary").german: (ast.Dict,),
    Phrase("Typangabe").german: (ast.AnnAssign,),
    "`… if … else …`": (ast.IfExp,),
    "`:=`": (ast.NamedExpr,),
    Phrase("Entpacken mit `*`").german: (ast.Starred,),
    "`class`": (ast.ClassDef,),
    "`yield`": (ast.Yield, ast.YieldFrom),
}
_NAMES: dict[type, str] = {kind: name for name, kinds in _SYNTAX.items() for kind in kinds}
_LIKE_SYNTAX = {"set": _NAMES[ast.Set], "dict": _NAMES[ast.Dict]}
# An exception's name comes with `try` or `raise`.
_BUILT_IN = {name for name in vars(builtins) if name.islower() and not name.startswith("_")}


def untaught(students: list[Student], course: list[Lesson]) -> list[Untaught]:
    # All lessons count, in any order: a pupil may read ahead.
    taught = {_without_member(name) for source in (EVERYDAY, *shown_in(course)) for name in _constructs(source)}
    notes = []
    for student in students:
        found = defaultdict(list)
        for exercise, source in answers(student, course).items():
            for name in sorted(_constructs(source)):
                if _without_member(name) not in taught:
                    found[name].append(exercise)
        if found:
            notes.append(Untaught(student.id, dict(found)))
    return notes


def _without_member(name: str) -> str:
    """Whoever was shown a module may use all of it."""
    return name.strip("`").partition(".")[0]


@lru_cache(CACHED)
def _constructs(source: str) -> frozenset[str]:
    nodes = statements(source)
    own = bound_in(nodes)
    return frozenset(name for outer in nodes for node in ast.walk(outer) for name in _named(node, own))


def _named(node: ast.AST, own: set[str]) -> list[str]:
    match node:
        case ast.Name(name) if name in _BUILT_IN and name not in own:
            return [_LIKE_SYNTAX.get(name, f"`{name}`")]
        case ast.Import(modules):
            return [f"`{module.name}`" for module in modules]
        case ast.ImportFrom(module, names):
            return [f"`{module}.{one.name}`" for one in names]
        case ast.arg(annotation=ast.expr()) | ast.FunctionDef(returns=ast.expr()):
            return [_NAMES[ast.AnnAssign]]
        case _ if type(node) in _NAMES:
            return [_NAMES[type(node)]]
        case ast.stmt() | ast.expr() if not isinstance(node, ast.Name) and not is_aside(node):
            return [f"`{type(node).__name__.lower()}`"]  # for `try`, `lambda`, `with` and the like, that is the keyword
    return []
