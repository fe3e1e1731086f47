"""A report as an xlsx workbook, with real numbers and Excel's own charts."""

import io
import math
import re
import textwrap
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import xlsxwriter

from upcard.reports.model import Bars, CodeCard, Fan, Figure, HeatMap, Lines, Report, Table, Value
from upcard.reports.palette import DIVERGING, INK, MUTED, RULE, SEQUENTIAL, colour
from upcard.reports.text import cell_texts, is_number, plain

_LONGEST_SHEET_NAME = 31
_ROWS_MEASURED = 300
_WIDEST_TITLE = 22
_LINE_POINTS = 15
_RULED: dict[str, Any] = {"bottom": 1, "bottom_color": RULE}
_HEADER: dict[str, Any] = {"bold": True, "font_color": "white", "bg_color": INK, "text_wrap": True}


def workbook(report: Report) -> bytes:
    """A sheet for the words and tables of each section, and one for each figure."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        for part in report.walk():
            if part.facts or part.tables or not (part.figures or part.data):
                _summary(_Sheet(book, part.title), part)
            if part.data and not any(isinstance(each, CodeCard) for each in part.figures):
                sheet = _Sheet(book, part.data.title)
                sheet.grid(part.data)
                sheet.cells.freeze_panes(1, 0)
                sheet.cells.autofilter(0, 0, len(part.data.rows), len(part.data.columns) - 1)
            for figure in part.figures:
                _figure(_Sheet(book, figure.title), figure)
        if report.extra_sheets:
            report.extra_sheets(book)
    return content.getvalue()


def number_format(spec: str) -> str:
    """Excel's spelling of a Python format spec."""
    match = re.fullmatch(r"(\$?)(\+?)(,?)(?:d|\.(\d+)([f%]))", spec)
    if not match:
        return "General"
    dollar, signed, commas, digits, kind = match.groups("")
    decimals = "." + "0" * int(digits) if digits.strip("0") else ""
    number = dollar + ("#,##0" if commas else "0") + decimals + ("%" if kind == "%" else "")
    return f"+{number};-{number};{number}" if signed else number


class _Sheet:
    """A new worksheet, filled from the top down."""

    def __init__(self, book: Any, title: str) -> None:
        self.book = book
        self.cells = book.add_worksheet(_free_name(book, title))
        self.cells.hide_gridlines(2)
        self.cells.fit_to_pages(1, 0)
        self.row = 0
        self._widths: dict[int, int] = {}

    def style(self, spec: str = "", **look: object) -> Any:
        return self.book.add_format({"num_format": number_format(spec), **look})

    def put(self, column: int, value: Value, spec: str = "", **look: object) -> None:
        self._put(column, value, self.style(spec, **look))

    def _put(self, column: int, value: Value, style: Any) -> None:
        if is_number(value):
            self.cells.write_number(self.row, column, value, style)
        elif isinstance(value, str):
            self._put_text(column, plain(value), style)

    def _put_text(self, column: int, text: str, style: Any) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take such a string for its own XML, unless it comes in runs.
            self.cells.write_rich_string(self.row, column, text[0], text[1], text[2:], style)
        else:
            self.cells.write_string(self.row, column, text, style)

    def widen(self, column: int, characters: int) -> None:
        self._widths[column] = max(self._widths.get(column, 0), min(characters, 48) + 2)
        self.cells.set_column(column, column, self._widths[column])

    def line(self, text: str, **look: object) -> None:
        if text:
            self.put(0, text, "", **look)
            self.row += 1

    def heading(self, title: str, *notes: str, size: int = 14) -> None:
        self.line(title, bold=True, font_size=size)
        for note in notes:
            self.line(note, font_color=MUTED)

    def grid(
        self,
        table: Table,
        fills: Mapping[Value, str] | None = None,
        bold: Collection[tuple[int, int]] = (),
    ) -> None:
        sample = cell_texts(replace(table, rows=table.rows[:_ROWS_MEASURED]))
        styles, bolds = [], []
        for index, column in enumerate(table.columns):
            align = "center" if fills else "right" if column.format else "left"
            # Text that follows a number would otherwise touch it.
            look = {"align": align, "indent": int(align == "left" and index > 0)}
            self.put(index, column.title, "", **look, **_HEADER)
            lengths = [len(row[index]) for row in sample]
            self.widen(index, max(3, min(len(column.title), _WIDEST_TITLE), *lengths))
            styles.append(self.style(column.format, **look, **_RULED))
            bolds.append(self.style(column.format, bold=True, **look, **_RULED))
        lines = max(len(textwrap.wrap(each.title, _WIDEST_TITLE)) for each in table.columns)
        if lines > 1:  # Not every program makes room for a title that wraps.
            self.cells.set_row(self.row, lines * _LINE_POINTS + 1)
        filled = {
            code: self.style(align="center", bg_color=fill, **_RULED)
            for code, fill in (fills or {}).items()
        }
        self.row += 1
        for number, row in enumerate(table.rows):
            for index, value in enumerate(row):
                style = bolds[index] if (number, index) in bold else styles[index]
                self._put(index, value, filled.get(value, style))
            self.row += 1
        self.row += 1


def _free_name(book: Any, title: str) -> str:
    # Excel bans these signs, and counts a character such as an emoji twice.
    words = re.sub(r"[\[\]:*?/\\'\s\U00010000-\U0010ffff]+", " ", plain(title)).strip() or "Sheet"
    if len(words) > _LONGEST_SHEET_NAME:
        words = words[: _LONGEST_SHEET_NAME + 1].rsplit(" ", 1)[0][:_LONGEST_SHEET_NAME]
    taken = {"history"} | {sheet.name.lower() for sheet in book.worksheets()}
    name, number = words, 1
    while name.lower() in taken:
        number += 1
        name = f"{words[: _LONGEST_SHEET_NAME - 4]} {number}"
    return name


def _summary(sheet: _Sheet, report: Report) -> None:
    sheet.heading(report.title, *report.notes, report.data.note if report.data else "")
    sheet.row += 1
    for fact in report.facts:
        sheet.put(0, fact.label)
        sheet.put(1, fact.value, fact.format, bold=True, align="right")
        if is_number(fact.error):
            sheet.put(2, "±", align="right")
            sheet.put(3, fact.error, fact.format.replace("+", ""), align="left")
            sheet.widen(3, 10)
        sheet.widen(0, len(fact.label))
        sheet.widen(1, 14)
        sheet.row += 1
    if report.facts:
        sheet.row += 1
    for table in report.tables:
        sheet.heading(table.title, table.note, size=11)
        sheet.grid(table)


def _figure(sheet: _Sheet, figure: Figure) -> None:
    sheet.heading(figure.title, figure.note)
    sheet.row += 1
    if isinstance(figure, CodeCard):
        _code_card(sheet, figure)
        return
    table, top = figure.table(), sheet.row
    stressed = figure.bold if isinstance(figure, HeatMap) else ()
    sheet.grid(table, bold={(row, column + 1) for row, column in stressed})
    if not table.rows:
        return
    if isinstance(figure, HeatMap):
        corners = (top + 1, 1, top + len(table.rows), len(table.columns) - 1)
        sheet.cells.conditional_format(*corners, _colour_scale(figure))
        sheet.line(f"{figure.value_label}. Columns: {figure.x_label}.", font_color=MUTED)
    else:
        chart = _chart(sheet, figure, top, len(table.rows))
        sheet.cells.insert_chart(
            top, len(table.columns) + 1, chart, {"description": plain(figure.title)}
        )


def _code_card(sheet: _Sheet, card: CodeCard) -> None:
    for grid in card.grids:
        cells = {cell for _, *codes in cell_texts(grid) for cell in codes}
        sheet.grid(grid, {cell: card.colour(cell) for cell in sorted(cells)})
    for name, code in card.legend.items():
        sheet.line(f"{name}: {code.meaning}", font_color=MUTED)
    for remark in card.remarks:
        sheet.line(remark, font_color=MUTED)
    for table in card.lists:
        sheet.row += 1
        sheet.line(table.title, bold=True)
        sheet.grid(table)
    sheet.line(card.mark, font_color=MUTED)
    sheet.cells.fit_to_pages(1, 1)


def _colour_scale(figure: HeatMap) -> dict[str, object]:
    if figure.centre is None:
        return {"type": "2_color_scale", "min_color": SEQUENTIAL[0], "max_color": SEQUENTIAL[1]}
    low, middle, high = DIVERGING
    scale: dict[str, object] = {"min_color": low, "mid_color": middle, "max_color": high}
    if figure.reach:
        scale |= {"min_type": "num", "min_value": figure.centre - figure.reach}
        scale |= {"max_type": "num", "max_value": figure.centre + figure.reach}
    return {"type": "3_color_scale", "mid_type": "num", "mid_value": figure.centre, **scale}


def _chart(sheet: _Sheet, figure: Lines | Bars | Fan, top: int, length: int) -> Any:
    """A chart of the figure's table, whose header is in row `top`."""

    def cells(column: int) -> list[object]:
        return [sheet.cells.name, top + 1, column, top + length, column]

    chart = sheet.book.add_chart(_chart_type(figure))
    error_column = len(figure.series)
    for index, series in enumerate(figure.series):
        paint = {"color": colour(index)}
        settings: dict[str, object] = {
            "name": [sheet.cells.name, top, index + 1],
            "categories": cells(0),
            "values": cells(index + 1),
            **({"fill": paint, "gap": 50} if isinstance(figure, Bars) else {"line": paint}),
        }
        if series.errors is not None:
            error_column += 1
            corners = (top + 1, error_column, top + length, error_column)
            errors = f"='{sheet.cells.name}'!{xlsxwriter.utility.xl_range_abs(*corners)}"
            across = isinstance(figure, Bars) and figure.horizontal
            bars = {"type": "custom", "plus_values": errors, "minus_values": errors}
            settings["x_error_bars" if across else "y_error_bars"] = bars
        chart.add_series(settings)
    _label_chart(chart, sheet, figure, top)
    return chart


def _chart_type(figure: Lines | Bars | Fan) -> dict[str, str]:
    if not isinstance(figure, Bars):
        return {"type": "scatter", "subtype": "straight"}
    kind = {"type": "bar" if figure.horizontal else "column"}
    return kind | {"subtype": "stacked"} if figure.stacked else kind


def _label_chart(chart: Any, sheet: _Sheet, figure: Lines | Bars | Fan, top: int) -> None:
    # Names go by reference to cells: XlsxWriter reads a name like `=A!B1` as a formula.
    label_row = sheet.row
    sheet.line(figure.y_label, font_color=MUTED)
    keys: dict[str, object] = {"name": [sheet.cells.name, top, 0], "label_position": "low"}
    values: dict[str, object] = {
        "name": [sheet.cells.name, label_row, 0],
        "label_position": "low",
        "num_format": number_format(figure.format),
        "major_gridlines": {"visible": True, "line": {"color": RULE}},
    }
    if isinstance(figure, Bars) and figure.stacked:
        stacks = zip(*(series.values for series in figure.series), strict=True)
        if all(math.isclose(sum(stack), 1) for stack in stacks):
            values["max"] = 1
    if not isinstance(figure, Bars) and min(figure.x) < max(figure.x):
        keys |= {"min": min(figure.x), "max": max(figure.x)}
        keys["num_format"] = number_format(figure.table().columns[0].format)
    if isinstance(figure, Bars) and figure.horizontal:
        chart.set_y_axis(keys | {"reverse": True, "interval_unit": 1})
        chart.set_x_axis(values | {"label_position": "high"})
    else:
        chart.set_x_axis(keys)
        chart.set_y_axis(values)
    chart.set_title({"name": [sheet.cells.name, 0, 0], "name_font": {"size": 12}})
    chart.set_legend({"position": "bottom"} if len(figure.series) > 1 else {"none": True})
    chart.set_size({"width": 760, "height": 440})
