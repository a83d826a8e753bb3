"""Reads a test cell as steps, and tells which of them check something. Nothing is run here."""

import ast
import re
from collections.abc import Sequence
from functools import cache
from types import CodeType
from typing import NamedTuple

from .notebooks import HINT, SELF_CHECK, call_of
from .statements import SCOPES, tree_of, without_shell_lines

WATCHER = "#watcher"  # no test can name it
_HIDDEN = re.compile(r"(?m)^.*BEGIN HIDDEN")


class PlainTest(NamedTuple):
    """A test, with what it would find in the teacher's kernel."""

    source: str = ""
    prepared: Sequence[str] = ()  # the notebook's statements that it needs: imports, constants and other functions
    functions: Sequence[str] = ()  # those that it takes from the pupil
    variables: Sequence[str] = ()  # those that it shares with the pupil's code

    @property
    def has_asserts(self) -> bool:
        """Outside its comments, where the course's own tests have their examples."""
        return _speaks_of_asserts(self.source)


@cache
def _speaks_of_asserts(source: str) -> bool:
    return any("assert" in line for line in source.splitlines() if not line.lstrip().startswith("#"))


class TestStep(NamedTuple):
    """One statement at the top level."""

    node: ast.stmt
    code: CodeType  # its asserts report to WATCHER
    claims: dict[int, ast.expr]  # what each of them claims, by its line
    is_hidden: bool
    is_check: bool  # else it only prepares one


def is_for_pupils(node: ast.stmt) -> bool:
    ours = f"{call_of(SELF_CHECK, HINT)}|from mastermind_kurs import"
    return isinstance(node, ast.Expr | ast.ImportFrom) and bool(re.match(ours, ast.unparse(node)))


def _reported(method: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Attribute(ast.Name(WATCHER, ast.Load()), method, ast.Load()), list(arguments), [])


def _asserts_in(node: ast.AST) -> list[ast.Assert]:
    return [inner for inner in ast.walk(node) if isinstance(inner, ast.Assert)]


def _watched(node: ast.stmt) -> CodeType:
    """Changes the tree, so that a failed `assert a == b` can tell what a and b were."""
    for claim in _asserts_in(node):
        if isinstance(test := claim.test, ast.Compare) and len(test.ops) == 1:
            method = "equated" if isinstance(test.ops[0], ast.Eq) else "side"
            test.left, test.comparators = _reported(method, test.left), [_reported(method, test.comparators[0])]
        claim.test = _reported("holds", ast.Constant(claim.lineno), test)
    return compile(ast.fix_missing_locations(ast.Module([node], [])), "Test", "exec", optimize=0)


def _can_fail(node: ast.AST, helpers: set[str]) -> bool:
    """By an `assert`, a `raise`, a helper that has one, or a function such as `assert_equal` or `raises`."""
    return any(
        isinstance(inner, ast.Assert | ast.Raise)
        or isinstance(inner, ast.Call) and (name := ast.unparse(inner.func))
        and (name in helpers or re.search(r"assert|raises", name))
        for inner in ast.walk(node)
    )  # fmt: skip


def _statements(source: str) -> list[ast.stmt]:
    """A comparison by itself is an `assert` without the word."""
    return [
        ast.copy_location(ast.Assert(node.value), node)
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare)
        else node
        for node in tree_of(without_shell_lines(source)).body
        if not is_for_pupils(node)
    ]


@cache
def steps_of(source: str) -> list[TestStep]:
    """Raises SyntaxError. Whatever follows a hidden test could give it away, and counts as hidden."""
    marker, nodes = _HIDDEN.search(source), _statements(source)
    last_visible = source[: marker.start() if marker else None].count("\n") + 1
    helpers = {node.name for node in nodes if isinstance(node, ast.FunctionDef) and _can_fail(node, set())}
    claims = {claim.lineno: claim.test for node in nodes for claim in _asserts_in(node)}
    return [
        TestStep(
            node,
            _watched(twin),
            claims,
            is_hidden=node.lineno > last_visible,
            is_check=not isinstance(node, SCOPES) and _can_fail(node, helpers),
        )
        for node, twin in zip(nodes, _statements(source), strict=True)
    ]
