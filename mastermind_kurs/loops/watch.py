"""Answers the calls in the pupil's loops, and stops a loop that runs too long or prints too much."""

import ast
import builtins
import linecache
import sys
from dataclasses import dataclass, field
from functools import cache
from itertools import cycle, repeat
from time import monotonic
from types import FrameType
from typing import ClassVar, NoReturn, Self

from ..language import Name, tr
from ..running.records import ORIGIN
from ..running.stage import BEAT, ENTER, PASS, TURN
from .causes import Cause, Values, cause, distance, values_in, variables
from .marks import LOOPS

SECONDS, LINES = 5.0, 1000  # for one run of a `while` loop
# For `for` loops, and for a `while` loop that nears its end. All 1296 codes may be printed.
LONG_SECONDS, LONG_LINES = 120.0, 2000
MOST_LINES = 20_000
LINE_LENGTH = 200  # so many characters count as a line
PAUSE = 1.0  # seconds without a sign of life, after which the code that runs is that of another click
BEAT_LENGTH = 997  # a prime, so that nested loops all get their turn
HUGE_BYTES = 50_000_000
DOUBLING_TURNS = range(16, 64)  # what doubles in each turn fills the memory within these
GROWING_LENGTH, GROWING_LOOKS = 50_000, 30  # a list that is so long and grew at so many looks in a row grows for ever


class NamedError(Exception):
    """Python shows an error by the name of its class. So each is of a subclass with a name that the pupil can read."""

    called: ClassVar[Name]

    def __new__(cls, *args: object) -> Self:
        return super().__new__(type(str(cls.called), (cls,), {}), *args)


class EndlessLoop(NamedError):
    called = Name("Endlosschleife")

    def __init__(self, place: str, cause: Cause) -> None:
        super().__init__(tr("Die Schleife wurde angehalten."))
        self.place, self.cause = place, cause


@dataclass(slots=True)
class _Run:
    """One run of a `while` loop."""

    started: float
    lines: float  # the output before it
    turns: int = 0
    next_look: int = 1
    seen: list[Values] = field(default_factory=list)
    first_distance: tuple[float, float] | None = None  # when, and how far from its end
    distance: float = float("inf")
    has_moved_away: bool = False  # from its end, as it does where chance decides


class Watch:
    def __init__(self) -> None:
        self.is_lifted, self.lines = False, 0.0
        self._runs: dict[int, _Run] = {}
        self._growth: dict[int, tuple[int, int]] = {}  # by `for` loop: its list's length, and how often it grew
        self._error: Exception | None = None
        self._busy_since = self._last_sign = monotonic()
        self._lines_before = 0.0

    def install(self) -> None:
        vars(builtins).update({ENTER: self.enter, TURN: self.turn, PASS: self.passed})
        self.start_afresh()

    def start_afresh(self) -> None:
        """At the start of a cell, and after the pupil has typed something."""
        self._error, self._growth = None, {}
        self._runs = {number: _Run(monotonic(), self.lines) for number in self._runs}
        self._busy_since, self._lines_before = monotonic(), self.lines
        vars(builtins)[BEAT] = cycle([False] * (BEAT_LENGTH - 1) + [True]).__next__

    def stop(self, error: Exception) -> NoReturn:
        """From now on every loop raises it, because a bare `except:` may swallow it."""
        self._error = error
        self._look_at_every_turn()
        raise error

    def _look_at_every_turn(self) -> None:
        vars(builtins)[BEAT] = repeat(True).__next__
        for run in self._runs.values():
            run.next_look = 0

    def _sign_of_life(self) -> float:
        now = monotonic()
        if now - self._last_sign > PAUSE:
            self._busy_since, self._lines_before = now, self.lines
        self._last_sign = now
        return now

    def printed(self, lines: float) -> bool:
        """Whether there is room for them. Even without the limit, a flood must not freeze the page."""
        self._sign_of_life()
        self.lines += lines
        if self.lines - self._lines_before > LINES / 2 and not self.is_lifted:
            self._look_at_every_turn()
        return self.lines - self._lines_before <= MOST_LINES

    def enter(self, number: int) -> None:
        self._runs[number] = _Run(monotonic(), self.lines)

    def turn(self, number: int) -> None:
        run = self._runs[number]
        run.turns += 1
        if run.turns >= run.next_look:
            # Reading the clock is slow in a browser, so a loop that has made many turns is looked at less often.
            run.next_look = run.turns + 1 + min(run.turns // 64, 1000)
            self._look(run, LOOPS[number], sys._getframe(1))

    def _look(self, run: _Run, loop: ast.While | ast.For, frame: FrameType) -> None:
        if self._error:
            raise self._error
        if self.is_lifted:
            return
        now = monotonic()
        used = max((now - run.started) / SECONDS, (self.lines - run.lines) / LINES)
        is_huge = run.turns in DOUBLING_TURNS and _builds_something_huge(loop, frame)
        if used < 0.5 and not is_huge:
            return
        if len(run.seen) < 200 or used >= 1:  # enough to tell what stays the same
            run.seen[200:] = []
            run.seen.append(values_in(loop, frame))
        if (left := distance(loop, frame)) is not None:
            run.first_distance = run.first_distance or (now, left)
            run.distance, run.has_moved_away = left, run.has_moved_away or left > run.distance
        if is_huge or used >= 1 and not self._nears_its_end(run, now):
            self.stop(EndlessLoop(_place(loop, frame), cause(loop, run.seen)))

    def _nears_its_end(self, run: _Run, now: float) -> bool:
        """Whether it would be done in good time, at the pace that it has shown."""
        if not run.first_distance or run.has_moved_away or self.lines - run.lines > LONG_LINES:
            return False
        (then, before), left = run.first_distance, run.distance
        return left < before and left / (before - left) * (now - then) < LONG_SECONDS - (now - run.started)

    def passed(self, number: int) -> None:
        """Now and then, in a turn of a `for` loop."""
        if self._error:
            raise self._error
        if self.is_lifted:
            return
        loop, frame, now = LOOPS[number], sys._getframe(1), self._sign_of_life()
        if name := self._growing_list(number, frame):
            why = tr(
                "Sie geht durch `{name}` und macht diese Liste dabei immer länger. Brauchst du eine zweite Liste?",
                name=name,
            )
        elif self.lines - self._lines_before > LONG_LINES:
            why = tr(
                "Die Zelle hat schon über {most} Zeilen ausgegeben. Wie oft soll die Schleife laufen?", most=LONG_LINES
            )
        elif now - self._busy_since > LONG_SECONDS:
            why = tr(
                "Die Zelle rechnet schon seit {most:.0f} Sekunden. Wie oft soll die Schleife laufen?",
                most=LONG_SECONDS,
            )
        else:
            return
        self.stop(EndlessLoop(_place(loop, frame), Cause(why, may_end=not name)))

    def _growing_list(self, number: int, frame: FrameType) -> str:
        loop = LOOPS[number]
        assert isinstance(loop, ast.For)
        source = loop.iter.args[0] if isinstance(loop.iter, ast.Call) and loop.iter.args else loop.iter  # enumerate
        name = source.id if isinstance(source, ast.Name) else ""
        value = frame.f_locals.get(name, frame.f_globals.get(name)) if name else None
        if not isinstance(value, list):
            return ""
        length, times = self._growth.get(number, (len(value), 0))
        times = times + 1 if len(value) > length else 0
        self._growth[number] = len(value), times
        has_flooded = self.lines - self._lines_before > LINES
        return name if times >= GROWING_LOOKS and (len(value) > GROWING_LENGTH or has_flooded) else ""


@cache
def _changed_in(loop: ast.While | ast.For) -> set[str]:
    """The variables that it assigns to or extends."""
    nodes = list(ast.walk(loop))
    extended = [node.value for node in nodes if isinstance(node, ast.Attribute) and node.attr == "extend"]
    return {n.id for n in nodes if isinstance(n, ast.Name) and (isinstance(n.ctx, ast.Store) or n in extended)}


def _builds_something_huge(loop: ast.While | ast.For, frame: FrameType) -> bool:
    known = frame.f_locals
    return any(sys.getsizeof(known.get(name)) > HUGE_BYTES for name in _changed_in(loop))


def _place(loop: ast.While | ast.For, frame: FrameType) -> str:
    line = linecache.getline(frame.f_code.co_filename, loop.lineno).strip() or ast.unparse(loop).partition("\n")[0]
    if (function := frame.f_code.co_name) == "<module>":
        return tr("Zeile {number}: `{line}`", number=loop.lineno, line=line)
    if lesson := variables(frame).get(ORIGIN):
        return tr(
            "Zeile {number} in `{function}` aus Lektion {lesson}: `{line}`",
            number=loop.lineno,
            function=function,
            lesson=lesson,
            line=line,
        )
    return tr("Zeile {number} in `{function}`: `{line}`", number=loop.lineno, function=function, line=line)
