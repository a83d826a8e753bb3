"""Takes a pupil out of the files that the record does not govern: downloads, lists, and conflict copies."""

import html
import io
import json
import os
import re
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from contextlib import suppress
from copy import copy
from pathlib import Path, PureWindowsPath

from mastermind_kurs.language import Phrase, tr
from mastermind_kurs.saved.hand_in import LABEL

from ..files import Refusal, write
from ..formgrader.folders import AUTOGRADED, SUBMITTED
from ..intake.spreadsheets import Rows, without_rows
from ..model.hand_in import Download, Platform
from ..model.names import people_in, words
from ..model.paper import QUIZ_FILES
from ..model.teaching import STATUS_FILES
from ..record.history import History
from ..reports import FILES, RESULTS, ROUNDS
from ..rounds.scope import Scope

Parts = tuple[str, ...]  # a path from the class folder on, through zips too
INBOX, NAMELESS = "eingang", Phrase("gemeinsame Abgabe")
_OURS = {
    Path(name).stem for name in (*FILES, *QUIZ_FILES, *STATUS_FILES, RESULTS, ROUNDS, SUBMITTED, AUTOGRADED, "feedback")
}
# A sync client adds to a name, before or behind it.
_LIKE_OURS = re.compile(rf"(?<![^\W_])({'|'.join(_OURS)})(?![^\W_])")
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, MemoryError)
_MOST_UNPACKED = 4 * 2**30


def _key(parts: Parts) -> Parts:
    """As the record spells a path. What macOS puts beside a file counts as that file."""
    names = (unicodedata.normalize("NFC", part) for part in parts if part not in ("", ".", "..", "__MACOSX"))
    return tuple(re.sub(r"(?i)^\._|\.zip$|[\0- \x7f]", "", name) for name in names)


class Traces:
    def __init__(self, folder: Path, history: History, pupil: str) -> None:
        self.folder, self.pupil, self.number = folder.resolve(), pupil, len(history.entries)
        self.renamed: dict[str, str] = {}
        # Each of these gives the pupils: by a file's path, by a name's words, by a login or Moodle's folder.
        self.by_path: dict[Parts, set[str]] = defaultdict(set)
        self.by_name: dict[Parts, set[str]] = defaultdict(set)
        self.by_mark: dict[str, set[str]] = defaultdict(set)
        teams = {name: Scope(history, name).team_of(pupil) for name in history.rounds}
        self.partners = sorted({history.names[id] for team in teams.values() for id in team} - {history.names[pupil]})
        self.sources = {Path(entry.fact.source) for entry in history.of(Download)}
        for id, name in history.names.items():
            self.by_name[words(name)].add(history.person(id))
        for row in (row for round in history.rounds.values() for row in (*round.class_list, *round.participants)):
            self.by_mark[row.login].add(history.person(row.pupil))
        for one in history.all_arrivals:
            sender, owners = one.hand_in.sender, teams[one.download.round] if one.pupil == pupil else {one.pupil}
            self.by_name[words(sender.name)].add(one.pupil)
            self.by_mark[sender.folder.partition("_assignsubmission")[0] if sender.number else ""] |= owners
            for file in one.hand_in.files:
                self.by_path[self._place(one.download.source, file.path)] |= owners
                for depth, part in enumerate(parts := file.path.split("/"), 1):
                    if words(part) == words(sender.name):  # their folder, with all that was not graded in it
                        self.by_path[self._place(one.download.source, "/".join(parts[:depth]))] |= owners
        self.by_mark.pop("", None)
        # A row called "Untitled" or "04_rot_weiss" has its name from a file, and anybody's file may be called so.
        platforms = {one.hand_in.sender.platform for one in history.all_arrivals if one.pupil == pupil}
        name = history.names[pupil]
        self.has_real_name = platforms != {Platform.OTHER} or len(words(name)) > 1 and not re.search(r"\d", name)
        senders = [one.hand_in.sender for one in history.all_arrivals]
        self.groups = {sender.folder.partition("_assignsubmission")[0] for sender in senders if sender.group}

    def _place(self, source: str, path: str) -> Parts:
        """The class folder may have moved since, also to another system, and a download may have a copy here."""
        parts = PureWindowsPath(source).parts
        if Path(source).is_relative_to(self.folder):
            parts = Path(source).relative_to(self.folder).parts
        elif INBOX in parts:
            parts = parts[len(parts) - parts[::-1].index(INBOX) - 1 :]
        elif parts[-1:] == (path,):
            return ()  # a lone file from elsewhere may be called as anybody's here
        else:
            parts = (INBOX, *parts[-1:])
        return _key(parts if parts[-1:] == (path,) else (*parts, *path.split("/")))

    def remove(self) -> None:
        course = [self.folder / name for name in (SUBMITTED, AUTOGRADED, "solutions", "lessons")]
        inside = [path for path in self.sources if self.folder in path.parents and path.exists()]
        for path in sorted({*inside, *self.folder.iterdir()}):
            if any(map(path.is_relative_to, course)) or not os.path.lexists(path):
                continue
            if path in inside or path.name.startswith(INBOX):
                self._on_disk(path, is_report=False)
            elif _LIKE_OURS.search(path.name):  # anything else in the folder is the teacher's own
                self._on_disk(path, is_report=True)

    def _named(self, text: str) -> set[str]:
        """Those whose whole name stands in it. "Anna Meier" does not name a pupil who is only known as "Anna"."""
        text, is_moodle, _ = text.partition("_assignsubmission")
        if is_moodle and text in self.by_mark:
            return self.by_mark[text]
        found = set[str]()
        for person in people_in(re.sub(r"(\.\w+)+$", "", text), self.by_name):
            said = {word for word in words(person) if not word.isdecimal()}
            fits = [name for name in self.by_name if set(name) <= set(words(person))]
            fits = [name for name in fits if said <= set(name) or len(name) > 1 and not is_moodle]
            found.update(*(self.by_name[name] for name in fits if not any(set(name) < set(other) for other in fits)))
        return found if self.has_real_name else found - {self.pupil}

    def _owners(self, parts: Parts, label: str = "") -> set[str]:
        """The record knows what was graded. For the rest, the names on the way to a file tell."""
        key = _key(parts)
        recorded = (self.by_path.get(key[:end]) for end in range(len(key), 0, -1))
        return next(filter(None, recorded), None) or set().union(*map(self._named, (*parts, label)))

    def _without_name(self, text: str) -> str:
        """For what a partner keeps."""
        others = [name for name in people_in(text, self.by_name) if self.pupil not in self._named(name)]
        return tr(" und ").join(others or self.partners or [str(NAMELESS)])

    def _new_name(self, name: str) -> str:
        stem, ending = re.findall(r"(.*?)((?:\.\w+)*)$", name, re.DOTALL)[0]
        named = self._named(name)
        is_namesakes = any(named == ids for ids in self.by_name.values()) and len(named) > 1
        if self.pupil not in named or is_namesakes or name.partition("_assignsubmission")[0] in self.groups:
            return name
        others = re.sub(r"[^\w .-]", "_", self._without_name(stem))
        # The number keeps it apart from the partner's own files.
        return self.renamed.setdefault(name, f"{others} ({self.number + len(self.renamed)}){ending}")

    def _on_disk(self, path: Path, is_report: bool) -> None:
        parts = path.relative_to(self.folder).parts
        is_theirs = self._owners(parts) == {self.pupil}
        if path.resolve() != path:  # a link, which may lead out of the class folder
            if is_theirs and path.parent.resolve() == path.parent:
                path.unlink()
            return
        if path.is_dir():
            inner = sorted(path.iterdir(), key=lambda one: (one.suffix != ".csv", one))  # worksheets first
            for one in inner:
                self._on_disk(one, is_report)
            if (inner or is_theirs) and parts != (INBOX,) and not any(path.iterdir()):
                return path.rmdir()
        elif is_report and path.suffix not in (".csv", ".xlsx"):
            if is_theirs or self._is_in_report(path):
                return path.unlink()  # it is derived, and a page cannot be mended
        else:
            before, status = path.read_bytes(), path.stat()
            try:
                after = self._cleaned(parts, before, "")
            except (Refusal, *_UNREADABLE):
                raise Refusal(
                    tr(
                        "«{path}» lässt sich nicht ganz lesen, und darin könnte die Person noch stehen. Lösche die "
                        "Datei oder nimm sie aus dem Ordner der Klasse, und lösche die Person dann nochmals.",
                        path=path,
                    )
                ) from None
            if after is None:
                return path.unlink()
            if after is not before:
                write(path, after)
                os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
        if not is_report and (name := self._new_name(path.name)) != path.name:
            path.rename(path.with_name(name))

    def _is_in_report(self, path: Path) -> bool:
        if path.suffix not in (".html", ".json", ".ipynb"):
            return path.suffix == ".zip" and path.name.startswith("moodle_feedback")
        said = set(words.__wrapped__(html.unescape(path.read_text(encoding="utf-8", errors="replace"))))
        return any(self.pupil in ids and set(name) <= said for name, ids in self.by_name.items())

    def _cleaned(self, parts: Parts, data: bytes, label: str) -> bytes | None:
        """The very same bytes if the pupil is not in them, and None if nothing is left."""
        owners, name = self._owners(parts, label), parts[-1].lower()
        try:
            if name.endswith((".zip", ".sec")) and data.startswith(b"PK") and len(parts) < 30:  # a zip may hold itself
                return self._zip(parts, data, label)
        except _UNREADABLE:
            if not owners and len(parts) < 3:  # further in, it is one pupil's file that nobody can open
                raise
        if name == LABEL and self.pupil in self._named(typed := _label_in(data)):
            if owners <= {self.pupil} and self._named(typed) == {self.pupil}:
                return None
            if len(people_in(typed, self.by_name)) > 1 or self._named(typed) == {self.pupil}:
                return json.dumps(json.loads(data) | {"name": self._without_name(typed)}).encode()
        if owners == {self.pupil}:
            return None
        if not owners and name.endswith((".csv", ".tsv", ".xlsx")) and not name.startswith(("._", "~$")):
            return without_rows(data, parts[-1], self._their_rows)
        return data

    def _zip(self, parts: Parts, data: bytes, label: str) -> bytes | None:
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(buffer := io.BytesIO(), "w") as new:
            label = _label_in(old.read(LABEL)) if LABEL in old.namelist() else label
            if sum(entry.file_size for entry in old.infolist()) > _MOST_UNPACKED:
                raise MemoryError
            is_changed = False
            for entry in old.infolist():
                inner, content = _entry_parts(entry), old.read(entry)
                kept = self._cleaned((*parts, *filter(None, inner)), content, label)
                (renamed := copy(entry)).filename = "/".join(map(self._new_name, inner))
                is_changed |= kept is not content or renamed.filename != "/".join(inner)
                if kept is not None:
                    renamed.extra = b""  # it may hold the old name again
                    new.writestr(renamed, kept)
            is_left = any(not name.endswith("/") and name != LABEL for name in new.namelist())
        if not is_left and (is_changed or self._owners(parts) == {self.pupil}):
            return None
        return buffer.getvalue() if is_changed else data

    def _their_rows(self, rows: Rows) -> set[int]:
        """A name fills one cell or two. A login tells namesakes apart; without one, their rows are alike."""
        theirs, alike, namesakes = set(), list[int](), 0
        for number, row in enumerate(rows):
            cells = [cell.strip() for cell in row if 0 < len(cell) < 100]
            pairs = [words(f"{one} {other}") for n, one in enumerate(cells) for other in cells[n + 1 : n + 4]]
            named = next((self.by_name[name] for name in (*pairs, *map(words, cells)) if name in self.by_name), set())
            marks = [cell.partition("@")[0] for cell in cells]
            ids = re.findall(r"[^\W\d] ?(\d+)$", "".join(cells[:1]))  # "Teilnehmer/in12"
            marks += (folders := [f"{cell}_{id}" for id in ids for cell in cells if words(cell) in self.by_name])
            marked = set[str]().union(*(self.by_mark.get(mark, ()) for mark in marks), set(cells) & named)
            if (owners := named & marked or named or marked) == {self.pupil}:
                theirs.add(number)
                for folder in folders:  # for a download that was never graded, only its worksheet tells namesakes apart
                    self.by_mark.setdefault(folder, {self.pupil})
            elif self.pupil in owners & named:
                alike, namesakes = [*alike, number], len(owners)
        return theirs or set(alike[namesakes - 1 :][:1])


def _label_in(data: bytes) -> str:
    with suppress(ValueError, KeyError, TypeError):
        return str(json.loads(data)["name"])
    return ""


def _entry_parts(entry: zipfile.ZipInfo) -> list[str]:
    name = entry.filename
    if not entry.flag_bits & 0x800:  # macOS writes UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return re.split(r"[/\\]", name)
