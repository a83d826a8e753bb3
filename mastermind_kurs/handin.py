"""Packs a pupil's notebooks into one zip, and unpacks such a zip without overwriting work."""

import io
import json
import re
import unicodedata
import zipfile
from pathlib import Path, PurePosixPath

from .answers import find_answer
from .exercises import EXERCISES
from .notebooks import Unreadable, read_cells

LABEL = "abgabe.json"  # tells the grader whose zip this is, whatever it gets renamed to
MOST_BYTES = 200 * 2**20


def pack(folder: Path, pupil: str) -> tuple[str, bytes]:
    """The zip's file name and content. Raises ValueError with a German message."""
    pupil = " ".join(unicodedata.normalize("NFC", pupil).split())
    if not (stem := re.sub(r"[^\w-]+", "_", pupil).strip("_")[:60]):
        raise ValueError("Schreibe zuerst deinen Vor- und Nachnamen in das Feld.")
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr(LABEL, json.dumps({"format": 1, "name": pupil}))
        for path in sorted([*folder.glob("*.ipynb"), *folder.glob("[!.]*/*.ipynb")]):
            archive.write(path, path.relative_to(folder).as_posix())
    return f"{stem}.zip", buffer.getvalue()


def _has_work(data: bytes, lesson: str) -> bool:
    exercises = [exercise for exercise in EXERCISES.values() if exercise.lesson == lesson]
    try:
        return any(find_answer(read_cells(data), e.id, e.function).attempted for e in exercises)
    except Unreadable:
        return True  # it may hold anything, so it stays


def restore(folder: Path, data: bytes) -> list[str]:
    """Write the notebooks of a hand-in back, and say what happened to each."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = [entry for entry in archive.infolist() if entry.filename.endswith(".ipynb")]
            if sum(entry.file_size for entry in entries) > MOST_BYTES:
                raise ValueError("Diese ZIP-Datei ist zu gross für eine Abgabe.")
            files = {PurePosixPath(entry.filename.replace("\\", "/")).name: archive.read(entry) for entry in entries}
    except (zipfile.BadZipFile, RuntimeError, EOFError):
        raise ValueError("Das ist keine lesbare ZIP-Datei. Wähle die Datei, die du abgegeben hast.") from None
    lessons = {PurePosixPath(e.lesson).name + ".ipynb": e.lesson for e in EXERCISES.values()}
    report = []
    for name, content in files.items():
        path = folder / (f"{lessons[name]}.ipynb" if name in lessons else re.sub(r"[^\w .()-]", "_", name))
        if name.startswith(".") or name in lessons and not _has_work(content, lessons[name]):
            continue
        if name not in lessons and (path.exists() or any(folder.glob(f"*/{path.name}"))):
            continue  # a notebook without exercises that is there anyway
        if path.exists() and _wording(path.read_bytes()) == _wording(content):
            report.append(f"{name} ist schon auf diesem Stand.")
            continue
        target, number = path, 1
        while target.exists() and (target != path or _has_work(path.read_bytes(), lessons[name])):
            target, number = path.with_stem(f"{path.stem}_aus_abgabe_{number}"), number + 1
        target.parent.mkdir(exist_ok=True)
        target.write_bytes(content)
        beside = f"{name} enthält schon Arbeit und bleibt. Die abgegebene Fassung liegt daneben: {target.name}"
        report.append(f"{name} ist wiederhergestellt." if target == path else beside)
    return report or ["In dieser ZIP-Datei ist keine bearbeitete Lektion."]


def _wording(data: bytes) -> object:
    """What a notebook says, apart from its outputs."""
    try:
        return read_cells(data)
    except Unreadable:
        return data
