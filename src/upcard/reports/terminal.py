"""A report in the terminal: its words and tables, without its pictures."""

import io
from collections.abc import Iterator, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.segment import Segment, Segments
from rich.table import Table as RichTable
from rich.text import Text

from upcard.reports.model import CodeCard, Fact, Report, Table
from upcard.reports.text import cell_texts, fact_text, plain, plain_lines

_GAP = 2
_LONGEST_TEXT = 30
_TEXT_WIDTH = 100


def show(report: Report) -> None:
    _print(report, Console(highlight=False))


def as_text(report: Report) -> str:
    """What `show` prints, without colours.

    >>> as_text(Report("Cup", ["Ann is first."]))
    'Cup\\nAnn is first.'
    """
    text = io.StringIO()
    console = Console(file=text, width=_TEXT_WIDTH, color_system=None, force_jupyter=False)
    _print(report, console)
    return text.getvalue().rstrip()


def _print(report: Report, console: Console) -> None:
    for line in Segment.split_lines(console.render(renderable(report, console.width))):
        text = Text.assemble(*((part.text, part.style or "") for part in line))
        text.rstrip()
        console.print(text, soft_wrap=True)


def renderable(report: Report, width: int) -> Group:
    blocks = [block for part in report.walk() for block in _blocks(part, width)]
    return Group(*[piece for block in blocks for piece in (Text(), block)][1:])


def _blocks(report: Report, width: int) -> Iterator[RenderableType]:
    heading = [_text(report.title, "bold"), *map(_text, report.notes)]
    yield Group(*filter(None, heading))
    if report.facts:
        yield _facts(report.facts)
    cards = [each for each in report.figures if isinstance(each, CodeCard)]
    for table in [*report.tables, *(grid for card in cards for grid in (*card.grids, *card.lists))]:
        grids = [piece for grid in _grids(table, width) for piece in (Text(), grid)][1:]
        yield Group(*filter(None, [_text(table.title, "bold")]), *grids)
        if table.note:
            yield _text(table.note, "dim")
    yield from (_text(remark, "dim") for card in cards for remark in card.remarks)
    for listing in report.listings:
        # Segments are not wrapped, so a long command can be copied whole.
        lines = [Segment(f"  {line}\n") for line in plain_lines(listing.text)]
        yield Group(_text(listing.title, "bold"), Segments(lines))


def _text(text: str, style: str = "") -> Text:
    return Text(plain(text), style)


def _facts(facts: Sequence[Fact]) -> RichTable:
    grid = RichTable.grid(padding=(0, _GAP))
    grid.add_column(overflow="fold")
    grid.add_column(overflow="fold")
    for fact in facts:
        grid.add_row(_text(fact.label), _text(fact_text(fact), "bold"))
    return grid


def _grids(table: Table, width: int) -> Iterator[RichTable]:
    """The table, cut into several that repeat its first column if it is too wide for one."""
    cells = cell_texts(table)
    widths = [
        max(
            *map(cell_len, column.title.split() or [""]),
            *(min(cell_len(row[index]), _LONGEST_TEXT) for row in cells),
            1,
        )
        for index, column in enumerate(table.columns)
    ]
    gap = _GAP if sum(widths) + _GAP * (len(widths) - 1) <= width else 1
    chosen = [0]
    for index in range(1, len(widths)):
        if len(chosen) > 1 and sum(widths[i] + gap for i in chosen) + widths[index] > width:
            yield _grid(table, cells, {i: widths[i] for i in chosen}, gap, width)
            chosen = [0]
        chosen.append(index)
    yield _grid(table, cells, {i: widths[i] for i in chosen}, gap, width)


def _grid(
    table: Table, cells: list[list[str]], widths: dict[int, int], gap: int, room: int
) -> RichTable:
    """Each column is as wide as its cells. Spare width goes to titles, so that they do not wrap."""
    grid = RichTable(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, gap - 1, 0, 0)
    )
    spare = room - sum(widths.values()) - gap * (len(widths) - 1)
    for index, width in widths.items():
        column = table.columns[index]
        wanted = max([cell_len(column.title), *(cell_len(row[index]) for row in cells)]) - width
        # A title gets all that it wants or nothing. Long text takes what there is.
        is_long = width >= _LONGEST_TEXT and index == max(widths)
        extra = max(0, min(wanted, spare)) if wanted <= spare or is_long else 0
        spare -= extra
        grid.add_column(
            _text(column.title),
            justify="right" if column.format else "left",
            overflow="fold",
            width=width + extra,
        )
    for row in cells:
        grid.add_row(*(Text(row[index]) for index in widths))
    return grid
