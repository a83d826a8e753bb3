"""`Name_123_assignsubmission_file`, as a folder or as the start of a file's name. The name may be a group's."""

import re

from ...model.hand_in import Platform, Sender
from ..unpack import File

# Those who are in no group have a folder without a number.
_MARKER = re.compile(r"(.*?)(?:_(\d+))?_assignsubmission_[a-z]+")


def sender_of(file: File) -> Sender | None:
    for depth, part in enumerate(file.parts):
        if match := _MARKER.match(part):
            name, number = match.groups("")
            folder = "_".join(filter(None, [name, number, "assignsubmission_file"]))
            return Sender(name, Platform.MOODLE, number, folder=folder, export="/".join(file.parts[:depth]))
    return None
