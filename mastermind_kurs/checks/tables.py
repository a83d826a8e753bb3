"""Checks a function against a table of calls and their due results."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..language import tr
from ..running.records import Outcome, plain
from .findings import Failed, Finding, Function, returns, would_be_right


class Case(NamedTuple):
    arguments: Sequence[Any]
    due: Any


# Names the fault in a wrong result: diagnosis, a sentence about it (may be empty), advice.
Interpreter = Callable[[Case, Outcome], tuple[str, str, str]]


def same(got: Any, due: Any) -> bool:
    """Equal, and of equal types: `"1"`, `1` and `True` are three things."""
    if type(got) is list and type(due) is list:
        return len(got) == len(due) and all(map(same, got, due))
    return type(got) is type(due) and got == due


def compare_it(case: Case, outcome: Outcome) -> tuple[str, str, str]:
    return "wrong_result", "", tr("Geh diesen Aufruf Schritt für Schritt durch. Ab wo läuft es anders, als du denkst?")


def changed_list(function: Function, arguments: Sequence[Any]) -> Finding:
    message = tr("{call} verändert eine Liste, die es bekommt.", call=function.written(arguments))
    return Finding(
        "changes_list", message, tr("Sie wird später noch gebraucht. Baue eine neue Liste."), list(arguments)
    )


def check_table(
    function: Function,
    cases: Sequence[Case],
    interpret: Interpreter = compare_it,
    agree: Callable[[Any, Any], bool] = same,
) -> None:
    """Raises Failed at the first wrong result."""
    calls = [case.arguments for case in cases]
    for index, (case, outcome) in enumerate(zip(cases, function.calls(calls), strict=False)):
        if outcome.crash or not agree(outcome.value, plain(case.due)):
            if finding := function.repeatable(calls, index, outcome) or function.no_result(case.arguments, outcome):
                raise Failed(finding)
            diagnosis, text, advice = interpret(case, outcome)
            due = repr(case.due) if len(repr(case.due)) <= 120 else repr(case.due)[:117] + " …"
            message = f"{returns(function.written(case.arguments), outcome.shown)} {would_be_right(due)} {text}"
            raise Failed(Finding(diagnosis, message.strip(), advice, list(case.arguments)))
        if outcome.after:
            raise Failed(changed_list(function, case.arguments))
