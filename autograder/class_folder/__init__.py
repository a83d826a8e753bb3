"""Opens a class's folder: alone, in today's format, and as an nbgrader course."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from mastermind_kurs.language import language, speaking, tr

from ..files import Refusal, read_json, rename, write_json
from ..formgrader.folders import SUBMITTED
from ..model.editions import choose_language, chosen_language, language_of
from ..model.plain import UNFIT, typed
from ..record import solutions
from ..record.history import History
from ..record.store import RECORD, SPARE, STATE, Store, create, newer_version
from . import migration
from .newest import keep_spare, must_be_newest

# Format 1 kept everything in this file. Now it only holds the number, which makes the first release keep its hands off.
REGISTER = "register.json"
FORMAT = 2


@contextmanager
def opened(folder: Path, may_adopt: bool = False) -> Iterator[Store]:
    """With `may_adopt`, the folder may be an nbgrader course that has collected hand-ins.

    The block speaks the class's language. A new class gets the one that is being spoken.
    """
    with speaking(language() if is_new(folder) else language_of(folder)), _opened(folder, may_adopt) as store:
        yield store


def is_new(folder: Path) -> bool:
    return not chosen_language(folder) and not any(os.path.exists(folder / part) for part in (STATE, "solutions"))  # noqa: PTH110


@contextmanager
def _opened(folder: Path, may_adopt: bool) -> Iterator[Store]:
    if not (folder / STATE).is_dir() and (folder / SUBMITTED).exists() and not may_adopt:
        raise Refusal(
            tr(
                "«{folder}» enthält schon Abgaben in {submitted}/. Gehören sie zu diesem Kurs? Dann bewerte zuerst "
                "sie: mastermind grade {submitted} --out . (in jenem Ordner). Wähle sonst einen neuen Ordner.",
                folder=folder,
                submitted=SUBMITTED,
            )
        )
    try:
        if is_new(folder):
            choose_language(folder, language())
        (folder / STATE).mkdir(parents=True, exist_ok=True)
        (folder / ".lock").open("a").close()
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise
        raise Refusal(
            tr(
                "Der Ordner «{folder}» ist schreibgeschützt. Hebe den Schutz auf, oder arbeite in einer Kopie des "
                "Ordners.",
                folder=folder,
            )
        ) from None
    lock = FileLock(folder / ".lock", timeout=0)  # the system releases it if the process is killed
    try:
        lock.acquire()
    except Timeout:
        raise Refusal(
            tr("In «{folder}» läuft schon eine Bewertung. Warte, bis sie fertig ist.", folder=folder)
        ) from None
    try:
        if not (folder / STATE / RECORD).exists() and not (folder / STATE / SPARE).exists():
            _begin(folder)
        with Store(folder / STATE / RECORD) as store:
            must_be_newest(folder, store)
            write_json(folder / STATE / REGISTER, {"format": FORMAT})
            solutions.provide(folder, store)
            try:
                yield store
            except BaseException:
                with suppress(Refusal, OSError):  # the first error says more
                    keep_spare(folder, store)
                raise
            keep_spare(folder, store)
    finally:
        lock.release()


def history_of(folder: Path) -> History:
    """Writes nothing, unless the folder has yet to be migrated."""
    must_exist(folder)
    with Store(path) if (path := folder / STATE / RECORD).exists() else opened(folder) as store:
        must_be_newest(folder, store)
        return store.history


def must_exist(folder: Path) -> None:
    if not (folder / STATE).is_dir():
        raise Refusal(
            tr("«{folder}» ist kein Ordner einer Klasse. Gib den Ordner an, in den du bewertet hast.", folder=folder)
        )


def _begin(folder: Path) -> None:
    """The record appears whole or not at all, so an interrupted migration simply starts again."""
    old = _old_register(folder)
    create(draft := folder / STATE / f"{RECORD}.tmp")
    if old:
        migration.back_up(folder)
        with Store(draft) as store:
            migration.migrate(folder, old, store)
    rename(draft, folder / STATE / RECORD)


def _old_register(folder: Path) -> migration.OldRegister | None:
    path = folder / STATE / REGISTER
    way_back = tr("Hole sie aus einer Sicherung, oder bewerte die Abgaben in einen neuen Ordner.")
    if not path.exists():
        if (folder / "results.json").exists():
            raise Refusal(
                tr("Die Akte der Klasse fehlt in «{parent}». {way_back}", parent=path.parent, way_back=way_back)
            )
        return None
    data = read_json(path, None)
    try:
        if data["format"] > FORMAT:
            raise newer_version(folder)
        if data["format"] == FORMAT:
            raise Refusal(
                tr("Die Akte der Klasse «{record}» fehlt. {way_back}", record=path.with_name(RECORD), way_back=way_back)
            )
        return typed(data, migration.OldRegister)
    except UNFIT:
        raise Refusal(
            tr(
                "Die Datei «{path}» ist beschädigt: Ihr fehlen Angaben zur Klasse. {way_back}",
                path=path,
                way_back=way_back,
            )
        ) from None
