"""Says why a loop does not end, from its code and from the values that its variables took."""

import ast
import reprlib
from collections.abc import Iterator, Sequence
from types import FrameType
from typing import Any, NamedTuple

from ..language import tr

Values = dict[str, str]  # variables as a pupil would write them, at one moment
_HARMLESS = (ast.Name, ast.Constant, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop, ast.expr_context)
_DATA = (int, float, str, list, tuple, dict, set, type(None))


def _exits(statements: Sequence[ast.AST], tests: list[ast.expr], is_own: bool = True) -> Iterator[list[ast.expr]]:
    """For each way out of the loop, the conditions above it. An inner loop's `break` is none."""
    for node in statements:
        if isinstance(node, ast.Return) or isinstance(node, ast.Break) and is_own:
            yield tests
        elif isinstance(node, ast.If):
            yield from _exits([*node.body, *node.orelse], [*tests, node.test], is_own)
        elif not isinstance(node, ast.FunctionDef | ast.expr):
            is_loop = isinstance(node, ast.While | ast.For)
            yield from _exits(list(ast.iter_child_nodes(node)), tests, is_own and not is_loop)


def _conditions(loop: ast.While | ast.For) -> list[ast.expr]:
    """What decides whether it ends."""
    if isinstance(loop, ast.While) and not isinstance(loop.test, ast.Constant):
        return [loop.test]
    return [test for tests in _exits(loop.body, []) for test in tests]


def variables(frame: FrameType) -> dict[str, Any]:
    return {**frame.f_globals, **frame.f_locals}


def _written(value: object) -> str:
    if isinstance(value, int) and value.bit_length() > 200:  # Python refuses to write out a very long number
        return f"≈ `10 ** {value.bit_length() * 3 // 10}`"
    try:
        text = reprlib.repr(value)
    except ValueError:
        text = "..."
    # A shortened list would look the same while it grows.
    if "..." in text and hasattr(value, "__len__"):
        return tr("`{value}` (Länge {length})", value=text, length=len(value))
    return f"`{text}`"


def values_in(loop: ast.While | ast.For, frame: FrameType) -> Values:
    known = variables(frame)
    names = [node.id for test in _conditions(loop) for node in ast.walk(test) if isinstance(node, ast.Name)]
    return {name: _written(known[name]) for name in names if name in known and isinstance(known[name], _DATA)}


def _number(node: ast.expr, known: dict[str, Any]) -> float | None:
    """Only what is sure to have no effect is worked out again."""
    for part in ast.walk(node):
        is_length = isinstance(part, ast.Call) and ast.unparse(part.func) == "len"
        if not is_length and not isinstance(part, _HARMLESS):
            return None
    try:
        return float(eval(ast.unparse(node), known))
    except Exception:
        return None


def distance(loop: ast.While | ast.For, frame: FrameType) -> float | None:
    """How far a loop with one condition, such as `while i < n` or `if i == n: break`, is from its end."""
    conditions = _conditions(loop)
    if len(conditions) != 1 or not isinstance(test := conditions[0], ast.Compare) or len(test.ops) != 1:
        return None
    known = variables(frame)
    left, right = _number(test.left, known), _number(test.comparators[0], known)
    return None if left is None or right is None else abs(left - right)


class Cause(NamedTuple):
    text: str
    may_end: bool = True  # as far as we can tell, given more time


def cause(loop: ast.While | ast.For, seen: Sequence[Values]) -> Cause:
    conditions = _conditions(loop)
    has_own_condition = isinstance(loop, ast.While) and loop.test in conditions
    if not has_own_condition and next(_exits(loop.body, []), None) is None:
        return Cause(tr("In dieser Schleife steht kein `break`. Wann soll sie enden?"), may_end=False)
    last = seen[-1]
    same = [name for name in last if len(seen) > 1 and all(values.get(name) == last[name] for values in seen)]
    facts = [tr("`{name}` bleibt immer {value}.", name=name, value=last[name]) for name in same]
    facts += [
        tr("`{name}` ändert sich und ist zuletzt {value}.", name=name, value=last[name])
        for name in last
        if name not in same
    ]
    if has_own_condition:
        facts.append(tr("Die Bedingung `{condition}` wird nie falsch.", condition=ast.unparse(conditions[0])))
    else:
        facts.append(tr("Python kommt nie bei einem `break` oder `return` an."))
    if same and len(same) == len(last):
        question = tr("Welche Zeile in der Schleife soll das ändern? Kommt Python dort vorbei?")
        return Cause(" ".join([*facts, question]), may_end=False)
    return Cause(" ".join([*facts, tr("Bei welchen Werten würde die Schleife enden? Können sie je entstehen?")]))
