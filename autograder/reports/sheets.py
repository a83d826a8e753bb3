"""`noten.xlsx` and `noten.csv`."""

import csv
import io
import re
from typing import Any

from .wording import INVENTED, number, remark


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running a CSV cell as a formula."""
    return f"'{cell}" if re.match(r"\s*[=+@]|\s*-.|[\t\r]", cell) else cell


def _rows(results: dict[str, Any], bonus: bool) -> list[list[Any]]:
    ids = [exercise["id"] for exercise in results["exercises"] if exercise["bonus"] == bonus]
    rows = [
        [
            "Name",
            "ID",
            *(["Bonuspunkte", "Maximum"] if bonus else ["Punkte", "Maximum", "Note", "Bemerkung"]),
            *ids,
            "Kommentar",
        ]
    ]
    for student in results["students"]:
        entries = {id: student["exercises"].get(id, {}) for id in ids}
        note = ", ".join(filter(None, [remark(student), "erfunden" * results["invented"]]))
        totals = [student["points"], student["max_points"], student["grade"], note]
        if bonus:
            totals = [student["bonus_points"], student["bonus_max_points"]]
        comments = "\n".join(f"{id}: {entry['comment']}" for id, entry in entries.items() if entry.get("comment"))
        rows.append(
            [student["name"], student["id"], *totals, *(entry.get("points") for entry in entries.values()), comments]
        )
    return rows


def _has_bonus(results: dict[str, Any]) -> bool:
    return any(exercise["bonus"] for exercise in results["exercises"])


def as_csv(results: dict[str, Any]) -> bytes:
    """With a BOM, semicolons and decimal commas, as Excel in Germany and Austria expects."""
    rows = _rows(results, bonus=False)
    if _has_bonus(results):
        rows = [[*row, extra[2]] for row, extra in zip(rows, _rows(results, bonus=True), strict=True)]
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=";").writerows(
        [as_text(cell) if isinstance(cell, str) else number(cell).replace(".", ",") for cell in row] for row in rows
    )
    return buffer.getvalue().encode("utf-8-sig", "replace")


def as_xlsx(results: dict[str, Any]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    about = [
        ["Übung", "Titel", "Lektion", "Punkte"],
        *([e["id"], e["title"], e["lesson"], e["max_points"]] for e in results["exercises"]),
    ]
    about += [[], ["Skala", results["scale"]], *[["Hinweis", INVENTED]] * results["invented"]]
    tables = {"Noten": _rows(results, False), "Zusatz": _rows(results, True) * _has_bonus(results), "Übungen": about}
    for title, rows in tables.items():
        if not rows:
            continue
        sheet = book.create_sheet(title)
        widths: dict[int, int] = {}
        for y, row in enumerate(rows, 1):
            for x, value in enumerate(row, 1):
                cell = sheet.cell(y, x, ILLEGAL_CHARACTERS_RE.sub("", value) if isinstance(value, str) else value)
                if isinstance(value, str):
                    cell.data_type = "s"  # even if it starts with "="
                if y == 1:
                    cell.font = Font(bold=True)
                elif title == "Noten" and results["students"][y - 2]["provisional"]:
                    cell.fill = PatternFill("solid", fgColor="FFF1C2")
                widths[x] = max(widths.get(x, 0), len(str(value)))
        for x, width in widths.items():
            sheet.column_dimensions[get_column_letter(x)].width = min(width + 2, 45)
        sheet.freeze_panes = "B2"
        sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
        sheet.sheet_properties.pageSetUpPr.fitToPage = True
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()
