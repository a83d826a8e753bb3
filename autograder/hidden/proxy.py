"""A pupil's function as a hidden test sees it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from mastermind_kurs.checks.dialogue import Dialogue
from mastermind_kurs.checks.findings import Failed, Function, Subject, Unjudged
from mastermind_kurs.checks.tables import Case, check_table
from mastermind_kurs.checks.testing import Testing, running
from mastermind_kurs.checks.typed_text import conversion_fault, conversions, validation_fault
from mastermind_kurs.course import STOCK
from mastermind_kurs.course.exercise import Exercise
from mastermind_kurs.language import tr
from mastermind_kurs.source.asserts import PlainTest

from ..model.declarations import completed, stated
from ..sandbox.bulk import BulkRunner, SweptRow

_NO_VERDICT = ("not_a_bool", "returns_nothing", "prints_instead_of_returning")  # neither accepted nor rejected


class BulkSubject(Subject, Protocol):
    def sweep(
        self, name: str, secrets: list[list[int]], guesses: list[list[int]], budget: float, /
    ) -> Iterable[SweptRow]: ...

    def goes_by_pattern(self, name: str, patterns: Sequence[Sequence[list[int]]]) -> bool: ...

    def draws(self, name: str, count: int, seed: int, budget: float) -> Iterable[list[str]]: ...

    def restart(self) -> None: ...


@dataclass
class Proxy(Function):
    subject: BulkSubject
    exercise: Exercise | None = None  # as the class that is being graded has it
    checked: int = 0  # how many pairs or codes the big checks got through
    accepted: tuple[str, ...] = ()  # the valid guesses that it is known to accept

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return (running.get() or Testing(self, PlainTest())).call(self.name, *arguments, **named)


def answer(function: Callable[..., Any], exercise: str = "") -> Proxy:
    """The function, ready for the checks in `mastermind_kurs.checks`.

    In a teacher's kernel, naming the exercise gives the function the same helpers as in grading.
    """
    if isinstance(function, Proxy):
        return function
    # IPython keeps the running cell last in `_ih`, so an edit counts before it is saved or built.
    own = _exercise(exercise, function.__globals__.get("_ih", [""])[-1]) if exercise else None
    return Proxy(BulkRunner(function.__globals__, **(own.setup() if own else {})), function.__name__, exercise=own)


def _exercise(id: str, test: str) -> Exercise:
    if not (found := stated(id, "", test) or STOCK.get(id)):
        raise NameError(tr("Die Übung «{id}» gibt es nicht.", id=id))
    return completed(found, test)[0]


def game(function: Callable[..., Any], exercise: str) -> Dialogue:
    """A player for the game. One that a teacher added is played by the rules of the stock exercise that it names."""
    proxy = answer(function, exercise)
    own = proxy.exercise if proxy.exercise and not proxy.exercise.is_own else _exercise(exercise, "")
    return Dialogue(proxy, own.repeats, own.tries)


def accepts_and_rejects(function: Callable[..., Any], valid: Sequence[str], invalid: Sequence[str]) -> None:
    """Both at once, so that a constant answer fails."""
    proxy = answer(function)
    accepted, rejected = [Case([text], True) for text in valid], [Case([text], False) for text in invalid]
    # A slow function is not asked everything, so the rejections come first, and the long list of valid guesses once.
    rest = accepted[2:] if tuple(valid) != proxy.accepted else []
    try:
        check_table(proxy, [*accepted[:2], *rejected, *rest], validation_fault)
    except Failed as failure:
        if failure.finding.diagnosis in _NO_VERDICT:
            raise Unjudged(failure.finding) from None
        raise
    proxy.accepted = tuple(valid)


def digits_are_listed(function: Callable[..., Any], *texts: str) -> None:
    """Each text's digits come back one by one and in order, be it as numbers or as texts."""

    def agree(got: Any, due: Any) -> bool:
        return type(got) is list and list(map(str, got)) == list(map(str, due))

    check_table(answer(function), conversions(texts), conversion_fault, agree)
