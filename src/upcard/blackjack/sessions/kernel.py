"""Sessions, dealt round by round on the simulator's general loop.

Each player has a table and a shoe of his own, and they take a round each in turn, so that a user's
function can be asked for many bets between two calls. With $50, a base bet of $10 and Martingale:

    bank $50   bets $10 and loses
    bank $40   bets $20, and could double or split once. He loses
    bank $20   wants $40, which is cut to $20. He hits 11, since he cannot double it, and loses
    bank $0    he is broke. His figures go to `finished`, and the next session takes his table
"""

import numpy as np
from numpy.typing import NDArray

from upcard.blackjack.sessions.layout import End, Ladder, Limits, Player, Players, Progression
from upcard.blackjack.sessions.progressions import Line, first_bet, next_bet
from upcard.blackjack.sim.layout import Game, Shoes, Table
from upcard.blackjack.sim.rounds import play_round
from upcard.blackjack.sim.shuffling import move_on, shuffle
from upcard.kernels.jit import at, bare_kernel, inline

Floats = NDArray[np.float64]

# In first bets.
_DOUBLE_AND_INSURANCE = 1.5


@bare_kernel
def play_sessions(
    game: Game,
    shoes: Shoes,
    table: Table,
    limits: Limits,
    payouts: Floats,
    ladder: Ladder,
    players: Players,
    lines: Floats,
    finished: Players,
) -> bool:
    """Play until `finished` is full, and say whether it is. `payouts` are in ticks for a cent.

    The first call only seats the players. For a user's own system, each later call plays one round
    at each table, for the bet that the player's `wanted` has been set to. A bet of 0 is to leave.
    """
    if limits.begun == 0:
        for lane in range(len(players)):
            _begin(shoes, limits, players[lane], lines[lane], lane, len(finished))
        return False
    while True:
        playing = False
        for lane in range(len(players)):
            player = players[at(lane)]
            if player.session < 0:
                continue
            if player.wanted > 0:
                _play(game, shoes, table, limits, payouts, player, lane)
            player.end = _end(limits, player)
            if player.end != End.NOT_YET:
                finished[player.session] = player
                _begin(shoes, limits, player, lines[lane], lane, len(finished))
            elif limits.progression != Progression.OWN:
                player.wanted = next_bet(limits, ladder, player, lines[at(lane)])
            playing |= player.session >= 0
        if not playing or limits.progression == Progression.OWN:
            return not playing


@inline
def _begin(
    shoes: Shoes, limits: Limits, player: Player, line: Line, lane: int, sessions: int
) -> None:
    if limits.begun == sessions:
        player.session = -1
        return
    player.session, player.rounds, player.bank = limits.begun, 0, limits.bank
    player.bet = player.net = player.wagered = player.largest = 0.0
    player.short_wagered = player.short_net = 0.0
    player.wanted = first_bet(limits, player, line)
    limits.begun += 1
    shuffle(shoes, lane)


@inline
def _play(
    game: Game,
    shoes: Shoes,
    table: Table,
    limits: Limits,
    payouts: Floats,
    player: Player,
    lane: int,
) -> None:
    cents = player.bank / limits.ticks_a_cent
    bet = np.floor(min(player.wanted, limits.most, cents) / limits.coin) * limits.coin
    spare = player.bank / (bet * limits.ticks_a_cent) - 1
    # A round is played faster with no bank to watch, and only a pair can need more than this.
    has_enough = (spare >= _DOUBLE_AND_INSURANCE) & _is_no_pair(shoes, lane)
    table.seats[0].spare = np.inf if has_enough else spare
    play_round(game, shoes, table, lane)
    move_on(shoes, lane, table.end)
    player.bet, player.net = bet, bet * payouts[table.seats[0].result]
    player.bank += player.net
    player.rounds += 1
    player.wagered += bet
    player.largest = max(player.largest, bet)
    is_short = spare < limits.most_added
    player.short_wagered += is_short * bet
    player.short_net += is_short * player.net


@inline
def _is_no_pair(shoes: Shoes, lane: int) -> bool:
    """Whether the next two cards have been drawn already, and differ."""
    first = at(shoes.next[at(lane)])
    second = first + at(1)
    return bool((second < shoes.ready[at(lane)]) & (shoes.cards[first] != shoes.cards[second]))


@inline
def _end(limits: Limits, player: Player) -> int:
    if player.wanted == 0:
        return End.WALKED_AWAY.value
    if player.bank < limits.base * limits.ticks_a_cent:
        return End.BROKE.value
    if player.bank >= limits.stop_above:
        return End.STOP_WIN.value
    if player.bank <= limits.stop_below:
        return End.STOP_LOSS.value
    return End.TIME.value if player.rounds == limits.rounds else End.NOT_YET.value
