"""How each kind of figure is drawn on Matplotlib's axes."""

import math
import re
import textwrap
from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import CenteredNorm, LinearSegmentedColormap, Normalize
from matplotlib.figure import SubFigure
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox

from upcard.reports.model import Bars, CodeCard, Fan, HeatMap, Lines, Table, card_lines
from upcard.reports.palette import DIVERGING, INK, MUTED, RULE, SEQUENTIAL, colour
from upcard.reports.text import cell_texts, formatted, plain

_MARKERS = "osD^vPX*"
_MOST_MARKED_POINTS = 45
_MOST_LABELLED_BARS = 14
_MOST_LABELLED_COLUMNS = 16
_LONGEST_LABEL = 32
# Each step makes room for the labels, which then cover a little more of the scale.
_FITTING_STEPS = 12
_LABEL_MARGIN = 3  # pixels
_LETTERS_UNDER_BARS = 24  # in a narrow picture
_NARROW = 6  # inches


def _is_narrow(axes: Axes) -> bool:
    """Whether the picture is drawn for a phone, where half as much fits across."""
    return bool(axes.figure.bbox.width / axes.figure.dpi < _NARROW)


def lines(axes: Axes, figure: Lines) -> None:
    handles = []
    for index, series in enumerate(figure.series):
        values = np.array(series.values, dtype=float)
        marker = _MARKERS[index % len(_MARKERS)] if len(values) <= _MOST_MARKED_POINTS else ""
        handles += axes.plot(figure.x, values, color=colour(index), marker=marker, ms=4, lw=1.8)
        if series.errors is not None:
            errors = np.array(series.errors, dtype=float)
            low, high = values - errors, values + errors
            axes.fill_between(figure.x, low, high, color=colour(index), alpha=0.2, lw=0)
    if all(float(x).is_integer() for x in figure.x):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    _number_ticks(axes.xaxis, figure.x_format)
    _frame(axes, figure)
    _legend(axes, handles, [series.name for series in figure.series])


def bars(axes: Axes, figure: Bars) -> None:
    places = np.arange(len(figure.categories))
    side_by_side = 1 if figure.stacked else len(figure.series)
    thickness = 0.74 / side_by_side
    base = np.zeros(len(places))
    most_labelled = _MOST_LABELLED_BARS // 2 if _is_narrow(axes) else _MOST_LABELLED_BARS
    draw: Any = axes.barh if figure.horizontal else axes.bar
    handles = []
    for index, series in enumerate(figure.series):
        values = np.array(series.values, dtype=float)
        errors = None if series.errors is None else np.nan_to_num(np.array(series.errors, float))
        drawn = draw(
            places + (index % side_by_side - (side_by_side - 1) / 2) * thickness,
            values,
            thickness,
            base,
            color=colour(index),
            edgecolor="white",
            linewidth=0.6,
            error_kw={"ecolor": INK, "elinewidth": 1, "capsize": 2},
            **{"xerr" if figure.horizontal else "yerr": errors},
        )
        handles.append(drawn)
        if figure.stacked:
            base = base + values
        elif figure.horizontal or len(places) * side_by_side <= most_labelled:
            labels = [formatted(value, figure.format) for value in series.values]
            ground = {"facecolor": "white", "linewidth": 0, "pad": 0.5}  # It hides a rule.
            for label in axes.bar_label(drawn, labels, padding=3, fontsize=8.5, bbox=ground):
                label.set_in_layout(False)
    if figure.horizontal:
        axes.set_yticks(places, bar_names(figure, axes.figure.bbox.width / axes.figure.dpi))
        axes.set_ylim(len(places) - 0.4, -0.6)
        axes.margins(x=0.12)
        if _is_narrow(axes):
            # Matplotlib spaces its ticks for short numbers.
            longest = max(len(formatted(each, figure.format)) for each in axes.get_xlim())
            axes.locator_params("x", nbins=max(1, _LETTERS_UNDER_BARS // (longest + 1)))
    else:
        _category_ticks(axes, figure.categories, places)
        axes.margins(x=0.02, y=0.08)
    _frame(axes, figure, horizontal=figure.horizontal)
    _legend(axes, handles, [series.name for series in figure.series])


def bar_names(figure: Bars, width: float) -> list[str]:
    """The names beside horizontal bars. In a narrow picture they take more lines, and shorter."""
    if width < _NARROW:
        return _labels(figure.categories, lines=4, letters=_LONGEST_LABEL // 2)
    return _labels(figure.categories, lines=2)


def fit_bar_labels(axes: Axes) -> None:
    """Widen the scale until it holds the labels, or drop them all if they run into each other.

    Their size on the scale is known only once the picture is laid out.
    """
    labels = [label for label in axes.texts if label.get_text()]
    for _ in range(_FITTING_STEPS):
        boxes = [label.get_window_extent().padded(_LABEL_MARGIN) for label in labels]
        needed = Bbox.union([axes.bbox, *boxes]).transformed(axes.transData.inverted())
        axes.set(xlim=needed.intervalx, ylim=needed.intervaly)
    boxes = [label.get_window_extent().padded(-1) for label in labels]
    if any(one.overlaps(other) for one, other in combinations(boxes, 2)):
        for label in labels:
            label.remove()


def heat_map(axes: Axes, figure: HeatMap) -> None:
    values = np.ma.masked_invalid(np.array(figure.values, dtype=float))
    stops = SEQUENTIAL if figure.centre is None else DIVERGING
    norm = Normalize() if figure.centre is None else CenteredNorm(figure.centre, figure.reach)
    shades = LinearSegmentedColormap.from_list("shades", stops)
    mesh = axes.pcolormesh(values, cmap=shades, norm=norm, edgecolors="white", linewidth=1)
    narrow = _is_narrow(axes)
    if len(figure.columns) <= _MOST_LABELLED_COLUMNS:
        size = 6.5 if len(figure.columns) > 11 else 7.5 if narrow else 8.5
        for row, line in enumerate(figure.values):
            for column, value in enumerate(line):
                text = formatted(value, figure.format)
                if narrow:
                    text = text.strip("+%")
                _cell_text(axes, row, column, text, size, bold=(row, column) in figure.bold)
    _grid_ticks(axes, figure.rows, figure.columns)
    axes.set_xlabel(plain(figure.x_label))
    axes.set_ylabel("" if narrow else plain(figure.y_label))
    ends = "both" if figure.reach else "neither"
    side = "bottom" if narrow else "right"
    scale = axes.figure.colorbar(
        mesh, ax=axes, location=side, fraction=0.04, pad=0.01, aspect=30, extend=ends
    )
    scale.set_label(plain(figure.value_label))
    scale.ax.spines[:].set_visible(False)
    _number_ticks(scale.long_axis, figure.format)


def fan(axes: Axes, figure: Fan) -> None:
    middle = len(figure.levels) // 2
    handles: list[Artist] = []
    names = []
    for ring in range(middle):
        low, high = figure.quantiles[ring], figure.quantiles[-1 - ring]
        axes.fill_between(figure.x, low, high, color=colour(0), alpha=0.18, lw=0)
        handles.append(Patch(facecolor=colour(0), alpha=1 - 0.82 ** (ring + 1)))
        names.append(f"Middle {figure.levels[-1 - ring] - figure.levels[ring]:.0%}")
    samples = [axes.plot(figure.x, path, color=colour(1), lw=0.8)[0] for path in figure.paths]
    handles += axes.plot(figure.x, figure.quantiles[middle], color=colour(0), lw=2.2)
    axes.margins(x=0)
    _number_ticks(axes.xaxis, "")
    _frame(axes, figure)
    names = [*names, "Median", "Single runs"] if samples else [*names, "Median"]
    if figure.actual:
        handles += samples[:1]
        samples = axes.plot(figure.x, figure.actual.values, color=colour(1), lw=2)
        names.append(figure.actual.name)
    _legend(axes, handles + samples[:1], names)


def lists_height(figure: CodeCard) -> float:
    """The inches that a card's lists take, under its grids."""
    return max((0.5 + 0.19 * (1 + len(table.rows)) for table in figure.lists), default=0)


def _lists(panel: SubFigure, tables: Sequence[Table]) -> None:
    deepest = 1 + max(len(table.rows) for table in tables)
    widths = [len(table.columns) for table in tables]
    places = panel.subplots(1, len(tables), squeeze=False, width_ratios=widths)[0]
    for axes, table in zip(places, tables, strict=True):
        share = (1 + len(table.rows)) / deepest
        titles = [column.title for column in table.columns]
        drawn = axes.table(
            cell_texts(table),
            colLabels=titles,
            cellLoc="center",
            bbox=Bbox(((0, 1 - share), (1, 1))),
        )
        drawn.auto_set_font_size(False)
        for (row, _), cell in drawn.get_celld().items():
            cell.set(edgecolor=RULE, linewidth=0.5)
            cell.set_text_props(fontsize=8, fontweight="normal" if row else "bold")
        axes.set_title(plain(table.title), fontsize=10, fontweight="bold")
        axes.set_axis_off()


def code_card(panel: SubFigure, figure: CodeCard) -> None:
    if below := lists_height(figure):
        above = panel.bbox.height / panel.dpi - below
        panel, lower = panel.subfigures(2, 1, squeeze=False, height_ratios=[above, below]).flat
        _lists(lower, figure.lists)
    columns = figure.columns()
    deepest = max(map(card_lines, columns))
    for frame, column in zip(
        panel.subplots(1, len(columns), squeeze=False)[0], columns, strict=True
    ):
        frame.set_axis_off()
        for place, grid in enumerate(column):
            bottom = 1 - card_lines(column[: place + 1]) / deepest
            _code_grid(frame.inset_axes((0, bottom, 1, len(grid.rows) / deepest)), figure, grid)
    handles = [Patch(facecolor=code.colour) for code in figure.legend.values()]
    names = [f"{name}: {code.meaning}" for name, code in figure.legend.items()]
    remarks = "\n".join(map(plain, figure.remarks))
    panel.legend(
        handles,
        names,
        title=remarks,
        loc="outside lower center",
        ncols=3,
        fontsize=8.5,
        title_fontsize=8.5,
    )


def _code_grid(axes: Axes, card: CodeCard, grid: Table) -> None:
    cells = cell_texts(grid)
    for row, (_, *codes) in enumerate(cells):
        for column, code in enumerate(codes):
            fill = card.colour(code)
            axes.add_patch(Rectangle((column, row), 1, 1, facecolor=fill, edgecolor="white"))
            # A long cell goes on two lines, broken after its first figure.
            text = re.sub(r"(?<=\d)(?=\D)", "\n", code, count=1)
            longest = max(map(len, text.split()))
            _cell_text(axes, row, column, text, min(7.5 if text == code else 6, 20 / longest))
    _grid_ticks(axes, [row[0] for row in cells], [each.title for each in grid.columns[1:]])
    axes.tick_params(labelsize=8)
    axes.set_title(plain(grid.title), fontsize=10, fontweight="bold")


def _cell_text(
    axes: Axes, row: int, column: int, text: str, size: float, *, bold: bool = False
) -> None:
    axes.text(
        column + 0.5,
        row + 0.53,
        text,
        ha="center",
        va="center",
        color="black",
        fontsize=size,
        fontweight="bold" if bold else "normal",
        in_layout=False,
    )


def _grid_ticks(axes: Axes, rows: Sequence[str], columns: Sequence[str]) -> None:
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    _category_ticks(axes, columns, np.arange(len(columns)) + 0.5, align="left")
    axes.set_yticks(np.arange(len(rows)) + 0.5, _labels(rows))
    axes.set(xlim=(0, len(columns)), ylim=(len(rows), 0))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def _category_ticks(axes: Axes, names: Sequence[str], places: Any, align: str = "right") -> None:
    labels = _labels(names)
    room = 34 if _is_narrow(axes) else 80  # characters
    crowding = math.ceil((max(map(len, labels), default=0) + 1) * len(labels) / room) or 1
    if crowding == 1 or all(label.lstrip("+-").isdecimal() for label in labels):
        axes.set_xticks(places[::crowding], labels[::crowding])
    else:
        axes.set_xticks(places, labels, rotation=35, ha=align, rotation_mode="anchor")


def _labels(names: Sequence[str], lines: int = 1, letters: int = _LONGEST_LABEL) -> list[str]:
    """A long name goes on up to `lines` lines, and is then cut short."""
    room = lines * letters
    cut = [name if len(name) <= room else f"{name[: room - 1]}…" for name in names]
    return ["\n".join(map(plain, textwrap.wrap(name, letters))) for name in cut]


def _number_ticks(axis: Axis, spec: str) -> None:
    """Ticks in the unit of `spec`, with no more digits than each needs."""

    def label(value: float, _: float) -> str:
        prefix = "".join(sign for sign in "$+" if sign in spec)
        scale, unit = (100, "%") if spec.endswith("%") else (1, "")
        text = formatted(round(value * scale, 10), f"{prefix},.12g") + unit
        return text + "0" * ("$" in spec and text[-2:-1] == ".")  # Cents have two digits.

    axis.set_major_formatter(label)


def _frame(axes: Axes, figure: Lines | Bars | Fan, *, horizontal: bool = False) -> None:
    keys, values = (axes.yaxis, axes.xaxis) if horizontal else (axes.xaxis, axes.yaxis)
    keys.set_label_text(plain(figure.x_label))
    values.set_label_text(plain(figure.y_label))
    if _is_narrow(axes):
        axes.set_xlabel(textwrap.fill(axes.get_xlabel(), 40))
    values.grid(visible=True)
    _number_ticks(values, figure.format)
    if figure.reference is not None:
        rule = axes.axvline if horizontal else axes.axhline
        rule(figure.reference, color=MUTED, lw=1, ls=(0, (4, 3)))


def _legend(axes: Axes, handles: Sequence[Any], names: Sequence[str]) -> None:
    if len(handles) > 1:
        labels = _labels(names)
        room = 44 if _is_narrow(axes) else 95  # characters
        fits = sum(len(label) + 8 for label in labels) <= room
        across = len(labels) if fits else room // (max(map(len, labels)) + 8)
        axes.legend(
            handles, labels, loc="lower left", bbox_to_anchor=(0, 1), ncols=across, borderpad=0
        )
