"""A bot that was defined in a notebook or a script, packed as a file for its own process."""

import io
import linecache
import marshal
import random
import sys
from contextlib import ExitStack
from types import CodeType
from typing import Any

import cloudpickle
import numpy as np

from upcard.arena.contest import BotFile
from upcard.errors import UpcardError, quoted

# It ends in .py, so that the games take it for a file's name.
SPEC = "<the bot given>.py"

_SOURCE = """\
import linecache, pickle, sys
sys.path += {path!r}
linecache.cache.update({lines!r})
globals().update(pickle.loads({pickled!r}))
"""


def as_file(namespace: dict[str, Any], bot: object, *, in_process: bool) -> BotFile:
    """`namespace` is what a file that held the `bot` would define."""
    try:
        source = _pack(namespace, bot)
    except Exception as error:
        if not in_process:
            raise UpcardError(
                f"cannot send {quoted(bot, 60)} to a process of its own: {error}. "
                "Pass in_process=True to play it here."
            ) from None
        source = ""
    return BotFile(SPEC, source, objects=(lambda: namespace) if in_process else None)


def _pack(namespace: dict[str, Any], bot: object) -> str:
    pickled = io.BytesIO()
    pickler = _Pickler(pickled)
    parts = bot if isinstance(bot, tuple) else (bot,)
    homes = {getattr(part, "__module__", None) or "" for part in parts} & sys.modules.keys()
    with ExitStack() as stack:
        # Send the bot's own code even if it came from a module, which may have changed on disk.
        for home in homes - cloudpickle.list_registry_pickle_by_value():
            if home.partition(".")[0] not in {"upcard", *sys.stdlib_module_names}:
                cloudpickle.register_pickle_by_value(sys.modules[home])
                stack.callback(cloudpickle.unregister_pickle_by_value, sys.modules[home])
        pickler.dump(namespace)
    lines = {name: (0, None, linecache.getlines(name), name) for name in sorted(pickler.files)}
    return _SOURCE.format(path=list(map(str, sys.path)), lines=lines, pickled=pickled.getvalue())


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """It notes the `files` that the code came from, so that a traceback can show their lines."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.files: set[str] = set()

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            # cloudpickle drops the file's name. Version 2 writes the same bytes each time.
            self.files.add(value.co_filename)
            return marshal.loads, (marshal.dumps(value, 2),)
        # After `from random import choice`, the bot must draw on the generator that is seeded.
        for module, name in ((random, "_inst"), (np.random.mtrand, "_rand")):
            if value is getattr(module, name):
                return getattr, (module, name)
        return super().reducer_override(value)
