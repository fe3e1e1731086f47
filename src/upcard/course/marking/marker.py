"""Mark submissions, several at a time."""

import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event

from upcard.course.handouts import handout
from upcard.course.marking import classroom, submissions
from upcard.course.marking.host import functions
from upcard.course.marking.process import Limits, Runner
from upcard.course.marking.results import Failure, Mark, Result
from upcard.errors import UpcardError
from upcard.parallel import run_chunks, worker_count
from upcard.storage.files import decode

# For each exercise, each check's name and whether it is an extra.
CHECKS = {
    "classroom": classroom.CHECKS,
    "kopecs": {name: check.extra for name, check in functions.CHECKS.items()},
}


@dataclass(frozen=True)
class Marker:
    """With `strict`, the extra checks count like the others."""

    exercise: str
    limits: Limits = field(default_factory=Limits)
    strict: bool = False

    def mark_all(
        self,
        paths: Sequence[Path],
        workers: int | None = None,
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> list[Mark]:
        """The marks in order. After Ctrl-C, those that were finished."""
        marks: list[Mark] = []
        stop = Event()
        with ThreadPoolExecutor(worker_count(workers)) as threads:
            done = run_chunks(lambda path: self.mark(path, stop), paths, executor=threads)
            try:
                with suppress(KeyboardInterrupt), closing(done):
                    for mark in done:
                        marks.append(mark)
                        progress(len(marks), len(paths))
            finally:
                stop.set()
        return marks

    def mark(self, path: Path, stop: Event) -> Mark:
        """Whatever is wrong with the file or the program fails its checks, and nothing more."""
        note = ""
        with tempfile.TemporaryDirectory(prefix="upcard-", ignore_cleanup_errors=True) as scratch:
            home = Path(scratch).resolve()
            try:
                submission = submissions.read(self.exercise, path)
                note, program = submission.note, self._unpack(submission, home / "program")
                runner = Runner(program, home, self.limits, stop)
                results = classroom.mark(runner) if self.exercise == "classroom" else _call(runner)
            except (UpcardError, OSError) as error:
                cause = error.strerror if isinstance(error, OSError) else error
                failure = Failure(f"It could not be marked: {cause}")
                results = [Result(name, failure, x) for name, x in CHECKS[self.exercise].items()]
        if self.strict:
            results = [replace(result, extra=False) for result in results]
        return Mark(str(path), results, note)

    def _unpack(self, submission: submissions.Submission, folder: Path) -> Path:
        for name, data in submission.files.items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(decode(data, name).encode() if name.lower().endswith(".py") else data)
        program = folder / submission.main
        if self.exercise == "classroom":
            program.with_name("cards.py").write_text(handout("classroom")["cards.py"], "utf-8")
        return program


def _call(runner: Runner) -> list[Result]:
    """The kopecs checks call the student's functions, and so run in the student's process."""
    checks = CHECKS["kopecs"]
    outcomes = runner.run([{"check": name} for name in checks])
    results = []
    for (name, extra), outcome in zip(checks.items(), outcomes, strict=True):
        problem = runner.trouble(outcome)
        if outcome.ending in ("exited", "waiting"):
            problem = "The function ended the program, or kept asking, and returned nothing."
        failure = Failure(
            problem, "", outcome.call, outcome.typed, "", outcome.expected, outcome.got
        )
        results.append(Result(name, failure if problem or outcome.expected else None, extra))
    return results
