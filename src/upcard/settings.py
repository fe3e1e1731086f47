"""Declares settings, each of them once: a game's rules, a player's plan, an analysis's own.

Each is a field made by `setting`. The flags, the files, the API's schema, the browser's form, the
error messages and the tests' generated values all read that declaration.

>>> @dataclass(frozen=True)
... class Rules:
...     jokers: int = setting(0, "Jokers", "Jokers in the deck.", whole(0, 2))
...     def __post_init__(self): check_settings(self)
>>> change(Rules(), {"Jokers": "2"})
Rules(jokers=2)
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from functools import cache, cached_property
from typing import Any, TypeVar

from upcard.errors import UpcardError, check_whole, quoted, unknown

Rules = TypeVar("Rules")

_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}
_LONGEST_LIST = 10
_ANSWERS: dict[object, bool] = {"true": True, "yes": True, "false": False, "no": False}
_KEY = r"\{([\w.]+)\}"
_files_allowed = ContextVar("files_allowed", default=True)


class SettingError(UpcardError):
    """A bad setting, or settings that contradict each other. Write their keys in braces.

    >>> error = SettingError("{min_bet} is above {max_bet}.")
    >>> print(error.renamed({"min_bet": "--min-bet"}))
    --min-bet is above max_bet.
    """

    def __init__(self, template: str, names: Mapping[str, str] | None = None) -> None:
        self.template = template
        self.names = names or {key: key for key in re.findall(_KEY, template)}
        super().__init__(re.sub(_KEY, lambda m: self.names.get(m[1], m[0]), template))

    def prefixed(self, words: str) -> "SettingError":
        return SettingError(words + self.template, self.names)

    def renamed(self, names: Mapping[str, str]) -> "SettingError":
        """The same error, with the settings called what the user saw them called."""
        return SettingError(
            self.template, {key: names.get(key, was) for key, was in self.names.items()}
        )


@contextmanager
def naming(names: Mapping[str, str]) -> Iterator[None]:
    """Call the settings by these names in any `SettingError` that the block raises."""
    try:
        yield
    except SettingError as error:
        raise error.renamed(names) from None


@contextmanager
def blaming(key: str) -> Iterator[None]:
    """Blame this setting for any bad input that the block finds, so that a form can mark it."""
    try:
        yield
    except UpcardError as error:
        if type(error) is not UpcardError:
            raise
        raise SettingError(str(error), {key: key}) from None


@contextmanager
def without_files() -> Iterator[None]:
    """Refuse any setting that names a file. What others send must not read or run one."""
    token = _files_allowed.set(False)
    try:
        yield
    finally:
        _files_allowed.reset(token)


@dataclass(frozen=True)
class Kind:
    """The values that a setting takes.

    `read(value, name)` checks what a user gave, and `write` turns the result into JSON.
    A form lists the `choices` (value to label). If `open` is true, it also takes typed text.
    `blank` says what an empty box means. Generated tests draw from the choices and the `examples`.
    The flag of a kind that holds `many` values may be repeated. `names_a_file` tells the
    values that `without_files` refuses.
    """

    read: Callable[[Any, str], Any]
    metavar: str
    write: Callable[[Any], Any] = lambda value: value
    choices: Mapping[Any, str] = field(default_factory=dict)
    open: bool = True
    blank: str = ""
    examples: Collection[Any] = ()
    many: bool = False
    names_a_file: Callable[[Any], bool] = lambda value: False

    @property
    def is_switch(self) -> bool:
        return not self.metavar


def optional(kind: Kind, blank: str) -> Kind:
    """`kind`, or else None. `blank` says what happens then, as in "Every count"."""

    def read(value: object, name: str) -> Any:
        return None if value is None else kind.read(value, name)

    def write(value: object) -> Any:
        return None if value is None else kind.write(value)

    return replace(kind, read=read, write=write, blank=blank)


def several(kind: Kind, most: int, blank: str = "") -> Kind:
    """A tuple of up to `most` values of `kind`. One value alone will do."""

    def listed(value: object) -> list[Any]:
        alone = isinstance(value, str | Mapping) or not isinstance(value, Iterable)
        return [] if value is None else [value] if alone else list(value)  # type: ignore[call-overload]

    def read(value: object, name: str) -> tuple[Any, ...]:
        if len(values := listed(value)) > most:
            raise UpcardError(f"{name} takes at most {most}, not {len(values):,}.")
        return tuple(kind.read(each, name) for each in values)

    return replace(
        kind,
        read=read,
        write=lambda values: [kind.write(each) for each in values],
        names_a_file=lambda value: any(map(kind.names_a_file, listed(value))),
        blank=blank,
        many=True,
    )


def plain_word(value: object) -> object:
    """Text in lower case and without spaces around it. Anything else as it is."""
    return value.strip().lower() if isinstance(value, str) else value


def is_off(value: object) -> bool:
    """Whether a user's value switches a setting off: None, False, "none", "off" or "no"."""
    return value is None or value is False or plain_word(value) in ("none", "off", "no")


def as_count(value: object) -> object:
    """A whole number written as `6.0`, `1,000`, `1e6` or `1M`. Anything else as it is."""
    if not isinstance(value, str | float):
        return value
    typed = str(value).strip().lower().replace("_", "")
    if re.fullmatch(r"[+-]\d{1,20}", typed):
        return int(typed)
    if not typed.startswith("0"):  # 0,500 has a decimal comma, and is not 500.
        typed = re.sub(r",(?=\d{3}(?!\d))", "", typed)
    match = re.fullmatch(r"(\d{1,20}(?:\.\d{0,20})?(?:e\+?\d{1,2})?)([kmbg]?)", typed)
    if not match:
        return value
    count = Decimal(match[1]) * _MULTIPLES[match[2]]
    return int(count) if count == int(count) else value


def _read_switch(value: object, name: str) -> bool:
    if not isinstance(value, bool):
        raise UpcardError(f"{name} must be true or false, not {quoted(value)}.")
    return value


SWITCH = Kind(_read_switch, "", open=False, examples=(False, True))


def one_of(labels: Mapping[str, str], metavar: str = "KIND") -> Kind:
    """A word from a list, as in `one_of({"late": "Late", "early": "Early"})`."""

    def read(value: object, name: str) -> str:
        word = "none" if is_off(value) else plain_word(value)
        if isinstance(word, str):
            word = re.sub(r"[ _-]+(and[ _-]+)?", "-", word)
            if word in labels:
                return word
        raise unknown(name, value, labels)

    return Kind(read, metavar, choices=labels, open=False)


def whole(low: int, high: int, *, blank: str = "", labels: Mapping[int, str] | None = None) -> Kind:
    """A whole number, as in `whole(1, 4)`. With `blank="Off"` it may also be None.

    A form shows a short range as a list to pick from. `labels` replace the bare numbers there.
    """

    def read(value: object, name: str) -> int | None:
        number = as_count(value)
        if blank and (is_off(value) or (blank == "Off" and number == 0)):
            return None
        try:
            return check_whole(name, number, low, high)
        except UpcardError:
            if blank != "Off":
                raise
            wanted = f"a whole number from {low:,} to {high:,}, or off"
            raise UpcardError(f"{name} must be {wanted}, not {quoted(number)}.") from None

    metavar = "N|off" if blank == "Off" else "N"
    if high - low >= _LONGEST_LIST:
        return Kind(read, metavar, blank=blank, examples=range(low, low + _LONGEST_LIST))
    choices: dict[int | None, str] = {None: blank} if blank else {}
    choices |= {n: (labels or {}).get(n, str(n)) for n in range(low, high + 1)}
    return Kind(read, metavar, choices=choices, open=False, blank=blank)


@dataclass(frozen=True)
class Setting:
    """The declaration of one setting. The function `setting` describes its fields."""

    default: Any
    label: str
    help: str
    kind: Kind
    group: str = "Rules"
    flag: str = ""
    shortcuts: Mapping[str, tuple[Any, str]] = field(default_factory=dict)
    aliases: Collection[str] = ()
    replaces: Collection[str] = ()
    key: str = ""

    @property
    def flags(self) -> list[str]:
        """The flag's name without its dashes. A switch has two: for on, and for off."""
        names = (self.flag or self.key.replace("_", "-")).split("/")
        if self.kind.is_switch and len(names) == 1:
            names.append(f"no-{names[0]}")
        return names

    @cached_property
    def names(self) -> frozenset[str]:
        """Its key, flags, shortcuts and aliases, each spelt as a flag."""
        return frozenset((_as_flag(self.key), *self.flags, *self.shortcuts, *self.aliases))

    def read(self, value: Any, kind: Kind | None = None) -> Any:
        """A user's value in its usual form. A bad one raises `SettingError`."""
        if type(value).__module__ == "numpy":
            # Through text, so that a 32-bit 0.6 does not become 0.6000000238.
            value = float(str(value)) if isinstance(value.tolist(), float) else value.tolist()
        try:
            if not _files_allowed.get() and self.kind.names_a_file(value):
                raise UpcardError(
                    f"{quoted(value)} names a file, which only the command line and Python "
                    "can read. Here, give what is built in or typed."
                )
            return (kind or self.kind).read(value, f"{{{self.key}}}")
        except UpcardError as error:
            raise SettingError(str(error), {self.key: self.key}) from None


def setting(
    default: Any,
    label: str,
    help: str,
    kind: Kind = SWITCH,
    *,
    group: str = "Rules",
    flag: str = "",
    shortcuts: Mapping[str, tuple[Any, str]] | None = None,
    aliases: Collection[str] = (),
    replaces: Collection[str] = (),
) -> Any:
    """Declare a field of a dataclass, such as a game's `Rules`.

    A form shows `label`, under the heading `group`. `help` is one sentence, for `--help` and the
    form. The flag is named after the field unless `flag` is given: "das", or "h17/s17" to name
    both halves of a switch. `shortcuts` are further flags, each with the value that it stands for
    and its help. A file or a request takes the name of any flag as a key, and the `aliases` too.

    Giving this setting puts those that it `replaces` back to their defaults, so that a flag can
    override a file that says the same thing another way.
    """
    declaration = Setting(
        default, label, help, kind, group, flag, shortcuts or {}, aliases, replaces
    )
    return field(default=default, metadata={"setting": declaration})


def like(declaration: Any, key: str) -> Any:
    """Declare a field that is the same setting as another class's."""
    each = declared(declaration)[key]
    return field(default=each.default, metadata={"setting": each})


@cache
def declared(declaration: Any) -> Mapping[str, Setting]:
    """A class's settings by key: `declared(Rules)["decks"].label` is "Decks"."""
    found = (each for each in fields(declaration) if "setting" in each.metadata)
    return {each.name: replace(each.metadata["setting"], key=each.name) for each in found}


def check_settings(rules: Any) -> None:
    """Check each setting but a default, and store it in its usual form. For a `__post_init__`."""
    for key, each in declared(rules.__class__).items():
        if (value := getattr(rules, key)) is not each.default:
            object.__setattr__(rules, key, each.read(value))


def change(base: Rules, given: Mapping[str, object]) -> Rules:
    """`base` with some settings changed, each named by its key or by one of its flags."""
    rules_class: Any = type(base)
    settings = declared(rules_class)
    changes = read_settings(settings, given, "rule")
    defaults = {key: settings[key].default for key in replaced_by(changes, settings)}
    return replace(base, **defaults | changes)  # type: ignore[type-var]


def read_settings(
    settings: Mapping[str, Setting], given: Mapping[str, object], what: str = "setting"
) -> dict[str, Any]:
    """What was `given`, checked and by key."""
    values: dict[str, Any] = {}
    given_as: dict[str, str] = {}
    for name, value in given.items():
        if (each := find_setting(settings, name)) is None:
            raise unknown(what, name, settings)
        for meant in _meaning(each, _as_flag(name), value):
            if values.get(each.key, meant) != meant:
                raise UpcardError(f"{given_as[each.key]} and {name} contradict each other.")
            values[each.key], given_as[each.key] = meant, name
    return values


def replaced_by(keys: Iterable[str], settings: Mapping[str, Setting]) -> set[str]:
    return {other for key in keys for other in settings[key].replaces}


def find_setting(settings: Mapping[str, Setting], name: str) -> Setting | None:
    """The setting that has this key, flag, shortcut or alias."""
    flag = _as_flag(name)
    return next((each for each in settings.values() if flag in each.names), None)


def _as_flag(name: object) -> str:
    return str(name).strip().lower().removeprefix("--").replace("_", "-")


def _meaning(each: Setting, flag: str, value: object) -> list[Any]:
    """What `flag = value` sets the setting to. A shortcut that is false sets nothing."""
    if isinstance(value, str) and (each.kind.is_switch or flag in each.shortcuts):
        value = _ANSWERS.get(plain_word(value), value)
    if flag in each.shortcuts:
        return [each.read(each.shortcuts[flag][0])] if each.read(value, SWITCH) else []
    return [not each.read(value) if flag in each.flags[1:] else each.read(value)]


def to_json(rules: Any) -> dict[str, Any]:
    """The settings as JSON values, which `change` reads back."""
    return {
        key: each.kind.write(getattr(rules, key)) for key, each in declared(rules.__class__).items()
    }


def to_flags(rules: Any) -> list[str]:
    """The command-line flags that change the default rules into these."""
    flags = []
    for key, value in to_json(rules).items():
        each = declared(rules.__class__)[key]
        if getattr(rules, key) == each.default:
            continue
        if each.kind is SWITCH:
            flags.append(f"--{each.flags[0 if value else 1]}")
        else:
            text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
            flags.append(f"--{each.flags[0]}={'none' if value is None else text}")
    return flags


def find_preset(name: object, presets: Mapping[str, Rules]) -> Rules:
    """The preset that "Vegas Strip" or "vegas_strip" names."""
    key = re.sub("[ _]", "-", str(name).strip().lower())
    if key not in presets:
        raise unknown("preset", name, presets)
    return presets[key]
