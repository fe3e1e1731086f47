"""The rules of Judgement, also called Oh Hell and Kachuful.

Each round every player is dealt a hand and bids the tricks that they will take. The first bidder
leads. Players follow the suit led if they can; the highest trump takes the trick, or else the
highest card of the suit led, and its taker leads next. The score rewards taking exactly the bid.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from upcard.cards import DECK, SUIT_NAMES, SUIT_SYMBOLS, SUITS
from upcard.errors import UpcardError, check_whole, quoted, unknown
from upcard.storage.rules_files import names_a_preset, read_rules

MIN_PLAYERS, MAX_PLAYERS = 2, 7
MAX_CARDS = len(DECK) // MIN_PLAYERS
MAX_ROUNDS = 2000  # A tournament's block of such games must fit in one line of a record.
DEFAULT_ROUNDS = 10
FILE_VERSION = 1
NO_TRUMP = "NT"
TURNED = "turned"

HAND_PATTERNS: dict[str, Callable[[int], list[int]]] = {
    "fixed": lambda most: [most],
    "up": lambda most: [*range(1, most + 1)],
    "down": lambda most: [*range(most, 0, -1)],
    "down-up": lambda most: [*range(most, 0, -1), *range(2, most + 1)],
    "up-down": lambda most: [*range(1, most), *range(most, 0, -1)],
}
BIDDINGS = ("open", "sealed")
SCORINGS: dict[str, Callable[[int, int], int]] = {
    "classic": lambda bid, taken: 10 + bid if taken == bid else 0,
    "tricks": lambda bid, taken: taken + 10 if taken == bid else taken,
    "tenfold": lambda bid, taken: 10 * max(bid, 1) if taken == bid else 0,
    "squared": lambda bid, taken: 10 + bid**2 if taken == bid else -((taken - bid) ** 2),
}

_TRUMP_WORDS = {"nt": NO_TRUMP, "none": NO_TRUMP} | {
    word: suit for suit in SUITS for word in (suit.lower(), SUIT_NAMES[suit], SUIT_SYMBOLS[suit])
}


@dataclass(frozen=True, slots=True)
class Rules:
    """A table's rules. The defaults are the `classic` preset.

    `hands` is a pattern whose largest hand is `cards`, or a list of sizes. `rounds` cuts or repeats
    it; by default a pattern is played once, and fixed hands ten times. `trump` is `"turned"` or a
    cycle of suits and `"NT"`: a cycle of one is a fixed trump. The `hook` forbids the last bid that
    would make the bids add up to the tricks, and has no effect on sealed bids.
    """

    cards: int = 7
    hands: str | Sequence[int] = "fixed"
    rounds: int | None = None
    trump: str | Sequence[str] = (*SUITS, NO_TRUMP)
    bids: str = "open"
    hook: bool = False
    scoring: str = "classic"

    def __post_init__(self) -> None:
        checked = {
            "cards": check_whole("cards", self.cards, 1, MAX_CARDS),
            "hands": _read_hands(self.hands),
            "trump": _read_trump(self.trump),
            "bids": _one_of("kind of bids", self.bids, BIDDINGS),
            "scoring": _one_of("scoring", self.scoring, tuple(SCORINGS)),
        }
        if self.rounds is not None:
            checked["rounds"] = check_whole("rounds", self.rounds, 1, MAX_ROUNDS)
        if not isinstance(self.hook, bool):
            raise UpcardError(f"hook must be true or false, not {quoted(self.hook)}.")
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """The cards dealt to each player, round by round."""
        sizes = HAND_PATTERNS[self.hands](self.cards) if isinstance(self.hands, str) else self.hands
        rounds = self.rounds or (DEFAULT_ROUNDS if self.hands == "fixed" else len(sizes))
        return tuple(islice(cycle(sizes), rounds))

    def score(self, bid: int, taken: int) -> int:
        return SCORINGS[self.scoring](bid, taken)

    def check_players(self, players: int) -> None:
        """Refuse a table that the game or the deck cannot serve."""
        check_whole("the number of players", players, MIN_PLAYERS, MAX_PLAYERS)
        turned = self.trump == TURNED
        most, wanted = (len(DECK) - turned) // players, max(self.hand_sizes)
        if wanted > most:
            spare = " and a card to turn" if turned else ""
            raise UpcardError(
                f"one deck cannot give {players} players {wanted} cards each{spare}: "
                f"the most is {most}."
            )

    def to_dict(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: list(v) if isinstance(v, tuple) else v for name, v in values.items()}

    @classmethod
    def from_dict(cls, settings: Mapping[str, Any]) -> "Rules":
        """Rules from their names and values, over `settings["preset"]` or else `classic`."""
        if not isinstance(settings, Mapping):
            raise UpcardError(f"rules must be a table of settings, not {quoted(settings)}.")
        valid = ["preset", *(field.name for field in fields(cls))]
        for name in settings:
            if name not in valid:
                raise unknown("rule", name, valid)
        changes = dict(settings)
        preset = _one_of("preset", changes.pop("preset", "classic"), tuple(PRESETS))
        return replace(PRESETS[preset], **changes)

    @classmethod
    def load(cls, source: str | Path = "classic", **changes: Any) -> "Rules":
        """A preset or a TOML file, with those `changes` that are not None."""
        if names_a_preset(source):
            base = cls.from_dict({"preset": source})
        else:
            base = read_rules(Path(source), cls.from_dict, FILE_VERSION, "cards = 5")
        given = {name: value for name, value in changes.items() if value is not None}
        return cls.from_dict(base.to_dict() | given)


def _one_of(what: str, given: object, valid: Sequence[str]) -> str:
    word = re.sub(r"[ _-]+(and[ _-]+)?", "-", str(given).strip().lower())
    if word not in valid:
        raise unknown(what, given, valid)
    return word


def _items(what: str, given: object) -> list[Any]:
    items = given.replace(",", " ").split() if isinstance(given, str) else given
    if not isinstance(items, Sequence) or not 1 <= len(items) <= MAX_ROUNDS:
        raise UpcardError(
            f"{what} must be a name or a list of 1 to {MAX_ROUNDS:,} items, not {quoted(given)}."
        )
    return list(items)


def _read_hands(given: object) -> str | tuple[int, ...]:
    if isinstance(given, str) and not re.search(r"\d", given):
        return _one_of("hand sizes", given, (*HAND_PATTERNS, "or a list such as 3,5,7"))
    sizes = (
        int(size) if isinstance(size, str) and re.fullmatch(r"\d{1,9}", size) else size
        for size in _items("hands", given)
    )
    return tuple(check_whole("a hand size", size, 1, MAX_CARDS) for size in sizes)


def _read_trump(given: object) -> str | tuple[str, ...]:
    words = [str(word).lower().rstrip("\ufe0f") for word in _items("trump", given)]
    if words == [TURNED]:
        return TURNED
    if not all(word in _TRUMP_WORDS for word in words):
        raise UpcardError(
            f"unknown trump {quoted(given)}. Valid: turned, none, a suit (S, H, D, C), "
            "or a cycle such as S,H,D,C,NT."
        )
    return tuple(_TRUMP_WORDS[word] for word in words)


PRESETS = {
    "classic": Rules(),
    "oh-hell": Rules(hands="down-up", trump=TURNED, hook=True, scoring="tricks"),
    "kachuful": Rules(trump=("S", "D", "C", "H"), hook=True),
}
