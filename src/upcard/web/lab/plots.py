"""Curves for the page to draw itself. Matplotlib would take too long to follow a slider."""

import math
import re
from collections.abc import Iterable, Sequence

from pydantic import BaseModel

from upcard.reports.model import Fan, Figure, Lines
from upcard.reports.palette import colour
from upcard.reports.text import formatted, is_number, plain

_MOST_STEPS = 5


class Axis(BaseModel):
    """It runs from `low` to `high`. Each tick is a value and its text."""

    label: str
    low: float
    high: float
    ticks: list[tuple[float, str]]


class Curve(BaseModel):
    """A line, or with `lower` the band between two. One with no name is not in the legend."""

    name: str
    colour: str
    values: list[float]
    lower: list[float] | None = None
    thin: bool = False


class Plot(BaseModel):
    x: list[float]
    across: Axis
    up: Axis
    curves: list[Curve]
    reference: float | None


def plot_of(figure: Figure) -> Plot | None:
    """A fan, or a single line with no gap. Several lines need Matplotlib's markers."""
    if isinstance(figure, Fan):
        return _plot(figure, _fan_curves(figure), "")
    if isinstance(figure, Lines) and len(figure.series) == 1 and len(figure.x) > 1:
        values, errors = list(figure.series[0].values), figure.series[0].errors or ()
        if all(map(is_number, (*values, *errors))):
            curves = [Curve(name="", colour=colour(0), values=values)]
            if errors:
                low, high = (
                    [each + sign * error for each, error in zip(values, errors, strict=True)]
                    for sign in (-1, 1)
                )
                curves.insert(0, Curve(name="", colour=colour(0), values=high, lower=low))
            return _plot(figure, curves, figure.x_format)
    return None


def _fan_curves(fan: Fan) -> list[Curve]:
    middle, lines = len(fan.levels) // 2, [list(each) for each in fan.quantiles]
    curves = [
        Curve(
            name=f"Middle {fan.levels[-1 - ring] - fan.levels[ring]:.0%}",
            colour=colour(0),
            values=lines[-1 - ring],
            lower=lines[ring],
        )
        for ring in range(middle)
    ]
    curves.append(Curve(name="Median", colour=colour(0), values=lines[middle]))
    curves += [
        Curve(name="" if at else "Single runs", colour=colour(1), values=list(path), thin=True)
        for at, path in enumerate(fan.paths)
    ]
    if actual := fan.actual:
        curves.append(Curve(name=plain(actual.name), colour=colour(1), values=list(actual.values)))
    return curves


def _plot(figure: Fan | Lines, curves: list[Curve], x_format: str) -> Plot:
    heights = [value for curve in curves for value in (*curve.values, *(curve.lower or ()))]
    heights += [figure.reference] if figure.reference is not None else []
    return Plot(
        x=list(figure.x),
        across=_axis(figure.x_label, figure.x, x_format),
        up=_axis(figure.y_label, heights, figure.format),
        curves=curves,
        reference=figure.reference,
    )


def _axis(label: str, values: Sequence[float], spec: str) -> Axis:
    """
    >>> [text for _, text in _axis("", [-120, 900], "$,.0f").ticks]
    ['$0', '$250', '$500', '$750']
    >>> [text for _, text in _axis("", [0.4, 1.6], "$,.0f").ticks]
    ['$0.50', '$1.00', '$1.50']
    """
    low, high = min(values, default=0), max(values, default=0)
    high = high if high > low else low + 1
    step = next(each for each in _steps(high - low) if each * _MOST_STEPS >= high - low)
    ticks = [step * n for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
    if found := re.fullmatch(r"(.*\.)\d+([f%])", spec):  # As many decimals as the step has.
        decimals = -math.floor(math.log10(step * (100 if found[2] == "%" else 1)) + 1e-9)
        decimals += decimals == 1 and spec.startswith("$")  # Cents have two digits.
        spec = f"{found[1]}{max(decimals, 0)}{found[2]}"
    return Axis(
        label=plain(label), low=low, high=high, ticks=[(at, formatted(at, spec)) for at in ticks]
    )


def _steps(span: float) -> Iterable[float]:
    """Round steps, from a small one up. A step of 2.5 would be printed as 2."""
    power = 10.0 ** math.floor(math.log10(span / _MOST_STEPS))
    return (power * each for each in (1, 2, 2.5, 5, 10) if each != 2.5 or power > 1)
