"""Runs a listing, or an edited version of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from ..checks.findings import SECONDS, Failed
from ..running.records import Crash, Outcome, Step
from ..running.runner import Piece
from .listing import Listing
from .situations import Situation, written

MOST_STEPS = 80  # lines that anybody follows on paper; two nested loops over four places fit
_BUDGET = 5000  # lines, before an edited version counts as endless


class Tracer(Protocol):
    """A Runner in the pupil's kernel, or the sandbox for the teacher."""

    def load(self, pieces: Sequence[Piece], steps: int | None = None) -> list[Crash | None]: ...

    def calls(
        self, name: str, arguments: Sequence[Sequence[Any]], seconds: float, seed: int = 0, reseed: bool = False
    ) -> list[Outcome]: ...

    def steps(self, name: str, arguments: Sequence[Any], most: int) -> tuple[list[Step], Outcome]: ...


@dataclass(frozen=True)
class TracedRun:
    listing: Listing
    situation: Situation
    steps: list[Step]  # in the function itself; the last is its end
    effort: int  # all steps, those of its helpers too
    outcome: Outcome

    @property
    def call(self) -> str:
        return f"{self.listing.function}({', '.join(map(written, self.situation.arguments))})"

    def times(self, line: int) -> int:
        return sum(step.number == line for step in self.steps[:-1])


class Bench:
    def __init__(self, tracer: Tracer) -> None:
        self.tracer = tracer

    def load(self, code: str, situation: Situation) -> bool:
        return not any(self.tracer.load([("Zelle", 1, code + situation.appendix)], _BUDGET))

    def outcome(self, listing: Listing, situation: Situation, code: str = "", seed: int = 0) -> Outcome | None:
        """None unless the call comes to a proper end."""
        try:
            if not self.load(code or listing.code, situation):
                return None
            outcome = self.tracer.calls(listing.function, [situation.arguments], SECONDS, seed)[0]
        except Failed:
            return None
        return None if outcome.crash else outcome

    def run(self, listing: Listing, situation: Situation, code: str = "") -> TracedRun | None:
        """None also if it is too long to follow."""
        try:
            if not self.load(code or listing.code, situation):
                return None
            steps, outcome = self.tracer.steps(listing.function, situation.arguments, MOST_STEPS + 1)
        except Failed:
            return None
        own = [step for step in steps if step.function == listing.function]
        if outcome.crash or not own or len(steps) > MOST_STEPS:
            return None
        return TracedRun(listing, situation, own, len(steps), outcome)

    def draws(self, listing: Listing, situation: Situation, count: int, code: str = "") -> list[list[int]]:
        """Empty unless every call gives a list of numbers."""
        try:
            is_loaded = self.load(code or listing.code, situation)
            outcomes = self.tracer.calls(listing.function, [[]] * count, SECONDS) if is_loaded else []
        except Failed:
            return []
        codes = [outcome.value for outcome in outcomes]
        are_codes = all(type(code) is list and all(type(digit) is int for digit in code) for code in codes)
        return codes if are_codes and len(codes) == count else []

    def is_repeatable(self, run: TracedRun) -> bool:
        """Chance that the situation does not fix would make any answer a guess."""
        return all(self.outcome(run.listing, run.situation, seed=seed) == run.outcome for seed in (1, 2))
