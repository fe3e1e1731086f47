"""Reports for a bot's author: a check, a game played again, and where the bot loses points."""

from upcard.arena.checks import Check, Trial
from upcard.arena.contest import Fault
from upcard.arena.judgement.review import Review, Rounds
from upcard.arena.rerun import Rerun
from upcard.arena.standings import FaultExample
from upcard.cards import SUIT_NAMES
from upcard.reports.model import Bars, Column, Fact, Listing, Report, Series, Table, Value
from upcard.words import listed, plural

FAULTS_SHOWN = 5
WHAT_IT_DID = {
    "error": "raised an error",
    "illegal": "made an illegal move",
    "timeout": "timed out",
    "memory": "used too much memory",
    "crash": "crashed",
}
_GROUP_TITLES = {"trump": "Trump", "seat": "Seat in the bidding", "table": "Table size"}


def fault_text(fault: Fault | FaultExample, *more: str) -> str:
    parts = fault.message, fault.position, fault.traceback.rstrip(), *more
    return "\n\n".join(part for part in parts if part)


def check_report(check: Check) -> Report:
    first, *others = [
        *(_trial_report(check, trial) for trial in check.bots),
        *(Report(f"{file}: broken.", [cause]) for file, cause in check.broken.items()),
    ]
    again = Report("", [f"To play these games again, use the seed {check.seed}."])
    if not others:
        return Report(
            first.title, first.notes, first.facts, listings=first.listings, sections=[again]
        )
    failed = [trial.name for trial in check.bots if trial.faults] + list(check.broken)
    total = len(others) + 1
    title = (
        f"{len(failed)} of {total} failed: {listed(failed)}." if failed else f"All {total} passed."
    )
    return Report(title, sections=[first, *others, again])


def _trial_report(check: Check, trial: Trial) -> Report:
    unit = check.contest.check_plan.unit
    played = plural(trial.rounds, unit, "matches" if unit == "match" else None)
    found = f"a fault in {trial.faulty_rounds} of" if trial.faults else "no faults in"
    sizes = ", ".join(map(str, sorted(trial.tables)))
    several = len(check.bots) > 1 and trial.file
    name = f"{trial.name} ({trial.file})" if several else trial.name
    notes = ["It played against simple built-in bots."]
    if trial.why_once:
        notes.append(f"Tournaments will play it one game at a time, since {trial.why_once}.")
    facts = [
        Fact(metric.title, trial.figure(metric), ".0%" if metric.percent else ",.1f")
        for metric in check.contest.metrics
    ]
    listings = [
        Listing(
            f"{'Once' if times == 1 else f'{times} times'} it {WHAT_IT_DID[fault.kind]}:",
            fault_text(fault),
        )
        for fault, times in trial.distinct_faults()[:FAULTS_SHOWN]
    ]
    return Report(
        f"{name}: {found} {played}, at tables of {sizes}.",
        notes,
        [*facts, Fact("ms a move", trial.ms_per_move, ",.3f")],
        listings=listings,
    )


def rerun_report(rerun: Rerun) -> Report:
    faults = [fault for fault in rerun.faults if fault.kind in WHAT_IT_DID]
    rows = list(zip(rerun.names, rerun.scores, strict=True))
    return Report(
        f"The game had {plural(len(faults), 'fault')}." if faults else "The game had no faults.",
        tables=[Table("", [Column("Bot, by seat"), Column(rerun.measure, ",.2f")], rows)],
        listings=[
            Listing(f"{fault.bot} {WHAT_IT_DID[fault.kind]}:", fault_text(fault))
            for fault in faults[:FAULTS_SHOWN]
        ],
    )


def review_report(review: Review) -> Report:
    total = review.overall
    misses = {"overbids": total.overbids, "underbids": total.underbids, "faults": total.forfeits}
    usual = max(misses, key=misses.__getitem__)
    title = f"{review.name} made every bid."
    if total.exact < total.rounds:
        title = (
            f"{review.name} loses {total.lost / total.rounds:.1f} points a round to missed bids, "
            f"most often to {usual}."
        )
    notes = [
        f"{plural(total.rounds, 'round')} in {plural(review.games, 'game')}. Seed {review.seed}.",
        "An overbid took too few tricks, and an underbid too many. "
        "Points lost are those that the bid would have scored if it had been made.",
    ]
    if review.judged:
        notes.append(_judged(review))
    groups = {
        _GROUP_TITLES[key]: {_label(key, label): rounds for label, rounds in found.items()}
        for key, found in review.by.items()
    }
    rows = [(by, *_row(*each)) for by, found in groups.items() for each in found.items()]
    return Report(
        title,
        notes,
        [
            Fact(column.title, value, column.format)
            for column, value in list(zip(_columns(""), _row("", total), strict=True))[2:]
        ],
        [
            Table(f"By {by.lower()}", _columns(by), [_row(*each) for each in found.items()])
            for by, found in groups.items()
        ],
        [_bars(by, found) for by, found in groups.items()],
        Table("Data", [Column("By"), *_columns("Group")], rows),
        listings=[
            Listing(
                f"In game {mistake.game} it {'bid' if mistake.phase == 'bid' else 'played'} "
                f"{mistake.played}. {mistake.best} was worth {mistake.cost:.1f} points more:",
                mistake.position,
            )
            for mistake in review.costliest
        ],
    )


def _judged(review: Review) -> str:
    bidding, playing = (
        sum(mistake.cost for mistake in review.mistakes if mistake.phase == phase) / review.judged
        for phase in ("bid", "play")
    )
    return (
        f"In a sample of {plural(review.judged, 'round')}, judge finds "
        f"{plural(len(review.mistakes), 'clear mistake')}. Bids cost {bidding:.1f} points a round, "
        f"and cards {playing:.1f}."
    )


def _label(key: str, label: str) -> str:
    return SUIT_NAMES.get(label, "none") if key == "trump" else label


def _columns(first: str) -> list[Column]:
    return [
        Column(first),
        Column("Rounds", ",d"),
        *(Column(title, ".0%") for title in ("Exact", "Overbids", "Underbids", "Faults")),
        Column("Score a round", ".2f"),
        Column("Lost a round", ".2f"),
    ]


def _row(label: str, rounds: Rounds) -> tuple[Value, ...]:
    counts = rounds.exact, rounds.overbids, rounds.underbids, rounds.forfeits
    return label, rounds.rounds, *(n / rounds.rounds for n in (*counts, rounds.score, rounds.lost))


def _bars(by: str, groups: dict[str, Rounds]) -> Bars:
    series = [
        Series("Overbids", [each.overbids / each.rounds for each in groups.values()]),
        Series("Underbids", [each.underbids / each.rounds for each in groups.values()]),
    ]
    title = f"Missed bids by {by.lower()}"
    return Bars(title, list(groups), series, by, "Share of rounds", format=".0%")
