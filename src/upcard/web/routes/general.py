"""What every page asks for."""

from fastapi import APIRouter
from pydantic import BaseModel

from upcard.web import judgement_rules
from upcard.web.blackjack_rules import ResolvedRules, RulesToResolve, resolve_rules
from upcard.web.options import Options, all_options
from upcard.web.services import AppServices
from upcard.web.warmup import Part

router = APIRouter(tags=["general"])


class Kernels(BaseModel):
    ready: bool


@router.get("/options")
def see_options() -> Options:
    return all_options()


@router.post("/blackjack/rules")
def check_rules(request: RulesToResolve) -> ResolvedRules:
    """Read rules in any spelling that a rules file allows."""
    return resolve_rules(request)


@router.post("/judgement/rules")
def explain_rules(request: judgement_rules.RulesToExplain) -> judgement_rules.HouseRules:
    return judgement_rules.explain(judgement_rules.read_rules(request.rules))


@router.get("/kernels/{part}")
def see_kernels(part: Part, services: AppServices) -> Kernels:
    """Start compiling a part, if need be. A route that needs it sooner waits for the compiler."""
    return Kernels(ready=services.warmup.loaded(part).is_set())
