"""Stops if the record is not the class's latest, as when a sync client has put an older one in its place."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from mastermind_kurs.language import quoted, tr, tr_count

from ..files import Refusal, read_json, write_json
from ..record.chronicle import moment
from ..record.store import RECORD, SPARE, STATE, Damaged, Rows, Store, lacks, rows_at

_LAST_ENTRY = ".stand.json"  # beside the reports, so that it stays if all of STATE is rolled back


def keep_spare(folder: Path, store: Store) -> None:
    """Then the note, so that a restored spare is never behind it."""
    spare = folder / STATE / SPARE
    if not spare.exists() or rows_at(spare) != store.rows():
        must_be_newest(folder, store)  # a sync client may have brought a newer spare meanwhile
        store.copy_to_spare()
    for last in store.history.entries[-1:]:
        write_json(folder / _LAST_ENTRY, [last.number, last.time])


def copies_of_the_record(folder: Path) -> list[Path]:
    """Each sync client names a conflict copy in its own way, so these are all the files that could be one."""
    paths = {*folder.glob(f"{STATE}*/*"), *folder.glob("*record*.db*")} - {folder / STATE / RECORD}
    return sorted(path for path in paths if path.is_file() and not path.name.endswith("-journal"))


def must_be_newest(folder: Path, store: Store) -> None:
    ours, newer = store.rows(), dict[Path, Rows]()
    for path in copies_of_the_record(folder):
        if lacks(ours, rows := rows_at(path)):
            with suppress(Damaged), Store(path):  # a damaged one is no way to go on
                newer[path] = rows
    ahead, last = list(newer), list[Any]()
    with suppress(Refusal):  # a damaged note tells nothing, and is written anew
        last = read_json(folder / _LAST_ENTRY, [])
    if last and not _has(ours, last):
        ahead.append(folder / _LAST_ENTRY)
    if not ahead:
        return

    def names(paths: list[Path]) -> str:
        *others, final = (quoted(path.relative_to(folder)) for path in paths)
        return tr(" und ").join([", ".join(others), final]) if others else final

    lines = [
        tr(
            "Die Akte «{path}» ({as_of}) ist nicht der neuste Stand der Klasse. Wahrscheinlich hat OneDrive "
            "oder ein ähnlicher Dienst sie ersetzt. Es wurde nichts verändert.",
            path=store.path,
            as_of=_as_of(ours),
        )
    ]
    if newer:
        best = max(newer, key=lambda path: (_last_time(newer[path]), len(newer[path]), path.name != SPARE))
        others = [path for path in copies_of_the_record(folder) if lacks(newer[best], rows_at(path))]
        others += [folder / _LAST_ENTRY] if last and not _has(newer[best], last) else []
        lines.append(
            tr("In {file} ({as_of}) stehen Einträge, die ihr fehlen.", file=names([best]), as_of=_as_of(newer[best]))
        )
        if lacks(newer[best], ours):
            lines.append(
                tr("In beiden wurde weitergearbeitet. Was nur in der anderen steht, musst du nachher wiederholen.")
            )
        lines.append(
            tr(
                "So arbeitest du mit {newest} weiter: Lösche {others}. "
                "Nenne dann {newest} in «{name}» um; die Datei gehört in den Ordner «{folder}».",
                newest=names([best]),
                others=names([store.path, *others]),
                name=RECORD,
                folder=STATE,
            )
        )
    else:
        lines.append(
            tr(
                "Die Berichte stammen von einer neueren Akte. So bekommst du diese zurück: Warte, bis der Dienst "
                "alles abgeglichen hat, oder stelle dort im Versionsverlauf die neuste «{record}» wieder her.",
                record=RECORD,
            )
        )
    lines.append(
        tr("So bleibst du bei der jetzigen Akte und verzichtest auf das Neuere: Lösche {files}.", files=names(ahead))
    )
    lines.append(
        tr("Bewerte danach nochmals. Auf dem Mac zeigt Cmd+Shift+Punkt die Namen, die mit einem Punkt beginnen.")
    )
    raise Refusal("\n".join(lines))


def _has(rows: Rows, entry: list[Any]) -> bool:
    """An erasure after the entry may have deleted it."""
    return any([n, time] == entry or kind == "Erased" and n > entry[0] for n, (time, kind, _) in rows.items())


def _last_time(rows: Rows) -> datetime:
    return datetime.fromisoformat(rows[max(rows)][0])


def _as_of(rows: Rows) -> str:
    if not rows:
        return tr("noch leer")
    time = moment(rows[max(rows)][0])
    return tr_count("Stand {time}, {count} Einträge", "Stand {time}, {count} Einträge", len(rows), time=time)
