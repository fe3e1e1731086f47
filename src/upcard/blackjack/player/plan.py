"""One player at one table, with his money. Every question about blackjack starts from this.

A plan's settings are one flat list. The same names are Python's keywords, the flags, the keys of
a file and the fields of a form. The plan shares them out among its `table`, `player` and `stakes`,
and its properties say what they come to together.
"""

import math
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

from upcard.blackjack.engine.amounts import money_text
from upcard.blackjack.engine.money import MAX_MONEY, Money
from upcard.blackjack.engine.rules import Rules
from upcard.blackjack.engine.shoe import CARDS_A_HAND, full_counts
from upcard.blackjack.engine.side_bet import SideBet
from upcard.blackjack.player.casino_table import PACE_BY_SEATS, USUAL_PACE, CasinoTable
from upcard.blackjack.player.layers import Layers, Values, layered
from upcard.blackjack.player.plan_file import read_saved
from upcard.blackjack.player.player import IndexChoice, Player
from upcard.blackjack.player.sources import SETTINGS, read_plan_settings, read_table
from upcard.blackjack.player.stakes import USUAL_CHIP, USUAL_SPREAD, Stakes
from upcard.blackjack.strategy.chart import Chart
from upcard.blackjack.strategy.count import SYSTEMS, Counter
from upcard.blackjack.strategy.function_chart import FunctionChart, chart_to_play
from upcard.blackjack.strategy.habits import NEED_A_COUNT, Habits
from upcard.blackjack.strategy.raises import RaiseLimit
from upcard.blackjack.strategy.ramp import FLAT, Ramp
from upcard.errors import UpcardError
from upcard.settings import SettingError, blaming, change, declared
from upcard.words import plural

MAX_TRIP_ROUNDS = 10**6

# Each of these makes the player a counter, of Hi-Lo unless he names another count.
NEED_A_COUNTER = (
    *("indices", "risk_averse", "rounding", "estimate", "spread", "ramp", "bets"),
    *("play_from", "never_split_tens", "bet_levels", "raise_limit"),
    *NEED_A_COUNT,
)
_MADE_ANEW = "The plan's plays and bets are for its own count: they are made anew."
_CROWDED = 3
# A dealer leaves at least this many cards after the last round.
_CARDS_KEPT_BACK = 13


class Plan:
    """`Plan("hi-lo", money="$20,000", spread="1-8", rules="vegas-strip", min_bet=25)`.

    It takes any of `SETTINGS`, as Python's values or as a user would type them. None is the same
    as leaving one out. `habits=` takes `Habits`, `rules=` takes a table as the function `plan`
    does, and `plan=` takes a saved plan, as `FILE[:TABLE]`.

    >>> plan = Plan("hi-lo", rules="single-deck", players=3, bankroll=400, unit=25)
    >>> plan.rules.rounds_a_shoe, plan.rounds_an_hour, plan.bankroll
    (3, 105, 10000.0)
    """

    def __init__(self, counter: object = None, **settings: object) -> None:
        given = {name: value for name, value in settings.items() if value is not None}
        source = read_table(given.pop("rules", None))
        self.saved_in = given.pop("plan", None)
        saved = {} if self.saved_in is None else read_saved(self.saved_in)
        read = read_plan_settings(given if counter is None else {"counter": counter, **given})
        self._share_out(Layers(saved, source.base, layered(read, source.own)))

    def _share_out(self, layers: Layers) -> None:
        self._layers, self.given, self.settings = layers, layers.given, layers.merged
        # What the readers of the player's files had to say.
        self._file_notes = [_MADE_ANEW] * layers.replaces_saved_count
        settings, changes = self.settings, _of(Rules, self.settings)
        if "min_bet" in changes and "bank" not in changes:  # A usual bank bars no minimum.
            changes["bank"] = max(math.ceil(changes["min_bet"]), settings["rules"].bank)
        settings = settings | {"rules": change(settings["rules"], changes)}
        self.table = CasinoTable(**_of(CasinoTable, settings))
        self.player = Player(**_of(Player, settings), habits=Habits(**_of(Habits, settings)))
        self.stakes = Stakes(**_of(Stakes, settings))
        if self.player.count == "none" and self._needs_a_count:
            raise SettingError(f"{{{self._needs_a_count[0]}}} needs a count to go by.")
        if self.given.get("ramp") and self.given.get("spread"):
            raise SettingError("{ramp} and {spread} contradict each other: a ramp sets every bet.")

    def changed(self, **settings: object) -> "Plan":
        """This plan with some settings changed. None puts one back to its default."""
        table = settings.pop("rules", None)
        return self._with(self._layers.with_changes(read_plan_settings(settings))).at(table)

    def at(self, table: object) -> "Plan":
        """This plan at a table: a preset's name, a rules file, `Rules` or a mapping of settings.

        The plan's own settings win over a file's, and those after a colon win over both.

        >>> Plan(min_bet=10, pace=80).at("vegas-strip:min=25").table.rules.min_bet
        25
        """
        if table is None:
            return self
        source = read_table(table)
        return self._with(replace(self._layers, table=source.base).with_changes(source.own))

    def at_saved(self, table: Values) -> "Plan":
        """This plan at another table of its file, as `read_file` gives them."""
        return self._with(replace(self._layers, saved=table))

    def _with(self, layers: Layers) -> "Plan":
        plan = object.__new__(Plan)
        plan.saved_in = self.saved_in
        plan._share_out(layers)
        return plan

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Plan) and self.settings == other.settings

    def __repr__(self) -> str:
        given = "".join(f", {key}={value!r}" for key, value in self.given.items())
        return f"Plan(rules={self.table.name!r}{given})"

    def check(self) -> None:
        """Refuse what cannot be played at this table, and read the files, before any work."""
        self.habits.check(self.first_count)
        _ = self.indices, self.chart, self.side_bets, self.ramp or self.limits
        if self.trip_rounds > MAX_TRIP_ROUNDS:
            raise SettingError(
                f"{{trip_hours}} comes to {self.trip_rounds:,} rounds. "
                f"A trip has at most {MAX_TRIP_ROUNDS:,}."
            )

    @property
    def file_notes(self) -> list[str]:
        _ = self.chart, self.indices, self.ramp
        return self._file_notes

    # The table.

    @property
    def names_its_table(self) -> bool:
        return bool(self._layers.table or self._layers.saved)

    @property
    def title(self) -> str:
        """The table's name. One that was typed with its settings is named by its game."""
        game, has_settings, _ = self.table.name.partition(":")
        if not (has_settings and "=" in self.table.name):
            return self.table.name
        least, players = self.table.rules.min_bet, self.table.players
        details = [f"{money_text(least)} minimum"] * (least > Rules.min_bet)
        details += [plural(players, "seat")] if players else []
        return f"{game} ({', '.join(details)})" if details else game

    @property
    def seats(self) -> int:
        """The seats that are in use in most rounds."""
        habits = self.player.habits
        own = habits.spots if habits.spots_from is None else 1
        return own + habits.others + (self.table.players or 1) - 1

    @cached_property
    def rules(self) -> Rules:
        """The table's rules, as they are dealt to these seats."""
        rules = self.table.rules.for_seats(self.seats)
        usual_cut = rules.penetration == Rules.penetration and "penetration" not in self.settings
        if usual_cut and self._counts and rules.decks and self.seats >= _CROWDED:
            # No casino shows a counter the bottom of the deck, as the usual cut would here.
            cards = sum(full_counts(rules))
            deepest = cards - _CARDS_KEPT_BACK - math.ceil(CARDS_A_HAND * (self.seats + 1))
            return replace(rules, penetration=min(rules.penetration, deepest / cards))
        return rules

    @property
    def rounds_an_hour(self) -> int:
        table = self.table
        if table.rounds_an_hour or not (table.players or self.player.habits.others):
            return table.rounds_an_hour or USUAL_PACE
        return PACE_BY_SEATS[min(self.seats, len(PACE_BY_SEATS)) - 1]

    # The player.

    @property
    def _needs_a_count(self) -> list[str]:
        settings = self.settings
        return [k for k in NEED_A_COUNTER if k in settings and settings[k] != SETTINGS[k].default]

    @property
    def _counts(self) -> bool:
        return self.player.count not in (None, "none") or bool(self._needs_a_count)

    @cached_property
    def counter(self) -> Counter | None:
        if not self._counts:
            return None
        player = self.player
        system = SYSTEMS["hi-lo"] if player.count in (None, "none") else player.count
        return Counter(system, player.rounding, player.estimate).for_rules(self.rules)

    @property
    def first_count(self) -> int | None:
        """The count of a fresh shoe."""
        return self.counter.first_count(self.rules) if self.counter else None

    @cached_property
    def habits(self) -> Habits:
        """The player's habits at this table, with its other seats as `others`."""
        habits, first = self.player.habits, self.first_count
        others = habits.others + (self.table.players or 1) - 1
        if others + habits.spots > len(PACE_BY_SEATS):
            raise UpcardError(
                f"a table has {len(PACE_BY_SEATS)} seats, and this one would need "
                f"{others + habits.spots}."
            )
        habits = replace(habits, others=others)
        if first is None or habits.mid_shoe_entry:
            return habits
        return habits.from_the_top(first, self._sitting_out(self._own_ramp or FLAT).sits_out_at)

    @cached_property
    def chart(self) -> Chart | None:
        """The player's own chart or function, or None for basic strategy."""
        files = [each for each in self.player.chart if isinstance(each, Path)]
        if files:
            from upcard.blackjack.sheets.charts import read_chart

            found = read_chart(files, self.rules)
            self._file_notes += found.notes
            return found.chart
        charts = [each for each in self.player.chart if isinstance(each, Chart)]
        return chart_to_play(self.rules, next(iter(charts), None), self.player.strategy)

    @cached_property
    def indices(self) -> IndexChoice:
        """The index plays that he knows, with any file read. `counting.plays` makes the rest."""
        indices = self.player.indices
        if self.counter is None:
            return "none"
        if self.player.strategy is not None or isinstance(self.chart, FunctionChart):
            if indices not in (None, "none"):
                raise SettingError(
                    "a strategy function makes every play itself, so it takes no {indices}. "
                    "It can go by hand.count instead."
                )
            return "none"
        if isinstance(indices, Path):
            from upcard.blackjack.sheets.indices import read_indices

            h17, note = self.rules.hit_soft_17, self._file_notes.append
            return read_indices(indices, self.counter.system, hit_soft_17=h17, note=note)
        return indices

    @cached_property
    def side_bets(self) -> tuple[SideBet, ...]:
        """The player's side bets, with this table's pays."""
        if not self.player.side_bets:
            return ()
        from upcard.blackjack.side_bets.odds import at_table

        with blaming("side_bets"):
            return tuple(at_table(bet, self.rules) for bet in self.player.side_bets)

    # The money.

    @property
    def fits_bets(self) -> bool:
        """Whether the bets are left for upcard to find."""
        return self._counts and self.stakes.ramp is None and self.stakes.bets is None

    @property
    def has_bets(self) -> bool:
        """Whether the plan says how to bet by the count, or what its bets are to be fitted to."""
        stakes = vars(self.stakes).items()
        said = {key for key, value in stakes if value != SETTINGS[key].default}
        return self._counts and bool(said - {"unit", "trip_hours"})

    @property
    def unit(self) -> Money | None:
        """The dollars in a betting unit. None where it is to be fitted to the bankroll too."""
        stakes = self.stakes
        if stakes.unit or (self.fits_bets and stakes.dollars):
            return stakes.unit
        if stakes.bets:
            return self._unit_of(stakes.bets)
        usual = self.table.usual_unit
        return (
            stakes.chip * math.ceil(usual / stakes.chip)
            if stakes.chip and self.fits_bets
            else usual
        )

    def _unit_of(self, bets: Mapping[int, Money]) -> Money:
        low = (self.stakes.spread or USUAL_SPREAD).low
        return Fraction(round(100 * min(filter(None, bets.values())) / low), 100) or Fraction(
            1, 100
        )

    @property
    def raise_limit(self) -> RaiseLimit | None:
        times, chip = self.stakes.raise_limit, self.stakes.chip or min(USUAL_CHIP, self.chip)
        return RaiseLimit(times, float(chip)) if times else None

    @property
    def chip(self) -> Money:
        return self.stakes.chip or self.unit or USUAL_CHIP

    @cached_property
    def limits(self) -> tuple[Money, Money]:
        """The smallest and the largest bet that may be fitted."""
        rules, chip = self.table.rules, self.chip
        least, most = rules.smallest_bet, rules.max_bet or MAX_MONEY
        if self.stakes.chip or not self.unit:
            least, most = chip * math.ceil(least / chip), chip * math.floor(most / chip)
        if least > most or (rules.whole_bets and chip % 1):
            raise SettingError(
                f"no bet in {money_text(chip)} chips is within the table's limits. "
                "Choose another {chip}."
            )
        return least, most

    @property
    def bankroll(self) -> float | None:
        """In dollars, if one was given."""
        units = self.stakes.bankroll
        if isinstance(units, int | float) and self.unit:
            return float(units * self.unit)
        return self.stakes.dollars

    @property
    def trip_rounds(self) -> int:
        return max(1, round(self.stakes.trip_hours * self.rounds_an_hour))

    @property
    def play_from(self) -> int | None:
        """The lowest count that gets a bet. With no entry in mid-shoe, he leaves instead."""
        return self.stakes.play_from if self.player.habits.mid_shoe_entry else None

    @cached_property
    def _own_ramp(self) -> Ramp | None:
        if bets := self.stakes.bets:
            # Another unit scales a saved plan's bets, as it would a ramp.
            saved = self._layers.still_saved
            scaled = bets == saved.get("bets") and "unit" in self.given
            unit = saved.get("unit") or self._unit_of(bets) if scaled else self.unit
            return Ramp({count: Fraction(bet) / (unit or 1) for count, bet in bets.items()})
        if isinstance(ramp := self.stakes.ramp, Path):
            from upcard.blackjack.sheets.ramps import read_ramp

            return read_ramp(ramp, self._file_notes.append)
        return ramp

    @cached_property
    def wanted_ramp(self) -> Ramp | None:
        """The bets in units, before the table's limits. None if they are to be fitted."""
        if self.fits_bets:
            return None
        ramp = self._own_ramp or FLAT
        if self.player.habits.mid_shoe_entry:
            return self._sitting_out(ramp)
        least = min(units for _, units in ramp.steps if units)
        return Ramp.of(lambda count: ramp.bet(count) or least)

    @cached_property
    def ramp(self) -> Ramp | None:
        """`wanted_ramp`, within the table's limits."""
        wanted, unit = self.wanted_ramp, self.unit
        if wanted is None or unit is None:
            return None

        def allowed(units: Fraction) -> Fraction:
            dollars = Fraction(round(100 * units * unit), 100)
            bet = self.table.nearest_allowed(dollars or units * unit)
            return units if bet == dollars else Fraction(bet) / unit

        return Ramp({count: allowed(units) for count, units in wanted.steps})

    def _sitting_out(self, ramp: Ramp) -> Ramp:
        if (lowest := self.stakes.play_from) is None:
            return ramp
        return Ramp.of(lambda count: ramp.bet(count) * (count >= lowest))


def as_plan(value: object) -> Plan:
    """A plan, or one of the defaults for a count: its name, its tags or a `Counter`."""
    return value if isinstance(value, Plan) else Plan(value)


def plan_at(table: object, settings: Mapping[str, object]) -> Plan:
    """For a function whose `rules` may be a table or a whole plan, beside more settings."""
    given = {name: value for name, value in settings.items() if value is not None}
    return table.changed(**given) if isinstance(table, Plan) else Plan(rules=table, **given)


def _of(part: type, settings: Mapping[str, Any]) -> dict[str, Any]:
    return {key: settings[key] for key in declared(part) if key in settings}
