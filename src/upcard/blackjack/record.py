"""A table that keeps a record of itself, and is set up again from one."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from typing import Any, Self

from upcard.blackjack.events import Event
from upcard.blackjack.money import MAX_MONEY, Money
from upcard.blackjack.plays import Action
from upcard.blackjack.rules import Rules
from upcard.blackjack.rules_file import from_settings, to_settings
from upcard.blackjack.shoe import Counts, Shoe, check_counts, full_counts
from upcard.blackjack.table import Table
from upcard.cards import DECK, Card, parse_card
from upcard.errors import UpcardError, quoted, unknown
from upcard.points import pips
from upcard.seeds import generator, root_seed
from upcard.storage.records import Entry

PERSON, BOT = "person", "bot"
BOT_BET = 10

# The bets that start a round, or a choice within one.
Move = Mapping[int, Money] | Action
Watcher = Callable[["RecordedTable", Move], object]


class RecordedTable(Table):
    """Hands `on_entry` each deal and each choice, with the cards that it drew.

    `shoe` starts the table on a part-dealt shoe: the cards left, ace to ten.
    """

    def __init__(
        self,
        rules: Rules,
        seats: Sequence[str] = (PERSON,),
        *,
        seed: int | None = None,
        stack: Sequence[Card] = (),
        shoe: Counts | None = None,
    ) -> None:
        for seat in seats:
            if seat not in (PERSON, BOT):
                raise unknown("kind of seat", seat, (PERSON, BOT))
        self._seed = root_seed(seed)
        super().__init__(rules, len(seats), seed=self._seed, stack=stack)
        if shoe is not None:
            self.shoe = _PartDealtShoe(self.shoe, shoe)
        self.people = [number for number, seat in enumerate(seats) if seat == PERSON]
        self.bots = [number for number, seat in enumerate(seats) if seat == BOT]
        self.rounds = 0
        self.last_bets: dict[int, Money] = {}
        self.on_entry: Callable[[Entry], object] = lambda entry: None
        self._setup = {"seats": list(seats), "stack": _names(stack), "shoe": shoe and list(shoe)}
        self._last_entry: Entry = {}

    def header(self) -> dict[str, object]:
        return {"rules": to_settings(self.rules), "seed": self._seed, **self._setup}

    def bot_bets(self) -> dict[int, Money]:
        """A flat bet, within the limits, for each bot that can still make one."""
        rules = self.rules
        usual = min(max(BOT_BET, rules.smallest_bet), rules.max_bet or MAX_MONEY)
        step = 1 if rules.whole_bets else Fraction(1, 100)
        able = filter(self.can_bet, self.bots)
        return {seat: min(usual, self.banks[seat]) // step * step for seat in able}

    def deal(self, bets: Mapping[int, object]) -> list[Event]:
        events = super().deal(bets)
        placed = {number: seat.bet for number, seat in self.view().seats.items()}
        self.rounds += 1
        self.last_bets |= placed
        amounts = [_number(placed[seat]) if seat in placed else None for seat in self.banks]
        self._enter({"type": "deal", "bets": amounts}, 0)
        return events

    def apply(self, action: Action | str) -> list[Event]:
        drawn = len(self.round.drawn) if self.round else 0
        events = super().apply(action)
        self._enter({"type": "action", "action": str(action)}, drawn)
        return events

    def _enter(self, entry: Entry, drawn_before: int) -> None:
        assert self.round
        entry["cards"] = _names(self.round.drawn[drawn_before:])
        if self.to_act is None:
            entry["banks"] = [_number(bank) for bank in self.banks.values()]
        self._last_entry = entry
        self.on_entry(entry)

    @classmethod
    def from_header(cls, header: Mapping[str, Any]) -> Self:
        """The table as it was before its first deal."""
        with _blame("the header"):
            shoe = header.get("shoe")
            return cls(
                from_settings(_field(header, "rules", dict)),
                _field(header, "seats", list),
                seed=header.get("seed"),
                stack=_cards(header, "stack") if "stack" in header else (),
                shoe=None if shoe is None else check_counts(shoe),
            )

    @classmethod
    def restore(
        cls, header: Mapping[str, Any], entries: Iterable[Entry], watch: Watcher | None = None
    ) -> Self:
        """The table where its record ends, ready to go on. `watch` sees each move beforehand."""
        entries = list(entries)
        table = cls.from_header(header)
        for _ in replayed(table, entries, watch):
            pass
        # The seed leads on to the very cards that were to come, unless NumPy's stream has changed.
        with suppress(UpcardError):
            seeded = cls.from_header(header)
            for entry in filter(_is_move, entries):
                seeded._redo(_move(seeded, entry), entry)
            return seeded
        table.shoe.rng = generator(table._seed, "blackjack shoe resumed", len(entries))
        return table

    def _redo(self, move: Move, entry: Entry) -> list[Event]:
        events = self.apply(move) if isinstance(move, Action) else self.deal(move)
        if self._last_entry["cards"] != _names(_cards(entry, "cards")):
            raise UpcardError("it has more cards than the move draws.")
        if "banks" in entry and entry["banks"] != self._last_entry.get("banks"):
            raise UpcardError("its banks are not what the cards and the bets come to.")
        return events


def replayed(
    table: RecordedTable, entries: Iterable[Entry], watch: Watcher | None = None
) -> Iterator[list[Event]]:
    """Play a record's entries at a new table, by their cards alone, and yield what each caused."""
    table.shoe.rng = None
    table.shoe.stack.clear()
    for number, entry in enumerate(entries, 1):
        if not _is_move(entry):
            continue
        with _blame(f"entry {number}"):
            move = _move(table, entry)
            table.shoe.stack.extend(_cards(entry, "cards"))
            if watch:
                watch(table, move)
            events = table._redo(move, entry)
        yield events


class _PartDealtShoe(Shoe):
    """A shoe with only `left` in it. Its first round is dealt wherever the cut card was."""

    def __init__(self, full: Shoe, left: Counts) -> None:
        super().__init__(full.rules, full.rng)
        if self.rules.decks is None or any(map(int.__gt__, left, full_counts(self.rules))):
            raise UpcardError("the shoe has more of some card than the table's decks hold.")
        if not any(left):
            raise UpcardError("the shoe has no cards in it.")
        spare = Counter(DECK * self.rules.decks) - Counter(full.stack)
        for card in spare.elements():
            if self.counts[pips(card) - 1] > left[pips(card) - 1]:
                self.stack.append(card)
                self.draw()
        if self.counts != tuple(left):
            raise UpcardError("the stack has more of some card than the shoe has left.")
        self.end_round()
        self.stack = full.stack
        self._untouched = len(self)

    @property
    def due_shuffle(self) -> bool:
        return super().due_shuffle and (self.shuffles > 0 or len(self) < self._untouched)


def _is_move(entry: Entry) -> bool:
    return entry.get("type") in ("deal", "action") or not isinstance(entry.get("type"), str)


def _move(table: Table, entry: Entry) -> Move:
    if _field(entry, "type", str) == "action":
        action = _field(entry, "action", str)
        if action not in table.legal_actions:
            legal = ", ".join(table.legal_actions) or "a deal"
            raise UpcardError(f"{quoted(action)} is not allowed there. Legal: {legal}.")
        return Action(action)
    bets = enumerate(_field(entry, "bets", list))
    return {seat: table.check_bet(seat, bet) for seat, bet in bets if bet is not None}


def _field(entry: Mapping[str, Any], key: str, kind: type) -> Any:
    if not isinstance(entry.get(key), kind):
        raise UpcardError(f'"{key}" is missing, or is of the wrong kind.')
    return entry[key]


def _cards(entry: Mapping[str, Any], key: str) -> list[Card]:
    return [parse_card(str(name)) for name in _field(entry, key, list)]


def _names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def _number(amount: Money) -> float:
    return float(amount) if amount % 1 else int(amount)


@contextmanager
def _blame(place: str) -> Iterator[None]:
    try:
        yield
    except UpcardError as error:
        raise UpcardError(f"{place} of the record is damaged: {error}") from None
