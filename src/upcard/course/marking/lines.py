"""Compare a program's screen with the engine's.

Spacing, capitals and colours are ignored. So is a line of the student's own, such as a greeting,
unless it shows a card or reads like a line of the game. A line that has the right cards, numbers
and result in other words is a "slip". It fails only the check of the wording.

A "page" is what a program prints between one typed answer and the next.
"""

import re
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

_COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\x1bc")
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_CARD = re.compile(r"\b(?:10|[2-9TJQKA])[SHDC]\b")
_GAME_LINE = re.compile(
    r'howmanyplayers|howmuchdoyou|hands:$|bust!$|hit\(h\)|pleaseenter"h"|pressentertocontinue'
    r"|youhave\$[-\d.,]+$|player#\d+(:?$|:\$|wins\$|loses\$|pushes)|cards:|dealer(:|draws|'shand)"
)
_RESULTS = {
    "wins": r"\bw[io]ns?\b",
    "loses": r"\blos(es?|t)\b",
    "pushes": r"\b(push|tie)",
    "bust": "bust",
}


class Difference(NamedTuple):
    """`got` is empty if the page ended first, and `expected` if it should have ended."""

    page: int
    after: str
    expected: str
    got: str


def lines_of(page: str) -> list[str]:
    lines = _COLOURS.sub("", page).expandtabs(4).splitlines()
    return [line.strip() for line in lines if line.strip()]


def cards_in(line: str) -> list[str]:
    return [card.replace("10", "T") for card in _CARD.findall(line)]


def squeezed(line: str) -> str:
    """The line without spaces or capitals, as lines are compared."""
    return "".join(line.split()).translate(_STRAIGHT_QUOTES).casefold()


def is_game_line(line: str) -> bool:
    return bool(cards_in(line) or _GAME_LINE.match(squeezed(line)))


def _facts(line: str) -> list[str]:
    """The cards, numbers and results that a line states, in whatever words."""
    numbers = re.findall(r"-?\$?-?\d+(?:\.\d+)?", _CARD.sub("", line).replace(",0", "0"))
    results = [name for name, words in _RESULTS.items() if re.search(words, line, re.I)]
    return cards_in(line) + [number.replace("$", "") for number in numbers] + results


@dataclass
class Comparison:
    """Give it the pages in turn. Lines that match `optional` may be printed anywhere."""

    optional: str = "$^"
    slips: list[Difference] = field(default_factory=list)
    _after: str = ""

    def page(
        self, number: int, expected: list[str], got: list[str], *, to_the_end: bool = True
    ) -> Difference | None:
        """The first broken rule on this page. Without `to_the_end`, more lines may follow."""
        for index, line in enumerate(expected):
            following = expected[index + 1] if index + 1 < len(expected) else None
            first = self._first_game_line(got)
            rest = self._take(line, following, got, first, to_the_end)
            if rest is None:
                place = next(
                    (n for n in range(len(got[: first + 1])) if _alike(line, got[n])), None
                )
                if place is None:
                    return Difference(number, self._after, line, self._likeliest(line, got, first))
                self.slips.append(Difference(number, self._after, line, got[place]))
                rest = got[place + 1 :]
            got, self._after = rest, line
        unwanted = got[self._first_game_line(got) :]
        return Difference(number, self._after, "", unwanted[0]) if unwanted and to_the_end else None

    def _first_game_line(self, lines: list[str]) -> int:
        for place, line in enumerate(lines):
            if is_game_line(line) and not re.fullmatch(self.optional, squeezed(line)):
                return place
        return len(lines)

    @staticmethod
    def _take(
        line: str, following: str | None, got: list[str], first: int, to_the_end: bool
    ) -> list[str] | None:
        """The lines after `line`, which may be broken in two or share its line with the next."""
        wanted = squeezed(line)
        for start in range(len(got[: first + 1])):
            text = ""
            for end in range(start, len(got)):
                text += squeezed(got[end])
                if text == wanted:
                    return got[end + 1 :]
                if text.startswith(wanted):
                    rest = text.removeprefix(wanted)
                    if rest[:4] == squeezed(following)[:4] if following else not to_the_end:
                        return [_last_characters(got[end], len(rest)), *got[end + 1 :]]
                if not wanted.startswith(text):
                    break
        return None

    @staticmethod
    def _likeliest(line: str, got: list[str], first: int) -> str:
        """What to show in place of `line`: the student's own version of it, or the next line."""
        for own in got[:first]:
            if _similarity(line, own) > 0.6:
                return own
        return got[min(first, len(got) - 1)] if got else ""


def _last_characters(line: str, count: int) -> str:
    """The end of the line, where `count` leaves out spaces."""
    return line[[match.start() for match in re.finditer(r"\S", line)][-count:][0] :]


def _similarity(one: str, other: str) -> float:
    return SequenceMatcher(None, squeezed(one), squeezed(other[:200])).ratio()


def _alike(expected: str, got: str) -> bool:
    """Whether `got` says what `expected` does, in other words."""
    if _facts(expected) != _facts(got):
        return False
    return bool(cards_in(got)) or not is_game_line(got) or _similarity(expected, got) > 0.7
