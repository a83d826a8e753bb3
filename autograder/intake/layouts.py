"""Tells from their paths whose files these are."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..model.course import Lesson
from .unpack import File

CODE_ENDING = re.compile(r"(\.(ipynb|pyw?))+(\.(json|txt))?$", re.IGNORECASE)

_MOODLE = re.compile(r"(.*?)_(\d+)_assignsubmission_[a-z]+")
_ILIAS = re.compile(r"([A-Z][^_]*(?:_[^_]+)*?)_([^_]+)_([^_]+)_(\d+)")
_VERSION = re.compile(r"Version \d+")
_TEAMS = re.compile(r"(submitted|working) files|(übermittelte|eingereichte|abgegebene) dateien|arbeitsdateien", re.I)
# Words that are about the work, not about who did it.
_FILLER = (
    r"(mastermind|lektion|aufgabe|teil|klasse|version|untitled|unbenannt|copy)[ _-]?(\d{1,2}[a-z]?|ii?)|\(\d+\)"
    r"|mastermind|kurs|lessons?|lektion(en)?|meine|abgaben?|submissions?|downloads?|notebooks?|aufgabe|zusatz|spiel"
    r"|kopie( von)?|copy( of)?|untitled|unbenannt|final|fertig|neu|alt|backup|start|klasse|solutions|l[öo]e?sung"
)
_COUNTER = re.compile(r"^(0\d|10) | (0\d|10|1|2|ii?)$", re.IGNORECASE)  # of a lesson or an Aufgabe


class Owner(NamedTuple):
    name: str
    number: str = ""  # Moodle's participant or ILIAS's user; it tells namesakes apart
    moodle: str = ""  # the folder name that Moodle expects back
    export: str = ""  # the folder above; participant numbers hold within one export only
    login: str = ""


class Layout:
    def __init__(self, files: Sequence[File], lessons: Sequence[Lesson], fallback: str, is_folder: bool) -> None:
        """`fallback` names the pupil if nothing in the paths does."""
        titles = [re.sub(r"^(\d+)_", r"(\1_)?", re.escape(lesson.name)).replace("_", "[ _-]?") for lesson in lessons]
        self._filler = re.compile(rf"(?<![^\W_])({'|'.join([*titles, _FILLER])})(?![^\W_])", re.IGNORECASE)
        self._parts = {lesson.assignment for lesson in lessons}
        self.fallback = fallback
        self._contract = is_folder  # PATH/<pupil>/ holds even for one pupil; a zip is often wrapped in a folder
        self._course = next((f.parts[: f.parts.index("submitted")] for f in files if "submitted" in f.parts[:-2]), None)
        self._teams = self._teams_depth(files)
        self._shared = {part for part in files[0].parts if all(part in f.parts for f in files)} if files else set()
        plain = [file for file in files if not self._by_platform(file) and not self.is_bookkeeping(file)]
        self._depth, self._single = self._pupil_level(plain)
        loose = [f for f in plain if CODE_ENDING.search(f.parts[-1]) and len(f.parts) <= self._depth + 1]
        self._flat = bool(loose)
        # anna_02 and anna_03 are one pupil if there is a Ben as well; pupil_01 and pupil_02 alone are two.
        self._counted = len({_COUNTER.sub("", self._stem(file)).casefold() for file in loose}) > 1
        self._spelling: dict[str, str] = {}

    def is_bookkeeping(self, file: File) -> bool:
        """In an nbgrader course, everything beside `submitted/`."""
        if self._course is None or file.parts[: len(self._course)] != self._course:
            return False
        ours = ("source", "release", "autograded", "feedback", "solutions", "lessons", "gradebook.db")
        return file.parts[len(self._course)] in ours

    def owner(self, file: File) -> Owner | None:
        if found := self._by_platform(file):
            return found
        if self._single:
            return Owner(self._single)
        if len(file.parts) > self._depth + 1:
            return Owner(file.parts[self._depth])
        name = _COUNTER.sub(" ", self._stem(file)).strip() if self._counted else self._stem(file)
        name = self._spelling.setdefault(name.casefold(), name)
        is_sheet = file.parts[-1].lower().endswith((".csv", ".xlsx"))
        is_work = CODE_ENDING.search(file.parts[-1]) or file.parts[-1].lower().endswith(".zip")
        return (
            Owner(name or f"Ohne Namen ({file.parts[-1]})") if is_work or self._flat and name and not is_sheet else None
        )

    def _stem(self, file: File) -> str:
        return self._residue(re.sub(r"\.\w{1,5}$", "", CODE_ENDING.sub(".x", file.parts[-1]))).replace("_", " ")

    def _residue(self, name: str) -> str:
        """What is left of a file's or folder's name without the words of the course."""
        rest = self._filler.sub(" ", name)
        return name if rest == name else " ".join(word for word in re.split(r"[\s_]+", rest) if word.strip("-.–"))

    def _by_platform(self, file: File) -> Owner | None:
        parts = file.parts
        for depth, part in enumerate(parts):
            if moodle := _MOODLE.match(part):
                folder = f"{moodle[1]}_{moodle[2]}_assignsubmission_file"
                return Owner(moodle[1], moodle[2], folder, "/".join(parts[:depth]))
        if "submitted" in parts[:-2]:
            return Owner(parts[parts.index("submitted") + 1])
        if self._teams is not None and len(parts) > self._teams + 1:
            return Owner(parts[self._teams])
        for depth, part in enumerate(parts[:-1]):
            wrapper = part in self._shared and depth < len(parts) - 2 or self._residue(part) != part
            if (ilias := _ILIAS.fullmatch(part)) and not wrapper:
                return Owner(f"{ilias[2]} {ilias[1].replace('_', ' ')}", ilias[4], login=ilias[3])
        return Owner(file.label) if file.label and self._label_counts(file) else None

    def _label_counts(self, file: File) -> bool:
        """A hand-in zip speaks for itself, unless the teacher has put it into a pupil's folder."""
        return len([part for part in file.parts[:-1] if self._residue(part) and part not in self._shared]) <= 1

    def _teams_depth(self, files: Sequence[File]) -> int | None:
        for file in files:
            for depth, part in enumerate(file.parts[:-2]):
                if _TEAMS.fullmatch(part):
                    return depth + 1
        # In other languages, only `<pupil>/<assignment>/Version n` gives it away.
        depths = [next((d for d, part in enumerate(f.parts[:-1]) if _VERSION.fullmatch(part)), 0) for f in files]
        if not depths or (depth := min(depths)) < 2 or max(depths) != depth:
            return None
        pupils, assignments = ({file.parts[depth - up] for file in files} for up in (2, 1))
        return depth - 2 if len(pupils) >= len(assignments) else None

    def _pupil_level(self, files: Sequence[File]) -> tuple[int, str]:
        """The depth at which folders or files are named after pupils, or the name of the only pupil."""
        depth, wrapper = 0, ""
        while True:
            folders = {file.parts[depth] for file in files if len(file.parts) > depth + 1}
            loose = [f.parts[-1] for f in files if len(f.parts) == depth + 1 and CODE_ENDING.search(f.parts[-1])]
            names = {self._residue(CODE_ENDING.sub("", name)).casefold() for name in loose} - {""}
            named, course_like = [name for name in folders if self._residue(name)], folders & self._parts
            few = (depth == 1 and self._contract) or len(names) < 3
            if wrapper and len(named) < 3 and (course_like or loose and few):
                return depth, wrapper
            by_contract = depth == 0 and self._contract and not any(re.search(r"\d", name) for name in folders)
            if len(named) > 1 or len(folders) > 1 and (named or by_contract) and not course_like:
                return depth, ""
            if names and not course_like:
                return depth, ""
            if not folders or depth == 0 and loose:
                return depth, wrapper or self.fallback
            if len(folders) == 1 and not wrapper and self._residue(only := min(folders)) and only != self.fallback:
                wrapper = "" if re.fullmatch(r"\d{1,2}[a-zA-Z]", only) else only
            depth += 1
