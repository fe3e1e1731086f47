"""Which setting counts, where a saved plan, a table and the user each give one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from upcard.blackjack.engine.rules import MONEY, Rules
from upcard.blackjack.player.sources import SETTINGS
from upcard.settings import declared, replaced_by

Values = dict[str, Any]

# Another table takes the place of these in a saved plan.
_OF_A_GAME = ["name", *(key for key, each in declared(Rules).items() if each.group != MONEY)]
# Another count leaves these of a saved plan without a meaning.
_OF_A_COUNT = ["indices", "bets"]


@dataclass(frozen=True)
class Layers:
    """Settings by key: those `saved` in a plan, of a `table`, and `given`. Each wins over the last.

    >>> layers = Layers(saved={"decks": 2, "min_bet": 25}, table={}, given={"min_bet": 10})
    >>> layers.merged["decks"], layers.merged["min_bet"]
    (2, 10)
    """

    saved: Values
    table: Values
    given: Values

    def with_changes(self, changes: Values) -> "Layers":
        """Settings that are given later, and so win over those given so far."""
        earlier = {k: v for k, v in self.given.items() if k != "spread" or not changes.get("ramp")}
        return replace(self, given=layered(earlier, changes))

    @property
    def replaces_saved_count(self) -> bool:
        count = self.saved.get("count")
        return bool(count) and self.given.get("count", count) != count

    @cached_property
    def still_saved(self) -> Values:
        """The saved settings that make sense at this table and with this count."""
        dropped = [*_OF_A_GAME * bool(self.table), *_OF_A_COUNT * self.replaces_saved_count]
        return {key: value for key, value in self.saved.items() if key not in dropped}

    @cached_property
    def merged(self) -> Values:
        lowest = {"rules": Rules(), "name": "standard"} | self.still_saved
        return layered(layered(lowest, self.table), self.given)


def layered(under: Mapping[str, Any], over: Mapping[str, Any]) -> Values:
    """Both, but for the settings of `under` that one of `over` takes the place of."""
    replaced = replaced_by(over, SETTINGS)
    return {key: value for key, value in under.items() if key not in replaced} | dict(over)
