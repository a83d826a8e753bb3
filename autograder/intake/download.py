"""Reads a folder, a zip or one file as a download. Every file in it gets a kind, and a sender if it has one."""

import io
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from mastermind_kurs.language import Phrase, tr
from mastermind_kurs.saved import counts
from mastermind_kurs.saved.hand_in import LABEL
from mastermind_kurs.source.notebooks import Unreadable

from ..files import Refusal
from ..model.course import Lesson
from ..model.hand_in import Download, HandedFile, HandIn, Kind, Origin, Platform, Received, Sender, Version
from ..model.names import LOST, Words, people_in, resemble, spelt_out, words
from ..model.work import Work
from .aufgaben import Probe
from .by_hand import CODE_ENDING, CourseNames, Sorter
from .layouts import Layout
from .own_files import is_the_courses
from .own_modules import joined
from .platforms.nbgrader import SUBMITTED
from .platforms.openolat import REVISION
from .platforms.teams import NOT_HANDED_IN
from .recognise import MOST_SOURCE, ForAPerson, NoAnswer, Recognised, named_lessons, own_name, recognise
from .text import text_of
from .unpack import File, Parts, Unpacker

BySender = dict[Sender | None, list[HandedFile]]
_OF_THE_SYSTEM = re.compile(r"\.ds_store|~\$.*|thumbs\.db|desktop\.ini|.*\.pyc", re.IGNORECASE)
_OF_A_MAC = re.compile(r"(^|/)(__MACOSX|\._)")  # its notes on each file, under the same names
_IN_THE_STARTER = re.compile(r"(^|/)mastermind_kurs/starter/")  # the pack rewrites these for each language
_HIDDEN = re.compile(r"(^|/)\.|_\.~")  # in a flat download, the platform's prefix comes before a backup's `.~`
_ONLY_IN_A_BACKUP = Phrase("In dieser Sicherungskopie steckt Arbeit, aber das abgegebene Notebook ist unbearbeitet.")
_TOO_LARGE = Phrase("Die Datei ist zu gross für den Arbeitsspeicher. Lösche die Ausgaben im Notebook.")


class NothingThere(Refusal):
    pass


class DownloadReader:
    def __init__(self, lessons: list[Lesson], wanted: list[Lesson], probe: Probe) -> None:
        self.lessons, self.wanted, self.probe = lessons, wanted, probe
        self.works: dict[str, Work] = {}
        self.counts: dict[str, counts.Counts] = {}  # by path. They stay out of the download, so no grade can use them

    def read(self, path: Path, skip: Collection[Path], known_names: Collection[str]) -> Received:
        """`known_names` tell pupils from other folders and "Anna Lena, von Arx" from two, and mend garbled names."""
        source, course = path.resolve(), CourseNames(self.lessons)
        name, known = CODE_ENDING.sub("", source.name).removesuffix(".zip"), set(map(words, known_names))
        with Unpacker(skip) as unpacker:
            files, folders = unpacker.files(path), unpacker.folders
            if source.name == SUBMITTED:
                files, folders = [replace(file, parts=(SUBMITTED, *file.parts)) for file in files], set()
            read = [(file, self._file(file)) for file in files]
            ordinary = [file for file, one in read if one.kind not in (Kind.CLUTTER, Kind.COURSE) or one.versions]
            layout = Layout(ordinary, folders, name, is_about_course=lambda text: course.without(text) != text)
            by_sender, teams = _sorted(read, layout, Sorter(course, known, name, path.is_dir()))
            scripts = {(one.path, one.kind, one.fault): file for file, one in read if _is_script(file, one)}
            by_sender = {
                sender: self._with_modules(own, scripts) if sender else own for sender, own in by_sender.items()
            }
        strays = by_sender.pop(None, [])
        if not any(by_sender.values()) and not any(file.fault for file in strays):
            raise NothingThere(tr("In «{path}» liegen keine Abgaben.", path=path))
        accounts = {words(sender.name) for sender in by_sender if sender and sender.is_account}
        hand_ins = [
            replace(one, sender=_spelt_out(one.sender, known_names), is_shared=one.is_shared or sender in teams)
            for sender, own in by_sender.items()
            if sender
            for one in _hand_ins(sender, _without_spares(own), known | accounts, known)
        ]
        return Received(Download(source.name, str(source), tuple(hand_ins), tuple(strays)), self.works)

    def _file(self, file: File) -> HandedFile:
        handed = HandedFile(file.path, file.time, label=file.label)
        if file.is_tool_folder or _OF_THE_SYSTEM.fullmatch(handed.name) or _OF_A_MAC.search(file.path):
            return replace(handed, kind=Kind.CLUTTER)
        named = tuple(lesson.id for lesson in named_lessons(file, self.lessons) if lesson.tasks)
        try:
            if handed.name == counts.FILE and file.size < MOST_SOURCE and (own := counts.from_data(file.read())):
                self.counts[file.path] = own
            if (
                file.path in self.counts
                or handed.name == LABEL
                or ".ipynb" not in handed.name
                and is_the_courses(file.size, file.read)
            ):
                return replace(handed, kind=Kind.COURSE)
            found = recognise(file, self.lessons, self.wanted, self.probe)
            handed = replace(handed, fault=found[0].doubt if found else "")
        except NoAnswer:
            return replace(handed, kind=Kind.COURSE if _IN_THE_STARTER.search(file.path) else Kind.NO_ANSWER)
        except ForAPerson as error:
            return replace(handed, fault=str(error), named_lessons=named)
        except (Unreadable, MemoryError) as error:
            fault = str(_TOO_LARGE if isinstance(error, MemoryError) else error)
            return replace(handed, fault=fault, named_lessons=named, kind=Kind.DAMAGED)
        self.works |= {one.work.hash: one.work for one in found}
        versions, unplayed = (tuple(_version(one) for one in found if one.is_sure == sure) for sure in (True, False))
        return replace(handed, versions=versions, unplayed=unplayed, kind=Kind.ORDINARY if found else Kind.COURSE)

    def _with_modules(self, files: list[HandedFile], scripts: dict[tuple[str, Kind, str], File]) -> list[HandedFile]:
        """One sender's files, each program with the modules that it imports from among them."""
        own = {one: file for one in files if (file := scripts.get((one.path, one.kind, one.fault)))}
        texts = {one: text_of(file.read()) for one, file in own.items()} if len(own) > 1 else {}
        changed: dict[HandedFile, HandedFile] = {}
        for main, text in texts.items():
            taken = [main]

            def module(name: str, main: HandedFile = main, taken: list[HandedFile] = taken) -> str | None:
                # A platform may put its own words before the name. The file in the same folder goes first.
                fits = [one for one in texts if re.search(rf"(^|_){re.escape(name.lower())}\.py$", own_name(own[one]))]
                fits.sort(key=lambda one: (own[one].parts[:-1] != own[main].parts[:-1], len(one.name)))
                if not fits or fits[0] is main:
                    return None
                taken.append(fits[0])
                return texts[fits[0]] if taken.count(fits[0]) == 1 else ""

            data = joined(text, module).encode()
            if taken[1:]:
                whole = self._file(replace(own[main], opener=partial(io.BytesIO, data), size=len(data)))
                changed[main] = replace(whole, uploaded=main.uploaded, assignment=main.assignment)
                parts = (one for one in taken[1:] if whole.versions and not any(v.is_program for v in one.versions))
                changed |= {one: _as(one, Kind.MODULE) for one in parts}
        return [changed.get(one, one) for one in files]


def _is_script(file: File, handed: HandedFile) -> bool:
    if not handed.name.lower().endswith(".py") or handed.kind in (Kind.CLUTTER, Kind.COURSE) or file.size > MOST_SOURCE:
        return False
    try:
        return bool(text_of(file.read()))
    except Unreadable:
        return False


def _version(found: Recognised) -> Version:
    is_program, notes = found.work.program is not None, (found.note,) if found.note else ()
    return Version(found.lesson.id, found.work.hash, found.worked_on, is_program, found.is_solution, notes)


def _as(file: HandedFile, kind: Kind, fault: str = "") -> HandedFile:
    """Whatever it holds does not count."""
    return replace(file, kind=kind, fault=fault, versions=(), unplayed=(), named_lessons=())


def _sorted(read: Sequence[tuple[File, HandedFile]], layout: Layout, sorter: Sorter) -> tuple[BySender, set[Sender]]:
    """Each file with its sender, and the senders whose files are their team's."""
    by_sender: BySender = defaultdict(list)
    members: dict[Parts, list[Sender]] = defaultdict(list)
    for member, folder in dict.fromkeys(layout.enrolled()):
        by_sender[member] = []
        members[folder] += [member] if folder else []
    by_hand = []
    for file, handed in read:
        sender = layout.sender_of(file)
        handed = replace(handed, uploaded=layout.uploaded(file), assignment=layout.teams.assignment_of(file))
        if layout.is_the_teachers(file):
            handed = _as(handed, Kind.COURSE)
        elif layout.teams.is_superseded(file):
            handed = _as(handed, Kind.SPARE)
        elif layout.teams.is_working_file(file):  # Teams gives everybody the blank files of each assignment
            is_work = handed.worked_lessons or handed.kind is Kind.DAMAGED
            handed = _as(handed, Kind.ORDINARY, str(NOT_HANDED_IN)) if is_work else _as(handed, Kind.COURSE)
        elif layout.openolat.is_revision(file):
            handed = _as(handed, Kind.DAMAGED, str(REVISION))
        if _OF_A_MAC.search(file.path):
            by_sender[None].append(handed)
        elif sender or layout.is_the_teachers(file):
            team: Sequence[Sender | None] = members[layout.ilias.team_of(file)]
            for one in team or [sender]:
                by_sender[one].append(handed)
        else:
            by_hand.append((file, handed))
    for sender, files in sorter.sorted(by_hand, is_alone=not any(by_sender)):
        by_sender[sender] += files
    return by_sender, {one for team in members.values() if len(team) > 1 for one in team if by_sender[one]}


def _without_spares(files: Sequence[HandedFile]) -> list[HandedFile]:
    """A backup counts only for a lesson of which there is no other readable file.

    So do the solutions, for whoever hands in the whole course folder; beside them, even a blank lesson is the pupil's.
    """
    own = {version.lesson for file in files for version in file.versions if not version.is_solution}
    # The dot may start the pupil's name, and then it stands in every path.
    dots = {file.path: len(_HIDDEN.findall(file.path)) for file in files}
    fewest = min((dots[file.path] for file in files if file.kind is not Kind.CLUTTER), default=0)
    visible = [version for file in files if dots[file.path] == fewest for version in file.versions]
    worked = {version.lesson for version in visible if version.worked_on}
    kept = []
    for file in files:
        if file.versions and all(version.is_solution and version.lesson in own for version in file.versions):
            file = _as(file, Kind.COURSE)
        elif dots[file.path] > fewest and file.worked_lessons <= worked:
            file = _as(file, Kind.SPARE if file.versions else Kind.CLUTTER)
        elif dots[file.path] > fewest and file.worked_lessons <= {version.lesson for version in visible}:
            file = replace(
                _as(file, Kind.ORDINARY, str(_ONLY_IN_A_BACKUP)), named_lessons=tuple(sorted(file.worked_lessons))
            )
        elif dots[file.path] > fewest:
            note = tr("Bewertet wurde die Sicherungskopie «{name}», die älter sein kann.", name=file.name)
            file = replace(file, versions=tuple(replace(one, notes=(note, *one.notes)) for one in file.versions))
        kept.append(file)
    return kept


def _spelt_out(sender: Sender, known_names: Collection[str]) -> Sender:
    is_garbled = sender.platform is Platform.CANVAS or sender.platform is Platform.ILIAS and LOST in sender.name
    return replace(sender, name=spelt_out(sender.name, known_names)) if is_garbled else sender


def _hand_ins(
    sender: Sender, files: Sequence[HandedFile], known: Collection[Words], pupils: Collection[Words]
) -> list[HandIn]:
    """The sender's, and one for each partner that the folder's name or the hand-in button names."""
    names = [sender.name] if sender.is_account else people_in(sender.name, known, sender.platform is Platform.BUTTON)
    if len(names) > 1:
        return [HandIn(replace(sender, name=name), tuple(files), is_shared=True) for name in names]
    hand_ins = [HandIn(sender, tuple(files))]
    is_a_pupil = words(sender.name) in pupils  # a group's zip has the name of whoever pressed the button
    for label in dict.fromkeys(file.label for file in files if file.label):
        names = people_in(label, known)
        partners = [name for name in names if not resemble(name, sender.name)]
        labelled = tuple(file for file in files if file.label == label)
        if len(partners) < len(names):
            hand_ins += [HandIn(Sender(name, Platform.BUTTON), labelled, is_shared=True) for name in partners]
        elif is_a_pupil and any(words(name) in known for name in names):  # handed in for a friend, or taken from one
            hand_ins[0] = HandIn(sender, tuple(file for file in hand_ins[0].files if file.label != label))
            hand_ins.append(
                HandIn(
                    Sender(tr("{name} (bei {other})", name=label, other=sender.name), origin=Origin.NOWHERE), labelled
                )
            )
    return hand_ins
