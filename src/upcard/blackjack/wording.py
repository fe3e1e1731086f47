"""Plays and numbers as the coach and the drills say them."""

from upcard.blackjack.plays import Action

DOING = {
    Action.STAND: "standing",
    Action.HIT: "hitting",
    Action.DOUBLE: "doubling",
    Action.SPLIT: "splitting",
    Action.SURRENDER: "surrendering",
    Action.INSURE: "insuring",
    Action.EVEN_MONEY: "even money",
    Action.DECLINE: "declining",
}


def to_do(action: Action) -> str:
    return f"to take {action}" if action is Action.EVEN_MONEY else f"to {action}"


def signed(count: float) -> str:
    return f"{count:+g}" if count else "0"
