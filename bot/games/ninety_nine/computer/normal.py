"""`normal` makes the networks' first choice, with no search.

It never offers a premium, so a stand-in risks none for an absent player.
"""

from collections.abc import Iterable
from itertools import combinations

import numpy as np

from bot.engine.cards import Card, Hand
from bot.engine.knowledge import equal_cards, playing_order, ruled_out
from bot.engine.moves import Move
from bot.engine.search.positions import BIT, Array, card_numbers
from bot.engine.search.safety import keeping_the_bid, sure_tricks
from bot.engine.search.seen import log_odds_of, position_of
from bot.games.ninety_nine.computer.heuristics import by_rule, likely_tricks
from bot.games.ninety_nine.computer.knowledge import unplayed_cards
from bot.games.ninety_nine.computer.policy import fitted
from bot.games.ninety_nine.computer.positions import NinetyNinePositions, mask
from bot.games.ninety_nine.rules import BID_CARDS, PACKS, TRICKS, bid_of
from bot.games.ninety_nine.view import NinetyNineView

_FREAK_TRICKS = 8


def is_freak_hand(view: NinetyNineView) -> bool:
    """The network has seldom seen so many likely tricks and underbids them, so such a hand is counted."""
    return likely_tricks(view) >= _FREAK_TRICKS


def normal(view: NinetyNineView) -> Move:
    if view.bidding:
        return by_rule(view) if is_freak_hand(view) else _bid(view)
    seat, unplayed = view.seat or 0, unplayed_cards(view)
    # The network would lead a low card of a suit that all the others are out of, and expect to lose it.
    laid_aside = set.intersection(
        *(cards for at, cards in enumerate(ruled_out(view, unplayed)) if at != seat)
    )
    rivals = [card for card in unplayed if card not in laid_aside]
    wanted = (view.aim(seat) or 0) - view.taken[seat]
    groups = keeping_the_bid(view, equal_cards(view, unplayed), wanted, rivals)
    return groups[instinct(view, groups, laid_aside).argmax() if len(groups) > 1 else 0][0]


def instinct(view: NinetyNineView, groups: list[list[Move]], gone: Iterable[Card] = ()) -> Array:
    """Returns the log of the network's probability for each group of cards, with `gone` out of the deal."""
    return log_odds_of(view, fitted().plays(as_seen(view, gone)), groups)


def as_seen(view: NinetyNineView, gone: Iterable[Card] = ()) -> NinetyNinePositions:
    premiums, face_down = np.zeros((view.players, 1), np.intp), set(PACKS[view.players]).difference(gone)
    if view.premium:
        premiums[view.premium.seat] = view.premium.worth
        face_down -= set(view.aside[view.premium.seat])
    position = position_of(view, face_down, TRICKS[view.players], list(map(view.bid, range(view.players))))
    aside = np.array([[mask(cards, view.trumps)] for cards in view.aside])
    return NinetyNinePositions(**vars(position), aside=aside, premiums=premiums)


def _bid(view: NinetyNineView) -> Move:
    choices, numbers = list(combinations(sorted(view.hand), BID_CARDS)), card_numbers(view.trumps)
    aside = BIT[[[numbers[card] for card in cards] for cards in choices]].sum(axis=1)
    player = playing_order(view).index(view.seat or 0)
    values = fitted().bids(mask(view.hand, view.trumps) ^ aside, aside, view.trumps, view.players, player)
    ranked: list[Hand] = [choices[at] for at in np.argsort(-values[:, 0], kind="stable").tolist()]
    rivals = unplayed_cards(view)

    def can_be_made(cards: Hand) -> bool:
        kept = [card for card in view.hand if card not in cards]
        return sure_tricks(kept, rivals, view.trumps) <= bid_of(cards)

    return Move("bid", next(filter(can_be_made, ranked), ranked[0]))
