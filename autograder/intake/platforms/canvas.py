"""`lastfirst_[LATE_]<user>_<file id>_<file>`, all in one folder.

A text or a link is `…_<user>_text.html` or `…_<user>_link.html`. With anonymous grading, `[LATE_]anon_<id>` stands for
the name and the user.
"""

import re
from collections.abc import Sequence

from mastermind_kurs.language import tr

from ...model.hand_in import Platform, Sender
from ..unpack import File

_NAMED = r"(?P<name>[^\sA-Z_]+?(?:_[^\W\dA-Z_]+)*?)_(?:(?:LATE|late)_)?(?P<user>[1-9]\d*)"
_PREFIX = re.compile(
    rf"(?:(?:LATE_)?anon_(?P<anonymous>[^\W_]+)|{_NAMED})_(?:(?P<upload>[1-9]\d*)_(?=.)|(?=(?:text|link)\.html$))"
)
# anna_2026_11_30_spiel.py, anna_30_11_2026.py and anna_20261130_1415_spiel.py have the same shape.
_DATED = re.compile(r"\D+_(20\d\d_\d\d?_\d\d?|\d\d?_\d\d?_20\d\d|20[2-4]\d[01]\d[0-3]\d_\d{4}(\d\d)?)(?!\d)")
_RESUBMITTED = re.compile(r"(?<!aufgabe)(?<!teil)(?<!task)(?<!part)-\d+(?=(\.\w+)*$)", re.IGNORECASE)


def is_export(files: Sequence[File]) -> bool:
    """A single `test_1234_5678_rot.py` among other files is a name that a pupil chose."""
    return 2 * sum(sender_of(file) is not None for file in files) > len(files)


def _prefix_of(file: File) -> re.Match[str] | None:
    """A zip has become a folder, so any part of the path may have it."""
    return next((match for part in file.parts if (match := _PREFIX.match(part)) and not _DATED.match(part)), None)


def sender_of(file: File) -> Sender | None:
    if not (match := _prefix_of(file)):
        return None
    name = tr("Anonym {id}", id=match["anonymous"]) if match["anonymous"] else match["name"].replace("_", " ")
    return Sender(name, Platform.CANVAS, match["anonymous"] or match["user"])


def upload_number(file: File) -> int:
    """The zip's times are those of the download, but Canvas counts its files."""
    match = _prefix_of(file)
    return int(match["upload"] or 0) if match else 0


def original_name(name: str) -> str:
    """Without what Canvas adds: `mastermind-2.py` is a third upload, and not Aufgabe II."""
    match = _PREFIX.match(name)
    return _RESUBMITTED.sub("", name[match.end() :]) if match and not _DATED.match(name) else name
