"""Calls the pupil's functions, and plays their games, under guard."""

import ast
import linecache
import random
import re
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any, TypeVar

from .guard import Guard
from .records import (
    FATAL,
    PUPILS,
    SCRIPT,
    Crash,
    CrashKind,
    Invocation,
    Invoked,
    Outcome,
    Play,
    Script,
    Step,
    plain,
    show,
)
from .snapshot import Snapshot
from .stage import Console, staged
from .texts import Text, texts_in
from .typist import Typist
from .values import CannotCross, decode, encode
from .words import words

T = TypeVar("T")
Piece = tuple[str, int, str]  # where it is from, its first line's number there, one top-level statement

STEPS = 1_000_000
_ONE_LINE_LOOP = re.compile(r"\bwhile\b[^\n#]*:[ \t]*[^\s#]")


def _copy(value: Any) -> Any:
    return [_copy(item) if type(item) is list else item for item in value] if type(value) is list else value


def within(seconds: float, batch: Generator[T, None, None]) -> list[T]:
    """As much of it as the CPU time allows. The sandbox has no clock: there, the grader hands out the work."""
    deadline, results = time.process_time() + seconds, []
    with closing(batch):
        for number, result in enumerate(batch):
            results.append(result)
            if (number < 64 or number % 16 == 0) and time.process_time() > deadline:
                break
    return results


class Runner:
    """Every batch of calls, and every game, starts from the state that the code had when it was loaded.

    Every method that takes `seconds` may return fewer results than asked for: a slow answer is not a wrong one.
    """

    def __init__(
        self,
        namespace: dict[str, Any],
        steps: int = STEPS,
        support: str = "",
        given: Sequence[str] = (),
        patience: float = 0,
        remembers: bool = False,
    ) -> None:
        """`support` is source code; the `given` functions in it take the place of the pupil's own.

        With `remembers`, the code keeps its state from one batch to the next, as it does outside a check.
        """
        self.namespace, self.guard, self.remembers = namespace, Guard(steps, patience), remembers
        self.console = Console(self.guard)
        self._support: dict[str, Any] = {"__name__": "support", "drawn": {}}
        exec(_compiled_support(support), self._support)
        self.helpers = {name: self._support[name] for name in given}
        self._programs: dict[str, CodeType] = {}
        self._snapshots: dict[str, Snapshot] = {}

    def start_of(self, name: str) -> Snapshot:
        if name not in self._snapshots:
            function = None if self.remembers else self.namespace.get(name)
            self._snapshots[name] = Snapshot(function, replaced=self.helpers)
        return self._snapshots[name]

    def no_input(self, prompt: object) -> str:
        self.guard.stop(CrashKind.INPUT)

    @contextmanager
    def stage(self, name: str, answer: Callable[[object], str], **stand_ins: object) -> Iterator[Snapshot]:
        """The surroundings for calls of one function, from a fresh start. They leave no trace."""
        start = self.start_of(name)
        start.restore()
        try:
            with staged(self.namespace, self.console, answer, self.helpers | stand_ins):
                yield start
        finally:
            start.restore()

    def load(self, pieces: Sequence[Piece], steps: int | None = None) -> list[Crash | None]:
        """Run each statement on its own, so that one that fails does not take the others with it.

        `steps` is another budget of lines for each call from now on.
        """
        self.begin(steps)
        crashes = []
        with staged(self.namespace, self.console, self.no_input, self.helpers):
            random.seed(0)
            for piece in pieces:
                if piece[0] == SCRIPT:  # called, this runs the cell with the namespace as its variables
                    self.namespace[SCRIPT] = FunctionType(_compile(*piece).replace(co_name=SCRIPT), self.namespace)
                else:
                    crashes.append(self.guard.run(exec, (_compile(*piece), self.namespace))[1])
        self.console.take()
        return crashes

    def load_program(self, name: str, source: str, steps: int | None = None) -> None:
        """Make a whole program playable, as if it were a function of this name."""
        self.begin(steps)
        self._programs[name] = _compile("Programm", 1, source)

    def begin(self, steps: int | None) -> None:
        """Before code is loaded."""
        self._snapshots.clear()
        self.guard.steps = steps or self.guard.steps

    def _call(self, name: str, arguments: Sequence[Any]) -> Outcome:
        if name not in self.namespace:
            return Outcome(crash=Crash("NameError", f"name '{name}' is not defined"))
        handed = _copy(original := list(arguments))
        value, crash = self.guard.run(self.namespace[name], handed)
        copy = plain(value)
        after = None if handed == original else [plain(argument) for argument in handed]
        return Outcome(copy, show(value, copy), after, self.console.take()[:200], crash)

    def calls(
        self, name: str, arguments: Sequence[Sequence[Any]], seconds: float, seed: int = 0, reseed: bool = False
    ) -> list[Outcome]:
        return within(seconds, self.each_call(name, arguments, seed, reseed))

    def each_call(
        self, name: str, arguments: Sequence[Sequence[Any]], seed: int, reseed: bool
    ) -> Generator[Outcome, None, None]:
        """With `reseed`, every call gets the same random numbers."""
        with self.stage(name, self.no_input) as start:
            start.seed(seed)
            for given in arguments:
                if reseed:
                    start.seed(seed)
                yield (outcome := self._call(name, given))
                if outcome.crash and outcome.crash.kind in FATAL:
                    break

    def invoke(self, entry: Sequence[Any]) -> Invoked:
        call = Invocation(*entry)  # in the sandbox, it arrives as a list
        (arguments, named, variables), typed, raised = decode(call.values), list(call.typed), list[str]()

        def run() -> object:
            try:
                if call.name not in self.namespace:
                    raise NameError(f"name '{call.name}' is not defined")
                return self.namespace[call.name](*arguments, **named)
            except Exception as error:
                raised.extend(kind.__name__ for kind in type(error).__mro__)
                raise

        def answer(prompt: object) -> str:
            return typed.pop(0) if typed else self.no_input(prompt)

        start = self.start_of(call.name)
        if call.is_fresh:
            start.restore()
        self.namespace.update(variables)
        with staged(self.namespace, self.console, answer, self.helpers):
            start.seed(call.seed)
            value, crash = self.guard.run(run)
        outcome = Outcome(copy := plain(value), show(value, copy), None, self.console.take(), crash)
        variables = {name: self.namespace[name] for name in call.variables if name in self.namespace}
        try:
            return Invoked(outcome, encode([value, arguments, named, variables]), raised, len(call.typed) - len(typed))
        except CannotCross as error:
            return Invoked(outcome, uncrossable=str(error))

    def plays(self, name: str, scripts: Sequence[Script], seconds: float) -> list[Play]:
        return within(seconds, self.each_play(name, scripts))

    def each_play(self, name: str, scripts: Sequence[Script]) -> Generator[Play, None, None]:
        typist = Typist(self.guard, self.console, self._support["drawn"])
        with self.stage(name, typist.answer) as start:
            for entry in scripts:
                script = Script(*entry)  # in the sandbox, it arrives as a list
                if script.fresh:
                    start.restore()
                start.seed(script.seed)
                if name in self._programs:
                    variables = {"__name__": PUPILS, **self.helpers}
                    play = typist.play(script, exec, (self._programs[name], variables), variables)
                else:
                    play = typist.play(script, self.namespace.get(name, lambda: None), (), {})
                if play.crash and play.crash.kind == CrashKind.ENDLESS:  # proving that once is enough
                    self.guard.steps = min(self.guard.steps, STEPS // 20)
                yield play
                if play.crash and play.crash.kind in FATAL:
                    break

    def texts(self, name: str) -> list[Text]:
        return texts_in([self._programs[name]] if name in self._programs else self.start_of(name).reached)

    def steps(self, name: str, arguments: Sequence[Any], most: int) -> tuple[list[Step], Outcome]:
        """One call, line by line. The last step is the state when the function ends."""
        return self._watching(most, lambda: self.calls(name, [arguments], 1)[0])

    def steps_of(self, entry: Sequence[Any], most: int) -> tuple[list[Step], Outcome]:
        """The same for an Invocation, from a fresh start."""
        return self._watching(most, lambda: self.invoke(Invocation(*entry)._replace(is_fresh=True)).outcome)

    def _watching(self, most: int, run: Callable[[], Outcome]) -> tuple[list[Step], Outcome]:
        steps: list[Step] = []

        def watch(frame: FrameType, event: str) -> None:
            if event != "exception" and len(steps) < most and not frame.f_code.co_name.startswith("<"):
                copies = {name: (value, plain(value)) for name, value in _variables(frame).items()}
                variables = {name: (copy, show(value, copy)) for name, (value, copy) in copies.items()}
                steps.append(Step(frame.f_code.co_filename, frame.f_lineno, variables, frame.f_code.co_name))

        self.guard.watch = watch
        try:
            return steps, run()
        finally:
            self.guard.watch = None


def _variables(frame: FrameType) -> dict[str, Any]:
    """A script has its functions and modules among them, and Python's own."""
    if frame.f_code.co_name != SCRIPT:
        return frame.f_locals
    found = frame.f_globals.items()
    return {n: value for n, value in found if n[:2] != "__" and not callable(value) and type(value) is not ModuleType}


@cache
def _compiled_support(source: str) -> CodeType:
    return compile(source, "support", "exec")


def register_source(origin: str, first_line: int, source: str) -> tuple[str, str]:
    """A piece's file name and text, so that errors quote its lines with their numbers in the cell."""
    name, text = words()["from_line"].format(origin=origin, number=first_line), "\n" * (first_line - 1) + source
    linecache.cache[name] = (len(text), None, [line + "\n" for line in text.split("\n")], name)
    return name, text


def _compile(origin: str, first_line: int, source: str) -> CodeType:
    name, text = register_source(origin, first_line, source)
    return compile(_with_busy_loops(text) if _ONE_LINE_LOOP.search(text) else text, name, "exec", dont_inherit=True)


def _with_busy_loops(text: str) -> Any:
    """Python 3.11 traces no line in `while True: pass`, so the guard would never see it. Making a list is traced."""
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.While):
            node.body.insert(0, ast.copy_location(ast.Expr(ast.List([], ast.Load())), node.body[0]))
    return ast.fix_missing_locations(tree)
