"""Turns a view into the one position that a network needs to choose a move, imagining no hidden card."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from bot.engine.cards import Card, suit_of
from bot.engine.game import View
from bot.engine.knowledge import history, playing_order
from bot.engine.moves import Move
from bot.engine.search.network import Plays
from bot.engine.search.positions import LANE, SUIT, TRUMPS, Array, TrickPositions, card_numbers
from bot.engine.tricks import leading


def position_of(
    view: View[Any], dealt_from: Iterable[Card], tricks: int, bids: Sequence[int | None]
) -> TrickPositions[Any]:
    """Only the view's seat has cards, and a bid that it has not heard is 0.

    `dealt_from` are the cards that were face down as play began, and `tricks` is how many the deal has.
    """
    numbers, order = card_numbers(view.trumps), playing_order(view)
    leader = order.index(view.tricks[-1].winner) if view.tricks else 0
    order = order[leader:] + order[:leader]
    hidden, hands, voids = sum(1 << numbers[card] for card in dealt_from), [0] * len(order), [0] * len(order)
    hands[view.seat or 0] = sum(1 << numbers[card] for card in view.hand)
    for before, (seat, card) in history(view):
        hidden ^= 1 << numbers[card]
        if before and suit_of(card) != suit_of(led := before[0][1]):
            voids[seat] |= TRUMPS << numbers[led] // LANE * LANE
            if view.trumps and view.rules.must_trump and suit_of(card) != view.trumps:
                voids[seat] |= TRUMPS

    def by_player(values: Sequence[int | None], kind: type) -> Array:
        return np.array([[values[seat] or 0] for seat in order], kind)

    winner, best = leading(view.trick, view.trumps) if view.trick else (order[0], None)
    return TrickPositions(
        view.rules,
        has_trumps=bool(view.trumps),
        tricks_left=tricks - len(view.tricks),
        hands=by_player(hands, np.uint64),
        seats=np.array(order)[:, None],
        bids=by_player(bids, np.int8),
        taken=by_player(view.taken, np.int8),
        voids=by_player(voids, np.uint64),
        hidden=np.array([hidden], np.uint64),
        led=SUIT[[numbers[view.trick[0][1]]]] if view.trick else np.zeros(1, np.uint64),
        best=np.array([numbers[best] if best else 0]),
        winner=np.array([order.index(winner)]),
        turn=len(view.trick),
    )


def log_odds_of(view: View[Any], plays: Plays, groups: Sequence[Sequence[Move]]) -> Array:
    """Returns the log of the network's probability for each group of cards, in the view's position."""
    numbers = card_numbers(view.trumps)
    log_odds = dict(zip(plays.cards.numbers.tolist(), plays.log_odds, strict=True))
    return np.array(
        [np.logaddexp.reduce([log_odds[numbers[move.cards[0]]] for move in group]) for group in groups]
    )
