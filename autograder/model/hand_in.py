"""What arrives: downloads, their hand-ins and their files."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from mastermind_kurs.language import language

from .work import Work


class Platform(StrEnum):
    MOODLE = "moodle"  # numbers its participants anew in every assignment
    ILIAS = "ilias"  # its number is the person
    CANVAS = "canvas"  # its number is the person
    OPENOLAT = "openolat"  # its login is the person
    BUTTON = "button"  # the pupil typed the name
    OTHER = "other"


class Origin(StrEnum):
    """Where a sender's name was read."""

    FOLDER = "folder"  # or the platform or the button gave it
    FILE = "file"
    GUESS = "guess"  # the name of the download or of its only file, which may be no person's at all
    NOWHERE = "nowhere"


class Kind(StrEnum):
    ORDINARY = "ordinary"  # work, or with a fault something that only a person can read, such as a photo
    DAMAGED = "damaged"  # code that we could not read
    NO_ANSWER = "no_answer"  # read to its end, and nothing in it could be an answer
    COURSE = "course"  # it came from the course or from the teacher
    CLUTTER = "clutter"
    MODULE = "module"  # a program beside it imports it, and is graded with it
    SPARE = "spare"  # a backup or a draft, beside the real file


@dataclass(frozen=True)
class Sender:
    """Who handed in, as far as the paths tell."""

    name: str
    platform: Platform = Platform.OTHER
    number: str = ""
    login: str = ""
    folder: str = ""  # the name that Moodle expects back, or the path of the button's zip
    export: str = ""  # the folder above Moodle's, if a download holds several assignments
    group: str = ""  # set if this is a member of the Moodle group that handed in
    origin: Origin = Origin.FOLDER
    maybe_of: str = ""  # a folder that may be one pupil's, and whose files were given to several senders

    @property
    def is_account(self) -> bool:
        """Whether a platform wrote the name. Then it is one person or one group, whatever it reads like."""
        return self.platform not in (Platform.BUTTON, Platform.OTHER) or bool(self.login)


@dataclass(frozen=True)
class Version:
    """A file as work on one lesson."""

    lesson: str
    content: str  # the hash of its Work
    worked_on: bool
    is_program: bool = False
    is_solution: bool = False  # it is the teacher's source notebook
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class HandedFile:
    path: str
    time: float
    versions: tuple[Version, ...] = ()
    fault: str = ""  # why it could not be read
    named_lessons: tuple[str, ...] = ()  # what an unread file's name points to
    label: str = ""  # what was typed into the hand-in button
    kind: Kind = Kind.ORDINARY
    uploaded: float = 0  # higher for a later upload to the same platform; 0 if it came from none
    assignment: str = ""  # in Teams, whose downloads hold all assignments of the year
    # Further games in it, which count only if the teacher says so. `worked_on` is False if the Aufgabe is a guess.
    unplayed: tuple[Version, ...] = ()

    @property
    def worked_lessons(self) -> set[str]:
        return {version.lesson for version in self.versions if version.worked_on}

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


@dataclass(frozen=True)
class HandIn:
    sender: Sender
    files: tuple[HandedFile, ...]
    is_shared: bool = False  # the sender is one of several names, and the others have the same files
    pupil: str = ""  # the id that it was given on arrival

    @property
    def worked_contents(self) -> frozenset[str]:
        return frozenset(version.content for file in self.files for version in file.versions if version.worked_on)

    @property
    def worked_lessons(self) -> set[str]:
        """Also those that a file which cannot be read is named after."""
        return {lesson for file in self.files for lesson in (*file.worked_lessons, *file.named_lessons)}


@dataclass(frozen=True)
class Download:
    name: str
    source: str  # where it was read from
    hand_ins: tuple[HandIn, ...]
    strays: tuple[HandedFile, ...] = ()  # files that are nobody's
    round: str = ""
    former_sources: tuple[str, ...] = ()  # only after a migration: the downloads that its files were chosen from


@dataclass(frozen=True)
class Received:
    """A download before it is recorded."""

    download: Download
    works: dict[str, Work]  # by hash

    @property
    def language(self) -> str:
        """That of most files, or else the one that is being spoken. A program in no lesson shows none."""
        files = [file for one in self.download.hand_ins for file in one.files]
        works = [self.works[version.content] for file in files for version in file.versions]
        counts = Counter(work.language for work in works if not work.is_script)
        return max([language(), *counts], key=counts.__getitem__)
