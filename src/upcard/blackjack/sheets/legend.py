"""A chart's own legend: lines such as `X = surrender` or `B = double, else stand`."""

import re
from collections.abc import Mapping, Sequence

from upcard.blackjack.sheets import notation
from upcard.blackjack.sheets.grid import Line, Sheet
from upcard.blackjack.sheets.layout import is_header

_CODE = r"\b[a-z]{1,3}"
_IF_NOT_ALLOWED = re.compile(r" if (not allowed|not possible|you can'?t|you cannot)")
_MEANS = r"(?: ?[=:]| -(?= ))"
_DEFINITION = re.compile(rf"({_CODE}){_MEANS} ?([a-z]{{3}}.*?)(?=[ ,;.|]*(?:{_CODE}{_MEANS}|$))")


def read_legend(sheets: Sequence[Sheet]) -> dict[str, str]:
    """The play of each code that is defined, in the terms of `notation.play`."""
    legend = {}
    for row in (row for sheet in sheets for row in sheet.rows):
        words = [cell.word for cell in row if cell.word]
        # An unquoted comma divides a definition into cells, so the whole row is tried too.
        whole = [" ".join(words)]
        if 2 <= len(words) <= 3:
            whole.append(f"{words[0]}={' '.join(words[1:])}")
        for text in [*words, *whole]:
            for code, written in _DEFINITION.findall(text):
                # "double (hit if not allowed)" is "double (hit)", which names the second choice.
                meaning = _IF_NOT_ALLOWED.sub("", written)
                play = notation.play(meaning) or notation.play(re.split("[,;(]", meaning)[0])
                if play and code not in ("a", "t") and not notation.hands(code):
                    legend[code] = play
    return legend


def with_usual_codes(sheet: Sheet, legend: Mapping[str, str]) -> Sheet:
    """The sheet with each code that only its legend explains replaced by the usual one."""
    new = {code: play.capitalize() for code, play in legend.items() if not notation.play(code)}

    def translated(row: Line) -> Line:
        return [cell._replace(text=new.get(cell.word, cell.text)) for cell in row]

    if not new:
        return sheet
    return sheet._replace(rows=[row if is_header(row) else translated(row) for row in sheet.rows])
