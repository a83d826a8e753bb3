"""`Submitted files/<pupil>/<assignment>/Version n/`, beside `Working files/<pupil>/<assignment>/`."""

import re
from collections.abc import Sequence

from mastermind_kurs.language import Phrase

from ...model.hand_in import Sender
from ..unpack import File

NOT_HANDED_IN = Phrase(
    "Die Datei liegt in Teams nur bei den Arbeitsdateien und wurde nicht abgegeben. Soll sie zählen, bewerte sie "
    "in einem Ordner mit dem Namen der Person."
)
_SUBMITTED = re.compile(r"submitted files|(gesendete|übermittelte|eingereichte|abgegebene) dateien", re.IGNORECASE)
_WORKING = re.compile(r"working files|arbeitsdateien|fichiers de travail|file di lavoro", re.IGNORECASE)
_VERSION = re.compile(r"Versione? \d+")


class Export:
    def __init__(self, files: Sequence[File]) -> None:
        self._working: set[str] = set()  # that folder's name in a language that is not listed
        self._depth = _depth_by_name(files)
        if self._depth is None:
            self._depth = self._depth_by_versions(files)
        self._handed_in = {self._assignment(file) for file in files if not self.is_working_file(file)}

    def _depth_by_versions(self, files: Sequence[File]) -> int | None:
        """In other languages, only `<pupil>/<assignment>/Version n` gives it away."""
        found = [(f, next((d for d, part in enumerate(f.parts[:-1]) if _VERSION.fullmatch(part)), 0)) for f in files]
        depths = {depth for _, depth in found if depth}
        if len(depths) != 1 or (depth := min(depths) - 2) < 0:
            return None
        versioned, others = [f for f, at in found if at], [f for f, at in found if not at]
        pupils, assignments = ({file.parts[depth + down] for file in versioned} for down in (0, 1))
        if len(pupils) < len(assignments):
            return None
        if others:  # they must be the working files: one other folder, with some of the same pupils
            if depth == 0 or any(len(file.parts) <= depth + 1 for file in others):
                return None
            tops = {file.parts[depth - 1] for file in others}
            is_apart = len(tops) == 1 and not tops & {file.parts[depth - 1] for file in versioned}
            if not is_apart or not pupils & {file.parts[depth] for file in others}:
                return None
            self._working = tops
        return depth

    def _assignment(self, file: File) -> tuple[str, ...]:
        return file.parts[:-1][self._depth :][:2]

    def sender_of(self, file: File) -> Sender | None:
        depth = self._depth
        return Sender(file.parts[depth]) if depth is not None and len(file.parts) > depth + 1 else None

    def assignment_of(self, file: File) -> str:
        return "".join(self._assignment(file)[1:]) if self.sender_of(file) else ""

    def is_working_file(self, file: File) -> bool:
        top = file.parts[self._depth - 1] if self._depth and self.sender_of(file) else ""
        return top in self._working or bool(_WORKING.fullmatch(top))

    def is_superseded(self, file: File) -> bool:
        """Whether it is a working file of an assignment that the pupil has handed in."""
        return self.is_working_file(file) and self._assignment(file) in self._handed_in


def _depth_by_name(files: Sequence[File]) -> int | None:
    """That of the pupils' folders."""
    tops = {folder for file in files for folder in file.folders[:-1]}
    if submitted := [len(top) for top in tops if _SUBMITTED.fullmatch(top[-1])]:
        return min(submitted)
    # A pupil may have a folder «Arbeitsdateien» too, but then other pupils' files lie outside its parent.
    working = [top for top in tops if _WORKING.fullmatch(top[-1])]
    return min((len(top) for top in working if all(f.parts[: len(top) - 1] == top[:-1] for f in files)), default=None)
