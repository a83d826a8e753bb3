"""Deduction: which codes are still possible, and what to guess next. A set of codes is one big int of bits."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from math import prod

from ..language import Name, tr
from ..rules import CLASSIC, Pins, Rules, score
from .choices import chosen, listed

Row = tuple[str, Pins]
Strategy = Callable[[int], str]  # the possible codes -> a guess


class Space:
    """All secrets of one set of rules; bit n of a set stands for `codes[n]`."""

    def __init__(self, rules: Rules) -> None:
        self.codes = rules.codes()
        self.everything = (1 << len(self.codes)) - 1
        joined = "".join(reversed(self.codes))
        marks = {s: {ord(other): "01"[other == s] for other in rules.symbols} for s in rules.symbols}
        columns = [joined[place :: rules.places] for place in range(rules.places)]
        self._at = [{s: int(column.translate(marks[s]), 2) for s in rules.symbols} for column in columns]
        self._times = {s: self._by_count(at[s] for at in self._at) for s in rules.symbols}

    def _by_count(self, sets: Iterable[int]) -> list[int]:
        """Entry k holds the codes that are in exactly k of the sets."""
        exactly = [self.everything]
        for members in sets:
            exactly = [a & ~members | b & members for a, b in zip([*exactly, 0], [0, *exactly], strict=True)]
        return exactly

    def split(self, guess: str) -> dict[Pins, int]:
        """The secrets, grouped by the answer that this guess gets."""
        reds = self._by_count(at[s] for at, s in zip(self._at, guess, strict=True))
        hits = self._by_count(sum(self._times[s][guess[: i + 1].count(s) :]) for i, s in enumerate(guess))
        groups = {Pins(r, h - r): reds[r] & hits[h] for r in range(len(reds)) for h in range(r, len(hits))}
        return {pins: group for pins, group in groups.items() if group}

    def possible(self, rows: Iterable[Row]) -> int:
        remaining = self.everything
        for guess, pins in rows:
            remaining &= self.split(guess).get(pins, 0)
        return remaining

    def members(self, group: int) -> Iterator[str]:
        while group:
            lowest = group & -group
            yield self.codes[lowest.bit_length() - 1]
            group ^= lowest


@cache
def space(rules: Rules) -> Space:
    return Space(rules)


def contradiction(code: str, rows: Iterable[Row]) -> int | None:
    """The index of the first row that rules this code out."""
    return next((i for i, (guess, pins) in enumerate(rows) if score(code, guess) != pins), None)


@cache
def _splits() -> dict[str, dict[Pins, int]]:
    return {guess: space(CLASSIC).split(guess) for guess in CLASSIC.codes()}


def _lowest(remaining: int) -> str:
    return next(space(CLASSIC).members(remaining))


def _minimising(cost: Callable[[list[int]], int]) -> Strategy:
    """Try all guesses; ties go to a still-possible code, then to the lowest."""

    def choose(remaining: int) -> str:
        if remaining.bit_count() <= 2:
            return _lowest(remaining)
        return min(
            (cost([(group & remaining).bit_count() for group in groups.values()]), not remaining >> n & 1, guess)
            for n, (guess, groups) in enumerate(_splits().items())
        )[2]

    return choose


STRATEGIES: dict[Name, Strategy] = {
    Name("einfach"): _lowest,
    Name("knuth"): _minimising(max),
    Name("erwartung"): _minimising(lambda sizes: sum(n * n for n in sizes)),
    Name("teile"): _minimising(lambda sizes: sizes.count(0) - len(sizes)),
    # The highest entropy is the smallest product of n^n. Integers compare exactly; logarithms do not.
    Name("entropie"): _minimising(lambda sizes: prod(n**n for n in sizes if n > 1)),
}


def wins(strategy: Strategy) -> Iterator[int]:
    """Play all 1296 secrets, each position only once, and yield the tries of every game."""
    positions = [(space(CLASSIC).everything, 1)]
    while positions:
        remaining, tries = positions.pop()
        if tries > CLASSIC.rows:
            raise ValueError(tr("Die Strategie findet nicht jeden Code in 12 Versuchen. Wiederholt sie einen Tipp?"))
        for pins, group in _splits()[strategy(remaining)].items():
            if group & remaining and pins.red == CLASSIC.places:
                yield tries
            elif group & remaining:
                positions.append((group & remaining, tries + 1))


def tally(tries: Iterable[int]) -> dict[int, int]:
    return dict(sorted(Counter(tries).items()))


@cache
def record(name: str) -> dict[int, int]:
    """{tries: games} of one of the known strategies."""
    if not (strategy := chosen(STRATEGIES, name)):
        raise ValueError(
            tr(
                "Die Strategie «{name}» gibt es nicht. Zur Wahl stehen: {strategies}.",
                name=name,
                strategies=listed(STRATEGIES),
            )
        )
    return tally(wins(strategy))
