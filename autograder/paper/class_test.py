"""The class test in two versions, the sheet for lesson 06 and their key, all for paper.

Version B is version A with other digits, so both take the same steps. The key's answers come from running the
printed programs, which are the texts below and never a pupil's.
"""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any, NamedTuple

from mastermind_kurs.language import tr_as, tr_name
from mastermind_kurs.quiz.practice import HARD_CASES
from mastermind_kurs.rules import CLASSIC, Pins, score, to_list

from ..reports.pages import render

TO_TRACE = """\
def sammle(code, tipp):
    liste = []
    summe = 0
    for i in range(4):
        if tipp[i] not in liste:
            liste.append(tipp[i])
            summe = summe + code[i]
        elif tipp[i] in code:
            summe = summe - 1
    return summe + len(liste)"""
LOOP_LINE = 4

# Right for Aufgabe I, wrong as soon as a guess may repeat digits.
TO_EXPOSE = """\
def bewerte(code, tipp):
    rot = 0
    weiss = 0
    for i in range(4):
        if tipp[i] == code[i]:
            rot = rot + 1
        elif tipp[i] in code:
            weiss = weiss + 1
    return rot, weiss"""

# Mirror images with one fault, "differs here" for "is nowhere". Neither shows the line that the other needs.
TO_MEND_A = """\
def verpasste(code, tipp):
    liste = []
    for i in range(4):
        if code[i] != tipp[i]:
            if code[i] not in liste:
                liste.append(code[i])
    return liste"""
TO_MEND_B = """\
def nutzlose(code, tipp):
    liste = []
    for i in range(4):
        if tipp[i] not in liste:
            if tipp[i] != code[i]:
                liste.append(tipp[i])
    return liste"""

DIGITS_OF_B = str.maketrans("123456", "564132")


def as_printed(code: str) -> str:
    """With the names of this edition. The test's own are not in the lessons, or mean something else there."""
    own = {
        "sammle": tr_as("name in the class test", "sammle"),
        "verpasste": tr_as("name in the class test", "verpasste"),
        "nutzlose": tr_as("name in the class test", "nutzlose"),
        "liste": tr_as("name in the class test", "liste"),
        "summe": tr_as("name in the class test", "summe"),
    }
    return re.sub(r"\w+", lambda word: own.get(word[0]) or tr_name(word[0]), code)


class PointsByPart(NamedTuple):
    by_hand: int
    trace: int
    expose: int
    mend: int
    explain: int


POINTS = PointsByPart(by_hand=4, trace=5, expose=4, mend=4, explain=3)


class Pair(NamedTuple):
    secret: str
    guess: str

    @property
    def pins(self) -> Pins:
        return score(self.secret, self.guess)


class Program(NamedTuple):
    """One function of secret and guess."""

    german: str

    @property
    def source(self) -> str:
        return as_printed(self.german)

    @property
    def name(self) -> str:
        return self.source.removeprefix("def ").partition("(")[0]

    def call(self, pair: Pair) -> str:
        return f"{self.name}({to_list(pair.secret)}, {to_list(pair.guess)})"

    def run(self, pair: Pair) -> Any:
        names: dict[str, Any] = {}
        exec(self.source, names)
        return names[self.name](to_list(pair.secret), to_list(pair.guess))


class TableRow(NamedTuple):
    collected: list[int]
    total: int


class Trace(NamedTuple):
    pair: Pair
    program: Program = Program(TO_TRACE)

    def rows(self) -> list[TableRow]:
        """The variables before the loop, and after each pass."""
        rows, name, collected, total = [], self.program.name, as_printed("liste"), as_printed("summe")

        def watch(frame: FrameType, event: str, _: object) -> Callable[..., Any] | None:
            if frame.f_code.co_name != name:
                return None
            if event == "line" and frame.f_lineno == LOOP_LINE:
                rows.append(TableRow(frame.f_locals[collected].copy(), frame.f_locals[total]))
            return watch

        before = sys.gettrace()
        sys.settrace(watch)
        try:
            self.program.run(self.pair)
        finally:
            sys.settrace(before)
        return rows


class Expose(NamedTuple):
    """The secret has two digits twice each. It then takes three equal digits to expose the function, so no guess
    does it for two secrets with different digits."""

    secret: str
    program: Program = Program(TO_EXPOSE)

    @property
    def digits(self) -> list[str]:
        return sorted(set(self.secret))

    def answers(self) -> list[Pair]:
        """Four equal digits are ruled out on the page, because lesson 06 shows that case."""
        pairs = [Pair(self.secret, guess) for guess in CLASSIC.codes() if len(set(guess)) > 1]
        return [pair for pair in pairs if self.program.run(pair) != pair.pins]

    def examples(self) -> list[Pair]:
        """One for each reply that the function can give."""
        return list({self.program.run(pair): pair for pair in self.answers()}.values())


class RewrittenLine(NamedTuple):
    line: int
    german: str

    @property
    def text(self) -> str:
        return as_printed(self.german)


class Mend(NamedTuple):
    program: Program
    collects_from_the_code: bool  # the digits that the guess lacks; else the other way round
    example: Pair
    change: RewrittenLine
    other_change: RewrittenLine  # longer, but as right

    def after(self, change: RewrittenLine) -> Program:
        lines = self.program.german.splitlines()
        old = lines[change.line - 1]
        lines[change.line - 1] = old.replace(old.strip(), change.german)
        return Program("\n".join(lines))


class Explain(NamedTuple):
    """The guess has one digit three times. With these pins, exactly one place of the secret is certain."""

    guess: str
    pins: Pins = Pins(red=0, white=2)

    @property
    def triple(self) -> str:
        return max(self.guess, key=self.guess.count)

    @property
    def single(self) -> str:
        return min(self.guess, key=self.guess.count)

    def certain(self) -> str:
        """What all secrets that fit have in common, with "?" at the other places."""
        secrets = [secret for secret in CLASSIC.codes() if score(secret, self.guess) == self.pins]
        return "".join(digits[0] if len(set(digits)) == 1 else "?" for digits in zip(*secrets, strict=True))


@dataclass(frozen=True)
class Edition:
    name: str
    by_hand: list[Pair]
    trace: Trace
    expose: Expose
    mend: Mend
    explain: Explain


def _renamed(code: str) -> str:
    return code.translate(DIGITS_OF_B)


def _reversed(code: str) -> str:
    return _renamed(code)[::-1]


A = Edition(
    name="A",
    by_hand=[Pair("3615", "3152"), Pair("4263", "5144"), Pair("1546", "5543"), Pair("2632", "2254")],
    trace=Trace(Pair("4162", "2525")),
    expose=Expose("2552"),
    mend=Mend(
        Program(TO_MEND_A),
        collects_from_the_code=True,
        example=Pair("5352", "3412"),
        change=RewrittenLine(4, "if code[i] not in tipp:"),
        other_change=RewrittenLine(5, "if code[i] not in liste and code[i] not in tipp:"),
    ),
    explain=Explain("6661"),
)

B = Edition(
    name="B",
    # Renaming keeps the pins, so the cases come in another order.
    by_hand=[Pair(_reversed(A.by_hand[n].secret), _reversed(A.by_hand[n].guess)) for n in (1, 0, 3, 2)],
    trace=Trace(Pair(_renamed(A.trace.pair.secret), _renamed(A.trace.pair.guess))),
    expose=Expose(_renamed(A.expose.secret)),
    mend=Mend(
        Program(TO_MEND_B),
        collects_from_the_code=False,
        example=Pair(secret=_renamed(A.mend.example.guess), guess=_renamed(A.mend.example.secret)),
        change=RewrittenLine(5, "if tipp[i] not in code:"),
        other_change=RewrittenLine(4, "if tipp[i] not in liste and tipp[i] not in code:"),
    ),
    explain=Explain(_reversed(A.explain.guess)),
)

FIRST_FAILURE = Pair("3312", "3333")


def pages() -> dict[str, str]:
    """Each file's name with its HTML, which needs no other file."""
    common = {
        "points": POINTS,
        "as_printed": as_printed,
        "failure": FIRST_FAILURE,
        "old_pins": Program(TO_EXPOSE).run(FIRST_FAILURE),
        "hard_cases": [Pair(case.secret, case.guess) for case in HARD_CASES],
    }
    return {
        "test_a.html": render("class_test.html", version=A, **common),
        "test_b.html": render("class_test.html", version=B, **common),
        "test_loesungen.html": render("class_test_key.html", versions=[A, B], **common),
        "blatt_06.html": render("class_test_sheet_06.html", **common),
    }
