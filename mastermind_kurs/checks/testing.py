"""Runs a teacher's test so that the pupil's code behaves as it would in the teacher's kernel.

The test has its own names. The pupil's functions are proxies among them: arguments, results, shared variables, printed
text, typed lines and exceptions cross to wherever the code runs, and back. Self-check and grader both use this.
"""

import builtins
import io
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from typing import Any

from ..language import tr
from ..running.records import SCRIPT, Crash, CrashKind, Invocation, Invoked
from ..running.values import CannotCross, decode, encode
from ..source.asserts import WATCHER, PlainTest, TestStep, steps_of
from .assert_findings import NO_EFFECT, Claim, Exchange, Printout, broke_off, failed_assert, in_secret
from .findings import Failed, Finding, Function, Reservation, crashed

MOST_CALLS = 20_000  # a loop in the test may wait for a result that never comes
MOST_TYPED = 100  # lines from an `input` that the test has replaced
_FOR_CHANCE = 10  # a test that makes one call so often expects different results

running: ContextVar["Testing | None"] = ContextVar("testing", default=None)


class Testing:
    """One run of a test."""

    def __init__(self, function: Function, test: PlainTest, cell_id: str = "", is_own: bool = True) -> None:
        """The course's checks start each call afresh and take a tuple for a list. So do asserts beside them."""
        self.function, self.test, self.cell_id, self.is_own = function, test, cell_id, is_own
        self.name = function.name  # as the test calls it
        self.starts_afresh = not is_own or function.name == SCRIPT
        self.exchanges: list[Exchange] = []
        self.doubt: Finding | None = None  # kept here as well, since the test may catch what is raised
        self.names: dict[str, Any] = {"__name__": "test", WATCHER: self, "print": self._print, "input": self._input}
        self.names |= {"output": self.output, "line": lambda *_, **__: nullcontext()}
        self._usual: tuple[object, object] = sys.stdout, builtins.input
        self._screen: io.StringIO | None = None
        self._typed: list[str] = []
        self._printout: Printout | None = None  # unless there was a call after it
        self._sides: list[Any] = []
        self._claim: Claim | None = None
        self._step: TestStep | None = None

    @contextmanager
    def begun(self) -> Iterator[list[TestStep]]:
        """Chance in its asserts is seeded too, so that they give the same verdict each time."""
        chance, token, self._usual = random.getstate(), running.set(self), (sys.stdout, builtins.input)
        try:
            if self.test.has_asserts:
                random.seed(0)
            for statement in self.test.prepared:
                with suppress(Exception):  # a trial call may fail. If the test misses a name, so does the model's run
                    exec(statement, self.names)
            self.names |= {name: partial(self.call, name) for name in self.test.functions}
            self.names[self.name] = self.function if callable(self.function) else self._main
            yield steps_of(self.test.source)
        finally:
            running.reset(token)
            if self.test.has_asserts:
                random.setstate(chance)

    def run(self, step: TestStep) -> None:
        self._step, self._claim, self._sides = step, None, []
        try:
            exec(step.code, self.names)
        except (Exception, KeyboardInterrupt):
            raise
        except BaseException as error:  # such as `exit()`, or a failure of pytest's
            raise AssertionError from error

    def finding(self, error: Exception) -> Finding:
        """What this error in the present step says about the pupil's code."""
        assert self._step
        if found := getattr(error, "finding", None):
            said = getattr(getattr(self._step.node, "msg", None), "value", None)
            asks_on = (
                found.crash and found.crash.kind == CrashKind.INPUT and found.invocation and found.invocation.typed
            )
            return replace(found, advice=said) if asks_on and type(said) is str and not self._step.is_hidden else found
        claim, self._claim = self._claim if isinstance(error, AssertionError) else None, None
        found = failed_assert(error, self._step, claim, self.exchanges, self._printout)
        return in_secret(found, self.function.whole_program) if self._step.is_hidden else found

    # What the asserts report

    def side(self, value: Any) -> Any:
        self._sides.append(value)
        return value

    def equated(self, value: Any) -> Any:
        return self.side(value) if self.is_own else _as_lists(self.side(value))

    def holds(self, line: int, truth: Any) -> bool:
        assert self._step
        crash = self.exchanges[-1].outcome.crash if self.exchanges else None
        is_met = bool(truth) or bool(crash and crash.kind == CrashKind.UNTESTABLE)
        if not is_met:
            self._claim = Claim(self._step.claims[line], self._sides[-2:])
        return is_met

    # Screen and keyboard

    def output(self, what: Callable[[], object] | str, *typed: object) -> str:
        if isinstance(what, str) and (what != self.cell_id or self.function.name != SCRIPT):
            raise NameError(tr("«{id}» ist nicht die ID der Antwortzelle, die zu diesem Test gehört.", id=what))
        first, self._screen, self._typed = len(self.exchanges), io.StringIO(), list(map(str, typed))
        try:
            self._main() if isinstance(what, str) else what()
            self._printout = Printout(self._screen.getvalue(), self.exchanges[first:])
        finally:
            self._screen, self._typed = None, []
        return self._printout.text

    def _print(self, *values: object, **options: Any) -> None:
        """A test may also catch what is printed by itself, with `redirect_stdout`."""
        if screen := self._screen or (sys.stdout if sys.stdout is not self._usual[0] else None):
            options.setdefault("file", screen)
            print(*values, **options)

    def _input(self, prompt: object = "") -> str:
        if not self._typed:
            raise EOFError
        return self._typed.pop(0)

    def _replaced_input(self) -> Callable[[str], object] | None:
        if self.names["input"] != self._input:
            return self.names["input"]
        return builtins.input if builtins.input is not self._usual[1] else None

    # The proxy

    def _main(self, *arguments: Any, **named: Any) -> Any:
        return self.call(self.function.name, *arguments, **named)

    def call(self, name: str, /, *arguments: Any, **named: Any) -> Any:
        if len(self.exchanges) >= MOST_CALLS:
            raise self._breaks_off(crashed("code", Crash(CrashKind.ENDLESS)))
        shared = {one: self.names[one] for one in self.test.variables if one in self.names}
        is_fresh = not self.exchanges or self.starts_afresh and name == self.function.name
        try:
            values = encode([list(arguments), named, shared])
        except CannotCross as error:
            raise self._cannot_cross(str(error)) from None
        seed = random.getrandbits(20) if self.test.has_asserts else len(self.exchanges)  # so `random.seed` reaches it
        sent = Invocation(name, values, seed, list(self._typed), self.test.variables, is_fresh)
        sent, reply = self._invoked(sent)
        if reply.uncrossable:
            raise self._cannot_cross(reply.uncrossable)
        value, after, named_after, variables = decode(reply.values)
        self.exchanges.append(exchange := Exchange(sent, reply, value))
        self._printout, crash = None, reply.outcome.crash
        del self._typed[: reply.lines_read]
        self._print(reply.outcome.printed, end="")
        if crash and crash.kind == CrashKind.UNTESTABLE:
            why = tr("Dieser Fall lässt sich mit deinem Programm nicht spielen.")
            self.function.reserve(Reservation("not_asked", why))
            return 0, 0  # no assert holds this against the pupil
        self.function.asked("call")
        for mine, theirs in zip([*arguments, *named.values()], [*after, *named_after.values()], strict=True):
            _with_change(mine, theirs)
        for one in self.test.variables:
            if one in variables:
                self.names[one] = _with_change(self.names.get(one), variables[one])
        if crash and not (crash.kind == CrashKind.EXIT and self._screen):  # `exit()` ends a program like its last line
            raise self._breaks_off(broke_off(exchange, self.function.whole_program), reply)
        return value

    def _invoked(self, sent: Invocation) -> tuple[Invocation, Invoked]:
        """The code cannot wait for a line. So for a test that has replaced `input`, it runs anew with one more."""
        while True:
            reply = self.function.subject.invoke(sent)
            crash, ask = reply.outcome.crash, self._replaced_input()
            if not (ask and crash and crash.kind == CrashKind.INPUT and len(sent.typed) < MOST_TYPED):
                return sent, reply
            sent = sent._replace(typed=[*sent.typed, str(ask(""))])

    def _breaks_off(self, finding: Finding, reply: Invoked | None = None) -> Exception:
        """The exception that the pupil's code raised, for a test that expects it. It carries the finding."""
        if self._step and self._step.is_hidden:
            finding = in_secret(finding, self.function.whole_program)
        kinds = (self.names.get(name) or getattr(builtins, name, None) for name in (reply.raised if reply else ()))
        kind = next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Exception)), None)
        if finding.unclear or not kind or not finding.crash:
            return Failed(finding)
        error: Any = kind.__new__(kind)
        error.args, error.finding = (finding.crash.text,), finding
        return error

    def _cannot_cross(self, why: str) -> Failed:
        message = tr("Wir konnten deine Antwort nicht automatisch prüfen: {why}", why=why)
        self.doubt = Finding("value_cannot_cross", message, unclear=True)
        return Failed(self.doubt)

    @property
    def answers_blindly(self) -> bool:
        """Whether it did nothing, or gave different calls the same answer, or just one of their arguments back."""
        calls = [one for one in self.exchanges if one.sent.name == self.function.name]
        if len({repr((one.sent.values, one.sent.typed)) for one in calls}) < 2 and len(calls) < _FOR_CHANCE:
            return all(one.outcome.crash or one.effect == NO_EFFECT for one in calls)
        echoed = [{n for n, given in enumerate(one.arguments) if given == one.value} for one in calls]
        return len({repr(one.effect) for one in calls}) == 1 or bool(set.intersection(*echoed))


def _as_lists(value: Any) -> Any:
    return list(map(_as_lists, value)) if isinstance(value, list | tuple) else value


def _with_change(mine: Any, theirs: Any) -> Any:
    """The test's own list, dict or set, with what the call did to it. Any other value is replaced."""
    if type(mine) is not type(theirs) or not isinstance(mine, list | dict | set):
        return theirs
    if mine != theirs:
        mine.clear()
        mine.extend(theirs) if isinstance(mine, list) else mine.update(theirs)
    return mine


def _first_fault(testing: Testing, goes_on: bool = False) -> Finding | None:
    """If it `goes_on` after a wrong result, it tells how many asserts hold. That guides the search for slips."""
    found, held = None, 0
    with testing.begun() as steps:
        for step in steps:
            try:
                testing.run(step)
                held += step.is_check
            except Exception as error:
                finding = testing.finding(error)
                found = found or finding
                if finding.crash or not goes_on:
                    break
    found = testing.doubt or found
    return found and replace(found, share_held=held / max(1, sum(step.is_check for step in steps)))


def check_asserts(function: Function, test: PlainTest, cell_id: str, is_own: bool = True) -> None:
    """Raises Failed for the first that fails."""
    testing, afresh = (Testing(function, test, cell_id, is_own) for _ in range(2))
    if not (found := _first_fault(testing, goes_on=is_own)):
        return
    calls = testing.exchanges[
        : next((n for n, one in enumerate(testing.exchanges, 1) if one.sent is found.invocation), 0)
    ]
    afresh.starts_afresh, are_plain = True, all(one.is_plain and one.sent.name == function.name for one in calls)
    if found.diagnosis == "wrong_result" and calls[1:] and are_plain and not _first_fault(afresh):
        found = function.repeatable([one.arguments for one in calls], len(calls) - 1, calls[-1].outcome) or found
    raise Failed(found)
