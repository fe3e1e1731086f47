"""Wording and layout that the blackjack reports share."""

from collections.abc import Callable, Iterable, Mapping

from upcard.blackjack.chart import Row
from upcard.blackjack.counting import Counter
from upcard.blackjack.plays import UP_CARDS, value_name
from upcard.blackjack.rules import Rules
from upcard.blackjack.shoe import Counts
from upcard.reports.model import Bars, Column, Series, Table, Value
from upcard.words import plural

EV = "+.4%"
UPS = [value_name(up) for up in UP_CARDS]


def stopped_notes(interrupted: bool) -> list[str]:
    return ["Stopped early: the figures are those of what was finished."] if interrupted else []


def table_line(rules: Rules, shoe: Counts | None = None) -> str:
    if shoe is None:
        return f"{str(rules)[0].upper()}{str(rules)[1:]}."
    _, others = str(rules).split(", ", 1)
    return f"A shoe of {sum(shoe)} cards ({','.join(map(str, shoe))}), {others}."


def dealt_line(rules: Rules, shoe: Counts | None = None) -> str:
    """A `shoe` is one that every round is dealt off the top of."""
    cut_card = shoe is None and rules.decks and rules.penetration > 0
    return f"{rules.penetration:.0%} dealt" if cut_card else "shuffled each round"


def ev_bars(title: str, evs: Mapping[str, float], label: str) -> Bars:
    series = [Series("EV", list(evs.values()))]
    return Bars(
        title,
        list(evs),
        series,
        label,
        "EV for each unit bet",
        format=EV,
        horizontal=True,
        reference=0,
    )


def decks_name(decks: int | None) -> str:
    return plural(decks, "deck") if decks else "Infinite"


def count_name(counter: Counter) -> str:
    return "True count" if counter.by_true_count else "Running count"


def how_kept(counter: Counter, rules: Rules) -> str:
    """Whether the player goes by the true or the running count, and where the count starts."""
    counter, start = counter.for_rules(rules), counter.starts_at(rules)
    if not counter.by_true_count:
        return f"Unbalanced: it goes by the running count, which starts at {start:+g}."
    if start:
        return f"It goes by the true count. For these decks, start the running count at {start:+g}."
    return "Balanced: it goes by the true count."


def hand_name(row: Row) -> str:
    """As players write it: `16`, `A,7`, `8,8`."""
    if row.kind == "pair":
        return f"{row.name},{row.name}"
    return f"A,{row.number - 11}" if row.kind == "soft" else row.name


def by_up_card(
    title: str,
    rows: Iterable[Row],
    value: Callable[[Row, int], Value],
    spec: str,
    note: str = "",
) -> Table:
    columns = [Column("Hand"), *(Column(up, spec) for up in UPS)]
    cells = [(hand_name(row), *(value(row, up) for up in UP_CARDS)) for row in rows]
    return Table(title, columns, cells, note)
