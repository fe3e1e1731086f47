"""The checks of the kopecs exercise: one or more for each function whose arguments it fixes.

They accept whatever the exercise leaves open: how a card is written, which end of the pile is
the top, the wording of questions, and which of equal players wins.
"""

import inspect
import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple

from upcard.cards import DECK, parse_card
from upcard.course.marking.host.loading import load
from upcard.course.marking.host.screen import OutOfAnswers, Screen
from upcard.errors import UpcardError, quoted

FUNCTIONS = ["deck", "valueCard", "initStack", "drawCard", "initPlayers", "initScores"]
FUNCTIONS += ["firstTurn", "winner", "continue_"]
PLAYERS = ["Ann", "Bob", "Cy"]
# How many cards of a deck have each value, with an ace as 1.
_VALUES = Counter(min(rank, 10) for rank in range(1, 14) for _ in range(4))
_RANK_WORDS = {"ace": 1, "a": 1, "1": 1, "14": 1} | {str(n): min(n, 10) for n in range(2, 14)}
_RANK_WORDS |= dict.fromkeys(("jack", "queen", "king", "j", "q", "k", "t"), 10)
_RANK_WORDS |= {"as": 1, "valet": 10, "dame": 10, "roi": 10}  # The exercise is also set in French.
_YES_AND_NO = [("y", "n"), ("yes", "no"), ("Y", "N"), ("Yes", "No"), ("o", "n"), ("oui", "non")]
_YES_AND_NO += [("1", "0"), ("1", "2"), ("c", "s"), ("h", "s"), ("continue", "stop")]
_LOW_AND_HIGH = [("1", "11"), ("n", "y"), ("no", "yes"), ("1", "2")]
_PILE_NAME = re.compile(r"pile|stack|deck|pioche|cards|^p$", re.I)
_MOST_WORDS_TRIED = 12
_SHUFFLE = random.shuffle


class WrongError(Exception):
    """Its arguments are what was expected and what came."""


class Program:
    """A student's names. `latest` describes the latest call, for the report of a failure."""

    def __init__(self, path: Path, screen: Screen, latest: dict[str, Any]) -> None:
        random.shuffle = _shuffle
        _shuffle_into.clear()
        self.names, self.load_error = load(path, screen)
        self.source = path.read_text("utf-8")
        self._screen = screen
        self._latest = latest

    def function(self, name: str) -> Any:
        if not callable(self.names.get(name)):
            self._latest.update(call="", typed=[])
            raise WrongError(f"a function named {name}", "none in the file")
        return self.names[name]

    def call(self, name: str, *arguments: object, typing: Iterable[str] = ()) -> Any:
        function = self.function(name)
        shown = ", ".join(quoted(argument, 120) for argument in arguments)
        typed: list[str] = []
        self._latest.update(call=f"{name}({shown})", typed=typed)

        def noted(answer: str) -> str:
            typed.append(answer)
            return answer

        self._screen.will_type(map(noted, typing))
        try:
            return function(*arguments)
        except OutOfAnswers:
            raise WrongError("a result", "another question") from None
        finally:
            self._screen.will_type([])

    def words_asked(self, *call: Any) -> list[str]:
        """The words of the question that a function asks."""
        printed_before = len(self._screen.texts()[-1])
        with suppress(Exception):
            self.call(*call)
        question = self._screen.texts()[-1][printed_before:]
        return list(dict.fromkeys(re.findall(r"\w+", question)))[-_MOST_WORDS_TRIED:]

    def deck(self) -> list[Any]:
        """The student's cards, or the usual ones if `deck` is missing or wrong."""
        with suppress(Exception):
            cards = list(self.call("deck"))
            if len(set(map(_written, cards))) == len(DECK):
                return cards[: len(DECK)]
        return [card.long_name for card in DECK]

    def cards_by_value(self) -> dict[int, list[Any]]:
        """Where their writing cannot be read, the student's own `valueCard` sorts them."""
        cards = self.deck()
        values = [_read_value(card) for card in cards]
        if Counter(values) != _VALUES:
            values = [self._own_value(card) for card in cards]
            expected = "4 aces, 4 cards each of 2 to 9, and 16 that count 10, in deck()"
            expect(Counter(values) == _VALUES, expected, dict(Counter(values)))
        return {n: [c for c, v in zip(cards, values, strict=True) if v == n] for n in _VALUES}

    def _own_value(self, card: object) -> Any:
        value = self.call("valueCard", card, typing=["1", "n"])
        return 1 if value == 11 else value


# While this holds cards, a shuffle replaces a list's content with them.
_shuffle_into: list[Any] = []


def _shuffle(x: Any) -> None:
    _SHUFFLE(x)
    if _shuffle_into:
        x[:] = _shuffle_into


def _written(card: Any) -> str:
    """What tells one card from another, for objects of the student's own class too."""
    return repr(getattr(card, "__dict__", card))


def _read_value(card: object) -> int | None:
    with suppress(UpcardError):
        return _RANK_WORDS[str(parse_card(str(card)).rank)]
    words = re.findall(r"[a-z]+|\d+", str(card).lower())
    return next((_RANK_WORDS[word] for word in words if word in _RANK_WORDS), None)


def expect(holds: object, expected: str, got: object) -> None:
    if not holds:
        raise WrongError(expected, quoted(got, 120))


def expect_list(result: Any, length: int) -> None:
    expected = f"a list of {length} {'card' if length == 1 else 'cards'}"
    expect(isinstance(result, list), expected, result)
    if len(result) != length:
        raise WrongError(expected, f"a list of {len(result)}")


class Check(NamedTuple):
    run: Callable[[Program], None]
    extra: bool


CHECKS: dict[str, Check] = {}


def check(name: str, *, extra: bool = False) -> Callable[[Callable[[Program], None]], None]:
    return lambda function: CHECKS.update({name: Check(function, extra)})


def run_check(name: str, path: Path, screen: Screen, result: dict[str, Any]) -> None:
    try:
        CHECKS[name].run(Program(path, screen, result))
    except WrongError as wrong:
        result["expected"], result["got"] = wrong.args


@check("deck returns 52 different cards")
def _deck(program: Program) -> None:
    cards = program.call("deck")
    expect_list(list(cards) if isinstance(cards, tuple) else cards, len(DECK))
    written = list(map(_written, cards))
    repeated = [card for card in cards if written.count(_written(card)) > 1]
    expect(not repeated, "each card once", repeated)
    values = Counter(map(_read_value, cards))
    if all(isinstance(card, str) for card in cards) and values.keys() == _VALUES.keys():
        expect(values == _VALUES, "4 aces, 4 each of 2 to 9, and 16 that count 10", dict(values))


def _counts_as(program: Program, values: Iterable[int]) -> None:
    cards = program.cards_by_value()
    for value in values:
        for card in cards[value]:
            got = program.call("valueCard", card)
            expect(got == value, str(value), got)


@check("valueCard counts 2 to 9 as their number")
def _numbers(program: Program) -> None:
    _counts_as(program, range(2, 10))


@check("valueCard counts a 10, jack, queen or king as 10")
def _tens(program: Program) -> None:
    _counts_as(program, [10])


def _pairs_to_try(
    program: Program, usual: list[tuple[str, str]], *call: Any
) -> Iterator[tuple[str, str]]:
    """The student chose the answers, so the usual ones are followed by words of the question."""
    yield from usual
    firsts, seconds = ({word.lower() for word in side} for side in zip(*usual, strict=True))
    for first, second in permutations(program.words_asked(*call), 2):
        if first.lower() not in seconds and second.lower() not in firsts:  # "no" is never yes.
            yield first, second


def _answers_give(
    program: Program,
    pairs: list[tuple[str, str]],
    results: tuple[object, object],
    *call: Any,
) -> tuple[str, str]:
    """The first pair of answers that gives these results."""
    for pair in _pairs_to_try(program, pairs, *call):
        with suppress(Exception):
            if tuple(program.call(*call, typing=[answer]) for answer in pair) == results:
                return pair
    for answer, result in zip(pairs[0], results, strict=True):
        got = program.call(*call, typing=[answer])
        expect(got == result, str(result), got)
    return pairs[0]


@check("valueCard lets the player choose 1 or 11 for an ace")
def _aces(program: Program) -> None:
    for ace in program.cards_by_value()[1]:
        _answers_give(program, _LOW_AND_HIGH, (1, 11), "valueCard", ace)


@check("valueCard gives an ace no other value")
def _bad_ace(program: Program) -> None:
    ace = program.cards_by_value()[1][0]
    low = "1"
    with suppress(Exception):  # The check above reports an ace that cannot be chosen.
        low, _ = _answers_give(program, _LOW_AND_HIGH, (1, 11), "valueCard", ace)
    got = program.call("valueCard", ace, typing=["5", "0", "12", low, "n"])
    expect(got in (1, 11), "1 or 11, after asking again", got)


@check("initStack returns n whole decks")
def _stack(program: Program) -> None:
    for decks in (1, 3, 2):
        pile = program.call("initStack", decks)
        expect_list(pile, decks * len(DECK))
        for card, times in Counter(map(_written, pile)).items():
            if times != decks:
                raise WrongError(f"{decks} of each card", f"{times} of {card[:80]}")


@check("initStack shuffles the decks together")
def _shuffled(program: Program) -> None:
    piles = []
    for _ in range(2):
        pile = program.call("initStack", 2)
        expect(isinstance(pile, list) and pile, "a list of cards", pile)
        piles.append(list(map(_written, pile)))
    if piles[0] == piles[1]:
        raise WrongError("a new order at each call", "the same order twice")
    if len(pile) > len(DECK) == len(set(piles[0][: len(DECK)])):
        raise WrongError("the decks mixed together", "one whole deck on top of the other")


def _draws(program: Program, *count: int) -> tuple[list[Any], list[Any], list[Any]]:
    """The pile before, the cards drawn, and the pile after."""
    before = program.deck()[1:7]
    pile = list(before)
    return before, program.call("drawCard", pile, *count), pile


@check("drawCard returns x cards from the top of the pile")
def _draws_several(program: Program) -> None:
    for count in (3, 1, 6):
        before, drawn, _ = _draws(program, count)
        expect_list(drawn, count)
        ends = [sorted(map(_written, end)) for end in (before[:count], before[-count:])]
        expect(sorted(map(_written, drawn)) in ends, quoted(before[:count], 120), drawn)


@check("drawCard removes the cards from the pile")
def _removes(program: Program) -> None:
    before, _, after = _draws(program, 2)
    expected = f"the pile is left as {quoted(before[2:], 120)}"
    expect(after in (before[2:], before[:-2]), expected, after)


@check("drawCard draws one card by default")
def _draws_one(program: Program) -> None:
    expect_list(_draws(program)[1], 1)


@check("initPlayers asks n names and returns them")
def _players(program: Program) -> None:
    for count in (3, 2):
        names = program.call("initPlayers", count, typing=PLAYERS[:count])
        same = isinstance(names, list | tuple) and list(names) == PLAYERS[:count]
        expect(same or repr(names).title() == repr(PLAYERS[:count]), repr(PLAYERS[:count]), names)


def _scores_start_at(program: Program, score: int, *given: int) -> None:
    for players in (PLAYERS, ["Di", "Ed"]):
        got = program.call("initScores", list(players), *given)
        expected = dict.fromkeys(players, score)
        expect(got == expected, repr(expected), got)


@check("initScores starts everybody at 0")
def _zero_scores(program: Program) -> None:
    _scores_start_at(program, 0)


@check("initScores starts everybody at v")
def _given_scores(program: Program) -> None:
    _scores_start_at(program, 100, 100)


def _first_turn(program: Program, cards: list[Any]) -> dict[str, Any]:
    """The exercise does not say where the pile comes from, so `cards` are put in every place."""
    function = program.function("firstTurn")
    names = getattr(function, "__globals__", program.names)
    _shuffle_into[:] = cards
    names["initStack"] = lambda *_, **__: list(cards)
    for name, value in list(names.items()):
        is_long = isinstance(value, list) and len(value) >= len(DECK)
        if is_long or (_PILE_NAME.search(name) and (value is None or value == [])):
            names[name] = list(cards)
    more = [
        dict.fromkeys(PLAYERS, 0) if "score" in each.name.lower() else list(cards)
        for each in list(inspect.signature(function).parameters.values())[1:]
        if each.default is each.empty and each.kind is each.POSITIONAL_OR_KEYWORD
    ]
    try:
        scores = program.call("firstTurn", list(PLAYERS), *more, typing=["1"] * 12)
    except NameError as error:
        name = error.name or ""
        is_pile = _PILE_NAME.search(name) or re.search(rf"\b{name} *= *initStack", program.source)
        if not is_pile or name in names:
            raise
        names[name] = list(cards)  # The main program would have made this pile.
        return _first_turn(program, cards)
    has_all = isinstance(scores, dict) and set(scores) == set(PLAYERS)
    expect(has_all, "a dictionary with a score for each player", scores)
    return dict(scores)


@check("firstTurn returns a score for each player")
def _deals_to_all(program: Program) -> None:
    cards = [card for card in program.deck() if _read_value(card) != 1]
    scores = _first_turn(program, cards * 3)
    expect(all(isinstance(n, int) for n in scores.values()), "a number for each player", scores)


@check("firstTurn counts two cards for each player")
def _deals_two(program: Program) -> None:
    by_value = program.cards_by_value()
    top = [by_value[value][-1] for value in (10, 9, 2, 5, 7, 3)]
    cards = top + by_value[4] * 36 + top[::-1]  # The same cards come from either end.
    deals = [_first_turn(program, cards) for _ in range(20)]
    totals = [sorted(scores.values()) for scores in deals]
    if totals.count(totals[0]) == len(totals):
        expected = f"Ann 19, Bob 7 and Cy 10, from a pile that starts {quoted(top, 200)}"
        expect(totals[0] in ([7, 10, 19], [5, 15, 16]), expected, deals[0])
    else:  # It picks its cards in a way of its own, so only their range can be judged.
        scores = [score for deal in totals for score in deal]
        expect(min(scores) >= 2 and 10 < max(scores) <= 22, "totals of two cards", deals[0])


def _wins(program: Program, *scores: int, best: int) -> None:
    named = dict(zip(PLAYERS, scores, strict=True))
    winners = [name for name in named if named[name] == best]
    got = program.call("winner", dict(named))
    # The name and the score may come in a tuple, a list or a dictionary, in either order.
    words = set(re.findall(r"\w+", repr(got)))
    right = words & set(PLAYERS) <= set(winners) and str(best) in words
    expect(right and (words & set(winners) or winners[1:]), repr((winners[0], best)), got)


@check("winner returns the name and the score nearest 21")
def _nearest(program: Program) -> None:
    for scores in ((17, 20, 12), (19, 4, 18), (9, 15, 16)):
        _wins(program, *scores, best=max(scores))


@check("winner leaves out players who are over 21")
def _over(program: Program) -> None:
    _wins(program, 22, 17, 12, best=17)
    _wins(program, 5, 30, 23, best=5)


@check("winner lets exactly 21 win")
def _twenty_one(program: Program) -> None:
    _wins(program, 20, 21, 18, best=21)


@check("winner copes with equal scores")
def _equal(program: Program) -> None:
    _wins(program, 15, 19, 19, best=19)


@check("continue_ returns True for yes and False for no")
def _continues(program: Program) -> None:
    _answers_give(program, _YES_AND_NO, (True, False), "continue_")


@check("continue_ asks again after any other answer", extra=True)
def _asks_again(program: Program) -> None:
    pair = _answers_give(program, _YES_AND_NO, (True, False), "continue_")
    for answer, result in zip(pair, (True, False), strict=True):
        got = program.call("continue_", typing=["7", answer])
        expect(got == result, str(result), got)


def _unwritten() -> None:
    """A function as the starter has it."""


@check("the file can be imported, and a start is made")
def _loads(program: Program) -> None:
    if program.load_error:
        raise program.load_error
    codes = [getattr(program.names.get(name), "__code__", None) for name in FUNCTIONS]
    if all(code is None or code.co_code == _unwritten.__code__.co_code for code in codes):
        raise WrongError("at least one of the exercise's functions, with a body", "none")
