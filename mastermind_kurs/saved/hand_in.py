"""Packs a pupil's notebooks into one zip, and unpacks such a zip without overwriting work."""

import io
import json
import os
import re
import unicodedata
import zipfile
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ..course import EXERCISES
from ..language import Phrase, any_of, tr
from ..source.answers import is_attempted
from ..source.notebooks import Unreadable, is_as_handed_out, load_json, read_cells
from ..source.programs import programs_in
from . import counts
from .copies import START, notebooks_in

LABEL = "abgabe.json"  # tells the grader whose zip this is, whatever it gets renamed to
MOST_BYTES = 200 * 2**20


def pack(folder: Path, pupil: str) -> tuple[str, bytes]:
    """The zip's file name and content. Raises ValueError with a message for the pupil."""
    pupil = " ".join(unicodedata.normalize("NFC", pupil).split())
    if not (stem := re.sub(r"[^\w-]+", "_", pupil).strip("_")[:60]):
        raise ValueError(tr("Schreibe zuerst deinen Vor- und Nachnamen in das Feld."))
    if not (notebooks := notebooks_in(folder)):
        raise ValueError(tr("Hier ist keine einzige Lektion zu finden. Öffne die Startseite im Ordner deines Kurses."))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(LABEL, json.dumps({"format": 1, "name": pupil}))
        if own := counts.read(folder):
            archive.writestr(counts.FILE, counts.to_data(own))
        for path in notebooks:
            try:
                archive.write(path, path.relative_to(folder).as_posix())
            except OSError:
                raise ValueError(
                    tr("Die Datei {file} lässt sich nicht lesen. Versuche es nochmals.", file=path.name)
                ) from None
    return f"{stem}.zip", buffer.getvalue()


def damaged_in(data: bytes) -> list[str]:
    """The notebooks of a hand-in that the grader could not read either."""
    damaged = []
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in (name for name in archive.namelist() if name not in (LABEL, counts.FILE)):
            try:
                load_json(archive.read(name))
            except (Unreadable, zipfile.BadZipFile):
                damaged.append(name)
    return damaged


def other_owner(data: bytes, pupil: str) -> str:
    """The name on a hand-in, if it is not this pupil's. A team's hand-in belongs to each of its members."""

    def members(name: str) -> set[str]:
        name = " ".join(unicodedata.normalize("NFC", name).lower().split())
        return set(re.split(any_of(Phrase(" und ")), name))

    # Without a label that can be read it is nobody else's, and `restore` says what is wrong with the file.
    with suppress(zipfile.BadZipFile, RuntimeError, EOFError, LookupError, TypeError, ValueError):
        with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(LABEL) as label:
            name = json.loads(label.read(2000))["name"]
        if pupil and not members(name) & members(pupil):
            return str(name).strip()
    return ""


def restore(folder: Path, data: bytes) -> list[str]:
    """Write the notebooks of a hand-in back, and say what happened to each."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if entry.filename.endswith(".ipynb")]
            if sum(entry.file_size for entry in entries) > MOST_BYTES:
                raise ValueError(tr("Diese ZIP-Datei ist zu gross für eine Abgabe."))
            files = {PurePosixPath(entry.filename.replace("\\", "/")): archive.read(entry) for entry in entries}
            if counts.FILE in archive.namelist():
                counts.raise_to(folder, counts.from_data(archive.open(counts.FILE).read(2**20)))
    except (zipfile.BadZipFile, RuntimeError, EOFError):
        raise ValueError(tr("Das ist keine lesbare ZIP-Datei. Wähle die Datei, die du abgegeben hast.")) from None
    report = [
        _put_back(_place_of(name, folder), content)
        for name, content in files.items()
        if name.name != START and not name.name.startswith(".") and not _is_blank(content)
    ]
    return report or [tr("In dieser ZIP-Datei ist keine bearbeitete Lektion.")]


def _place_of(name: PurePosixPath, folder: Path) -> Path:
    """Always inside the folder, whatever the zip says."""
    lessons = {f"{PurePosixPath(e.lesson).name}.ipynb": f"{e.lesson}.ipynb" for e in EXERCISES.values()}
    parent, file = (re.sub(r"[^\w .()-]", "_", part).strip(" .") for part in (name.parent.name, name.name))
    if parent and (folder / parent).is_dir():
        return folder / parent / file
    return folder / lessons.get(file, file)


def _put_back(path: Path, content: bytes) -> str:
    path.parent.mkdir(exist_ok=True)
    present = path.read_bytes() if path.exists() else None
    if present is None or _is_blank(present):
        path.write_bytes(content)
        return tr("{file} ist wiederhergestellt.", file=path.name)
    for other in [path, *sorted(path.parent.glob("*_aus_abgabe_*.ipynb"))]:
        if _wording(other.read_bytes()) == _wording(content):
            return tr("{file} ist schon auf diesem Stand.", file=other.name)
    if _answers_something(content) and not _answers_something(present):  # so that the start page leads to the answers
        (aside := _free_name(path, "vorher")).write_bytes(present)
        path.write_bytes(content)
        return tr(
            "{file} ist wiederhergestellt. Was vorher darin stand, liegt daneben: {other}",
            file=path.name,
            other=aside.name,
        )
    (beside := _free_name(path, "aus_abgabe")).write_bytes(content)
    with suppress(OSError):  # of two equally good answers, the pupil's present one is to count as the more recent
        os.utime(beside, (older := path.stat().st_mtime - 60, older))
    return tr(
        "{file} enthält schon Arbeit und bleibt. Die abgegebene Fassung liegt daneben: {other}",
        file=path.name,
        other=beside.name,
    )


def _free_name(path: Path, ending: str) -> Path:
    number = 1
    while (free := path.with_stem(f"{path.stem}_{ending}_{number}")).exists():
        number += 1
    return free


def _answers_something(data: bytes) -> bool:
    try:
        cells = read_cells(data)
    except Unreadable:
        return True  # it may hold anything, so it stays
    return bool(programs_in(cells)) or any(is_attempted(cells, e.sought) for e in EXERCISES.values())


def _is_blank(data: bytes) -> bool:
    try:
        notebook = load_json(data)
    except Unreadable:
        return False
    if (is_untouched := is_as_handed_out(notebook)) is not None:
        return is_untouched
    # The first edition has no fingerprint. It counts as blank if no cell was run, added or answered.
    cells = [cell for cell in notebook["cells"] if isinstance(cell, dict)]
    is_first_edition = all(re.fullmatch(r"\w\w-\d\d", str(cell.get("id"))) for cell in cells)
    return is_first_edition and not any(cell.get("execution_count") for cell in cells) and not _answers_something(data)


def _wording(data: bytes) -> object:
    """What a notebook says, apart from its outputs."""
    try:
        return read_cells(data)
    except Unreadable:
        return data
