"""Blackjack's results, as a notebook shows them."""

import importlib
import pkgutil

import pytest

from upcard import blackjack as bj
from upcard.display import Displayable
from upcard.reports.blackjack import displays

RESULTS = {
    "chart": (lambda: bj.basic_strategy("spanish-21"), "Hard totals"),
    "solution": (bj.solve, "-0.4029%"),
    "shoe": (lambda: bj.solve(shoe=[4] * 9 + [20]), "A shoe of 56 cards"),
    "played": (lambda: bj.solve(chart=bj.basic_strategy("european")), "What your chart costs"),
    "hand": (lambda: bj.hand_values("standard", ["A", 7], 9), "The best play is to hit"),
    "grade": (lambda: bj.grade(lambda hand: "stand"), "-15.9"),
    "dealer": (lambda: bj.dealer("standard"), "Bust"),
    "double": (lambda: bj.double("standard"), "doubl"),
    "streaks": (lambda: bj.streaks("standard", sessions=100, seed=1), "bust"),
    "session": (lambda: bj.session(sessions=100, seed=1), "you finish ahead"),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_shows_its_figures(name):
    make, words = RESULTS[name]
    assert words in make().to_markdown()


@pytest.mark.parametrize("counter", [None, "hi-lo"])
def test_a_simulation_shows_its_ev_as_a_page_and_as_text(counter):
    sim = bj.simulate(rounds=10**5, seed=1, counter=counter)
    page = sim._repr_html_()
    assert (f"{sim.ev:+.5f}" if counter else f"{sim.ev:+.4%}") in page
    assert "<table>" in page
    assert "<img " in page
    assert f"EV {sim.ev:+.5f}" in repr(sim)


def test_a_simulation_is_shown_beside_the_exact_ev_of_what_was_played():
    shoe, standing = [8] * 9 + [40], bj.chart_of(lambda hand: "stand")
    shown = bj.simulate(rounds=1000, chart=standing, shoe=shoe).to_markdown()
    assert f"{bj.solve(shoe=shoe, chart=standing).ev_chart:+.4%}" in shown


def test_every_result_that_offers_to_show_itself_has_a_report():
    for module in pkgutil.walk_packages(bj.__path__, "upcard.blackjack."):
        importlib.import_module(module.name)
    offering = {kind for kind in Displayable.__subclasses__() if ".blackjack." in kind.__module__}
    assert offering == set(displays._REPORTS)
