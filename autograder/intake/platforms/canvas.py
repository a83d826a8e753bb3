"""`lastfirst_[LATE_]<user>_<file id>_<file>`, all in one folder."""

import re
from collections.abc import Sequence

from ...model.hand_in import Platform, Sender
from ..unpack import File

_PREFIX = re.compile(r"([^\sA-Z_]+?(?:_[^\W\dA-Z_]+)*?)_(?:(?:LATE|late)_)?([1-9]\d*)_[1-9]\d*_(?=.)")
# anna_2026_11_30_spiel.py, anna_30_11_2026.py and anna_20261130_1415_spiel.py have the same shape.
_DATED = re.compile(r"\D+_(20\d\d_\d\d?_\d\d?|\d\d?_\d\d?_20\d\d|20[2-4]\d[01]\d[0-3]\d_\d{4}(\d\d)?)(?!\d)")
_RESUBMITTED = re.compile(r"(?<!aufgabe)(?<!teil)-\d+(?=(\.\w+)*$)", re.IGNORECASE)


def is_export(files: Sequence[File]) -> bool:
    """A single `test_1234_5678_rot.py` among other files is a name that a pupil chose."""
    return 2 * sum(sender_of(file) is not None for file in files) > len(files)


def sender_of(file: File) -> Sender | None:
    for part in file.parts:  # a zip has become a folder
        if (match := _PREFIX.match(part)) and not _DATED.match(part):
            return Sender(match[1].replace("_", " "), Platform.CANVAS, match[2])
    return None


def original_name(name: str) -> str:
    """Without what Canvas adds: `mastermind-2.py` is a third upload, and not Aufgabe II."""
    match = _PREFIX.match(name)
    return _RESUBMITTED.sub("", name[match.end() :]) if match and not _DATED.match(name) else name
