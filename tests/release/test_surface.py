"""What a program written against release 0.1.0 can use is still there. Additions are allowed."""

import pytest

from tests.release import surface


def breaks(released, current):
    """Each way in which a program that worked with `released` could fail with `current`."""
    found = []
    for subject, old in released.items():
        if subject not in current:
            # A field that had choices may come to accept any text.
            found += [] if subject.endswith("CHOICES") else [f"{subject} is gone"]
            continue
        new = current[subject]
        kept = {name.rstrip("*") for name in new}
        lost = [name for name in old if name.rstrip("*") not in kept and name != "|"]
        if lost and "KEYWORDS" not in new:
            found.append(f"{subject} has lost {' '.join(lost)}")
        if required := [name for name in new if name.endswith("*") and name not in old]:
            found.append(f"{subject} now requires {' '.join(required)}")
        order = by_position(old)
        if subject.endswith("()") and by_position(new)[: len(order)] != order:
            found.append(f"{subject} no longer starts with {' '.join(order)}")
    return found


def by_position(arguments):
    names = [name.rstrip("*") for name in arguments if name != "KEYWORDS"]
    return names[: names.index("|")] if "|" in names else names


@pytest.mark.parametrize("part", ["commands", "python", "routes"])
def test_the_released_names_stand(part):
    assert breaks(surface.read(part), getattr(surface, part)()) == []


def test_the_released_json_keys_stand(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert breaks(surface.read("json"), surface.json_keys()) == []


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        ("a* b | c", False),
        ("a b c d | e", False),
        ("a* b", True),
        ("b a* | c", True),
        ("a* | b c", True),
        ("a* b* | c", True),
        ("a* b | c d*", True),
    ],
)
def test_the_comparison_tells_an_addition_from_a_break(now, broken):
    assert bool(breaks({"f()": ["a*", "b", "|", "c"]}, {"f()": now.split()})) == broken
