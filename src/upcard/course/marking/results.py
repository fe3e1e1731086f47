"""What the marker found."""

from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True)
class Failure:
    """Why a check failed. `after` is the last line that was right, and `call` a function's call."""

    problem: str = ""
    cards: str = ""
    call: str = ""
    typed: list[str] = field(default_factory=list)
    after: str = ""
    expected: str = ""
    got: str = ""


@dataclass(frozen=True)
class Result:
    """One check. An `extra` one is reported, and does not count towards the mark."""

    name: str
    failure: Failure | None
    extra: bool = False

    def to_dict(self) -> dict[str, Any]:
        details = asdict(self.failure) if self.failure else {}
        return {"name": self.name, "passed": not self.failure, "extra": self.extra, **details}


@dataclass(frozen=True)
class Mark:
    file: str
    results: list[Result]
    note: str = ""

    @property
    def passed(self) -> int:
        return sum(not result.extra and not result.failure for result in self.results)

    @property
    def failed(self) -> int:
        return sum(not result.extra and bool(result.failure) for result in self.results)

    def to_dict(self) -> dict[str, Any]:
        counts = {"file": self.file, "passed": self.passed, "failed": self.failed}
        return counts | {"note": self.note, "checks": [each.to_dict() for each in self.results]}
