"""Turns what a player knows into numbers for the networks. Nothing here reads another's hand or secret bid.

The weights were fitted to these exact columns: after any change, fit them again with
`tools.training.ninety_nine`.
"""

import numpy as np

from bot.engine.search.features import COUNTS, NEEDS, Features, holdings_of, join
from bot.engine.search.positions import HIGHER, LANE, Array, lanes
from bot.games.ninety_nine.computer.positions import NinetyNinePositions

_BIDS = np.eye(10, dtype=np.float32)


def for_bid(kept: Array, live: Array, bids: Array, has_trumps: bool, players: int, player: int) -> Features:
    """`player` counts from the eldest."""
    holdings = holdings_of(kept, live)
    return Features(
        join([holdings], [np.array([has_trumps, 0, 0, 0]), not has_trumps, players - 3]),
        join(
            [_BIDS.take(bids, axis=0)],
            [bids - np.float32(3), not has_trumps, players - 3, player == 0, player == players - 1],
        ),
    )


def for_play(positions: NinetyNinePositions, live: Array) -> Features:
    turn, players, left, count = positions.turn, positions.players, positions.tricks_left, positions.count
    hand, has_trumps = positions.hands[turn], positions.has_trumps
    holdings = holdings_of(hand, live)
    void = (lanes(positions.voids) != 0).astype(np.float32)
    behind, others = void[turn + 1 :].sum(axis=0), void.sum(axis=0) - void[turn]
    is_led = lanes(positions.led) != 0
    setting = [not has_trumps, players - 3, left / 6]
    suits = join([holdings], [np.array([has_trumps, 0, 0, 0]), *setting, is_led, behind, others])

    need, following = positions.bids[turn] - positions.taken[turn], turn > 0
    each = np.arange(count)
    premiums = positions.premiums[positions.seats, each] / np.float32(30)
    target = premiums.argmax(axis=0)
    is_hunted = (premiums[target, each] > 0) & (target != turn)
    target_needs = (positions.bids - positions.taken)[target, each] * is_hunted
    over_best = np.bitwise_count(HIGHER.take(positions.best) & live & ~hand)
    blocks = [
        holdings[:, 0] * has_trumps,
        NEEDS.take(need, axis=0),
        NEEDS.take(target_needs, axis=0) * is_hunted[:, None],
        COUNTS.take(over_best, axis=0) * following,
    ]
    columns: list[Array | float] = [
        *setting,
        2 / left,
        not following,
        turn == players - 1,
        (players - 1 - turn) / 3,
        positions.bids[turn] / 4,
        np.minimum(need, 0),
        need.clip(0, left) / left,
        need == left,
        need > left,
        positions.taken[(turn + 1) % players] / 3,
        positions.taken[turn - 1] / 3,
        following and positions.taken[positions.winner, each] / 3,
        following and has_trumps and positions.best < LANE,
        (positions.legal() & positions.beaters()) == 0,
        (positions.legal() & ~positions.beaters()) == 0,
        premiums[turn],
        premiums.sum(axis=0) * is_hunted,
        is_hunted & (target > turn),
        is_hunted & (target == (turn + 1) % players),
        following and is_hunted & (target == positions.winner),
        target_needs == left,
        target_needs > left,
    ]
    return Features(suits, join(blocks, columns))
