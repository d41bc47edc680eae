"""`normal` makes the networks' first choice, with no search."""

import numpy as np

from bot.engine.knowledge import equal_cards, playing_order
from bot.engine.moves import Move
from bot.engine.search.positions import Array
from bot.engine.search.safety import keeping_the_bid, sure_tricks
from bot.engine.search.seen import log_odds_of, position_of
from bot.games.rikiki.computer import forehead
from bot.games.rikiki.computer.knowledge import unseen_cards
from bot.games.rikiki.computer.policy import fitted
from bot.games.rikiki.computer.positions import RikikiPositions
from bot.games.rikiki.view import RikikiView


def normal(view: RikikiView) -> Move:
    if view.forehead:
        return forehead.best_bid(view)
    seat, rivals = view.seat or 0, unseen_cards(view)
    if view.bidding:
        least = sure_tricks(view.hand, rivals, view.trumps)
        groups = [[move] for move in view.legal if (move.number or 0) >= least] or equal_moves(view)
    else:
        wanted = (view.bids[seat] or 0) - view.taken[seat]
        groups = keeping_the_bid(view, equal_cards(view, rivals), wanted, rivals)
    return groups[instinct(view, groups).argmax() if len(groups) > 1 else 0][0]


def equal_moves(view: RikikiView) -> list[list[Move]]:
    if view.bidding:
        return [[move] for move in view.legal]
    return equal_cards(view, unseen_cards(view))


def instinct(view: RikikiView, groups: list[list[Move]]) -> Array:
    """Returns the log of the network's probability for each group of moves."""
    position = as_seen(view)
    if not view.bidding:
        return log_odds_of(view, fitted().plays(position), groups)
    log_odds = fitted().bids(position, playing_order(view).index(view.seat or 0)).log_odds[0]
    return np.array([log_odds[move.number] for (move,) in groups])


def as_seen(view: RikikiView) -> RikikiPositions:
    face_down = [card for card in view.rules.cards if card != view.turned]
    return RikikiPositions(**vars(position_of(view, face_down, view.hand_size, view.bids)))
