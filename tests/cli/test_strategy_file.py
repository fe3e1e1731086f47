"""`--strategy FILE.py`."""

import pytest

MIMIC = """
print("loading")
def play(hand):
    if hand.total == 16 and hand.up == 10 and hand.count > 0:
        print("thinking")
        return "stand"
    return "hit" if hand.total < 17 else "stand"
"""
FILE = ["--strategy", "mine.py"]
SIMULATE = ["blackjack", "simulate", "--rounds", "200k", "--seed", 1, *FILE]


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(MIMIC)


def test_it_is_graded_charted_and_dealt_and_its_prints_stay_out_of_the_json(upcard):
    exact = upcard("blackjack", "edge", *FILE, "--json").json["ev_chart"]
    dealt = upcard(*SIMULATE, "--json")
    assert dealt.json["ev_chart"] == exact == pytest.approx(-0.0568, abs=1e-4)
    assert abs(dealt.json["ev"] - exact) < 3.5 * dealt.json["se"]
    assert dealt.err.startswith("loading\nthinking\n")
    assert upcard("blackjack", "chart", *FILE, "--json").json["pair"]["8"]["6"] == "H"
    night = upcard("blackjack", "session", *FILE, "--sessions", 10, "--json")
    assert night.json["ev_chart"] == exact


def test_it_gets_a_count_only_when_one_is_kept(upcard):
    assert "stays at 0 unless you give --count" in " ".join(upcard(*SIMULATE).out.split())
    counted = upcard(*SIMULATE, "--count", "hi-lo", "--ramp", "0:1", "--trip-hours", 1, "--json")
    assert counted.json["index_plays"] == 0
    assert counted.json["ev"] != upcard(*SIMULATE, "--json").json["ev"]


def test_it_goes_with_neither_a_chart_nor_index_plays(upcard):
    assert "Give one" in upcard(*SIMULATE, "--chart", "mine.csv").refusal
    assert "takes no --indices" in upcard(*SIMULATE, "--count", "ko", "--indices", 18).refusal
    assert "cannot read gone.py" in upcard("blackjack", "edge", "--strategy", "gone.py").refusal
