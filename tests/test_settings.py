import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from tests.generated import any_rules, values_of
from upcard import blackjack, judgement, pot
from upcard.blackjack.engine.rules_file import as_rules
from upcard.blackjack.player.casino_table import CasinoTable
from upcard.blackjack.player.player import Player
from upcard.blackjack.player.stakes import Stakes
from upcard.blackjack.sessions.terms import Terms
from upcard.blackjack.sim.goal import Goal
from upcard.blackjack.strategy.habits import Habits
from upcard.cli.setting_flags import with_game_rules
from upcard.errors import UpcardError
from upcard.settings import (
    SettingError,
    change,
    check_settings,
    declared,
    setting,
    to_json,
    whole,
)

GAMES = [blackjack.Rules, judgement.Rules, pot.Rules]


@dataclass(frozen=True)
class Toy:
    jokers: int | None = setting(
        None, "Jokers", "Jokers.", whole(1, 2, blank="Off"), shortcuts={"both": (2, "Two.")}
    )
    wild: bool = setting(False, "Wild", "Jokers are wild.", flag="2-wild")

    def __post_init__(self):
        check_settings(self)
        if self.wild and not self.jokers:
            raise SettingError("{wild} needs {jokers}.")


@pytest.mark.parametrize("rules_class", GAMES)
def test_every_offered_value_is_read_and_written_back(rules_class):
    for each in declared(rules_class).values():
        assert len(values_of(each)) > 1
        assert each.read(each.default) == each.default
        for value in map(each.read, values_of(each)):
            assert each.read(json.loads(json.dumps(each.kind.write(value)))) == value


@given(any_rules(Toy))
def test_every_setting_is_stored(rules):
    stored = to_json(rules)
    assert list(stored) == ["jokers", "wild"]
    assert change(Toy(), stored) == rules


def test_a_file_takes_the_names_of_the_flags():
    assert change(Toy(), {"both": True, "2_wild": True}) == Toy(2, True)
    assert change(Toy(1), {"both": False, "no-2-wild": True}) == Toy(1, False)
    with pytest.raises(UpcardError, match="both and jokers contradict"):
        change(Toy(), {"both": True, "jokers": 1})


def test_an_error_calls_a_setting_what_the_user_called_it():
    with pytest.raises(UpcardError, match=r"^wild needs jokers"):
        Toy(wild=True)
    command = with_game_rules(Toy, (), Toy)(lambda rules: None)
    with pytest.raises(UpcardError, match=r"^--2-wild needs --jokers"):
        command(rules=None, jokers=None, both=None, wild=[True])
    with pytest.raises(UpcardError, match=r"^--jokers must .* not '\{wild\}'"):
        command(rules=None, jokers="{wild}", both=None, wild=None)


def test_numpy_values_become_plain_ones():
    rules = blackjack.Rules(
        decks=np.int8(2),
        hit_soft_17=np.True_,
        blackjack_pays=np.float32(1.2),
        charlie=np.False_,
        bank=np.int64(500),
        penetration=np.float32(0.6),
    )
    plain = blackjack.Rules(
        decks=2, hit_soft_17=True, blackjack_pays="6:5", bank=500, penetration=0.6
    )
    assert json.dumps(to_json(rules)) == json.dumps(to_json(plain))
    house = judgement.Rules(cards=np.int64(5), hands=np.array([1, 2]), hook=np.True_)
    assert json.dumps(house.to_dict()) == json.dumps(judgement.Rules(5, "1,2", hook=True).to_dict())
    assert repr(pot.Rules(np.str_("kopecs"), bank=np.uint8(9))) == repr(pot.Rules("kopecs", bank=9))


def test_penetration_in_decks():
    assert blackjack.Rules(penetration="4.5/6").penetration == 0.75
    for bad in ("7/6", "1/0", "1/2/3"):
        with pytest.raises(UpcardError, match="penetration must be"):
            blackjack.Rules(penetration=bad)


def test_rules_may_be_given_by_name_or_by_path():
    european = blackjack.PRESETS["european"]
    assert as_rules("European") is as_rules(european) is european
    assert as_rules(Path(__file__).parent / "blackjack/samples/rules-v1.toml").decks == 2
    with pytest.raises(UpcardError, match="a preset's name"):
        as_rules(6)


@pytest.mark.parametrize(
    ("line", "dropped"),
    [
        ("blackjack edge --rules european --rules=standard", "--rules european"),
        ("blackjack edge --decks 1 --h17 --decks 6 --decks 6", "--decks 1"),
        ("judgement tournament zero random --games 2 --seed 1 --seed 2", "--seed 1"),
    ],
)
def test_the_last_value_of_a_flag_counts_and_the_others_are_named(upcard, line, dropped):
    ran = upcard(*line.split(), "--json")
    assert [note for note in ran.json["notes"] if "is dropped" in note] == [ran.err.strip()]
    assert ran.err.startswith(f"{dropped} is dropped")


@pytest.mark.parametrize("declaration", [*GAMES, Goal, Terms, Habits, Stakes, CasinoTable, Player])
def test_a_default_is_already_in_its_usual_form(declaration):
    for each in declared(declaration).values():
        assert repr(each.read(each.default)) == repr(each.default)
