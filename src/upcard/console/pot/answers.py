"""Reading what people type at a Pot table. A bad answer raises the complaint to show."""

from collections.abc import Mapping
from functools import partial
from typing import TypeVar

from upcard.console.terminal import Terminal
from upcard.errors import UpcardError
from upcard.points import ACE_BONUS, TWENTY_ONE
from upcard.pot.rules import MAX_SEATS, MIN_SEATS
from upcard.seats import check_name

Choice = TypeVar("Choice")


def read_choice(choices: Mapping[str, Choice], answer: str) -> Choice:
    """One of the words, or its first letter."""
    for word, choice in choices.items():
        if answer.lower() in (word, word[0]):
            return choice
    raise UpcardError(f"answer {' or '.join(f'{word[0]} ({word})' for word in choices)}.")


def read_yes(answer: str) -> bool:
    return read_choice({"yes": True, "no": False}, answer)


def read_number(low: int, high: int, answer: str) -> int:
    if answer.isdecimal() and len(answer) < 20 and low <= int(answer) <= high:
        return int(answer)
    raise UpcardError(f"answer with a whole number from {low} to {high}.")


def read_ace(answer: str) -> int:
    if answer not in ("1", "11"):
        raise UpcardError("an ace counts 1 or 11.")
    return int(answer)


def ask_yes(terminal: Terminal, question: str) -> bool:
    return terminal.ask_until(f"{question} (y/n) ", read_yes)


def ask_how_many(terminal: Terminal, fewest: int = MIN_SEATS, most: int = MAX_SEATS) -> int:
    question = f"How many players? ({fewest}-{most}) "
    return terminal.ask_until(question, partial(read_number, fewest, most))


def ask_name(terminal: Terminal, number: int, taken: list[str]) -> str:
    return terminal.ask_until(f"Name of player {number}: ", lambda name: check_name(name, taken))


def means_it(terminal: Terminal, total: int, value: int) -> bool:
    """Whether to go on with an ace of `value`, in a `total` that counts it as 1 so far."""
    if value == 1 or total + ACE_BONUS <= TWENTY_ONE:
        return True
    warning = f"Warning: 11 makes {total + ACE_BONUS}, and you would be bust."
    return ask_yes(terminal, f"{terminal.styled(warning, 'yellow')} Are you sure?")
