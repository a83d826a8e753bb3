"""Writing files so that nothing is lost."""

import errno
import hashlib
import json
import os
import re
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from mastermind_kurs.language import tr

_PAUSES = (0.02, 0.1, 0.3, 0.6)  # seconds before each further try to replace a file
_LONG_FOR_WINDOWS = 240  # it allows 247 characters for a folder and 259 for a file, whose draft has a longer name
# Control characters, half an emoji, and Unicode's two non-characters. XML, and so Excel, allows none of them.
UNFIT_CHARACTER = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Refusal(Exception):
    """Something that the user has to change. The message says what."""


def _true_errno(error: OSError) -> int:
    """Windows reports a path that is too long as one that does not exist."""
    if sys.platform == "win32" and error.errno == errno.ENOENT and error.filename:
        return errno.ENAMETOOLONG if len(str(Path(error.filename).absolute())) > _LONG_FOR_WINDOWS else errno.ENOENT
    return error.errno or 0


def explain_os_error(error: OSError) -> str:
    causes = {
        errno.ENOSPC: tr("Die Festplatte ist voll."),
        errno.EACCES: tr(
            "Der Zugriff ist gesperrt. Ist die Datei noch in einem anderen Programm offen, etwa in Excel?"
        ),
        errno.EPERM: tr("Das System erlaubt den Zugriff nicht. Ist die Datei oder ihr Ordner schreibgeschützt?"),
        errno.EROFS: tr("Das Laufwerk ist schreibgeschützt."),
        errno.EEXIST: tr("Dort liegt schon eine Datei, wo ein Ordner sein müsste."),
        errno.ENOTDIR: tr("Dort liegt schon eine Datei, wo ein Ordner sein müsste."),
        errno.EISDIR: tr("Das ist ein Ordner und keine Datei."),
        errno.EADDRINUSE: tr("Dieser Port ist besetzt. Wähle mit --port einen anderen."),
        errno.ENAMETOOLONG: tr("Der Pfad ist zu lang. Wähle einen Ordner, der weiter oben liegt oder kürzer heisst."),
    }
    cause = causes.get(_true_errno(error), tr("Das System meldet: {strerror}.", strerror=error.strerror or error))
    where = tr("«{filename}»: ", filename=error.filename) if error.filename else ""
    return tr("{where}{cause} Was schon da war, bleibt erhalten.", where=where, cause=cause)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def rename(draft: Path, path: Path) -> None:
    """Windows refuses while either file is open, and virus scanners and OneDrive open each new file for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def write(path: Path, content: bytes | str) -> None:
    """Replace a file whole or not at all, and leave it alone if it already says the same."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.getpid()}-{threading.get_ident()}.tmp")
    try:
        draft.write_bytes(data)
        rename(draft, path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_together(files: Mapping[Path, bytes | None]) -> None:
    """Replace all of these in their order, or none. None deletes a file."""
    before = {path: path.read_bytes() if path.is_file() else None for path in files}
    changed = [path for path, content in files.items() if content != before[path]]
    drafts = {path: path.with_name(f".{path.name}.tmp") for path in changed}
    done, path = [], Path()
    try:
        for path in changed:  # a full disk shows before anything is replaced
            if (content := files[path]) is not None:
                path.parent.mkdir(parents=True, exist_ok=True)
                drafts[path].write_bytes(content)
        for path in changed:
            if files[path] is None:
                path.unlink()
            else:
                rename(drafts[path], path)
            done.append(path)
    except OSError as error:
        for replaced in done:
            if (content := before[replaced]) is None:
                replaced.unlink()
            else:
                write(replaced, content)
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def write_json(path: Path, data: object) -> None:
    write(path, json.dumps(data, ensure_ascii=False, indent=1) + "\n")


def read_json(path: Path, default: Any) -> Any:
    try:
        return json.loads(path.read_text(encoding="utf-8"))
    except FileNotFoundError:
        return default
    except ValueError:
        raise Refusal(
            tr(
                "Die Datei {path} ist beschädigt. Hole sie aus einer Sicherung oder wähle einen neuen Ordner.",
                path=path,
            )
        ) from None


def visible_files(folder: Path) -> dict[str, Path]:
    """By relative path, without hidden files and caches."""
    found = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {name: path for name, path in found.items() if not any(p.startswith((".", "__py")) for p in name.split("/"))}


def update_copy(source: Path, target: Path, restore: bool = True) -> list[str]:
    """Bring a copy up to date, except where its owner changed it. Returns the files that changed on both sides.

    Without `restore`, deleting a file counts as changing it.
    """
    record = target / ".originale.json"
    copied: dict[str, str] = read_json(record, {})
    conflicts = []
    for name, path in visible_files(source).items():
        data, mine = path.read_bytes(), target / name
        fresh = hashlib.sha256(data).hexdigest()
        if name in copied and not restore and not mine.exists():
            continue
        if not mine.exists() or hashlib.sha256(mine.read_bytes()).hexdigest() in (copied.get(name), fresh):
            write(mine, data)
            copied[name] = fresh
        elif copied.get(name) != fresh:
            conflicts.append(name)
    write_json(record, copied)
    return conflicts
