"""Writes tables as an Excel file in which users' text stays text."""

import io
import textwrap
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from mastermind_kurs.language import tr

from ..files import UNFIT_CHARACTER

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

Value = str | float | None
WIDEST = 54  # characters
PADDING = 4  # characters, for the indent and for wide letters
LINE, TALLEST = 15, 409  # points; Excel allows no taller row
PAGE_WIDTH = 140  # characters that fit on A4, landscape, without shrinking


class ExcelSheet(NamedTuple):
    title: str
    rows: list[list[Value]]  # the first holds the titles
    heading: str  # is printed above every page
    provisional: frozenset[int] = frozenset()  # indexes of rows to highlight


def workbook(sheets: list[ExcelSheet]) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows, heading, provisional in sheets:
        sheet = book.create_sheet(title)
        for y, row in enumerate(rows, 1):
            for x, value in enumerate(row, 1):
                cell = sheet.cell(y, x, UNFIT_CHARACTER.sub("", value) if isinstance(value, str) else value)
                if isinstance(value, str):
                    cell.data_type = "s"  # even if it starts with "="
        _lay_out(sheet, rows, provisional)
        _set_up_printing(sheet, UNFIT_CHARACTER.sub("", heading))
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _width(values: list[Value]) -> int:
    lines = [line for value in values if value is not None for line in str(value).splitlines()]
    return min(max(map(len, lines), default=0) + PADDING, WIDEST)


def _height(row: list[Value]) -> int:
    """LibreOffice does not fit a row to its wrapped text by itself."""
    cells = [str(value).splitlines() for value in row]
    lines = [sum(len(textwrap.wrap(line, WIDEST - PADDING)) or 1 for line in cell) for cell in cells]
    return min(LINE * max([1, *lines]), TALLEST)


def _lay_out(sheet: "Worksheet", rows: list[list[Value]], provisional: frozenset[int]) -> None:
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
    from openpyxl.utils import get_column_letter

    columns = [list(column) for column in zip_longest(*rows)]
    is_crowded = sum(map(_width, columns)) > PAGE_WIDTH
    for y, row in enumerate(rows, 1):
        sheet.row_dimensions[y].height = _height(row)
    for x, column in enumerate(columns, 1):
        has_numbers = any(isinstance(value, int | float) for value in column)
        is_upright = has_numbers and is_crowded  # long titles over short numbers would shrink the printout
        sheet.column_dimensions[get_column_letter(x)].width = _width(column[1:] if is_upright else column)
        if is_upright:
            sheet.row_dimensions[1].height = max(sheet.row_dimensions[1].height or 0, 6 * _width(column[:1]))
        side, indent = ("center", 0) if has_numbers else ("left", 1)
        title = sheet.cell(1, x)
        title.font = Font(name="Calibri", size=11, bold=True)
        title.border = Border(bottom=Side("thin"))
        title.alignment = Alignment(side, "bottom", 90 if is_upright else 0, wrap_text=not is_upright, indent=indent)
        for y in range(1, len(rows)):
            cell = sheet.cell(y + 1, x)
            cell.alignment = Alignment(side, "top", wrap_text=True, indent=indent)
            cell.border = Border(bottom=Side("thin", color="D8DDE5"))
            if y in provisional:
                cell.fill = PatternFill("solid", fgColor="FFF1C2")
    sheet.freeze_panes = "B2"


def _set_up_printing(sheet: "Worksheet", heading: str) -> None:
    from openpyxl.worksheet.header_footer import HeaderFooter, HeaderFooterItem
    from openpyxl.worksheet.properties import PageSetupProperties

    header, footer = HeaderFooterItem(), HeaderFooterItem()
    header.left.text = heading.replace("&", "&&")  # one & starts a code
    footer.left.text, footer.right.text = "&A", tr("Seite {page} von {pages}", page="&P", pages="&N")
    sheet.HeaderFooter = HeaderFooter(oddHeader=header, oddFooter=footer, scaleWithDoc=False)
    sheet.print_title_rows = "1:1"
    sheet.page_setup.paperSize = sheet.PAPERSIZE_A4
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.page_margins.left = sheet.page_margins.right = 0.5  # inches
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
