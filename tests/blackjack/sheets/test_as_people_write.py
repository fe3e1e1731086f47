"""Index tables and ramps in the dialects of books and READMEs."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from upcard.blackjack import SYSTEMS, Action, Counter, Rules, generate_indices
from upcard.blackjack.sheets.counts import read_counts
from upcard.blackjack.sheets.grid import Cell
from upcard.blackjack.sheets.indices import parse_indices
from upcard.blackjack.sheets.ramps import parse_ramp
from upcard.errors import UpcardError

DASH, TIMES = "\N{EN DASH}", "\N{MULTIPLICATION SIGN}"


def plays(text, **settings):
    found = parse_indices("mine.md", text.encode(), **settings)
    return [(play.place, play.action, play.index, play.below) for play in found.plays]


def bets(text, note=None):
    ramp = parse_ramp("mine.md", text.encode(), note)
    return [ramp.bet(count) for count in range(-3, 6)]


@pytest.mark.parametrize(
    ("texts", "counts"),
    [
        (["3", "+3", "3.0", "3,0", "TC 3", "tc=+3", "+ 3"], (3, 3)),
        (["-1", "(1)", "1-"], (-1, -1)),
        (["TC ≥ +3", ">=3", "> 2", "3+", "+3+", "+3 or higher", "3 and up", "above 2"], (3, None)),
        (["≤ -1", "< 0", "0-", "-1-", "-1 or less", "below 0", "TC<=-1 (rare)"], (None, -1)),
        (["1-2", "+1 to +2", "1 ≤ TC < 3", "0 < TC <= 2", "TC 1-2"], (1, 2)),
        (["-3--1", "-3 to -1", "-3 - -1"], (-3, -1)),
    ],
)
def test_counts(texts, counts):
    assert {read_counts(Cell(text, "", 0, 0), "a count") for text in texts} == {counts}


@pytest.mark.parametrize(
    ("row", "read"),
    [
        ("13,2,Hit,-1", ("hard 13 against 2", "stand", -1, "hit")),
        ("12,4,Hit,0", ("hard 12 against 4", "stand", 0, "hit")),
        ("13,2,Hit,<= -1", ("hard 13 against 2", "stand", 0, "hit")),
        ("13,2,Stand,-1", ("hard 13 against 2", "stand", -1, None)),
        ("13,2,Hit,>= -1", ("hard 13 against 2", "hit", -1, None)),
        ("15,10,Stand,0", ("hard 15 against 10", "stand", 0, None)),
        ("9,3,Hit,-1", ("hard 9 against 3", "double", -1, "hit")),
        ("A8,6,Stand,1", ("soft 19 against 6", "double", 1, "stand")),
        ("TT,6,Stand,4", ("pair 10 against 6", "split", 4, "stand")),
        ("88,10,Stand,8", ("pair 8 against 10", "stand", 8, "split")),
        ("16,9,Hit,-1", ("hard 16 against 9", "surrender", -1, "hit")),
        ("16,9,Hit,5", ("hard 16 against 9", "stand", 5, "hit")),
        ("14,10,Surrender,3", ("hard 14 against 10", "surrender", 3, None)),
        ("17,A,Surrender,-5", ("hard 17 against A", "stand", -5, "surrender")),
    ],
)
def test_a_sign_gives_the_direction_and_else_the_play_that_gains(row, read):
    assert plays(f"hand,dealer,deviation,index\n{row}") == [read]


def test_the_direction_of_every_generated_play_is_found_from_either_side():
    found = generate_indices(Rules(), Counter(SYSTEMS["hi-lo"]), most=40).indices.plays
    for side in ("action", "below"):
        rows = [f"{p.row},{p.up},{getattr(p, side)},{p.index}" for p in found]
        read = parse_indices("x", "\n".join(["hand,up,move,index", *rows]).encode()).plays
        for one, other in zip(read, found, strict=True):
            assert (one.question, one.action, one.index) == (
                other.question,
                other.action,
                other.index,
            )


def test_the_command_says_how_a_row_was_read(upcard, tmp_path):
    (mine := tmp_path / "mine.csv").write_text("hand,dealer,deviation,index\n13,2,Hit,-1\n")
    ran = upcard("blackjack", "train", "indices", "--indices", mine)
    assert (
        "cell D2: hard 13 against 2 is read as hit below -1, and stand at -1 and above" in ran.err
    )


README = f"""# My notes
Counts are Hi-Lo, floored.

| Card | Count |
|---|---|
| 2{DASH}6 | +1 |

## Deviations

| # | Play | TC threshold | Basic Strategy | Deviation |
|--:|:-----|:---:|---|---|
| 1 | Insurance | TC ≥ +3 | Never | Take |
| 2 | **16 vs 10** | 0 or higher | Hit | Stand |
| 3 | 10,10 v. 5 | +5 | Stand | `Split` |
| 4 | 13 vs 2 | \N{MINUS SIGN}1 | Stand | Hit |

## Bets

True Count | Bet Multiplier | Bet with a $10 unit
--- | --- | ---
&lt; 1 | 1x | $10
1{DASH}2 | 2{TIMES} | $20
TC ≥ +3 | 8{TIMES} unit | $80

| Version | Date |
|---|---|
| 2 | 2024 |
"""


def test_tables_are_found_in_a_markdown_page():
    assert plays(README) == [
        ("hard 16 against 10", "stand", 0, None),
        ("pair 10 against 5", "split", 5, None),
        ("hard 13 against 2", "stand", -1, "hit"),
    ]
    assert parse_indices("mine.md", README.encode()).insurance == 3
    assert bets(README) == [1, 1, 1, 1, 2, 2, 8, 8, 8]


def test_a_fault_in_markdown_has_its_line():
    with pytest.raises(UpcardError, match=r"mine\.md, cell B22: 'lots' is not a bet"):
        bets(README.replace(f"2{TIMES}", "lots"))


def test_the_rules_choose_between_columns_for_s17_and_h17():
    table = "Hand,Dealer,Move,S17 index,H17 index\n10,A,D,4,3\n11,A,D,1,-\n"
    assert [play[2] for play in plays(table)] == [4, 1]
    assert [play[2] for play in plays(table, hit_soft_17=True)] == [3]
    notes = []
    plays("Hand,Dealer,Move,S17 index\n10,A,D,4+\n", hit_soft_17=True, note=notes.append)
    assert notes == ["mine.md, cell D1: these indices are for S17."]


def test_columns_for_the_kind_of_hand_and_the_direction_are_obeyed():
    table = "type,total,upcard,action,direction,index\nsoft,19,6,D,>=,1\nhard,12,4,H,<=,-1\n"
    assert plays(table) == [
        ("soft 19 against 6", Action.DOUBLE, 1, None),
        ("hard 12 against 4", Action.STAND, 0, Action.HIT),
    ]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (plays, "Play,Index\n16 vs 10,0", "row 1 lack a column for 'action'"),
        (plays, "Notes\nhand,up,move,when to\n16,T,S,0", "row 2 lack a column for 'index'"),
        (plays, "hand,move,index\n16,S,0", "Add a column for 'up'"),
        (plays, "hand,up,move,index\n16,T,S,1-3", "is a range"),
        (plays, "hand,up,move,index\nInsurance,A,,<3", "the count from which to insure"),
        (bets, "TC,Chips\n1,2", "row 1 lack a column for 'bet'"),
        (bets, "TC,bet\n0-2,1\n2-4,3", "cell B3: count 2 has another bet in mine.md, cell B2"),
        (bets, "TC,bet\n<=0,1 (0 at -2)", "is not a bet"),
        (bets, "TC,bet\n3-1,1", "is not a count"),
    ],
)
def test_the_real_cause_is_named(read, text, message):
    with pytest.raises(UpcardError) as refusal:
        read(text)
    assert message in str(refusal.value)


def test_an_upper_bound_starts_where_the_row_before_ends():
    assert bets("count,bet\n<=-2,0\n<=1,1\n2,4") == [0, 0, 1, 1, 1, 4, 4, 4, 4]


def test_a_count_that_no_row_covers_is_named():
    notes = []
    assert bets("count,bet\n<=-2,0\n0,1", notes.append)[:4] == [0, 0, 0, 1]
    assert "no row has a bet for count -1" in notes[0]


@given(st.sets(st.integers(-2, 5), min_size=1), st.data())
def test_a_ramp_means_the_same_however_its_steps_are_written(starts, data):
    starts = sorted(starts)
    labels = [data.draw(st.sampled_from([f"< {starts[0]}", f"{starts[0] - 1} or less"]))]
    for low, end in pairwise(starts):
        forms = [f"{low}", f">= {low}", f"{low} to {end - 1}"]
        if not labels[-1].lstrip(">= -").isdigit():  # The row before has an upper end.
            forms += [f"<= {end - 1}", f"< {end}"]
        labels.append(data.draw(st.sampled_from(forms)))
    labels.append(f"{starts[-1]}+")
    rows = data.draw(st.permutations([f"{label};{n}x" for n, label in enumerate(labels)]))
    wanted = [sum(start <= count for start in starts) for count in range(-3, 6)]
    assert bets("\n".join(["TC;Units", *rows])) == wanted


def test_an_action_may_say_what_it_replaces():
    text = "hand,index,deviation\n16 vs 10,0,Stand instead of hit\n13 vs 2,-1,Hit rather than stand"
    assert plays(text) == [
        ("hard 16 against 10", "stand", 0, None),
        ("hard 13 against 2", "stand", -1, "hit"),
    ]


def test_ranges_that_share_a_count_are_refused_with_the_remedy():
    with pytest.raises(UpcardError, match=r"count 2 has another bet .* each count to one row"):
        bets("tc,bet\n1-2,2\n2-3,4")
