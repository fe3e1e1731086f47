"""The games that a classroom program is made to play. Each tries one rule, and avoids the others.

The screen that is expected comes from the engine, which plays the same cards and answers.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Round:
    """Cards in the order of dealing: a pair for each hand, the dealer's last, then the draws.

    `plays` are the answers to "Hit or stand", and `bets` those before the deal.
    `_` stands for an empty answer.
    """

    hands: str
    draws: str
    plays: str
    bets: str = ""

    @property
    def players(self) -> int:
        return len(self.hands.split()) // 2 - 1

    @property
    def answers(self) -> list[str]:
        bets = self.bets.split() or [str(50 * seat + 100) for seat in range(self.players)]
        return [answer.strip("_") for answer in bets + self.plays.split()]


@dataclass(frozen=True)
class Game:
    """Only a game of three rounds is followed to the end of the program."""

    name: str
    rounds: list[Round]
    bad_counts: str = ""
    extra: bool = False
    one_deck: bool = False
    hint: str = ""

    @property
    def cards(self) -> list[str]:
        return [card for each in self.rounds for card in f"{each.hands} {each.draws}".split()]

    @property
    def answers(self) -> list[str]:
        answers = [*self.bad_counts.split(), str(self.rounds[0].players)]
        for each in self.rounds:
            answers += [*each.answers, ""]
        return answers if self.whole else answers[:-1]

    @property
    def whole(self) -> bool:
        return len(self.rounds) == 3

    @property
    def has_sitting_out(self) -> bool:
        return self.rounds[-1].players < self.rounds[0].players


def _game(name: str, hands: str, draws: str, plays: str, bets: str = "") -> Game:
    return Game(name, [Round(hands, draws, plays, bets)])


_WIN = "TH 9S TC 8D"
_THREE_ROUNDS = [
    Round("TH 9S  7C 6D  TC 8D", "", "s s", "100 200"),
    Round("5H 4S  TD 9H  9C 9D", "3C", "h s s", "30 250"),
    Round("TS 3D  8H 7S  6C 5S", "7H 8C", "h s s", "75 5"),
]

GAMES = [
    _game("the higher total wins the bet", _WIN, "", "s"),
    _game("the lower total loses the bet", "TH 6S TC 8D", "", "s"),
    _game("equal totals push", "TH 8S TC 8D", "", "s"),
    _game("a jack, queen or king counts 10", "JH 9S  QD 2C  KS 4H  TC 8D", "", "s s s"),
    _game("a player hits until over 21, and then loses", "5H 4S TC 8D", "3D TD", "h h"),
    _game("an ace counts 11 if it can", "AH 8S  4D 5C  TC 8D", "AD", "s h s"),
    _game("an ace becomes 1 to save a hand", "AH 6S  7D 8C  TC 8D", "TD 2S AC", "h h s h s"),
    _game("several aces can all count 1", "AH AS TC 8D", "AD 9H AC 6S", "h h h h s"),
    _game("the dealer's aces count in the same way", "TH 9S AC AD", "TD AH 5S", "s"),
    _game("a player with 21 is still asked", "TH 5S  9D 2H  TC 8D", "6D TS 3C", "h s h h"),
    _game("21 on two cards earns no bonus", "AH TS TC 8D", "", "s"),
    _game("the dealer's 21 on two cards is not special", "TH 5S TC AD", "6D", "h s"),
    _game("the dealer draws on 16", "TH 9S TC 2D", "4H 2S", "s"),
    _game("the dealer stands on 17", "TH 9S TC 7D", "", "s"),
    _game("the dealer stands on a soft 17", "TH 9S AC 6D", "", "s"),
    _game("a player wins when the dealer busts", "TH 3S TC 6D", "9H", "s"),
    _game(
        "a player who busts loses even if the dealer busts",
        "TH 2S  TD 4S  TS 6S  9H 9C  8C 8D",
        "JH QH KH 8H",
        "h h h s",
    ),
    _game("the dealer draws even when every player has bust", "TH 6S TC 4D", "9H 5S", "h"),
    _game("H and S are taken as capitals too", "TH 5S TC 8D", "4D", "H S"),
    _game("any answer but h or s is asked again", _WIN, "", "x hit stand _ hs s"),
    _game("a bet of 0 or less is asked again", _WIN, "", "s", "0 -5 100"),
    _game("a bet over the bank is asked again", _WIN, "", "s", "1001 5000 100"),
    _game("a bet is asked again until it is right", _WIN, "", "s", "1234 0 1234 -1 100"),
    _game("a bet may be 1 or the whole bank", "TH 9S  TD TS  TC 8D", "", "s s", "1 1000"),
    _game("a bet that is not a whole number is asked again", _WIN, "", "s", "ten 2.5 _ 100"),
    _game(
        "ten can play",
        "2S 3S 4S 5S 6S 7S 8S 9S TS 2H 3H 4H 5H 6H 7H 8H 9H TH 2D 3D TC 8D",
        "",
        "s " * 10,
    ),
    Game(
        "there are three rounds, then the banks are listed",
        _THREE_ROUNDS,
        hint="The line `Player #1:` starts a round, and `Player #1: $...` follows the third.",
    ),
    Game(
        "the banks are right after a push, a bust and a 21",
        [
            Round("TH 8S  7C 6D  AH KS  TC 8D", "QH", "s h s"),
            Round("9S 5H  4S 9H  2C 3C  JC 6C", "KD QS", "h s s"),
            Round("TS 7D  TD 9D  8H 8C  JD 9C", "", "s s s"),
        ],
    ),
    Game(
        "the largest bet follows the bank",
        [
            Round("TH 9S  7C 6D  TC 8D", "", "s s", "100 200"),
            Round("TD 9H  5H 4S  9C 9D", "", "s s", "1050 801 700"),
        ],
    ),
    Game(
        "a player with no money sits out",
        [
            Round("7C 6D  TH 9S  TC 8D", "", "s s", "1000 200"),
            Round("TD 9H  9C 9D", "", "s", "50"),
            Round("8H 7S  TS 8C", "", "s", "20"),
        ],
    ),
    Game(
        "one deck lasts from round to round",
        _THREE_ROUNDS[:2],
        one_deck=True,
        hint="If the same cards come again, the deck is being renewed in each round.",
    ),
    Game("a bad number of players is asked again", [Round(_WIN, "", "s")], "0 11 two", extra=True),
]
