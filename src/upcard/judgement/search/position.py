"""One round of Judgement as a flat record, and the rules over it, for kernels.

Seat 0 bids first and leads. A move is a bid, or a card's bit number. The tests play this and the
engine side by side.

For example, spades are trump and seat 0 leads the QH. Then `led` is all the hearts, `best` is the
QH, and `beaters` are the KH, the AH and all the spades. Seat 1 plays the 2S, which is among the
`beaters`, so it becomes the `taker`. The hearts join its `voids`, and the `beaters` are now the
higher spades.
"""

from typing import Any

import numpy as np

from upcard.judgement.rules import MAX_PLAYERS
from upcard.judgement.search.bits import DECK, above, prefer, random_cards, suit_of
from upcard.kernels.jit import inline, kernel

NO_BID = -1

# Numba passes a record by its address, with no reference to count.
Position = Any
POSITION = np.dtype(
    [
        ("seats", "i8"),
        ("size", "i8"),  # Cards dealt to each seat.
        ("trumps", "i8"),
        ("hook", "i8"),
        ("sealed", "i8"),
        ("scoring", "i8"),  # The number of a scoring that the network was trained on.
        ("barred", "i8"),  # The trumps, while they may not be led.
        ("turn", "i8"),
        ("bids_left", "i8"),
        ("tricks_left", "i8"),
        ("seen", "i8"),  # The cards played, and the turned card.
        ("placed", "i8"),  # How many cards this trick has.
        ("led", "i8"),  # The whole suit led, or nothing.
        ("best", "i8"),  # The card that is taking the trick, as a set.
        ("beaters", "i8"),  # The cards that would beat it.
        ("taker", "i8"),
        ("hands", "i8", MAX_PLAYERS + 1),  # The undealt cards may come after the last seat's.
        ("voids", "i8", MAX_PLAYERS + 1),  # The whole suits that a seat has shown it lacks.
        ("played", "i8", MAX_PLAYERS),  # The cards that a seat has played.
        ("bids", "i1", MAX_PLAYERS),
        ("taken", "i1", MAX_PLAYERS),
        ("bid_style", "i1", MAX_PLAYERS),
        ("play_style", "i1", MAX_PLAYERS),
        ("last_bid", "i1", MAX_PLAYERS),  # In the round before, scaled to this hand size.
        ("temperature", "f8"),  # By about how many points a skilled seat strays from the network.
        # A copy draws the same random numbers, so moves are compared on equal terms.
        ("rng", "u8", 4),
    ],
    align=True,
)


def new_rounds(number: int, seats: Any, size: Any) -> Any:
    """Rounds before the deal. `seats` and `size` are one number for all, or one for each."""
    positions = np.zeros(number, POSITION)
    positions["seats"] = positions["bids_left"] = seats
    positions["size"] = positions["tricks_left"] = size
    positions["bids"] = positions["last_bid"] = NO_BID
    positions["beaters"] = DECK
    return positions


@inline
def deal(p: Position) -> None:
    """Give every seat a random hand."""
    stock = DECK & ~p.seen
    for seat in range(p.seats):
        p.hands[seat] = random_cards(p.rng, stock, p.size)
        stock ^= p.hands[seat]


@inline
def seat_after(p: Position, distance: int) -> int:
    """The seat so many places on from the one to act."""
    seat: int = p.turn + distance
    return seat - p.seats if seat >= p.seats else seat


@inline
def legal_cards(p: Position) -> int:
    """The suit led, or for a lead the suits not barred. A hand with none may play any card."""
    return prefer(p.hands[p.turn], p.led or ~p.barred)


@inline
def legal_bids(p: Position) -> int:
    """A set of bids: 0b1011 allows 0, 1 and 3."""
    bids: int = (2 << p.size) - 1
    if p.hook and p.bids_left == 1:
        rest = p.size
        for seat in range(p.seats):
            rest -= max(p.bids[seat], 0)
        if rest >= 0:
            bids ^= 1 << rest
    return bids


@inline
def legal_moves(p: Position) -> int:
    """The set of bids or of cards, whichever is due."""
    return legal_bids(p) if p.bids_left else legal_cards(p)


@inline
def distinct(p: Position, moves: int) -> int:
    """`moves` with only the lowest of cards that are as good as each other.

    Of the JH, QH and AH it keeps the JH and the AH, or just the JH once the KH has been played.
    """
    if p.bids_left:
        return moves
    # In this sum, a carry runs up from each card through those already played, to its equal.
    equals: int = (moves << 1) + (p.seen & ~p.best)
    return moves & ~equals


@inline
def place_bid(p: Position, bid: int) -> None:
    """Note the bid, and pass the turn on. After the last bid, seat 0 leads."""
    p.bids[p.turn] = bid
    p.bids_left -= 1
    p.turn = p.turn + 1 if p.bids_left and p.turn + 1 < p.seats else 0


@inline
def play_card(p: Position, card: int) -> None:
    """Play the card, and end the trick if it is the last."""
    seat, bit, suit = p.turn, 1 << card, suit_of(card)
    p.hands[seat] ^= bit
    p.played[seat] |= bit
    p.seen |= bit
    if p.barred & bit:
        if not p.led:
            p.voids[seat] |= DECK & ~suit  # Only a seat with nothing else may lead one.
        p.barred = 0
    p.led = p.led or suit
    p.voids[seat] |= p.led & ~suit
    # All ones if the card takes the lead: a branch here would be mispredicted half the time.
    beats = -((p.beaters >> card) & 1)
    p.taker ^= (p.taker ^ seat) & beats
    p.best ^= (p.best ^ bit) & beats
    p.beaters ^= (p.beaters ^ (above(card) | (p.trumps & ~suit))) & beats
    p.placed += 1
    p.turn = (seat + 1) * (seat + 1 < p.seats)
    if p.placed == p.seats:
        p.taken[p.taker] += 1
        p.tricks_left -= 1
        p.turn = p.taker
        p.placed = p.led = p.best = 0
        p.beaters = DECK


@inline
def apply(p: Position, move: int) -> None:
    """Make a legal move: a bid while any are left, and then a card."""
    if p.bids_left:
        place_bid(p, move)
    else:
        play_card(p, move)


@kernel
def replay_moves(trajectory: Any, moves: Any) -> None:
    """Fill `trajectory` from its first position with the one after each move."""
    for step in range(len(moves)):
        trajectory[step + 1] = trajectory[step]
        apply(trajectory[step + 1], moves[step])


@kernel
def choices(p: Position) -> tuple[int, int]:
    """The legal moves, and the distinct ones among them."""
    legal = legal_moves(p)
    return legal, distinct(p, legal)
