"""The lab, its jobs and its reports."""

import re
from typing import Literal

from fastapi import APIRouter, Response

from upcard.reports.output import MEDIA_TYPES, render
from upcard.web.blackjack_rules import RulesRequest
from upcard.web.lab import exact, leaks, plans, runs, sessions
from upcard.web.lab.jobs import JobState
from upcard.web.lab.report_cache import ReportView
from upcard.web.lab.saved_runs import RunListing
from upcard.web.services import AppServices

router = APIRouter(tags=["lab"])

# A picture or a page may style itself, and do nothing else.
_INERT = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:"}


@router.post("/lab/edge")
def solve_table(request: RulesRequest, services: AppServices) -> exact.Edge:
    return exact.edge(request, services.reports)


@router.post("/lab/cell")
def solve_cell(request: exact.CellRequest) -> list[exact.HandValues]:
    return exact.cell(request)


@router.post("/lab/hand")
def solve_hand(request: exact.HandRequest) -> exact.HandValues:
    return exact.hand(request)


@router.post("/lab/studies/{study}")
def make_study(study: exact.Study, request: RulesRequest, services: AppServices) -> ReportView:
    return services.reports.add(exact.study(study, request))


@router.post("/lab/chart")
def cost_chart(request: exact.ChartRequest, services: AppServices) -> ReportView:
    return services.reports.add(exact.chart_costs(request))


@router.post("/lab/simulations", status_code=202)
def start_simulation(request: runs.SimulationRequest, services: AppServices) -> JobState:
    work = runs.simulation(request)
    money = request.unit or request.rounds_an_hour or request.trip_hours
    extras = request.counting, request.habits, request.side_bet, money
    ready = services.warmup.loaded("counting" if any(extras) else "simulator")
    return services.jobs.start("simulation", work, ready, request)


@router.post("/lab/sessions", status_code=202)
def start_session(request: sessions.SessionRequest, services: AppServices) -> JobState:
    work = sessions.session(request)
    return services.jobs.start("session", work, services.warmup.loaded("sessions"), request)


@router.post("/lab/plans", status_code=202)
def start_plan(request: plans.PlanRequest, services: AppServices) -> JobState:
    request = plans.with_lasting_seed(request, services.plans)
    work = plans.plan(request, services.plans)
    return services.jobs.start("plan", work, services.warmup.loaded("counting"), request)


@router.post("/lab/side-bet")
def study_side_bet(request: plans.SideBetRequest, services: AppServices) -> ReportView:
    return services.reports.add(plans.side_bet(request))


@router.post("/lab/leaks")
def find_leaks(request: leaks.LeaksRequest, services: AppServices) -> ReportView:
    return services.reports.add(leaks.leaks(request, services.folder))


@router.post("/lab/tournaments", status_code=202)
def start_tournament(request: runs.TournamentRequest, services: AppServices) -> JobState:
    work = runs.tournament(request)
    return services.jobs.start("tournament", work, services.warmup.loaded(request.game), request)


@router.get("/jobs")
def list_jobs(services: AppServices) -> list[RunListing]:
    return services.jobs.listings()


@router.get("/jobs/{job}")
def see_job(job: str, services: AppServices) -> JobState:
    return services.jobs.state(job)


@router.delete("/jobs/{job}")
def cancel_job(job: str, services: AppServices) -> JobState:
    return services.jobs.cancel(job)


@router.get("/reports/{report}/figures/{figure}", response_class=Response)
def see_figure(report: str, figure: int, services: AppServices, narrow: bool = False) -> Response:
    """A `narrow` picture is drawn for a phone."""
    services.jobs.cache_report(report)
    picture = services.reports.picture(report, figure, narrow=narrow)
    return Response(picture, 200, _INERT, MEDIA_TYPES[".svg"])


@router.get("/reports/{report}/files/{kind}", response_class=Response)
def download(
    report: str, kind: Literal["csv", "xlsx", "png", "svg", "html", "md"], services: AppServices
) -> Response:
    services.jobs.cache_report(report)
    kept = services.reports.report(report)
    name = "-".join(re.findall("[a-z0-9]+", re.sub("[',]", "", kept.title.lower())))
    headers = _INERT | {"Content-Disposition": f'attachment; filename="{name}.{kind}"'}
    return Response(render(kept, f".{kind}"), 200, headers, MEDIA_TYPES[f".{kind}"])
