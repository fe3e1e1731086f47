"""Marks in words for a student, and as a sheet for the teacher."""

from collections.abc import Iterator, Sequence

from upcard.course.marking.results import Failure, Mark, Result
from upcard.errors import printable
from upcard.reports.model import Column, Report, Table, Value

_MOST_NAMED = 4


def summary(marks: Sequence[Mark]) -> Iterator[str]:
    """The verdict, a line for each submission of a class, and then each failure."""
    if len(marks) > 1:
        perfect = sum(not mark.failed for mark in marks)
        yield f"{perfect} of {len(marks)} submissions pass every check."
        yield ""
        for mark in marks:
            yield printable(f"{mark.passed:>4}/{mark.passed + mark.failed}  {mark.file}")
    for mark in marks:
        details = list(feedback(mark))
        if len(marks) == 1 or details:
            yield from [""] if len(marks) > 1 else []
            total = mark.passed + mark.failed
            count = f"{mark.passed} of {total}" if mark.failed else f"all {total}"
            yield printable(f"{mark.file} passes {count} checks.")
            yield from details


def feedback(mark: Mark) -> Iterator[str]:
    """One submission's failures. Checks that failed in the same way share one explanation."""
    if mark.note:
        yield printable(mark.note)
    alike: dict[tuple[str, str, str], list[Result]] = {}
    for result in sorted(mark.results, key=lambda result: result.extra):
        if failure := result.failure:
            call = failure.call.partition("(")[0]
            key = (failure.problem or failure.expected, failure.got, call)
            alike.setdefault(key, []).append(result)
    for first, *others in alike.values():
        assert first.failure
        yield ""
        also = [other.name for other in others if other.extra == first.extra]
        if not mark.passed and len(also) + 1 == mark.failed:
            yield "Failed: every check"
        else:
            label = "Extra, not marked" if first.extra else "Failed"
            yield f"{label}: {first.name}"
            if len(also) <= _MOST_NAMED:
                yield from (f"{label}: {name}" for name in also)
            else:
                yield f"  (and {len(also)} more in the same way)"
        yield from map(printable, _details(first.failure))


def _details(failure: Failure) -> Iterator[str]:
    if failure.problem:
        yield f"  {failure.problem}"
    facts = {
        "Cards": failure.cards,
        "Called": failure.call,
        "Typed": ", ".join(answer or "(enter)" for answer in failure.typed),
        "After": failure.after,
        "Expected": failure.expected,
        "Got": failure.got,
    }
    yield from (f"  {label + ':':<10}{text}" for label, text in facts.items() if text)


def mark_sheet(exercise: str, marks: Sequence[Mark]) -> Report:
    """A row for each submission. The CSV has 1 or 0 for each check, and the feedback."""
    checks = marks[0].results
    names = [f"{check.name} (extra)" if check.extra else check.name for check in checks]
    columns = [Column("File"), Column("Passed", "d"), Column("Failed", "d"), Column("Mark", ".0%")]
    totals: list[list[Value]] = [
        [mark.file, mark.passed, mark.failed, mark.passed / (mark.passed + mark.failed)]
        for mark in marks
    ]
    overview = Table(
        "Marks",
        [*columns, Column("First check failed")],
        [[*row, _first_failed(mark)] for row, mark in zip(totals, marks, strict=True)],
    )
    by_check = Table(
        "How the class did on each check",
        [Column("Check"), Column("Passed", "d"), Column("Failed", "d")],
        [
            [name, len(marks) - failed, failed]
            for index, name in enumerate(names)
            for failed in [sum(bool(mark.results[index].failure) for mark in marks)]
        ],
    )
    everything = Table(
        "Every check",
        [*columns, *(Column(name, "d") for name in names), Column("Feedback")],
        [
            [*row, *(int(not each.failure) for each in mark.results), _on_one_line(mark)]
            for row, mark in zip(totals, marks, strict=True)
        ],
    )
    return Report(f"Marks for {exercise}", tables=[overview, by_check], data=everything)


def _first_failed(mark: Mark) -> str:
    if not mark.passed:
        return "every check"
    return next((each.name for each in mark.results if each.failure and not each.extra), "")


def _on_one_line(mark: Mark) -> str:
    return " | ".join(" ".join(line.split()) for line in feedback(mark) if line)
