"""A game for victories between bots that look only at totals, without views or events.

It takes the same cards and random numbers as the engine, and is tested against it. For example,
two seats that draw to 17 are dealt 15 and 18. The first draws a 5 and then stops, and wins:

>>> from upcard.cards import parse_cards
>>> from upcard.pot import make_bot
>>> quick_winners([make_bot("threshold:17")] * 2, iter(parse_cards("TH 5S 9D 9C 5H")), Random())
(0,)
"""

from collections.abc import Iterator, Sequence
from random import Random
from types import SimpleNamespace

from upcard.cards import Card
from upcard.points import ACE_BONUS, PIPS, TWENTY_ONE
from upcard.pot.bots import drawing
from upcard.pot.bots.registry import Bot
from upcard.pot.settle import nearest
from upcard.pot.view import best_rival

_SIMPLE = {
    drawing.coin,
    drawing.playful,
    drawing.riskall,
    drawing.timid,
    drawing.distance,
    drawing.threshold,
    drawing.table,
}
# These stand in for a View, for a strategy that reads only its own total.
_VIEWS = [SimpleNamespace(total=total) for total in range(TWENTY_ONE)]


def is_simple(bot: Bot) -> bool:
    """Whether `quick_winners` can play this bot."""
    return bot.draws in _SIMPLE


def quick_winners(bots: Sequence[Bot], pile: Iterator[Card], rng: Random) -> tuple[int, ...]:
    totals = []
    for _ in bots:
        first, second = PIPS[next(pile).rank], PIPS[next(pile).rank]
        totals.append(first + second + ACE_BONUS * (first == 1 or second == 1))
    seats = range(len(bots))
    playing = [] if TWENTY_ONE in totals else list(seats)
    while playing:
        lap, playing = playing, []
        for seat in lap:
            bot, total = bots[seat], totals[seat]
            view = _VIEWS[total]
            if bot.draws is drawing.table:
                best, last = best_rival(totals, seat), seat == lap[-1] and not playing
                view = SimpleNamespace(total=total, best_rival=best, last_to_play=last)
            if bot.draws(view, rng, *bot.draw_settings):
                value = PIPS[next(pile).rank]
                total += value
                if value == 1 and total + ACE_BONUS <= TWENTY_ONE:
                    total += ACE_BONUS
                totals[seat] = total
                if total == TWENTY_ONE:
                    return (seat,)
                if total < TWENTY_ONE:
                    playing.append(seat)
    return nearest(totals, seats)
