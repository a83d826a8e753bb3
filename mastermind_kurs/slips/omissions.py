"""Slips that leave out a piece which the rest of the code calls for: a start value, an `int`, a comparison."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from ..language import tr
from .edits import Edit, Replacement, Source, indent_of, with_line

_KEEP_TEXT = ("list", "str", "sorted", "reversed", "tuple", "enumerate", "zip")
_SIGNS = {ast.Eq: "==", ast.NotEq: "!=", ast.In: "in", ast.NotIn: "not in"}


def _is(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def _starts(scope: ast.AST, name: str) -> Iterator[str]:
    """What a variable begins as, going by what is done to it."""
    for node in ast.walk(scope):
        match node:
            case ast.AugAssign(target) if _is(target, name):
                yield from ("0", "[]", '""')
            case ast.Assign([target], ast.BinOp(left, _, right)) if _is(target, name):
                yield from ("0", "[]", '""') if _is(left, name) or _is(right, name) else ()
            case ast.Assign([target], ast.Constant(bool(truth))) if _is(target, name):
                yield str(not truth)
            case ast.Attribute(owner, "append" | "insert" | "extend") if _is(owner, name):
                yield "[]"


def _spans(node: ast.stmt, number: int) -> bool:
    return node.lineno <= number <= (node.end_lineno or 0)


def start_values(source: Source, name: str, line: int) -> Iterator[Edit]:
    """For a name without a value in that line: before each loop around its first use, the outermost first."""
    scope: ast.FunctionDef | ast.Module = next((f for f in source.functions[::-1] if _spans(f, line)), source.tree)
    inside = set(ast.walk(scope))
    uses = [node for node in source.nodes if isinstance(node, ast.Name) and node.id == name]
    if not (first := next((node.lineno for node in uses if node in inside), 0)):
        return
    # If it gets a value outside the function, `global` may be what is missing.
    is_sure = all(node in inside or isinstance(node.ctx, ast.Load) for node in uses)
    loops: list[ast.stmt] = [node for node in source.nodes if isinstance(node, ast.For | ast.While) and node in inside]
    places = [node for node in loops if _spans(node, first)] or [node for node in scope.body if _spans(node, first)]
    for value in dict.fromkeys(_starts(scope, name)):
        for place in places:
            below = source.lines[place.lineno - 1]
            text = with_line(source.lines, place.lineno - 1, f"{indent_of(below)}{name} = {value}", below)
            yield Edit("missing_start", text, is_sure=is_sure)


def _is_typed(node: ast.AST, names: set[str]) -> bool:
    """Whether it is what the player typed, or pieces of that, and still text."""
    match node:
        case ast.Name(name):
            return name in names
        case ast.Call(ast.Name(function), arguments):
            return function == "input" or function in _KEEP_TEXT and any(_is_typed(one, names) for one in arguments)
        case ast.Call(ast.Attribute(inner, "strip" | "split" | "replace")) | ast.Subscript(inner) | ast.ListComp(inner):
            return _is_typed(inner, names)
        case ast.List(items):
            return any(_is_typed(item, names) for item in items)
    return False


def _typed_names(source: Source) -> set[str]:
    """A function with one parameter may be given the text."""
    names = {function.args.args[0].arg for function in source.functions if len(function.args.args) == 1}
    for node in source.nodes * 2:  # a comprehension uses its variable before it names it
        match node:
            case (
                ast.Assign([target], value)
                | ast.For(target, value)
                | ast.Call(ast.Attribute(target, "append"), [value])
            ):
                flows = [(target, value)]
            case ast.ListComp(_, loops) | ast.GeneratorExp(_, loops):
                flows = [(loop.target, loop.iter) for loop in loops]
            case _:
                flows = []
        for target, value in flows:
            if _is_typed(value, names):
                names |= {inner.id for inner in getattr(target, "elts", [target]) if isinstance(inner, ast.Name)}
    return names


def missing_int(source: Source) -> Iterator[Edit]:
    """Best where the text is stored. Else wherever it is compared or reckoned with."""
    names = _typed_names(source)
    stored: list[ast.expr] = []
    used: list[ast.expr] = []
    for node in source.nodes:
        match node:
            case (
                ast.ListComp(value)
                | ast.Assign(_, value)
                | ast.Call(ast.Attribute(_, "append" | "insert"), [*_, value])
            ):
                stored.append(value)
            case ast.Return(ast.Call() as value):
                stored.append(value)
            case ast.List(items):
                stored += items
            case ast.Compare(left, _, others):
                used += [left, *others]
            case ast.BinOp(left, _, right):
                used += [left, right]
    for nodes in (stored, used):
        alike: dict[str, list[Replacement]] = defaultdict(list)
        for one in (node for node in nodes if _is_typed(node, names) and not isinstance(node, ast.List | ast.ListComp)):
            text = source.of(one)
            match one:
                case ast.Call(ast.Name("list"), [inner]):
                    alike[text].append((one, f"[int(z) for z in {source.of(inner)}]"))
                case ast.Call(ast.Attribute(_, "split")):
                    alike[text].append((one, f"[int(z) for z in {text}]"))
                case ast.Name() | ast.Subscript() | ast.Call(ast.Name("input")):
                    alike[text.partition("[")[0].partition("(")[0]].append((one, f"int({text})"))
        for replacements in alike.values():
            yield from source.all_and_each("missing_int", replacements)


def _spelt_out(source: Source, node: ast.AST) -> tuple[str, ast.expr] | None:
    """The condition with a comparison for each value, and the first value that had none."""
    match node:
        case ast.Compare(left, [sign], [ast.BoolOp(word, [first, *bare])]):  # x == (1 or 2)
            values, pattern = [first, *bare], [source.of(left), None]
        case ast.BoolOp(word, [ast.Compare(left, [sign], [first]), *bare]):  # x == 1 or 2
            values, pattern = [first, *bare], [source.of(left), None]
        case ast.BoolOp(word, [*bare, ast.Compare(first, [sign], [right])]):  # "7" or "8" in text
            values, pattern = [*bare, first], [None, source.of(right)]
        case _:
            return None
    # A name may well hold a truth value. So may an item, unless it is one more of the list that is compared with.
    kinds = {source.of(one.value) if isinstance(one, ast.Subscript) else type(one) for one in values}
    if type(sign) not in _SIGNS or len(kinds) > 1 or not isinstance(first, ast.Constant | ast.Subscript):
        return None
    comparisons = [f" {_SIGNS[type(sign)]} ".join(side or source.of(one) for side in pattern) for one in values]
    # Everything differs from 1 or from 2, so «not 1 or 2» means neither.
    is_any = isinstance(word, ast.Or) and not isinstance(sign, ast.NotEq | ast.NotIn)
    return (" or " if is_any else " and ").join(comparisons), bare[0]


def missing_comparison(source: Source) -> Iterator[Edit]:
    found = [(node, *spelt) for node in source.nodes if (spelt := _spelt_out(source, node))]
    if found:
        node, _, bare = found[0]
        remark = tr(
            "In `{condition}` hat `{value}` keinen eigenen Vergleich. Ein Wert allein ist für Python immer wahr, "
            "ausser er ist 0 oder leer.",
            condition=source.of(node),
            value=source.of(bare),
        )
        text = source.replaced((node, condition) for node, condition, _ in found)
        yield Edit("missing_comparison", text, is_sure=True, remark=remark)
