"""Imagines deals that fit what a seat has seen, each weighted by how well it explains the others' moves."""

from itertools import combinations
from math import perm
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from bot.engine.cards import PACK_32, Card
from bot.engine.tricks import Plays, leading
from bot.games.raub.computer import habits, heuristics
from bot.games.raub.computer.masks import BIT, Counts, Flags, Masks, Reals, count, mask, of_ranks, suit
from bot.games.raub.rules import HAND_SIZE
from bot.games.raub.scoring import Role
from bot.games.raub.view import RaubView

_CARDS = np.array(sorted(BIT.values()), np.uint32)
_ALL_HANDS = np.array([sum(hand) for hand in combinations(sorted(BIT.values()), HAND_SIZE)], np.uint32)
_KINGS = of_ranks("K")

# People stray from our habits, so no choice of theirs rules a hand out.
_ODD_CALL = 0.02
_ODD_EXCHANGE = 0.02
_KEEPS_KINGS = 0.15
_ODD_CARD = 0.2
# This is not zero, so that there is a move to make even if no sample fits.
_ILLEGAL = 1e-12

# Hands are drawn for each seat alone, and sets that share a card are dropped, so more seats take more tries.
_TRIES_A_WORLD = {1: 1, 2: 3, 3: 12, 4: 40}


class RaubWorlds(NamedTuple):
    hands: Masks
    """These are the cards held now, by seat and then by world."""
    stock: Masks
    """Row n has the top n cards of each world's stock."""
    weights: Reals

    @property
    def effective(self) -> float:
        """Returns how many equally likely worlds would tell as much."""
        return float(self.weights.sum() ** 2 / np.square(self.weights).sum())


def sample(view: RaubView, rng: Generator, number: int) -> RaubWorlds:
    """Imagines at most `number` worlds."""
    hidden = [seat for seat in range(view.players) if seat != view.seat or not view.hand]
    played = [mask(_played(view, seat)) & ~mask(view.turned) for seat in range(view.players)]
    seen = mask((*view.hand, *view.discards, *view.turned)) | np.bitwise_or.reduce(played)
    dealt = _dealt_hands(view, {seat: played[seat] for seat in hidden}, seen, rng, number)
    number = dealt.shape[1]

    stock, sizes = _shuffled(~(seen | np.bitwise_or.reduce(dealt)), ~seen, rng)
    hands = np.tile(mask(view.hand), (view.players, number))
    each, drawn = np.arange(number), np.zeros(number, np.intp)
    for seat, hand in zip(hidden, dealt, strict=True):
        hand = hand & ~_given_up(view, seat, hand, played[seat]) | played[seat]
        top = stock[drawn, each]
        drawn += HAND_SIZE - count(hand)
        hands[seat] = _after_robbing(view, seat, hand | stock[drawn, each] ^ top, played[seat])

    weights = _chance_of_draws(view, sizes)
    if view.trick or view.tricks:
        weights *= _chance_of_plays(view, hands)
    for seat in hidden:
        hands[seat] &= ~mask(_played(view, seat))
    depth = 0 if view.trick or view.tricks else view.stock_size
    stock = stock[drawn + np.arange(depth + 1)[:, None], each] ^ stock[drawn, each]
    likely = weights > weights.max() * 1e-4
    return RaubWorlds(hands[:, likely], stock[:, likely], weights[likely])


def _tricks(view: RaubView) -> list[Plays]:
    return [*(trick.plays for trick in view.tricks), view.trick]


def _played(view: RaubView, seat: int) -> list[Card]:
    return [card for plays in _tricks(view) for player, card in plays if player == seat]


def _trumps(view: RaubView) -> Masks:
    return suit(mask(view.turned[-1:]))


def _dealt_hands(view: RaubView, played: dict[int, Masks], seen: Masks, rng: Generator, number: int) -> Masks:
    """Draws the four cards that each hidden seat began with."""
    tries = number * _TRIES_A_WORLD[len(played)]
    options = []
    for seat, cards in played.items():
        hands = _ALL_HANDS[_ALL_HANDS & (seen & ~cards) == 0]
        exchanged = view.exchanged[seat] or 0
        hands = hands[(count(cards & ~hands) <= exchanged) & (count(hands & ~cards) >= exchanged)]
        chances = _chance_of_calls(view, seat, hands) * _chance_of_exchange(view, seat, hands, cards)
        options.append((hands, chances))
    while True:
        dealt = np.array([_draw(hands, chances, rng, tries) for hands, chances in options])
        apart = count(np.bitwise_or.reduce(dealt)) == HAND_SIZE * len(options)
        if apart.any():
            return dealt[:, np.flatnonzero(apart)[:number]]
        # The seats all act as if they held the same few cards, so believe them less.
        options = [(hands, np.sqrt(chances)) for hands, chances in options]


def _draw(hands: Masks, chances: Reals, rng: Generator, number: int) -> Masks:
    """Draws at even steps through the chances, which is quicker and steadier than independent draws."""
    ends = np.cumsum(chances)
    places = (np.arange(number) + rng.random()) * (ends[-1] / number)
    return rng.permutation(hands[np.searchsorted(ends[:-1], places)])


def _shuffled(left: Masks, unseen: Masks, rng: Generator) -> tuple[Masks, Counts]:
    """Shuffles each world's cards. Returns piles whose row n has the first n, and how many each world has."""
    cards = _CARDS[_CARDS & unseen != 0]
    orders = rng.permuted(np.tile(cards, (len(left), 1)), axis=1)
    sizes = count(left).astype(np.intp)
    piles = np.zeros((len(left), len(cards) + 1), np.uint32)
    piles[:, 1:][np.arange(len(cards)) < sizes[:, None]] = orders[orders & left[:, None] != 0]
    return np.cumsum(piles, axis=1, dtype=np.uint32).T, sizes


def _given_up(view: RaubView, seat: int, hands: Masks, played: Masks) -> Masks:
    return habits.cheapest_few(hands & ~played, _trumps(view), np.array([view.exchanged[seat] or 0]))


def _after_robbing(view: RaubView, seat: int, hands: Masks, played: Masks) -> Masks:
    if not any(event.kind == "discard" and event.seat == seat for event in view.events):
        return hands
    return hands ^ habits.cheapest(hands & ~played, _trumps(view)) | mask(view.turned)


def _chance_of_calls(view: RaubView, seat: int, hands: Masks) -> Reals:
    chances = np.ones(len(hands))
    opposed = False
    for event in view.events:
        if event.seat == seat and event.card and event.kind in ("accept", "pass", "follow", "fold"):
            gone = heuristics.out_of_deal(view)[: view.turned.index(event.card) + 1]
            worth = habits.worth(hands, suit(mask([event.card])), mask(gone))
            if event.kind in ("accept", "pass"):
                needed = heuristics.WORTH_TO_ACCEPT[view.players]
            else:
                needed = (
                    0 if _had_to_follow(view, seat, opposed) else heuristics.WORTH_TO_FOLLOW[view.players]
                )
            if needed:
                margins = (np.arange(100 * HAND_SIZE) - needed) / habits.DOUBT
                goes_in = _ODD_CALL + (1 - 2 * _ODD_CALL) / (1 + np.exp(-margins))
                chances *= (goes_in if event.kind in ("accept", "follow") else 1 - goes_in)[worth]
        opposed |= event.kind == "follow"
    return chances


def _had_to_follow(view: RaubView, seat: int, opposed: bool) -> bool:
    declarer = view.roles.index(Role.DECLARER)
    alone = not opposed and (seat + 1) % view.players == declarer
    return alone and (view.rules.last_must_follow or heuristics.goes_out_unopposed(view, declarer))


def _chance_of_exchange(view: RaubView, seat: int, hands: Masks, played: Masks) -> Reals:
    """Returns the chance of asking for that many cards, and of drawing the played ones not dealt."""
    number = view.exchanged[seat]
    if number is None:
        return np.ones(1)
    spare = habits.spare(hands, _trumps(view))
    exchanges = [event for event in view.events if event.kind == "exchange"]
    later = exchanges[[event.seat for event in exchanges].index(seat) + 1 :]
    emptied_stock = not view.stock_size and not any(event.number for event in later)

    def explains(cards: Masks) -> Flags:
        return (
            (count(cards & ~played) >= number)
            if emptied_stock
            else ((count(cards) == number) & (cards & played == 0))
        )

    habit = _ODD_EXCHANGE + explains(spare) + _KEEPS_KINGS * explains(spare & ~_KINGS)
    draws = [perm(number, shown) / _pile(view) ** shown for shown in range(HAND_SIZE + 1)]
    chances: Reals = habit * np.take(draws, count(played & ~hands))
    return chances


def _pile(view: RaubView) -> int:
    """Counts the cards that were neither dealt, turned nor drawn by this seat."""
    assert view.seat is not None
    return len(PACK_32) - HAND_SIZE * view.players - len(view.turned) - (view.exchanged[view.seat] or 0)


def _chance_of_draws(view: RaubView, sizes: Counts) -> Reals:
    """Makes up for `_chance_of_exchange`, which draws each card as if from the whole pile."""
    pile = _pile(view)
    return np.take([pile**shown / perm(pile, shown) for shown in range(pile + 1)], pile - sizes)


def _chance_of_plays(view: RaubView, hands: Masks) -> Reals:
    """`hands` are as play began. A card that a hand could not have played is what shows a void."""
    chances = np.ones(hands.shape[1])
    trumps, gone = _trumps(view), mask(heuristics.out_of_deal(view))
    playing = view.players - view.roles.count(Role.FOLDED)
    for plays in _tricks(view):
        for place, (seat, card) in enumerate(plays):
            if seat == view.seat:
                continue
            cards = hands[seat] & ~gone
            if place:
                led = mask([plays[0][1]])
                beat = habits.beating(mask([leading(plays[:place], view.trumps)[1]]), trumps)
                cards = habits.playable(cards, led, beat, trumps, view.rules.must_beat)
                usual = habits.answer(cards, led, beat, np.array([place == playing - 1]))
            else:
                usual = habits.lead(cards, trumps, gone)
            chance = (1 - _ODD_CARD) * (usual == BIT[card]) + _ODD_CARD / count(cards)
            chances *= np.where(cards & BIT[card], chance, _ILLEGAL)
        gone = gone | mask(card for _, card in plays)
    return chances
