"""Plays imagined deals on after each of the moves to be compared, with the network moving for everyone."""

from collections.abc import Sequence

import numpy as np

from bot.engine.knowledge import playing_order
from bot.engine.moves import Move
from bot.engine.search.positions import card_numbers
from bot.games.ninety_nine.computer.policy import fitted
from bot.games.ninety_nine.computer.positions import NinetyNinePositions, mask
from bot.games.ninety_nine.computer.worlds import NinetyNineWorlds
from bot.games.ninety_nine.rules import PREMIUMS
from bot.games.ninety_nine.view import NinetyNineView


def played_out(view: NinetyNineView, worlds: NinetyNineWorlds, moves: Sequence[Move]) -> NinetyNinePositions:
    """The result has every world after the first move, then every world after the second, and so on."""
    count = worlds.positions.count
    positions = worlds.positions.pick(np.tile(np.arange(count), len(moves)))
    if view.bidding:
        hands, aside, premiums = positions.by_seat(positions.hands), positions.aside, positions.premiums
        aside[view.seat] = np.repeat([mask(move.cards, view.trumps) for move in moves], count)
        hands[view.seat] ^= aside[view.seat]
        premiums[view.seat] = np.repeat([PREMIUMS.get(move.verb, 0) for move in moves], count)
        positions = NinetyNinePositions.after_bids(
            view.trumps, playing_order(view)[0], hands, aside, premiums
        )
    else:
        positions.play(np.repeat([card_numbers(view.trumps)[move.cards[0]] for move in moves], count))
    while positions.tricks_left > 1:
        plays = fitted().plays(positions)
        positions.play(plays.cards.numbers.take(plays.best()))
    positions.play_last_trick()
    return positions
