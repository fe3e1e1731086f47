"""Rounds and games end, and name who won."""

from playwright.sync_api import expect

from tests.web.browser.playing import button, people, play_until, press, visit


def standings(page):
    return page.get_by_role("list", name="Final standings").locator("li")


def test_a_drawn_match_of_pot_names_both_winners(page, api):
    state = api.sit("pot", seats=people("Ann", "Bob"), seed=73)
    for action in ("bet", "bet", "stop", "stop"):
        state = api.move(state, action, amount=10)
    visit(page, api.move(state, "leave", seat=1))
    expect(page.locator(".prompt")).to_have_text(
        "The match is over after 1 game. Ann and Bob share the win with 100 kopecs each."
    )
    expect(standings(page)).to_have_text(["1. Ann 100 kopecs", "1. Bob 100 kopecs"])


def test_a_reload_at_round_over_shows_the_rounds_end_again(page, api):
    visit(page, play_until(api, api.sit("judgement"), lambda state: state["round"] == 1))
    ended = page.locator(".play").inner_text()
    assert "Round 1 is over. You bid 0" in ended
    page.reload()
    expect(page.locator(".play")).to_have_text(ended, use_inner_text=True)
    expect(page.locator(".laid")).to_have_count(3)
    press(page, "n")
    page.reload()
    expect(button(page, "Bid 0")).to_be_visible()
