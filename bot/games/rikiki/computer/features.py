"""Turns what a player knows into numbers for the networks. Nothing here reads another player's hand.

The weights were fitted to these exact columns: after any change, run `tools.training.rikiki`.
"""

import numpy as np

from bot.engine.search.features import COUNTS, NEEDS, Features, holdings_of, join
from bot.engine.search.positions import HIGHER, LANE, Array, lanes
from bot.games.rikiki.computer.positions import RikikiPositions

_ONE = np.float32(1)


def _dealt_share(positions: RikikiPositions) -> float:
    """Returns how much of what the player cannot see is in the others' hands, rather than in the stock."""
    unseen = int(positions.hidden[0]).bit_count() - positions.tricks_left
    return ((positions.players - 1) * positions.tricks_left - positions.turn) / unseen


def _setting(positions: RikikiPositions) -> list[Array | float]:
    rules = positions.rules
    return [
        positions.tricks_left / 6,
        2 / positions.tricks_left,
        positions.tricks_left / positions.players / 2,
        4 / positions.players,
        _dealt_share(positions),
        not positions.has_trumps,
        positions.has_trumps and not rules.must_trump,
        rules.must_beat,
        rules.scoring == "oh_hell",
        rules.scoring == "exact_only",
    ]


def _suit_setting(positions: RikikiPositions) -> list[Array | float]:
    return [np.array([positions.has_trumps, 0, 0, 0]), positions.tricks_left / 6, _dealt_share(positions)]


def for_bid(positions: RikikiPositions, player: int) -> Features:
    holdings = holdings_of(positions.hands[player], positions.hidden)
    heard = 0 if positions.rules.bidding == "secret" else player
    surplus = positions.bids[:heard].sum(axis=0) - heard * positions.tricks_left / positions.players
    is_dealer = player == positions.players - 1
    place: list[Array | float] = [player == 0, player == 1, is_dealer, player / positions.players]
    hook = positions.rules.bidding == "hook"
    return Features(
        join([holdings], [*_suit_setting(positions), player == 0, 4 / positions.players]),
        join(
            [holdings[:, 0] * positions.has_trumps],
            [*_setting(positions), *place, heard / positions.players, surplus / 2, hook],
        ),
    )


def for_play(positions: RikikiPositions) -> Features:
    turn, players, left = positions.turn, positions.players, positions.tricks_left
    hand = positions.hands[turn]
    holdings = holdings_of(hand, positions.hidden)
    needs = positions.bids - positions.taken
    wants = needs.clip(0, left).astype(np.float32)
    hungry, content = np.sign(wants), (needs == 0) * _ONE

    # Sums over players are products with these rows: everyone else, and those still to play.
    others, later = groups = np.array([np.arange(players) != turn, np.arange(players) > turn], np.float32)
    void = (lanes(positions.voids) != 0).astype(np.float32)
    ruffs = void * (positions.has_trumps * (1 - void[:, :, 0])).repeat(4).reshape(void.shape)
    hungry_voids = void * hungry.repeat(4).reshape(void.shape)
    shown = np.matmul(groups, np.stack([void, ruffs, hungry_voids]).reshape(3, players, -1)).reshape(6, -1, 4)
    is_led = lanes(positions.led) != 0
    suits = join([holdings], [*_suit_setting(positions), is_led, *shown, void[(turn + 1) % players]])

    following = turn > 0
    winner_needs = needs.take(positions.winner * positions.count + np.arange(positions.count))
    over_best = np.bitwise_count(HIGHER.take(positions.best) & positions.hidden & ~hand)
    surplus = others @ wants + wants[turn] - left
    blocks = [
        holdings[:, 0] * positions.has_trumps,
        NEEDS.take(needs[turn], axis=0),
        NEEDS.take(needs[(turn + 1) % players], axis=0),
        NEEDS.take(needs[turn - 1], axis=0),
        NEEDS.take(winner_needs, axis=0) * following,
        COUNTS.take(over_best, axis=0) * following,
    ]
    columns: list[Array | float] = [
        *_setting(positions),
        not following,
        turn == players - 1,
        (players - 1 - turn) / 3,
        positions.bids[turn] * np.float32(0.25),
        np.minimum(needs[turn], 0),
        wants[turn] / left,
        needs[turn] == left,
        needs[turn] > left,
        surplus / 2,
        surplus.clip(-1, 1),
        later @ wants / left,
        *groups @ hungry / 2,
        *groups @ content / 2,
        following and positions.has_trumps and positions.best < LANE,
        (positions.legal() & positions.beaters()) == 0,
        (positions.legal() & ~positions.beaters()) == 0,
    ]
    return Features(suits, join(blocks, columns))
