"""Code without what is changed in a minute: names, comments, layout, messages and output."""

import ast
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from ..files import digest
from .sources import CACHED, bound_in, is_aside, statements

_LEFT_OUT = {"ctx", "annotation", "returns", "type_comment", "type_params", "kind"}


class Part(NamedTuple):
    """A function with all that it uses, or a whole program."""

    fingerprint: str
    nodes: tuple[ast.AST, ...]
    is_program: bool


@lru_cache(CACHED)
def parts(source: str) -> list[Part]:
    nodes = statements(source)
    own = bound_in(nodes)
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    found = [_part(_with_helpers(function, nodes), own, is_program=False) for function in functions]
    # Other code beside the functions is the pupil trying them out, unless it asks for input.
    if "input" in _names(node for node in nodes if node not in functions):
        found.append(_part(nodes, own, is_program=True))
    return found


def _part(nodes: list[ast.AST], own: set[str], is_program: bool) -> Part:
    return Part(digest(_Writer(own).write(nodes)), tuple(nodes), is_program)


def _names(nodes: Iterable[ast.AST]) -> list[str]:
    return [inner.id for node in nodes for inner in ast.walk(node) if isinstance(inner, ast.Name)]


def _with_helpers(function: ast.FunctionDef, nodes: list[ast.AST]) -> list[ast.AST]:
    """In the order of use, so that moving a helper changes nothing."""
    helpers = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}
    found: list[ast.AST] = [function]
    for user in found:
        for name in _names([user]):
            if name in helpers and helpers[name] not in found:
                found.append(helpers[name])
    return found


class _Writer:
    """Writes a syntax tree as text, with the pupil's `own` names numbered as they appear."""

    def __init__(self, own: set[str]) -> None:
        self.own = own
        self.numbers: dict[str, int] = {}
        self.unused = count()

    def write(self, node: object) -> str:
        match node:
            case ast.Name(name) | ast.arg(name):
                return self._name(name)
            case list():
                return f"[{' '.join(self.write(one) for one in node if not is_aside(one))}]"
            case ast.Constant(str(text)) if any(map(str.isalpha, text)):
                return "text"
            case ast.Constant(value):
                return hex(value) if type(value) is int else repr(value)  # `repr` refuses a huge number
            case ast.Call(ast.Name("input")):
                return "input"
            case ast.Attribute(value, attribute):  # a variable may be called `count`, like the method
                return f"{self.write(value)}.{attribute}"
            case ast.keyword(value=value):
                return self.write(value)
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                return self.write(ast.Assign([target], value))
            case ast.Global(names) | ast.Nonlocal(names):
                return f"global({' '.join(map(self._name, names))})"
            case ast.ExceptHandler(type=kind, body=body):
                return f"except({self.write([kind, body])})"
            case ast.FunctionDef(name, arguments, body):
                shared = {one for inner in body if isinstance(inner, ast.Global | ast.Nonlocal) for one in inner.names}
                return f"def({self._name(name)} {self._apart(bound_in([arguments, *body]) - shared, arguments, body)})"
            case ast.Lambda(arguments, body):
                return f"lambda({self._apart(bound_in([arguments]), arguments, body)})"
            # One pupil calls every loop's variable `i`, and another gives each its own name.
            case ast.For(target, values, body, orelse):
                return f"for({self.write(values)} {self._apart(bound_in([target]), target, body, orelse)})"
            case ast.ListComp(item, loops) | ast.SetComp(item, loops) | ast.GeneratorExp(item, loops):
                return f"{type(node).__name__}({self._apart(bound_in([one.target for one in loops]), loops, item)})"
            case ast.AST():
                inside = [self.write(value) for field, value in ast.iter_fields(node) if field not in _LEFT_OUT]
                return f"{type(node).__name__}({' '.join(inside)})"
        return self._name(node) if isinstance(node, str) else repr(node)

    def _name(self, name: str) -> str:
        if name not in self.own:
            return name
        if name not in self.numbers:
            self.numbers[name] = next(self.unused)
        return f"#{self.numbers[name]}"

    def _apart(self, names: set[str], *nodes: object) -> str:
        """Inside the nodes, these names are new ones."""
        outer = {name: self.numbers.pop(name) for name in names if name in self.numbers}
        text = self.write(list(nodes))
        self.numbers = {name: number for name, number in self.numbers.items() if name not in names} | outer
        return text
