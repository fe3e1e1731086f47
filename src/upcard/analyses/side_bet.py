"""`side-bet`: one side bet's odds, and what counting would win from it."""

from dataclasses import dataclass, replace
from pathlib import Path

from upcard.analyses.base import QUESTION, RULES, WHAT_TO_BET, Answer, ShoeAnalysis
from upcard.blackjack.engine.rules_file import to_settings
from upcard.blackjack.engine.side_bet import SideBet, as_side_bet
from upcard.blackjack.engine.side_bet_definitions import DEFINITIONS
from upcard.blackjack.sim.goal import RUN
from upcard.blackjack.sim.run import Run
from upcard.cards import Card, as_cards
from upcard.settings import Kind, SettingError, blaming, optional, setting, whole

_BET = Kind(lambda value, _: as_side_bet(value), "NAME", str, {name: name for name in DEFINITIONS})
_CARDS = Kind(lambda value, _: as_cards(value), "CARDS", lambda cards: " ".join(map(str, cards)))


@dataclass(frozen=True, kw_only=True)
class SideBetOdds(ShoeAnalysis):
    """A side bet's exact odds, and whether it can be beaten.

    --count is the count that you keep anyway, to try it on this bet.
    """

    title, route, seeded = "Side bets", "side-bet", True
    topic = WHAT_TO_BET
    takes = (*RULES, "count", "rounding", "estimate")
    arguments = ("bet",)
    if_stopped = "Stopped before the shoes were sampled."
    examples = (
        "21+3 --pays 100,40,30,10,5",
        "lucky-ladies --decks 2",
        'royal-match --decks 1 --removed "2H 9H JH"',
    )

    bet: SideBet = setting(
        SideBet("21+3"),
        "Side bet",
        f"{', '.join(DEFINITIONS)}.",
        _BET,
        group=QUESTION,
        replaces=["pays"],
    )
    pays: str | None = setting(
        None,
        "Pays to 1, best first",
        "What each outcome pays to 1, best first.",
        Kind(lambda value, _: value, "A,B,...", blank="The usual ones"),
        group=QUESTION,
    )
    removed: list[Card] | None = setting(
        None,
        "Cards gone",
        'Cards that are gone, with suits: "QH 5S".',
        optional(_CARDS, "None"),
        group=QUESTION,
    )
    shoes: int | None = setting(
        None,
        "Shoes",
        "Part-dealt shoes to sample.",
        optional(whole(1000, 2_000_000), "40,000"),
        group=RUN,
    )

    def answer(self, run: Run, folder: Path) -> Answer:
        from upcard.blackjack.side_bets.odds import at_table, decks_to_hold
        from upcard.blackjack.side_bets.study import DEFAULT_SHOES, study_side_bet
        from upcard.reports.blackjack.side_bet import side_bet_report

        if self.pays is not None and not self.bet.has_usual_pays:
            raise SettingError("the pays are given twice: after the name, and in {pays}. Give one.")
        plan, rules = self.plan, self.plan.rules
        if self.shoe and not ("decks" in plan.settings or plan.names_its_table):
            rules = replace(rules, decks=decks_to_hold(rules, self.shoe))
        with blaming("pays"):
            bet = at_table(SideBet(self.bet.name, self.pays) if self.pays else self.bet, rules)
        with blaming("removed"):
            study = study_side_bet(
                bet,
                rules,
                shoe=self.shoe,
                removed=self.removed,
                counter=plan.counter or "hi-lo",
                shoes=self.shoes or DEFAULT_SHOES,
                seed=run.seed,
            )
        report, seed = side_bet_report(study), study.advantage.seed if study.advantage else None
        return Answer(lambda: study.to_dict() | {"rules": to_settings(rules)}, report, seed)
