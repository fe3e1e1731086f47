"""Programs in many styles, right and wrong. Each is one row of a table, however long."""
# ruff: noqa: E501

from pathlib import Path

import pytest

from tests.course.students import edited, failures
from upcard.course import kopecs

OWN_PILE = "    if pile is None:\n        pile = initStack(len(players))\n    scores = initScores"
NO_PILE = ["firstTurn(players, pile=None)", "firstTurn(players)", OWN_PILE]
RIGHT = {
    "model": ["kopecs"],
    "tuples": ["tuples"],
    "objects": ["objects"],
    "short cards": ["kopecs", '{rank} of {suit}', '{rank} {suit[0]}'],
    "no main guard": ["kopecs", 'if __name__ == "__main__":', "if True:"],
    "a global pile": ["kopecs", *NO_PILE, "    scores = initScores", "def initPlayers", "pile = initStack(4)\ndef initPlayers"],
    "an empty global pile": ["kopecs", *NO_PILE, "    scores = initScores", "SUITS =", "pile = []\nSUITS ="],
    "a pile made in place": ["kopecs", *NO_PILE, "    pile = deck(); random.shuffle(pile)\n    scores = initScores"],
    "cards picked at random": ["kopecs", "drawCard(pile, 2)", "random.sample(deck(), 2)"],
    "its own yes and no": ["kopecs", '"y", "yes", "n", "no"', '"da", "net"', "(y/n)", "(da/net)", '"y", "yes"', '"da"'],
    "a letter for the ace": ["kopecs", '["1", "11"]', '["a", "b"]', "1 or 11? ", "(a) 1 or (b) 11? ", "int(answer)\n    rank", "1 if answer == 'a' else 11\n    rank"],
    "the main program's pile": ["kopecs", *NO_PILE, "    scores = initScores", "drawCard(pile, 2)", "drawCard(talon, 2)", "\n    main()", "\n    talon = initStack(int(input()))"],
    "the last of equals": ["kopecs", "best_score < scores", "best_score <= scores"],
}  # fmt: skip
# The edit to the model answer, words of a check that must fail, and the most checks that may.
WRONG = {
    "a rank missing": (['"10", "jack"', '"jack"'], "deck returns", 2),
    "a suit twice": (['"diamonds", "clubs"]', '"clubs", "clubs"]'], "deck returns", 2),
    "a king is 13": (["        return 10", "        return 13 if rank == 'king' else 10"], "king", 2),
    "10 read as 1": (["int(rank)", "int(card[0])"], "king", 2),
    "a value as text": (["return int(rank)", "return rank"], "2 to 9", 4),
    "aces always 11": (["return int(answer)", "return 11"], "choose 1 or 11", 1),
    "any ace": (['answer not in ["1", "11"]', "not answer"], "no other value", 1),
    "one deck": (["deck() * n", "deck()"], "whole decks", 1),
    "no shuffle": (["    random.shuffle(pile)\n", ""], "shuffles", 1),
    "shuffle returned": (["    return pile\n", "    return random.shuffle(pile)\n"], "whole decks", 2),
    "cards not removed": (["p.pop(0)", "p[_]"], "removes", 2),
    "a copy is cut": (["    cards = []\n    for _", "    cards, p = [], p[:]\n    for _"], "removes", 2),
    "every other card": (["p.pop(0)", "p.pop(_)"], "from the top", 3),
    "no default": (["x=1", "x"], "by default", 1),
    "a bare card": (["    return cards\n\n\n# Part A: the p", "    return cards if x > 1 else cards[0]\n#"], "by default", 2),
    "a name short": (["len(players) < n", "len(players) < n - 1"], "initPlayers", 1),
    "v ignored": (["scores[player] = v\n", "scores[player] = 0\n"], "at v", 1),
    "one card counted": ([" + valueCard(second)", ""], "two cards", 1),
    "a bust wins": ([" <= 21:\n            best", ":\n            best"], "over 21", 1),
    "21 is a bust": ([" <= 21:\n            best", " < 21:\n            best"], "exactly 21", 1),
    "only a name": (["return best_name, best_score", "return best_name"], "nearest 21", 4),
    "continue inverted": (['return answer in ["y", "yes"]', 'return answer in ["n", "no"]'], "continue_", 1),
    "continue gives text": (['return answer in ["y", "yes"]', "return answer"], "continue_", 1),
    "a function missing": (["def winner", "def gagnant"], "winner", 4),
    "a function loops": (["    best_name = None", "    while True: print()"], "winner", 4),
    "a crash on import": (["SUITS =", "import nowhere\nSUITS ="], "imported", 1),
}  # fmt: skip


@pytest.mark.parametrize("style", RIGHT)
def test_what_the_exercise_leaves_open_is_not_marked_wrong(style, tmp_path):
    assert failures("kopecs", edited(*RIGHT[style]), tmp_path) == {}


def test_the_packages_own_functions_pass(tmp_path):
    assert failures("kopecs", Path(kopecs.__file__).read_text("utf-8"), tmp_path) == {}


@pytest.mark.parametrize("mistake", WRONG)
def test_a_mistake_fails_its_own_check_and_leaves_part_marks(mistake, tmp_path):
    edit, words, most = WRONG[mistake]
    failed = list(failures("kopecs", edited("kopecs", *edit), tmp_path))
    assert any(words in name for name in failed), failed
    assert len(failed) <= most, failed


def test_a_failure_shows_the_call_and_the_answers(tmp_path):
    [failure] = failures("kopecs", edited("kopecs", *WRONG["any ace"][0]), tmp_path).values()
    assert (failure.call, failure.typed) == ("valueCard('ace of spades')", ["5"])
    assert failure.got == "5"


def test_the_functions_may_be_spread_over_two_files(tmp_path):
    (tmp_path / "part_a.py").write_text(edited("kopecs", "def continue_", "def ask"), "utf-8")
    source = "import part_a\ndef continue_():\n    return part_a.ask()"
    assert failures("kopecs", source, tmp_path) == {}
