"""A card counter's results, bets and risks."""

import math
from collections.abc import Sequence

from upcard.blackjack.lab.bankroll import LEVELS
from upcard.blackjack.lab.counting import CountingStudy, errors_of, verdict_on
from upcard.blackjack.sheets.grid import format_mark
from upcard.blackjack.sheets.ramps import steps_text
from upcard.blackjack.shoe import Counts
from upcard.blackjack.sim.results import Simulation
from upcard.reports.blackjack.common import count_name, stopped_notes, table_line
from upcard.reports.blackjack.simulation import run_line
from upcard.reports.model import (
    Bars,
    Column,
    Fact,
    Fan,
    Figure,
    Lines,
    Report,
    Series,
    Table,
    Value,
)
from upcard.stats import Z95

# The counts at either end that together come up less often than this share one row.
_TAIL = 0.01


def counting_report(
    study: CountingStudy, unit: float | None = None, shoe: Counts | None = None
) -> Report:
    """With `unit`, the dollars in one betting unit, the hourly figures are in money too."""
    sim, counter = study.sim, study.plan.counter
    notes = [
        table_line(sim.rules, shoe),
        f"{run_line(sim, shoe)}.",
        *(_plan_notes(study) if counter else ["No count is kept. To keep one, add --count."]),
        *_verdict_notes(sim),
        *stopped_notes(study.interrupted),
    ]
    tables, figures = [_risks(study)], _fan(study)
    if counter:
        groups, name = _groups(sim), count_name(counter.for_rules(sim.rules))
        tables.insert(0, _by_count(sim, name, groups))
        figures = _count_figures(sim, name, groups) + figures
    if study.penetrations:
        tables.append(_penetrations(study))
        figures.append(_penetration_lines(study.penetrations))
    title = f"Counting with {counter.system.name}" if counter else "Flat bets"
    return Report(title, notes, _facts(study, unit), tables, figures, _data(sim))


def _plan_notes(study: CountingStudy) -> list[str]:
    plan, indices = study.plan, study.indices
    insurance = "never" if indices.insurance is None else f"at {indices.insurance:+d} and above"
    notes = [f"Index plays: {len(indices.plays)}. Insurance: {insurance}."]
    notes.append(f"Ramp (count:units): {steps_text(study.sim.ramp)}")
    if study.fitted_on:
        aim = f"a bankroll of {plan.bankroll:,} units" if plan.bankroll else "SCORE"
        notes.append(f"It is the best for {aim}, fitted on {study.fitted_on:,} other rounds.")
    if not study.sim.rules.decks:
        notes.append("An infinite deck never changes, so the count stays at 0.")
    return notes


def _verdict_notes(sim: Simulation) -> list[str]:
    return {
        "wins": [],
        "loses": [
            "This game loses, so it has no SCORE or N0, and in the long run ruin is certain."
        ],
        "unclear": ["This run is too short to tell whether the game wins. Deal more rounds."],
    }[verdict_on(sim)]


def _facts(study: CountingStudy, unit: float | None) -> list[Fact]:
    sim, hour, risk = study.sim, study.plan.rounds_an_hour, study.risk
    errors = errors_of(sim)
    size, spec, name = (unit, "$,.2f", "") if unit else (1, ",.2f", ", in units")
    bankroll = f"{study.bankroll:,} units"
    facts = [
        Fact("EV a round, for each unit", sim.ev, "+.3%", sim.se),
        Fact("SD a round, in units", sim.sd, ".3f"),
        Fact("Mean bet, in units", sim.mean_bet, ".3f"),
        Fact(
            f"Win an hour of {hour} rounds{name}", size * sim.ev * hour, spec, size * sim.se * hour
        ),
        Fact(f"SD an hour{name}", size * sim.sd * math.sqrt(hour), spec),
    ]
    if verdict_on(sim) == "wins":
        facts += [
            Fact("SCORE", sim.score, ".1f", errors.score),
            Fact("N0, in rounds", sim.n0, ",.0f", errors.n0),
        ]
    ever = (None, None) if verdict_on(sim) == "unclear" else risk.lifetime
    return [
        *facts,
        Fact(f"Risk of ever losing {bankroll}", ever[0], ".2%", ever[1]),
        Fact(f"Risk within {study.plan.trip_hours} hours", risk.trip.value, ".2%", risk.trip.se),
    ]


def _groups(sim: Simulation) -> list[list[int]]:
    """The counts of each row: one in the middle, and many in the two tails."""
    counts = sorted(sim.by_count)
    below = 0.0
    low, high = [], []
    for count in counts:
        before, below = below, below + sim.by_count[count].frequency
        if before < _TAIL:
            low.append(count)
        elif below > 1 - _TAIL / 2:
            high.append(count)
    middle = [[count] for count in counts if count not in low + high]
    return [group for group in (low, *middle, high) if group]


def _label(group: list[int], first: bool) -> str:
    count = group[-1] if first else group[0]
    sign = "" if len(group) == 1 else "≤ " if first else "≥ "
    return f"{sign}{count:+d}" if count else f"{sign}0"


def _pooled(sim: Simulation, group: list[int]) -> tuple[float, float, float, float, float]:
    """The frequency, mean bet, EV, standard error and variance of these counts together."""
    results = [sim.by_count[count] for count in group]
    often = sum(at.frequency for at in results)
    shares = [(at.frequency / often, at) for at in results]
    bet = sum(float(sim.ramp.bet(n)) * share for n, (share, _) in zip(group, shares, strict=True))
    ev = sum(share * at.ev for share, at in shares)
    known = [(share, at) for share, at in shares if not math.isnan(at.se)]
    se = math.hypot(*(share * at.se for share, at in known)) if known else math.nan
    variance = sum(share * (at.variance + (at.ev - ev) ** 2) for share, at in known)
    return often, bet, ev, se, variance if known else math.nan


def _by_count(sim: Simulation, name: str, groups: list[list[int]]) -> Table:
    columns = [Column(name, "d"), Column("Frequency", ".2%")]
    columns += [
        Column("Bet", ".4g"),
        Column("EV", "+.3%"),
        Column("SE", ".3%"),
        Column("Variance", ".3f"),
    ]
    rows = [(_label(group, not n), *_pooled(sim, group)) for n, group in enumerate(groups)]
    return Table(
        "By the count before the deal", columns, rows, "EV and variance are for a bet of one unit."
    )


def _risks(study: CountingStudy) -> Table:
    titles = ("Ever, formula", "Ever, dealt", "SE", "Trip, formula", "Trip, dealt", "SE")
    rows = [
        (
            risk.bankroll,
            None if verdict_on(study.sim) == "unclear" else risk.lifetime.value,
            *risk.lifetime_dealt,
            risk.trip.value,
            *risk.trip_dealt,
        )
        for risk in study.risks
    ]
    note = f"Dealt: {len(study.trips):,} trips of {study.plan.trip_rounds:,} rounds each."
    if math.isnan(study.risk.lifetime_dealt.value):
        note += " They are too few to stand for a lifetime."
    return Table(
        "Risk of ruin", [Column("Bankroll", ",d"), *(Column(t, ".2%") for t in titles)], rows, note
    )


def _penetrations(study: CountingStudy) -> Table:
    columns = [
        Column("Dealt", ".1%"),
        Column("EV", "+.3%"),
        Column("SE", ".3%"),
        Column("SD", ".2f"),
    ]
    columns += [
        Column("Units an hour", ".2f"),
        Column("SCORE", ".1f"),
        Column("SE", ".1f"),
        Column("N0", ",.0f"),
    ]
    hour = study.plan.rounds_an_hour
    rows = [
        (s.rules.penetration, s.ev, s.se, s.sd, s.ev * hour, s.score, errors_of(s).score, s.n0)
        for s in study.penetrations
    ]
    note = "Each has its own best ramp." if study.fitted_on else ""
    return Table("By penetration", columns, rows, note)


def _penetration_lines(sims: Sequence[Simulation]) -> Lines:
    errors = [Z95 * errors_of(sim).score for sim in sims]
    return Lines(
        "SCORE by penetration",
        [sim.rules.penetration for sim in sims],
        [Series("SCORE", [sim.score for sim in sims], errors)],
        "Share of the shoe dealt",
        "SCORE",
        x_format=".0%",
        format=".1f",
        note="With 95% intervals.",
    )


def _count_figures(sim: Simulation, name: str, groups: list[list[int]]) -> list[Figure]:
    if not groups:
        return []
    counts = list(range(groups[0][-1], groups[-1][0] + 1))
    counts = [count for count in counts if count in sim.by_count]
    results = [sim.by_count[count] for count in counts]
    evs = Series("EV", [at.ev for at in results], [Z95 * at.se for at in results])
    often = Series("Frequency", [at.frequency for at in results])
    bets = Series("Bet", [float(sim.ramp.bet(count)) for count in counts])
    labels = [str(count) for count in counts]
    band = "With 95% intervals."
    return [
        Lines(
            "The edge by count",
            counts,
            [evs],
            name,
            "EV of one unit",
            format="+.2%",
            reference=0,
            note=band,
        ),
        Bars("How often each count comes", labels, [often], name, "Share of rounds", format=".1%"),
        Bars("The bet ramp", labels, [bets], name, "Units bet", format="g"),
    ]


def _fan(study: CountingStudy) -> list[Figure]:
    if not len(study.trips):
        return []
    quantiles, paths = study.trips.fan(study.bankroll)
    fan = Fan(
        "Where the bankroll goes",
        [mark / study.plan.rounds_an_hour for mark in study.trips.marks],
        LEVELS,
        quantiles,
        "Hours played",
        "Bankroll, in units",
        format=",.0f",
        paths=paths,
        reference=study.bankroll,
        note=f"{len(study.trips):,} simulated trips. A bankroll that is lost stays at 0.",
    )
    return [fan]


def _data(sim: Simulation) -> Table:
    columns = [Column("count", "d"), Column("bet", "g"), Column("hands", "d")]
    columns += [Column(name, ".6f") for name in ("frequency", "ev", "se", "variance")]
    mark = format_mark("ramp")
    seen = {
        n: (at.hands, at.frequency, at.ev, at.se, at.variance) for n, at in sim.by_count.items()
    }
    # A step of the ramp gets its row even if its count never came up.
    figures = {n: (0, 0, None, None, None) for n, _ in sim.ramp.steps} | seen
    rows: list[list[Value]] = [
        [n, float(sim.ramp.bet(n)), *figures[n], mark] for n in sorted(figures)
    ]
    return Table(
        "Ramp",
        [*columns, Column("format")],
        rows,
        "To change the bets, edit the sheet Ramp: --ramp reads only that.",
    )
