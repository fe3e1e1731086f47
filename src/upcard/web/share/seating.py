"""Who may sit down at a shared table, and under what name."""

import itertools
import unicodedata
from collections.abc import Sequence

from upcard.errors import UpcardError, quoted
from upcard.seats import check_name
from upcard.web.share import limits
from upcard.web.share.saved import SavedPlayer

_BOT_NAMES = ("Asha", "Bram", "Cleo", "Dev", "Elsa", "Finn", "Gita", "Hugo", "Iris", "Jude")
# The screens use these words themselves.
_RESERVED = ("You", "Dealer")
# These would turn the text that follows a name back to front.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def person_name(typed: str, players: Sequence[SavedPlayer]) -> str:
    """The name, tidied, if it is fit to show and nobody at the table has it."""
    if len(" ".join(typed.split())) > limits.NAME_LETTERS:
        raise UpcardError(f"a name can have at most {limits.NAME_LETTERS} characters.")
    if _DIRECTION_CONTROLS.intersection(map(unicodedata.bidirectional, typed)):
        raise UpcardError(f"the name {quoted(typed)} holds a character that cannot be shown.")
    return check_name(typed, [*_RESERVED, *(player.name for player in players)])


def bot_name(players: Sequence[SavedPlayer]) -> str:
    """The first of the bots' names that is free."""
    numbered = (f"Bot {number}" for number in itertools.count(1))
    for name in itertools.chain(_BOT_NAMES, numbered):
        try:
            return person_name(name, players)
        except UpcardError:
            continue
    raise AssertionError("the numbers never run out")
