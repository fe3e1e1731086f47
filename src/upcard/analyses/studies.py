"""`dealer`, `streaks` and `double`, and `report`, which holds every study of a table."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from upcard.analyses.base import (
    PLAYER,
    QUESTION,
    RULES,
    SAVED,
    SHUFFLING,
    STAKES,
    TABLE,
    Answer,
    ShoeAnalysis,
)
from upcard.analyses.simulate import Simulate
from upcard.blackjack.sim.goal import ROUNDS, RUN
from upcard.blackjack.sim.run import Run
from upcard.blackjack.strategy.chart import Row
from upcard.blackjack.strategy.count import as_system
from upcard.errors import UpcardError, quoted
from upcard.settings import Kind, like, optional, setting

if TYPE_CHECKING:
    from upcard.blackjack.studies.dealer import DealerStudy


@dataclass(frozen=True, kw_only=True)
class Dealer(ShoeAnalysis):
    """How the dealer's hand ends, by up card and by decks.

    A workbook (--out FILE.xlsx) also gets live sheets, whose formulas deal the hands.
    """

    title, route, seeded = "Dealer", "studies/dealer", True
    examples = ("--h17 --rounds 10M --out dealer.png", "--once")

    rounds: int | None = setting(
        None, "Hands", "Simulate this many hands too.", optional(ROUNDS, "None"), group=RUN
    )

    @property
    def most_rounds(self) -> int:
        return self.rounds or 0

    def answer(self, run: Run, folder: Path) -> Answer:
        from upcard.blackjack.studies.dealer import study_dealer

        return self.answer_for(study_dealer(self.plan.rules, self.shoe, self.rounds or 0, run))

    def answer_for(self, study: "DealerStudy", *, endless: bool = False) -> Answer:
        from upcard.reports.blackjack.dealer import dealer_report
        from upcard.reports.blackjack.live_dealer import add_live_sheets

        live_sheets = partial(add_live_sheets, rules=self.plan.rules)
        report = replace(dealer_report(study, endless=endless), extra_sheets=live_sheets)
        stopped = bool(study.dealt and study.dealt.interrupted and not endless)
        return Answer(study.to_dict, report, study.dealt.seed if study.dealt else None, stopped)


@dataclass(frozen=True, kw_only=True)
class Streaks(ShoeAnalysis):
    """The chance of k dealer busts in a row, and the longest run."""

    title, seeded, long = "Streaks", True, True
    examples = ("--hands 500 --decks 2",)

    hands: int = setting(
        100, "Hands", "Dealer hands in one session.", replace(ROUNDS, blank="100"), group=QUESTION
    )
    sessions: int | None = setting(
        None, "Sessions", "Sessions to simulate.", optional(ROUNDS, ""), group=RUN
    )

    def answer(self, run: Run, folder: Path) -> Answer:
        from upcard.blackjack.studies.streaks import study_streaks
        from upcard.reports.blackjack.streaks import streaks_report

        study = study_streaks(self.plan.rules, self.hands, self.shoe, self.sessions, run)
        return Answer(study.to_dict, streaks_report(study), study.seed, study.interrupted)


def _read_row(text: object, name: str) -> Row:
    from upcard.blackjack.sheets.notation import hands
    from upcard.blackjack.studies.double import starts

    rows = [text] if isinstance(text, Row) else hands(str(text).strip().lower()[:40])
    if len(rows) != 1 or rows[0] not in starts():
        raise UpcardError(f"{name} takes a total from 5 to 19, or A,A to A,9, not {quoted(text)}.")
    return rows[0]


@dataclass(frozen=True, kw_only=True)
class Double(ShoeAnalysis):
    """What doubling gains, by hand, up card, decks and true count."""

    title, route = "Doubling", "studies/double"
    takes, unused = (*RULES, "count"), SHUFFLING
    examples = ("--out double.png", "--hand A,7")

    hand: Row | None = setting(
        None,
        "Hand",
        "Detail one hand, such as 11 or A,7.",
        optional(Kind(_read_row, "HAND", str), "Every hand"),
        group=QUESTION,
    )

    def answer(self, run: Run, folder: Path) -> Answer:
        from upcard.blackjack.studies.double import study_double
        from upcard.reports.blackjack.double import double_report

        system = as_system(self.plan.player.count or "hi-lo")
        study = study_double(self.plan.rules, self.shoe, system)
        return Answer(study.to_dict, double_report(study, self.hand))


@dataclass(frozen=True, kw_only=True)
class Survey(ShoeAnalysis):
    """Every study of one table, as one page or workbook."""

    title, seeded, long = "Report", True, True
    saved_as, too_long_to_show = (".html", ".xlsx"), True
    takes = {*SAVED, *TABLE, *PLAYER, *STAKES} - {"strategy"}
    if_stopped = "Stopped while getting ready: no rounds were finished."
    examples = ("--rules vegas-strip --out strip.html",)

    rounds: int = setting(
        50_000_000, "Rounds", "Rounds in each simulation.", replace(ROUNDS, blank="50M"), group=RUN
    )
    penetrations: tuple[float, ...] = like(Simulate, "penetrations")

    def answer(self, run: Run, folder: Path) -> Answer:
        from upcard.blackjack.studies.survey import survey
        from upcard.reports.blackjack.survey import survey_report

        found = survey(self.plan, self.rounds, self.shoe, run, self.penetrations)
        return Answer(found.to_dict, survey_report(found), found.seed, found.interrupted)
