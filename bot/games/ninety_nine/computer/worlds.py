"""Imagines deals of the hidden cards that fit what a seat has seen, the others' secret bids included.

Each is weighted by how well the cards laid aside suit their hands, and by how well it explains the play.
"""

from typing import NamedTuple

import numpy as np

from bot.engine.cards import Card
from bot.engine.knowledge import history, playing_order
from bot.engine.search.positions import BIT, Array, card_numbers
from bot.engine.search.sampling import deal_unseen, thin
from bot.games.ninety_nine.computer.knowledge import unseen_cards
from bot.games.ninety_nine.computer.policy import fitted
from bot.games.ninety_nine.computer.positions import NinetyNinePositions, mask
from bot.games.ninety_nine.rules import BID_CARDS, TRICKS
from bot.games.ninety_nine.view import NinetyNineView

_DEALS_FOR_A_WORLD = 16
_REPLAYS_FOR_A_WORLD = 3
_CARDS_READ = 12
"""About this many of the latest cards count as evidence. Earlier ones count only for what they prove."""
_BID_SLACK = 3.5
"""A bid that is worth this many points less is taken to be e times rarer."""
_SOUND_BID = 4.0
"""Any bid of at least this value is taken to be as likely as the next."""
_TRUST = 0.4
"""People are less predictable than the networks, so their odds are raised to this power."""
_ODD_CARD_CHANCE = 0.1


class NinetyNineWorlds(NamedTuple):
    positions: NinetyNinePositions
    """During the bidding, the seat's own hand is still whole."""
    weights: Array


def imagine(view: NinetyNineView, count: int, rng: np.random.Generator) -> NinetyNineWorlds:
    hands, aside, weights = _deal(view, count * _DEALS_FOR_A_WORLD, rng)
    order = playing_order(view)
    for player, seat in enumerate(order):
        if seat != view.seat:
            values = fitted().bids(hands[seat], aside[seat], view.trumps, view.players, player)[:, 0]
            weights *= np.exp(np.minimum(values, _SOUND_BID) / _BID_SLACK)
    kept, weights = thin(weights, count * (_REPLAYS_FOR_A_WORLD if view.tricks else 1), rng)

    premiums = np.zeros((view.players, len(kept)), np.intp)
    if view.premium:
        premiums[view.premium.seat] = view.premium.worth
    hands, aside = hands.take(kept, axis=1), aside.take(kept, axis=1)
    positions = NinetyNinePositions.after_bids(view.trumps, order[0], hands, aside, premiums)
    kept, weights = thin(weights * _replay(view, positions), count, rng)
    return NinetyNineWorlds(positions.pick(kept), weights)


def _deal(view: NinetyNineView, count: int, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """Returns the hands as play began and the cards laid aside, both by seat, and each deal's weight."""
    shown, unseen = _shown(view), unseen_cards(view)
    room = [0 if seat == view.seat else TRICKS[view.players] - len(cards) for seat, cards in enumerate(shown)]
    hands, weights = deal_unseen(view, unseen, room, count, rng)

    bits = np.tile(BIT[[card_numbers(view.trumps)[card] for card in unseen]], (count, 1))
    left_over = bits[bits & hands.sum(axis=0)[:, None] == 0].reshape(count, -1)
    piles = iter(rng.permuted(left_over, axis=1).T.reshape(-1, BID_CARDS, count).sum(axis=1))
    aside = np.zeros_like(hands)
    for seat, cards in enumerate(view.aside):
        hands[seat] |= mask(shown[seat], view.trumps)
        aside[seat] = mask(cards, view.trumps) if cards or seat == view.seat else next(piles)
    return hands, aside, weights


def _shown(view: NinetyNineView) -> list[list[Card]]:
    """Lists the cards that each seat is known to have begun the play with."""
    shown = [[card for _, (by, card) in history(view) if by == seat] for seat in range(view.players)]
    shown[view.seat or 0] += view.hand
    if view.premium and view.premium.seat != view.seat:
        shown[view.premium.seat] += view.revealed
    return shown


def _replay(view: NinetyNineView, positions: NinetyNinePositions) -> Array:
    """Plays the deal so far in every world, and gives the likelihood of the others' latest cards."""
    weights = np.ones(positions.count)
    played = [(seat, card_numbers(view.trumps)[card]) for _, (seat, card) in history(view)]
    for at, (seat, number) in enumerate(played):
        if seat != view.seat and at >= len(played) - _CARDS_READ:
            plays = fitted().plays(positions)
            weights *= _ODD_CARD_CHANCE + np.exp(_TRUST * plays.log_odds[plays.cards.numbers == number])
        positions.play(np.full(positions.count, number))
    return weights
