"""A discard tray, seen from the side, in text."""

# No shoe has a number of decks that divides this, so counting lines does not give the answer.
_LINES = 13
_WIDTH = 12
# A line that is filled from the bottom, in eighths.
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def draw_tray(discards: int, shoe_size: int, lines: int = _LINES) -> str:
    """The walls are as high as the whole shoe.

    >>> print(draw_tray(156, 312, lines=3))
      │            │
      │▄▄▄▄▄▄▄▄▄▄▄▄│
      │████████████│
      └────────────┘
    """
    height = round(8 * lines * discards / shoe_size)
    filled = (min(8, max(0, height - 8 * line)) for line in reversed(range(lines)))
    walls = [f"  │{_EIGHTHS[eighths] * _WIDTH}│" for eighths in filled]
    return "\n".join([*walls, f"  └{'─' * _WIDTH}┘"])
