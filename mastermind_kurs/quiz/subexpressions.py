"""Questions about the parts of one long line. Code without loops of its own offers little else to ask."""

import ast
import re
from collections.abc import Iterator, Sequence

from ..language import tr
from .bench import Bench, TracedRun
from .listing import Listing, Takes
from .question import DULL, FAIR, TELLING, Asks, CodeQuestion, is_simple
from .situations import written

RUNS_OF_A_PART = 4
MOST_PARTS = 8
_COMPREHENSIONS = (ast.ListComp, ast.GeneratorExp)


def _parts(node: ast.AST) -> Iterator[ast.expr]:
    """Those that mean something by themselves. Inside a comprehension, they would need its variables."""
    if isinstance(node, (ast.Call, ast.Compare, ast.BinOp, *_COMPREHENSIONS)):
        yield node
    if isinstance(node, _COMPREHENSIONS):
        yield from _parts(node.generators[0].iter)
    elif not isinstance(node, ast.Lambda | ast.SetComp | ast.DictComp):
        for child in ast.iter_child_nodes(node):
            yield from _parts(child)


def _ending_in(listing: Listing, statement: ast.stmt, expression: str) -> str:
    """The code with this returned, just before the statement."""
    lines, at = listing.lines, statement.lineno - 1
    before = lines[at].encode()[: statement.col_offset].decode()
    return "\n".join([*lines[:at], f"{before}return {expression}", *lines[statement.end_lineno :]])


def _about(bench: Bench, runs: Sequence[TracedRun], statement: ast.stmt, part: ast.expr) -> Iterator[CodeQuestion]:
    listing, number = runs[0].listing, part.lineno
    text = " ".join((ast.get_source_segment(listing.code, part) or "").split())
    expression, ask, worth = f"({text})", tr("Welchen Wert hat `{code}` in Zeile {line}?", code=text, line=number), FAIR
    item = ""
    if isinstance(part, _COMPREHENSIONS):
        first, inner = part.generators[0], " ".join((ast.get_source_segment(listing.code, part.elt) or "").split())
        clause = ast.unparse(ast.ListComp(part.elt, part.generators))[1:-1]
        if (
            re.match(r"(range|zip|enumerate)\((?!1, 7)", source := ast.unparse(first.iter))
            or source in listing.parameters
        ):
            text = text[1:-1].strip() if text[:1] in "([" and text[-1:] in ")]" else text
            expression, worth = f"[{clause}]", TELLING
            ask = tr("Welche Werte liefert `{code}` in Zeile {line} der Reihe nach?", code=text, line=number)
        elif isinstance(first.target, ast.Name) and len(part.generators) == 1 and not first.ifs:
            # The order of a set is unknown, so this asks for one turn: the one with the largest value.
            item, worth = first.target.id, TELLING
            expression = f"max([{inner}, {item}] for {item} in {source})"
        else:
            return
    code = _ending_in(listing, statement, expression)
    outcomes = [(run, bench.outcome(listing, run.situation, code)) for run in runs[:RUNS_OF_A_PART]]
    ended = [(run, outcome) for run, outcome in outcomes if outcome and run.times(statement.lineno)]
    if len({outcome.shown for _, outcome in ended}) < 2:
        return
    for run, outcome in ended:
        value, shown = outcome.value, outcome.shown
        if item:
            ask = tr(
                "Welchen Wert hat `{code}` in Zeile {line}, wenn `{name}` gleich {value} ist?",
                code=inner,
                line=number,
                name=item,
                value=written(value[1]),
            )
            value, shown = value[0], repr(value[0])
        is_set = bool(re.fullmatch(r"\{\d(, \d)*\}", shown))
        if is_set or value is not None and is_simple(value, shown):
            results = run.outcome.value if type(run.outcome.value) is list else []
            is_known = type(value) is bool or value == run.outcome.value or value in results and not item
            answer = shown if is_set else value
            yield CodeQuestion(Asks.PART, run, ask, answer, shown, DULL if is_known else worth, (number,), text)


def part_questions(bench: Bench, runs: Sequence[TracedRun]) -> list[CodeQuestion]:
    if runs[0].listing.takes in (Takes.GAME, Takes.DICE):  # their lines only hand on what was given
        return []
    statements = [s for s in runs[0].listing.definition.body if isinstance(s, ast.Assign | ast.Return) and s.value]
    parts = [(statement, part) for statement in statements for part in _parts(statement)][:MOST_PARTS]
    return [question for statement, part in parts for question in _about(bench, runs, statement, part)]
