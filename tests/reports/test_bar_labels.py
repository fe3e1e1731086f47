from itertools import combinations, pairwise

import pytest

from upcard.reports.model import Bars, Series
from upcard.reports.pictures import draw

NAMES = ["The longest name of a betting system", "flat", "paroli"]


@pytest.mark.parametrize("width", [4.0, 8.4])
@pytest.mark.parametrize("horizontal", [True, False])
@pytest.mark.parametrize("values", [[-1234.5, -20, -3], [-1234.5, 0, 987.25]])
def test_bar_labels_keep_off_the_axes_and_off_each_other(width, horizontal, values):
    series = [Series("Mean", values), Series("Median", [value / 2 for value in values])]
    bars = Bars("Result", NAMES, series, "System", "Dollars", format="$,.2f", horizontal=horizontal)
    canvas = draw([bars], width)
    canvas.draw_without_rendering()
    [axes] = canvas.axes
    boxes = [label.get_window_extent() for label in axes.texts]
    assert len(boxes) == 6 or (not horizontal and width == 4)
    assert all(axes.bbox.contains(*corner) for box in boxes for corner in box.corners())
    assert not any(a.padded(-1).overlaps(b.padded(-1)) for a, b in combinations(boxes, 2))


@pytest.mark.parametrize(("largest", "spec"), [(0.0000733, ".4%"), (-7_300_000, "$,.0f")])
def test_long_numbers_under_a_narrow_picture_stand_apart(largest, spec):
    names = ["hard 16 v 10: Rs, not H", "hard 11 v A: Dh, not H"]
    series = [Series("Cost", [largest, largest / 2])]
    canvas = draw([Bars("Cost", names, series, "Cell", "EV", format=spec, horizontal=True)], 4.0)
    canvas.draw_without_rendering()
    [axes] = canvas.axes
    reach = max(map(abs, axes.get_xlim()))
    drawn = [each for each in axes.get_xticklabels() if abs(each.get_position()[0]) <= reach]
    boxes = [label.get_window_extent() for label in drawn]
    assert len(boxes) >= 2
    assert not any(one.overlaps(other) for one, other in pairwise(boxes))


def test_an_axis_of_dollars_gives_cents_two_digits():
    bars = Bars("Win", ["flat"], [Series("Win", [1.1])], "System", "Dollars", format="$,.2f")
    canvas = draw([bars], 8.4)
    canvas.draw_without_rendering()
    assert {"$0", "$0.40", "$1"} <= {each.get_text() for each in canvas.axes[0].get_yticklabels()}
