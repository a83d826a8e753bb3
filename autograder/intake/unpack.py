"""Lists the files in a folder or zip, and in the zips inside. Nothing is extracted under a name that a zip chose."""

import json
import os
import re
import shutil
import tempfile
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO

from mastermind_kurs.language import tr, tr_count
from mastermind_kurs.saved.hand_in import LABEL
from mastermind_kurs.source.notebooks import Unreadable

from ..files import Refusal
from .own_files import is_the_courses

MOST_FILE = 150 * 2**20
MOST_UNPACKED = 4 * 2**30
MOST_FILES = 50_000
MOST_IN_ONE = 10_000  # files in one folder or zip inside the download
MOST_NESTING = 3

Parts = tuple[str, ...]

_TOOLS = ("__MACOSX", "__pycache__", "site-packages", "node_modules", ".git")  # names that no pupil would choose
_IN_A_VENV = ("bin", "scripts", "lib", "lib64", "include", "share", "etc", "man")
_SECURED = re.compile(r".*(?<!docx)(?<!xlsx)(?<!pptx)(?<!odt)\.sec", re.IGNORECASE)  # those are zips inside
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


@dataclass(frozen=True)
class File:
    parts: Parts  # a zip counts as a folder
    time: float
    opener: Callable[[], IO[bytes]]
    size: int = 0
    fault: str = ""  # why it cannot be read
    label: str = ""  # the pupil's name, if the file is from a zip made by the hand-in button
    labelled_zip: str = ""  # that zip's path
    zips: tuple["File", ...] = ()  # those that it came out of, the outermost first
    is_tool_folder: bool = False  # it stands for all that is in there

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def folders(self) -> list[Parts]:
        """Those that it lies in, the outermost first."""
        return [self.parts[:depth] for depth in range(1, len(self.parts))]

    def read(self) -> bytes:
        if self.fault:
            raise Unreadable(self.fault)
        if self.size > MOST_FILE:
            raise Unreadable(
                tr(
                    "Die Datei ist grösser als {most_file} MB. Lösche die Ausgaben im Notebook.",
                    most_file=MOST_FILE >> 20,
                )
            )
        try:
            with self.opener() as stream:
                return stream.read(self.size + 1)
        except _ZIP_ERRORS as error:
            raise Unreadable(tr("Die Datei lässt sich nicht lesen ({error}).", error=error)) from None


def _name(text: str) -> str:
    """A name that every file and page can hold. What is half a character becomes a question mark."""
    return unicodedata.normalize("NFC", re.sub(r"[\x00-\x1f\x7f]", " ", text.encode("utf-8", "replace").decode()))


def _entry_parts(entry: zipfile.ZipInfo) -> tuple[str, ...]:
    name = entry.orig_filename
    if not entry.flag_bits & 0x800:  # macOS writes UTF-8 without saying so; Windows writes cp437
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return tuple(_name(part) for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))


def _time(entry: zipfile.ZipInfo) -> float:
    try:
        return datetime(*entry.date_time).timestamp()
    except (ValueError, OSError):
        return 0


def _is_zip(file: File) -> bool:
    if _SECURED.fullmatch(file.parts[-1]):  # ILIAS has renamed it, so only its content tells
        with suppress(*_ZIP_ERRORS), file.opener() as stream:
            return stream.read(4) == b"PK\x03\x04"
    return file.parts[-1].lower().endswith(".zip") and not file.parts[-1].startswith("._")


def _is_a_tools(folder: Parts, exists: Callable[[Parts], bool]) -> bool:
    """Of a virtual environment only the standard folders: pupils do save their programs in `venv/`."""
    is_in_a_venv = folder[-1].lower() in _IN_A_VENV and exists((*folder[:-1], "pyvenv.cfg"))
    return folder[-1] in _TOOLS or is_in_a_venv or exists((*folder, "conda-meta"))


def _without_crowds(files: list[File]) -> list[File]:
    """A folder with too many files becomes one unread file, so that it harms nobody else."""
    counts = Counter(folder for file in files for folder in file.folders)
    if not (crowded := [folder for folder, count in counts.items() if count > MOST_IN_ONE]):
        return files
    folder = max(crowded, key=len)
    rest = [file for file in files if file.parts[: len(folder)] != folder]
    fault = tr("Eine Abgabe darf höchstens {most_in_one} Dateien enthalten.", most_in_one=MOST_IN_ONE)
    return _without_crowds(
        [*rest, File((*folder, tr_count("{count} Datei", "{count} Dateien", counts[folder])), 0, BytesIO, fault=fault)]
    )


def _must_be_within_limits(files: Sequence[File], most: int) -> None:
    size = sum(file.size for file in files if file.size <= MOST_FILE)  # the others are never read
    if size > MOST_UNPACKED or len(files) > most:
        raise Unreadable(
            tr(
                "Entpackt wären das mehr als {most_unpacked} GB oder {most} Dateien.",
                most_unpacked=MOST_UNPACKED >> 30,
                most=most,
            )
        )


class Unpacker(ExitStack):
    """The files can be read until this is closed."""

    def __init__(self, skip: Collection[Path]) -> None:
        """`skip` holds resolved folders and files."""
        super().__init__()
        self.skip = skip
        self.folders: set[Parts] = set()  # empty ones too, which may name a pupil

    def files(self, path: Path) -> list[File]:
        """What is inside a zip in the download counts against that zip's own limits, and no other's."""
        try:
            if path.is_dir():
                files = _without_crowds(self._folder(path))
            elif path.suffix.lower() == ".zip":
                files = _without_crowds(self._entries(self.enter_context(path.open("rb")), File((), 0, BytesIO)))
            else:
                files = [self._on_disk(path.resolve(), (_name(path.name),))]
            _must_be_within_limits(files, MOST_FILES)
        except Unreadable as error:
            raise Refusal(f"{path.name}: {error}") from None
        return [inner for file in files for inner in self._expanded(file, 0 if path.is_dir() else 1)]

    def _on_disk(self, path: Path, parts: Parts) -> File:
        status = path.lstat()
        fault = "" if path.is_file() and not path.is_symlink() else tr("Das ist nur eine Verknüpfung und keine Datei.")
        return File(parts, status.st_mtime, lambda: path.open("rb"), status.st_size, fault)

    def _folder(self, root: Path) -> list[File]:
        files: list[File] = []
        unreadable: list[OSError] = []
        for folder, inner, names in os.walk(root, onerror=unreadable.append):
            here, resolved = Path(folder), Path(folder).resolve()
            raw = here.relative_to(root).parts
            parts = tuple(map(_name, raw))
            tools = [name for name in inner if _is_a_tools((*raw, name), lambda one: root.joinpath(*one).exists())]
            files += [File((*parts, _name(name)), 0, BytesIO, is_tool_folder=True) for name in sorted(tools)]
            inner[:] = sorted(name for name in inner if name not in tools and (here / name).resolve() not in self.skip)
            self.folders |= {(*parts, _name(name)) for name in inner}
            names = sorted(names + [name for name in inner if (here / name).is_symlink()])
            files += [self._on_disk(here / n, (*parts, _name(n))) for n in names if resolved / n not in self.skip]
            if len(files) > 4 * MOST_FILES:  # far more than a few crowded hand-ins explain
                raise Unreadable(
                    tr(
                        "Darin liegen mehr als {most_files} Dateien. Ist das der richtige Ordner?",
                        most_files=MOST_FILES,
                    )
                )
        if unreadable:
            raise unreadable[0]
        return files

    def _expanded(self, file: File, depth: int) -> list[File]:
        # The course's own test data holds finished lessons.
        if file.fault or not _is_zip(file) or "tests/data/" in file.path and is_the_courses(file.size, file.read):
            return [file]
        try:
            if depth >= MOST_NESTING:
                raise Unreadable(
                    tr("Mehr als {most_nesting} ZIP-Dateien stecken ineinander.", most_nesting=MOST_NESTING)
                )
            if file.size > MOST_UNPACKED:
                raise Unreadable(
                    tr("Die ZIP-Datei ist grösser als {most_unpacked} GB.", most_unpacked=MOST_UNPACKED >> 30)
                )
            with file.opener() as packed:
                copy = self.enter_context(tempfile.SpooledTemporaryFile(2**20))  # noqa: SIM115
                shutil.copyfileobj(packed, copy)
            entries = self._entries(copy, replace(file, parts=(*file.parts[:-1], file.parts[-1][:-4])))
            _must_be_within_limits(entries, MOST_IN_ONE)
            files: list[File] = []
            for entry in entries:
                files += (inner := self._expanded(entry, depth + 1))
                if inner != [entry]:
                    _must_be_within_limits(files, MOST_FILES)
            return files
        except Unreadable as error:
            return [replace(file, fault=str(error))]
        except _ZIP_ERRORS:
            return [replace(file, fault=tr("Die ZIP-Datei ist beschädigt."))]

    def _entries(self, stream: IO[bytes], zip: File) -> list[File]:
        try:
            archive = self.enter_context(zipfile.ZipFile(stream))
        except _ZIP_ERRORS:
            raise Unreadable(
                tr("Die ZIP-Datei ist beschädigt oder unvollständig. Lade sie nochmals herunter.")
            ) from None
        label, labelled, zips = zip.label, zip.labelled_zip, (*zip.zips, zip)
        with suppress(KeyError, TypeError, AttributeError, RuntimeError, *_ZIP_ERRORS), archive.open(LABEL) as note:
            label, labelled = _name(json.loads(note.read(2000))["name"]), zip.path
        files, folders = [], set[Parts]()
        for entry, parts in ((entry, _entry_parts(entry)) for entry in archive.infolist()):
            is_folder = entry.orig_filename.endswith(("/", "\\"))
            folders |= {zip.parts + parts[:depth] for depth in range(1, len(parts) + is_folder)}
            if parts and not is_folder:
                fault = tr("Die ZIP-Datei ist mit einem Passwort geschützt.") if entry.flag_bits & 1 else ""
                opener = partial(archive.open, entry)
                files.append(
                    File(zip.parts + parts, _time(entry), opener, entry.file_size, fault, label, labelled, zips)
                )
        if not files:
            raise Unreadable(tr("Die ZIP-Datei ist leer."))
        present = folders | {file.parts for file in files}
        tools = {folder for folder in folders if _is_a_tools(folder, present.__contains__)}
        self.folders |= {one for one in folders if tools.isdisjoint(one[: depth + 1] for depth in range(len(one)))}
        found: dict[Parts | int, File] = {}
        for file in files:
            tool = next(filter(tools.__contains__, file.folders), None)
            found[tool or len(found)] = replace(file, parts=tool, size=0, is_tool_folder=True) if tool else file
        return list(found.values())
