"""Drills in the browser. Progress goes to the same file as the terminal's."""

import secrets
import threading
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from pydantic import BaseModel, Field

from upcard.blackjack import drills
from upcard.blackjack.coach import Coach
from upcard.blackjack.counting import Counter, parse_system
from upcard.blackjack.plays import Action
from upcard.blackjack.progress import FILE_NAME, Progress
from upcard.web import limits
from upcard.web.blackjack_rules import BlackjackSettings, read_rules
from upcard.web.models import Move, RequestBody, Seed, Text
from upcard.web.refusals import RefusedError, about, not_found

_INDEX_PLAYS = 22
_WEAKEST = 6


class DrillSetup(RequestBody):
    drill: Text
    rules: BlackjackSettings = Field(default_factory=dict)
    count: Text = "hi-lo"
    seed: Seed = None


class DrillAnswer(Move):
    answer: Text


class Question(BaseModel):
    """With no `choices` the answer is a count: a true one if `decks` are given, else running."""

    cards: list[str]
    up: str | None
    choices: list[Action]
    count: int | None
    running: float | None
    decks: float | None
    fresh_shoe: bool


class DrillState(BaseModel):
    """`mark` is that of the answer just given, and `question` the next one."""

    id: str
    step: int
    question: Question
    mark: drills.Mark | None


class Tally(BaseModel):
    name: str
    asked: int
    missed: int


class DrillProgress(BaseModel):
    drills: list[Tally]
    weakest: list[Tally]
    warnings: list[str]


@dataclass
class _Drill:
    trainer: drills.Trainer
    question: drills.Question
    step: int = 0


class Drills:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._progress: Progress | None = None
        self._drills: dict[str, _Drill] = {}
        self._lock = threading.Lock()

    def _log(self) -> Progress:
        # Opened late: a file from a newer release must not keep the tables from starting.
        self._progress = self._progress or Progress(self._path)
        return self._progress

    def start(self, setup: DrillSetup) -> DrillState:
        rules = read_rules(setup.rules)
        with about("count"):
            counter = Counter(parse_system(setup.count))
        indices = None
        if setup.drill == "indices" and rules.decks:
            from upcard.blackjack.lab.indices import generate_indices

            indices = generate_indices(rules, counter, most=_INDEX_PLAYS).indices
        coach = Coach(rules, counter=counter, indices=indices)
        trainer = drills.Trainer(coach, setup.drill, self._log(), setup.seed)
        key, drill = secrets.token_hex(8), _Drill(trainer, trainer.ask())
        with self._lock:
            self._drills[key] = drill
            for old in list(self._drills)[: -limits.KEPT_DRILLS]:
                del self._drills[old]
        return _state(key, drill, None)

    def answer(self, key: str, answer: DrillAnswer) -> DrillState:
        with self._lock:
            drill = self._drills.get(key)
            if drill is None:
                raise not_found("drill. Start another: your progress is kept")
            if answer.step != drill.step:
                raise RefusedError(HTTPStatus.CONFLICT, "that question is answered already.")
            mark = drill.trainer.mark(drill.question, answer.answer)
            drill.question, drill.step = drill.trainer.ask(), drill.step + 1
            return _state(key, drill, mark)

    def progress(self) -> DrillProgress:
        log = self._log()
        return DrillProgress(
            drills=[Tally(name=name, asked=a, missed=m) for name, (a, m) in log.by_drill().items()],
            weakest=[
                Tally(name=name, asked=item.asked, missed=item.missed)
                for name, item in log.weakest(_WEAKEST)
            ],
            warnings=log.warnings,
        )


def _state(key: str, drill: _Drill, mark: drills.Mark | None) -> DrillState:
    asked = drill.question
    question = Question(
        cards=[str(card) for card in asked.cards],
        up=str(asked.up) if asked.up else None,
        choices=list(asked.choices),
        count=asked.count,
        running=asked.running,
        decks=asked.decks,
        fresh_shoe=asked.fresh_shoe,
    )
    return DrillState(id=key, step=drill.step, question=question, mark=mark)
