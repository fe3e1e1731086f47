"""Guests' side bets at a shared blackjack table."""

import json


def bet(guest, **move):
    step = guest.get()["table"]["step"]
    return guest.post("moves", **{"step": step, "action": "bet", "amount": 10} | move)


def test_a_stake_waits_for_the_other_bets_over_a_restart_and_is_settled(party):
    table = party.started("blackjack", ("Ann", "Bob", "Cy"), side_bets={"royal-match": "30,3"})
    ann, bob, cy = table.guests
    assert "royal match 30:1, suited 3:1" in ann.get()["table"]["side_bets"][0]["about"]
    bet(ann, side_stakes={"royal-match": "2.50"})
    party.stop()
    party.start()
    bet(cy, action="sit out", side_stakes={"royal-match": 5})
    bet(bob)
    seats = bob.get()["table"]["seats"]
    assert [len(seat["side_bets"]) for seat in seats] == [1, 0, 0, 0]
    assert seats[0]["side_bets"][0]["net"] in (-2.5, 7.5, 75)
    table.play()
    deals = [
        line
        for line in map(json.loads, table.record().read_text("utf-8").splitlines())
        if "bets" in line
    ]
    assert [deal.get("side_stakes") for deal in deals] == [[{"royal-match": 2.5}, {}, {}, {}], None]
    assert "Side bets' edge" in ann.get("review")["figures"]
    assert "Side bets' edge" not in bob.get("review")["figures"]


def test_a_bad_stake_is_refused_to_its_own_guest_and_places_no_bet(party):
    ann, _ = party.started("blackjack", side_bets={"21+3": None}).guests
    move = {"step": ann.get()["table"]["step"], "action": "bet", "amount": 999}
    assert "only $1 left for 21+3" in ann.refusal(422, "moves", **move, side_stakes={"21+3": 5})
    assert "unknown side bet" in ann.refusal(422, "moves", **move, side_stakes={"buster": 1})
    assert ann.get()["players"][0]["awaited"]


def test_a_table_with_a_bad_pay_table_is_not_opened(party):
    assert "takes 5 pays" in party.tables.refusal(422, game="blackjack", side_bets={"21+3": "9"})
