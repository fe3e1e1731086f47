"""Run a program's jobs in a process and a folder of its own, within limits."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Any

from upcard.course.marking.host.screen import MAX_OUTPUT_BYTES
from upcard.errors import UpcardError, check_whole

# After this many jobs have hit a limit, the program's other jobs are not run.
MOST_OVERRUNS = 3
# A program that waits uses no processor time, so the clock ends it at this multiple of the limit.
_CLOCK_FACTOR = 10
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}


@dataclass(frozen=True)
class Limits:
    """For one check: seconds of processor time, and megabytes of memory."""

    seconds: float = 2
    megabytes: int = 500

    def __post_init__(self) -> None:
        if not 0.1 <= self.seconds <= 600:
            raise UpcardError(f"the time limit must be 0.1 to 600 seconds, not {self.seconds}.")
        check_whole("the memory limit in megabytes", self.megabytes, 100, 100_000)


@dataclass(frozen=True)
class Outcome:
    """How a job ended, and what the program printed before each answer and after the last."""

    ending: str
    pages: list[str] = field(default_factory=lambda: [""])
    error: str = ""
    used_random: bool = False
    call: str = ""
    typed: list[str] = field(default_factory=list)
    expected: str = ""
    got: str = ""


class Runner:
    """Runs `program`, which lies somewhere under the scratch folder `home`."""

    def __init__(self, program: Path, home: Path, limits: Limits, stop: Event) -> None:
        self._program = program
        self._results = home / "results.jsonl"
        self._limits = limits
        self._stop = stop
        self._overruns = 0

    def run(self, jobs: list[dict[str, Any]]) -> list[Outcome]:
        outcomes: list[Outcome] = []
        while len(outcomes) < len(jobs) and self._overruns < MOST_OVERRUNS:
            outcomes += self._run_process(jobs[len(outcomes) :])
            self._overruns += outcomes[-1].ending in ("time", "memory")
            self._overruns += MOST_OVERRUNS * (outcomes[-1].ending == "stuck")
        return outcomes + [Outcome("not run")] * (len(jobs) - len(outcomes))

    def trouble(self, outcome: Outcome) -> str:
        """What went wrong with the program itself, in words. It is empty if nothing did."""
        place = f" It was at {outcome.error}" if outcome.error else ""
        return {
            "crash": f"The program stopped with an error. {outcome.error}",
            "time": f"The program ran for over {self._limits.seconds:g} s: is there a loop that "
            f"never ends?{place}",
            "stuck": "The program stopped responding: it waits for something that is not an "
            "answer, or one line takes too long.",
            "memory": f"The program used over {self._limits.megabytes} MB of memory.",
            "output": f"The program printed over {MAX_OUTPUT_BYTES:,} bytes: is there a loop "
            f"that never ends?{place}",
            "died": "The program ended its process abruptly.",
            "not run": "Not run, because the program kept running past the limits.",
        }.get(outcome.ending, "")

    def _run_process(self, jobs: list[dict[str, Any]]) -> list[Outcome]:
        """The outcomes of at least one job."""
        self._results.write_bytes(b"")
        request = {"program": str(self._program), "results": str(self._results), "jobs": jobs}
        request_file = self._results.with_name("request.json")
        request_file.write_text(json.dumps(request | vars(self._limits)), "utf-8")
        with request_file.open("rb") as stdin:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.host"],
                stdin=stdin,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | _ENVIRONMENT,
                start_new_session=True,
            )
        try:
            ended = self._wait(process)
        finally:
            _kill(process)
        outcomes = []
        # A line may be cut short, and the program could have written to the file or removed it.
        with suppress(ValueError, TypeError, OSError):
            for line in self._results.read_bytes().splitlines()[: len(jobs)]:
                outcomes.append(Outcome(**json.loads(line)))
        aborted = ("time", "memory", "output", "waiting")
        if not ended or not outcomes or outcomes[-1].ending not in aborted:
            outcomes.append(Outcome("died" if ended else "stuck"))
        return outcomes[: len(jobs)]

    def _wait(self, process: "subprocess.Popen[bytes]") -> bool:
        """Whether it ended by itself. The clock starts again each time that it writes a result."""
        written, deadline = -1, 0.0
        while process.poll() is None:
            if self._stop.wait(0.01):
                raise KeyboardInterrupt
            with suppress(OSError):
                if (size := self._results.stat().st_size) != written:
                    allowed = _CLOCK_FACTOR * max(self._limits.seconds, 1)
                    written, deadline = size, time.monotonic() + allowed
            if time.monotonic() > deadline:
                return False
        return True


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """End the process, and on POSIX any that it started."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
