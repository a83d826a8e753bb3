"""What arrives: downloads, their hand-ins and their files."""

from dataclasses import dataclass
from enum import StrEnum

from .work import Work


class Platform(StrEnum):
    MOODLE = "moodle"  # numbers its participants anew in every assignment
    ILIAS = "ilias"  # its number is the person
    CANVAS = "canvas"  # its number is the person
    OPENOLAT = "openolat"  # its login is the person
    BUTTON = "button"  # the pupil typed the name
    OTHER = "other"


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
