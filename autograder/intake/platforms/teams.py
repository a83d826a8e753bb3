"""`Submitted files/<pupil>/<assignment>/Version n/`."""

import re
from collections.abc import Sequence

from ...model.hand_in import Sender
from ..unpack import File

_TOP = re.compile(r"(submitted|working) files|(übermittelte|eingereichte|abgegebene) dateien|arbeitsdateien", re.I)
_VERSION = re.compile(r"Version \d+")


def pupil_depth(files: Sequence[File]) -> int | None:
    """None if the download is not from Teams."""
    for file in files:
        for depth, part in enumerate(file.parts[:-2]):
            if _TOP.fullmatch(part):
                return depth + 1
    # In other languages, only `<pupil>/<assignment>/Version n` gives it away.
    depths = [next((d for d, part in enumerate(f.parts[:-1]) if _VERSION.fullmatch(part)), 0) for f in files]
    if not depths or (depth := min(depths)) < 2 or max(depths) != depth:
        return None
    pupils, assignments = ({file.parts[depth - up] for file in files} for up in (2, 1))
    return depth - 2 if len(pupils) >= len(assignments) else None


def sender_of(file: File, depth: int | None) -> Sender | None:
    return Sender(file.parts[depth]) if depth is not None and len(file.parts) > depth + 1 else None
