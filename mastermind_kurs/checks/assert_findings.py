"""Puts a failed `assert` into words: the call, what came out, and what was due."""

import ast
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..language import Phrase, quoted, tr
from ..running.records import OWN_KINDS, SCRIPT, CrashKind, Invocation, Invoked, Outcome
from ..running.values import decode, encode
from ..source.asserts import TestStep
from .errors import explain_without_values, is_syntax_error
from .findings import Finding, crashed, returns, without_result, would_be_right, written, written_call

_KINDS = {
    int: Phrase("Verlangt ist eine Zahl."),
    str: Phrase("Verlangt ist ein Text."),
    list: Phrase("Verlangt ist eine Liste."),
    tuple: Phrase("Verlangt ist ein Tupel."),
    bool: Phrase("Verlangt ist `True` oder `False`."),
}
_STEP_THROUGH = Phrase("Geh diesen Aufruf Schritt für Schritt durch. Ab wo läuft es anders, als du denkst?")
_LONGEST_OUTPUT = 240  # characters that a message quotes
NO_EFFECT: object = None, [], "", []


class Exchange(NamedTuple):
    """One call of the pupil's code."""

    sent: Invocation
    reply: Invoked
    value: Any

    @property
    def outcome(self) -> Outcome:
        return self.reply.outcome

    @property
    def arguments(self) -> list[Any]:
        return decode(self.sent.values)[0]

    @property
    def is_plain(self) -> bool:
        """Whether a witness, which is stored as JSON, can hold it."""
        arguments, named, variables = decode(self.sent.values)
        return is_like_json(arguments) and not (named or variables or self.sent.typed or self.sent.name == SCRIPT)

    @property
    def written(self) -> str:
        return written_call(self.sent.name, *decode(self.sent.values)[:2])

    @property
    def effect(self) -> object:
        """The result, the output, the error, and whatever it changed."""
        before, (value, *after) = decode(self.sent.values), decode(self.reply.values)
        changed = [new for old, new in zip(before, after, strict=True) if old != new]
        return encode(value), list(map(encode, changed)), self.outcome.printed, list(self.reply.raised)


class Printout(NamedTuple):
    """What `output` gave."""

    text: str
    exchanges: list[Exchange]


class Claim(NamedTuple):
    """An `assert` that failed."""

    test: ast.expr
    sides: list[Any]  # the two values, if it is a comparison

    @property
    def comparison(self) -> tuple[ast.expr, Any, Any] | None:
        """What was looked at, its value, and the due one."""
        match self.test:
            case ast.Compare(left, [ast.Eq() | ast.Is()], [right]):
                is_turned = not _has(left, ast.Name) or _has(right, ast.Call) and not _has(left, ast.Call)
                return (right, self.sides[1], self.sides[0]) if is_turned else (left, self.sides[0], self.sides[1])
            case ast.UnaryOp(ast.Not(), ast.Call() as call):
                return call, None, False
            case ast.Call() as call:
                return call, None, True
        return None


def _has(node: ast.AST, kind: type) -> bool:
    return any(isinstance(inner, kind) for inner in ast.walk(node))


def _about(exchange: Exchange, finding: Finding) -> Finding:
    """With the call, so that it can be repeated."""
    arguments = exchange.arguments if exchange.is_plain else None
    return replace(finding, invocation=exchange.sent, arguments=arguments, seed=exchange.sent.seed)


def is_like_json(value: Any) -> bool:
    if type(value) is list:
        return all(map(is_like_json, value))
    return type(value) in (str, bool) or type(value) in (int, float) and abs(value) < 10**15


def tried(call: Invocation) -> str:
    lines = ", ".join(map(quoted, call.typed))
    if call.name == SCRIPT and lines:
        return tr("Wir starten dein Programm und geben {lines} ein.", lines=lines)
    if call.name == SCRIPT:
        return tr("Wir starten dein Programm.")
    function = written_call(call.name, *decode(call.values)[:2])
    if lines:
        return tr("Wir rufen {call} auf und geben {lines} ein.", call=function, lines=lines)
    return tr("Wir rufen {call} auf.", call=function)


def printed(text: str) -> str:
    return tr("Die Ausgabe ist «{text}».", text=_quoted(text)) if text.strip() else tr("Es erscheint keine Ausgabe.")


def ending(call: Invocation, outcome: Outcome) -> str:
    if outcome.crash:
        return crashed("code", outcome.crash).message
    if call.name == SCRIPT or outcome.value is None and outcome.printed:
        return printed(outcome.printed)
    return tr("Die Funktion gibt `{shown}` zurück.", shown=outcome.shown)


def broke_off(exchange: Exchange, is_whole_program: bool) -> Finding:
    crash, sent = exchange.outcome.crash, exchange.sent
    assert crash
    if is_whole_program or sent.name != SCRIPT and not sent.typed:
        return _about(exchange, crashed("call", crash, call=exchange.written))
    found = crashed("code", crash)
    if crash.kind == CrashKind.INPUT:
        advice = tr("Lies in der Aufgabe nach, was dein Programm fragen soll, und wann es damit aufhört.")
        found = replace(found, message=tr("Dein Programm wartet dann noch auf eine Eingabe."), advice=advice)
    return _about(exchange, replace(found, message=f"{tried(sent)} {found.message}"))


def in_secret(finding: Finding, is_whole_program: bool) -> Finding:
    """Tells the pupil at most the line and the type of an error. Python's own text often quotes an argument."""
    note, secret = finding.message, Finding(
        "teacher_test",
        tr("Deine Antwort besteht einen versteckten Test nicht."),
        tr("Lies die Aufgabe nochmals genau. Welche Fälle kommen darin vor, die du noch nicht ausprobiert hast?"),
    )  # fmt: skip
    if crash := finding.crash:
        error = "" if crash.kind in OWN_KINDS else f" (`{crash.kind}`)"
        note += " " + tr("Python meldet «{kind}: {text}».", kind=crash.kind, text=crash.text) if error else ""
        if is_syntax_error(crash):  # it comes from `eval`, so its line is the evaluated text and not the pupil's
            crash = crash._replace(line="")
        secret = crashed("program_in_test" if is_whole_program else "function_in_test", crash, error=error)
        secret = replace(secret, advice=explain_without_values(crash))
    return replace(secret, invocation=finding.invocation, for_the_teacher=note)


def _wrong_result(exchange: Exchange, due: Any) -> Finding:
    got = exchange.value
    if due is not None and (missing := without_result(exchange.written, exchange.outcome)):
        return replace(missing, message=f"{missing.message} {would_be_right(written(due))}")
    message = f"{returns(exchange.written, written(got))} {would_be_right(written(due))}"
    if type(due) in _KINDS and type(got) is not type(due) and {type(got), type(due)} != {int, float}:
        advice = tr("Was steht bei dir hinter `return`? Achte auf Anführungszeichen, Klammern und Kommas.")
        return Finding("wrong_type", f"{message} {_KINDS[type(due)]}", advice)
    return Finding("wrong_result", message)


def _quoted(text: object) -> str:
    line = str(text).removesuffix("\n").replace("\n", " ⏎ ")
    return line if len(line) <= _LONGEST_OUTPUT else f"{line[:_LONGEST_OUTPUT]} …"


def _required(claim: Claim) -> str:
    return tr("Verlangt ist: `{condition}`", condition=ast.unparse(claim.test))


def _wrong_output(printout: Printout, claim: Claim) -> Finding:
    due, advice = _required(claim), tr("Vergleiche Zeichen für Zeichen, auch die Leerzeichen.")
    match claim.test, claim.comparison:
        case ast.Compare(_, [ast.In()]), _:
            due = tr("Darin fehlt «{text}».", text=_quoted(claim.sides[0]))
        case ast.Compare(_, [ast.NotIn()]), _:
            due = tr("Darin darf «{text}» nicht stehen.", text=_quoted(claim.sides[0]))
        case ast.Compare(), (_, _, str(text)):
            due = tr("Richtig wäre «{text}».", text=_quoted(text))
        case ast.Compare(), (_, _, [*lines]):
            due = would_be_right(written(lines))
    message = " ".join([*(tried(one.sent) for one in printout.exchanges[:1]), printed(printout.text), due])
    if not printout.text.strip():
        return Finding("prints_nothing", message, tr("Hier soll etwas erscheinen. Das macht `print`, nicht `return`."))
    return Finding("wrong_output", message, advice)


def _wrong_claim(claim: Claim, exchanges: Sequence[Exchange]) -> tuple[Finding, Exchange | None]:
    last = exchanges[-1] if exchanges else None
    if not (comparison := claim.comparison):
        return _unexplained(last, _required(claim)), last
    node, got, due = comparison
    if last and isinstance(node, ast.Call) and ast.unparse(node.func) == last.sent.name and got is None:
        return _wrong_result(last, due), last
    if not isinstance(claim.test, ast.Compare):
        return _unexplained(last, _required(claim)), last
    # A result that is None cannot be told from the None of any other call.
    givers = [one for one in exchanges[-20:] if one.value is got and got is not None]
    if givers and (isinstance(node, ast.Name) or ast.unparse(getattr(node, "func", node)) == givers[-1].sent.name):
        return _wrong_result(givers[-1], due), givers[-1]
    if last and last.sent.name in ast.unparse(node) and (missing := without_result(last.written, last.outcome)):
        return missing, last
    result = tr("`{expression}` ergibt `{result}`.", expression=ast.unparse(node), result=written(got))
    result += " " + would_be_right(written(due))
    if last and last.sent.name not in ast.unparse(node):
        result = f"{tried(last.sent)} {result}"
    return Finding("wrong_result", result), last


def _unexplained(last: Exchange | None, due: str) -> Finding:
    if not last or last.sent.name == SCRIPT:
        return Finding("wrong_result", f"{tried(last.sent) if last else ''} {due}".strip())
    if last.outcome.printed and (missing := without_result(last.written, last.outcome)):
        return missing
    return Finding("wrong_result", f"{returns(last.written, written(last.value))} {due}")


def failed_assert(
    error: Exception, step: TestStep, claim: Claim | None, exchanges: Sequence[Exchange], printout: Printout | None
) -> Finding:
    """Without a claim, the test has stumbled over a result, or has raised an error of its own."""
    last = exchanges[-1] if exchanges else None
    expected = [ast.unparse(one.type) for one in getattr(step.node, "handlers", ()) if one.type]
    expected += re.findall(r"^with .*[rR]aises\((\w+)", ast.unparse(step.node))
    if expected and isinstance(error, AssertionError) and not (claim and claim.sides):
        found = _unexplained(last, tr("Verlangt ist der Fehler `{error}`.", error=expected[0]))
    elif claim and printout and _reads(claim, printout):
        found = _wrong_output(printout, claim)
    elif claim:
        found, last = _wrong_claim(claim, exchanges)
    elif isinstance(error, NameError) and last and error.name in last.sent.variables:
        message = tr("Am Ende deines Programms gibt es keine Variable `{name}`.", name=error.name)
        found = Finding("no_such_variable", message, tr("Sie muss genau so heissen wie in der Aufgabe."))
    elif last and last.sent.name != SCRIPT and (missing := without_result(last.written, last.outcome)):
        found = missing
    else:
        found = _unexplained(
            last, tr("Der Test bricht dann ab: «{kind}: {text}».", kind=type(error).__name__, text=error)
        )
    said = error.args[0] if isinstance(error, AssertionError) and error.args else ""
    if said and isinstance(said, str) and found.diagnosis in ("wrong_result", "wrong_output"):
        found = replace(found, advice=said)
    found = replace(found, advice=found.advice or str(_STEP_THROUGH))
    return _about(last, found) if last else found


def _reads(claim: Claim, printout: Printout) -> bool:
    """Else it is about a variable that the run has left behind."""
    names = {node.id for node in ast.walk(claim.test) if isinstance(node, ast.Name)}
    return not any(names.intersection(one.sent.variables) for one in printout.exchanges) or "output" in names
