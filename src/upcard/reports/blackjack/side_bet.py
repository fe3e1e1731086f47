"""A side bet's odds, and whether it can be beaten."""

from upcard.blackjack.side_bets.study import ROUNDS, Advantage, SideBetStudy, Winnings
from upcard.reports.blackjack.common import dealt_line, decks_name
from upcard.reports.model import Bars, Column, Fact, Figure, Lines, Report, Series, Table, Value

# Counts that come up less often than this are too noisy to draw.
_RAREST_DRAWN = 0.001
# Under this many units in 100 rounds, a $25 bet wins less than 25 cents an hour.
_WORTH_IT = 0.01


def side_bet_report(study: SideBetStudy) -> Report:
    odds, rules, cards_left = study.odds, study.rules, study.cards_left
    verb = "wins" if odds.ev > 0 else "loses"
    title = f"{odds.bet.name} {verb} ${100 * abs(odds.ev):,.2f} of each $100 bet"
    shoe = f"{decks_name(rules.decks)}{' with no 10s' if rules.spanish_deck else ''}"
    shoe += f", {'H17' if rules.hit_soft_17 else 'S17'}"
    if cards_left is not None:
        shoe += f", {cards_left} cards left"
    elif rules.decks:
        shoe += f", {dealt_line(rules)}"
    notes = [f"{shoe}. It pays when {odds.bet.definition.summary}."]
    if cards_left is None:
        notes.append(_verdict(study))
    facts = [
        Fact("EV, exact", odds.ev, "+.4%"),
        Fact("SD, in bets", odds.sd, ".4f"),
        Fact("It pays", odds.hit_rate, ".2%"),
    ]
    tables = [_outcomes(study)]
    figures: list[Figure] = [_returns(study)]
    if any(each.effect for each in study.effects):
        tables.append(_effects(study))
        figures.append(_effect_bars(study))
    if study.advantage:
        tables.append(_winnings(study.advantage))
        if study.advantage.count:
            figures.append(_ev_by_count(study.advantage))
    columns = [Column("name"), Column("pays", "g"), Column("chance", ".8f")]
    return Report(
        title, notes, facts, tables, figures, Table("Side bet data", columns, odds.outcomes)
    )


def _verdict(study: SideBetStudy) -> str:
    advantage = study.advantage
    if study.odds.ev > 0:
        return "It wins off the top, with no count at all."
    if advantage is None:
        return "It cannot be beaten here: every round is dealt from a fresh shoe."
    counted, perfect = advantage.counted, advantage.perfect
    ideal = f"perfect knowledge of the shoe would win {perfect.win:.3f} bets in {ROUNDS} rounds"
    if perfect.win < _WORTH_IT:
        return f"It is not worth counting: even {ideal}."
    if advantage.count is None:
        return f"No count of tags beats it, since every card has the same effect, though {ideal}."
    if counted.win < _WORTH_IT:
        return f"A count of tags wins next to nothing, though {ideal}."
    return (
        f"It can be beaten. Keep the count below, and bet at a true count of {_when(counted)}. "
        f"That is {counted.frequency:.1%} of rounds, and wins {counted.win:.3f} bets in {ROUNDS} "
        f"rounds, where perfect knowledge of the shoe would win {perfect.win:.3f}."
    )


def _when(winnings: Winnings) -> str:
    if winnings.trigger is None:
        return "always" if winnings.frequency else "never"
    return f"{winnings.trigger:+d} or {'more' if winnings.rising else 'less'}"


def _outcomes(study: SideBetStudy) -> Table:
    columns = [Column("Outcome"), Column("Pays", ",.7g"), Column("Chance", ".5%")]
    columns += [Column("One in", ",.1f"), Column("Adds to EV", "+.4%")]
    rows = [
        (name, pays, chance, 1 / chance if chance else None, pays * chance)
        for name, pays, chance in study.odds.outcomes
    ]
    return Table("Outcomes", columns, rows)


def _returns(study: SideBetStudy) -> Bars:
    *outcomes, loss = study.odds.outcomes
    return Bars(
        "What each outcome adds to the EV",
        [each.name for each in outcomes],
        [Series("EV", [each.pays * each.chance for each in outcomes])],
        "Outcome",
        "Pay times chance",
        format="+.1%",
        horizontal=True,
        note=f"The losing hands take {loss.chance:.1%} away.",
    )


def _effects(study: SideBetStudy) -> Table:
    columns = [Column("Card"), Column("Effect", "+.4%")]
    rows: list[list[Value]] = [[each.cards, each.effect] for each in study.effects]
    note = "The exact change in EV when one card is taken out."
    if count := study.advantage and study.advantage.count:
        columns.append(Column("Tag", "+d"))
        rows = [[*row, tag] for row, tag in zip(rows, count.tags, strict=True)]
        note += (
            " Add each seen card's tag, from 0, and divide by the decks left."
            f" The tags' correlation with the effects is {count.correlation:.2f}."
        )
    return Table("Effects of removal", columns, rows, note)


def _effect_bars(study: SideBetStudy) -> Bars:
    return Bars(
        "Effects of removal",
        [each.cards for each in study.effects],
        [Series("Effect", [each.effect for each in study.effects])],
        "Card removed",
        "Change in the EV",
        format="+.2%",
        horizontal=True,
        reference=0,
    )


def _winnings(advantage: Advantage) -> Table:
    ways = {advantage.main_counter.system.name: advantage.main}
    if advantage.count:
        ways = {"The tags above": advantage.counted} | ways
    rows = [(name, _when(each), *each[2:]) for name, each in ways.items()]
    rows.append(("Perfect knowledge", "EV above 0", *advantage.perfect[2:]))
    columns = [Column("Going by"), Column("Bet at"), Column("Of rounds", ".2%")]
    columns += [Column("Edge then", "+.2%"), Column(f"Win in {ROUNDS}", ".3f"), Column("SE", ".3f")]
    note = f"The win is in bets for {ROUNDS} rounds dealt, from {advantage.shoes:,} sampled shoes."
    return Table("Betting only when it is good", columns, rows, note)


def _ev_by_count(advantage: Advantage) -> Lines:
    evs = {count: ev for count, (often, ev) in advantage.by_count.items() if often >= _RAREST_DRAWN}
    return Lines(
        "The EV by the bet's own count",
        list(evs),
        [Series("EV", list(evs.values()))],
        "True count",
        "EV of one unit",
        x_format="+d",
        format="+.1%",
        reference=0,
    )
