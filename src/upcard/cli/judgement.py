"""`upcard judgement`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from upcard.arena.contest import Limits
from upcard.cli.common import (
    Json,
    RecordFile,
    Seed,
    TableJson,
    check_new_record,
    choose_seed,
    example,
    group,
    option,
    print_json,
    terminal_for,
)
from upcard.cli.output import Output, with_output
from upcard.cli.rule_flags import RuleFlags
from upcard.cli.run_flags import accepts_run_flags
from upcard.cli.seating import with_seating
from upcard.cli.tournament import Options, run_and_show, with_limits, with_options
from upcard.console.seating import SeatingFlags
from upcard.errors import printable
from upcard.judgement.rules import PRESETS, Rules

FAULTS_FOUND = 1

app = group(
    "Play Judgement (Oh Hell), and run tournaments of bots.",
    "upcard judgement play",
    "upcard judgement tournament mybot.py planner highcard random",
)


with_rules = RuleFlags(Rules, PRESETS, Rules.load).add_to


@app.command(
    epilog=example(
        "upcard judgement play",
        "upcard judgement play --player Ann --player Bob --bot judge:easy --rules oh-hell",
    )
)
@accepts_run_flags
@with_rules
@with_limits
@with_seating
def play(
    *,
    bots: Annotated[
        list[str] | None,
        typer.Argument(metavar="BOT", help="Built-in bots or .py files. Default: judge."),
    ] = None,
    seating: SeatingFlags,
    players: Annotated[
        int | None, option("--players", "N", "Seats in all. judge takes the empty ones.")
    ] = None,
    rules: Rules,
    seed: Seed = None,
    record: RecordFile = None,
    as_json: TableJson = False,
    limits: Limits,
) -> None:
    """Play at a table of people and bots. ? gives a hint, s the score sheet, and q leaves."""
    from upcard.console.judgement.play import play_game
    from upcard.console.judgement.seating import seat_players

    check_new_record(record)
    flags = replace(seating, bots=[*(bots or ()), *seating.bots])
    seated = seat_players(rules, flags, players, limits)
    chosen = choose_seed(seed, as_json=as_json)
    result = play_game(terminal_for(as_json=as_json), rules, seated, chosen, limits, record)
    if as_json:
        print_json({"seed": chosen, **result})


@app.command(
    epilog=example(
        "upcard judgement tournament mybot.py planner highcard random --out standings.html",
        "upcard judgement tournament new.py old.py --until-decided",
    )
)
@with_rules
@with_options
@with_output
@with_limits
def tournament(
    bots: Annotated[list[str], typer.Argument(metavar="BOT", help="Built-in bots or .py files.")],
    options: Options,
    output: Output,
    rules: Rules,
    limits: Limits,
) -> None:
    """Rank bots on duplicate deals, and say which gaps are real.

    A bot file is code that runs with your rights.
    """
    from upcard.arena.judgement import JudgementContest

    run_and_show(JudgementContest(rules), bots, options, output, limits)


@app.command(epilog=example("upcard judgement bots"))
@accepts_run_flags
def bots(as_json: Json = False) -> None:
    """List the built-in bots and say how each plays."""
    import textwrap

    from upcard.judgement.bots import describe_bots

    described = {name: " ".join(text.split()) for name, text in describe_bots().items()}
    if as_json:
        print_json({"bots": [{"name": name, "plays": text} for name, text in described.items()]})
        return
    for name, text in described.items():
        print(textwrap.fill(text, 79, initial_indent=f"{name:14}", subsequent_indent=" " * 14))


@app.command("new-bot", epilog=example("upcard judgement new-bot mybot.py"))
@accepts_run_flags
def new_bot(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The new .py file.")],
    typed: Annotated[
        bool, typer.Option("--typed", help="Write a class that takes a view, not four functions.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Write a working bot to start from."""
    import shlex

    from upcard.judgement.templates import write_template

    write_template(file, typed=typed)
    if as_json:
        print_json({"file": str(file)})
        return
    path = printable(shlex.quote(file.as_posix()))
    print(f"Wrote {printable(str(file))}. Try it:")
    print(f"  upcard judgement check {path}")
    print(f"  upcard judgement tournament {path} planner highcard random")


@app.command(epilog=example("upcard judgement check mybot.py --rules oh-hell"))
@accepts_run_flags
@with_rules
@with_limits
def check(
    *,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A bot's .py file.")],
    show_output: Annotated[
        bool, typer.Option("--show-output", help="Pass what the bot prints to standard error.")
    ] = False,
    rules: Rules,
    seed: Seed = None,
    limits: Limits,
    as_json: Json = False,
) -> None:
    """Try a bot at each size of table and explain its faults. The status is 1 if it has any."""
    from upcard.arena.judgement.check import check_file
    from upcard.console.judgement.check import show_trials
    from upcard.console.terminal import Terminal
    from upcard.seeds import root_seed

    chosen = root_seed(seed)
    trials = check_file(file, rules, chosen, replace(limits, show_output=show_output))
    if as_json:
        print_json({"seed": chosen, "bots": [trial.to_dict() for trial in trials]})
    else:
        show_trials(Terminal(), trials, chosen)
    if any(trial.faults for trial in trials):
        raise typer.Exit(FAULTS_FOUND)
