"""What is not evident in a round before anything is graded: the questions, and whose grades wait for them."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations

from mastermind_kurs.language import Phrase, quoted, tr

from ..model.course import BONUS, Lesson
from ..model.decision import OwnRow, SomeoneElse, TwoPeople
from ..model.hand_in import HandedFile, Kind, Origin, Sender
from ..model.names import share_a_word, words
from ..model.standing import Doubt, Problem, Pupil, Question, Reach
from ..people.placing import NOT_YET_RECORDED, sightings
from ..people.solver import Sighting, might_be_one
from .choice import DECIDE
from .roster import Roster
from .scope import Scope, worked_lessons

_UNCLEAR = Phrase("Ob eine Abgabe von dir ist, klärt die Lehrperson noch.")
_NO_ANSWER = Phrase("Darin ist keine Antwort auf eine Übung des Kurses zu erkennen.")
_OTHER_AUFGABE = Phrase("Das Programm gehört zu einer Aufgabe, die in dieser Runde nicht zählt.")


@dataclass
class OpenPoints:
    questions: list[Question] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def open_points(scope: Scope, roster: Roster, lessons: list[Lesson]) -> OpenPoints:
    """Each answer may settle the questions after it."""
    found = OpenPoints()
    _which_assignment(found, scope, roster.pupils)
    _whose(found, scope, roster, settled=_who_is_who(found, scope, roster))
    _partners(found, scope, roster.pupils)
    _which_lessons(found, scope, roster.pupils, lessons)
    for pupil in roster.pupils:
        _unread_files(found, scope, pupil)
        _unplayed_games(found, scope, pupil)
    _nobodys_files(found, scope, roster.pupils)
    return found


def _worked(scope: Scope, pupil: Pupil) -> set[str]:
    return worked_lessons(arrival.hand_in for arrival in scope.own_by_pupil.get(pupil.id, []))


def _which_assignment(found: OpenPoints, scope: Scope, pupils: list[Pupil]) -> None:
    if names := scope.assignments(scope.round.name)[1]:
        text = tr(
            "Der Download aus Teams enthält mehrere Aufgaben: {assignments}. Welche zählt in dieser Runde?",
            assignments=", ".join(map(quoted, names)),
        )
        found.questions.append(Question("assignment", "", text, options=names, command=f"{DECIDE} assignment NAME"))
        found.doubts += [Doubt(pupil.id, Reach.ALL) for pupil in pupils]


def _who_is_who(found: OpenPoints, scope: Scope, roster: Roster) -> set[str]:
    """Returns the rows that are asked about here, or that the teacher has decided on."""
    history = scope.history
    pairs = [(entry.fact.pupil, entry.fact.other) for entry in history.of(TwoPeople)]
    pairs += [(entry.fact.pupil, entry.fact.new_id) for entry in history.of(SomeoneElse)]
    apart = {frozenset(map(history.person, pair)) for pair in pairs}
    settled = {history.person(entry.fact.pupil) for entry in history.of(OwnRow)}.union(*apart)
    seen = sightings(history, scope.earlier + scope.own, [scope.round])
    for pupil in roster.pupils:  # a row may live on the teacher's points alone
        seen[pupil.id] = seen[pupil.id] or [Sighting(Sender(pupil.name), "", NOT_YET_RECORDED, is_shared=True)]
    # One answer tells whether a folder holds several people, so it is asked about one pair at a time.
    folders = {
        id: {(one.download, one.sender.maybe_of) for one in own if one.sender.maybe_of} for id, own in seen.items()
    }
    several = {one for pair in apart for one in set.intersection(*(folders.get(id, set()) for id in pair))}
    asked = set[tuple[int, str]]()
    for pair in combinations(roster.pupils, 2):
        stays, goes = sorted(pair, key=lambda one: (one.id not in roster.on_class_list, one.id not in roster.listed))
        common = folders[stays.id] & folders[goes.id]
        if {stays.id, goes.id} in apart or common & several or not might_be_one(seen[stays.id], seen[goes.id]):
            continue
        found.doubts += [Doubt(pupil.id, Reach.ALL, message=str(_UNCLEAR)) for pupil in pair]
        settled |= {stays.id, goes.id}
        if not common & asked:
            reason = tr(
                "Ist das dieselbe Person wie «{label}»? Bis du es sagst, sind es zwei Zeilen.", label=goes.label
            )
            command = f"{DECIDE} same|different {stays.id} {goes.id}"
            found.problems.append(Problem(stays.label, reason, stays.id, command))
            found.questions.append(Question("person", stays.id, tr("Ist das dieselbe Person?"), other=goes.id))
        asked |= common
    return settled


def _whose(found: OpenPoints, scope: Scope, roster: Roster, settled: set[str]) -> None:
    """About rows whose name is none, or is not on the list."""
    worked = {pupil.id: _worked(scope, pupil) for pupil in roster.pupils}
    for pupil in (one for one in roster.pupils if one.id not in roster.listed):
        senders = [arrival.hand_in.sender for arrival in roster.seen.get(pupil.id, [])]
        is_nameless = bool(senders) and all(one.origin in (Origin.GUESS, Origin.NOWHERE) for one in senders)
        others = [one for one in roster.pupils if one is not pupil and (one.id in roster.listed or not roster.listed)]
        absent = [one for one in others if not worked[one.id] or worked[pupil.id] - worked[one.id] and is_nameless]
        if roster.listed and not is_nameless:
            found.problems.append(
                Problem(pupil.label, tr("Dieser Name steht so nicht auf der Klassenliste."), pupil.id)
            )
        # An account is somebody. It can be somebody on the list only if one of those has nothing.
        is_a_stranger = roster.listed and (absent or not any(sender.is_account for sender in senders))
        if pupil.id in settled or pupil.id not in scope.own_by_pupil or not (is_nameless and others or is_a_stranger):
            continue
        if named := [one for one in others if is_nameless and set(words(one.name)) < set(words(pupil.name))]:
            others, absent = named, []
        likely = [one for one in others if share_a_word(one.name, pupil.name)] + absent
        text = tr("Von wem ist die Abgabe «{name}»?", name=pupil.name)
        command = tr("{decide} same PERSON {id}  oder  own-row {id}", decide=DECIDE, id=pupil.id)
        options = list(dict.fromkeys(one.id for one in likely))
        found.questions.append(Question("owner", pupil.id, text, options=options, command=command))
        found.doubts.append(Doubt(pupil.id, Reach.ALL))
        # Without a name it may be anybody's second try.
        reach = Reach.SHORT_OF_FULL if is_nameless else Reach.LESSONS_WITHOUT_WORK
        found.doubts += [Doubt(one.id, reach, tuple(sorted(worked[pupil.id])), message=str(_UNCLEAR)) for one in others]


def _partners(found: OpenPoints, scope: Scope, pupils: list[Pupil]) -> None:
    """Somebody has nothing, and is named in a classmate's hand-in."""
    history, labels = scope.history, {pupil.id: pupil.label for pupil in pupils}
    denied = {frozenset(map(history.person, (e.fact.pupil, e.fact.other))): e.number for e in history.of(TwoPeople)}
    for pupil in (one for one in pupils if not one.is_excused and not _worked(scope, one)):
        if any(doubt.pupil == pupil.id for doubt in found.doubts):
            continue  # whose hand-in is whose comes first
        for arrival in (one for one in scope.own if one.pupil in labels and not one.hand_in.sender.group):
            texts = [file.label or file.name for file in arrival.hand_in.files if file.worked_lessons]
            own, first_name = set(words(history.names[arrival.pupil])), set(words(pupil.name.split(" ")[0]))
            text = next((text for text in texts if first_name <= set(words(text)) - own), "")
            if text and denied.get(frozenset((pupil.id, arrival.pupil)), 0) < arrival.number:
                text = tr(
                    "{pupil} hat nichts abgegeben, aber bei {other} steht «{text}». Zählt diese Abgabe für beide?",
                    pupil=pupil.label,
                    other=labels[arrival.pupil],
                    text=text,
                )
                command = f"{DECIDE} together|different {pupil.id} {arrival.pupil}"
                found.questions.append(Question("partner", pupil.id, text, other=arrival.pupil, command=command))
                found.doubts.append(Doubt(pupil.id, Reach.IF_NO_WORK, message=str(_UNCLEAR)))
                break


def _which_lessons(found: OpenPoints, scope: Scope, pupils: list[Pupil], lessons: list[Lesson]) -> None:
    if scope.round.lessons or scope.close:
        return
    core, workers, handed_in = [lesson for lesson in lessons if lesson.assignment != BONUS], Counter[str](), 0
    for pupil in pupils:
        files = [file for arrival in scope.own_by_pupil.get(pupil.id, []) for file in arrival.hand_in.files]
        # A whole program stands for every lesson of its Aufgabe.
        parts = {one.lesson.partition("/")[0] for file in files for one in file.versions if one.is_program}
        worked = _worked(scope, pupil) | {lesson.id for lesson in core if lesson.assignment in parts}
        workers.update(worked)
        handed_in += bool(worked)
    if rare := [lesson for lesson in core if 2 * workers[lesson.id] < handed_in]:
        counts = ", ".join(
            tr("«{lesson}» ({some} von {all})", lesson=one.title, some=workers[one.id], all=handed_in) for one in rare
        )
        text = tr(
            "Weniger als die Hälfte hat an {lessons} gearbeitet. Welche Lektionen waren aufgegeben?", lessons=counts
        )
        usual = [lesson.id for lesson in lessons if lesson not in rare]
        command = tr('mastermind grade --out ORDNER --round "{round}" --lessons LISTE', round=scope.round.name)
        found.questions.append(Question("lessons", "", text, options=usual, command=command))
        found.doubts += [Doubt(pupil.id, Reach.ALL) for pupil in pupils]


def _unread_files(found: OpenPoints, scope: Scope, pupil: Pupil) -> None:
    """Each stays open until a later download brings work on its lesson, or any work if its name tells none."""
    arrivals = scope.own_by_pupil.get(pupil.id, [])
    has_lessons = any(file.kind not in (Kind.NO_ANSWER, Kind.CLUTTER) for one in arrivals for file in one.hand_in.files)
    by_path = {(f.path, bool(f.fault)): (one, f) for one in arrivals for f in one.hand_in.files}  # our words may change
    for arrival, file in {(f.name, f.fault): (one, f) for one, f in by_path.values()}.values():
        later = [other for one in arrivals if one.number > arrival.number for other in one.hand_in.files]
        worked = {
            lesson for other in later if not 0 < other.uploaded < file.uploaded for lesson in other.worked_lessons
        }
        cause, reach = _why_unread(file, scope, has_lessons)
        if cause and not (worked and worked >= set(file.named_lessons)):
            found.problems.append(Problem(file.path, cause, pupil.id))
            found.doubts.append(Doubt(pupil.id, reach, file.named_lessons, file.path, f"{quoted(file.name)}: {cause}"))


def _unplayed_games(found: OpenPoints, scope: Scope, pupil: Pupil) -> None:
    """Each stays open until a later download brings work on its lesson."""
    done: set[str] = set()
    for arrival in reversed(scope.own_by_pupil.get(pupil.id, [])):
        for file in arrival.hand_in.files:
            message = tr(
                "In «{name}» steht ein weiteres Spiel. Ob es hier zählt, entscheidet die Lehrperson.", name=file.name
            )
            for game in (game for game in file.unplayed if game.lesson not in done):
                doubt = Doubt(pupil.id, Reach.SHORT_OF_FULL, (game.lesson,), file.path, message, game.content)
                found.doubts.append(doubt)
        done |= arrival.hand_in.worked_lessons


def _why_unread(file: HandedFile, scope: Scope, has_lessons: bool) -> tuple[str, Reach]:
    """Code that we could not read may be the better version. A photo matters only where there is nothing else."""
    if file.fault:
        has_some_answers = any(not version.is_program for version in file.versions)  # the others may be in it too
        is_code = file.kind is Kind.DAMAGED or has_some_answers
        return file.fault, Reach.SHORT_OF_FULL if is_code else Reach.LESSONS_WITHOUT_WORK
    if file.versions and file.versions[0].is_program and not file.worked_lessons & scope.lessons:
        return str(_OTHER_AUFGABE), Reach.IF_NO_WORK
    return "" if has_lessons else str(_NO_ANSWER), Reach.IF_NO_WORK


def _nobodys_files(found: OpenPoints, scope: Scope, pupils: list[Pupil]) -> None:
    for file in dict.fromkeys(one.file for one in scope.files if not one.pupil and not one.fate and one.file.fault):
        text = tr("«{path}» liegt in keinem Ordner einer Person. {fault}", path=file.path, fault=file.fault)
        found.problems.append(Problem(file.path, file.fault, command=tr("{decide} set-aside DATEI", decide=DECIDE)))
        found.questions.append(Question("file", "", text, files=[file.path]))
        found.doubts += [Doubt(pupil.id, Reach.IF_NO_WORK) for pupil in pupils]
