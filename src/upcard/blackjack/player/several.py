"""Several plans together: one player at several tables, or several players at one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from upcard.blackjack.player.plan import Plan
from upcard.blackjack.player.plan_file import read_file, split_name
from upcard.blackjack.player.sources import Source, read_table
from upcard.blackjack.strategy.count import PERFECT
from upcard.errors import UpcardError
from upcard.settings import SettingError, plain_word

MAX_TABLES = 20
MAX_COMPARED = 12


def plans_at(plan: Plan, tables: object) -> list[Plan]:
    """The plan at each table, checked. A name that has come before gets a number."""
    alone = isinstance(tables, str | Mapping | Source) or not isinstance(tables, Iterable)
    given = [tables] if alone else list(tables)  # type: ignore[call-overload]
    _check_number_of_tables(len(given))
    plans = []
    for table in given:
        source = None if table is None else read_table(table)
        try:
            here = plan.at(source)
            here.check()
        except UpcardError as error:
            name = source and (source.base | source.own).get("name")
            raise error.prefixed(f"{name}: " if name else "") from None
        plans.append(here)
    return _told_apart(plans)


def _check_number_of_tables(number: int) -> None:
    if not 1 <= number <= MAX_TABLES:
        raise UpcardError(f"a plan compares 1 to {MAX_TABLES} tables, not {number:,}.")


def _told_apart(plans: Sequence[Plan]) -> list[Plan]:
    found, names = [], []
    for plan in plans:
        names.append(name := plan.table.name)
        found.append(plan.changed(name=f"{name}#{n}") if (n := names.count(name)) > 1 else plan)
    return found


def saved_tables(plan: Plan) -> list[Plan]:
    """The plan at each table of the file that it came from, if it came from one."""
    if plan.saved_in is None:
        return []
    return [plan.at_saved(table) for table in read_file(split_name(plan.saved_in)[0])]


def to_plan_again(plan: Plan, more: Sequence[Source]) -> list[Plan]:
    """A saved plan at its tables, or at the one that it names, and at any `more`.

    Its plays are kept. Its bets are left to be fitted anew, unless others were given.
    """
    saved = [plan] if split_name(plan.saved_in)[1] else saved_tables(plan)
    plans = [*saved, *(plans_at(plan, more) if more else ())]
    _check_number_of_tables(len(plans))
    refit = "ramp" not in plan.given
    plans = [each.changed(ramp="best") if refit and each.counter else each for each in plans]
    return _told_apart(plans)


class Perfect(NamedTuple):
    """The best play and bet for the exact cards unseen, at a plan's table and within its bets."""

    like: Plan


def is_perfect(value: object) -> bool:
    return isinstance(value, str) and plain_word(value) == PERFECT


def check_comparable(ways: Sequence[Plan | Perfect]) -> None:
    """Refuse plans that cannot be dealt the same shoes, and what perfect play cannot do."""
    plans = [way.like if isinstance(way, Perfect) else way for way in ways]
    if not 2 <= len(plans) <= MAX_COMPARED:
        raise UpcardError(f"compare 2 to {MAX_COMPARED} ways of playing, not {len(plans):,}.")
    for plan in plans:
        plan.check()
        if plan.player.side_bets:
            raise SettingError("a comparison is of the main bets, so leave out {side_bets}.")
    if len({plan.habits.seats() for plan in plans}) > 1:
        raise UpcardError("the plans must fill as many seats, or they cannot share their shoes.")
    limits = sum(isinstance(way, Perfect) for way in ways)
    if limits > 1:
        raise UpcardError("only one of the ways may be perfect. Give a count to set beside it.")
    for plan in plans if limits else ():
        _check_beside_perfect(plan)


def _check_beside_perfect(plan: Plan) -> None:
    """A count could win more than the limit, if it had what the limit has not."""
    for key in ("spots", "enter_at", "leave_at"):
        if key in plan.habits.changed:
            cause = key if key in plan.player.habits.changed else "mid_shoe_entry"
            raise SettingError(
                f"perfect plays one hand, and stays for the whole shoe, so leave out {{{cause}}}."
            )
