"""What `judgement check` found, for the bot's author."""

from collections.abc import Sequence

from upcard.arena.contest import Fault
from upcard.arena.judgement.check import Trial
from upcard.console.terminal import Terminal
from upcard.errors import printable

_MOST_SHOWN = 5
_HEADINGS = {
    "error": "raised an error",
    "illegal": "made an illegal move",
    "timeout": "timed out",
    "memory": "used too much memory",
    "crash": "crashed",
}


def show_trials(terminal: Terminal, trials: Sequence[Trial], seed: int) -> None:
    for trial in trials:
        name, sizes = printable(trial.name), ", ".join(map(str, sorted(trial.tables)))
        found = f"a fault in {len(trial.faults)} of" if trial.faults else "no faults in"
        headline = f"{name}: {found} {trial.rounds} rounds, at tables of {sizes}."
        terminal.say(terminal.styled(headline, "red" if trial.faults else "green"))
        terminal.say(
            f"It made {trial.exact / trial.rounds:.0%} of its bids against simple bots, "
            f"at {trial.ms_per_move:.3f} ms a move."
        )
        if trial.why_once:
            why = printable(trial.why_once)
            terminal.say(f"Tournaments will play it one game at a time, since {why}.")
        for fault, times in trial.distinct_faults()[:_MOST_SHOWN]:
            _show_fault(terminal, fault, times)
        terminal.say()
    terminal.say(f"To play these games again, add --seed {seed}.")


def _show_fault(terminal: Terminal, fault: Fault, times: int) -> None:
    often = "Once" if times == 1 else f"{times} times"
    terminal.say()
    terminal.say(terminal.styled(f"{often} it {_HEADINGS[fault.kind]}:", "bold"))
    text = "\n\n".join(filter(None, (fault.message, fault.position, fault.traceback)))
    for line in text.splitlines():
        terminal.say(f"  {printable(line.expandtabs(4))}".rstrip())
