"""The record in words, for `mastermind history`."""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import NamedTuple

from mastermind_kurs.language import quoted, tr, tr_as, tr_count

from ..model import decision
from ..model.class_results import Run
from ..model.hand_in import Download
from ..model.numbers import number
from ..model.paper import PAPERS
from .history import Entry, Fact, History


class ChronicleLine(NamedTuple):
    entry: Entry[Fact]
    time: str
    text: str


def moment(time: str) -> str:
    """An entry's time, as people write it."""
    return datetime.fromisoformat(time).strftime(tr_as("strftime", "%d.%m.%Y %H:%M"))


def chronicle(history: History) -> Iterator[ChronicleLine]:
    for entry in history.entries:
        for text in _in_words(entry.fact, history.label):
            is_undone = entry.number in history.undone
            text = tr("{decision} (rückgängig gemacht)", decision=text) if is_undone else text
            yield ChronicleLine(entry, moment(entry.time), text)


def _in_words(fact: Fact, name: Callable[[str], str]) -> list[str]:
    match fact:
        case Download():
            count = len({hand_in.pupil for hand_in in fact.hand_ins})
            text = tr_count(
                "Download «{name}», {count} Person", "Download «{name}», {count} Personen", count, name=fact.name
            )
        case Run():
            return [_in_round(fact.round, f"{one.name}: {one.summary}. {one.reason}") for one in fact.changes]
        case decision.Points():
            text = f"{name(fact.pupil)}, {fact.exercise}: {_given(fact)}"
        case decision.Comment():
            about = fact.exercise or tr("Schlusswort")
            text = tr("{pupil}, {exercise}: Kommentar «{text}»", pupil=name(fact.pupil), exercise=about, text=fact.text)
        case decision.Credit():
            text = tr_count(
                "{pupil}: {points} Punkte für eine Erweiterung",
                "{pupil}: {points} Punkte für eine Erweiterung",
                fact.points,
                pupil=name(fact.pupil),
                points=number(fact.points),
            )
        case decision.PaperPoints():
            given = tr("nicht geschrieben") if fact.is_waived else number(fact.points) or tr("keine Punkte")
            text = f"{name(fact.pupil)}, {PAPERS[fact.paper].title}: {given}"
        case decision.PaperWeight():
            text = tr("{paper}: {percent} % der Note", paper=PAPERS[fact.paper].title, percent=number(fact.percent))
        case decision.Together():
            text = tr("Gemeinsam gearbeitet: {pupils}", pupils=", ".join(map(name, fact.pupils)))
        case decision.Excused():
            text = tr("{pupil} ist entschuldigt", pupil=name(fact.pupil))
        case decision.Close():
            text = tr_as("round", "Abgeschlossen")
        case decision.Accept():
            text = tr("Die späte Abgabe von {pupil} zählt", pupil=name(fact.pupil))
        case decision.Weight():
            text = tr("Gewicht {weight}", weight=number(fact.weight))
        case decision.TopGradeAt() if fact.points:
            text = tr_count(
                "Bestnote ab {points} Punkten", "Bestnote ab {points} Punkten", fact.points, points=number(fact.points)
            )
        case decision.TopGradeAt():
            text = tr("Bestnote beim Maximum")
        case decision.WithoutGrade():
            text = tr("Rückmeldung ohne Note")
        case decision.ReplaceInMoodle():
            text = tr(
                "Die {grade} von {pupil} in Moodle wird ersetzt", grade=number(fact.value), pupil=name(fact.pupil)
            )
        case decision.KeepInMoodle():
            text = tr("Die {grade} von {pupil} in Moodle bleibt", grade=number(fact.value), pupil=name(fact.pupil))
        case decision.SetAside():
            text = tr("«{path}» zählt nicht", path=fact.path)
        case decision.FurtherGames() if fact.count:
            text = tr("Das weitere Spiel von {pupil} zählt", pupil=name(fact.pupil))
        case decision.FurtherGames():
            text = tr("Das weitere Spiel von {pupil} zählt nicht", pupil=name(fact.pupil))
        case decision.Assignments():
            names = ", ".join(map(quoted, fact.names))
            text = tr_count(
                "Aus Teams zählt {assignments}", "Aus Teams zählt {assignments}", len(fact.names), assignments=names
            )
        case decision.RemoveRound():
            text = tr_as("round", "Entfernt")
        case decision.Decline():
            text = tr("Die späte Abgabe von {pupil} zählt nicht", pupil=name(fact.pupil))
        case _:
            return _about_the_class(fact, name)
    return [_in_round(fact.round, text)]


def _in_round(round: str, text: str) -> str:
    return tr("Runde {round}: {text}", round=round, text=text)


def _given(fact: decision.Points) -> str:
    given = tr("automatisch")
    if fact.points is not None:
        given = tr("{points} von {most}", points=number(fact.points), most=number(fact.max_points))
    return tr("{points}, dazu {extra}", points=given, extra=number(fact.extra)) if fact.extra else given


def _about_the_class(fact: Fact, name: Callable[[str], str]) -> list[str]:
    match fact:
        case decision.SamePerson():
            return [tr("{other} ist dieselbe Person wie {pupil}", other=name(fact.other), pupil=name(fact.pupil))]
        case decision.TwoPeople():
            return [tr("{pupil} und {other} sind zwei Personen", pupil=name(fact.pupil), other=name(fact.other))]
        case decision.SomeoneElse():
            return [
                tr(
                    "Im Download {download} ist {pupil} eine andere Person: {new_id}",
                    download=fact.download,
                    pupil=name(fact.pupil),
                    new_id=name(fact.new_id),
                )
            ]
        case decision.OwnRow():
            return [tr("{pupil} ist eine eigene Person", pupil=name(fact.pupil))]
        case decision.Left():
            return [tr("{pupil} hat die Klasse verlassen", pupil=name(fact.pupil))]
        case decision.TakeBack():
            return [tr("Download {download} zurückgenommen", download=fact.download)]
        case decision.Erased():
            return [tr("Eine Person wurde gelöscht")]
    return []
