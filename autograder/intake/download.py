"""Reads a folder, a zip or one file as a download."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from mastermind_kurs.notebooks import Unreadable

from ..files import Refusal
from ..model.course import Lesson
from ..model.hand_in import Download, HandedFile, HandIn, Platform, Received, Sender, Version
from ..model.names import Words, people_in, resemble, words
from ..model.work import Work
from .layouts import CODE_ENDING, Layout
from .platforms.nbgrader import SUBMITTED
from .recognise import Probe, named_lessons, recognise, without_clutter
from .unpack import File, Unpacker

_NOBODYS = "Die Datei liegt in keinem Ordner einer Person."


class NothingThere(Refusal):
    pass


class Reader:
    def __init__(self, lessons: list[Lesson], wanted: list[Lesson], draws_repeats: Probe) -> None:
        self.lessons, self.wanted, self.draws_repeats = lessons, wanted, draws_repeats
        self.works: dict[str, Work] = {}

    def read(self, path: Path, skip: Collection[Path], known_names: Collection[str]) -> Received:
        """`known_names` tell "Anna Lena, von Arx" from two people."""
        by_sender: dict[Sender | None, list[HandedFile]] = defaultdict(list)
        source = path.resolve()
        with Unpacker(skip) as unpacker:
            files = without_clutter(unpacker.files(path))
            if source.name == SUBMITTED:
                files = [replace(file, parts=(SUBMITTED, *file.parts)) for file in files]
            layout = Layout(files, self.lessons, CODE_ENDING.sub("", source.name).removesuffix(".zip"), path.is_dir())
            for file in files:
                if not layout.is_bookkeeping(file):
                    by_sender[layout.sender_of(file)].append(self._file(file))
        if not by_sender:
            raise NothingThere(f"In «{path}» liegen keine Abgaben.")
        strays = [
            replace(file, versions=(), fault=file.fault or _NOBODYS)
            for file in by_sender.pop(None, [])
            if file.versions or file.fault
        ]
        known = {words(name) for name in known_names} | {words(s.name) for s in by_sender if s and s.number}
        hand_ins = [one for sender, own in by_sender.items() if sender for one in _hand_ins(sender, own, known)]
        return Received(Download(source.name, str(source), tuple(hand_ins), tuple(strays)), self.works)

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


def _without_spare_solutions(files: Sequence[HandedFile]) -> list[HandedFile]:
    """Whoever hands in the whole course folder has its solutions beside their own lessons, even untouched ones."""
    own = {version.lesson for file in files for version in file.versions if not version.is_solution}
    return [
        replace(file, versions=tuple(v for v in file.versions if not (v.is_solution and v.lesson in own)))
        for file in files
    ]


def _hand_ins(sender: Sender, files: Sequence[HandedFile], known: Collection[Words]) -> list[HandIn]:
    """The sender's, and one for each partner that the folder's name or the hand-in button names."""
    files = _without_spare_solutions(files)
    names = [sender.name] if sender.number else people_in(sender.name, known)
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
