"""Lists the files in a folder or zip, and in the zips inside. Nothing is extracted under a name that a zip chose."""

import json
import os
import re
import shutil
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO

from mastermind_kurs.handin import LABEL
from mastermind_kurs.notebooks import Unreadable

from ..files import Refusal

MOST_FILE = 150 * 2**20
MOST_UNPACKED = 4 * 2**30
MOST_FILES = 50_000
MOST_NESTING = 3

Parts = tuple[str, ...]

# Not every folder that starts with a dot: a pupil's name may do so, and checkpoints may be needed.
_CLUTTER_FOLDER = re.compile(
    r"__MACOSX|__pycache__|venv|site-packages|node_modules|\._.*"
    r"|\.(git(hub)?|hg|svn|v?env|conda|tox|npm|idea|vs(code)?|spyproject|metadata|(\w+_)?cache|config|local|ipython"
    r"|jupyter(lite)?|virtual_documents|mastermind|trash(es|-\d+)?|te?mp|temporaryitems|spotlight-v100|fseventsd"
    r"|stversions|sync|dropbox\.cache|history|backups?)",
    re.IGNORECASE,
)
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
    backups: tuple["File", ...] = ()  # the newest first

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
            raise Unreadable(f"Die Datei ist grösser als {MOST_FILE >> 20} MB. Lösche die Ausgaben im Notebook.")
        try:
            with self.opener() as stream:
                return stream.read(self.size + 1)
        except _ZIP_ERRORS as error:
            raise Unreadable(f"Die Datei lässt sich nicht lesen ({error}).") from None


def _name(text: str) -> str:
    text = os.fsencode(text).decode("cp1252", "replace") if re.search("[\udc80-\udcff]", text) else text
    return unicodedata.normalize("NFC", re.sub(r"[\x00-\x1f\x7f]", " ", text))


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


class Unpacker(ExitStack):
    """The files can be read until this is closed."""

    def __init__(self, skip: Collection[Path]) -> None:
        """`skip` holds resolved folders and files."""
        super().__init__()
        self.skip, self.bytes_left, self.files_left = skip, MOST_UNPACKED, MOST_FILES
        self.folders: set[Parts] = set()  # empty ones too, which may name a pupil

    def files(self, path: Path) -> list[File]:
        if path.is_dir():
            return [inner for file in self._folder(path) for inner in self._expanded(file, 0)]
        file = self._on_disk(path.resolve(), (_name(path.name),))
        if path.suffix.lower() != ".zip":
            return [file]
        try:
            return list(self._zip(self.enter_context(path.open("rb")), (), 1, "", ""))
        except Unreadable as error:
            raise Refusal(f"{path.name}: {error}") from None

    def _on_disk(self, path: Path, parts: tuple[str, ...]) -> File:
        status = path.lstat()
        fault = "" if path.is_file() and not path.is_symlink() else "Das ist nur eine Verknüpfung und keine Datei."
        return File(parts, status.st_mtime, lambda: path.open("rb"), status.st_size, fault)

    def _folder(self, root: Path) -> Iterator[File]:
        unreadable: list[OSError] = []
        for folder, inner, names in os.walk(root, onerror=unreadable.append):
            here, resolved = Path(folder), Path(folder).resolve()
            inner[:] = sorted(
                n for n in inner if not _CLUTTER_FOLDER.fullmatch(n) and (here / n).resolve() not in self.skip
            )
            self.folders |= {tuple(map(_name, (here / n).relative_to(root).parts)) for n in inner}
            for name in sorted(names + [n for n in inner if (here / n).is_symlink()]):
                if resolved / name in self.skip:
                    continue
                self.files_left -= 1
                if self.files_left < 0:
                    raise Refusal(f"In «{root}» liegen mehr als {MOST_FILES} Dateien. Ist das der richtige Ordner?")
                yield self._on_disk(here / name, tuple(map(_name, (here / name).relative_to(root).parts)))
        if unreadable:
            raise unreadable[0]

    def _expanded(self, file: File, depth: int) -> list[File]:
        if file.fault or not _is_zip(file):
            return [file]
        try:
            if depth >= MOST_NESTING:
                raise Unreadable(f"Mehr als {MOST_NESTING} ZIP-Dateien stecken ineinander.")
            parts = (*file.parts[:-1], file.parts[-1][:-4])
            with file.opener() as packed:
                copy = self.enter_context(tempfile.SpooledTemporaryFile(2**20))  # noqa: SIM115
                shutil.copyfileobj(packed, copy)
            return list(self._zip(copy, parts, depth + 1, file.label, file.labelled_zip))
        except Unreadable as error:
            return [File(file.parts, file.time, file.opener, fault=str(error))]
        except _ZIP_ERRORS:
            return [File(file.parts, file.time, file.opener, fault="Die ZIP-Datei ist beschädigt.")]

    def _zip(self, stream: IO[bytes], prefix: tuple[str, ...], depth: int, label: str, labelled: str) -> Iterator[File]:
        try:
            archive = self.enter_context(zipfile.ZipFile(stream))
        except _ZIP_ERRORS:
            raise Unreadable("Die ZIP-Datei ist beschädigt oder unvollständig. Lade sie nochmals herunter.") from None
        named = []
        for entry in archive.infolist():
            parts, is_folder = _entry_parts(entry), entry.orig_filename.endswith(("/", "\\"))
            folder = parts if is_folder else parts[:-1]
            if parts and not any(map(_CLUTTER_FOLDER.fullmatch, folder)):
                self.folders.add(prefix + folder)
                named += [] if is_folder else [(entry, parts)]
        packed = (".zip", ".sec")
        size = sum(e.file_size for e, parts in named if e.file_size <= MOST_FILE or parts[-1].lower().endswith(packed))
        if size > self.bytes_left or len(named) > self.files_left:
            raise Unreadable(f"Entpackt wären das mehr als {MOST_UNPACKED >> 30} GB oder {MOST_FILES} Dateien.")
        if not named:
            raise Unreadable("Die ZIP-Datei ist leer.")
        self.bytes_left, self.files_left = self.bytes_left - size, self.files_left - len(named)
        with suppress(KeyError, TypeError, RuntimeError, *_ZIP_ERRORS), archive.open(LABEL) as note:
            label, labelled = _name(json.loads(note.read(2000))["name"]), "/".join(prefix)
        for entry, parts in named:
            fault = "Die ZIP-Datei ist mit einem Passwort geschützt." if entry.flag_bits & 1 else ""
            file = File(
                prefix + parts, _time(entry), partial(archive.open, entry), entry.file_size, fault, label, labelled
            )
            yield from self._expanded(file, depth)
