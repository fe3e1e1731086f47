"""Wording that every game and every screen shares."""

from collections.abc import Iterable


def plural(number: float, noun: str, many: str | None = None) -> str:
    """A number with its noun. Give `many` where adding "s" would be wrong.

    >>> plural(1, "deck"), plural(4.5, "deck"), plural(2000, "victory", "victories")
    ('1 deck', '4.5 decks', '2,000 victories')
    """
    figure = f"{int(number):,}" if number % 1 == 0 else f"{float(number):,.12g}"
    if number == 1:
        return f"{figure} {noun}"
    return f"{figure} {many or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """Items as a sentence lists them.

    >>> listed(["Ann", "Bob", "Cy"]), listed(["hit", "stand"], "or"), listed(["Ann"])
    ('Ann, Bob and Cy', 'hit or stand', 'Ann')
    """
    names = [str(item) for item in items]
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {last} {names[-1]}"
