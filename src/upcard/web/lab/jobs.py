"""Long runs, each on a thread of its own, that tell their progress and can be cancelled.

The work itself is in kernels that release the GIL, or in the arena's processes.
"""

import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Literal

from pydantic import BaseModel

from upcard.errors import UpcardError
from upcard.parallel import worker_count
from upcard.reports.model import Report
from upcard.web import limits
from upcard.web.lab.report_cache import ReportCache, ReportView
from upcard.web.refusals import RefusedError, not_found

Status = Literal["compiling", "running", "done", "cancelled", "failed"]
Kind = Literal["simulation", "tournament"]

_log = logging.getLogger(__name__)


class JobListing(BaseModel):
    id: str
    kind: Kind
    status: Status


class JobState(JobListing):
    """A cancelled job has a report of what it had finished, if that was anything."""

    done: int
    total: int
    error: str | None
    report: ReportView | None


@dataclass
class Job:
    kind: Kind
    status: Status
    done: int = 0
    total: int = 0
    error: str | None = None
    report: Report | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    # One core is left for the tables.
    workers: int = field(default_factory=lambda: max(1, worker_count(None) - 1))

    @property
    def running(self) -> bool:
        return self.status in ("compiling", "running")

    def progress(self, done: int, total: int) -> None:
        self.done, self.total = done, total


Work = Callable[[Job], Report]


class Jobs:
    def __init__(self, reports: ReportCache) -> None:
        self._reports = reports
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()

    def start(self, kind: Kind, work: Work, loaded: threading.Event) -> JobState:
        """Do `work` as soon as its kernels are `loaded`."""
        key, job = secrets.token_hex(8), Job(kind, "running" if loaded.is_set() else "compiling")
        with self._lock:
            if sum(other.running for other in self._jobs.values()) >= limits.RUNNING_JOBS:
                raise RefusedError(
                    HTTPStatus.TOO_MANY_REQUESTS,
                    f"{limits.RUNNING_JOBS} jobs are running, which is the limit. "
                    "Wait for one, or cancel it.",
                )
            ended = [old for old, other in self._jobs.items() if not other.running]
            for old in ended[: 1 - limits.KEPT_JOBS]:
                del self._jobs[old]
            self._jobs[key] = job
        threading.Thread(target=_run, args=(job, work, loaded), daemon=True).start()
        return self.state(key)

    def listings(self) -> list[JobListing]:
        """The oldest first."""
        jobs = list(self._jobs.items())
        return [JobListing(id=key, kind=job.kind, status=job.status) for key, job in jobs]

    def state(self, key: str) -> JobState:
        job = self._find(key)
        status = job.status  # Read first: a job has its report before it has its last status.
        report = self._reports.add(job.report, key) if job.report else None
        return JobState(
            id=key,
            kind=job.kind,
            status=status,
            done=job.done,
            total=job.total,
            error=job.error,
            report=report,
        )

    def cancel(self, key: str) -> JobState:
        self._find(key).stop.set()
        return self.state(key)

    def close(self) -> None:
        for job in list(self._jobs.values()):
            job.stop.set()

    def _find(self, key: str) -> Job:
        job = self._jobs.get(key)
        if job is None:
            raise not_found("job")
        return job


def _run(job: Job, work: Work, loaded: threading.Event) -> None:
    try:
        while not job.stop.is_set() and not loaded.wait(0.1):
            pass
        if not job.stop.is_set():
            job.status = "running"
            job.report = work(job)
    except UpcardError as error:
        job.error = str(error)
    except Exception:
        _log.exception("A job failed.")
        job.error = "upcard has a fault. The terminal that runs it shows the details."
    job.status = "cancelled" if job.stop.is_set() else "failed" if job.error else "done"
