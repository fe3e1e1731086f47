import json
from pathlib import Path

import pytest

from tests.console.blackjack.keyboard import typed
from upcard.console.blackjack.replay import replay
from upcard.console.terminal import LeftError
from upcard.storage.records import Record

SAMPLE = Path(__file__).parents[2] / "blackjack" / "samples" / "record-v1.jsonl"
PLAY = ("blackjack", "play", "--players", 1, "--stack", "8H 8S TD 7C 3H TH 9S TH 6S 9D 6C 4H 2C")


@pytest.fixture
def night(upcard, tmp_path):
    path = tmp_path / "night.jsonl"
    upcard(*PLAY, "--record", path, answers=[10, *"pds", "", 20, *"hs", ""])
    return path


def test_a_replay_tells_the_game_that_was_played(upcard, night):
    ran = upcard("replay", night)
    assert "Player #1 splits.\nPlayer #1, hand 1\nCards: 8H 3H, total: 11\n" in ran.out
    assert ran.out.endswith("Player #1 wins $20.\nPlayer #1: $1040\n")
    assert (ran.status, ran.err) == (0, "")


def test_a_version_1_record_still_opens(upcard):
    assert upcard("replay", SAMPLE).out.endswith("Player #1: $997.50\nPlayer #2: $1025\n")


def test_a_replay_goes_by_the_cards_and_not_the_seed(upcard, night):
    before = upcard("replay", night).out
    header, *entries = night.read_text(encoding="utf-8").splitlines(keepends=True)
    header = json.dumps(json.loads(header) | {"seed": 99, "stack": []})
    night.write_text("".join([header, "\n", *entries]), encoding="utf-8")
    assert upcard("replay", night).out == before


def test_one_round_may_be_chosen(upcard, night):
    shown = upcard("replay", night, "--game", 2).out
    assert "Round 2" in shown
    assert "8H" not in shown
    assert "no round 3" in upcard("replay", night, "--game", 3).refusal


def test_a_review_lists_the_costliest_moves(upcard, night):
    shown = upcard("replay", night, "--review").out
    assert "round 2, Player #1, 10,6 against 6: hit, not stand\nCoach, for Player #1" in shown


def test_a_record_that_is_cut_off_opens_and_says_so(upcard, night):
    night.write_bytes(night.read_bytes()[:-9])
    ran = upcard("replay", night)
    assert ran.out.endswith("The record ends before this round does.\nPlayer #1: $1020\n")
    assert ran.status == 0
    assert "cut off" in ran.err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version":1', '"version":2', "version 2"),
        ('"decks":6', '"decks":60', "header"),
        ('"action":"split"', '"action":"fold"', "entry 2"),
        ('"cards":["3H"]', '"cards":[]', "more cards than were given"),
        ('"cards":["3H"]', '"cards":["3H","4H"]', "more cards than the move draws"),
        ('"bets":[10]', '"bets":[5000]', "bank holds"),
        ('"bets":[10]', '"bets":[11]', "banks are not"),
    ],
)
def test_an_edited_record_is_refused_with_its_cause(upcard, night, old, new, cause):
    night.write_text(night.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    refusal = upcard("replay", night).refusal
    assert cause in refusal
    assert refusal.count(str(night)) == 1


def test_an_existing_file_is_not_overwritten(upcard, night):
    before = night.read_bytes()
    assert "already exists" in upcard(*PLAY, "--record", night).refusal
    assert night.read_bytes() == before


def test_on_a_terminal_it_waits_before_each_choice(night):
    terminal, screen = typed(["", "q"])
    with pytest.raises(LeftError):
        replay(Record(night), terminal, game=None, review=False)
    assert "splits" in screen.getvalue()
    assert "doubles" not in screen.getvalue()
