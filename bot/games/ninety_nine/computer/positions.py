"""Plays many deals of Ninety-Nine in step, and scores them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from bot.engine.cards import Card, Suit, suit_of
from bot.engine.search.positions import Array, TrickPositions, card_numbers
from bot.games.ninety_nine.rules import BONUSES, PACKS, SUIT_VALUES, TRICKS, NinetyNineRules, is_made

_RULES = NinetyNineRules()


def mask(cards: Iterable[Card], trumps: Suit | None) -> np.uint64:
    return np.uint64(sum(1 << card_numbers(trumps)[card] for card in cards))


def bids_of(aside: Array, trumps: Suit | None) -> Array:
    bids = np.zeros(aside.shape, np.int8)
    for suit, value in SUIT_VALUES.items():
        of_suit = mask((card for card in PACKS[4] if suit_of(card) == suit), trumps)
        bids += value * np.bitwise_count(aside & of_suit).astype(np.int8)
    return bids


@dataclass(kw_only=True)
class NinetyNinePositions(TrickPositions[NinetyNineRules]):
    aside: Array
    """The rows go by seat, and not by playing order as the hands do."""
    premiums: Array
    """Each seat's row has what its premium is worth, or 0."""

    @classmethod
    def after_bids(
        cls, trumps: Suit | None, eldest: int, hands: Array, aside: Array, premiums: Array
    ) -> Self:
        """The arrays are by seat. A premium shows its three cards, but never the hand."""
        players, count = hands.shape
        order = np.roll(np.arange(players), -eldest)
        hidden = mask(PACKS[players], trumps) ^ (aside * (premiums > 0)).sum(axis=0)
        play = TrickPositions.start(_RULES, trumps is not None, hands[order], hidden)
        play.tricks_left, play.bids = TRICKS[players], bids_of(aside, trumps)[order]
        play.seats = order[:, None].repeat(count, axis=1)
        return cls(**vars(play), aside=aside, premiums=premiums)

    def live(self) -> Array:
        """Returns the cards that may still be played, as far as the player to move knows."""
        live: Array = self.hidden & ~self.aside[self.seats[self.turn], np.arange(self.count)]
        return live

    def made(self) -> Array:
        return self.by_seat(np.asarray(is_made(self.bids, self.taken)))  # type: ignore[arg-type]

    def scores(self) -> Array:
        made = self.made()
        won, lost = self.premiums * made, self.premiums * ~made
        points: Array = self.by_seat(self.taken) + made * np.take(BONUSES, made.sum(axis=0))
        points += won + lost.sum(axis=0) - lost
        return points

    def leads(self) -> Array:
        """Returns each seat's points, less the average of the others'."""
        scores = self.scores()
        leads: Array = (self.players * scores - scores.sum(axis=0)) / (self.players - 1)
        return leads
