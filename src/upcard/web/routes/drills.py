"""The drills."""

from fastapi import APIRouter

from upcard.web.drills import DrillAnswer, DrillProgress, DrillSetup, DrillState
from upcard.web.services import AppServices

router = APIRouter(prefix="/drills", tags=["drills"])


@router.get("/progress")
def see_progress(services: AppServices) -> DrillProgress:
    return services.drills.progress()


@router.post("", status_code=201)
def start_drill(setup: DrillSetup, services: AppServices) -> DrillState:
    return services.drills.start(setup)


@router.post("/{drill}/answers")
def answer_drill(drill: str, answer: DrillAnswer, services: AppServices) -> DrillState:
    return services.drills.answer(drill, answer)
