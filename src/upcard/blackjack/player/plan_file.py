"""A plan as a TOML file: the player once, and then each table with its plays and its bets.

docs/reference/formats/plan.md describes it. It names no other file, so it is safe to be sent one.
"""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path

from upcard.blackjack.engine.rulebook import UP_CARDS, value_name
from upcard.blackjack.player.layers import Values
from upcard.blackjack.player.sources import SETTINGS, read_plan_settings
from upcard.blackjack.strategy.chart import EXTRA_ROWS, ROWS, Chart
from upcard.blackjack.strategy.indices import Indices
from upcard.errors import UpcardError, quoted, unknown
from upcard.settings import Kind, Setting, replaced_by, without_files
from upcard.storage.files import read_text

FORMAT, VERSION = "upcard-plan", 1

_HEAD = """\
# A plan for upcard blackjack: give it to any command as --plan FILE, or --plan FILE:TABLE.
# Its keys are the flags of `upcard blackjack simulate`. A table's own win over those at the top.
# The best table is first. Each of its bets holds from that count up, and 0 sits a round out.

"""
# A chart leaves out the cells of its extra rows that change nothing.
_NO_CELL = "-"

# A plan's file is no setting of its own, but a command takes it as one.
PLAN_FILE = Setting(
    None,
    "Plan",
    "A plan that `plan --out` saved, at its best table or the one named. Other flags override it.",
    Kind(lambda value, _: value, "FILE[:TABLE]", names_a_file=lambda value: value is not None),
    group="A saved plan",
    key="plan",
)


def read_saved(given: object) -> Values:
    """The settings of one table of a file, from `FILE` or `FILE:TABLE`."""
    if not isinstance(PLAN_FILE.read(given), str | PathLike):
        raise UpcardError(f"a plan is the name of a file, not {quoted(given)}.")
    path, wanted = split_name(given)
    tables = read_file(path)
    if not wanted:
        return tables[0]
    names = [str(table["name"]) for table in tables]
    for matches in (str.__eq__, str.startswith):
        found = [n for n, name in enumerate(names) if matches(name.lower(), wanted.lower())]
        if len(found) == 1:
            return tables[found[0]]
    raise unknown(f"table of {path}:", wanted, names)


def split_name(given: object) -> tuple[Path, str]:
    """A table's name may have colons of its own, and so may a path on Windows."""
    match = re.fullmatch(r"(.+?\.(?:toml|txt)):(.*)", str(given), re.IGNORECASE | re.DOTALL)
    return (Path(match[1]), match[2].strip()) if match else (Path(str(given)), "")


def read_file(path: Path) -> list[Values]:
    text = read_text(path)
    try:
        return parse_plan(text)
    except UpcardError as error:
        raise UpcardError(f"{path}: {error}") from None


def parse_plan(text: str) -> list[Values]:
    """Each table's settings by key, with the player's. `Plan(**table)` is the plan there.

    >>> parse_plan("[[table]]\\nmin_bet = 10\\nbets = {0 = 10, 2 = 50}")[0]["bets"]
    {0: 10, 2: 50}
    """
    try:
        written = tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " "))
    except (ValueError, RecursionError) as error:
        raise UpcardError(f"this is not valid TOML: {str(error)[:200]}.") from None
    top = {key.lower(): value for key, value in written.items()}
    kind, version, tables = (
        top.pop("format", FORMAT),
        top.pop("version", VERSION),
        top.pop("table", 0),
    )
    if kind != FORMAT or not (isinstance(tables, list) and tables):
        raise UpcardError("this is no plan: it has no [[table]]. For a table's rules, use --rules.")
    if version not in (VERSION, str(VERSION)):
        raise UpcardError(
            f"this is a version {quoted(version)} plan, and this upcard reads {VERSION}."
        )
    shared = _read(top, {})
    found = []
    for number, table in enumerate(tables, 1):
        if not isinstance(table, dict):
            raise UpcardError(f"table {number} must be a [[table]], not {quoted(table)}.")
        try:
            own = _read({key.lower(): value for key, value in table.items()}, shared)
        except UpcardError as error:
            raise UpcardError(f"table {number}: {error}") from None
        replaced = replaced_by(own, SETTINGS)
        kept = {key: value for key, value in shared.items() if key not in replaced}
        settings = kept | own
        found.append(settings | {"name": settings.get("name") or f"table {number}"})
    return found


def _read(written: Values, shared: Values) -> Values:
    """The plays and the chart are written out in full, and the rest as they would be typed."""
    plays = written.pop("plays", None)
    insure_at = written.pop("insure_at" if "insure_at" in written else "insure-at", None)
    if isinstance(written.get("chart"), dict):
        written["chart"] = _read_chart(written["chart"])
    if "preset" in written:
        written["rules"] = written.pop("preset")
    with without_files():
        settings = read_plan_settings(written)
    if plays is not None or insure_at is not None:
        from upcard.blackjack.sheets.indices import parse_indices

        if not (isinstance(plays or [], list) and all(isinstance(p, dict) for p in plays or ())):
            raise UpcardError(
                "plays must be a list of tables, each with a hand, up, action and index."
            )
        saved = json.dumps({"indices": plays or [], "insurance": insure_at}, default=str).encode()
        system = (shared | settings).get("count")
        settings["indices"] = (
            parse_indices("plays.json", saved, None if system == "none" else system)
            if plays or insure_at is not None
            else Indices()
        )
    return settings


def _read_chart(lines: Mapping[str, object]) -> Chart:
    rows = {str(row): row for row in (*ROWS, *EXTRA_ROWS)}
    cells = {}
    for name, line in lines.items():
        if name not in rows:
            raise unknown("row of the chart", name, map(str, ROWS))
        if len(codes := str(line).split()) != len(UP_CARDS):
            raise UpcardError(f"the chart's {name} needs a play for each up card, from 2 to A.")
        for up, code in zip(UP_CARDS, codes, strict=True):
            if code != _NO_CELL:
                cells[rows[name], up] = code.capitalize()
    return Chart(cells)


def plan_text(player: Values, tables: Sequence[Values]) -> str:
    """A file that `parse_plan` reads back, from settings by key."""
    import tomli_w

    written = {"format": FORMAT, "version": VERSION, **_written(player)}
    # Apart, so that each is a [[table]] however short it is.
    texts = [tomli_w.dumps({"table": _written(table)}) for table in tables]
    texts = [text.replace("[table]", "[[table]]", 1) for text in texts]
    return _HEAD + "\n".join([tomli_w.dumps(written), *texts])


def _written(settings: Values) -> Values:
    written: Values = {}
    for key, value in settings.items():
        if isinstance(value, Indices):
            written |= {} if value.insurance is None else {"insure_at": value.insurance}
            written["plays"] = [
                {"hand": str(play.row), "up": value_name(play.up), "action": str(play.action)}
                | {"index": play.index}
                | ({"below": str(play.below)} if play.below else {})
                for play in value.plays
            ]
        elif isinstance(value, Chart):
            written[key] = {
                str(row): " ".join(value.columns[up].get(row, _NO_CELL) for up in UP_CARDS)
                for row in (*ROWS, *value.extra_rows)
            }
        elif key == "bets":
            write = SETTINGS["min_bet"].kind.write
            written[key] = {str(count): write(bet) for count, bet in value.items()}
        else:
            plain = SETTINGS[key].kind.write(value)
            written[key] = "none" if plain is None else plain
    return written
