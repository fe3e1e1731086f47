"""`upcard blackjack play` and `train`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from upcard.blackjack.rules import Rules
from upcard.blackjack.shoe import Counts
from upcard.cards import parse_cards
from upcard.cli.blackjack.files import ChartFiles, IndexSource, load_chart, load_indices
from upcard.cli.blackjack.options import with_rules, with_table_rules
from upcard.cli.blackjack.plans import BettingCommand, Counting, with_counting
from upcard.cli.common import (
    RecordFile,
    Seed,
    TableJson,
    check_new_record,
    choose_seed,
    count_option,
    example,
    note,
    print_json,
    report_seed,
    terminal_for,
)
from upcard.cli.run_flags import accepts_run_flags
from upcard.cli.seating import with_seating
from upcard.console.seating import SeatingFlags
from upcard.errors import check_whole

if TYPE_CHECKING:
    from upcard.blackjack.coach import Coach

app = typer.Typer()


@app.command(
    cls=BettingCommand,
    epilog=example(
        "upcard blackjack play --coach",
        "upcard blackjack play --rules classroom",
        "upcard blackjack play --players 1 --bots 2 --h17 --record night.jsonl",
    ),
)
@accepts_run_flags
@with_table_rules
@with_counting
@with_seating
def play(
    *,
    seating: SeatingFlags,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="The same as --people. Default: ask.")
    ] = None,
    rounds: Annotated[
        int | None, count_option("--rounds", "Rounds to play. Default: no limit; classroom 3.")
    ] = None,
    stack: Annotated[
        str, typer.Option(metavar="CARDS", help='The first cards dealt: "AH 5S ...".')
    ] = "",
    coach: Annotated[bool, typer.Option("--coach", help="Price every choice.")] = False,
    chart: ChartFiles = None,
    counting: Counting,
    indices: IndexSource = None,
    seed: Seed = None,
    record: RecordFile = None,
    as_json: TableJson = False,
    rules: Rules,
    shoe: Counts | None,
) -> None:
    """Play at a table in the terminal.

    Answer h (hit), s (stand), d (double), p (split), r (surrender), y or n. Outside the classroom,
    enter repeats a bet, ? gives a hint and q leaves. One answer a line may be piped in.
    The one BOT is basic, which plays basic strategy.
    """
    from upcard.console.blackjack.play import Setup, most_seats
    from upcard.console.blackjack.play import play as sit_down

    check_new_record(record)
    if players is not None:
        fewest = 0 if seating.bots or seating.default_bots else 1
        seating = replace(
            seating, people=check_whole("--players", players, fewest, most_seats(rules))
        )
    setup = Setup(rules, seating, rounds, parse_cards(stack), shoe, record, coach)
    judge = _coach(rules, chart, counting, indices)
    chosen = choose_seed(seed, as_json=as_json)
    result = sit_down(terminal_for(as_json=as_json), setup, chosen, judge)
    if as_json:
        print_json({"seed": chosen, **result})


@app.command(
    cls=BettingCommand,
    epilog=example(
        "upcard blackjack train soft --h17",
        "upcard blackjack train running --count zen",
        "upcard blackjack train --count hi-lo --indices indices.csv",
    ),
)
@accepts_run_flags
@with_rules
@with_counting
def train(
    *,
    drill: Annotated[
        str | None,
        typer.Argument(
            metavar="DRILL", help="strategy, hard, soft, pairs, indices, running or true."
        ),
    ] = None,
    questions: Annotated[
        int | None, count_option("--questions", "Questions to ask. Default: until q.")
    ] = None,
    progress: Annotated[
        bool, typer.Option("--progress", help="Show the progress so far, and ask nothing.")
    ] = False,
    chart: ChartFiles = None,
    counting: Counting,
    indices: IndexSource = None,
    seed: Seed = None,
    as_json: TableJson = False,
    rules: Rules,
) -> None:
    """Drill strategy and counting. What you miss comes back, in later runs too.

    With no DRILL: the indices if there are any, the running count of a --count, or else strategy.
    """
    from upcard.blackjack.drills import Trainer
    from upcard.blackjack.progress import Progress
    from upcard.console.blackjack import train as screens
    from upcard.seeds import root_seed

    coach = _coach(rules, chart, counting, indices)
    name = drill or ("indices" if indices else "running" if counting.count else "strategy")
    kept, chosen = Progress(), root_seed(seed)
    trainer = Trainer(coach, name.lower(), kept, chosen)
    terminal, asked, right = terminal_for(as_json=as_json), 0, 0
    if progress:
        screens.show_progress(terminal, kept)
    else:
        report_seed(seed, chosen, as_json=as_json)
        asked, right = screens.train(terminal, trainer, questions)
    if as_json:
        totals = kept.by_drill().items()
        so_far = {drill: {"asked": n, "right": n - missed} for drill, (n, missed) in totals}
        print_json({"seed": chosen, "asked": asked, "right": right, "progress": so_far})
    for warning in kept.warnings:
        note(warning)


def _coach(
    rules: Rules, files: list[Path] | None, counting: Counting, source: str | None
) -> "Coach":
    from upcard.blackjack.coach import Coach

    counter, chart = counting.counter(), load_chart(files, rules)
    if source is not None:
        return Coach(
            rules,
            chart,
            counter,
            load_indices(source, rules, counter, chart, risk_averse=bool(counting.risk_averse)),
        )
    return Coach(rules, chart, None if counting == Counting() else counter)
