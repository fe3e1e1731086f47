"""Drills in strategy and counting. What was missed, and what cost most, comes back soonest."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from typing import TypeVar

from upcard.blackjack.chart import ROWS, Row, row_of
from upcard.blackjack.coach import TIE, Coach
from upcard.blackjack.counting import MAX_COUNT, SYSTEMS, Counter
from upcard.blackjack.plays import UP_CARDS, VALUES, Action, HandState, legal_plays, value_name
from upcard.blackjack.progress import Item, Progress
from upcard.blackjack.shoe import Shoe
from upcard.blackjack.strategy import Strategy
from upcard.blackjack.wording import DOING, signed
from upcard.cards import DECK, Card
from upcard.errors import UpcardError, quoted, unknown
from upcard.points import TWENTY_ONE, pips
from upcard.seeds import generator, root_seed
from upcard.words import plural

DRILLS = {
    "strategy": "Every kind of hand against every up card.",
    "hard": "Hard totals.",
    "soft": "Hands with an ace that counts 11.",
    "pairs": "Pairs.",
    "indices": "Index plays and insurance, at counts near their indices.",
    "running": "Keep the running count through a shoe.",
    "true": "Turn a running count into a true count.",
}

Topic = TypeVar("Topic")

_DRILL_OF_KIND = {"hard": "hard", "soft": "soft", "pair": "pairs"}
# One fresh miss makes an item at least this many times as likely as one never asked.
_WEIGHT_OF_TROUBLE = 20
_THREE_CARD_SHARE = 0.15
_CARDS_AT_A_TIME = range(3, 9)
_NEAR_INDEX = range(-3, 3)


@dataclass(frozen=True)
class Question:
    """With `choices`, how to play `cards` against `up`, at `count` if there is one.

    Without, a number: the running count after `cards`, or the true count with `decks` left.
    `running` is the count before the cards, or the one to convert.
    """

    item: str
    cards: tuple[Card, ...] = ()
    up: Card | None = None
    choices: tuple[Action, ...] = ()
    count: int | None = None
    running: float | None = None
    decks: float | None = None
    fresh_shoe: bool = False


@dataclass(frozen=True)
class Mark:
    """`cost` is the share of a bet that a wrong play gives up, off the top of the shoe."""

    right: bool
    answer: str
    comment: str
    cost: float = 0.0


class Trainer:
    """Asks and marks the questions of one drill, by the coach's rules, chart and count."""

    def __init__(
        self, coach: Coach, drill: str, progress: Progress, seed: int | None = None
    ) -> None:
        if drill not in DRILLS:
            raise unknown("drill", drill, DRILLS)
        self.coach, self.drill, self.progress = coach, drill, progress
        self.counter = coach.counter or Counter(SYSTEMS["hi-lo"])
        self._rng = generator(root_seed(seed), "blackjack drills")
        self._shoe = Shoe(coach.rules, self._rng)
        self._last_item = ""
        self._check_drill()

    def _check_drill(self) -> None:
        system = self.counter.system
        if self.drill in ("indices", "running", "true") and self.coach.rules.decks is None:
            raise UpcardError("an infinite deck cannot be counted. Choose 1 to 8 decks.")
        if self.drill == "true" and not system.balanced:
            raise UpcardError(
                f"{system.name} is unbalanced and has no true count. Drill its running count."
            )
        if self.drill == "indices" and not self._index_topics():
            raise UpcardError("the indices drill needs an index set with a play in it.")

    @property
    def rounding(self) -> str:
        ways = {"floor": "down", "truncate": "towards 0", "nearest": "to the nearest"}
        return f"rounded {ways[self.counter.rounding]}"

    def ask(self) -> Question:
        match self.drill:
            case "running":
                return self._ask_running()
            case "true":
                return self._ask_true()
            case "indices":
                return self._ask_index()
        return self._ask_play()

    def mark(self, question: Question, answer: str) -> Mark:
        """Judge an answer, an action's name or a number, and add it to the progress."""
        if not question.choices:
            mark, drill = self._mark_count(question, _read_count(answer)), self.drill
        elif answer not in question.choices:
            raise unknown("play", answer, question.choices)
        else:
            mark = self._mark_play(question, Action(answer))
            kind = row_of(_state_of(question)).kind
            drill = self.drill if self.drill == "indices" else _DRILL_OF_KIND[kind]
        self.progress.add(drill, question.item, mark.right, mark.cost)
        return mark

    def _choose(self, topics: dict[str, Topic]) -> tuple[str, Topic]:
        """An item at random, by its weight, and never the same one twice running."""
        items = self.progress.items()
        names = [name for name in topics if name != self._last_item] or list(topics)
        weights = [_weight(items.get(name)) for name in names]
        total = sum(weights)
        self._last_item = names[self._rng.choice(len(names), p=[w / total for w in weights])]
        return self._last_item, topics[self._last_item]

    def _ask_play(self) -> Question:
        topics = {
            f"{row} against {value_name(up)}": (row, up)
            for row in ROWS
            if (row, 2) in _hands() and self.drill in ("strategy", _DRILL_OF_KIND[row.kind])
            for up in UP_CARDS
        }
        item, (row, up) = self._choose(topics)
        three = (row, 3) in _hands() and self._rng.random() < _THREE_CARD_SHARE
        turning = [p.index for p in self.coach.indices.plays if (p.row, p.up) == (row, up)]
        counted = self.coach.indices.plays and self.coach.rules.decks
        return self._deal(item, row, up, 2 + three, (turning or [0]) if counted else [])

    def _index_topics(self) -> dict[str, tuple[Row | None, int, list[int]]]:
        indices, rules = self.coach.indices, self.coach.rules
        topics: dict[str, tuple[Row | None, int, list[int]]] = {}
        for play in indices.plays:
            if (play.row, 2) in _hands():
                name = f"index for {play.place}"
                topics.setdefault(name, (play.row, play.up, []))[2].append(play.index)
        if indices.insurance is not None and rules.insurance and rules.naturals:
            topics["index for insurance"] = (None, 1, [indices.insurance])
        return topics

    def _ask_index(self) -> Question:
        item, (row, up, turning) = self._choose(self._index_topics())
        return self._deal(item, row, up, 2, turning)

    def _deal(self, item: str, row: Row | None, up: int, size: int, turning: list[int]) -> Question:
        """A hand of `row`, at a count near one of `turning`. With no row, insurance is offered."""
        rng = self._rng
        hands = _hands()[row or Row("hard", int(rng.integers(8, 20))), size]
        values = [int(value) for value in rng.permutation(hands[rng.integers(len(hands))])]
        deck = [DECK[place] for place in rng.permutation(len(DECK))]
        *cards, up_card = (_take(deck, value) for value in [*values, up])
        plays = legal_plays(self.coach.rules, HandState.of(values), up)
        count = None
        if turning:
            count = int(rng.choice(turning) + rng.choice(_NEAR_INDEX))
            count = max(-MAX_COUNT, min(MAX_COUNT, count))
        choices = plays if row else (Action.INSURE, Action.DECLINE)
        return Question(item, tuple(cards), up_card, choices, count)

    def _mark_play(self, question: Question, played: Action) -> Mark:
        assert question.up
        strategy, state, up = self.coach.strategy, _state_of(question), pips(question.up)
        count = question.count or 0
        if Action.INSURE in question.choices:
            answer = Action.INSURE if strategy.insures(count) else Action.DECLINE
            index = signed(strategy.indices.insurance or 0)
            return Mark(played is answer, answer, f"Insure at {index} and above.")
        answer = strategy.play(state, up, question.choices, count)
        row = row_of(state)
        place = f"{row.kind.title()} {row.name} against {value_name(up)}"
        if rule := _by_count(strategy, state, up, question.choices):
            return Mark(played is answer, answer, f"{place}: {rule}.")
        comment = f"{place}: {self.coach.chart_name} says {answer}."
        if played is answer:
            return Mark(True, answer, comment)
        values = self.coach.values([pips(card) for card in question.cards], up)
        cost = values[answer] - values[played]
        if cost > TIE:
            price = f"{DOING[played].capitalize()} costs {cost:.1%} of the bet."
            return Mark(False, answer, f"{comment} {price}", cost)
        comment += f" With these very cards, {DOING[played]} is no worse."
        return Mark(self.coach.own_chart is None, answer, comment)

    def _ask_running(self) -> Question:
        shoe = self._shoe
        size = int(self._rng.choice(_CARDS_AT_A_TIME))
        # Rules that shuffle before every round would leave nothing to count.
        if (shoe.due_shuffle and self.coach.rules.penetration) or len(shoe) < size:
            shoe.shuffle()
        fresh, running = len(shoe) == shoe.size, self.counter.running(shoe.counts)
        cards = tuple(shoe.draw() for _ in range(size))
        item = f"{self.counter.system.name} running count"
        return Question(item, cards, running=running, fresh_shoe=fresh)

    def _ask_true(self) -> Question:
        shoe, decks = self._shoe, self.coach.rules.decks or 1
        quarters = {"whole": 4, "half": 2, "quarter": 1}.get(self.counter.estimate)
        step = quarters or (1 if decks <= 2 else 2)
        lefts = [n / 4 for n in range(step, 4 * decks, step)] or [1.0]
        item, left = self._choose({f"true count with {plural(n, 'deck')} left": n for n in lefts})
        shoe.shuffle()
        # A deck that is judged to be whole has been dealt from, all the same.
        while len(shoe) > min(left * len(DECK), shoe.size - 10):
            shoe.draw()
        return Question(item, running=self.counter.running(shoe.counts), decks=left)

    def _mark_count(self, question: Question, given: float) -> Mark:
        running = question.running or 0
        if question.decks is None:
            tags = [self.counter.system.tags[pips(card) - 1] for card in question.cards]
            answer = running + sum(tags)
            working = f"From {signed(running)}, the tags {' '.join(map(signed, tags))} make"
        else:
            answer = self.counter.convert(round(2 * running), round(question.decks * len(DECK)))
            exact = signed(round(running / question.decks, 2))
            working = (
                f"{signed(running)} over {plural(question.decks, 'deck')} is {exact}; "
                f"{self.rounding},"
            )
        return Mark(given == answer, signed(answer), f"{working} {signed(answer)}.")


def _weight(item: Item | None) -> float:
    if item is None:
        return 1
    known = item.asked - item.missed
    return 1 / math.sqrt(1 + 3 * known) + _WEIGHT_OF_TROUBLE * item.trouble


@cache
def _hands() -> dict[tuple[Row, int], list[tuple[int, ...]]]:
    """The values of the hands of two cards and of three that have a choice, by row and size."""
    hands = defaultdict(list)
    for size in (2, 3):
        for values in combinations_with_replacement(VALUES, size):
            state = HandState.of(values)
            if state.total.points < TWENTY_ONE:
                hands[row_of(state), size].append(values)
    return dict(hands)


def _take(deck: list[Card], value: int) -> Card:
    return deck.pop([pips(card) for card in deck].index(value))


def _state_of(question: Question) -> HandState:
    return HandState.of([pips(card) for card in question.cards])


def _by_count(strategy: Strategy, state: HandState, up: int, legal: tuple[Action, ...]) -> str:
    """How the play changes with the count, or nothing if it does not."""
    steps = []
    lowest = play = strategy.play(state, up, legal, -MAX_COUNT)
    for count in strategy.turning_counts(state, up):
        if (turned := strategy.play(state, up, legal, count)) is not play:
            steps.append(f"{turned} from {signed(count)}")
            play = turned
    return f"{lowest}, but {' and '.join(steps)} up" if steps else ""


def _read_count(text: str) -> float:
    typed = text.replace("\N{MINUS SIGN}", "-").replace(",", ".").replace(" ", "")
    if not re.fullmatch(r"[+-]?([0-9]{1,5}(\.[0-9]{0,3})?|\.[0-9]{1,3})", typed):
        raise UpcardError(f"{quoted(text)} is not a count. Enter a number, such as 3, -2 or 0.")
    return float(typed)
