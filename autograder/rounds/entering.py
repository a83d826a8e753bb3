"""Records what a run brings: the download, and its round's settings."""

import re
from collections.abc import Callable
from dataclasses import replace

from mastermind_kurs.language import tr

from ..files import Refusal
from ..model.course import Lesson
from ..model.hand_in import Download, Platform, Received
from ..model.names import free_name
from ..model.round import Round, Wishes
from ..model.scales import default_scale
from ..model.worksheet import Worksheet
from ..people.placing import identified, with_class_list, with_participants
from ..record.history import History
from ..record.solutions import keep_course
from ..record.store import Store
from .choice import DECIDE, choose, is_its_assignment, is_same
from .scope import Scope, worked_lessons

LONGEST_NAME = 60


def enter(store: Store, wishes: Wishes, received: Received | None, course: list[Lesson]) -> str:
    """Record the download and the round's settings in one step. Returns the round's name."""
    history, download = store.history, received.download if received else None
    before = choose(history, wishes, download)
    round = before or _new_round(history, wishes, download)
    round = replace(
        round,
        scale=wishes.scale or round.scale,
        worksheet=wishes.worksheet or round.worksheet,
        invented=wishes.invented or round.invented,
    )
    is_open = history.close_of(round.name) is None
    if wishes.worksheet and download and before and before.worksheet:
        _must_be_the_same_assignment(history, before, wishes.worksheet)
    if wishes.worksheet and is_open:
        round = with_participants(round, wishes.worksheet, history)
    if download and any(_adds_nothing(download, entry.fact) for entry in history.downloads_for(round.name)):
        download = None
    if download and received:
        download = identified(
            replace(download, round=round.name), history, round, wishes.class_list or round.class_list
        )
        for hash, work in received.works.items():
            if not store.has(hash):
                store.keep(work, hash)
    if not is_open:
        _must_stay(history, round.name, wishes)
    else:
        round = replace(round, lessons=wishes.lessons or round.lessons, course=keep_course(store, course))
        if download or wishes.class_list or wishes.worksheet:
            round = with_class_list(round, wishes.class_list or round.class_list, history, download)
    facts: list[Round | Download] = [] if history.recent_rounds[:1] == [round] else [round]
    if download:
        facts.append(download)
    store.add(*facts)
    return round.name


def _adds_nothing(new: Download, old: Download) -> bool:
    """A program may be read for another Aufgabe once the lessons are chosen, and Moodle may have got a file again."""
    ours, theirs = ({file.path: file for one in download.hand_ins for file in one.files} for download in (new, old))
    is_moodle = any(one.sender.platform is Platform.MOODLE for one in new.hand_ins)
    return (
        is_same(new, old)
        and {file.path for file in new.strays if file.fault} <= {file.path for file in old.strays}
        and all(
            file.worked_lessons == theirs[path].worked_lessons
            and (not is_moodle or theirs[path].uploaded in (0, file.uploaded))
            for path, file in ours.items()
            if file.worked_lessons
        )
    )


def _must_be_the_same_assignment(history: History, round: Round, sheet: Worksheet) -> None:
    if not is_its_assignment(history, round, sheet, None):
        raise Refusal(
            tr(
                "Diese Bewertungstabelle gehört zu einer anderen Moodle-Aufgabe als die Runde «{name}». Beginne "
                "dafür eine neue Runde. War die frühere Tabelle die falsche, gib die richtige allein an, ohne "
                "Abgaben.",
                name=round.name,
            )
        )


def _must_stay(history: History, name: str, wishes: Wishes) -> None:
    round = history.rounds[name]
    names, wanted = ([entry.name for entry in one] for one in (round.class_list, wishes.class_list))
    if wishes.scale not in ("", round.scale):
        advice = tr("Willst du die Skala ändern, öffne sie zuerst wieder.")
    elif wishes.lessons and set(wishes.lessons) != Scope(history, name).lessons:
        advice = tr("Willst du die Lektionen ändern, öffne sie zuerst wieder.")
    elif wanted not in ([], names):
        advice = tr("Willst du die Klassenliste ändern, öffne sie zuerst wieder.")
    else:
        return
    command = f"{DECIDE} undo {history.close_of(name)}"
    raise Refusal(
        tr(
            "Die Runde «{name}» ist abgeschlossen. {advice} Im Terminal geht das so: {command}",
            name=name,
            advice=advice,
            command=command,
        )
    )


def _new_round(history: History, wishes: Wishes, download: Download | None) -> Round:
    last = history.recent_rounds[0] if history.rounds else None
    if not download and not (last and (wishes.lessons or wishes.worksheet)):
        if last:
            raise Refusal(tr("Die Runde «{name}» gibt es nicht. Gib die Abgaben an.", name=wishes.name))
        raise Refusal(tr("In diesem Ordner wurde noch nichts bewertet. Gib die Abgaben an."))
    name = wishes.name or default_name(wishes.lessons, history)
    if name.casefold() in map(str.casefold, history.every_round):
        raise Refusal(tr("«{name}» heisst eine entfernte Runde. Wähle einen anderen Namen.", name=name))
    round = Round(name, folder_for(name, history), scale=default_scale())
    if not last:
        return round
    scale = _newest(history, lambda one: one.scale).scale
    class_list = history.rounds[_newest(history, lambda one: [row.name for row in one.class_list]).name].class_list
    starts_empty = _repeats_lessons_in_moodle(history, wishes, download)
    return replace(round, scale=scale, class_list=class_list, invented=last.invented, starts_empty=starts_empty)


def folder_for(name: str, history: History) -> str:
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise Refusal(
            tr(
                "Der Name einer Runde hat 1 bis {longest_name} Zeichen und steht auf einer Zeile.",
                longest_name=LONGEST_NAME,
            )
        )
    stem = re.sub(r"[^\w .,()+-]", "_", name).strip(" .") or "Runde"
    return free_name(stem, [other.folder for other in history.every_round.values()])


def _newest(history: History, setting: Callable[[Round], object]) -> Round:
    """The round in which the teacher last changed it. A late hand-in for an old round does not bring its list back."""
    entries = [entry for entry in history.of(Round) if entry.fact.name in history.rounds]
    newest, latest = entries[0].fact, dict[str, Round]()
    for round in (entry.fact for entry in entries):
        if setting(round) != setting(latest.get(round.name, newest)):
            newest = round
        latest[round.name] = round
    return newest


def _repeats_lessons_in_moodle(history: History, wishes: Wishes, download: Download | None) -> bool:
    """Whether this is a new Moodle assignment on an earlier round's lessons."""
    hand_ins = download.hand_ins if download else ()
    is_from_moodle = wishes.worksheet or any(one.sender.platform is Platform.MOODLE for one in hand_ins)
    lessons = set(wishes.lessons) or worked_lessons(hand_ins)
    alike = [round for round in history.rounds.values() if Scope(history, round.name).lessons == lessons]
    is_new = not any(is_its_assignment(history, round, wishes.worksheet, download) for round in alike)
    return bool(is_from_moodle and alike) and is_new


def default_name(lessons: tuple[str, ...], history: History) -> str:
    """By its lessons, as in "02-04,06"."""
    spans: list[list[str]] = []
    for number in (lesson.partition("/")[2].partition("_")[0] for lesson in lessons):
        if spans and number.isdecimal() and spans[-1][-1] == f"{int(number) - 1:02}":
            spans[-1][1:] = [number]
        else:
            spans.append([number])
    stem = ",".join("-".join(span) for span in spans)[: LONGEST_NAME - 5]
    return unused_name(stem or tr("Nr. {number}", number=len(history.rounds) + 1), history)


def unused_name(stem: str, history: History) -> str:
    name, count = stem, 1
    while name.casefold() in map(str.casefold, history.every_round):
        count += 1
        name = f"{stem} ({count})"
    return name
