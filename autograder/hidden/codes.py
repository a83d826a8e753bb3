"""Checks a generator of secrets on tens of thousands of calls."""

from collections import Counter
from collections.abc import Callable
from itertools import chain
from typing import Any

from mastermind_kurs.checks import generator
from mastermind_kurs.checks.findings import Failed, Finding, Reservation, Unjudged
from mastermind_kurs.checks.generator import Drawn
from mastermind_kurs.checks.once import once
from mastermind_kurs.language import tr_count

from .proxy import answer

# After so many calls, a fair generator has missed a code less than once in a million runs.
LEAST = {False: 7_100, True: 27_200}
BUDGET = 4.0  # seconds of fuel for one batch


def _reject(finding: Finding | None) -> None:
    if finding:
        raise Failed(finding)


class Codes:
    def __init__(self, function: Callable[..., Any], repeats: bool) -> None:
        self.function, self.repeats = answer(function), repeats

    def _draw(self, count: int, seed: int) -> Drawn:
        counted = Counter(chain.from_iterable(self.function.subject.draws(self.function.name, count, seed, BUDGET)))
        drawn = Counter({tuple(bytes.fromhex(code)): times for code, times in counted.items()})
        if any(len(code) != 4 for code in drawn):
            return generator.collect(self.function, count, seed)  # the same draws under guard, to name the fault
        return drawn

    @once
    def drawn(self) -> Drawn:
        """Every line needs this, so a constant answer earns none."""
        _reject(generator.monotony(first := generator.collect(self.function, generator.FIRST_LOOK, 0)))
        drawn = first + self._draw(LEAST[self.repeats], 1)
        self.function.checked = drawn.total()
        return drawn

    def have_four_digits_from_1_to_6(self) -> None:
        _reject(generator.out_of_range(self.drawn) or generator.no_digits(self.function))

    def _lists(self) -> Drawn:
        """What was drawn. Lists of the wrong length, or of texts, can still repeat a digit or not."""
        try:
            return self.drawn
        except Failed as failure:
            values = [outcome.value for outcome in self.function.calls([[]] * generator.SAMPLE)]
            are_digits = all(type(v) is list and all(type(item) in (int, str) for item in v) for v in values)
            if not are_digits or len(set(map(tuple, values))) < 2 or max(map(len, values)) < 2:
                raise Unjudged(failure.finding) from None
            return Counter(map(tuple, values))

    def never_repeat_a_digit(self) -> None:
        _reject(generator.wrong_repeats(self._lists(), repeats=False))

    def may_repeat_digits(self) -> None:
        _reject(generator.wrong_repeats(self._lists(), repeats=True))

    def all_appear(self) -> None:
        """One code counts as missing only after 300,000 calls. A function too slow for that is judged on its sample."""
        try:
            drawn = self.drawn.copy()
        except Failed as failure:
            raise Unjudged(failure.finding) from None
        legal, batch = generator.legal_codes(self.repeats), LEAST[self.repeats]
        in_time = drawn.total() > batch
        while missing := [code for code in legal if code not in drawn]:
            _reject(generator.gap(drawn, self.repeats))  # as the self-check does, on a smaller sample
            if drawn.total() >= generator.MOST_DRAWS:
                raise Failed(generator.missing_code(missing[0]))
            if not in_time or self.function.whole_program:
                generator.check_variety(self.function, self.repeats, drawn)
                message = tr_count(
                    "In {count} Ziehungen kamen {seen} der {total} Codes vor. Das passt zum Zufall.",
                    "In {count} Ziehungen kamen {seen} der {total} Codes vor. Das passt zum Zufall.",
                    drawn.total(),
                    seen=len(legal) - len(missing),
                    total=len(legal),
                )
                self.function.reserve(Reservation("partly_tried", message))
                break
            drawn += (more := self._draw(batch, seed=drawn.total()))
            in_time = more.total() == batch
        self.function.checked, self.function.remark = drawn.total(), generator.bias(self.drawn, self.repeats)
