"""Programs in many styles, right and wrong. Each is one row of a table, however long."""
# ruff: noqa: E501

import pytest

from tests.course.students import PROGRAMS, edited, failures
from upcard.course.marking.classroom import CHECKS
from upcard.course.marking.games import GAMES
from upcard.course.marking.lines import cards_in
from upcard.course.marking.screens import expected_pages

SHUFFLE = "    random.shuffle(deck)\n    discards"
BY_HAND = """    for i in {}:
        j = random.randint({})
        deck[i], deck[j] = deck[j], deck[i]
    discards"""
RIGHT = {
    "model": ["model"],
    "script": ["script"],
    "classes": ["classes"],
    "from the front": ["model", "deck.pop()", "deck.pop(0)"],
    "from the back": ["script", "pop(0)", "pop()"],
    "renamed import": ["script", "import shuffle", "import shuffle as mix", "shuffle(d)", "mix(d)"],
    "star import": ["script", "from random import shuffle", "from random import *"],
    "numpy": ["script", "from random import", "from numpy.random import"],
    "system random": ["model", "random.shuffle", "random.SystemRandom().shuffle"],
    "seeded": ["script", "shuffle(d)", "import random; random.seed(4); shuffle(d); shuffle(d)"],
    "sample": ["model", SHUFFLE, "    deck = random.sample(deck, 52)\n    discards"],
    "sorted at random": ["model", "random.shuffle(deck)", "deck.sort(key=lambda _: random.random())"],
    "shuffled by hand": ["model", SHUFFLE, BY_HAND.format("range(51, 0, -1)", "0, i")],
    "shuffled forwards": ["model", SHUFFLE, BY_HAND.format("range(52)", "i, 51")],
    "swapped with any card": ["model", SHUFFLE, BY_HAND.format("range(52)", "0, 51")],
    "by hand, from the front": ["model", SHUFFLE, BY_HAND.format("range(51, 0, -1)", "0, i"), "deck.pop()", "deck.pop(0)"],
    "cut after the shuffle": ["script", "shuffle(d)", "shuffle(d); d = d[26:] + d[:26]"],
    "numpy's generator": ["script", "shuffle(d)", "import numpy; numpy.random.default_rng().shuffle(d)"],
    "a line above each round": ["script", "    bet = [0]", "    print('=' * 30)\n    bet = [0]"],
    "picked at random": ["model", "deck.pop()", "deck.pop(random.randrange(len(deck)))"],
    "a deque": ["script", "(d)\n", "(d)\nimport collections\nd = collections.deque(d)\n", "pop(0)", "popleft()"],
    "slices": ["script", "[d.pop(0), d.pop(0)]", "d[-2:]; del d[-2:]", "pop(0)", "pop()"],
    "the dealer first": ["script", "    dealer = [d.pop(0), d.pop(0)]\n", "", "hand = {}", "hand = {}; dealer = [d.pop(0), d.pop(0)]"],
    "upcard's cards": ["script", "from cards import", "from upcard.course.cards import"],
    "a message for a bad bet": ["script", "                pass", "                print('No good.')"],
    "its own stdout": ["script", "n = int", "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nn = int"],
    "a shuffled index": ["model", SHUFFLE, "    n = list(range(52)); random.shuffle(n); deck = [deck[i] for i in n]\n    discards"],
    "curly quotes": ["model", "Dealer's hand:", "Dealer\u2019s hand:"],
    "sitting out in short": ["model", " has no money and sits out.", ": $0, out"],
    "an end by exit": ["model", "    main()\n", "    main()\n    exit()\n"],
}  # fmt: skip

# The edit, words of a check that must fail, and the most checks that may.
WRONG = {
    "one ace lowered": (["script", "while t > 21 and", "if t > 21 and"], "several aces", 2),
    "aces always 11": (["script", "aces += 1", "pass"], "becomes 1", 3),
    "aces always 1": (["model", "points += 10", "pass"], "counts 11", 8),
    "an ace kept under 21": (["model", "+ 10 <= 21", "+ 10 < 21"], "no bonus", 4),
    "a king is 13": (["model", "min(card.rank, 10)", "card.rank"], "king", 3),
    "hits 17": (["script", "< 17", "<= 17"], "stands on 17", 2),
    "hits soft 17": (["script", "< 17", "< 17 or value(dealer) == 17 and any(c.rank == 14 for c in dealer)"], "soft 17", 1),
    "stands on 16": (["classes", "<= 16", "< 16"], "draws on 16", 4),
    "a tie lost": (["script", "q > p", "q >= p"], "push", 3),
    "a tie won": (["model", "player_total > dealer_total", "player_total >= dealer_total"], "push", 3),
    "both bust wins": (["model", "if player_total > 21", "if player_total > 21 >= dealer_total"], "even if", 2),
    "both bust pushes": (["classes", " if mine else -1", ""], "even if", 2),
    "equal busts push": (["script", "if p > 21 or", "if p > 21 and p != q or"], "even if", 2),
    "a bust dealer wins": (["script", "q <= 21 and ", ""], "dealer busts", 3),
    "an idle dealer": (["script", "< 17", "< 17 and min(map(value, hand.values())) < 22"], "every player", 1),
    "21 is a bust": (["model", "total(hand) > 21", "total(hand) >= 21"], "still asked", 5),
    "21 stands": (["script", "            a = in", "            if value(hand[i]) == 21: break\n            a = in"], "still asked", 5),
    "a bet of 0": (["model", "1 <= bet", "0 <= bet"], "bet of 0", 3),
    "a negative bet": (["script", "bet[i] >= 1", "bet[i] != 0"], "bet of 0", 2),
    "over the bank": (["script", " and bet[i] <= money[i]", ""], "over the bank", 3),
    "up to 1000": (["script", "<= money[i]", "<= 1000"], "follows the bank", 1),
    "no whole bank": (["model", "<= bank", "< bank"], "whole bank", 2),
    "a word crashes": (["script", "except:", "except KeyError:"], "whole number", 1),
    "S refused": (["script", ' or a == "S"', ""], "capitals", 1),
    "H refused": (["script", ' or a == "H"', ""], "capitals", 1),
    "s refused": (["script", 'a == "s" or ', ""], "higher total", 32),
    "hit taken": (["model", ".strip().lower()", ".lower()[:1]"], "any answer", 1),
    "an empty answer": (["script", 'a == "h" or a == "H"', 'a in "hH"'], "any answer", 1),
    "losses kept": (["script", "money[i] -= bet[i]", "pass"], "three rounds", 5),
    "wins doubled": (["script", "+= bet[i]", "+= 2 * bet[i]"], "three rounds", 5),
    "a push is paid": (["script", 'pushes.")', 'pushes."); money[i] += bet[i]'], "after a push", 1),
    "a bank of 100": (["model", "BANK = 1000", "BANK = 100"], "higher total", 33),
    "two rounds": (["script", "range(3)", "range(2)"], "three rounds", 3),
    "four rounds": (["classes", "range(3)", "range(4)"], "three rounds", 3),
    "no banks": (["script", 'print(f"Player #{i+1}: ${money[i]}")', "pass"], "three rounds", 3),
    "no pause": (["model", 'input("Press enter to continue.")', "pass"], "three rounds", 5),
    "a broke player is asked": (["model", "banks[player] == 0", "False"], "sits out", 1),
    "a silent sitting out": (["model", 'print(f"Player #{player} has no money and sits out.")', "pass"], "sits out", 1),
    "the hole card shown": (["model", "** {dealer[1]}", "{dealer[0]} {dealer[1]}"], "higher total", 33),
    "a new deck each round": (["script", "    bet = [0]", "    d = deck(); shuffle(d)\n    bet = [0]"], "one deck", 1),
    "no shuffle": (["script", "shuffle(d)", ""], "shuffled", 1),
    "other words": (["model", "wins $", "has won $", "Hit (h) or stand (s)?", "Another?"], "word for word", 1),
    "a crash at the end": (["model", "    main()\n", "    main()\n    1 / 0\n"], "three rounds", 3),
}  # fmt: skip


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_program_passes_in_any_style(style, tmp_path):
    assert failures("classroom", edited(*RIGHT[style]), tmp_path) == {}


@pytest.mark.parametrize("mistake", WRONG)
def test_a_mistake_fails_its_own_check_and_few_others(mistake, tmp_path):
    edit, words, most = WRONG[mistake]
    failed = list(failures("classroom", edited(*edit), tmp_path))
    assert any(words in name for name in failed), failed
    assert len(failed) <= most, failed


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_the_engine_deals_each_games_cards_and_no_others(game):
    shown = {card for page in expected_pages(game.name) for card in cards_in(" ".join(page))}
    assert sorted(shown) == sorted(game.cards)


def test_a_failure_shows_the_cards_the_answers_and_both_lines(upcard, tmp_path):
    path = tmp_path / "ann.py"
    path.write_text(edited(*WRONG["one ace lowered"][0]), "utf-8")
    ran = upcard("course", "check", "classroom", path)
    assert ran.status == 1
    assert ran.out.startswith(f"{path} passes 31 of 33 checks.\n")
    assert (
        "Failed: several aces can all count 1\n"
        "  Cards:    player AH AS; dealer TC 8D; then AD 9H AC 6S\n"
        "  Typed:    1, 100, h\n"
        "  After:    Hit (h) or stand (s)?\n"
        "  Expected: Cards: AH AS AD, total: 13\n"
        "  Got:      Cards: AH AS AD , total: 23\n"
    ) in ran.out


def test_the_extras_count_only_when_strict(upcard, tmp_path):
    for name in ("model", "script"):
        (tmp_path / f"{name}.py").write_text(PROGRAMS[name], "utf-8")
    assert upcard("course", "check", "classroom", tmp_path).status == 0
    ran = upcard("course", "check", "classroom", tmp_path, "--strict")
    assert ran.status == 1
    assert f"{len(CHECKS)}/{len(CHECKS)}  {tmp_path / 'model.py'}" in ran.out
    assert f"{len(CHECKS) - 2}/{len(CHECKS)}  {tmp_path / 'script.py'}" in ran.out
