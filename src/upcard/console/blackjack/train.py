"""The drills at the terminal."""

from contextlib import suppress

from upcard.blackjack.drills import Mark, Question, Trainer
from upcard.blackjack.plays import VALUES, Action, value_name
from upcard.blackjack.progress import Progress
from upcard.blackjack.wording import signed
from upcard.console.blackjack.dialogue import Dialogue
from upcard.console.blackjack.warm_up import WarmUp
from upcard.console.terminal import LeftError, Terminal
from upcard.errors import UpcardError
from upcard.points import pips, total_of
from upcard.words import plural

_WEAKEST = 5


def train(terminal: Terminal, trainer: Trainer, questions: int | None) -> tuple[int, int]:
    """Ask so many questions, or go on until the person leaves. Give those asked and those right."""
    drill = _Drill(terminal, trainer)
    asked = right = 0
    with suppress(LeftError, KeyboardInterrupt):
        drill.introduce()
        while asked != questions:
            mark = drill.ask(trainer.ask())
            asked, right = asked + 1, right + mark.right
    terminal.say(terminal.styled(f"\nThis time: {_score(asked, right)}.", "bold"))
    show_progress(terminal, trainer.progress)
    return asked, right


def show_progress(terminal: Terminal, progress: Progress) -> None:
    totals = progress.by_drill()
    terminal.say("So far:" if totals else "No drill has been answered yet.")
    for drill, (asked, missed) in totals.items():
        terminal.say(f"  {drill:<8} {_score(asked, asked - missed)}")
    if weakest := progress.weakest(_WEAKEST):
        terminal.say("To work on:")
        for name, item in weakest:
            terminal.say(f"  {name}: missed {item.missed} of {item.asked}")


def _score(asked: int, right: int) -> str:
    return f"{right} of {asked} right" + (f" ({right / asked:.0%})" if asked else "")


class _Drill:
    def __init__(self, terminal: Terminal, trainer: Trainer) -> None:
        self._terminal, self._trainer = terminal, trainer
        self._dialogue = Dialogue(terminal)
        self._warm_up = WarmUp(terminal, trainer.coach)

    def introduce(self) -> None:
        terminal, trainer = self._terminal, self._trainer
        system = trainer.counter.system
        if trainer.drill == "running":
            tags = (f"{value_name(v)}:{signed(system.tags[v - 1])}" for v in VALUES)
            terminal.say_wrapped(f"Running count, {system.name}.", "bold")
            terminal.say("  ".join(tags))
        elif trainer.drill == "true":
            terminal.say_wrapped(f"True count, {system.name}, {trainer.rounding}.", "bold")
        else:
            terminal.say_wrapped(f"Strategy for {trainer.coach.rules}.", "bold")
            self._warm_up.start()
        terminal.say(terminal.styled("q leaves.", "dim"))

    def ask(self, question: Question) -> Mark:
        self._terminal.say()
        mark = self._ask_play(question) if question.choices else self._ask_count(question)
        word, style = ("Right", "green") if mark.right else ("Wrong", "red")
        self._terminal.say_wrapped(f"{word}. {mark.comment}", style)
        return mark

    def _ask_play(self, question: Question) -> Mark:
        if Action.INSURE in question.choices:
            action = self._dialogue.yes_or_no(
                "Insurance", Action.INSURE, lambda: self._show_hand(question), None
            )
        else:
            action = self._dialogue.play(question.choices, lambda: self._show_hand(question), None)
        self._warm_up.wait()
        return self._trainer.mark(question, action)

    def _show_hand(self, question: Question) -> None:
        assert question.up
        terminal, cards = self._terminal, question.cards
        if question.count is not None:
            kind = "True" if self._trainer.counter.system.balanced else "Running"
            terminal.say(f"{kind} count: {signed(question.count)}")
        terminal.say(f"Dealer: {terminal.cards([question.up])}")
        terminal.say(f"Cards: {terminal.cards(cards)}, total: {total_of(map(pips, cards)).points}")

    def _ask_count(self, question: Question) -> Mark:
        terminal, running = self._terminal, signed(question.running or 0)
        if question.decks is not None:
            terminal.say(f"Running count {running}, with {plural(question.decks, 'deck')} left.")
        else:
            if question.fresh_shoe:
                terminal.say(terminal.styled(f"A fresh shoe. The count is {running}.", "cyan"))
            terminal.say(f"Cards: {terminal.cards(question.cards)}")
        while True:
            answer = self._dialogue.ask("True count? " if question.decks else "Running count? ")
            try:
                return self._trainer.mark(question, answer)
            except UpcardError:
                terminal.say("Please enter a number, such as 3, -2 or 0.")
