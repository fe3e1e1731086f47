"""Who wins a game, and where the bets go."""

from collections.abc import Sequence

from upcard.points import TWENTY_ONE
from upcard.pot.rules import Stakes


def nearest(totals: Sequence[int], seats: Sequence[int]) -> tuple[int, ...]:
    """Those of `seats` that are nearest 21 and not over it.

    >>> nearest([19, 22, 19], seats=[0, 1, 2])
    (0, 2)
    """
    best = max((totals[seat] for seat in seats if totals[seat] <= TWENTY_ONE), default=None)
    return tuple(seat for seat in seats if totals[seat] == best)


def settle(bets: Sequence[int], winners: Sequence[int], stakes: Stakes) -> tuple[int, ...]:
    """Each seat's gain. Winners keep their own bets, and share each loser's equally.

    Odd kopecs go to the winners in turn, the earliest first. With matched stakes, a loser keeps
    whatever is more than the winners may take.

    >>> settle([10, 25, 5], winners=[0, 2], stakes="all")
    (13, -25, 12)
    >>> settle([10, 25, 5], winners=[0, 2], stakes="matched")
    (10, -15, 5)
    """
    gains = [0] * len(bets)
    next_for_odd = list(winners)
    for loser, bet in enumerate(bets):
        if bet and loser not in winners:
            limits = {seat: bets[seat] if stakes == "matched" else bet for seat in winners}
            for seat, amount in _shares(bet, limits, next_for_odd).items():
                gains[seat] += amount
                gains[loser] -= amount
    return tuple(gains)


def _shares(amount: int, limits: dict[int, int], next_for_odd: list[int]) -> dict[int, int]:
    """Split `amount` as equally as each winner's limit allows.

    A seat that gets an odd kopec is moved to the end of `next_for_odd`.
    """
    shares: dict[int, int] = {}
    for seat in sorted(limits, key=limits.__getitem__):
        if limits[seat] <= amount // (len(limits) - len(shares)):
            shares[seat] = limits[seat]
            amount -= limits[seat]
    others = [seat for seat in next_for_odd if seat not in shares]
    for place, seat in enumerate(others):
        shares[seat], odd = divmod(amount, len(others))
        if place < odd:
            shares[seat] += 1
            next_for_odd.remove(seat)
            next_for_odd.append(seat)
    return shares
