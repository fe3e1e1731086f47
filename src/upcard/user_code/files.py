"""Read a user's file of code, with the errors that a user is shown."""

import ast
from contextlib import suppress
from pathlib import Path

from upcard.errors import UpcardError
from upcard.storage.files import read_bytes
from upcard.user_code.loading import parse, source_of

MAX_FILE_BYTES = 16_000_000


def read_source(path: str) -> str:
    try:
        return source_of(read_bytes(Path(path), MAX_FILE_BYTES), path)
    except SyntaxError as error:
        raise UpcardError(f"cannot load {path}: {error}.") from None


def imported_beside(source: str, folder: Path) -> set[str]:
    """The modules in the folder that the code may import, even in a function or through another."""
    found: set[str] = set()
    sources = [source]
    for text in sources:
        for name in _imported(text):
            for path in (folder / f"{name}.py", *(folder / name).rglob("*.py")):
                if path.is_file() and str(path) not in found:
                    found.add(str(path))
                    with suppress(UpcardError):
                        sources.append(read_source(str(path)))
    return found


def _imported(source: str) -> set[str]:
    names: list[str] = []
    with suppress(SyntaxError, ValueError, RecursionError):
        for node in ast.walk(parse(source)):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.append(node.module)
    return {name.partition(".")[0] for name in names}
