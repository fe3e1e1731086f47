"""What the tests of the tables do in a page."""

from tests.web.api import path_of


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def visit(page, state):
    page.goto(f"/{path_of(state).replace('/tables', '')}")
    page.wait_for_selector(".prompt")


def press(page, key):
    """Make a move from the keyboard, in no haste, and wait until it shows."""
    page.wait_for_selector("body:not(.just-moved)")
    prompt = page.wait_for_selector(".prompt")
    page.keyboard.press(key)
    prompt.wait_for_element_state("hidden")


def play_until(api, state, reached):
    while not reached(state):
        state = api.play(state, 1)
    return state


def people(*names):
    return [{"name": name} for name in names]
