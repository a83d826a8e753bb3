"""`ita_<title>_<time>/Last_First_login/2_submissions/`, beside the teacher's files."""

import re
from collections.abc import Collection

from mastermind_kurs.language import Phrase

from ...model.hand_in import Platform, Sender
from ..unpack import File, Parts
from .fields import name_and_login

REVISION = Phrase(
    "Das ist eine Überarbeitung nach der Korrektur in OpenOlat. Bewertet wird nur die erste Abgabe. Soll die "
    "Überarbeitung zählen, bewerte sie als eigenen Download."
)
_ROOT = re.compile(r"(ita|grouptask)_.*")
# The steps that the teacher has switched on are counted through, so the submissions may be number 1.
_STEP = re.compile(r"\d+_(task|submissions|corrections|revisions|assessment)(_\d+)?")


class Export:
    def __init__(self, folders: Collection[Parts], name: str) -> None:
        """`name` is the download's own, which may be the `ita_…` folder."""
        steps = {folder: match[1] for folder in folders if len(folder) > 1 and (match := _STEP.fullmatch(folder[-1]))}
        # A `1_task` alone may be a folder that a pupil made.
        self._roots = {
            folder[:-2]
            for folder, step in steps.items()
            if step == "submissions" and "_" in folder[-2] or _ROOT.fullmatch((name, *folder)[-3])
        }
        self._steps = {folder: step for folder, step in steps.items() if folder[:-2] in self._roots}
        self._pupils = {folder[:-1] for folder in self._steps}
        self._pupils |= {f for f in folders if f[:-1] in self._roots and f[-1].count("_") >= 2}
        self._name = name

    def _step(self, file: File) -> str:
        return next((self._steps[folder] for folder in file.folders if folder in self._steps), "")

    def sender_of(self, file: File) -> Sender | None:
        folder = next((folder for folder in file.folders if folder in self._pupils), None)
        if not folder:
            return None
        fields = [field for field in folder[-1].split("_") if field]
        if (self._name, *folder)[-2].startswith("grouptask_") and len(fields) > 1:
            return Sender(" ".join(fields[:-1]), Platform.OPENOLAT, fields[-1])
        name, login = name_and_login(fields) if len(fields) > 2 else (" ".join(fields) or folder[-1], "")
        return Sender(name, Platform.OPENOLAT, login=login)

    def is_the_teachers(self, file: File) -> bool:
        """The task, corrections, solutions and the table of results."""
        if step := self._step(file):
            return step not in ("submissions", "revisions")
        is_solution = any(folder[-1] == "solutions" and folder[:-1] in self._roots for folder in file.folders)
        return is_solution or file.parts[:-1] in self._roots and file.parts[-1].endswith((".xlsx", ".xls"))

    def is_revision(self, file: File) -> bool:
        return self._step(file) == "revisions"
