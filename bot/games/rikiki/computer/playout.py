"""Plays imagined deals on after each of the moves to be compared, with the networks moving for everyone."""

from collections.abc import Sequence

import numpy as np

from bot.engine.knowledge import playing_order
from bot.engine.moves import Move
from bot.engine.search.positions import Array, card_numbers
from bot.games.rikiki.computer.policy import fitted
from bot.games.rikiki.computer.positions import RikikiPositions
from bot.games.rikiki.computer.worlds import RikikiWorlds
from bot.games.rikiki.view import RikikiView


def _number_of(view: RikikiView, move: Move) -> int:
    return card_numbers(view.trumps)[move.cards[0]] if move.number is None else move.number


def after(view: RikikiView, worlds: RikikiWorlds, moves: Sequence[Move]) -> RikikiPositions:
    """The result has every world after the first move, then every world after the second, and so on."""
    count = worlds.positions.count
    positions = worlds.positions.pick(np.tile(np.arange(count), len(moves)))
    numbers = np.repeat([_number_of(view, move) for move in moves], count)
    if not view.bidding:
        positions.play(numbers)
        return positions
    for player, seat in enumerate(playing_order(view)):
        if seat == view.seat:
            positions.bids[player] = numbers
        elif view.bids[seat] is None:
            positions.bids[player] = fitted().bids(positions, player).log_odds.argmax(axis=1)
    return positions


def value(positions: RikikiPositions, seat: int, tricks_left: int) -> Array:
    """Returns what the network expects the seat to score, on its turn with that many tricks left."""
    values = np.zeros(positions.count, np.float32)
    while positions.tricks_left >= tricks_left:
        is_asked = positions.seats[positions.turn] == seat
        values = np.where(is_asked, _play_a_card(positions), values)
    return values


def play_out(positions: RikikiPositions) -> Array:
    """Gives the scores, by seat."""
    while positions.tricks_left > 1:
        _play_a_card(positions)
    positions.play_last_trick()
    return positions.scores()


def _play_a_card(positions: RikikiPositions) -> Array:
    """Gives the positions' values to those who moved."""
    plays = fitted().plays(positions)
    positions.play(plays.cards.numbers.take(plays.best()))
    return plays.values
