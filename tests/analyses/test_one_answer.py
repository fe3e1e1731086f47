"""A table, a player and his money get one answer, whichever way the question is put."""

import json

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from tests.generated import values_of
from upcard.analyses import ANALYSES, analysis
from upcard.analyses.base import PLAYER, STAKES, TABLE
from upcard.blackjack import Plan, plan, simulate, study_counting
from upcard.blackjack.player.sources import SETTINGS
from upcard.blackjack.sim.run import Run
from upcard.errors import UpcardError
from upcard.web.lab.analyses import read_request

# Small enough to be quick, and large enough that bets are fitted on the rounds that judge them.
RUN = {"rounds": 10**5, "seed": 7}
FIGURES = ("win_an_hour", "win_an_hour_se", "swing_an_hour", "score", "ev", "sd", "unit", "bets")
RISKS = ("risk_of_ruin", "trip_risk", "bankroll_needed", "trip_cash", "rounds_an_hour", "indices")
# A file has no generated values.
TYPED = [key for key in (*TABLE, *PLAYER, *STAKES) if key not in ("rules", "chart", "strategy")]


def other_values(key):
    each = SETTINGS[key]
    return [value for value in dict.fromkeys(values_of(each)) if value != each.default]


@st.composite
def any_settings(draw):
    keys = draw(st.lists(st.sampled_from(TYPED), max_size=7, unique=True))
    start = {"rules": draw(st.sampled_from(["standard", "single-deck", "vegas-strip"]))}
    start |= draw(
        st.sampled_from([{"count": "hi-lo", "money": 9000}, {"count": "ko"}, {"unit": 25}])
    )
    return start | {key: draw(st.sampled_from(other_values(key))) for key in keys}


def as_flags(given):
    for key, value in given.items():
        flags = SETTINGS[key].flags if key in SETTINGS else [key]
        yield f"--{flags[not value]}" if isinstance(value, bool) else f"--{flags[0]}={value}"


def picked(found, keys):
    """As JSON has them, where a figure that does not exist is null."""
    text = json.dumps({key: found[key] for key in keys})
    return json.loads(text, parse_constant=lambda _: None)


@settings(max_examples=10, suppress_health_check=list(HealthCheck))
@given(given=any_settings())
def test_python_each_command_and_the_server_agree(upcard, tmp_path_factory, monkeypatch, given):
    def command(*words):
        monkeypatch.setenv("UPCARD_DATA", str(tmp_path_factory.mktemp("data")))  # Nothing is kept.
        return upcard("blackjack", *words, *as_flags(given | RUN), "--json")

    try:
        person = Plan(**given)
        study = study_counting(None, person, subtract_luck=True, **RUN)
    except UpcardError:
        assert command("simulate").refusal
        assert command("plan").refusal
        assume(False)
    keys = FIGURES + RISKS
    expected = picked(study.to_dict(), keys)
    assert picked(plan(None, person, **RUN).to_dict()["tables"][0], keys) == expected
    assert picked(command("simulate", "--subtract-luck").json, keys) == expected
    assert picked(command("plan").json["tables"][0], keys) == expected

    folder = tmp_path_factory.mktemp("served")
    request, asked = read_request(analysis("plan"), given | RUN, folder)
    assert picked(request.answer(Run(asked.seed), folder).to_dict()["tables"][0], keys) == expected

    if not {"side_bets", "trip_hours"} & given.keys():
        count, given = given.get("count", "hi-lo" if person.counter else "none"), dict(given)
        given.pop("count", None)
        compared = command("compare", "--count", count, "--count", count).json
        assert picked(compared["first"], FIGURES) == picked(expected, FIGURES)


def test_a_ramp_has_one_score_in_python_and_at_the_command_line(upcard):
    found = simulate(counter="hi-lo", ramp="0:1,2:4,3:8", **RUN)
    said = upcard("blackjack", "simulate", "--ramp", "0:1,2:4,3:8", *as_flags(RUN), "--json").json
    assert (said["score"], said["index_plays"]) == (found.score, 18)


# A counter who does everything that another setting needs in order to matter.
COUNTER = {
    "count": "hi-opt-1",
    "indices": "none",
    "money": 50_000,
    "spots": 2,
    "leave_at": -3,
    "play_from": -1,
}
NEEDS = {
    "risk_averse": {"indices": "all"},
    "others": {"others": 2},
    "players": {"players": 2},
    "never_split_tens": {"indices": "all"},
    "bet_levels": {"bet_levels": 3},
    "whole_bets": {"unit": 7.5, "ramp": "0:1,2:4"},
    "bankroll": {"money": None},
    "max_bet": {"max_bet": 50},
    "min_bet": {"min_bet": 100},
    "chip": {"chip": 100},
}


def figures_and_notes(given, folder):
    request = analysis("simulate").read({"rounds": 10**5, **given})
    answer = request.answer(Run(1), folder)
    return picked(answer.to_dict(), FIGURES + RISKS), request.notes


@pytest.mark.parametrize("key", [*PLAYER, *STAKES, *TABLE[-5:]])
def test_each_setting_changes_the_answer_or_is_noted_or_refused(key, tmp_path_factory):
    if key not in TYPED:
        assert SETTINGS[key].kind.names_a_file("mine.csv")
        return
    folder = tmp_path_factory.getbasetemp()
    changed = COUNTER | {key: other_values(key)[-1]} | NEEDS.get(key, {})
    usual = {name: value for name, value in changed.items() if name != key}
    figures, notes = figures_and_notes(changed, folder)
    flag = f"--{SETTINGS[key].flags[0]}"
    assert figures != figures_and_notes(usual, folder)[0] or any(flag in each for each in notes)


@pytest.mark.parametrize(
    ("line", "flag"),
    [
        ("edge --csm", "--penetration"),
        ("edge --rules standard:seats=3,leave-at=-1", "--leave-at"),
        ("simulate --rounds 1000 --chip 25", "--chip"),
        (
            "simulate --rounds 1000 --count ko --indices none --deck-estimate half",
            "--deck-estimate",
        ),
        ("simulate --rounds 1000 --rounds-lost 9", "--rounds-lost"),
        ("plan --rounds 1000 --bank 500", "--bank"),
    ],
)
def test_a_setting_that_can_have_no_effect_is_noted_on_the_screen_and_in_the_json(
    upcard, line, flag
):
    shown, notes = upcard("blackjack", *line.split()), upcard("blackjack", *line.split(), "--json")
    (note,) = (each for each in notes.json["notes"] if each.startswith(f"{flag} has no effect"))
    assert note in " ".join((shown.out + shown.err).split())


def test_a_flag_means_the_same_in_every_analysis():
    defaults = {}
    for kind in map(analysis, ANALYSES):
        for key, each in kind.settings().items():
            if key in SETTINGS and not (each.kind.many and not SETTINGS[key].kind.many):
                assert defaults.setdefault(key, each) is each, f"{kind.__name__} has its own {key}"
    # Only a plan's file has these.
    assert SETTINGS.keys() - defaults.keys() == {"name", "bets"}
