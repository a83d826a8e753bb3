"""Reads a folder, a zip or one file as a download."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mastermind_kurs.notebooks import Unreadable

from ..files import Refusal
from ..model.course import Lesson
from ..model.hand_in import Download, HandedFile, HandIn, Platform, Received, Sender, Version
from ..model.names import LOST, Words, people_in, resemble, spelt_out, words
from ..model.work import Work
from .layouts import CODE_ENDING, Layout
from .platforms.nbgrader import SUBMITTED
from .platforms.online_text import without_online_text
from .platforms.openolat import REVISION
from .platforms.teams import NOT_HANDED_IN
from .recognise import Probe, named_lessons, recognise, without_clutter
from .unpack import File, Parts, Unpacker

BySender = dict[Sender | None, list[HandedFile]]
_NOBODYS = "Die Datei liegt in keinem Ordner einer Person."


class NothingThere(Refusal):
    pass


class Team(NamedTuple):
    members: list[Sender]
    files: list[HandedFile]


class Reader:
    def __init__(self, lessons: list[Lesson], wanted: list[Lesson], draws_repeats: Probe) -> None:
        self.lessons, self.wanted, self.draws_repeats = lessons, wanted, draws_repeats
        self.works: dict[str, Work] = {}

    def read(self, path: Path, skip: Collection[Path], known_names: Collection[str]) -> Received:
        """`known_names` tell "Anna Lena, von Arx" from two people, and spell what a platform has garbled."""
        source = path.resolve()
        with Unpacker(skip) as unpacker:
            files, folders = without_clutter(unpacker.files(path)), unpacker.folders
            if source.name == SUBMITTED:
                files, folders = [replace(file, parts=(SUBMITTED, *file.parts)) for file in files], set()
            fallback = CODE_ENDING.sub("", source.name).removesuffix(".zip")
            layout = Layout(files, folders, self.lessons, fallback, path.is_dir())
            # What is hidden must have no say in where the pupils' names are.
            if len(visible := [file for file in files if not layout.is_hidden(file)]) < len(files):
                layout = Layout(visible, folders, self.lessons, fallback, path.is_dir())
            by_sender, teams = self._sorted([file for file in visible if not layout.is_bookkeeping(file)], layout)
        if not any(by_sender.values()) and not any(team.files for team in teams):
            raise NothingThere(f"In «{path}» liegen keine Abgaben.")
        strays = [
            replace(file, versions=(), fault=file.fault or _NOBODYS)
            for file in by_sender.pop(None, [])
            if file.versions or file.fault
        ]
        known = {words(name) for name in known_names} | {words(s.name) for s in by_sender if s and _is_account(s)}
        hand_ins = [one for sender, own in by_sender.items() if sender for one in _hand_ins(sender, own, known)]
        for team in teams:
            shared = tuple(_without_spare_solutions(team.files))
            hand_ins += [HandIn(member, shared, is_shared=True) for member in team.members]
        hand_ins = [replace(one, sender=_spelt_out(one.sender, known_names)) for one in hand_ins]
        return Received(Download(source.name, str(source), tuple(hand_ins), tuple(strays)), self.works)

    def _sorted(self, files: Sequence[File], layout: Layout) -> tuple[BySender, list[Team]]:
        """Reads the files, and gives each to its sender or to its team."""
        enrolled = dict.fromkeys(layout.enrolled())
        members: dict[Parts, list[Sender]] = defaultdict(list)
        for member, folder in enrolled:
            members[folder].append(member)
        teams = {folder: Team(senders, []) for folder, senders in members.items() if folder and len(senders) > 1}
        by_sender: BySender = defaultdict(list)
        drafts: dict[Sender | None, list[File]] = defaultdict(list)
        for file in files:
            sender = layout.sender_of(file)
            if layout.teams.is_working_file(file):
                drafts[sender].append(file)
            elif layout.openolat.is_revision(file):
                by_sender[sender].append(HandedFile(file.path, file.time, fault=REVISION))
            elif team := teams.get(layout.ilias.team_of(file)):
                team.files.append(self._file(file))
            else:
                by_sender[sender].append(self._file(file))
        for sender, own in drafts.items():
            # Teams gives everybody the blank files of the next assignment, so beside a hand-in only work is news.
            listed = [file for file in own if sender not in by_sender or self._holds_work(file)]
            by_sender[sender] += [HandedFile(file.path, file.time, fault=NOT_HANDED_IN) for file in listed]
        for member, folder in enrolled:
            if folder not in teams:
                by_sender.setdefault(member, [])
        return by_sender, list(teams.values())

    def _holds_work(self, file: File) -> bool:
        try:
            return any(one.worked_on for one in recognise(file, self.lessons, self.wanted, self.draws_repeats))
        except Unreadable:
            return False

    def _file(self, file: File) -> HandedFile:
        handed = HandedFile(file.path, file.time, label=file.label)
        try:
            found = recognise(file, self.lessons, self.wanted, self.draws_repeats)
        except Unreadable as error:
            named = tuple(lesson.id for lesson in named_lessons(file, self.lessons) if lesson.tasks)
            return replace(handed, fault=str(error), named_lessons=named)
        versions = []
        for one in found:
            self.works[one.work.hash] = one.work
            is_program, notes = one.work.program is not None, (one.note,) if one.note else ()
            versions.append(Version(one.lesson.id, one.work.hash, one.worked_on, is_program, one.is_solution, notes))
        return replace(handed, versions=tuple(versions))


def _is_account(sender: Sender) -> bool:
    """Whether a platform wrote the name. Then it is one person or one group, whatever it reads like."""
    return sender.platform not in (Platform.BUTTON, Platform.OTHER) or bool(sender.login)


def _spelt_out(sender: Sender, known_names: Collection[str]) -> Sender:
    is_garbled = sender.platform is Platform.CANVAS or sender.platform is Platform.ILIAS and LOST in sender.name
    return replace(sender, name=spelt_out(sender.name, known_names)) if is_garbled else sender


def _without_spare_solutions(files: Sequence[HandedFile]) -> list[HandedFile]:
    """Whoever hands in the whole course folder has its solutions beside their own lessons, even untouched ones."""
    own = {version.lesson for file in files for version in file.versions if not version.is_solution}
    return [
        replace(file, versions=tuple(v for v in file.versions if not (v.is_solution and v.lesson in own)))
        for file in files
    ]


def _hand_ins(sender: Sender, files: Sequence[HandedFile], known: Collection[Words]) -> list[HandIn]:
    """The sender's, and one for each partner that the folder's name or the hand-in button names."""
    files = _without_spare_solutions(without_online_text(files))
    names = [sender.name] if _is_account(sender) else people_in(sender.name, known, sender.platform is Platform.BUTTON)
    if len(names) > 1:
        return [HandIn(replace(sender, name=name), tuple(files), is_shared=True) for name in names]
    hand_ins = [HandIn(sender, tuple(files))]
    for label in dict.fromkeys(file.label for file in files if file.label):
        names = people_in(label, known)
        partners = [name for name in names if not resemble(name, sender.name)]
        if len(partners) < len(names):  # a label without the folder's owner is no pair; it gets a notice
            shared = tuple(file for file in files if file.label == label)
            hand_ins += [HandIn(Sender(name, Platform.BUTTON), shared, is_shared=True) for name in partners]
    return hand_ins
