"""Questions that one traced run answers."""

import ast
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from ..language import tr
from ..source.statements import SCOPES
from .bench import TracedRun
from .listing import Listing, Takes
from .question import DULL, FAIR, TELLING, Asks, CodeQuestion, has_simple_result, is_simple, what_comes_out

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Break, ast.Continue)


class _LoopLine(NamedTuple):
    node: ast.stmt
    loop: ast.For | ast.While  # the innermost around it


def _lines_in_loops(statements: Sequence[ast.AST], loop: ast.For | ast.While | None = None) -> Iterator[_LoopLine]:
    for node in statements:
        if loop and isinstance(node, (*_SIMPLE, ast.If)):
            yield _LoopLine(node, loop)
        if isinstance(node, ast.stmt | ast.ExceptHandler) and not isinstance(node, SCOPES):
            inner = node if isinstance(node, ast.For | ast.While) else loop
            yield from _lines_in_loops(list(ast.iter_child_nodes(node)), inner)


def _countable_lines(listing: Listing) -> list[_LoopLine]:
    """Those that Python's trace counts as a pupil would: alone on one line, and with no loop of their own."""
    starts = [node.lineno for node in ast.walk(listing.definition) if isinstance(node, ast.stmt)]
    found = []
    for line in _lines_in_loops(listing.definition.body):
        head = line.node.test if isinstance(line.node, ast.If) else line.node
        is_alone = starts.count(line.node.lineno) == 1 and head.end_lineno == line.node.lineno
        is_alone = is_alone and not listing.lines[line.node.lineno - 1].lstrip().startswith("else")
        if is_alone and not any(isinstance(node, _COMPREHENSIONS) for node in ast.walk(head)):
            found.append(line)
    return found


def _variables(listing: Listing) -> list[str]:
    """A comprehension's own variables show in the trace of some Pythons and not of others."""
    nodes = list(ast.walk(listing.definition))
    targets = [node.target for node in nodes if isinstance(node, ast.comprehension)]
    hidden = {name.id for target in targets for name in ast.walk(target) if isinstance(name, ast.Name)}
    stored = [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    return [name for name in dict.fromkeys(stored) if name not in hidden and name not in listing.parameters]


def _has_no_known_order(listing: Listing) -> bool:
    """Whether a loop may go through a set. Nobody can tell on paper in which order."""
    nodes = list(ast.walk(listing.definition))
    has_set = any(isinstance(n, ast.Set | ast.SetComp) or getattr(n, "id", "") in ("set", "frozenset") for n in nodes)
    sources = [node.iter for node in nodes if isinstance(node, ast.For)]
    ordered = ("range(", "zip(", "enumerate(", "sorted(")
    return has_set and any(
        not ast.unparse(source).startswith(ordered) and ast.unparse(source) not in listing.parameters
        for source in sources
    )


def _history(run: TracedRun, name: str) -> list[tuple[Any, str]]:
    values = [step.variables[name] for step in run.steps if name in step.variables]
    return [next(same) for _, same in groupby(values, key=lambda value: value[1])]


def _times_assigned(run: TracedRun, name: str) -> int:
    times = 0
    for node in ast.walk(run.listing.definition):
        if isinstance(node, ast.Assign | ast.AugAssign | ast.For):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            if any(isinstance(n, ast.Name) and n.id == name for target in targets for n in ast.walk(target)):
                times += run.times(node.body[0].lineno if isinstance(node, ast.For) else node.lineno)
    return times


def _worth_of_values(values: list[Any], run: TracedRun) -> int:
    if len(values) < 3:
        return DULL
    rows = [given for given in run.situation.arguments if isinstance(given, str | list)]
    if any(list(map(str, values)) == list(map(str, given))[: len(values)] for given in rows):
        return DULL  # it only spells out what was given
    if ", ".join(map(str, values)) in run.situation.fed:
        return DULL
    if values == list(range(len(values))):
        return FAIR  # a counter
    return DULL if run.listing.takes is Takes.GAME else TELLING  # a game's other values come from its helpers


def _values(runs: Sequence[TracedRun]) -> Iterator[CodeQuestion]:
    for name in _variables(runs[0].listing):
        histories = [_history(run, name) for run in runs]
        if all(history == histories[0] for history in histories):
            continue  # such as `i`
        for run, history in zip(runs, histories, strict=True):
            values = [value for value, _ in history]
            is_clear = all(a != b for a, b in zip(values, values[1:], strict=False))  # 1 and True are equal
            if values and type(values[0]) is not list:  # getting the same value again may or may not count as new
                is_clear = is_clear and _times_assigned(run, name) <= len(values)
            if 0 < len(values) <= 6 and is_clear and all(is_simple(*value) for value in history):
                ask = tr(
                    "Welche Werte hat `{name}` der Reihe nach? Notiere den ersten und dann jeden neuen.", name=name
                )
                if all(len(other) <= 1 for other in histories):
                    ask = tr("Welchen Wert bekommt `{name}`?", name=name)
                solution = " → ".join(shown for _, shown in history)
                yield CodeQuestion(
                    Asks.VALUES, run, ask, values, solution, _worth_of_values(values, run), variable=name
                )


def _counts(runs: Sequence[TracedRun]) -> Iterator[CodeQuestion]:
    asked: list[list[int]] = []
    for node, loop in _countable_lines(runs[0].listing):
        number, counts = node.lineno, [run.times(node.lineno) for run in runs]
        if len(set(counts)) == 1 or counts in asked:  # lines that always run together make one question
            continue
        asked.append(counts)
        results = [run.outcome.value if type(run.outcome.value) is list else [] for run in runs]
        is_a_result = runs[0].listing.takes is Takes.PAIR and all(n in r for n, r in zip(counts, results, strict=True))
        is_each_input = runs[0].listing.takes is Takes.GAME and counts == [r.times(loop.body[0].lineno) for r in runs]
        ask = tr("Wie oft läuft Zeile {line}?", line=number)
        if isinstance(node, ast.If):
            ask = tr("Wie oft wird die Bedingung in Zeile {line} geprüft?", line=number)
        for run, count in zip(runs, counts, strict=True):
            if 0 < count <= 9:
                worth = DULL if is_a_result or is_each_input else TELLING if count > 1 else FAIR
                yield CodeQuestion(Asks.COUNT, run, ask, count, f"{count}", worth, (number,))


def _moments(runs: Sequence[TracedRun]) -> Iterator[CodeQuestion]:
    for node, loop in _countable_lines(runs[0].listing):
        if isinstance(node, ast.If) or not isinstance(loop, ast.For) or not isinstance(loop.target, ast.Name):
            continue
        name, number = loop.target.id, node.lineno
        if name not in _variables(runs[0].listing):
            continue
        for run in runs:
            step = next((step for step in run.steps[:-1] if step.number == number), None)
            # In the loop's first turn there is nothing to find out.
            if step and (value := step.variables[name]) != _history(run, name)[0] and is_simple(*value):
                ask = tr(
                    "Welchen Wert hat `{name}`, wenn Python zum ersten Mal zu Zeile {line} kommt?",
                    name=name,
                    line=number,
                )
                yield CodeQuestion(Asks.MOMENT, run, ask, value[0], value[1], TELLING, (number,), name)


def _exits(runs: Sequence[TracedRun]) -> Iterator[CodeQuestion]:
    returns = {node.lineno for node in ast.walk(runs[0].listing.definition) if isinstance(node, ast.Return)}
    for run in runs if len(returns) > 2 else ():
        if (number := run.steps[-1].number) in returns:
            ask = tr("In welcher Zeile steht das `return`, das diesen Aufruf beendet?")
            worth = FAIR if number in (min(returns), max(returns)) else TELLING
            yield CodeQuestion(Asks.EXIT, run, ask, number, str(number), worth, (number,))


def _results(runs: Sequence[TracedRun]) -> Iterator[CodeQuestion]:
    """A right result could be had from the rules alone."""
    for run in runs:
        outcome, due = run.outcome, run.situation.due
        if has_simple_result(outcome):
            is_wrong = type(outcome.value) is type(due) and not run.listing.is_excerpt and outcome.value != due
            ask = what_comes_out(run.listing) + " " + tr("Gefragt ist, was dein Programm wirklich tut.")
            yield CodeQuestion(Asks.RESULT, run, ask, outcome.value, outcome.shown, TELLING if is_wrong else DULL)


def traced_questions(runs: Sequence[TracedRun]) -> list[CodeQuestion]:
    questions = [*_results(runs), *_counts(runs), *_exits(runs)]
    return questions if _has_no_known_order(runs[0].listing) else [*questions, *_values(runs), *_moments(runs)]
