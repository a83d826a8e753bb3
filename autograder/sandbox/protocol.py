"""The requests that the grader makes of the sandbox, and their replies as typed records."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from mastermind_kurs.checks.findings import SECONDS, Failed
from mastermind_kurs.running.records import Crash, Invocation, Invoked, Outcome, Play, Script, Step, Turn
from mastermind_kurs.running.runner import Piece
from mastermind_kurs.running.texts import Text
from mastermind_kurs.running.words import words

from .bulk import DRAWS_AT_ONCE, SweptRow
from .instance import Instance

GRACE = 3.0  # seconds of fuel that a request may take beyond its budget, before it counts as endless
GROWTH = 16  # of the portions in which a batch is handed out: its first items say little about the later ones
GUARDED = 17  # calls at the start of a batch whose lines are counted. That doubles the time, and most loops show there
PORTION_SECONDS = 1.0  # so that a portion may turn out several times slower than expected


def _crash(data: Any) -> Crash | None:
    if data is None:
        return None
    kind, text, number, line, names, *_ = data  # the rest names a lesson, which only a pupil's kernel knows
    return Crash(str(kind), str(text), int(number), str(line), tuple(map(str, names)))


def _outcome(data: Sequence[Any]) -> Outcome:
    value, shown, after, printed, crash = data
    return Outcome(value, shown, after, printed, crash and _crash(crash))


class Worker:
    """A Runner in the sandbox. Once that has died, every request fails with the same cause, until a restart."""

    def __init__(self, setup: Mapping[str, Any]) -> None:
        self._setup = setup
        self._loading: list[Any] = []  # the latest request that loaded code
        self._is_guarded = True  # the latest portion of a batch
        self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._instance.close()

    @property
    def death(self) -> Crash | None:
        return self._instance.death

    def _start(self) -> None:
        self._instance = Instance()
        self._instance.exchange(["start", self._setup, words()], GRACE)
        self._batch: tuple[object, list[Outcome]] = (None, [])  # the latest long list of calls, and what it gave

    def restart(self) -> None:
        """A new instance, with the same code loaded."""
        self._instance.close()
        self._start()
        self._ask(*self._loading)

    def _ask(self, *request: Any) -> Any:
        return self._instance.exchange(["ask", *request], SECONDS + GRACE)

    def _each(self, count: int, seconds: float, *request: Any, guarded: int | None = None) -> Iterator[Any]:
        """Of a batch of `count` items, as many as the budget lasts for, but at least one."""
        done, used, portion, each = 0, 0.0, 1, 0.0
        while portion and done < count:
            portion = min(portion, count - done)
            self._is_guarded = guarded is None or done < guarded
            message = ["more", portion, self._is_guarded] if done else ["begin", 1, *request]
            items = self._instance.exchange(message, SECONDS + GRACE if self._is_guarded else 0.1 + 4 * each * portion)
            yield from items[:portion]
            if len(items) < portion:
                return
            # The first request pays for reading the whole batch, so it tells nothing about an item.
            each = self._instance.seconds / portion if done or self._instance.seconds > 0.1 else 1e-9
            done, used = done + portion, used + self._instance.seconds
            fits = min(GROWTH * done, int(min(max(PORTION_SECONDS, each), seconds - used) / each))
            # A power of two, so that the few instructions by which two builds of the sandbox differ change nothing.
            portion = 1 << fits.bit_length() - 1 if fits > 0 else 0

    def _guarded_at_first(self, count: int, seconds: float, *request: Any) -> list[Any]:
        try:
            return list(self._each(count, seconds, *request, guarded=GUARDED))
        except Failed:
            if self._is_guarded:
                raise
            self.restart()  # only the guard can tell which call it was, and in which line
            return list(self._each(count, seconds, *request))

    def _load(self, *request: Any) -> Any:
        if self.death:
            self._instance.close()
            self._start()
        self._loading, self._batch = list(request), (None, [])
        return self._ask(*request)

    def load(self, pieces: Sequence[Piece], steps: int | None = None) -> list[Crash | None]:
        return [_crash(crash) for crash in self._load("load", pieces, steps)]

    def load_program(self, name: str, source: str, steps: int | None = None) -> None:
        self._load("load_program", name, source, steps)

    def invoke(self, call: Invocation) -> Invoked:
        if self.death:  # one call that runs wild costs one assert
            self.restart()
        outcome, *rest = self._ask("invoke", call)
        return Invoked(_outcome(outcome), *rest)

    def texts(self, name: str) -> list[Text]:
        return [(str(text), int(line)) for text, line in self._ask("texts", name)]

    def calls(
        self, name: str, arguments: Sequence[Sequence[Any]], seconds: float, seed: int = 0, reseed: bool = False
    ) -> list[Outcome]:
        if arguments is self._batch[0]:  # the hidden test and the diagnosis ask for the same telling pairs
            return self._batch[1]
        reply = self._guarded_at_first(len(arguments), seconds, "each_call", name, arguments, seed, reseed)
        outcomes = list(map(_outcome, reply))
        if len(arguments) > 1000:
            self._batch = arguments, outcomes
        return outcomes

    def steps(self, name: str, arguments: Sequence[Any], most: int) -> tuple[list[Step], Outcome]:
        return self._steps("steps", name, arguments, most)

    def steps_of(self, call: Invocation, most: int) -> tuple[list[Step], Outcome]:
        return self._steps("steps_of", call, most)

    def _steps(self, *request: Any) -> tuple[list[Step], Outcome]:
        steps, outcome = self._ask(*request)
        typed = [
            Step(file, number, {name: (value, shown) for name, (value, shown) in variables.items()}, function)
            for file, number, variables, function in steps
        ]
        return typed, _outcome(outcome)

    def plays(self, name: str, scripts: Sequence[Script], seconds: float) -> list[Play]:
        reply = self._guarded_at_first(len(scripts), seconds, "each_play", name, scripts)
        return [Play([Turn(*turn) for turn in turns], _crash(crash)) for turns, crash in reply]

    def sweep(self, name: str, secrets: list[list[int]], guesses: list[list[int]], budget: float) -> Iterable[SweptRow]:
        return self._each(len(secrets), budget, "each_row", name, secrets, guesses)

    def goes_by_pattern(self, name: str, patterns: Sequence[Sequence[list[int]]]) -> bool:
        return self._ask("goes_by_pattern", name, patterns) is True

    def draws(self, name: str, count: int, seed: int, budget: float) -> Iterable[list[str]]:
        return self._each(-(-count // DRAWS_AT_ONCE), budget, "each_draw", name, count, seed)
