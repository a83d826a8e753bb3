"""What a check says, and the pupil's function as a check sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Protocol

from ..language import Phrase, tr, tr_count
from ..rules import to_text
from ..running.records import FATAL, Crash, CrashKind, Invocation, Invoked, Outcome, Play, Script
from ..running.texts import Text
from .errors import explain, located

MOST_CALLS_SHOWN = 20


@dataclass(frozen=True)
class Counterexample:
    """A pair that a scorer gets wrong."""

    code: list[int]
    tipp: list[int]
    expected: list[int]
    got: list[int] | None  # None if the call gave no two numbers


@dataclass(frozen=True)
class Witness:
    """How to repeat a fault from a fresh start."""

    seed: int  # for `random`
    calls: list[list[Any]]  # their arguments
    typed: list[str]  # into a game


@dataclass(frozen=True)
class Finding:
    diagnosis: str
    message: str  # what was tried, what came out, what was due; `code` stands in backticks
    advice: str = ""  # what to think about, never the fix
    arguments: list[Any] | None = None  # of a call that shows the fault
    counterexample: Counterexample | None = None
    transcript: list[tuple[str, str]] = field(default_factory=list)  # of a game: (output, what was typed)
    unclear: bool = False  # a person has to decide
    earlier: list[list[Any]] = field(default_factory=list)  # the calls that have to come before that with `arguments`
    seed: int | None = None  # for `random`, to repeat those calls or that game
    crash: Crash | None = None
    carried_over: bool = False  # it is an answer to Aufgabe II that solves just Aufgabe I
    invocation: Invocation | None = None  # the call, if a teacher's test made it. No report may quote it
    for_the_teacher: str = ""  # what a hidden test did
    share_held: float | None = None  # of a test's asserts

    @property
    def witness(self) -> Witness | None:
        """None for a claim about thousands of calls."""
        calls = [] if self.arguments is None else [*self.earlier, self.arguments]
        if not self.transcript and not 0 < len(calls) <= MOST_CALLS_SHOWN:
            return None
        return Witness(self.seed or 0, calls, [typed for _, typed in self.transcript[:-1]])


class Failed(AssertionError):
    def __init__(self, finding: Finding) -> None:
        super().__init__(f"{finding.message} {finding.advice}")
        self.finding = finding


class Unjudged(Failed):
    """This property could not be judged. The finding is about what stood in the way."""


Reserved = Literal["not_asked", "partly_tried", "charged_elsewhere"]


@dataclass(frozen=True)
class Reservation:
    """Why a check that raised nothing, and so costs nothing, still earns no tick."""

    state: Reserved
    message: str
    charged_by: str = ""  # the name of another check of this exercise, or the role of another exercise
    witness: Witness | None = None


@dataclass
class Log:
    """What the checks in one line of a rubric did."""

    asked: set[str] = field(default_factory=set)  # their names
    reservations: list[Reservation] = field(default_factory=list)


class Subject(Protocol):
    """A Runner in this process or in a worker, or a whole program that stands in for functions."""

    def calls(
        self, name: str, arguments: Sequence[Sequence[Any]], seconds: float, seed: int = 0, reseed: bool = False
    ) -> list[Outcome]: ...

    def invoke(self, call: Invocation, /) -> Invoked: ...

    def plays(self, name: str, scripts: Sequence[Script], seconds: float) -> list[Play]: ...

    def texts(self, name: str) -> list[Text]: ...


UNTESTABLE = CrashKind.UNTESTABLE
REJECTED = CrashKind.REJECTED
SECONDS = 4.0  # for one batch of calls: of CPU time in a kernel, of fuel in the sandbox


@dataclass
class Function:
    subject: Subject
    name: str
    whole_program: bool = False  # it is part of a script that was handed in without functions
    remark: str = ""  # on an answer that passes
    learnt: Any = None  # how to play it: from a version that differs by one edit, or as a check found out
    source: str = field(default="", kw_only=True)  # of a whole program
    log: Log | None = field(default=None, kw_only=True)  # only a rubric keeps one

    def asked(self, check: str) -> None:
        if self.log:
            self.log.asked.add(check)

    def reserve(self, reservation: Reservation) -> None:
        if self.log:
            self.log.reservations.append(reservation)

    def calls(self, arguments: Sequence[Sequence[Any]], seed: int = 0, reseed: bool = False) -> list[Outcome]:
        return self.subject.calls(self.name, arguments, SECONDS, seed, reseed)

    def call(self, *arguments: Any) -> Outcome:
        return self.calls([arguments])[0]

    def written(self, arguments: Sequence[Any]) -> str:
        return written_call(self.name, arguments, {})

    def repeatable(self, calls: Sequence[Sequence[Any]], index: int, outcome: Outcome) -> Finding | None:
        """None if a fresh start repeats what call `index` of this batch gave. If not, earlier calls are the cause."""
        arguments = calls[index]
        if not index or self.whole_program or outcome.crash and outcome.crash.kind in FATAL:
            return None
        alone = self.call(*arguments)
        if alone == outcome:
            return None
        shorter = [[arguments], [calls[index - 1]], [calls[0]]]
        for earlier in [*shorter, calls[:index]]:
            if (again := self.calls([*earlier, arguments])[-1]) != alone:
                break
        first, count, other = self.written(arguments), len(earlier), self.written(earlier[0])
        if again.crash and count == 1:
            then = tr("Nach {call} bricht derselbe Aufruf ab.", call=other)
        elif again.crash:
            then = tr_count(
                "Nach {count} anderen Aufrufen bricht derselbe Aufruf ab.",
                "Nach {count} anderen Aufrufen bricht derselbe Aufruf ab.",
                count,
            )
        elif count == 1:
            then = tr("Nach {call} gibt derselbe Aufruf `{result}` zurück.", call=other, result=again.shown)
        else:
            then = tr_count(
                "Nach {count} anderen Aufrufen gibt derselbe Aufruf `{result}` zurück.",
                "Nach {count} anderen Aufrufen gibt derselbe Aufruf `{result}` zurück.",
                count,
                result=again.shown,
            )
        return Finding(
            "remembers_earlier_calls",
            tr("Als erster Aufruf gibt {call} `{result}` zurück.", call=first, result=alone.shown) + " " + then,
            tr(
                "Beginnen deine Zähler und Listen bei jedem Aufruf von vorn? Sie gehören in die Funktion. Das "
                "Ergebnis darf nur von den Werten in den Klammern abhängen."
            ),
            list(arguments),
            earlier=[list(call) for call in earlier],
        )

    def no_result(self, arguments: Sequence[Any], outcome: Outcome) -> Finding | None:
        """The faults that any function can have: it breaks off, or returns nothing."""
        call = self.written(arguments)
        if outcome.crash and self.whole_program and arguments:
            secret, guess = map(to_text, arguments)
            return crashed("round", outcome.crash, list(arguments), secret=secret, guess=guess)
        if outcome.crash:
            return crashed("program" if self.whole_program else "call", outcome.crash, list(arguments), call=call)
        missing = without_result(call, outcome)
        return missing and replace(missing, arguments=list(arguments))


def written(value: object, longest: int = 120) -> str:
    """As a pupil would type it."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to write a very long number
        return "…"
    text = text if '"' in text else text.replace("'", '"')
    return text if len(text) <= longest else f"{text[: longest - 20]} …"


def written_call(name: str, arguments: Sequence[Any], named: Mapping[str, Any]) -> str:
    parts = [*(written(one, 90) for one in arguments), *(f"{key}={written(one, 90)}" for key, one in named.items())]
    return f"`{name}({', '.join(parts)})`"


def returns(call: str, result: str) -> str:
    return tr("{call} gibt `{result}` zurück.", call=call, result=result)


def would_be_right(due: str) -> str:
    return tr("Richtig wäre `{due}`.", due=due)


def without_result(call: str, outcome: Outcome) -> Finding | None:
    if outcome.value is not None:
        return None
    if printed := outcome.printed.strip():
        return Finding(
            "prints_instead_of_returning",
            tr(
                "{call} schreibt «{text}» auf den Bildschirm, gibt aber nichts zurück.",
                call=call,
                text=printed.splitlines()[-1][:60],
            ),
            tr("`print` zeigt etwas nur an. Womit gibt eine Funktion ihr Ergebnis zurück?"),
        )
    return Finding(
        "returns_nothing",
        tr("{call} gibt nichts zurück (`None`).", call=call),
        tr(
            "Kommt deine Funktion in jedem Fall bei einem `return` an? Und steht dahinter wirklich dein Ergebnis? "
            "Befehle wie `append` oder `shuffle` ändern eine Liste, geben aber selbst nichts zurück."
        ),
    )


def from_aufgabe_1(finding: Finding) -> Finding:
    message = finding.message + " " + tr("Das löst erst Aufgabe I: Was in Aufgabe II neu ist, fehlt noch.")
    return replace(finding, message=message, carried_over=True)


Ran = Literal[
    "call", "code", "needed_line", "program", "round", "game", "game_at_start", "game_after_input", "game_at_desk",
    "function_in_test", "program_in_test",
]  # fmt: skip
# By what ran: it breaks off, or it does not end.
_CRASHES: dict[Ran, tuple[Phrase, Phrase]] = {
    "call": (Phrase("{call} bricht ab."), Phrase("{call} kommt zu keinem Ende.")),
    "code": (Phrase("Dein Programm bricht ab."), Phrase("Dein Programm kommt zu keinem Ende.")),
    "needed_line": (
        Phrase("Eine Zeile, die deine Funktion braucht, bricht ab."),
        Phrase("Eine Zeile, die deine Funktion braucht, kommt zu keinem Ende."),
    ),
    "program": (Phrase("Dein Programm bricht ab."), Phrase("Dein Programm kommt zu keinem Ende.")),
    "round": (
        Phrase("Beim Code {secret} und dem Tipp {guess}: Dein Programm bricht ab."),
        Phrase("Beim Code {secret} und dem Tipp {guess}: Dein Programm kommt zu keinem Ende."),
    ),
    "game": (Phrase("Dein Spiel bricht ab."), Phrase("Dein Spiel kommt zu keinem Ende.")),
    "game_at_start": (
        Phrase("Dein Spiel bricht ab, und zwar vor der ersten Eingabe."),
        Phrase("Dein Spiel kommt zu keinem Ende, und zwar vor der ersten Eingabe."),
    ),
    "game_after_input": (
        Phrase("Dein Spiel bricht ab, und zwar nach der Eingabe «{typed}»."),
        Phrase("Dein Spiel kommt zu keinem Ende, und zwar nach der Eingabe «{typed}»."),
    ),
    "game_at_desk": (Phrase("Das Spiel bricht ab."), Phrase("Das Spiel kommt zu keinem Ende.")),
    "function_in_test": (
        Phrase("Deine Funktion bricht ab, und zwar in einem Test der Lehrperson{error}."),
        Phrase("Deine Funktion kommt zu keinem Ende, und zwar in einem Test der Lehrperson."),
    ),
    "program_in_test": (
        Phrase("Dein Programm bricht ab, und zwar in einem Test der Lehrperson{error}."),
        Phrase("Dein Programm kommt zu keinem Ende, und zwar in einem Test der Lehrperson."),
    ),
}
# Only a whole program's round can end like this.
_REJECTIONS: dict[Ran, Phrase] = {
    "round": Phrase("Beim Code {secret} und dem Tipp {guess}: Dein Programm nimmt den Tipp nicht an."),
    "program_in_test": Phrase("Dein Programm nimmt den Tipp nicht an, und zwar in einem Test der Lehrperson."),
}


def crashed(ran: Ran, crash: Crash, arguments: list[Any] | None = None, **fields: str) -> Finding:
    diagnosis, advice = explain(crash)
    sentence = _CRASHES[ran][crash.kind == CrashKind.ENDLESS]
    if crash.kind == CrashKind.REJECTED:
        sentence = _REJECTIONS.get(ran, sentence)
    # Where an endless loop is caught depends on when it is caught, so no line is named.
    where = "" if crash.kind in (CrashKind.ENDLESS, "MemoryError") else located(crash)
    unclear = diagnosis in ("blocked", "lost", "no_such_module")  # it may well run on the pupil's machine
    message = f"{sentence.format(**fields)} {where}".strip()
    return Finding(diagnosis, message, advice, arguments, crash=crash, unclear=unclear)
