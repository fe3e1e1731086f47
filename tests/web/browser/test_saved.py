"""Saved tables can be told apart."""

import os

from playwright.sync_api import expect

from tests.web.browser.playing import button, people, visit


def test_rows_tell_tables_apart_and_opening_one_does_not_move_it(page, api):
    won = api.move(api.move(api.stacked("TH 9D TC 7S"), "deal", bets=[25]), "stand")
    match = api.move(api.sit("pot", seats=people("Ann", "Bob"), seed=73), "bet", amount=10)
    game = api.play(api.sit("judgement", bots=["zero"], rules={"cards": 1, "rounds": 1}))
    for day, state in enumerate((won, match, game), 1):
        os.utime(api.file(state), (day * 86400, day * 86400))
    page.goto("/")
    rows = page.locator(".saved li")
    expect(rows).to_contain_text(
        [
            f"JudgementRound 1 of 1FinishedYou {game['seats'][0]['score']} points · Asha",
            "PotGame 1In playAnn 100 kopecs · Bob 100 kopecs",
            "BlackjackRound 1In playYou $1,025",
        ]
    )
    before = rows.all_text_contents()
    api.restarted()
    visit(page, won)
    page.goto("/")
    expect(rows).to_have_text(before)

    rows.last.get_by_role("button").click()
    expect(page.get_by_role("dialog")).to_contain_text("You $1,025")
    button(page, "Cancel").click()
    rows.nth(1).get_by_role("button").click()
    button(page, "Delete").click()
    expect(rows).to_have_text([before[0], before[2]])
