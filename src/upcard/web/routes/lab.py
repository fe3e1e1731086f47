"""The lab, its jobs and its reports."""

import re
from typing import Literal

from fastapi import APIRouter, Response

from upcard.reports.output import MEDIA_TYPES, render
from upcard.web.blackjack_rules import RulesAsked
from upcard.web.lab import exact, runs
from upcard.web.lab.jobs import JobListing, JobState
from upcard.web.lab.shelf import ReportShown
from upcard.web.services import AppServices

router = APIRouter(tags=["lab"])

# A picture or a page may style itself, and do nothing else.
_INERT = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:"}


@router.post("/lab/edge")
def solve_table(asked: RulesAsked, services: AppServices) -> exact.Edge:
    return exact.edge(asked, services.shelf)


@router.post("/lab/cell")
def solve_cell(asked: exact.CellAsked) -> list[exact.HandWorth]:
    return exact.cell(asked)


@router.post("/lab/hand")
def solve_hand(asked: exact.HandAsked) -> exact.HandWorth:
    return exact.hand(asked)


@router.post("/lab/studies/{study}")
def make_study(study: exact.Study, asked: RulesAsked, services: AppServices) -> ReportShown:
    return services.shelf.add(exact.study(study, asked))


@router.post("/lab/chart")
def cost_chart(asked: exact.ChartAsked, services: AppServices) -> ReportShown:
    return services.shelf.add(exact.chart_costs(asked))


@router.post("/lab/simulations", status_code=202)
def start_simulation(asked: runs.SimulationAsked, services: AppServices) -> JobState:
    work = runs.simulation(asked)
    return services.jobs.start("simulation", work, services.warmup.loaded("simulator"))


@router.post("/lab/tournaments", status_code=202)
def start_tournament(asked: runs.TournamentAsked, services: AppServices) -> JobState:
    work = runs.tournament(asked)
    return services.jobs.start("tournament", work, services.warmup.loaded(asked.game))


@router.get("/jobs")
def list_jobs(services: AppServices) -> list[JobListing]:
    return services.jobs.listings()


@router.get("/jobs/{job}")
def see_job(job: str, services: AppServices) -> JobState:
    return services.jobs.state(job)


@router.delete("/jobs/{job}")
def cancel_job(job: str, services: AppServices) -> JobState:
    return services.jobs.cancel(job)


@router.get("/reports/{report}/figures/{figure}", response_class=Response)
def see_figure(report: str, figure: int, services: AppServices) -> Response:
    return Response(services.shelf.picture(report, figure), 200, _INERT, MEDIA_TYPES[".svg"])


@router.get("/reports/{report}/files/{kind}", response_class=Response)
def download(
    report: str, kind: Literal["csv", "xlsx", "png", "svg", "html"], services: AppServices
) -> Response:
    kept = services.shelf.report(report)
    name = "-".join(re.findall("[a-z0-9]+", re.sub("[',]", "", kept.title.lower())))
    headers = _INERT | {"Content-Disposition": f'attachment; filename="{name}.{kind}"'}
    return Response(render(kept, f".{kind}"), 200, headers, MEDIA_TYPES[f".{kind}"])
