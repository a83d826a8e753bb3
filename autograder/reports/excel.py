"""Writes tables as an Excel file in which users' text stays text."""

import io
from typing import NamedTuple

Value = str | float | None
WIDEST = 45  # characters


class Sheet(NamedTuple):
    title: str
    rows: list[list[Value]]  # the first holds the titles
    heading: str  # is printed above every page
    provisional: frozenset[int] = frozenset()  # indexes of rows to highlight


def workbook(sheets: list[Sheet]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows, heading, provisional in sheets:
        sheet, widths = book.create_sheet(title), dict[int, int]()
        for y, row in enumerate(rows):
            for x, value in enumerate(row, 1):
                cell = sheet.cell(y + 1, x, ILLEGAL_CHARACTERS_RE.sub("", value) if isinstance(value, str) else value)
                if isinstance(value, str):
                    cell.data_type = "s"  # even if it starts with "="
                if y == 0:
                    cell.font = Font(bold=True)
                elif y in provisional:
                    cell.fill = PatternFill("solid", fgColor="FFF1C2")
                widths[x] = max(widths.get(x, 0), len(str(value)))
        for x, width in widths.items():
            sheet.column_dimensions[get_column_letter(x)].width = min(width + 2, WIDEST)
        sheet.freeze_panes = "B2"
        sheet.oddHeader.left.text = heading.replace("&", "&&")  # one & starts a code
        sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
        sheet.sheet_properties.pageSetUpPr.fitToPage = True
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()
