"""`easy` plays by rules of thumb: it counts its likely tricks, wins until the bid is made, and then ducks."""

import random

from bot.engine.cards import Card, Hand, strength, suit_of
from bot.engine.knowledge import playing_order
from bot.engine.moves import Move, play
from bot.engine.tricks import beats, leading
from bot.games.rikiki.computer.counting import chances_if_led, heights
from bot.games.rikiki.computer.knowledge import unseen_cards
from bot.games.rikiki.rules import bid
from bot.games.rikiki.view import RikikiView

_MISCOUNTS = (-0.8, 0.0, 0.0, 0.8)
_LAPSE_CHANCE = 0.3
# A trick is easier to take than to get rid of, so a doubtful one is left out of the bid.
_CAUTION = 0.1
# Trumps that fall short of the tricks wanted by no more than this are counted on to bring them.
_NEARLY = 0.2


def easy(view: RikikiView, rng: random.Random) -> Move:
    """Plays by rule, but often miscounts its hand, and sometimes plays as if it had not bid."""
    if view.bidding:
        miscount = rng.choice(_MISCOUNTS) * min(1, view.hand_size / 3)
        return _nearest_bid(view, _likely_tricks(view) + miscount)
    if rng.random() < _LAPSE_CHANCE:
        return play(rng.choice((_to_win, _to_lose))(view, _playable(view)))
    return by_rule(view)


def by_rule(view: RikikiView) -> Move:
    if view.bidding:
        return _nearest_bid(view, _likely_tricks(view))
    assert view.seat is not None
    wanted = (view.bids[view.seat] or 0) - view.taken[view.seat]
    if wanted > 0 and (spare := _spare(view, wanted)):
        return play(_to_lose(view, spare))
    # Under Oh Hell's scoring a lost bid leaves only tricks to play for.
    wants_tricks = wanted > 0 or (wanted < 0 and view.rules.scoring == "oh_hell")
    return play((_to_win if wants_tricks else _to_lose)(view, _playable(view)))


def _playable(view: RikikiView) -> Hand:
    return tuple(move.cards[0] for move in view.legal)


def _spare(view: RikikiView, wanted: int) -> Hand:
    """Returns the cards to shed now, if the best trumps can be kept to take the tricks that are wanted."""
    trumps = [card for card in view.hand if suit_of(card) == view.trumps]
    if len(trumps) < wanted:
        return ()
    cards = tuple(card for card in _playable(view) if card not in trumps[:wanted])
    if not view.trick:
        return cards
    chances = _chances(view)
    is_covered = sum(chances[card] for card in trumps) >= wanted - _NEARLY
    return tuple(_split(view, cards)[1]) if is_covered else ()


def _nearest_bid(view: RikikiView, tricks: float) -> Move:
    numbers = [move.number or 0 for move in view.legal]
    at_least = int(f"A{view.trumps}" in view.hand)
    return bid(min(numbers, key=lambda number: (number < at_least, abs(number - tricks))))


def _likely_tricks(view: RikikiView) -> float:
    if view.forehead:
        return _forehead_chance(view)
    tricks = sum(_chances(view).values())
    # Without trumps, many a long suit never gets the lead it needs.
    return tricks - _CAUTION if view.trumps else 0.78 * tricks


def _forehead_chance(view: RikikiView) -> float:
    """Returns the share of the unseen cards that would take the trick."""
    order, unseen = playing_order(view), unseen_cards(view)
    tricks = (tuple((seat, view.foreheads[seat] or own) for seat in order) for own in unseen)
    return sum(leading(plays, view.trumps)[0] == view.seat for plays in tricks) / len(unseen)


def _chances(view: RikikiView) -> dict[Card, float]:
    """Guesses how likely each card in the hand is to take a trick."""
    unseen, size, others = unseen_cards(view), len(view.hand), view.players - 1
    dealt = min(1.0, others * size / len(unseen))
    # The longer the hands, the less often a higher card falls on the same trick.
    meets_trump, meets_plain = size**-0.7, size**-0.35
    leads = view.seat == playing_order(view)[0]
    gets_led = 1.0 if leads else 1 - 0.8**size

    chances: dict[Card, float] = {}
    for suit in dict.fromkeys(map(suit_of, view.hand)):
        rivals = [strength(card) for card in unseen if suit_of(card) == suit]
        each_holds = len(rivals) * dealt / others
        void = (1 - len(rivals) / len(unseen)) ** size
        held = [card for card in view.hand if suit_of(card) == suit]
        for turn, card in enumerate(held):
            higher = sum(rival > strength(card) for rival in rivals)
            if suit == view.trumps:
                chance = (1 - dealt * meets_trump) ** max(0, higher - turn)
            else:
                chance = gets_led * (1 - dealt * meets_plain) ** higher
                if view.trumps:
                    ruffs = min(1.0, void * (1 + 2 * turn)) * (1 - 0.75**size)
                    chance *= (1 - ruffs) ** others
                elif turn >= each_holds:
                    chance = max(chance, 0.6 * gets_led)
            chances[card] = chance
    return chances


def _to_win(view: RikikiView, cards: Hand) -> Card:
    if not view.trick:
        chances = _chances(view)
        # Plain winners go first, while the others can still follow.
        return max(cards, key=lambda card: (suit_of(card) != view.trumps, chances[card]))
    winners, _ = _split(view, cards)
    if not winners:
        return _by_height(view, cards)[0]
    is_last = len(view.trick) == view.players - 1
    is_ruff = suit_of(winners[0]) != suit_of(view.trick[0][1])
    return (min if is_last or is_ruff else max)(winners, key=strength)


def _to_lose(view: RikikiView, cards: Hand) -> Card:
    if not view.trick:
        chances = chances_if_led(view, cards)
        return min(cards, key=lambda card: (chances[card], _rank(view, card)))
    winners, losers = _split(view, cards)
    if losers:
        return _by_height(view, tuple(losers))[-1]
    is_last = len(view.trick) == view.players - 1
    return (max if is_last else min)(winners, key=strength)


def _split(view: RikikiView, cards: Hand) -> tuple[list[Card], list[Card]]:
    """Returns the cards that would take the lead in the trick, and the rest."""
    best = leading(view.trick, view.trumps)[1]
    winners = [card for card in cards if beats(card, best, view.trumps)]
    return winners, [card for card in cards if card not in winners]


def _by_height(view: RikikiView, cards: Hand) -> list[Card]:
    """Sorts the cards from the least likely to take a later trick to the most."""
    height = heights(view, cards)
    return sorted(cards, key=lambda card: (suit_of(card) == view.trumps, height[card], strength(card)))


def _rank(view: RikikiView, card: Card) -> tuple[bool, int]:
    return suit_of(card) == view.trumps, strength(card)
