"""A page's own stylesheets cannot reach another page, nor each other's elements."""

import re
from itertools import combinations

import pytest

from upcard.games import GAMES
from upcard.web.pages import STATIC

COMMON = [*(STATIC / "css").glob("*.css")]
# What the tables, the drills and the set-up pages have in common.
SHARED_BY_TABLES = ["lobby", "table"]
# The other sheets that are ever in force together.
TOGETHER = [
    ("blackjack", "drills"),
    *combinations(("lab", "report", "chart"), 2),
    *(("share", game) for game in GAMES),
]


def classes(*paths):
    styles = re.sub(
        r"/\*.*?\*/", "", "".join(path.read_text("utf-8") for path in paths), flags=re.S
    )
    return set(re.findall(r"\.([a-z][\w-]*)", " ".join(re.findall(r"[^;{}]*\{", styles))))


def own(name):
    return STATIC / "css" / "pages" / f"{name}.css"


@pytest.mark.parametrize("page", ["index.html", "guest.html"])
def test_no_pages_own_sheet_is_linked_for_all(page):
    assert "css/pages" not in (STATIC / page).read_text("utf-8")


@pytest.mark.parametrize(("first", "second"), TOGETHER)
def test_sheets_on_one_page_have_no_class_in_common_but_the_common_ones(first, second):
    common = classes(*COMMON, *map(own, SHARED_BY_TABLES)) | {"guest", "television"}
    assert classes(own(first)) & classes(own(second)) <= common
