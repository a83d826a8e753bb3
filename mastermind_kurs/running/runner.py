"""Calls the pupil's functions, and plays their games, under guard."""

import linecache
import random
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from types import FrameType
from typing import Any, TypeVar

from .guard import Guard
from .peek import code_like
from .records import Crash, Outcome, Play, Step, Turn, plain, show
from .stage import Console, staged

T = TypeVar("T")
Piece = tuple[str, int, str]  # where it is from, its first line's number there, one top-level statement
Script = tuple[int, Sequence[str]]  # a seed and the guesses to type

STEPS = 1_000_000
FATAL = ("Endless", "MemoryError", "RecursionError", "Blocked", "Lost")  # after one of these, no further call is tried
# Questions that are not about a guess, and what a player answers.
_NO_GUESS = r"^(?!.*(tipp|zahl|ziffer|code|rate|vermut|eingabe\b|\d)).*"
_ASIDES = (
    (r"\b(?:j|ja|y|yes)\W+(?:oder\W+)?(n|nein|no)\b", r"\1"),
    (_NO_GUESS + r"(noch|erneut|weiter|neue).*(spiel|runde).*\?", "n"),
    (_NO_GUESS + r"(\bnamen?\b|wie hei(ss|ß)t)", "Kim"),
    (_NO_GUESS + r"(enter|eingabetaste)\b.*(start|beginn|weiter|fortf|ende|schlie)", ""),
)


def _copy(value: Any) -> Any:
    return [_copy(item) if type(item) is list else item for item in value] if type(value) is list else value


def _until(seconds: float, items: Sequence[T]) -> Iterator[T]:
    """The items, as long as the CPU time lasts."""
    deadline = time.process_time() + seconds
    for number, item in enumerate(items):
        yield item
        if (number < 64 or number % 16 == 0) and time.process_time() > deadline:
            return


class Runner:
    """Every method that takes `seconds` may return fewer results than asked for: a slow answer is not a wrong one."""

    def __init__(
        self,
        namespace: dict[str, Any],
        steps: int = STEPS,
        support: str = "",
        given: Sequence[str] = (),
        patience: float = float("inf"),
    ) -> None:
        """`support` is source code; the `given` functions in it take the place of the pupil's own."""
        self.namespace, self.guard = namespace, Guard(steps, patience)
        self.console = Console(self.guard)
        self._support: dict[str, Any] = {"__name__": "support", "drawn": {}}
        exec(support, self._support)
        self.helpers = {name: self._support[name] for name in given}

    def stage(self, answer: Callable[[object], str] | None = None) -> AbstractContextManager[None]:
        return staged(self.namespace, self.console, answer or (lambda _: self.guard.stop("Input")), self.helpers)

    def load(self, pieces: Sequence[Piece]) -> list[Crash | None]:
        """Run each statement on its own, so that one that fails does not take the others with it."""
        crashes = []
        with self.stage():
            random.seed(0)
            for piece in pieces:
                crashes.append(self.guard.run(exec, (_compile(*piece), self.namespace))[1])
        self.console.take()
        return crashes

    def load_program(self, name: str, source: str) -> None:
        """Make a whole program playable, as if it were a function of this name."""
        code = _compile("Programm", 1, source)
        self.namespace[name] = lambda: exec(code, {"__name__": "__main__"})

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
        """With `reseed`, every call gets the same random numbers."""
        outcomes = []
        with self.stage():
            random.seed(seed)
            for given in _until(seconds, arguments):
                if reseed:
                    random.seed(seed)
                outcomes.append(outcome := self._call(name, given))
                if outcome.crash and outcome.crash.kind in FATAL:
                    break
        return outcomes

    def plays(self, name: str, scripts: Sequence[Script], seconds: float) -> list[Play]:
        guesses: list[str] = []
        turns: list[Turn] = []
        chance: object = None

        def end_turn(prompt: str, frame: FrameType | None) -> None:
            nonlocal chance
            before, chance = chance, random.getstate() if len(turns) + len(guesses) > 1 else None
            variables = code_like(frame, self._support["drawn"])
            turns.append(Turn(self.console.take(), prompt[:500], variables, chance != before))

        def answer(prompt: object) -> str:
            sys.settrace(None)  # our own work is not the pupil's, and is faster untraced
            try:
                question = str(prompt).strip() or self.console.text.strip().rpartition("\n")[2]
                for pattern, template in _ASIDES:
                    if aside := re.search(pattern, question[-200:].replace("\n", " "), re.IGNORECASE):
                        reply = aside.expand(template)
                        self.console.write(f"{prompt}{reply}\n")
                        self.guard.left -= 1000
                        return reply
                if not self.guard.reason:
                    end_turn(str(prompt), sys._getframe())
                return guesses.pop() if guesses and not self.guard.reason else self.guard.stop("Input")
            finally:
                sys.settrace(self.guard.on_call)

        plays = []
        with self.stage(answer):
            for seed, script in _until(seconds, scripts):
                guesses, turns, chance = list(reversed(script)), [], None
                self._support["drawn"].clear()
                random.seed(seed)
                crash = self.guard.run(self.namespace.get(name, lambda: None))[1]
                waiting = bool(crash and crash.kind == "Input")
                if not waiting:
                    end_turn("", None)
                self.console.take()
                plays.append(Play(turns, waiting, None if crash and crash.kind in ("Input", "Exit") else crash))
                if crash and crash.kind in FATAL:
                    break
        return plays

    def steps(self, name: str, arguments: Sequence[Any], most: int) -> tuple[list[Step], Outcome]:
        """One call, line by line. The last step is the state when the function ends."""
        steps: list[Step] = []

        def watch(frame: FrameType, event: str) -> None:
            if event != "exception" and len(steps) < most and not frame.f_code.co_name.startswith("<"):
                copies = {name: (value, plain(value)) for name, value in frame.f_locals.items()}
                variables = {name: (copy, show(value, copy)) for name, (value, copy) in copies.items()}
                steps.append(Step(frame.f_code.co_filename, frame.f_lineno, variables))

        self.guard.watch = watch
        try:
            return steps, self.calls(name, [arguments], 1)[0]
        finally:
            self.guard.watch = None


def _compile(origin: str, first_line: int, source: str) -> Any:
    """Compile a piece so that errors quote its lines with their numbers in the cell."""
    name, text = f"{origin}, ab Zeile {first_line}", "\n" * (first_line - 1) + source
    linecache.cache[name] = (len(text), None, [line + "\n" for line in text.split("\n")], name)
    return compile(text, name, "exec", dont_inherit=True)
