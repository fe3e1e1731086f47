from fractions import Fraction

from upcard.words import listed, plural


def test_only_one_is_singular():
    numbers = (0, 1, 1.0, Fraction(3, 2), 10**15)
    assert [plural(number, "deck") for number in numbers] == [
        "0 decks",
        "1 deck",
        "1 deck",
        "1.5 decks",
        "1,000,000,000,000,000 decks",
    ]


def test_a_list_of_any_length_reads_as_a_sentence():
    assert [listed(range(size)) for size in range(4)] == ["", "0", "0 and 1", "0, 1 and 2"]
