"""A table says when the server is down, and goes on when it is back."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.playing import button, visit

API = "**/api/**"


@pytest.fixture
def take_down(page):
    yield lambda: page.route(API, lambda route: route.abort())
    page.unroute(API)


def test_no_bot_is_said_to_be_thinking(page, api, take_down):
    state = api.move(api.sit("judgement"), "0")
    page.route("**/moves", lambda route: (take_down(), route.abort()), times=1)
    visit(page, state)
    expect(page.locator("#server-down")).to_contain_text("The server is not answering")
    expect(page.locator(".prompt")).to_have_text("Waiting for the server.")
    page.unroute(API)
    expect(page.locator(".prompt")).to_have_text("Your lead.")
    expect(page.locator("#server-down")).to_be_empty()


def test_a_typed_bet_is_kept(page, api, take_down):
    visit(page, api.stacked("TH 3D TC 7S"))
    page.get_by_label("Bet").fill("35")
    prompt = page.wait_for_selector(".prompt")
    take_down()
    page.keyboard.press("Enter")
    expect(page.locator("#server-down")).to_be_in_viewport()
    page.unroute(API)
    prompt.wait_for_element_state("hidden")
    button(page, "Deal").click()
    expect(page.locator(".stake")).to_have_text("$35")
