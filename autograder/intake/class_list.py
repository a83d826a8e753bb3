"""Reads a class list. A row is a pupil or evidently none; any other is refused, with its number."""

import re
import unicodedata
from pathlib import Path

from mastermind_kurs.language import tr

from ..files import UNFIT_CHARACTER, Refusal
from ..model.round import Listed
from .spreadsheets import Rows, heading, read_sheets

_FIRST = re.compile(r"vornamen?|vornames|rufname|firstnames?|givennames?|forenames?|prénom|nome")
_LAST = re.compile(r"nachnamen?|familienname|lastname|surname|familyname|nom|cognome")
_FULL = re.compile(r"name|namen|vollständigername|fullname|namevorname|vornamen(ach)?name|nachnamevorname|vornamename"
                   r"|schüler(in|innen)?|schülerinschüler|studentin|lernende[r]?|teilnehmer(in)?"
                   r"|(student|pupil|learner)(s|name)?|(last|sur)namefirstname|firstname(last|sur)name")  # fmt: skip
_LOGIN = re.compile(r"login|benutzername|anmeldename|username|kürzel|email(adresse|address)?|mail")
_TITLES = _FIRST, _LAST, _FULL, _LOGIN
# Such a word may be a surname too, so it makes a note only where no first name follows.
_NOTE = re.compile(
    r"(total|summe|gesamt|anzahl|durchschnitt|mittelwert|stand|klasse|klassenliste|gruppe|seite"
    r"|average|class( list)?|group|page)\b",
    re.IGNORECASE,
)
_EXCEL_ERROR = re.compile(r"#[A-ZÄÖÜ/0]+[!?]?")  # what is left of a broken formula: #BEZUG!, #NV
_DOUBTFUL = re.compile(rf"\d\D|[:@]|^\W*\?|{_EXCEL_ERROR.pattern}")  # "Luca 2" is a name, and "am 3. Mai" none


def read_class_list(path: Path) -> list[Listed]:
    sheets = [[list(map(_tidy, row)) for row in rows] for rows in read_sheets(path)]
    titled = [rows for rows in sheets if _titles_at(rows) is not None]
    found = [names for rows in titled or sheets if (names := _pupils(rows, path.name))]
    if any(names != found[0] for names in found):
        raise Refusal(
            tr(
                "{name} hat mehrere Blätter mit Namen. Speichere das Blatt dieser Klasse als eigene Datei.",
                name=path.name,
            )
        )
    if found:
        return found[0]
    if titled:
        raise Refusal(tr("In {name} stehen nur die Titel der Spalten und keine Namen.", name=path.name))
    raise Refusal(
        tr(
            "In {name} sind keine Namen zu erkennen. Nenne die Spalten «Vorname» und «Nachname» oder «Name».",
            name=path.name,
        )
    )


def _tidy(cell: str) -> str:
    return " ".join(UNFIT_CHARACTER.sub(" ", unicodedata.normalize("NFC", cell)).split())


def _is_title(text: str) -> bool:
    return any(pattern.fullmatch(heading(text)) for pattern in _TITLES)


def _columns(titles: list[str]) -> tuple[list[int], int | None]:
    """Those of the name, with the first name first, and that of the login."""
    first, last, full, login = (
        next((n for n, title in enumerate(titles) if pattern.fullmatch(heading(title))), None) for pattern in _TITLES
    )
    name = [last if full is None else full] if first is None else [first, full if last is None else last]
    return [n for n in name if n is not None], login


def _titles_at(rows: Rows) -> int | None:
    """The list's own heading may read like a column's title, but the row of titles has more of them, or comes later."""
    ranks = {n: (len(_columns(row)[0]), sum(map(bool, row))) for n, row in enumerate(rows[:30]) if _columns(row)[0]}
    return max(ranks, key=lambda n: ranks[n], default=None)


def _pupils(rows: Rows, file: str) -> list[Listed]:
    start = _titles_at(rows)
    if start is None:  # then the names must be all the text that there is
        titles, body = [], [[cell for cell in row if re.search(r"[^\W\d]{2}", cell)] for row in rows]
        columns, login_at = list(range(max(map(len, body), default=0))), None
        if len(columns) not in (1, 2):
            return []
    else:
        titles, body = rows[start], [[]] * (start + 1) + rows[start + 1 :]
        columns, login_at = _columns(titles)
        if any(titles.count(titles[n]) > 1 for n in columns):
            raise Refusal(
                tr("In {file} stehen mehrere Listen nebeneinander. Speichere die dieser Klasse allein.", file=file)
            )
    has_full_names = any(" " in cell for row in body for cell in row)
    listed, fewest_cells, is_apart = list[Listed](), 0, False
    for number, row in enumerate(body, 1):
        cells, filled = dict(enumerate(row)), list(filter(None, row))
        # A comma in the only column may have been taken for the delimiter.
        parts = [", ".join(filled)] if len(titles) == 1 else [cells.get(n, "") for n in columns]
        login = _EXCEL_ERROR.sub("", cells.get(-1 if login_at is None else login_at, "")).partition("@")[0]
        name = " ".join(parts).strip()
        is_apart |= bool(listed) and not filled
        has_login = any(map(str.isalpha, login))
        if row == titles or all(map(_is_title, filled)) or not (has_login or re.search(r"[^\W\d]|\?", name)):
            continue
        text = name if len(parts) == 1 else " ".join(cells.get(n, "") for n in sorted(columns)).strip()
        # In a list of surnames, "Stand" alone may be either.
        is_either = _NOTE.fullmatch(text) and len(parts) == 1 and not has_full_names and not has_login
        if _is_note(text) and not has_login and not is_either:
            continue
        is_half = not all(parts) and not (name and (login or filled[0].rstrip(".").isdecimal()))
        is_footer = is_apart and len(filled) < fewest_cells
        is_heading = not titles and not listed and " " not in name and has_full_names
        is_no_name = _is_title(name) or _DOUBTFUL.search(name.rstrip("0123456789"))
        if is_either or is_half or is_footer or is_heading or is_no_name:
            raise Refusal(
                tr(
                    "In {file} ist unklar, ob Zeile {number} eine Person ist: «{row}». "
                    "Schreibe dort nur den Namen, so wie in den anderen Zeilen, oder lösche die Zeile.",
                    file=file,
                    number=number,
                    row="; ".join(filled)[:80],
                )
            )
        fewest_cells, is_apart = min(fewest_cells or len(filled), len(filled)), False
        listed.append(Listed(name, login))
    return listed


def _is_note(text: str) -> bool:
    """Like "Lehrperson: E. Roth", "Total Lernende" and "Stand 3. Mai", and unlike "Stand Eva"."""
    if note := _NOTE.match(text):
        rest = text[note.end() :]
        return bool(re.match(r":|\W*(\d|\w+ \d{4}$|$)", rest)) or _is_title(re.sub(r"\d", "", rest))
    return bool(re.match(r"\w+:", text))
