"""A game's rule flags, made from the declarations on its `Rules`."""

from collections.abc import Callable, Collection, Mapping
from typing import Annotated, Any, Generic

import typer

from upcard.cli.common import note, option
from upcard.cli.flag_groups import Command, optional_flags, with_flags
from upcard.errors import UpcardError, printable
from upcard.settings import SWITCH, Rules, Setting, change, declared, naming


class RuleFlags(Generic[Rules]):
    """`annotations` are the flags as Typer takes them, and `read` makes rules of their values.

    A game with `presets` also gets `--rules`, which `load` reads. `without` leaves out a group.
    """

    def __init__(
        self,
        rules_class: Callable[[], Rules],
        presets: Collection[str] = (),
        load: Callable[[str], Rules] | None = None,
        without: str = "",
    ) -> None:
        self._rules_class, self._load = rules_class, load
        self._settings = [each for each in declared(rules_class).values() if each.group != without]
        self.annotations: dict[str, object] = {}
        if presets:
            summary = f"A TOML file, or one of {', '.join(presets)}."
            source = option("--rules", "PRESET|FILE", summary)
            self.annotations["rules"] = Annotated[list[str] | None, source]
        for each in self._settings:
            self.annotations[each.key] = _flag(each)
            for name, (_, summary) in each.shortcuts.items():
                shortcut = typer.Option(f"--{name}", help=summary)
                self.annotations[name.replace("-", "_")] = Annotated[bool | None, shortcut]

    def add_to(self, command: Command) -> Command:
        """A decorator: the flags take the place of the command's parameter `rules`."""
        flags = optional_flags(self.annotations)
        return with_flags(command, flags, ["rules"], lambda given: {"rules": self.read(given)})

    def read(self, given: Mapping[str, Any]) -> Rules:
        base = self._base(given.get("rules") or [])
        with naming({each.key: f"--{each.flags[0]}" for each in self._settings}):
            return change(base, self.changes(given))

    def changes(self, given: Mapping[str, Any]) -> dict[str, object]:
        """The settings that were typed, by flag."""
        return {k: v for each in self._settings for k, v in _given_for(each, given).items()}

    def _base(self, sources: list[str]) -> Rules:
        if not sources or self._load is None:
            return self._rules_class()
        for dropped in dict.fromkeys(source for source in sources if source != sources[-1]):
            note(printable(f"--rules {dropped} is dropped: only the last, {sources[-1]}, is used."))
        return self._load(sources[-1])


def _flag(setting: Setting) -> object:
    names, kind = "/".join(f"--{name}" for name in setting.flags), setting.kind
    if kind is SWITCH:
        # A list, so that both halves of a pair given together can be refused.
        switch = typer.Option(names, help=setting.help, show_default=False)
        return Annotated[list[bool] | None, switch]
    words = not kind.open and all(isinstance(choice, str) for choice in kind.choices)
    summary = f"{setting.help} One of {', '.join(kind.choices)}." if words else setting.help
    return Annotated[str | None, option(names, kind.metavar, summary)]


def _given_for(setting: Setting, given: Mapping[str, Any]) -> dict[str, object]:
    """What was typed for one setting, by flag."""
    typed: dict[str, object] = {
        f"--{name}": True for name in setting.shortcuts if given[name.replace("-", "_")]
    }
    value = given[setting.key]
    if isinstance(value, str):
        typed[f"--{setting.flags[0]}"] = value
    elif value:
        if len(set(value)) > 1:
            on, off = setting.flags
            raise UpcardError(f"--{on} and --{off} contradict each other. Give one.")
        typed[f"--{setting.flags[0]}"] = value[0]
    return typed
