"""A TOML file of rules, for any game."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from upcard.errors import UpcardError, quoted
from upcard.storage.files import read_text

Rules = TypeVar("Rules")


def names_a_preset(source: str | Path) -> bool:
    """Whether `source` is a bare word. Anything with a folder or an extension is a file."""
    path = Path(source)
    return isinstance(source, str) and not path.suffix and len(path.parts) < 2


def read_rules(
    path: Path, make: Callable[[dict[str, Any]], Rules], version: int, example: str
) -> Rules:
    """Read the settings, with keys in lower case, and pass them to `make`. Errors name the file."""
    text = read_text(path).replace("\N{NO-BREAK SPACE}", " ")
    try:
        written = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UpcardError(f"{path} is not valid TOML: {str(error)[:200]}.") from None
    settings = {key.lower(): value for key, value in written.items()}
    try:
        if not settings:
            raise UpcardError(f"it sets no rule. Write one a line, as in {example}.")
        if len(settings) < len(written):
            raise UpcardError("a key is given twice, in different letter case.")
        if (given := settings.pop("version", version)) not in (version, str(version)):
            raise UpcardError(
                f"this is a version {quoted(given)} rules file, and this upcard reads {version}."
            )
        return make(settings)
    except UpcardError as error:
        raise UpcardError(f"{path}: {error}") from None
