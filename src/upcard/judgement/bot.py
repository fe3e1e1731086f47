"""The typed interface of a bot."""

import random
from abc import ABC, abstractmethod
from typing import ClassVar

from upcard.cards import Card
from upcard.judgement.view import Action, Bid, View


class Bot(ABC):
    """A player that decides from its seat's view. A new one is made for each game.

    `name` defaults to the class's own. Draw from `self.rng`, which the run's seed fixes.
    """

    name: ClassVar[str] = ""
    rng: random.Random = random.Random()

    @abstractmethod
    def bid(self, view: View) -> int:
        """One of `view.legal_bids`."""

    @abstractmethod
    def play(self, view: View) -> Card:
        """One of `view.legal_cards`."""

    def act(self, view: View) -> Action:
        """The bid or the card, whichever is due: `game.apply(bot.act(view))`."""
        if view.phase != "bid":
            return self.play(view)
        bid = self.bid(view)
        # Anything else goes on as it is, for the game to check.
        return Bid(bid) if type(bid) is int else bid
