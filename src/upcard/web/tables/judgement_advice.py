"""The judge's hints during a game of Judgement, and its review after one."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pydantic import BaseModel

from upcard.errors import IllegalActionError, check_whole
from upcard.judgement.game import Game
from upcard.judgement.table import Table
from upcard.judgement.view import Action, View
from upcard.web.models import Answer
from upcard.web.tables.judgement import sorted_hand

if TYPE_CHECKING:
    from upcard.judgement.search.advice import Option


class Choice(BaseModel):
    """A bid or a card, the round's score to expect after it, and the chance of making the bid."""

    move: str
    score: float
    chance: float


class Hint(Answer):
    """Every legal move, best first."""

    options: list[Choice]


class Slip(BaseModel):
    """A clear mistake, and what the person could see. `trick` is null for a bid."""

    round: int
    trick: int | None
    trump: str
    hand: list[str]
    board: list[str]
    bid: int | None
    taken: int
    played: Choice
    best: Choice
    cost: float


class RoundReview(BaseModel):
    choices: int
    slips: list[Slip]


def hint(view: View, step: int) -> Hint:
    from upcard.judgement.search.advice import advise

    return Hint(step=step, options=[_choice(option) for option in advise(view)])


def review_round(table: Table, seat: int, number: int) -> RoundReview:
    from upcard.judgement.search.advice import review

    game = table.engine
    if game.result is None:
        raise IllegalActionError("the review comes after the game.")
    check_whole("the round", number, 0, len(game.history) - 1)
    choices = list(_choices(table, seat, number))
    slips = [
        Slip(
            round=number,
            trick=len(view.tricks) if view.phase == "play" else None,
            trump=view.trump,
            hand=sorted_hand(view.hand),
            board=[str(card) for card in view.board],
            bid=view.bids[seat],
            taken=view.taken[seat],
            played=_choice(verdict.played),
            best=_choice(verdict.best),
            cost=verdict.cost,
        )
        for view, move in choices
        if (verdict := review(view, move)).mistake
    ]
    return RoundReview(choices=len(choices), slips=slips)


def _choices(table: Table, seat: int, number: int) -> Iterator[tuple[View, Action]]:
    """A person's own unforced moves of one round, each with what could be seen before it."""
    game = table.engine
    again = Game(game.rules, game.names, deals=game.deals, first=game.first)
    for place, move in enumerate(game.moves):
        own = again.to_act == seat and place not in table.stand_in_moves
        if own and again.round == number and len(again.legal_actions) > 1:
            yield again.view(seat), move
        again.apply(move)


def _choice(option: "Option") -> Choice:
    return Choice(move=str(option.move), score=option.score, chance=option.chance)
