"""One plan serves every page. Only an edit changes it, and an address holds all of its settings."""

from playwright.sync_api import expect

from tests.web.browser.playing import button, enter, menu, setting, visit


def summary(page):
    return page.locator(".rules-summary")


def add_table(page, name):
    setting(page, "name")
    button(page, "Add a table").click()
    enter(page, "name", name)


def test_the_players_table_goes_with_them(page):
    page.goto("/blackjack")
    enter(page, "bank", "250")
    page.get_by_label("Preset").select_option("double-deck")
    expect(page.get_by_label("Starting bank")).to_have_value("250")
    menu(page, "Drills")
    expect(page.locator(".rules-in-force")).to_contain_text("My table: 2 decks, H17")
    with page.expect_request("**/api/drills") as asked:
        page.get_by_role("link", name="Pairs").click()
    assert asked.value.post_data_json["rules"] == {"preset": "double-deck"}
    menu(page, "Lab")
    setting(page, "decks").select_option("1")
    expect(summary(page)).to_contain_text("1 deck, H17")
    menu(page, "Blackjack")
    expect(page.get_by_label("Decks")).to_have_value("1")
    expect(page.get_by_label("Starting bank")).to_have_value("250")


def test_each_table_has_its_own_name_and_rules(page):
    page.goto("/lab/plan")
    add_table(page, "Downtown")
    setting(page, "decks").select_option("2")
    add_table(page, "Downtown")
    expect(summary(page)).to_have_text("My table · Downtown · Downtown 2")
    button(page, "Delete it").click()
    page.wait_for_selector("body:not(.just-moved)")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(summary(page)).to_have_text("My table · Downtown")
    assert page.url.endswith(
        "?1.name=My+table&1.preset=standard&2.name=Downtown&2.preset=standard&2.decks=2"
    )
    page.goto("/drills")
    expect(summary(page)).to_contain_text("My table: 6 decks")
    setting(page, "table").select_option("Downtown")
    page.goto("/lab/hand")
    expect(summary(page)).to_contain_text("Downtown: 2 decks")


def test_back_and_an_old_run_show_their_own_rules_and_leave_the_plan_alone(page, api):
    run = api.until(api.post("lab/simulations", rounds=1000, rules={"decks": 8}))
    page.goto("/lab/hand")
    expect(summary(page)).to_contain_text("6 decks")
    menu(page, "Blackjack")
    page.get_by_label("Decks").select_option("2")
    page.go_back()
    expect(summary(page)).to_contain_text("6 decks")
    page.goto(f"/lab/simulate?run={run['id']}")
    expect(summary(page)).to_contain_text("8 decks")
    page.get_by_role("link", name="Session").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Session")
    expect(summary(page)).to_contain_text("8 decks")
    page.get_by_role("link", name="Back to my plan").click()
    expect(summary(page)).to_contain_text("My table: 2 decks")


def test_a_table_from_an_address_can_be_kept(page):
    page.goto("/lab/hand?preset=european")
    button(page, "Keep them").click()
    page.goto("/lab/plan")
    expect(summary(page)).to_have_text("My table · European")
    page.goto("/lab/plan?preset=double-deck&name=Downtown")
    button(page, "Keep them").click()
    expect(summary(page)).to_have_text("Downtown · My table · European")
    assert button(page, "Keep them").count() == 0


def test_a_count_chosen_at_the_table_is_drilled_and_none_is_remembered(page, api):
    visit(page, api.sit("blackjack", people=1))
    page.get_by_label("Show the count").check()
    page.get_by_label("System").select_option("zen")
    page.goto("/drills/running")
    expect(page.locator(".rules-in-force")).to_contain_text("zen")
    page.goto("/lab/plan")
    enter(page, "spread", "1-8")
    setting(page, "count").select_option("")
    with page.expect_request("**/plans/kept") as asked:
        page.goto("/lab/plan")
    expect(page.locator("[name=count]")).to_have_value("")
    assert asked.value.post_data_json.keys() == {"tables"}


def test_a_bookmark_keeps_its_own_side_bet(page):
    page.goto("/lab/side-bet")
    page.wait_for_selector(".lab")
    bookmark = page.url
    page.locator("[name=bet]").select_option("royal-match")
    page.goto(bookmark)
    expect(page.locator("[name=bet]")).to_have_value("21+3")
    page.goto("/lab/side-bets")
    expect(page.locator("[name=bet]")).to_have_value("royal-match")


def test_what_an_earlier_release_remembered_becomes_the_plan(page):
    page.goto("/static/icon.svg")
    page.evaluate("""Object.assign(localStorage, {
      "blackjack rules": '{"preset": "european", "decks": "2", "hit_soft_17": true}',
      "blackjack money": '{"min_bet": "25"}',
      "blackjack bets": '{"count": "ko", "ramp": "1-8", "unit": null}',
    })""")
    page.goto("/lab/simulate")
    expect(summary(page)).to_contain_text("2 decks, H17")
    for key, text in {"min_bet": "25", "count": "ko", "spread": "1-8", "unit": ""}.items():
        expect(page.locator(f"[name={key}]")).to_have_value(text)


def test_a_refusal_opens_the_table_at_fault(page):
    page.goto("/lab/plan")
    enter(page, "min_bet", "x")
    add_table(page, "Other")
    expect(page.locator(".problem")).to_contain_text("My table: “Smallest bet” must be dollars")
    expect(page.locator("[name=name]")).to_have_value("Other")
    expect(page.locator("[aria-invalid]")).to_have_count(0)
    button(page, "Deal the tables").click()
    expect(page.locator("[name=name]")).to_have_value("My table")
    expect(page.locator("[name=min_bet]")).to_have_attribute("aria-invalid", "true")


def test_a_dealt_table_follows_the_sliders_without_a_run(page, api, audit):
    page.goto("/lab/plan?count=hi-lo&indices=none&money=20k&rounds=2M&preset=double-deck")
    button(page, "Deal the tables").click()
    curve = page.locator(".plot:visible .up-ticks").first
    before = curve.inner_text()
    page.get_by_label("Bankroll slider").press("End")
    expect(page.locator(".report:visible").first).to_contain_text("with $500,000")
    assert curve.inner_text() != before
    card = page.locator(".carried:visible")
    expect(card.get_by_role("table", name="Pairs")).to_contain_text("8,8PPPPPPPPPP")
    assert len(api.get("jobs")) == 1
    audit()

    setting(page, "name")
    with page.expect_download() as download:
        button(page, "Download the plan").click()
    setting(page, "decks").select_option("8")
    expect(button(page, "Deal the tables")).to_be_visible()
    expect(page.locator(".submit")).to_contain_text("The settings have changed")

    file = {"name": "mine.toml", "mimeType": "", "buffer": download.value.path().read_bytes()}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_label("Keep its bets").uncheck()
    page.wait_for_selector("body:not(.just-moved)")
    button(page, "Use it").click()
    expect(page.locator("[name=decks]")).to_have_value("2")
    expect(page.locator(".outcome:not(.stale) .report:visible").first).to_contain_text("$500,000")


def test_a_slider_redraws_only_what_it_changes(page):
    page.goto("/lab/plan?count=hi-lo&indices=none&money=20k&rounds=2M&preset=double-deck")
    button(page, "Deal the tables").click()
    page.wait_for_selector(".plot")
    answer, slider = page.locator(".at-once"), page.get_by_label("Bankroll slider")
    slider.press("ArrowRight")
    answer.get_by_text("The numbers").first.click()
    pairs = answer.locator("table.chart").last.element_handle()
    slider.press("End")
    expect(answer).to_contain_text("with $500,000")
    assert pairs.evaluate("table => table.isConnected")
    expect(answer.locator("figure details").first).to_have_attribute("open", "")

    # Another width lays the tables out again, which must not bring back the old figures.
    page.set_viewport_size({"width": 1280, "height": 720})
    expect(answer.locator(".scroll").first.locator("table")).to_have_count(1)
    figures = answer.locator("td, dd")
    redrawn = sorted(figures.all_text_contents())
    page.reload()
    expect(answer).to_contain_text("with $500,000")
    assert sorted(figures.all_text_contents()) == redrawn


def test_a_long_table_of_bets_starts_unfolded(page):
    page.goto(
        "/lab/plan?count=zen&indices=none&money=500k&spread=1-60&rounds=2M&preset=double-deck"
    )
    button(page, "Deal the tables").click()
    expect(page.locator(".paired:visible > details tbody tr").nth(14)).to_be_visible()


def test_a_visit_is_added_on_a_phone(page, audit):
    page.goto("/lab/results")
    page.get_by_label("Hours", exact=True).fill("2,5")
    page.get_by_label("Won or lost").select_option("lost")
    page.get_by_label("Amount").fill("120")
    button(page, "Add it").click()
    expect(page.locator(".report h2").first).to_contain_text("2.5 hours: -$120")
    expect(page.locator(".plot")).to_contain_text("Your total")
    audit()
