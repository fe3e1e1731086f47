"""Programs as students might write them: a few whole ones, and edits that vary or break them."""

from pathlib import Path
from threading import Event

from upcard.course.handouts import handout
from upcard.course.marking.marker import Marker

PROGRAMS = {
    path.name.removesuffix(".py.txt"): path.read_text("utf-8")
    for path in Path(__file__).parent.glob("*.py.txt")
}
PROGRAMS["model"] = handout("classroom", answers=True)["blackjack.py"]
PROGRAMS["kopecs"] = handout("kopecs", answers=True)["kopecs.py"]


def edited(name, *edits):
    """`edits` are an old text, its new one, the next old text, and so on."""
    source = PROGRAMS[name]
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


def failures(exercise, source, folder):
    """The checks that count and fail, by name."""
    path = folder / "student.py"
    path.write_text(source, "utf-8")
    results = Marker(exercise).mark(path, Event()).results
    return {each.name: each.failure for each in results if each.failure and not each.extra}
