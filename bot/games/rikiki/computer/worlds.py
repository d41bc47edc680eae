"""Imagines deals that fit what a seat has seen, and weights each by how well it explains the others' bids
and latest cards."""

from typing import NamedTuple

import numpy as np

from bot.engine.knowledge import history, playing_order
from bot.engine.search.positions import Array, card_numbers
from bot.engine.search.sampling import deal_unseen, thin
from bot.games.rikiki.computer.knowledge import unseen_cards
from bot.games.rikiki.computer.policy import fitted
from bot.games.rikiki.computer.positions import RikikiPositions
from bot.games.rikiki.view import RikikiView

_DEALS_FOR_A_WORLD = 4
_CARDS_READ = 4
"""About this many of the latest cards count as evidence. Earlier ones count only for what they prove."""
_TRUST = 0.25
"""People are less predictable than the networks, so their odds are raised to this power."""
_ODD_BID_CHANCE = 0.01
_ODD_CARD_CHANCE = 0.3


class RikikiWorlds(NamedTuple):
    positions: RikikiPositions
    weights: Array


def imagine(view: RikikiView, count: int, rng: np.random.Generator) -> RikikiWorlds:
    """While the bidding lasts, bids that the seat has not heard are left at 0."""
    is_informed = any(made is not None for made in view.bids)
    hands, weights = deal_hidden(view, count * (_DEALS_FOR_A_WORLD if is_informed else 1), rng)
    positions = _as_dealt(view, hands)
    for player, seat in enumerate(playing_order(view)):
        if (made := view.bids[seat]) is not None:
            if seat != view.seat:
                weights *= _likelihood(fitted().bids(positions, player).log_odds[:, made], _ODD_BID_CHANCE)
            positions.bids[player] = made
    kept, weights = thin(weights, count, rng)
    positions = positions.pick(kept)
    return RikikiWorlds(positions, weights * _replay(view, positions))


def deal_hidden(view: RikikiView, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    room = [view.hand_size * (seat != view.seat) for seat in range(view.players)]
    for _, (seat, _) in history(view):
        room[seat] -= seat != view.seat
    return deal_unseen(view, unseen_cards(view), room, count, rng)


def _as_dealt(view: RikikiView, hands: Array) -> RikikiPositions:
    numbers = card_numbers(view.trumps)
    shown = [0] * view.players
    for seat, card in (*((view.seat or 0, card) for card in view.hand), *(move for _, move in history(view))):
        shown[seat] |= 1 << numbers[card]
    hidden = sum(1 << numbers[card] for card in view.rules.cards if card != view.turned)
    order = playing_order(view)
    hands = (hands | np.array(shown, np.uint64)[:, None])[order]
    positions = RikikiPositions.start(
        view.rules, bool(view.trumps), hands, np.full(hands.shape[1], hidden, np.uint64)
    )
    positions.tricks_left = view.hand_size
    positions.seats[:] = np.array(order)[:, None]
    return positions


def _likelihood(log_odds: Array, odd_chance: float) -> Array:
    likelihood: Array = odd_chance + np.exp(_TRUST * log_odds)
    return likelihood


def _replay(view: RikikiView, positions: RikikiPositions) -> Array:
    """Plays the deal so far at every position, and gives the likelihood of the others' latest cards."""
    numbers, weights = card_numbers(view.trumps), np.ones(positions.count)
    played = [move for _, move in history(view)]
    for at, (seat, card) in enumerate(played):
        if seat != view.seat and at >= len(played) - _CARDS_READ and positions.tricks_left > 1:
            plays = fitted().plays(positions)
            weights *= _likelihood(plays.log_odds[plays.cards.numbers == numbers[card]], _ODD_CARD_CHANCE)
        positions.play(np.full(positions.count, numbers[card]))
    return weights
