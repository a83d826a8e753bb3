"""Tells from their paths whose files these are."""

import re
from collections.abc import Sequence

from ..model.course import Lesson
from ..model.hand_in import Platform, Sender
from .platforms import ilias, moodle, nbgrader, teams
from .unpack import File

CODE_ENDING = re.compile(r"(\.(ipynb|pyw?))+(\.(json|txt))?$", re.IGNORECASE)

FEWEST_IN_A_CLASS = 3
_CLASS_NAME = re.compile(r"\d{1,2}[a-zA-Z]")
# Words that are about the work, not about who did it.
_FILLER = (
    r"(mastermind|lektion|aufgabe|teil|klasse|version|untitled|unbenannt|copy)[ _-]?(\d{1,2}[a-z]?|ii?)|\(\d+\)"
    r"|mastermind|kurs|lessons?|lektion(en)?|meine|abgaben?|submissions?|downloads?|notebooks?|aufgabe|zusatz|spiel"
    r"|kopie( von)?|copy( of)?|untitled|unbenannt|final|fertig|neu|alt|backup|start|klasse|solutions|l[öo]e?sung"
)
_COUNTER = re.compile(r"^(0\d|10) | (0\d|10|1|2|ii?)$", re.IGNORECASE)  # of a lesson or an Aufgabe


class Layout:
    def __init__(self, files: Sequence[File], lessons: Sequence[Lesson], fallback: str, is_folder: bool) -> None:
        """`fallback` names the pupil if nothing in the paths does."""
        titles = [re.sub(r"^(\d+)_", r"(\1_)?", re.escape(lesson.name)).replace("_", "[ _-]?") for lesson in lessons]
        self._filler = re.compile(rf"(?<![^\W_])({'|'.join([*titles, _FILLER])})(?![^\W_])", re.IGNORECASE)
        self._parts = {lesson.assignment for lesson in lessons}
        self.fallback = fallback
        self._contract = is_folder  # PATH/<pupil>/ holds even for one pupil; a zip is often wrapped in a folder
        self._course = nbgrader.course_folder(files)
        self._teams = teams.pupil_depth(files)
        self._shared = {part for part in files[0].parts if all(part in f.parts for f in files)} if files else set()
        plain = [file for file in files if not self._by_platform(file) and not self.is_bookkeeping(file)]
        self._depth, self._single = self._pupil_level(plain)
        loose = [f for f in plain if CODE_ENDING.search(f.parts[-1]) and len(f.parts) <= self._depth + 1]
        self._flat = bool(loose)
        # anna_02 and anna_03 are one pupil if there is a Ben as well; pupil_01 and pupil_02 alone are two.
        self._counted = len({_COUNTER.sub("", self._stem(file)).casefold() for file in loose}) > 1
        self._spelling: dict[str, str] = {}

    def is_bookkeeping(self, file: File) -> bool:
        return nbgrader.is_bookkeeping(file, self._course)

    def sender_of(self, file: File) -> Sender | None:
        if found := self._by_platform(file):
            return found
        if self._single:
            return Sender(self._single)
        if len(file.parts) > self._depth + 1:
            return Sender(file.parts[self._depth])
        name = _COUNTER.sub(" ", self._stem(file)).strip() if self._counted else self._stem(file)
        name = self._spelling.setdefault(name.casefold(), name)
        is_sheet = file.parts[-1].lower().endswith((".csv", ".xlsx"))
        is_work = CODE_ENDING.search(file.parts[-1]) or file.parts[-1].lower().endswith(".zip")
        return (
            Sender(name or f"Ohne Namen ({file.parts[-1]})")
            if is_work or self._flat and name and not is_sheet
            else None
        )

    def _stem(self, file: File) -> str:
        return self._residue(re.sub(r"\.\w{1,5}$", "", CODE_ENDING.sub(".x", file.parts[-1]))).replace("_", " ")

    def _residue(self, name: str) -> str:
        """What is left of a file's or folder's name without the words of the course."""
        rest = self._filler.sub(" ", name)
        return name if rest == name else " ".join(word for word in re.split(r"[\s_]+", rest) if word.strip("-.–"))

    def _by_platform(self, file: File) -> Sender | None:
        found = (
            moodle.sender_of(file)
            or nbgrader.sender_of(file)
            or teams.sender_of(file, self._teams)
            or ilias.sender_of(file, lambda depth: self._is_wrapper(file, depth))
        )
        if not found and file.label and self._label_counts(file):
            return Sender(file.label, Platform.BUTTON, folder=file.labelled_zip)
        return found

    def _is_wrapper(self, file: File, depth: int) -> bool:
        """Whether that folder holds the whole download, or is named after the course."""
        part = file.parts[depth]
        return part in self._shared and depth < len(file.parts) - 2 or self._residue(part) != part

    def _label_counts(self, file: File) -> bool:
        """A hand-in zip speaks for itself, unless the teacher has put it into a pupil's folder."""
        return len([part for part in file.parts[:-1] if self._residue(part) and part not in self._shared]) <= 1

    def _pupil_level(self, files: Sequence[File]) -> tuple[int, str]:
        """The depth at which folders or files are named after pupils, or the name of the only pupil.

        It walks down through folders that hold everything, until it meets several names.
        """
        depth, wrapper = 0, ""  # the first folder on the way that could be a pupil's
        while True:
            folders = {file.parts[depth] for file in files if len(file.parts) > depth + 1}
            loose = [f.parts[-1] for f in files if len(f.parts) == depth + 1 and CODE_ENDING.search(f.parts[-1])]
            names = {self._residue(CODE_ENDING.sub("", name)).casefold() for name in loose} - {""}
            named, course_like = [name for name in folders if self._residue(name)], folders & self._parts
            # One pupil has a stray folder or file name or two; from three on, they are a class.
            few = (depth == 1 and self._contract) or len(names) < FEWEST_IN_A_CLASS
            if wrapper and len(named) < FEWEST_IN_A_CLASS and (course_like or loose and few):
                return depth, wrapper
            # In a folder, every subfolder is a pupil, whatever it is called, unless they are numbered like lessons.
            by_contract = depth == 0 and self._contract and not any(re.search(r"\d", name) for name in folders)
            if len(named) > 1 or len(folders) > 1 and (named or by_contract) and not course_like:
                return depth, ""
            if names and not course_like:  # files that are named after pupils
                return depth, ""
            if not folders or depth == 0 and loose:  # lessons, and no name anywhere
                return depth, wrapper or self.fallback
            if len(folders) == 1 and not wrapper and self._residue(only := min(folders)) and only != self.fallback:
                wrapper = "" if _CLASS_NAME.fullmatch(only) else only
            depth += 1
