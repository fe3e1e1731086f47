"""The coach's voice at the terminal: hints, remarks on each choice, and the closing account."""

from upcard.blackjack.coach import Coach, Grade
from upcard.blackjack.coach_session import CoachSession, JudgedChoice
from upcard.blackjack.money import Money
from upcard.blackjack.table import Move, Table
from upcard.blackjack.wording import signed
from upcard.console.blackjack.warm_up import WarmUp
from upcard.console.terminal import Terminal
from upcard.words import plural

_STYLES = {Grade.RIGHT: "green", Grade.BEATS_CHART: "green", Grade.WRONG_FOR_SHOE: "cyan"}


class Coaching:
    def __init__(self, terminal: Terminal, coach: Coach) -> None:
        self.coach = coach
        self.warm_up = WarmUp(terminal, coach)
        self._terminal = terminal
        self._session = CoachSession(coach)

    def watch(self, table: Table, move: Move) -> JudgedChoice | None:
        """Take note of a move that is about to be made, and remark on a person's choice."""
        session = self._session
        session.watch(table, move)
        if not session.choices:
            return None
        self.warm_up.wait()
        session.catch_up_on_deals()
        session.catch_up_on_choices()
        assert session.last
        verdict = session.last.verdict
        style = _STYLES.get(verdict.grade, "yellow") if verdict.advice.ev else "dim"
        self._terminal.say_wrapped(f"Coach: {self.coach.comment(verdict)}", style)
        return session.last

    def hint_bet(self, table: Table) -> None:
        self.warm_up.wait()
        edge = self.coach.edge(table.unseen)
        self._hint(f"With best play the next round returns {edge:+.2%} of the bet.", table)

    def hint_play(self, table: Table) -> None:
        self.warm_up.wait()
        view = table.view()
        assert view.to_act is not None
        advice = self.coach.advise(view, table.banks[view.to_act])
        parts = [f"{advice.best.capitalize()}."]
        if advice.ev:
            ranked = sorted(advice.ev.items(), key=lambda pair: -pair[1])
            worth = ", ".join(f"{play} {_gain(ev * float(advice.bet))}" for play, ev in ranked)
            parts.append(f"On average: {worth}.")
        else:
            parts.append("Too few cards are left for exact figures.")
        if advice.planned is not advice.chart:
            parts.append(f"Your indices say {advice.planned}.")
        elif advice.chart is not advice.best:
            parts.append(f"{self.coach.chart_name.capitalize()} says {advice.chart}.")
        self._hint(" ".join(parts), table)

    def _hint(self, text: str, table: Table) -> None:
        counter, count = self.coach.counter, self.coach.count(table.unseen)
        if counter and count is not None:
            true = f", true count {signed(count)}" if counter.system.balanced else ""
            text += f" Running count {signed(counter.running(table.unseen))}{true}."
        self._terminal.say_wrapped(f"Hint: {text}", "cyan")

    def accounts(self, table: Table) -> None:
        """Split each person's result. Leaving never waits for the solver to be compiled."""
        say = self._terminal.say
        if not table.finished_rounds:
            return
        if not self.warm_up.is_ready():
            say("Coach: the solver was not ready in time to split the result.")
            return
        self._session.catch_up_on_deals()
        for seat in table.people:
            account = self._session.ledger.account(table, seat)
            tallies = (
                plural(account.rounds, "round"),
                plural(account.decisions, "decision"),
                plural(account.errors, "mistake"),
            )
            name = table.seats[seat].name
            say(self._terminal.styled(f"Coach, for {name}: {', '.join(tallies)}.", "bold"))
            say(f"  House edge {_gain(account.edge):>14}")
            say(f"  Mistakes   {_gain(account.mistakes):>14}")
            say(f"  Luck       {_gain(account.luck):>14}")
            say(f"  Result     {_gain(account.result):>14}")


def _gain(amount: Money | float) -> str:
    cents = round(amount * 100)
    sign = "" if not cents else "+" if cents > 0 else "-"
    return f"{sign}${abs(cents) // 100}.{abs(cents) % 100:02}"
