"""Checks a scorer on the telling pairs, then on all pairs, unless the telling ones are shown to decide those."""

from base64 import b64decode
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mastermind_kurs.checks.findings import Failed, Finding, Reservation, Unjudged
from mastermind_kurs.checks.generator import legal_codes
from mastermind_kurs.checks.once import once
from mastermind_kurs.checks.scorer import changed_list, conclude, judge, patterns, pins_of, telling_pairs
from mastermind_kurs.language import tr, tr_count
from mastermind_kurs.rules import has_repeats, to_list, to_text
from mastermind_kurs.running.records import FATAL, CrashKind, Outcome

from ..sandbox.bulk import NO_NUMBER, UNTESTED
from .proxy import answer

BUDGET = 20.0  # seconds of fuel for all pairs; a slower function is judged on those that it gets through
ROWS_UNDER_GUARD = 400  # that are searched for a call that hangs, about twenty times as slowly

Cell = tuple[int, int]  # of the table: the row of a secret and the column of a guess
Answers = NDArray[np.uint8]  # its last axis is red, white
Test = Callable[[Answers, Answers], NDArray[np.bool_]]  # which of these answers are wrong, given the due ones


class Table(NamedTuple):
    """Everything about all pairs; arrays are indexed by secret and guess."""

    codes: list[list[int]]
    row_of: dict[tuple[int, ...], int]
    due: NDArray[np.uint8]  # its third axis is red, white
    kinds: dict[str, NDArray[np.bool_]]


@cache
def table(repeats: bool) -> Table:
    legal = Random(1).sample(legal_codes(repeats), len(legal_codes(repeats)))  # any first rows are a fair sample
    codes = np.array(legal, dtype=np.uint8)
    counts = [(codes == digit).sum(axis=1, dtype=np.uint8) for digit in range(1, 7)]
    same = [codes[:, None, place] == codes[None, :, place] for place in range(4)]
    red = np.sum(same, axis=0, dtype=np.uint8)
    hits = np.sum([np.minimum.outer(count, count) for count in counts], axis=0, dtype=np.uint8)
    doubled = np.max(counts, axis=0) > 1
    any_repeats = np.logical_or.outer(doubled, doubled)
    rest_repeats = np.zeros_like(any_repeats)
    for i in range(4):
        for j in range(i):
            twins = codes[:, i] == codes[:, j]
            rest_repeats |= np.logical_or.outer(twins, twins) & ~same[i] & ~same[j]
    kinds = {
        "all": np.ones_like(any_repeats),
        "no_red": red == 0,
        "no_repeats": ~any_repeats,
        "repeats_only_in_reds": any_repeats & ~rest_repeats,
        "repeats_without_red": any_repeats & (red == 0),
        "simplest_repeats": np.logical_xor.outer(doubled, doubled) & (red == 0) | any_repeats & (red == 4),
    }
    return Table(codes.tolist(), {code: n for n, code in enumerate(legal)}, np.dstack([red, hits - red]), kinds)


@cache
def _telling_cells(repeats: bool) -> list[Cell]:
    row_of = table(repeats).row_of
    return [(row_of[tuple(secret)], row_of[tuple(guess)]) for secret, guess in telling_pairs(repeats)]


class Telling(NamedTuple):
    """The answers to the telling pairs, in the order of the table."""

    cells: tuple[NDArray[np.intp], NDArray[np.intp]]  # their rows and their columns
    got: Answers
    changed: list[Cell]  # where a list was changed
    is_complete: bool  # so time allows more


class Pairs:
    def __init__(self, function: Callable[..., Any], repeats: bool) -> None:
        self.function, self.repeats, self.table = answer(function), repeats, table(repeats)

    @once
    def _telling(self) -> Telling:
        pairs = telling_pairs(self.repeats)
        outcomes = self.function.calls(pairs)
        got, changed = {}, []
        for at, outcome in zip(_telling_cells(self.repeats), outcomes, strict=False):
            if outcome.crash and outcome.crash.kind in FATAL:
                raise Unjudged(self._finding(at, outcome))
            if not (outcome.crash and outcome.crash.kind == CrashKind.UNTESTABLE):
                got[at] = _entry(pins_of(outcome.value))
                if outcome.after:
                    changed.append(at)
        cells, self.function.checked = sorted(got), len(got)
        if got and not any(pins_of(outcome.value) for outcome in outcomes):
            raise Unjudged(self._finding(cells[0]))  # without numbers, no colour is right or wrong
        rows, columns = np.array(cells, np.intp).reshape(-1, 2).T
        answers = np.array([got[at] for at in cells], np.uint8).reshape(-1, 2)
        return Telling((rows, columns), answers, changed, len(outcomes) == len(pairs))

    @once
    def _is_decided(self) -> bool:
        """The telling pairs hold every pattern. If the function sees no more than that, no other pair can differ."""
        if not self._telling.is_complete:
            return False
        try:
            is_decided = self.function.subject.goes_by_pattern(self.function.name, patterns(self.repeats))
        except Failed:
            self.function.subject.restart()
            return False
        if is_decided:
            self.function.checked = len(self.table.codes) ** 2
        return is_decided

    @once
    def _all(self) -> tuple[NDArray[np.uint8], list[int]]:
        """The answers to as many pairs as the budget allows, and the rows in which a list was changed."""
        got, codes = np.full_like(self.table.due, UNTESTED), self.table.codes
        got[self._telling.cells] = self._telling.got
        done, changed = 0, []
        try:
            rows = (
                self.function.subject.sweep(self.function.name, codes, codes, BUDGET)
                if self._telling.is_complete
                else ()
            )
            for data, is_changed in rows:
                row = np.frombuffer(b64decode(data), np.uint8).reshape(len(codes), 2)
                np.copyto(got[done], row, where=row != UNTESTED)
                changed += [done] if is_changed else []
                done += 1
        except Failed as death:
            self._find_the_fatal_pair(done, death.finding)
        self.function.checked = int(np.count_nonzero(got[:, :, 0] != UNTESTED))
        if not self.function.checked:
            message = tr("Die Bewertung liess sich nicht prüfen, weil nie ein erlaubter Geheimcode entsteht.")
            raise Failed(Finding("scoring_untestable", message, unclear=True))
        return got, changed

    def _find_the_fatal_pair(self, first_row: int, death: Finding) -> None:
        """The worker has died somewhere from this row on. Without a call that does it again, that costs nothing."""
        if death.unclear or self.function.whole_program:
            raise Failed(replace(death, unclear=True))
        self.function.subject.restart()
        if death.diagnosis == "too_much_memory":  # most likely a cache, which only our million calls have filled
            return
        shown = conclude(self.function, self.repeats, self.function.calls(telling_pairs(self.repeats)))
        if shown and shown.earlier:  # what it remembers has piled up, and other lines charge that
            return
        for row in range(first_row, min(first_row + ROWS_UNDER_GUARD, len(self.table.codes))):
            outcomes = self.function.calls([(self.table.codes[row], guess) for guess in self.table.codes])
            if outcomes[-1].crash and outcomes[-1].crash.kind in FATAL:
                raise Unjudged(self._finding((row, len(outcomes) - 1)))
        message = tr(
            "Wir konnten deine Funktion nicht fertig prüfen: Bei einem von sehr vielen Aufrufen blieb sie hängen."
        )
        raise Failed(replace(death, message=message, unclear=True))

    def _finding(self, at: Cell, outcome: Outcome | None = None) -> Finding:
        """The witness for a wrong entry of the table."""
        pair = self.table.codes[at[0]], self.table.codes[at[1]]
        if finding := judge(self.function, pair, outcome or self.function.call(*pair)):
            return finding
        # From a fresh start this call is right, so earlier calls are the cause. The self-check's batch may show which.
        message = tr(
            "{call} antwortet nach vielen anderen Aufrufen anders als beim ersten Mal.",
            call=self.function.written(pair),
        )
        if self.function.whole_program:
            secret, guess = map(to_text, pair)
            message = tr(
                "Beim Code {secret} und dem Tipp {guess}: Dein Programm antwortet nach vielen anderen Aufrufen "
                "anders als beim ersten Mal.",
                secret=secret,
                guess=guess,
            )
        advice = tr("Hängt das Ergebnis nur von `code` und `tipp` ab?")
        shown = conclude(self.function, self.repeats, self.function.calls(telling_pairs(self.repeats)))
        raise Unjudged(shown or Finding("remembers_earlier_calls", message, advice, unclear=True))

    def _require(self, is_wrong: Test, among: str, examples: Sequence[str]) -> None:
        """Raises Failed with a pair that breaks this very property, if there is one. Examples make the best witness."""
        self.function.asked("pairs")
        for example in examples:
            pair = [to_list(code) for code in example.split()]
            outcome, at = self.function.call(*pair), tuple(self.table.row_of[tuple(code)] for code in pair)
            if (pins := pins_of(outcome.value)) and is_wrong(np.array([_entry(pins)]), self.table.due[at][None])[0]:
                raise Failed(self._finding((at[0], at[1]), outcome))
        cells, got = self._telling.cells, self._telling.got
        if (wrong := is_wrong(got, self.table.due[cells]) & self.table.kinds[among][cells]).any():
            first = wrong.argmax()
            raise Failed(self._witness((int(cells[0][first]), int(cells[1][first])), is_wrong))
        if self._is_decided:
            return
        got = self._all[0]
        if (wrong := is_wrong(got, self.table.due) & self.table.kinds[among] & (got[:, :, 0] != UNTESTED)).any():
            raise Failed(self._witness(divmod(int(wrong.argmax()), len(wrong)), is_wrong))
        if is_wrong is _either_differs:
            self._must_have_seen_repeats(among)
        self._say_what_was_tried(self.table.kinds[among], is_wrong is _either_differs and among == "all")

    def _say_what_was_tried(self, pairs: NDArray[np.bool_], claims_all_pairs: bool) -> None:
        """A whole program is always judged on a sample, so there only the claim about all pairs loses its tick."""
        tried, total = np.count_nonzero(pairs & (self._all[0][:, :, 0] != UNTESTED)), np.count_nonzero(pairs)
        if tried == total or self.function.whole_program and tried and not claims_all_pairs:
            return
        why = tr("Für alle hat die Zeit oder der Speicher nicht gereicht.")
        if self.function.whole_program:
            why = tr("Ein ganzes Programm spielen wir nicht mit allen durch.")
        message = tr_count(
            "Wir haben {tried} von {count} Paaren geprüft und keinen Fehler gefunden.",
            "Wir haben {tried} von {count} Paaren geprüft und keinen Fehler gefunden.",
            int(total),
            tried=tried,
        )
        self.function.reserve(Reservation("partly_tried", f"{message} {why}"))

    def _witness(self, at: Cell, is_wrong: Test) -> Finding:
        finding = self._finding(at)
        got = finding.counterexample and finding.counterexample.got
        if got and not is_wrong(np.array([_entry(got)]), self.table.due[at][None])[0]:
            raise Unjudged(finding)  # it is wrong in another way when it is called afresh
        return finding

    def _must_have_seen_repeats(self, among: str) -> None:
        """A whole program scores only the secrets that it draws, and half of Aufgabe II is about repeats in those."""
        if self.repeats and self.function.whole_program and among == "all":
            tested = np.any(self._all[0][:, :, 0] != UNTESTED, axis=1)
            if not any(has_repeats(self.table.codes[row]) for row in np.flatnonzero(tested)):
                message = tr(
                    "Wir konnten die Bewertung nicht ganz prüfen, weil dein Geheimcode nie eine Ziffer wiederholt."
                )
                raise Unjudged(Finding("scoring_untestable", message, unclear=True))

    def red_is_right(self, *examples: str) -> None:
        """An example is a secret and a guess, as in "3312 3333"."""
        self._require(_red_differs, "all", examples)

    def are_right(self, among: str = "all", *examples: str) -> None:
        """Both numbers, for the pairs of one of the kinds in `table`."""
        self._require(_either_differs, among, examples)

    def count_no_digit_twice(self, *examples: str) -> None:
        """Never more pins than are due. So that counting nothing does not earn this, no hit may go without any."""
        self._require(_too_many_or_none, "all", examples)

    def lists_stay_unchanged(self) -> None:
        """Among the pairs that the other lines have checked."""
        if self.function.whole_program:
            self.function.reserve(
                Reservation("not_asked", tr("Das gilt nur für eine Funktion, die zwei Listen bekommt."))
            )
            return
        codes = self.table.codes
        pairs = [(codes[row], codes[column]) for row, column in self._telling.changed[:1]]
        for row in self._all[1][:1] if "_all" in vars(self) else ():
            pairs += [(codes[row], guess) for guess in codes]
        for pair, outcome in zip(pairs, self.function.calls(pairs), strict=False):
            if outcome.after:
                raise Failed(changed_list(self.function, pair, outcome))


def _entry(pins: Sequence[int] | None) -> list[int]:
    return [number if 0 <= number < UNTESTED else NO_NUMBER for number in pins or (-1, -1)]


def _red_differs(got: Answers, due: Answers) -> NDArray[np.bool_]:
    return got[..., 0] != due[..., 0]


def _either_differs(got: Answers, due: Answers) -> NDArray[np.bool_]:
    return _red_differs(got, due) | (got[..., 1] != due[..., 1])


def _too_many_or_none(got: Answers, due: Answers) -> NDArray[np.bool_]:
    pins, hits = got[..., 0].astype(np.int16) + got[..., 1], due[..., 0] + due[..., 1]
    return (pins > hits) | (pins == 0) & (hits > 0)
