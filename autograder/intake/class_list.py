"""Reads a class list."""

import re
import unicodedata
from pathlib import Path

from ..files import Refusal
from ..model.round import Listed
from .spreadsheets import Rows, heading, read_sheets

_FIRST = re.compile(r"vornamen?|rufname|firstname|givenname|prénom")
_LAST = re.compile(r"nachnamen?|familienname|lastname|surname|familyname|nom")
_FULL = re.compile(r"name|namen|vollständigername|fullname|namevorname|vornamen(ach)?name|nachnamevorname|vornamename"
                   r"|schüler(in|innen)?|schülerinschüler|student(in)?|lernende[r]?|teilnehmer(in)?")  # fmt: skip
_LOGIN = re.compile(r"login|benutzername|anmeldename|username|kürzel|email(adresse|address)?|mail")
_SUMMARY = re.compile(r"(total|summe|gesamt|anzahl|durchschnitt|mittelwert|stand)\b|#", re.IGNORECASE)


def read_class_list(path: Path) -> list[Listed]:
    sheets = [
        [[" ".join(unicodedata.normalize("NFC", c).split()) for c in row] for row in rows] for rows in read_sheets(path)
    ]
    found = [names for rows in sheets if (names := _with_headings(rows))]
    if len(found) > 1 and any(names != found[0] for names in found):
        raise Refusal(f"{path.name} hat mehrere Blätter mit Namen. Speichere das Blatt dieser Klasse als eigene Datei.")
    if not found and any(_is_only_titles(rows) for rows in sheets[:1]):
        raise Refusal(f"In {path.name} stehen nur die Titel der Spalten und keine Namen.")
    if names := found[0] if found else _without_headings(sheets[0] if sheets else []):
        return names
    raise Refusal(
        f"In {path.name} sind keine Namen zu erkennen. Nenne die Spalten «Vorname» und «Nachname» oder «Name»."
    )


def _is_only_titles(rows: Rows) -> bool:
    titles = [heading(cell) for row in rows for cell in row if cell]
    return bool(titles) and all(any(one.fullmatch(title) for one in (_FIRST, _LAST, _FULL, _LOGIN)) for title in titles)


def _with_headings(rows: Rows) -> list[Listed]:
    for number, titles in enumerate(rows[:30]):
        first, last, full, login = (
            next((n for n, title in enumerate(titles) if pattern.fullmatch(heading(title))), None)
            for pattern in (_FIRST, _LAST, _FULL, _LOGIN)
        )
        surname = full if last is None else last
        columns = [
            n for n in ([first, surname] if first is not None else [last if full is None else full]) if n is not None
        ]
        if not columns:
            continue
        listed = []
        for row in rows[number + 1 :]:
            cells = dict(enumerate(row))
            # A comma in the only column may have been taken for the delimiter.
            name = (
                ", ".join(filter(None, row))
                if len(titles) == 1
                else " ".join(cells.get(n, "") for n in columns).strip()
            )
            is_summary = _SUMMARY.match(next(filter(None, row), ""))
            if any(map(str.isalpha, name)) and row != titles and not is_summary:
                listed.append(Listed(name, cells.get(-1 if login is None else login, "").partition("@")[0]))
        return listed
    return []


def _without_headings(rows: Rows) -> list[Listed]:
    """One or two columns of names and nothing else, apart from numbers."""
    texts = [cells for row in rows if (cells := [cell for cell in row if re.search(r"[^\W\d]{2}", cell)])]
    plain = all(not re.search(r"[\d@:]", cell) for cells in texts for cell in cells)
    return [Listed(" ".join(cells)) for cells in texts] if plain and {len(c) for c in texts} in ({1}, {2}) else []
