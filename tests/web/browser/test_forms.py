"""Forms keep what was entered, and a refusal names and marks its field."""

import pytest
from playwright.sync_api import expect

from upcard import judgement, pot
from upcard.blackjack import Rules
from upcard.settings import declared


def menu(page, name):
    page.get_by_role("navigation", name="Main").get_by_role("link", name=name).click()


def tab(page, name):
    page.get_by_role("navigation", name="Lab").get_by_role("link", name=name).click()


@pytest.mark.parametrize(
    ("path", "rules"), [("/blackjack", Rules), ("/pot", pot.Rules), ("/judgement", judgement.Rules)]
)
def test_every_declared_setting_has_its_control(page, path, rules):
    page.goto(path)
    for key, setting in declared(rules).items():
        expect(page.locator(f"label:has([name={key}]) > span")).to_have_text(setting.label)


def test_the_players_rules_go_with_them_and_are_shown(page):
    page.goto("/blackjack")
    page.get_by_label("Starting bank").fill("250")
    page.get_by_label("Preset").select_option("double-deck")
    expect(page.get_by_label("Starting bank")).to_have_value("250")
    menu(page, "Drills")
    expect(page.locator(".rules-in-force")).to_contain_text("2 decks, H17")
    with page.expect_request("**/api/drills") as asked:
        page.get_by_role("link", name="Pairs").click()
    assert asked.value.post_data_json["rules"] == {"preset": "double-deck"}
    menu(page, "Lab")
    page.get_by_text("Table rules").click()
    page.get_by_label("Decks").select_option("1")
    expect(page.locator(".rules-summary")).to_contain_text("1 deck, H17")
    menu(page, "Blackjack")
    expect(page.get_by_label("Decks")).to_have_value("1")
    expect(page.get_by_label("Starting bank")).to_have_value("250")


def test_house_rules_are_remembered(page):
    page.goto("/judgement")
    page.get_by_label("Preset").select_option("oh-hell")
    page.once("dialog", lambda dialog: dialog.accept("H, NT"))
    page.get_by_label("Trump", exact=False).first.select_option(label="Other…")
    page.reload()
    expect(page.get_by_label("Hook")).to_be_checked()
    expect(page.locator("[name=trump]")).to_have_value("H, NT")


def test_the_labs_tabs_keep_their_forms_and_the_chart(page, api):
    chart = api.client.get(f"http://localhost{api.post('lab/edge')['files']['csv']}").content
    mine = chart.replace(b"hard 17,S", b"hard 17,H")
    page.goto("/lab/simulate")
    page.get_by_label("Count", exact=False).first.select_option("zen")
    page.get_by_label("Bankroll").fill("400")
    tab(page, "Your chart")
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": mine}
    page.get_by_label("Chart files").set_input_files(file)
    page.wait_for_selector(".report")
    tab(page, "Simulate")
    expect(page.get_by_label("Bankroll")).to_have_value("400")
    tab(page, "Your chart")
    expect(page.locator(".report")).to_contain_text("hard 17")
    page.get_by_role("button", name="Forget it").click()
    expect(page.locator(".report")).to_have_count(0)
    page.goto("/lab/simulate?players=2")
    expect(page.get_by_label("Bankroll")).to_have_value("1000")


def test_one_bad_rule_leaves_the_others(page):
    page.goto("/lab/hand?decks=9&h17=yes&surrender=late")
    expect(page.locator(".problem")).to_contain_text("Decks must be 1 to 8")
    expect(page.locator(".rules-summary")).to_contain_text("6 decks, H17")
    expect(page.locator(".rules-summary")).to_contain_text("late surrender")


def test_cancelling_other_keeps_the_value(page):
    page.goto("/blackjack")
    pays = page.get_by_label("Blackjack pays")
    pays.select_option("6:5")
    page.once("dialog", lambda dialog: dialog.dismiss())
    pays.select_option(label="Other…")
    expect(pays).to_have_value("6:5")


@pytest.mark.parametrize(
    ("path", "label", "typed", "words"),
    [
        ("/lab/simulate?count=ko", "Smallest bet", "2,5", "“Smallest bet, units” must be a whole"),
        ("/lab/simulate?count=ko", "Largest bet", "", "whole number, and is empty"),
        ("/lab/simulate?count=ko", "Bankroll", "0", "“Bankroll, units or $”: the bankroll"),
        ("/lab/simulate", "Rounds an hour", "0,500", "“Rounds an hour” must be a whole number"),
        ("/lab/plan", "Hours a trip", "x", "“Hours a trip” must be a number"),
        ("/lab/tournament", "Games", "0", "“Games” must be at least 1"),
        ("/blackjack", "Smallest bet", "x", "“Smallest bet” must be dollars and cents"),
        ("/blackjack", "Smallest bet", "5000", "bank” ($1000) is less than “Smallest bet”"),
        ("/judgement", "Most cards", "", "“Most cards in a hand” must be a whole number"),
        ("/judgement", "Most cards", "20", "“Most cards in a hand”: one deck cannot"),
        ("/judgement", "Rounds", "500", "“Rounds”"),
        ("/pot", "Seed", "x", "“Seed” must be a whole number"),
    ],
)
def test_a_refusal_names_and_marks_its_field_until_it_is_edited(page, path, label, typed, words):
    page.goto(path)
    box = page.get_by_label(label)
    box.fill(typed)
    page.locator(".submit .primary").click()
    expect(page.locator(".problem")).to_contain_text(words)
    expect(box).to_have_attribute("aria-invalid", "true")
    box.fill("3")
    expect(page.locator(".problem, [aria-invalid=true]")).to_have_count(0)


def test_a_drills_cards_are_clear_of_its_controls(page):
    page.set_viewport_size({"width": 360, "height": 640})
    for drill in ("strategy", "running"):
        page.goto(f"/drills/{drill}")
        card = page.locator(".felt .card").last.bounding_box()
        assert card["y"] + card["height"] <= page.locator(".controls").bounding_box()["y"]
        expect(page.locator(".moves button").last).to_be_in_viewport(ratio=1)


def test_a_refusal_in_a_plan_names_the_table_and_its_field(page):
    page.goto("/lab/plan")
    box = page.locator("[name='tables.0.min_bet']")
    box.fill("x")
    box.press("Enter")
    expect(page.locator(".problem")).to_contain_text("table 1, “Minimum” must be dollars")
    expect(box).to_have_attribute("aria-invalid", "true")


def test_a_refusal_names_the_seat(page):
    page.goto("/pot")
    seat = page.locator(".seat-form").nth(1)
    seat.get_by_label("Draws by").select_option("playful")
    seat.get_by_label("P", exact=True).fill("2")
    page.get_by_role("button", name="Take a seat").click()
    expect(page.locator(".problem")).to_contain_text("“Asha's P”")
    expect(seat.get_by_label("P", exact=True)).to_be_focused()
    seat.get_by_label("Name").fill("Player")
    page.get_by_role("button", name="Take a seat").click()
    expect(page.locator(".problem")).to_contain_text("“Name of seat 2”: the name 'Player' is taken")
