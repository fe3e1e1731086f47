import pytest

from tests.web.api import path_of

PEOPLE = [{"name": "Ann"}, {"name": "Bob"}, {"name": "Cy"}]


def dealt(api, cards, **setup):
    state = api.sit("pot", **setup)
    return api.rewrite(state, lambda lines: lines[1].update(deal=cards))


def test_a_match_for_kopecs_from_the_aces_to_the_last_seat(api):
    state = dealt(api, "AH 9D TC 8S TD 7C", seats=PEOPLE)
    assert (state["phase"], state["eleven_busts"]) == ("ace", False)
    state = api.move(state, "ace11")
    assert "from 1 to 100" in api.refused_move(state, "bet", amount=101)
    for amount in (5, 100, 20):
        state = api.move(state, "bet", amount=amount)
    for _ in PEOPLE:
        state = api.move(state, "stop")
    assert state["news"][-1] == "Ann wins."
    assert [(seat["bank"], seat["standing"], seat["may_leave"]) for seat in state["seats"]] == [
        (220, "in", True),
        (0, "eliminated", False),
        (80, "in", True),
    ]
    state = api.move(state, "leave", seat=2)
    assert (state["over"], state["news"]) == (True, ["Cy leaves with 80 kopecs."])
    assert "match is over" in api.refused_move(state, "deal")


def test_a_person_is_warned_of_an_ace_that_would_bust(api):
    state = api.move(dealt(api, "AH AD TC 8S", mode="victories"), "ace11")
    assert (state["phase"], state["eleven_busts"]) == ("ace", True)


def test_nobody_moves_for_a_bot(api):
    state = api.move(dealt(api, "9H 9D TC 8S", mode="victories"), "stop")
    assert api.refused_move(state, "stop") == "it is a bot's turn."


def test_the_odds_are_those_of_the_seat_to_act(api):
    state = dealt(api, "TH TD 9C 8S", mode="victories")
    odds = api.get(f"{path_of(state)}/odds")
    assert odds["bust"] == pytest.approx(92 / 100)
    assert odds["winning"]["stop"] > 0.5 > odds["winning"]["draw"]


@pytest.mark.parametrize("bot", ["mine.py", "coin+mine.py"])
def test_a_seat_cannot_name_a_file(api, bot):
    assert "unknown" in api.refusal("pot/tables", seats=[PEOPLE[0], {"name": "B", "bot": bot}])


def test_a_table_takes_its_rules_as_the_other_games_do(api):
    state = api.sit("pot", rules={"stakes": "Matched", "bank": "1k"})
    assert (state["stakes"], state["seats"][0]["bank"]) == ("matched", 1000)
    schema = api.get("http://localhost/openapi.json")["components"]["schemas"]
    assert schema["PotSetup"]["properties"]["rules"]["properties"]["bank"]["default"] == 100
