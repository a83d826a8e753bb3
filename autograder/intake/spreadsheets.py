"""Reads a CSV or Excel file as Excel really saves it."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable
from pathlib import Path

from mastermind_kurs.language import tr
from mastermind_kurs.source.notebooks import Unreadable

from ..files import Refusal
from .text import text_of

Rows = list[list[str]]
MOST_BYTES = 20 * 2**20
MOST_ROWS = 10_000
_END = "Ende"


def heading(text: str) -> str:
    """A column's title, for comparing."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFC", text).casefold())


def read_sheets(path: Path, has_titles: Callable[[Rows], bool] = lambda rows: False) -> list[Rows]:
    """`has_titles` recognises a CSV file that was split at the right delimiter."""
    if not path.is_file():
        raise Refusal(tr("Die Datei «{path}» gibt es nicht.", path=path))
    if path.stat().st_size > MOST_BYTES:
        raise Refusal(
            tr(
                "{name} ist grösser als {most} MB und wohl keine Liste einer Klasse.",
                name=path.name,
                most=MOST_BYTES >> 20,
            )
        )
    data = path.read_bytes()
    return _excel(data, path.name) if data.startswith(b"PK") else [_csv(data, path.name, has_titles)[0]]


def without_rows(data: bytes, file: str, choose: Callable[[Rows], set[int]]) -> bytes:
    """The very same bytes if `choose` gives the index of no row."""
    if not data.startswith(b"PK"):
        rows, delimiter = _csv(data, file, lambda rows: False)
        gone, text = choose(rows), io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(row for n, row in enumerate(rows) if n not in gone)
        return text.getvalue().encode("utf-8-sig") if gone else data
    import openpyxl

    if not any(chosen := list(map(choose, _excel(data, file, hidden_too=True)))):
        return data
    book = openpyxl.load_workbook(io.BytesIO(data))
    for sheet, gone in zip(book.worksheets, chosen, strict=True):
        for cell in (cell for index in gone for cell in sheet[index + 1] if cell.value is not None):
            cell.value = cell.hyperlink = cell.comment = None  # deleting the row would break the formulas below it
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def _csv(data: bytes, file: str, has_titles: Callable[[Rows], bool]) -> tuple[Rows, str]:
    """With its delimiter."""
    try:
        text = re.sub(r'\A"?sep=.*\n', "", text_of(data))
    except Unreadable:
        raise Refusal(
            tr("{file} lässt sich nicht lesen. Speichere die Liste als .xlsx oder .csv.", file=file)
        ) from None
    if garbled := re.search(r"\w*[A-Za-z][ŠŸŽ][a-z]+", text):  # ä, ü and é, as Excel for the Mac saves a plain CSV
        raise Refusal(
            tr(
                "In {file} steht «{garbled}». Speichere die Liste als «CSV UTF-8» oder als .xlsx.",
                file=file,
                garbled=garbled[0],
            )
        )
    csv.field_size_limit(MOST_BYTES)  # a pupil's online text is one cell
    # A quotation mark that is never closed would swallow all the rows below it, and this last one too.
    tables = [
        (
            list(csv.reader(io.StringIO(text.rstrip("\n") + f"\n{_END}"), delimiter=delimiter, skipinitialspace=True)),
            delimiter,
        )
        for delimiter in ";\t|,"
    ]
    # The delimiter is the one that splits the most lines; a comma may be part of "Meier, Anna".
    rows, delimiter = max(tables, key=lambda table: (has_titles(table[0]), sum(len(row) > 1 for row in table[0])))
    if rows.pop() != [_END]:
        raise Refusal(
            tr("In {file} fehlt in Zeile {line} ein schliessendes Anführungszeichen.", file=file, line=len(rows) + 1)
        )
    return rows, delimiter


def _excel(data: bytes, file: str, hidden_too: bool = False) -> list[Rows]:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = []
            for sheet in book.worksheets:
                if hidden_too or sheet.sheet_state == "visible":
                    sheet.reset_dimensions()
                    rows = sheet.iter_rows(max_row=MOST_ROWS, values_only=True)
                    sheets.append([["" if cell is None else str(cell) for cell in row] for row in rows])
            return sheets
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise
        raise Refusal(
            tr("{file} ist keine lesbare Excel-Datei. Speichere die Liste als .xlsx oder .csv.", file=file)
        ) from None
