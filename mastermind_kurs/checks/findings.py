"""What a check says, and the pupil's function as a check sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from ..errors import explain, located
from ..running.records import Crash, Outcome, Play
from ..running.runner import Script


@dataclass(frozen=True)
class Finding:
    diagnosis: str
    message: str  # what was tried, what came out, what was due; `code` stands in backticks
    advice: str = ""  # what to think about, never the fix
    arguments: list[Any] | None = None  # of a call that shows the fault
    counterexample: dict[str, Any] | None = None
    transcript: list[tuple[str, str]] = field(default_factory=list)  # of a game: (output, what was typed)
    unclear: bool = False  # a person has to decide


class Failed(AssertionError):
    def __init__(self, finding: Finding) -> None:
        super().__init__(f"{finding.message} {finding.advice}")
        self.finding = finding


class Subject(Protocol):
    """A Runner in this process or in a worker, or a whole program that stands in for functions."""

    def calls(
        self, name: str, arguments: Sequence[Sequence[Any]], seconds: float, seed: int = 0, reseed: bool = False
    ) -> list[Outcome]: ...

    def plays(self, name: str, scripts: Sequence[Script], seconds: float) -> list[Play]: ...


UNTESTABLE = "Untestable"  # the kind of Crash by which a subject says that it cannot be put into this situation
SECONDS = 4.0  # of CPU time for one batch of calls


@dataclass
class Function:
    subject: Subject
    name: str
    whole_program: bool = False  # it is part of a script that was handed in without functions

    def calls(self, arguments: Sequence[Sequence[Any]], seed: int = 0, reseed: bool = False) -> list[Outcome]:
        return self.subject.calls(self.name, arguments, SECONDS, seed, reseed)

    def call(self, *arguments: Any) -> Outcome:
        return self.calls([arguments])[0]

    def written(self, arguments: Sequence[Any]) -> str:
        """The call as a pupil would type it."""
        parts = [f'"{a}"' if isinstance(a, str) else repr(a) for a in arguments]
        return f"`{self.name}({', '.join(part if len(part) < 90 else part[:70] + ' …' for part in parts)})`"

    def no_result(self, arguments: Sequence[Any], outcome: Outcome) -> Finding | None:
        """The faults that any function can have: it breaks off, or returns nothing."""
        call = self.written(arguments)
        if outcome.crash:
            return crashed(call, outcome.crash, list(arguments))
        if outcome.value is not None:
            return None
        if printed := outcome.printed.strip():
            return Finding(
                "prints_instead_of_returning",
                f"{call} schreibt «{printed.splitlines()[-1][:60]}» auf den Bildschirm, gibt aber nichts zurück.",
                "`print` zeigt etwas nur an. Womit gibt eine Funktion ihr Ergebnis zurück?",
                list(arguments),
            )
        return Finding(
            "returns_nothing",
            f"{call} gibt nichts zurück (`None`).",
            "Kommt deine Funktion in jedem Fall bei einem `return` an? Und steht dahinter wirklich dein Ergebnis? "
            "Befehle wie `append` oder `shuffle` ändern eine Liste, geben aber selbst nichts zurück.",
            list(arguments),
        )


def crashed(what: str, crash: Crash, arguments: list[Any] | None = None) -> Finding:
    diagnosis, advice = explain(crash)
    verb = "kommt zu keinem Ende" if crash.kind == "Endless" else "bricht ab"
    # Where an endless loop is caught depends on when it is caught, so no line is named.
    where = "" if crash.kind in ("Endless", "MemoryError") else located(crash)
    unclear = diagnosis in ("blocked", "lost", "no_such_module")  # it may well run on the pupil's machine
    return Finding(diagnosis, f"{what} {verb}. {where}".strip(), advice, arguments, unclear=unclear)
