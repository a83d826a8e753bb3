"""What the teacher should know about the downloads of a round."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from mastermind_kurs.language import quoted, tr

from ..model.course import Lesson
from ..model.decision import Left
from ..model.names import people_in, resemble, words
from ..model.standing import Notice, Pupil
from ..people.solver import Sighting, is_numbered_otherwise
from .choice import DECIDE
from .scope import Scope, worked_lessons

FEWEST_STRANGERS = 4  # so many unknown names and no known one look like another class


def arrival_notices(scope: Scope, pupils: Sequence[Pupil], course: list[Lesson]) -> list[Notice]:
    notices = [*_other_class_or_assignment(scope), *_from_leavers(scope), *_outside_the_lessons(scope, pupils, course)]
    for pupil in pupils:
        notices += _about_names(scope, pupil)
    return list(dict.fromkeys(notices))


def _about_names(scope: Scope, pupil: Pupil) -> Iterator[Notice]:
    if len({words(name) for name in pupil.sent_as}) > 1:
        names = tr(" und ").join(map(quoted, pupil.sent_as))
        yield Notice(pupil.label, tr("Die Abgaben von {names} stehen in einer Zeile.", names=names), pupil.id)
    for arrival in scope.own_by_pupil.get(pupil.id, []):
        sender = arrival.hand_in.sender
        if sender.group:
            continue  # any member may have pressed the button
        for label in sorted({file.label for file in arrival.hand_in.files} - {""}):
            if arrival.hand_in.is_shared or len(people_in(label, ())) > 1:
                yield Notice(pupil.label, tr("Gemeinsame Abgabe von «{label}».", label=label), pupil.id)
            elif not resemble(label, sender.name) and not resemble(label, pupil.name):
                text = tr(
                    "Die ZIP-Datei in diesem Ordner ist mit «{label}» angeschrieben. Sie zählt für den Ordner.",
                    label=label,
                )
                yield Notice(pupil.label, text, pupil.id)


def _other_class_or_assignment(scope: Scope) -> Iterator[Notice]:
    by_download = defaultdict(list)
    for arrival in scope.own:
        by_download[arrival.number].append(arrival)
    known = {arrival.pupil for arrival in scope.earlier}
    senders = [Sighting.of_row(row, scope.round.name).sender for row in scope.round.participants]
    for number, arrivals in by_download.items():
        name, ids = arrivals[0].download.name, {arrival.pupil for arrival in arrivals}
        take_back = f"{DECIDE} take-back {number}"
        if known and not known & ids and len(ids) >= FEWEST_STRANGERS:
            text = tr(
                "Niemand daraus war schon in diesem Ordner. Ist es eine andere Klasse? Dann nimm den Download zurück."
            )
            yield Notice(name, text, command=take_back)
        new = [arrival.hand_in.sender for arrival in arrivals]
        if is_numbered_otherwise(new, senders):
            text = tr(
                "Das ist wohl eine andere Moodle-Aufgabe, zählt aber zur selben Runde. Gehört sie nicht dazu? "
                "Dann nimm den Download zurück und bewerte ihn in der richtigen oder einer neuen Runde."
            )
            yield Notice(name, text, command=take_back)
        known |= ids
        senders += new


def _from_leavers(scope: Scope) -> Iterator[Notice]:
    left = {scope.history.person(entry.fact.pupil): entry.number for entry in scope.history.of(Left)}
    for arrival in scope.own:
        if arrival.pupil in scope.left and arrival.number > left[arrival.pupil]:
            text = tr("Ist als ausgetreten vermerkt. Die Abgabe zählt erst, wenn du das rückgängig machst.")
            yield Notice(arrival.hand_in.sender.name, text, command=f"{DECIDE} undo {left[arrival.pupil]}")


def _outside_the_lessons(scope: Scope, pupils: Sequence[Pupil], course: list[Lesson]) -> Iterator[Notice]:
    """The hand-in button packs every lesson, so those of earlier rounds are no news."""
    history, name = scope.history, scope.round.name
    counted = set(scope.lessons)
    for earlier in list(history.rounds)[: list(history.rounds).index(name)]:
        counted |= set(history.rounds[earlier].lessons)
    counted |= worked_lessons(a.hand_in for a in scope.earlier if not history.every_round[a.download.round].lessons)
    names = {arrival.pupil: arrival.hand_in.sender.name for arrival in scope.late} | {p.id: p.label for p in pupils}
    worked: dict[str, set[str]] = {id: set() for id in names}
    for arrival in scope.own + scope.late:
        worked.get(arrival.pupil, set()).update(worked_lessons([arrival.hand_in]) - counted)
    for lesson in course:
        if who := [names[id] for id in names if lesson.id in worked[id]]:
            yield Notice(
                lesson.title,
                tr("Zählt in dieser Runde nicht, ist aber bearbeitet von: {pupils}.", pupils=", ".join(who)),
            )
