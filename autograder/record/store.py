"""The file that holds a class's record: numbered facts, only ever added to, and their content by hash."""

import json
import re
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, Self, TypeVar, get_args

from mastermind_kurs.language import Phrase, quoted, tr

from ..files import Refusal, digest, rename
from ..model.plain import UNFIT, plain, typed
from .history import Entry, Fact, History

T = TypeVar("T")
Rows = dict[int, tuple[str, str, str]]  # time, kind and fact as they are stored, by the entry's number

STATE, CACHE = ".mastermind", "cache"
RECORD, SPARE = "record.db", "record_sicherung.db"
FORMAT = 1
_KINDS = {kind.__name__: kind for kind in get_args(Fact)}  # so renaming one of these classes needs a migration
_UNREADABLE = Phrase("Die Akte der Klasse «{path}» ist beschädigt ({cause}).")
_SCHEMA = f"""
CREATE TABLE entry (number INTEGER PRIMARY KEY AUTOINCREMENT, time TEXT, kind TEXT, fact TEXT);
CREATE TABLE content (hash TEXT PRIMARY KEY, data BLOB);
PRAGMA user_version = {FORMAT};
"""


class Damaged(Refusal):
    pass


def newer_version(folder: Path) -> Refusal:
    return Refusal(
        tr("«{folder}» stammt von einer neueren Version des Kurses. Bitte aktualisiere den Kurs.", folder=folder)
    )


def damaged(path: Path, finding: Phrase, **fields: object) -> Refusal:
    way_back = tr("Hole den ganzen Ordner aus einer Sicherung, oder bewerte die Abgaben in einen neuen Ordner.")
    if (spare := path.with_name(SPARE)).is_file():
        way_back = tr(
            "Kopiere «{spare}» an ihre Stelle, unter dem Namen «{record}». Das ist der letzte heile Stand.",
            spare=spare,
            record=RECORD,
        )
    return Damaged(f"{finding.format(path=path, **fields)} {way_back}")


def _loaded(text: str | bytes, kind: type[T]) -> T:
    """JSON can hold half an emoji, but no file, page or database that the text goes on to."""
    whole = re.sub("[\ud800-\udfff]", "\ufffd", json.dumps(json.loads(text), ensure_ascii=False))
    return typed(json.loads(whole), kind)


def _rows(db: sqlite3.Connection) -> Rows:
    return {row[0]: row[1:] for row in db.execute("SELECT * FROM entry ORDER BY number")}


def rows_at(path: Path) -> Rows:
    """Empty if the file is no record."""
    try:
        with closing(sqlite3.connect(path)) as db:
            return _rows(db)
    except sqlite3.DatabaseError as error:
        if cause := passing_cause(error, quoted(path)):
            raise Refusal(cause) from None
        return {}


def lacks(ours: Rows, theirs: Rows) -> bool:
    """Whether they have an entry that we have not. Erasing a pupil changes and deletes those before it."""
    erased = max((number for number, row in ours.items() if row[1] == "Erased"), default=0)
    return any(row[:2] != ours.get(n, row)[:2] if n < erased else row != ours.get(n) for n, row in theirs.items())


def create(path: Path) -> None:
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"BEGIN; {_SCHEMA} COMMIT;")


class Store:
    def __init__(self, path: Path) -> None:
        self.path, self._pending = path, dict[str, bytes]()
        if not path.is_file():
            raise damaged(path, Phrase("Die Akte der Klasse «{path}» fehlt."))
        if not path.stat().st_size:
            raise damaged(path, Phrase("Die Akte der Klasse «{path}» ist leer."))
        with self._explained():
            self._db = sqlite3.connect(path)
        try:
            with self._explained():
                self._read()
        except Refusal:
            self._db.close()
            raise

    def _read(self) -> None:
        if self._db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise newer_version(self.path.parents[1])
        if self._db.execute("PRAGMA quick_check").fetchone()[0] != "ok":
            raise damaged(self.path, Phrase("Die Akte der Klasse «{path}» ist beschädigt."))
        entries = []
        for number, (time, kind, fact) in self.rows().items():
            if kind not in _KINDS:
                raise newer_version(self.path.parents[1])
            entries.append(Entry(number, time, _loaded(fact, _KINDS[kind])))
        self.history = History(entries)

    def rows(self) -> Rows:
        return _rows(self._db)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if cause := passing_cause(error, tr("Die Akte der Klasse «{path}»", path=self.path)):
                raise Refusal(" ".join([cause, tr("Was darin steht, bleibt erhalten.")])) from None
            raise damaged(self.path, _UNREADABLE, cause=error) from None
        except (*UNFIT, zlib.error):
            raise damaged(self.path, _UNREADABLE, cause=tr("ein Eintrag ist unlesbar")) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def copy_to_spare(self) -> None:
        spare, draft = self.path.with_name(SPARE), self.path.with_name(f"{SPARE}.tmp")
        draft.unlink(missing_ok=True)
        with self._explained(), closing(sqlite3.connect(draft)) as copy:
            self._db.backup(copy)
        rename(draft, spare)

    def keep(self, record: object, hash: str = "") -> str:
        """Returns the hash by which a fact can refer to it. It is stored together with the next facts."""
        text = json.dumps(plain(record))
        hash = hash or digest(text)
        self._pending[hash] = zlib.compress(text.encode())
        return hash

    def has(self, hash: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM content WHERE hash = ?", [hash]).fetchone())

    def load(self, hash: str, kind: type[T]) -> T:
        with self._explained():
            data = self._pending.get(hash)
            if data is None:
                (data,) = self._db.execute("SELECT data FROM content WHERE hash = ?", [hash]).fetchone()
            return _loaded(zlib.decompress(data), kind)

    def add(self, *facts: Fact) -> None:
        """All of them, or none."""
        if not facts:
            return
        time, added = datetime.now().astimezone().isoformat(timespec="seconds"), list[Entry[Any]]()
        with self._explained(), self._db:
            self._store_pending()
            for fact in facts:
                row = time, type(fact).__name__, json.dumps(plain(fact))
                cursor = self._db.execute("INSERT INTO entry (time, kind, fact) VALUES (?, ?, ?)", row)
                added.append(Entry(cursor.lastrowid or 0, time, _loaded(row[2], type(fact))))
        self._pending.clear()
        self.history = History([*self.history.entries, *added])

    def _store_pending(self) -> None:
        self._db.executemany("INSERT OR IGNORE INTO content VALUES (?, ?)", self._pending.items())

    def rewrite(self, facts: Mapping[int, Fact | None], content_in_use: set[str]) -> None:
        """Replace or delete entries by number, and leave no trace of them. Only erasing a pupil may do this."""
        with self._explained():
            with self._db:
                self._store_pending()
                for number, fact in facts.items():
                    if fact is None:
                        self._db.execute("DELETE FROM entry WHERE number = ?", [number])
                    else:
                        row = json.dumps(plain(fact)), number
                        self._db.execute("UPDATE entry SET fact = ? WHERE number = ?", row)
                unused = [row for row in self._db.execute("SELECT hash FROM content") if row[0] not in content_in_use]
                self._db.executemany("DELETE FROM content WHERE hash = ?", unused)
            self._pending.clear()
            self._db.execute("VACUUM")
            self._read()


def passing_cause(error: BaseException, file: str) -> str:
    """Why SQLite could not use a file that is itself intact; empty if it is not. `file` is how to call it."""
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return tr(
            "{file} ist gesperrt. Schliesse das Programm, das sie offen hat, und versuche es nochmals.", file=file
        )
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return tr("{file} lässt sich nicht schreiben. Ist die Festplatte voll oder das Laufwerk getrennt?", file=file)
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        return tr("{file} lässt sich nicht öffnen oder ist schreibgeschützt.", file=file)
    return ""
