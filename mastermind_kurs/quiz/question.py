"""One question, and the words that all kinds share."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from ..language import tr, tr_as, tr_count
from ..running.records import Outcome
from .bench import TracedRun
from .listing import Listing
from .situations import written

# How much a right answer tells. A DULL one can be had from the rules of the game, or from a glance at the code.
DULL, FAIR, TELLING = 1, 2, 3


class Asks(StrEnum):
    """In the order in which they are chosen."""

    VALUES = "values"  # that a variable takes
    RESULT = "result"  # of a call, above all one that the code gets wrong
    WHERE = "where"  # the code sees to a rule
    WITHOUT_LINE = "without_line"
    COUNT = "count"  # how often a line runs
    MOMENT = "moment"  # a variable's value when a line first runs
    EXIT = "exit"  # which `return` ends the call
    PART = "part"  # the value of a part of a line
    CHANGED = "changed"  # the result with one word changed
    CHANCE = "chance"  # what a generator can draw


@dataclass(frozen=True)
class CodeQuestion:
    kind: Asks
    run: TracedRun
    ask: str  # `code` stands in backticks
    answer: Any  # made of JSON's types
    shown: str  # the answer as Python writes it
    worth: int
    lines: tuple[int, ...] = ()  # that it is about
    variable: str = ""  # or the expression, or the fact, that it asks for
    edited: str = ""  # the code that gives the answer, if it is not the listing's
    places: tuple[tuple[int, str], ...] = ()  # the lines that answer a WHERE, each with the code that matters

    @property
    def solution(self) -> str:
        """As the key shows it, which may be in another language than the question."""
        if self.kind is Asks.WHERE:
            return tr(" oder ").join(tr("Zeile {line}: `{code}`", line=line, code=code) for line, code in self.places)
        return tr("Zeile {line}", line=self.answer) if self.kind is Asks.EXIT else self.shown

    @property
    def _is_about_a_call(self) -> bool:
        return self.kind not in (Asks.WHERE, Asks.CHANCE)

    @property
    def text(self) -> str:
        return f"{setting(self.run)} {self.ask}" if self._is_about_a_call else self.ask

    def text_after(self, before: "CodeQuestion | None") -> str:
        shares_its_call = before and before.run is self.run and self._is_about_a_call
        return tr("Gleicher Fall wie eben: {question}", question=self.ask) if shares_its_call else self.text

    def accepts(self, reply: str) -> bool:
        """Brackets, commas and quotes do not matter, and nor does the order within a set."""
        given, due = (re.findall(r"-?\w+", text.lower()) for text in (reply, self.shown))
        fillers = tr_as("words that may stand beside the values in an answer", "zeile mal und").split()
        given = [word for word in given if word in due or word not in fillers]
        return bool(reply.strip()) and (sorted(given) == sorted(due) if "{" in self.shown else given == due)


def setting(run: TracedRun) -> str:
    listing, situation = run.listing, run.situation
    if situation.told:
        called = tr("`{call}` wird aufgerufen.", call=run.call)
        return situation.told if listing.is_excerpt else f"{called} {situation.told}"
    if listing.is_excerpt:
        given = zip(listing.parameters, situation.arguments, strict=True)
        values = tr(" und ").join(f"`{name} = {written(value)}`" for name, value in given)
        return tr("Am Anfang gilt {assignments}.", assignments=values)
    return tr("Der Aufruf ist `{call}`.", call=run.call)


def what_comes_out(listing: Listing) -> str:
    if not listing.is_excerpt:
        return tr("Was gibt die Funktion zurück?")
    names = tr(" und ").join(f"`{name}`" for name in listing.results)
    return tr_count(
        "Welchen Wert hat {names} am Ende?", "Welche Werte haben {names} am Ende?", len(listing.results), names=names
    )


def supposing(line: int, old: object, new: object) -> str:
    return tr("Angenommen, in Zeile {line} steht `{new}` statt `{old}`.", line=line, new=new, old=old)


def is_simple(value: Any, shown: str) -> bool:
    """Whether a beginner can write it down in a moment: no tuple, no dictionary, nothing nested or long."""
    items = value if type(value) is list else [value]
    return (
        len(shown) <= 32 and not shown.startswith("(") and all(type(i) in (int, bool, str, type(None)) for i in items)
    )


def has_simple_result(outcome: Outcome) -> bool:
    return outcome.value is not None and is_simple(outcome.value, outcome.shown.lstrip("("))
