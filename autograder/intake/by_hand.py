"""Tells whose files these are where no platform does: from folders, the button's labels and the files' names.

Only the course's own names are ever taken out of a name. Where a folder may be one pupil's or hold several, its files
go to several senders, and the teacher is asked: rows can be joined later, but a row cannot be taken apart.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from mastermind_kurs.language import Phrase

from ..model.course import Lesson
from ..model.hand_in import HandedFile, Kind, Origin, Platform, Sender
from ..model.names import Words, is_full_name, words
from .unpack import File

CODE_ENDING = re.compile(r"(\.(ipynb|pyw?))+(\.(json|txt|html?|sec))?$", re.IGNORECASE)
FEWEST_IN_A_CLASS = 3  # one pupil has a stray folder or file name or two
Placed = list[tuple[Sender | None, list[HandedFile]]]

_NAMELESS = Phrase("Ohne Namen ({place})")
_DOCUMENT_ENDING = re.compile(r"\.(docx?|odt|rtf|html?|txt)$", re.IGNORECASE)
_BACKUP = re.compile(r"^\.~|-checkpoint(?=\.)")
_COPY = r"( ?\(\d+\)|[ -]\d{1,2}(?=$| ?\()|[ -]+(copy|kopie) ?\d*)*"  # what systems add to a file's name that is taken
_COURSE = r"my-mastermind-lessons|(meine-)?mastermind([ _-]?(kurs|course|lektionen|lessons|[12]))?"
_PART = r"(aufgabe|task(?!i(?!i)))[ _-]?([12]|ii?)|(lektion|lesson)[ _-]?\d\d?b?"  # Taski is a name
_NUMBER = re.compile(r"(?<![^\W_])(0\d|10)(?![^\W_])")  # as a lesson has
# A login starts with a small letter or holds a digit or dot. «(2a)» and «(Ben)» are none.
_WITH_LOGIN = re.compile(r"(.+?) ?\(((?=[a-z]|[A-Z]\w*[\d.A-Z])[\w.-]+)(@[\w.-]+)?\)", re.ASCII)


class CourseNames:
    """The names that the course gives its own files and folders."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        titles = [re.escape(lesson.name).replace("_", "[ _-]?") for lesson in lessons if lesson.name[0].isdigit()]
        ours = "|".join([*titles, _COURSE, _PART])
        self._name = re.compile(rf"(?<![^\W_])(kopie von |copy of )?({ours})(?![^\W_])", re.IGNORECASE)
        self._with_copy = re.compile(self._name.pattern + _COPY, re.IGNORECASE)
        # These may be surnames as well, so they count only letter for letter and alone.
        self._alone = {".ipynb_checkpoints", "start", *(one for lesson in lessons for one in lesson.id.split("/"))}

    def without(self, name: str, keeps_copy: bool = False) -> str:
        rest = (self._name if keeps_copy else self._with_copy).sub(" ", name)
        if name in self._alone or re.fullmatch(r"Untitled\d*", name):
            return ""
        return name if rest == name else " ".join(filter(None, (w.strip("-–") for w in re.split(r"[\s_]+", rest))))


@dataclass(eq=False)
class Node:
    """A name in the download, with all that stands under it."""

    sender: Sender
    children: dict[object, "Node"] = field(default_factory=dict)
    nameless: dict[str, list[HandedFile]] = field(default_factory=dict)  # by the file or folder that they lie in

    @property
    def files(self) -> list[HandedFile]:
        below = [file for child in self.children.values() for file in child.files]
        return [file for files in self.nameless.values() for file in files] + below

    @property
    def has_a_say(self) -> bool:
        return any(map(_has_a_say, self.files))

    @property
    def named(self) -> list["Node"]:
        return [child for child in self.children.values() if child.has_a_say]

    @property
    def loose(self) -> list[list[HandedFile]]:
        """Work under no further name."""
        return [files for files in self.nameless.values() if any(file.worked_lessons for file in files)]


def _has_a_say(file: HandedFile) -> bool:
    """Clutter and notes do not tell where the pupils' names are."""
    is_code = file.kind is Kind.NO_ANSWER and CODE_ENDING.search(file.name)
    return bool(file.versions or file.fault or is_code)


def _rivals(groups: Iterable[Sequence[HandedFile]]) -> bool:
    """Whether two of them hold work on the same lesson, as the hand-ins of two pupils do."""
    lessons = [{lesson for file in files for lesson in file.worked_lessons} for files in groups]
    return any(one & other for one, other in combinations(lessons, 2))


class Sorter:
    def __init__(self, course: CourseNames, known: Collection[Words], name: str, is_folder: bool) -> None:
        """`known` holds the pupils' names and logins, and `name` is the download's own."""
        self.course, self.known, self.is_folder = course, known, is_folder
        self.name = name if is_folder else _DOCUMENT_ENDING.sub("", name)

    def sorted(self, files: Sequence[tuple[File, HandedFile]], is_alone: bool) -> Placed:
        """`is_alone` unless a platform's hand-ins lie beside these. The sender is None for what is nobody's."""
        name = self.course.without(self.name)
        origin = Origin.FOLDER if is_full_name(name) else Origin.GUESS if name else Origin.NOWHERE
        root = Node(Sender(name or _NAMELESS.format(place=self.name), origin=origin))
        names = self._file_names([pair for pair in files if pair[1].kind not in (Kind.COURSE, Kind.CLUTTER)])
        for file, handed in files:
            node, depth = root, 0
            for index, sender in self._names_on_the_way(file, names.get(file.path, "")):
                key = sender.folder or (sender.name.title() if sender.origin is Origin.FILE else sender.name)
                node, depth = node.children.setdefault(key, Node(sender)), index + 1
            node.nameless.setdefault("".join(file.parts[depth : depth + 1]), []).append(handed)
        if files and files[0][0].label and not files[0][0].labelled_zip:  # the download is the button's zip itself
            return [(Sender(files[0][0].label, Platform.BUTTON), root.files)]
        if is_alone and len(files) == 1 and not files[0][0].folders and names.get(files[0][0].path) == self.name:
            return [(root.sender, root.files)]  # nothing tells whether `spiel.py` or `noah.py` is named after a person
        return self._whole_download(root) if is_alone and root.has_a_say else self._several(root)

    def _names_on_the_way(self, file: File, own: str) -> Iterable[tuple[int, Sender]]:
        for index, folder in enumerate(file.folders):
            if file.label and "/".join(folder) == file.labelled_zip:
                yield index, Sender(file.label, Platform.BUTTON, folder=file.labelled_zip)
                return
            if self.course.without(folder[-1]):
                yield index, _with_login(folder[-1])
        if re.search(r"\w\w|\w \w", own) or own and not file.folders:  # in a folder, `a` and `b` are no names
            yield len(file.folders), replace(_with_login(own), origin=Origin.FILE)

    def _file_names(self, files: Sequence[tuple[File, HandedFile]]) -> dict[str, str]:
        """By path. `anna_02` is Anna's only if the content of every such file is the lesson of its number."""
        stems = {f.path: re.sub(r"\.\w{1,5}$", "", CODE_ENDING.sub(".x", _BACKUP.sub("", h.name))) for f, h in files}
        names = {path: self.course.without(stem) for path, stem in stems.items()}
        numbered = [(number, file) for _, file in files for number in _NUMBER.findall(names[file.path])]
        if all(any(f"/{n}_" in one.lesson for one in file.versions) for n, file in numbered if file.versions):
            names = {path: _NUMBER.sub(" ", name) for path, name in names.items()}
        namesakes = defaultdict(list)
        for file, handed in files:
            namesakes[file.parts[:-1], names[file.path]].append(handed)
        for (_, name), alike in namesakes.items():
            if name.strip() and _rivals([file] for file in alike):  # `(1)` may be a copy, or the second Luca
                names |= {file.path: self.course.without(stems[file.path], keeps_copy=True) for file in alike}
        return {path: " ".join(name.replace("_", " ").split()) for path, name in names.items()}

    def _is_known(self, node: Node) -> bool:
        return words(node.sender.name) in self.known or words(node.sender.login) in self.known

    def _is_certain(self, node: Node) -> bool:
        return node.sender.platform is Platform.BUTTON or self._is_known(node)

    def _people_in(self, node: Node) -> list[Node]:
        """The names in it that are people's, or read like it."""
        full = [child for child in node.named if is_full_name(child.sender.name)]
        if len(full) > 1 and set.intersection(*(set(words(child.sender.name)) for child in full)):
            full = []  # «Erster Versuch» and «Zweiter Versuch»
        # A single word may be a first name, where it stands beside other work on the same lesson.
        single = [child for child in node.named if re.fullmatch(r"[^\W\d_]{3,}", child.sender.name)]
        is_a_class = re.search(r"\d", node.sender.name) and all(one.sender.origin is Origin.FOLDER for one in single)
        if len(single) < FEWEST_IN_A_CLASS and not is_a_class:
            single = [child for child in single if child.sender.name.istitle()]
        single = single if _rivals(child.files for child in {*single, *full}) else []
        return [child for child in node.named if self._is_certain(child) or child in full or child in single]

    def _whole_download(self, root: Node) -> Placed:
        """It walks down through the folders that hold everything. Then it finds one pupil's files, or several."""
        way = [root]
        while len(way[-1].named) == 1 and not way[-1].loose:
            way += way[-1].named
        node, people = way[-1], self._people_in(way[-1])
        # «Klasse 2a» is no name, nor is a zip's own name on the folder inside it.
        folders = [one for one in way[1:] if one.sender.origin is Origin.FOLDER and one.sender.name != self.name]
        folders = [one for one in folders if not re.search(r"\d", one.sender.name) or one is node and not node.named]
        # In a folder that the teacher points to, `<pupil>/` holds even for one pupil. A zip is often wrapped.
        owners = [*filter(self._is_certain, way), *folders[: self.is_folder]]
        owners += [one for one in way[::-1] if is_full_name(one.sender.name)]
        owner = next(iter([*owners, *folders, *way[:0:-1], root])).sender
        parts = [*node.loose, *(child.files for child in node.named)]
        are_folders = sum(child.sender.origin is Origin.FOLDER for child in node.named) > 1
        are_numbered = len({re.sub(r"\d", "", child.sender.name) for child in node.named}) == 1  # `Teil1`, `Teil2`
        if sum(map(self._is_certain, people)) > 1 or any(map(self._is_certain, way)):
            are_several, is_clear = sum(map(self._is_certain, people)) > 1, True
        elif are_folders and not (node.loose and folders):
            are_several, is_clear = True, _rivals(parts) or not are_numbered
        elif len(people) > 1 or len(parts) > 1 and any(is_full_name(one.sender.name) for one in people) and not owners:
            are_several, is_clear = (
                True,
                not owners and (not folders or all(is_full_name(p.sender.name) for p in people)),
            )
        elif _rivals(parts) and (not folders or len(parts) >= FEWEST_IN_A_CLASS and not owners):
            are_several, is_clear = bool(node.named) or not owners, not owners
        else:
            are_several, is_clear = not owners and len(node.named) > 1 and not node.loose, False
        if not are_several:
            return [(owner, root.files)]
        inside = {file.path for file in node.files}
        beside = [file for file in root.files if file.path not in inside]
        return [*self._several(node, "" if is_clear else owner.name), (None, beside)]

    def _several(self, node: Node, maybe_of: str = "") -> Placed:
        """Each name in it is a pupil, unless it holds several people itself."""
        placed: Placed = []
        is_flat = any(file.versions for one in node.named if one.sender.origin is Origin.FILE for file in one.files)
        for child in node.children.values():
            files, people, name = child.files, self._people_in(child), child.sender.name
            is_a_person, are_rivals = self._is_certain(child) or is_full_name(name), _rivals(p.files for p in people)
            if child.sender.origin is Origin.FILE and not any(
                f.versions or CODE_ENDING.search(f.name) or f.kind is Kind.DAMAGED for f in files
            ):
                is_somebodys = is_a_person or is_flat and child.has_a_say  # or else the task sheet, say
                placed.append((child.sender if is_somebodys else None, files))
            elif not child.has_a_say and (name.startswith(".") or all(file.kind is Kind.COURSE for file in files)):
                placed.append((None, files))
            elif not self._is_known(child) and sum(map(self._is_certain, people)) > 1:
                placed += self._several(child)
            elif not is_a_person and any(map(self._is_known, people)):
                placed += self._several(child) if len(child.named) > 1 else [(people[0].sender, files)]
            elif not self._is_known(child) and len(people) > 1 and (are_rivals or not is_a_person):
                are_folders = all(
                    one.sender.origin is Origin.FOLDER and is_full_name(one.sender.name) for one in people
                )
                placed += self._several(child, "" if are_folders and are_rivals else name)
            else:
                placed.append((replace(child.sender, maybe_of=maybe_of), files))
        for part, files in node.nameless.items():
            is_somebodys = any(file.worked_lessons or file.kind is Kind.DAMAGED for file in files)
            placed.append(
                (Sender(_NAMELESS.format(place=part), origin=Origin.NOWHERE) if is_somebodys else None, files)
            )
        return placed


def _with_login(name: str) -> Sender:
    """`Meier, Anna (ameier)` is a name and a login. In `Luca (gross)`, the brackets tell two Lucas apart."""
    match = _WITH_LOGIN.fullmatch(name)
    return Sender(match[1], login=match[2]) if match and len(words(match[1])) > 1 else Sender(name)
