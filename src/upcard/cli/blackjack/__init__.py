"""`upcard blackjack`."""

from upcard.cli.blackjack import (
    compare,
    counting,
    lab,
    plan,
    play,
    session,
    side_bet,
    simulate,
    solve,
)
from upcard.cli.common import group

app = group(
    "Solve, simulate, study and play blackjack.",
    "upcard blackjack edge --decks 2 --h17",
    "upcard blackjack play --coach",
)

for _commands in (solve, simulate, compare, lab, counting, session, plan, side_bet, play):
    app.add_typer(_commands.app)
