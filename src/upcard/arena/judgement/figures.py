"""What a game of Judgement adds to the standings.

The arena adds up whole numbers. A game played to win has more of them: the share of the win, and,
since a target makes games differ in length, the score and the exact bids a round.
"""

from upcard.arena.contest import Metric
from upcard.judgement.game import Game
from upcard.judgement.rules import Rules
from upcard.judgement.scoring import score_table

SCORE, EXACT, WIN, SCORE_A_ROUND, EXACT_A_ROUND = range(5)
# Fractions are counted in this many parts, which any number of winners divides.
_PARTS = 840


def metrics_of(rules: Rules) -> list[Metric]:
    """The columns of the standings. The score a round ranks the bots."""
    score, exact, per = SCORE, EXACT, len(rules.hand_sizes)
    if rules.target:
        score, exact, per = SCORE_A_ROUND, EXACT_A_ROUND, _PARTS
    metrics = [
        Metric("mean", "Score a round", score, per),
        Metric("mean_per_game", "A game", SCORE),
        Metric("exact_rate", "Exact bids", exact, per, percent=True),
    ]
    if rules.played_to_win:
        metrics.append(Metric("win_rate", "Won", WIN, _PARTS, percent=True))
    return metrics


def values_of(game: Game, seat: int) -> tuple[int, ...]:
    """One seat's numbers in a finished game."""
    score, rounds = game.scores[seat], len(game.history)
    exact = sum(r.bids[seat] == r.taken[seat] and seat not in r.forfeits for r in game.history)
    if not game.rules.played_to_win:
        return score, exact
    win = _PARTS // game.scores.count(score) if score == max(game.scores) else 0
    return score, exact, win, round(_PARTS * score / rounds), round(_PARTS * exact / rounds)


def span_of(rules: Rules) -> int:
    """The most by which two seats can differ in a game, in the column that ranks them."""
    spans = {}
    for cards in set(rules.hand_sizes):
        scores = [0, *(score for row in score_table(rules.formulas, cards) for score in row)]
        spans[cards] = max(scores) - min(scores)
    if rules.target:
        return _PARTS * max(spans.values())
    return sum(spans[cards] for cards in rules.hand_sizes)
