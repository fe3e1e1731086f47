"""`leaks`: a player's own mistakes."""

from dataclasses import dataclass
from pathlib import Path

from upcard.analyses.base import (
    HOW_IT_GOES,
    PLAYER,
    QUESTION,
    SAVED,
    STAKES,
    TABLE,
    Analysis,
    Answer,
)
from upcard.blackjack.sim.run import Run
from upcard.blackjack.training.notes import NEVER_TRAINED, idle_notes
from upcard.errors import printable
from upcard.settings import Kind, SettingError, optional, setting, several

_RECORD = Kind(lambda value, _: Path(value), "RECORD", names_a_file=lambda _: True)


@dataclass(frozen=True, kw_only=True)
class Leaks(Analysis):
    """Your own mistakes, ranked by their cost an hour.

    They come from your drills, your tables in the browser, and the RECORDs. With no rule flag or
    ramp, those that you last went by are used. With no ramp at all, --unit is your flat bet.
    """

    title, route = "Your leaks", "leaks"
    topic = HOW_IT_GOES
    not_in_form = ("only",)
    takes = (*SAVED, *TABLE, *(key for key in (*PLAYER, *STAKES) if key not in NEVER_TRAINED))
    arguments = ("records",)
    if_stopped = "Stopped before the leaks were priced."
    examples = ("--unit 25", "night.jsonl --ramp 0:1,2:4,3:8 --unit 25")

    records: tuple[Path, ...] = setting(
        (), "Records", "Files of play --record.", several(_RECORD, 10_000), group=QUESTION
    )
    player: str | None = setting(
        None,
        "Your name",
        "Your name, at a table of several people.",
        optional(Kind(lambda value, _: printable(str(value)), "NAME"), ""),
        group=QUESTION,
    )
    only: bool = setting(
        False, "Only these", "Leave out the drills and the browser's tables.", group=QUESTION
    )

    def check(self) -> None:
        super().check()
        if self.only and not self.records:
            raise SettingError("{only} reads nothing but the records that are named, so name one.")

    @property
    def notes(self) -> list[str]:
        return [*super().notes, *idle_notes(self.plan, "leaks")]

    def answer(self, run: Run, folder: Path) -> Answer:
        from upcard.blackjack.training.leaks.study import find_leaks
        from upcard.reports.blackjack.training import leaks_report

        history = not self.only and folder
        study = find_leaks(self.records, self.plan, player=self.player, history=history)
        return Answer(study.to_dict, leaks_report(study))
