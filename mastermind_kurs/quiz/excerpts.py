"""Finds in a whole program the parts that can be asked about like a function."""

import ast
import builtins
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..language import Name
from ..rules import score
from ..source.notebooks import Cell
from ..source.statements import IMPORTS, syntax_error, tree_of
from .bench import Bench
from .listing import Listing, Takes, function_in, without_remarks
from .situations import Situation, in_forms

NAME = Name("ausschnitt")
_CHANCE = {"random", "randint", "randrange", "choice"}
_FORMS = (("ints", "ints"), ("text", "text"), ("letters", "letters"), ("ints", "text"), ("text", "ints"))
_PROBES = (("1234", "1356"), ("5261", "5216"), ("4152", "3415"), ("6543", "6541"))


def _names(node: ast.AST, context: type[ast.expr_context]) -> list[str]:
    return [n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context)]


def _leaves(node: ast.AST, is_in_loop: bool = False) -> bool:
    """Whether it jumps out of itself, or asks for something."""
    if isinstance(node, (ast.Return, ast.Global, ast.FunctionDef, ast.ClassDef, *IMPORTS)):
        return True
    if isinstance(node, ast.Break | ast.Continue):
        return not is_in_loop
    if isinstance(node, ast.Name):
        return node.id.startswith("input") or node.id in ("exit", "quit")
    return any(
        _leaves(child, is_in_loop or isinstance(node, ast.For | ast.While)) for child in ast.iter_child_nodes(node)
    )


def _is_beside_the_point(node: ast.stmt) -> bool:
    """Showing something, or counting the tries."""
    if isinstance(node, ast.Assign | ast.AugAssign) and len(stored := _names(node, ast.Store)) == 1:
        return ast.unparse(node) in (f"{stored[0]} += 1", f"{stored[0]} = {stored[0]} + 1", f"{stored[0]} -= 1")
    changes = _names(node, ast.Store) or any(isinstance(n, ast.Attribute | ast.Subscript) for n in ast.walk(node))
    return ast.unparse(node).startswith("print(") or not changes


def _stretches(tree: ast.AST) -> Iterator[list[ast.stmt]]:
    """Statements in a row that only calculate."""
    for node in ast.walk(tree):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            stretch: list[ast.stmt] = []
            for statement in [*block, None] if isinstance(block, list) else ():
                if statement is None or _leaves(statement):
                    yield stretch
                    stretch = []
                elif not _is_beside_the_point(statement):
                    stretch.append(statement)


def _needed(statements: Sequence[ast.stmt]) -> list[str]:
    """The variables that have to be there before."""
    known, needed = set(vars(builtins)), []
    for statement in statements:
        own = set(_names(statement, ast.Store))
        updated = {ast.unparse(n.target) for n in ast.walk(statement) if isinstance(n, ast.AugAssign)} & own
        assignments = [n for n in ast.walk(statement) if isinstance(n, ast.Assign)]
        updated |= {
            name for n in assignments for name in _names(n.value, ast.Load) if name in _names(n.targets[0], ast.Store)
        }
        needed += [
            name for name in [*_names(statement, ast.Load), *sorted(updated)] if name not in known | own - updated
        ]
        known |= own
    return list(dict.fromkeys(needed))


def _excerpts(source: str, exercise: str, repeats: bool) -> Iterator[Listing]:
    tree, lines = tree_of(source), source.split("\n")
    stored = _names(tree, ast.Store)
    constants = {
        ast.unparse(node.targets[0]): node
        for node in tree.body
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)
        if stored.count(ast.unparse(node.targets[0])) == 1
    }
    for stretch in _stretches(tree):
        for start, end in ((a, b) for b in range(len(stretch), 0, -1) for a in range(b)):
            own = stretch[start:end]
            nodes = [node for statement in own for node in ast.walk(statement)]
            needed = _needed(own)
            given = [name for name in needed if name not in constants and name not in _CHANCE]
            later = [n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and n.lineno > (own[-1].end_lineno or 0)]
            turning = {name for node in nodes if isinstance(node, ast.For) for name in _names(node.target, ast.Store)}
            assigned = [
                name for statement in own if isinstance(statement, ast.Assign) for name in _names(statement, ast.Store)
            ]
            results = tuple(name for name in dict.fromkeys(assigned) if name in later and name not in turning)
            has_loop = any(isinstance(node, ast.For | ast.While | ast.comprehension) for node in nodes)
            takes = {(2, False): Takes.PAIR, (1, False): Takes.GUESS, (0, True): Takes.DICE}
            if has_loop and 0 < len(results) <= 2 and (kind := takes.get((len(given), bool(_CHANCE & set(needed))))):
                body = [*(constants[name] for name in needed if name in constants), *own]
                texts = [textwrap.dedent("\n".join(lines[s.lineno - 1 : s.end_lineno])) for s in body]
                inner = textwrap.indent("\n".join([*texts, f"return {', '.join(results)}"]), "    ")
                if not syntax_error(code := f"def {NAME}({', '.join(given)}):\n{inner}"):
                    yield Listing(exercise, code, str(NAME), kind, repeats, results=results)


def _functions(source: str, exercise: str, repeats: bool) -> Iterator[Listing]:
    for node in tree_of(source).body:
        if isinstance(node, ast.FunctionDef) and len(node.args.args) <= 2:
            takes = (Takes.DICE, Takes.GUESS, Takes.PAIR)[len(node.args.args)]
            if code := function_in([Cell(source)], exercise, node.name):
                yield Listing(exercise, code, node.name, takes, repeats)


def _fit(bench: Bench, listing: Listing) -> int:
    """How many of the due pins it comes up with. Below 0 if it does not answer to the guess at all."""
    outcomes = [bench.outcome(listing, Situation(in_forms(listing.forms, *pair))) for pair in _PROBES]
    values = [outcome.value for outcome in outcomes if outcome]
    if len(values) < len(_PROBES) or all(value == values[0] for value in values):
        return -1
    numbers = [value if type(value) is list else [value] for value in values]
    return sum(
        all(score(*pair)[colour] in got for pair, got in zip(_PROBES, numbers, strict=True)) for colour in (0, 1)
    )


def listings_of_program(bench: Bench, source: str, exercise: str, repeats: bool) -> list[Listing]:
    """Its scoring first, then what else there is."""
    if syntax_error(source):
        return []
    source = without_remarks(source)
    found = [*_functions(source, exercise, repeats), *_excerpts(source, exercise, repeats)]
    # A program that makes no numbers of its guesses holds them as text.
    forms = _FORMS if "int(" in source.replace("print(", "").replace("randint(", "") else _FORMS[1:]
    scorers = [replace(one, forms=form) for one in found if one.takes is Takes.PAIR for form in forms]
    ranks = [(_fit(bench, one), not one.is_excerpt, -len(one.lines)) for one in scorers]
    best = [scorers[ranks.index(max(ranks))]] if ranks and max(ranks)[0] >= 0 else []
    return best + sorted((one for one in found if one.takes is not Takes.PAIR), key=lambda one: len(one.lines))
