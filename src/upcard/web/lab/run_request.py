"""What the requests for all long runs share: a seed, and their settings put into words."""

from collections.abc import Iterator

from pydantic import BaseModel

from upcard.web.models import RequestBody, Seed


class RunRequest(RequestBody):
    """Give each field a `title`. A run is then listed and shown with its titles and values."""

    seed: Seed = None

    def in_words(self) -> list[tuple[str, str]]:
        return list(_titled_values(self))


def _titled_values(part: BaseModel) -> Iterator[tuple[str, str]]:
    for name, field in type(part).model_fields.items():
        value = getattr(part, name)
        if isinstance(value, BaseModel):
            yield from _titled_values(value)
        elif field.title and value is not None:
            yield field.title, _in_words(value)


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        changes = (f"{key} {_in_words(item)}" for key, item in value.items())
        return ", ".join(change.removeprefix("preset ") for change in changes) or "the usual"
    if isinstance(value, list | tuple):
        return (", " if isinstance(value, list) else " to ").join(map(_in_words, value))
    return f"{value:,}" if isinstance(value, int) else str(value)
