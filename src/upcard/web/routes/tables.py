"""The three tables."""

from fastapi import APIRouter

from upcard.blackjack.counting import Counter, parse_system
from upcard.web.models import Text
from upcard.web.services import AppServices
from upcard.web.tables import judgement_advice, pot, tutor
from upcard.web.tables.blackjack import (
    BlackjackMove,
    BlackjackSetup,
    BlackjackSitting,
    BlackjackState,
)
from upcard.web.tables.judgement import (
    PERSON,
    JudgementMove,
    JudgementSetup,
    JudgementSitting,
    JudgementState,
)
from upcard.web.tables.pot import PotMove, PotSetup, PotSitting, PotState
from upcard.web.tables.store import Listing

router = APIRouter(tags=["tables"])


@router.get("/tables")
def list_tables(services: AppServices) -> list[Listing]:
    return services.tables.listings()


@router.delete("/tables/{table}", status_code=204)
def delete_table(table: str, services: AppServices) -> None:
    services.tables.delete(table)


@router.post("/blackjack/tables", status_code=201)
def start_blackjack(setup: BlackjackSetup, services: AppServices) -> BlackjackState:
    return services.tables.add(BlackjackSitting.start(setup))


@router.get("/blackjack/tables/{table}")
def see_blackjack(table: str, services: AppServices) -> BlackjackState:
    return services.tables.state(BlackjackSitting, table)


@router.post("/blackjack/tables/{table}/moves")
def play_blackjack(table: str, move: BlackjackMove, services: AppServices) -> BlackjackState:
    return services.tables.play(BlackjackSitting, table, move)


@router.get("/blackjack/tables/{table}/coach")
def ask_coach(table: str, services: AppServices) -> tutor.Coaching:
    with services.tables.open(BlackjackSitting, table) as sitting:
        waiting = sitting.tutor
    waiting.catch_up_on_choices()
    with services.tables.open(BlackjackSitting, table) as sitting:
        return sitting.tutor.coaching(sitting.table, sitting.step)


@router.get("/blackjack/tables/{table}/accounts")
def ask_accounts(table: str, services: AppServices) -> tutor.Accounts:
    with services.tables.open(BlackjackSitting, table) as sitting:
        waiting = sitting.tutor
    waiting.catch_up_on_choices()
    waiting.catch_up_on_deals()
    with services.tables.open(BlackjackSitting, table) as sitting:
        return sitting.tutor.accounts(sitting.table, sitting.step)


@router.get("/blackjack/tables/{table}/count")
def ask_count(table: str, services: AppServices, system: Text = "hi-lo") -> tutor.Count:
    with services.tables.open(BlackjackSitting, table) as sitting:
        return tutor.count(sitting.table, Counter(parse_system(system)), sitting.step)


@router.post("/pot/tables", status_code=201)
def start_pot(setup: PotSetup, services: AppServices) -> PotState:
    return services.tables.add(PotSitting.start(setup))


@router.get("/pot/tables/{table}")
def see_pot(table: str, services: AppServices) -> PotState:
    return services.tables.state(PotSitting, table)


@router.post("/pot/tables/{table}/moves")
def play_pot(table: str, move: PotMove, services: AppServices) -> PotState:
    return services.tables.play(PotSitting, table, move)


@router.get("/pot/tables/{table}/odds")
def ask_odds(table: str, services: AppServices) -> pot.PotOdds:
    with services.tables.open(PotSitting, table) as sitting:
        view, step = sitting.view(), sitting.step
    return pot.odds(view, step)


@router.post("/judgement/tables", status_code=201)
def start_judgement(setup: JudgementSetup, services: AppServices) -> JudgementState:
    return services.tables.add(JudgementSitting.start(setup))


@router.get("/judgement/tables/{table}")
def see_judgement(table: str, services: AppServices) -> JudgementState:
    return services.tables.state(JudgementSitting, table)


@router.post("/judgement/tables/{table}/moves")
def play_judgement(table: str, move: JudgementMove, services: AppServices) -> JudgementState:
    return services.tables.play(JudgementSitting, table, move)


@router.get("/judgement/tables/{table}/hint")
def ask_hint(table: str, services: AppServices) -> judgement_advice.Hint:
    with services.tables.open(JudgementSitting, table) as sitting:
        view, step = sitting.engine.view(PERSON), sitting.step
    return judgement_advice.hint(view, step)


@router.get("/judgement/tables/{table}/review/{round}")
def ask_review(table: str, round: int, services: AppServices) -> judgement_advice.RoundReview:
    with services.tables.open(JudgementSitting, table) as sitting:
        game = sitting.engine
    return judgement_advice.review_round(game, round)
