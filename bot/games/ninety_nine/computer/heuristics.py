"""These rules of thumb keep the hand's likely tricks close to the bid, and shed the cards that are in doubt.

`easy` plays by them, and the other levels count a freak hand by them. They never offer a premium.
"""

import math
import random
from collections.abc import Sequence
from functools import cache
from itertools import combinations

from bot.engine.cards import SUITS, Card, Hand, strength, suit_of
from bot.engine.moves import Move
from bot.engine.tricks import beats, leading
from bot.games.ninety_nine.computer.knowledge import unplayed_cards
from bot.games.ninety_nine.rules import BID_CARDS, bid_of
from bot.games.ninety_nine.view import NinetyNineView

_MISCOUNTS = (-1.0, 0.0, 0.0, 1.0)
_LAPSE_CHANCE = 0.3

# The log odds that a card takes a trick are a base, plus what the cards around it in its suit add. Those are
# the others' above it, the others' below it, and the hand's own below it.
_TRUMP = (2.8, -2.4, 0.3, 0.8)
_PLAIN = (-1.2, -1.1, 1.05, -0.25)
_WITHOUT_TRUMPS = (-0.3, -1.2, 0.85, -0.15)
_RUFF_HOLDS = 0.9
# A trick on offer is surer than one that a card may take later, so it plays as if it needed this much more.
_EAGERNESS = 0.5
# Where one trick more or less breaks the bid, this trick counts for that many later ones.
_URGENCY = 2
_DOUBT_COSTS = 1.2


def easy(view: NinetyNineView, rng: random.Random) -> Move:
    """Plays by rule, but often miscounts its hand, and sometimes plays any card."""
    if view.bidding:
        return _bid(view, rng.choice(_MISCOUNTS))
    return rng.choice(view.legal) if rng.random() < _LAPSE_CHANCE else by_rule(view)


def by_rule(view: NinetyNineView) -> Move:
    return _bid(view, 0) if view.bidding else _card(view)


def likely_tricks(view: NinetyNineView) -> float:
    """Counts the whole hand, before any card is laid aside."""
    rivals = unplayed_cards(view)
    return sum(_chance(view, card, view.hand, rivals) for card in view.hand)


def _bid(view: NinetyNineView, miscount: float) -> Move:
    rivals = unplayed_cards(view)
    suits = [[card for card in view.hand if suit_of(card) == suit] for suit in SUITS]

    @cache
    def worth(kept: Hand) -> tuple[float, float]:
        chances = [_chance(view, card, kept, rivals) for card in kept]
        return sum(chances), sum(map(_doubt, chances))

    def square_miss(aside: Hand) -> float:
        worths = [worth(tuple([card for card in suit if card not in aside])) for suit in suits]
        tricks, doubts = (sum(column) for column in zip(*worths, strict=True))
        return float((tricks + miscount - bid_of(aside)) ** 2 + doubts)

    return Move("bid", min(combinations(sorted(view.hand), BID_CARDS), key=square_miss))


def _card(view: NinetyNineView) -> Move:
    assert view.seat is not None
    rivals = unplayed_cards(view)
    chances = {card: _chance(view, card, view.hand, rivals) for card in view.hand}
    wanted = (view.aim(view.seat) or 0) - view.taken[view.seat]
    short = wanted + _EAGERNESS - sum(chances.values())

    def cost(move: Move) -> float:
        now, later = _chance_now(view, move.cards[0], rivals), chances[move.cards[0]]
        if wanted == 0:
            return _URGENCY * now - later
        # It needs every trick, or its bid is lost and leaves a point for each to play for.
        if not 0 < wanted < view.tricks_left:
            return later - _URGENCY * now
        return (short - now + later) ** 2 + _DOUBT_COSTS * (_doubt(now) - _doubt(later))

    return min(view.legal, key=cost)


def _chance(view: NinetyNineView, card: Card, hand: Hand, rivals: Sequence[Card]) -> float:
    """Guesses how likely the card is to take some trick of the deal."""
    base, *weights = _TRUMP if suit_of(card) == view.trumps else _PLAIN if view.trumps else _WITHOUT_TRUMPS
    counts = (*_around(card, rivals), _around(card, hand)[1])
    # Nothing stops the best trump, nor without trumps the best of a suit when one has the first lead.
    if not counts[0] and (suit_of(card) == view.trumps or (not view.trumps and _will_lead(view))):
        return 1
    return _from_odds(base + sum(weight * count**0.5 for weight, count in zip(weights, counts, strict=True)))


def _will_lead(view: NinetyNineView) -> bool:
    return view.bidding and view.seat == (view.dealer + 1) % view.players


def _chance_now(view: NinetyNineView, card: Card, rivals: Sequence[Card]) -> float:
    if view.trick and not beats(card, leading(view.trick, view.trumps)[1], view.trumps):
        return 0
    to_play = view.players - 1 - len(view.trick)
    if not to_play:
        return 1
    if view.trick and suit_of(card) != suit_of(view.trick[0][1]):
        return _RUFF_HOLDS
    return _from_odds(4.8 - 2 * math.sqrt(_around(card, rivals)[0]) - to_play)


def _around(card: Card, cards: Sequence[Card]) -> tuple[int, int]:
    """Counts how many of these are above it in its suit, and how many below."""
    gaps = [strength(other) - strength(card) for other in cards if suit_of(other) == suit_of(card)]
    return sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)


def _from_odds(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def _doubt(chance: float) -> float:
    return chance * (1 - chance)
