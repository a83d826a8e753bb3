"""Tells from their paths whose files these are."""

import re
from collections.abc import Collection, Iterator, Sequence
from io import BytesIO

from ..model.course import Lesson
from ..model.hand_in import Platform, Sender
from ..model.names import share_a_word, words
from .platforms import canvas, ilias, moodle, nbgrader, openolat, teams
from .unpack import File, Parts

CODE_ENDING = re.compile(r"(\.(ipynb|pyw?))+(\.(json|txt|html?|sec))?$", re.IGNORECASE)

FEWEST_IN_A_CLASS = 3
_CLASS_NAME = re.compile(r"\d{1,2}[a-zA-Z]")
# Words that are about the work, not about who did it.
_FILLER = (
    r"(mastermind|lektion|aufgabe|teil|klasse|version|untitled|unbenannt|copy)[ _-]?(\d{1,2}[a-z]?|ii?)"
    r"|mastermind|kurs|lessons?|lektion(en)?|meine|abgaben?|submissions?|downloads?|notebooks?|aufgabe|zusatz|spiel"
    r"|kopie( von)?|copy( of)?|untitled|unbenannt|final|fertig|neu|alt|backup|start|klasse|solutions|l[öo]e?sung"
)
_COUNTER = re.compile(r"^(0\d|10) | (0\d|10|1|2|ii?)$", re.IGNORECASE)  # of a lesson or an Aufgabe
_COPY = r"[ -]\d{1,2}"  # what browsers and the Finder add to a name that is taken
# A login starts with a small letter or holds a digit or dot. «(2a)» and «(Ben)» are none.
_WITH_LOGIN = re.compile(r"(.+?) ?\(((?=[a-z]|[A-Z]\w*[\d.A-Z])[\w.-]+)(@[\w.-]+)?\)", re.ASCII)


class Layout:
    def __init__(
        self,
        files: Sequence[File],
        folders: Collection[Parts],
        lessons: Sequence[Lesson],
        fallback: str,
        is_folder: bool,
    ) -> None:
        """`folders` adds those without files. `fallback` names the pupil if nothing in the paths does."""
        titles = [re.sub(r"^(\d+)_", r"(\1_)?", re.escape(lesson.name)).replace("_", "[ _-]?") for lesson in lessons]
        titles = [rf"{title}(({_COPY})+$)?" for title in titles]
        self._filler = re.compile(rf"(?<![^\W_])({'|'.join([*titles, _FILLER])})(?![^\W_])", re.IGNORECASE)
        self._parts = {lesson.assignment for lesson in lessons}
        self.fallback = fallback
        self._contract = is_folder  # PATH/<pupil>/ holds even for one pupil; a zip is often wrapped in a folder
        self._course = nbgrader.course_folder(files)
        self._folders = {folder[:depth] for folder in folders for depth in range(1, len(folder) + 1)}
        self._folders |= {folder for file in files for folder in file.folders}
        self.teams = teams.Export([file for file in files if not moodle.sender_of(file)])
        self.openolat = openolat.Export(self._folders, fallback)
        self.ilias = ilias.Export(
            self._folders,
            holds_all=lambda folder: (
                all(folder in f.folders for f in files) and any(len(f.parts) > len(folder) + 1 for f in files)
            ),
            is_about_course=lambda name: self._residue(name) != name,
        )
        self._is_canvas = canvas.is_export(files)
        self._shared = {part for part in files[0].parts if all(part in f.parts for f in files)} if files else set()
        plain = [file for file in files if not self._by_platform(file) and not self.is_bookkeeping(file)]
        self._depth, self._single = self._pupil_level(plain)
        loose = [f for f in plain if CODE_ENDING.search(f.parts[-1]) and len(f.parts) <= self._depth + 1]
        self._flat = bool(loose)
        # anna_02 and anna_03 are one pupil if there is a Ben as well; pupil_01 and pupil_02 alone are two.
        self._counted = len({_COUNTER.sub("", self._stem(file)).casefold() for file in loose}) > 1
        self._stems = {self._stem(file).casefold() for file in loose}
        self._spelling: dict[str, str] = {}

    def is_bookkeeping(self, file: File) -> bool:
        is_by_platform = self.openolat.is_the_teachers(file) or self.teams.is_superseded(file)
        return is_by_platform or nbgrader.is_bookkeeping(file, self._course)

    def is_hidden(self, file: File) -> bool:
        """A leading dot hides a file or folder, unless that is the one that names the pupil."""
        dotted = [depth for depth, part in enumerate(file.parts) if part.startswith(".")]
        if not dotted:
            return False
        sender, depth = self.sender_of(file), dotted[0]
        if not sender or len(dotted) > 1:
            return True
        part, name = file.parts[depth], sender.name
        is_named_above = any(set(words(name)) <= set(words(above)) for above in file.parts[:depth])
        is_their_zip = sender.folder == "/".join(file.parts[: depth + 1])
        return is_named_above or not (part.startswith(name) or share_a_word(part, name) or is_their_zip)

    def enrolled(self) -> Iterator[tuple[Sender, Parts]]:
        """Everybody for whom ILIAS or OpenOlat has made a folder, be it empty, and their team's folder."""
        for folder in sorted(self._folders):
            inside = File((*folder, ""), 0, BytesIO)
            sender = self._by_platform(inside)
            is_enrolled = sender and sender.platform in (Platform.ILIAS, Platform.OPENOLAT)
            if sender and is_enrolled and not self.is_hidden(inside):
                yield sender, self.ilias.team_of(inside)

    def sender_of(self, file: File) -> Sender | None:
        if found := self._by_platform(file):
            return found
        if self._single:
            return self._by_hand(self._single)
        if len(file.parts) > self._depth + 1:
            return self._by_hand(file.parts[self._depth])
        name = self._without_copy_number(self._stem(file))
        name = _COUNTER.sub(" ", name).strip() if self._counted else name
        name = self._spelling.setdefault(name.casefold(), name)
        is_sheet = file.parts[-1].lower().endswith((".csv", ".xlsx"))
        is_work = CODE_ENDING.search(file.parts[-1]) or file.parts[-1].lower().endswith(".zip")
        return (
            (self._by_hand(name) if name else Sender(f"Ohne Namen ({file.parts[-1]})"))
            if is_work or self._flat and name and not is_sheet
            else None
        )

    def _by_hand(self, name: str) -> Sender:
        """`Meier, Anna (ameier)` is a name and a login. In `Luca (gross)`, the brackets tell two Lucas apart."""
        match = _WITH_LOGIN.fullmatch(name)
        if match and len(words(match[1])) > 1 and self._residue(match[2]):
            return Sender(match[1], login=match[2])
        return Sender(name)

    def _without_copy_number(self, stem: str) -> str:
        """«Schüler 3» is a pupil. The number is a copy's if the name is also there without it, or is a full one."""
        name = re.sub(rf"({_COPY})+$", "", stem)
        is_full_name = len(words(name)) > 1 and re.fullmatch(r"-\d", stem[len(name) :])
        return name if name and name.casefold() in self._stems or is_full_name else stem

    def _stem(self, file: File) -> str:
        return self._residue(re.sub(r"\.\w{1,5}$", "", CODE_ENDING.sub(".x", file.parts[-1]))).replace("_", " ")

    def _residue(self, name: str) -> str:
        """What is left of a file's or folder's name without the words of the course."""
        rest = self._filler.sub(" ", re.sub(r" ?\(\d+\)", " ", name).rstrip())
        kept = [word.strip("-–") for word in re.split(r"[\s_]+", rest) if word.strip("-.–")]
        return name if rest == name else " ".join(kept)

    def _by_platform(self, file: File) -> Sender | None:
        found = (
            moodle.sender_of(file)
            or self.openolat.sender_of(file)
            or nbgrader.sender_of(file)
            or self.teams.sender_of(file)
            or (canvas.sender_of(file) if self._is_canvas else None)
            or self.ilias.sender_of(file)
        )
        if not found and file.label and self._label_counts(file):
            return Sender(file.label, Platform.BUTTON, folder=file.labelled_zip)
        return found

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
