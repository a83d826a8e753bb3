"""`submitted/<pupil>/<assignment>/`."""

from collections.abc import Sequence

from ...model.hand_in import Sender
from ..unpack import File

SUBMITTED = "submitted"
_BOOKKEEPING = ("source", "release", "autograded", "feedback", "solutions", "lessons", "gradebook.db")


def course_folder(files: Sequence[File]) -> tuple[str, ...] | None:
    return next((file.parts[: file.parts.index(SUBMITTED)] for file in files if SUBMITTED in file.parts[:-2]), None)


def is_bookkeeping(file: File, course: tuple[str, ...] | None) -> bool:
    return course is not None and file.parts[: len(course)] == course and file.parts[len(course)] in _BOOKKEEPING


def sender_of(file: File) -> Sender | None:
    return Sender(file.parts[file.parts.index(SUBMITTED) + 1]) if SUBMITTED in file.parts[:-2] else None
