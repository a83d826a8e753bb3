"""The record in words, for `mastermind history`."""

from collections.abc import Iterator

from ..model import decision
from ..model.class_results import Run
from ..model.hand_in import Download
from ..model.numbers import number
from .history import Fact, History


def chronicle(history: History) -> Iterator[str]:
    for entry in history.entries:
        for text in _in_words(entry.fact):
            undone = " (rückgängig gemacht)" if entry.number in history.undone else ""
            yield f"{entry.number:>4}  {entry.time[:16].replace('T', ' ')}  {text}{undone}"


def _in_words(fact: Fact) -> list[str]:
    match fact:
        case Download():
            count = len({hand_in.pupil for hand_in in fact.hand_ins})
            text = f"Download «{fact.name}», {count} {'Person' if count == 1 else 'Personen'}"
        case Run():
            return [f"{fact.round}: {change.name}: {change.summary}. {change.reason}" for change in fact.changes]
        case decision.Points():
            given = "automatisch" if fact.points is None else f"{number(fact.points)} von {number(fact.max_points)}"
            text = f"{fact.pupil}, {fact.exercise}: {given}" + (f", dazu {number(fact.extra)}" if fact.extra else "")
        case decision.Comment():
            text = f"{fact.pupil}, {fact.exercise}: Kommentar «{fact.text}»"
        case decision.Together():
            text = f"Gemeinsam gearbeitet: {', '.join(fact.pupils)}"
        case decision.Excused():
            text = f"{fact.pupil} ist entschuldigt"
        case decision.Close():
            text = "Abgeschlossen"
        case decision.Accept():
            text = f"Die späte Abgabe von {fact.pupil} zählt"
        case decision.Weight():
            text = f"Gewicht {number(fact.weight)}"
        case _:
            return _about_the_class(fact)
    return [f"{fact.round}: {text}"]


def _about_the_class(fact: Fact) -> list[str]:
    match fact:
        case decision.SamePerson():
            return [f"{fact.other} ist dieselbe Person wie {fact.pupil}"]
        case decision.TwoPeople():
            return [f"{fact.pupil} und {fact.other} sind zwei Personen"]
        case decision.SomeoneElse():
            return [f"Im Download {fact.download} ist {fact.pupil} eine andere Person: {fact.new_id}"]
        case decision.Left():
            return [f"{fact.pupil} hat die Klasse verlassen"]
        case decision.TakeBack():
            return [f"Download {fact.download} zurückgenommen"]
        case decision.Erased():
            return ["Eine Person wurde gelöscht"]
    return []
