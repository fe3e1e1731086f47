"""Find the students' programs among files, folders and zips, and read them."""

import re
import sys
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath

from upcard.course.marking.host.functions import FUNCTIONS
from upcard.errors import UpcardError, quoted
from upcard.storage.files import cannot, read_bytes

MAX_UNPACKED_BYTES = 20_000_000
MAX_ZIP_ENTRIES = 2000
MAX_SUBMISSIONS = 5000

# What a program of each exercise is likely to hold.
_SIGNS = {
    "classroom": [rb"(?i)how many players", rb"(?i)to bet", rb"(?i)stand", rb"input\(", rb"cards"],
    "kopecs": [rb"def +%b *\(" % name.encode() for name in FUNCTIONS],
}
_USUAL_NAMES = ("blackjack.py", "kopecs.py", "main.py")
_IMPORT = re.compile(
    rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*(?:from +(\w+)[\w.]* +import|import +([\w., ]+))"
)


@dataclass(frozen=True)
class Submission:
    """The files of one program, by their paths in its folder, and which of them is run."""

    main: str
    files: Mapping[str, bytes]
    note: str = ""


def find(exercise: str, paths: Iterable[Path]) -> tuple[list[Path], list[Path]]:
    """The programs and zips to mark, and the files in folders that are neither."""
    found: list[Path] = []
    skipped: list[Path] = []
    for path in paths:
        try:
            path.stat()
        except OSError as error:
            raise cannot("read", path, error) from None
        if path.is_dir():
            _search(exercise, path, found, skipped)
        elif path.suffix.lower() in (".py", ".zip") and path.is_file():
            found.append(path)
        else:
            raise UpcardError(f"{path} is not a .py file, a .zip file or a folder.")
    if not found:
        raise UpcardError("there is nothing to mark: no program (.py) or .zip file was found.")
    return list(dict.fromkeys(found)), skipped


def _search(exercise: str, folder: Path, found: list[Path], skipped: list[Path]) -> None:
    try:
        entries = sorted(path for path in folder.iterdir() if not _is_clutter(path.name))
    except OSError as error:
        raise cannot("read", folder, error) from None
    programs = _programs(exercise, _python_files(folder))
    for path in entries:
        if path.is_dir() and not path.is_symlink():
            _search(exercise, path, found, skipped)
        elif path.name in programs or (path.suffix.lower() == ".zip" and path.is_file()):
            found.append(path)
        elif path.suffix.lower() != ".py" and path.name != "TASK.md":
            skipped.append(path)
    if len(found) > MAX_SUBMISSIONS:
        raise UpcardError(f"{folder} holds too many programs: the limit is {MAX_SUBMISSIONS:,}.")


def read(exercise: str, path: Path) -> Submission:
    """A zip's files, or a program with the modules beside it that it imports."""
    if path.suffix.lower() != ".zip":
        beside = _python_files(path.parent) | {path.name: read_bytes(path)}
        files = {name: beside[name] for name in _needs(path.name, beside)}
        modules = ", ".join(sorted(files.keys() - {path.name, "cards.py"}))
        return Submission(path.name, files, f"Marked together with {modules}." if modules else "")
    files = _unzip(path)
    sources = {name: data for name, data in files.items() if name.lower().endswith(".py")}
    programs = _programs(exercise, sources)
    if not programs:
        raise UpcardError("the zip holds no program (.py).")

    def likelihood(name: str) -> tuple[int, bool]:
        text = b"".join(sources[each] for each in _needs(name, sources))
        return _likeness(exercise, text), PurePosixPath(name).name in _USUAL_NAMES

    main = max(programs, key=likelihood)
    note = f"The zip holds {len(programs)} programs, and only {main} was marked."
    return Submission(main, files, note if len(programs) > 1 else "")


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__", "venv")


def _python_files(folder: Path) -> dict[str, bytes]:
    """One that cannot be read is listed as empty, and is refused when its turn comes."""
    sources = {}
    for path in folder.glob("*.[pP][yY]"):
        if path.is_file() and not _is_clutter(path.name):
            sources[path.name] = b""
            with suppress(UpcardError):
                sources[path.name] = read_bytes(path)
    return sources


def _likeness(exercise: str, source: bytes) -> int:
    return sum(bool(re.search(sign, source)) for sign in _SIGNS[exercise])


def _imports(name: str, sources: Mapping[str, bytes]) -> set[str]:
    """The files beside this one that it imports."""
    lists = [b"".join(found).decode() for found in _IMPORT.findall(sources[name])]
    modules = {module for each in lists for module in re.findall(r"(?:^|,) *(\w+)", each)}
    here = PurePosixPath(name)
    paths = {str(here.with_name(f"{module}.py")) for module in modules - sys.stdlib_module_names}
    return (paths & sources.keys()) - {name}


def _needs(name: str, sources: Mapping[str, bytes]) -> list[str]:
    needed = [name]
    for each in needed:
        needed += sorted(_imports(each, sources) - set(needed))
    return needed


def _programs(exercise: str, sources: Mapping[str, bytes]) -> list[str]:
    """The files to mark: not a module that one of them imports, nor a file that builds on one."""
    imports = {name: _imports(name, sources) for name in sources}

    def builds_on_another(name: str) -> bool:
        others = [each for each in _needs(name, sources)[1:] if not is_supplied(each)]
        if exercise == "kopecs":  # Parts B to D import the file with the functions.
            has_functions = [_likeness(exercise, sources[each]) for each in (name, *others)]
            return not has_functions[0] and any(has_functions)
        return bool(others) and PurePosixPath(name).name.startswith("test")

    def is_supplied(name: str) -> bool:
        return exercise == "classroom" and PurePosixPath(name).name == "cards.py"

    names = [name for name in sorted(sources) if not (builds_on_another(name) or is_supplied(name))]
    imported = {each for name in names for each in imports[name] if name not in imports[each]}
    return [name for name in names if name not in imported]


def _unzip(path: Path) -> dict[str, bytes]:
    """Read into memory. Links become plain files, and nothing is unpacked past its stated size."""
    try:
        with zipfile.ZipFile(path) as archive:
            entries = {}
            for entry in archive.infolist():
                name = PureWindowsPath(entry.filename)  # It takes both kinds of slash.
                if name.anchor or ".." in name.parts:
                    raise UpcardError(f"the zip's {quoted(entry.filename)} is outside its folder.")
                if not (entry.is_dir() or any(map(_is_clutter, name.parts))):
                    entries[name.as_posix()] = entry
            _check_size(list(entries.values()))
            files = {}
            for member, entry in entries.items():
                with archive.open(entry) as file:
                    files[member] = file.read(entry.file_size)
            return files
    except UpcardError:
        raise
    except Exception as error:  # zipfile raises many kinds, from zlib's to RuntimeError.
        raise UpcardError(f"the zip cannot be read: {str(error)[:200]}.") from None


def _check_size(entries: list[zipfile.ZipInfo]) -> None:
    if len(entries) > MAX_ZIP_ENTRIES:
        raise UpcardError(f"the zip holds more than {MAX_ZIP_ENTRIES:,} files.")
    if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
        raise UpcardError(f"the zip unpacks to more than {MAX_UNPACKED_BYTES:,} bytes.")
    # zipfile puts no bound on what one block of the other methods unpacks to.
    if {entry.compress_type for entry in entries} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise UpcardError("the zip uses an unusual compression. Make it again with Deflate.")
