"""What a round scores. A scoring is three formulas: for a made bid, a made zero and a miss.

A formula is arithmetic on `bid`, `tricks` (those taken), `error` (how far apart the two are) and
`cards` (the size of the hand).

>>> family = Scoring(made="10 + bid^2", miss="-5, -15, -30", made_zero="5 + cards")
>>> [family.score(bid, tricks, cards=7) for bid, tricks in [(3, 3), (0, 0), (3, 1)]]
[19, 12, -15]
"""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from upcard.errors import UpcardError, quoted
from upcard.settings import Kind, SettingError, is_off
from upcard.user_code.loading import parse

MAX_POINTS = 10_000
_LONGEST_FORMULA = 150
_POWERS = range(5)
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_FUNCTIONS = {"min": min, "max": max}
_WORDS = r"(?:bid|tricks|error|cards|min|max|[-+*/(),.0-9 ])*"
_GRAMMAR = "A formula takes numbers, bid, tricks, error, cards, + - * /, ^2 to ^4, min and max."
# How people write arithmetic, and how Python does.
_SPELLINGS = {
    r"²|\s*squared": "^2",
    r"\^": "**",
    r"\N{MULTIPLICATION SIGN}|(?<![a-z])x|\btimes\b": "*",
    r"[\N{MINUS SIGN}\N{EN DASH}]": "-",
    r"\btaken\b": "tricks",
    r";": ",",
    r"^[(\[]([^()]*)[)\]]$": r"\1",
    r"(?<=\d)[, ](?=0\d\d\b)": "",  # 1,000 and 1 000 can be no list.
    r"(?<=\d)\s*(?=bid|tricks|error|cards|\()": "*",
}
_NUMBER = r"[-+]?[\d.]+"
_MIN_OR_MAX = r"(?:min|max) ?\((?:[^()]|\([^()]*\))*\)"


class Scoring(NamedTuple):
    """Without `made_zero`, a bid of 0 is scored like any other.

    `miss` may be a list, for missing by 1, 2, 3 and so on. Its last entry covers larger misses.
    """

    made: str
    miss: str
    made_zero: str | None = None

    def score(self, bid: int, tricks: int, cards: int) -> int:
        """The points for bidding `bid` and taking `tricks`, with a hand of so many `cards`."""
        if bid != tricks:
            key, formula = "miss", self.miss
        elif bid == 0 and self.made_zero is not None:
            key, formula = "made_zero", self.made_zero
        else:
            key, formula = "made", self.made
        # A formula that ignores the hand's size is worked out once for all sizes.
        return _points(key, formula, bid, tricks, cards if "cards" in formula else 0)

    def describe(self) -> str:
        """In words, as in "a made bid scores 10 + bid, and a miss 0"."""
        zero = "" if self.made_zero is None else f", a made zero {self.made_zero}"
        steps = len(_parse(self.miss))
        by = f" by {', '.join(map(str, range(1, steps + 1)))} or more scores" if steps > 1 else ""
        return f"a made bid scores {self.made}{zero}, and a miss{by} {self.miss}"


SCORINGS = {
    "classic": Scoring(made="10 + bid", miss="0"),
    "tricks": Scoring(made="10 + tricks", miss="tricks"),
    "tenfold": Scoring(made="10 * max(bid, 1)", miss="0"),
    "squared": Scoring(made="10 + bid^2", miss="-error^2"),
}


@lru_cache(maxsize=256)
def score_table(scoring: Scoring, cards: int) -> tuple[tuple[int, ...], ...]:
    """Every score with hands of so many cards, by bid and then by tricks taken.

    >>> score_table(SCORINGS["tricks"], cards=1)
    ((10, 1), (0, 11))
    """
    counts = range(cards + 1)
    return tuple(tuple(scoring.score(bid, tricks, cards) for tricks in counts) for bid in counts)


@lru_cache(maxsize=8192)
def _points(key: str, formula: str, bid: int, tricks: int, cards: int) -> int:
    entries, error = _parse(formula), abs(bid - tricks)
    entry = entries[min(error, len(entries)) - 1]
    case = f"for a bid of {bid} with {tricks} taken" + (f" in a hand of {cards}" if cards else "")
    names = {"bid": int(bid), "tricks": int(tricks), "error": int(error), "cards": int(cards)}
    try:
        points = _evaluate(entry, names)
    except ZeroDivisionError:
        raise SettingError(f"{{{key}}} divides by zero {case}.") from None
    except ValueError:
        raise SettingError(f"{{{key}}} cannot be worked out. {_GRAMMAR}") from None
    except OverflowError:
        points = Fraction(MAX_POINTS + 1)
    if abs(points) > MAX_POINTS:
        raise SettingError(f"{{{key}}} goes beyond {MAX_POINTS:,} points {case}.")
    if points.denominator != 1:
        raise SettingError(f"{{{key}}} must give whole points, but gives {points} {case}.")
    return int(points)


@lru_cache(maxsize=256)
def _parse(formula: str) -> list[ast.expr]:
    """The entries of a list, or the one entry of any other formula."""
    tree = parse(formula.replace("^", "**"), mode="eval").body
    return tree.elts if isinstance(tree, ast.Tuple) else [tree]


def _evaluate(node: ast.expr, names: Mapping[str, int]) -> Fraction:
    """Work a formula out exactly. Python parses it, but never runs it."""
    match node:
        case ast.Constant(int() | float() as number) if not isinstance(number, bool):
            return Fraction(str(number))
        case ast.Name(name) if name in names:
            return Fraction(names[name])
        case ast.UnaryOp(ast.UAdd(), operand):
            return _evaluate(operand, names)
        case ast.UnaryOp(ast.USub(), operand):
            return -_evaluate(operand, names)
        case ast.BinOp(left, ast.Pow(), ast.Constant(int(power))) if power in _POWERS:
            base = _evaluate(left, names)
            if max(abs(base.numerator), base.denominator) > MAX_POINTS:
                raise OverflowError  # Powers of powers would take for ever.
            return base**power
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return Fraction(_OPERATORS[type(sign)](_evaluate(left, names), _evaluate(right, names)))
        case ast.Call(ast.Name(name), [_, _, *_] as arguments, []) if name in _FUNCTIONS:
            return _FUNCTIONS[name](_evaluate(argument, names) for argument in arguments)
    raise ValueError


def formula(*examples: str, lists: bool = False) -> Kind:
    """The kind of a setting that is a formula, or None. It is stored in one spelling.

    >>> formula("10 + bid").read("10+Bid squared", "made"), formula("5").read("5 x bid", "made")
    ('10 + bid^2', '5 * bid')
    """

    def read(given: object, name: str) -> str | None:
        text = ", ".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
        if is_off(given) or not text.strip():
            return None
        if len(text.replace(" ", "")) > _LONGEST_FORMULA:
            raise UpcardError(f"{name} may have at most {_LONGEST_FORMULA} characters.")
        text = _respelt(text, lists)
        if _is_ambiguous(text, lists):
            raise UpcardError(
                f"{name} {quoted(given)} can be read in two ways. Write a number as in 1500 or 2.5"
                + (", and a list as in '-5, -15, -30'." if lists else ".")
            )
        entries = _entries(text)
        if not entries or (len(entries) > 1 and not lists):
            raise UpcardError(
                f"{name} must be like {' or '.join(map(repr, examples))}, not {quoted(given)}. "
                + _GRAMMAR
            )
        return ", ".join(map(ast.unparse, entries)).replace(" ** ", "^")

    return Kind(read, "FORMULA", blank="As in Scoring", examples=examples)


def _respelt(typed: str, lists: bool) -> str:
    """What a person typed, as Python would write it.

    >>> _respelt("-5 -15 -1,500", lists=True)
    '-5, -15, -1500'
    """
    text = " ".join(typed.lower().split())
    for theirs, ours in _SPELLINGS.items():
        text = re.sub(theirs, ours, text)
    if not re.search(_MIN_OR_MAX, text):
        # No list rises from below zero, so -1,500 is one number.
        text = re.sub(rf"({'-' if lists else ''}\b\d\d?),(?=\d{{3}}\b)", r"\1", text)
    if re.fullmatch(rf"{_NUMBER}(,? {_NUMBER}|,{_NUMBER})+", text):
        text = re.sub(r"(?<!,) ", ", ", text) if not re.search(r"-[\d.]+ \d", text) else text
    return text


def _is_ambiguous(text: str, lists: bool) -> bool:
    """Whether it may not mean what Python would make of it.

    Rules are stored with a space after each comma and around each operator. That is never refused.
    """
    anywhere = [
        r"(?<![\d.])[1-9],\d{3}\b",  # 1,500: one number, or two?
        r"\b[1-9]\d?\.\d00\b",  # 1.000: one, or a thousand?
    ]
    in_a_list = [
        r"-[\d.]+[, ]0*[1-9]",  # -2,5 or -5,15,30: a decimal comma, or one sign for all?
        rf"(^|,) ?{_NUMBER} {_NUMBER}( |,|$)",  # -5 -15 -10*error: a list, or a sum?
    ]
    only_numbers = not re.search(r"[a-z]", text)
    return bool(
        re.search("|".join(anywhere), text)
        or (lists and re.search("|".join(in_a_list), re.sub(_MIN_OR_MAX, "bid", text)))
        # -5-15-30 or -20/-10: a list, or arithmetic?
        or (only_numbers and re.search(r"\d(-|/| /\S| -\S)|^- .*\d - ", text))
    )


def _entries(text: str) -> list[ast.expr]:
    """The text parsed. It is empty if that is not a formula or a list of them."""
    if not re.fullmatch(_WORDS, text):
        return []
    try:
        return _parse(text)
    except SyntaxError:
        return []
