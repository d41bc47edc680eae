"""Finishes a play-out with the robber's discard and the tricks."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bot.engine.knowledge import history
from bot.engine.tricks import leading
from bot.games.raub.computer import habits
from bot.games.raub.computer.masks import Counts, Flags, Masks, count, either, mask, only, suit
from bot.games.raub.computer.policy import CardChoice, Seats
from bot.games.raub.rules import HAND_SIZE
from bot.games.raub.view import Phase, RaubView

Player = Callable[[CardChoice], Masks]


@dataclass
class CardPlay:
    """`player` picks the cards of the view's seat. The others keep to the habits; without one, all do."""

    view: RaubView
    player: Player | None
    hands: Masks
    trumps: Masks
    gone: Masks
    robbed: Flags
    declarer: Counts
    playing: Flags
    drew: Counts

    def __post_init__(self) -> None:
        view, size = self.view, len(self.trumps)
        self._seat = view.seat or 0
        self._each = np.arange(size)
        self._taken = np.repeat([[tricks] for tricks in view.taken], size, 1)
        self._voids = np.zeros_like(self.hands)
        self._best, self._ahead = np.zeros_like(self.trumps), np.full(size, -1)
        for before, (seat, card) in history(view):
            self.gone |= mask([card])
            if before:
                self._voids[seat] |= self._denied(mask([card]), mask([before[0][1]]))

    def finish(self, first: Masks) -> Counts:
        """Returns the tricks taken, by seat. `first` is the seat's card, if the view has it choosing one."""
        view, leader = self.view, self.declarer
        if view.phase is not Phase.PLAY:
            self._rob(first)
        for number in range(len(view.tricks), HAND_SIZE):
            if view.phase is Phase.PLAY and number == len(view.tricks):
                self._finish_trick(first)
            else:
                self._trick(leader)
            leader = self._ahead
            self._taken += leader == np.arange(view.players)[:, None]
        return self._taken

    def _rob(self, first: Masks) -> None:
        view = self.view
        hand = self.hands[view.dealer]
        given = first if view.phase is Phase.DISCARD else habits.cheapest(hand, self.trumps)
        if view.phase is not Phase.DISCARD and view.dealer == self._seat:
            given = self._own(given, hand, self.robbed, discarding=True)
        hand ^= only(given | mask(view.turned[:1]), self.robbed)

    def _trick(self, leader: Counts) -> None:
        players = self.view.players
        order = (np.arange(-1, 2 * players) % players)[leader + 1 + np.arange(players)[:, None]]
        hand = self.hands.take(order[0] * len(leader) + self._each)
        self._best, self._ahead = np.zeros_like(hand), np.full(len(hand), -1)
        led = self._own(habits.lead(hand, self.trumps, self.gone), hand, leader == self._seat)
        self._best, self._ahead = led, leader
        self.gone |= led
        self._answer(order[1:], led)

    def _finish_trick(self, card: Masks) -> None:
        """Plays the trick on the table, from this seat's card on."""
        view = self.view
        later = [(self._seat + step) % view.players for step in range(1, view.players)]
        led, self._best, self._ahead = card, card, np.full(len(card), self._seat)
        if view.trick:
            later = later[: later.index(view.trick[0][0])]
            led = mask([view.trick[0][1]])
            seat, best = leading(view.trick, view.trumps)
            self._best = either(card & habits.beating(mask([best]), self.trumps), mask([best]))
            self._ahead[self._best != card] = seat
            self._voids[self._seat] |= self._denied(card, led)
        self.gone |= card
        self._answer(np.array(later, np.intp)[:, None].repeat(len(card), axis=1), led)

    def _answer(self, order: Counts, led: Masks) -> None:
        """Plays from each row of seats in turn."""
        places = order * len(self._each) + self._each
        hands = self.hands.take(places)
        for at, seats in enumerate(order):
            beat = habits.beating(self._best, self.trumps)
            allowed = habits.playable(hands[at], led, beat, self.trumps, self.view.rules.must_beat)
            usual = habits.answer(allowed, led, beat, last=np.bitwise_or.reduce(hands[at + 1 :]) == 0)
            card = self._own(usual, allowed, seats == self._seat)
            self.gone |= card
            self._voids.reshape(-1)[places[at]] |= self._denied(card, led)
            self._best = either(card & beat, self._best)
            self._ahead = np.where(card & beat, seats, self._ahead)
        self.hands &= ~self.gone

    def _denied(self, card: Masks, led: Masks) -> Masks:
        """Returns the suits that a hand has none of, if it answers with that card."""
        owed = suit(led)
        return only(owed | self.trumps & ~suit(card), card & ~owed != 0)

    def _own(self, usual: Masks, allowed: Masks, is_own: Flags, discarding: bool = False) -> Masks:
        """Returns the usual cards, except in the deals in which `player` has a choice to make."""
        deals = np.flatnonzero(is_own & (count(allowed) > 1))
        if self.player and len(deals):
            hand = self.hands[self._seat] & ~self.gone
            turn = CardChoice(
                self.view,
                deals,
                discarding,
                hand=hand.take(deals),
                allowed=allowed.take(deals),
                trumps=self.trumps.take(deals),
                gone=self.gone.take(deals),
                best=self._best.take(deals),
                seats=self._seats(deals),
            )
            usual[deals] = self.player(turn)
        return usual

    def _seats(self, deals: Counts) -> Seats:
        view = self.view
        seats = (self._seat + np.arange(view.players)[:, None]) % view.players
        places, left = seats * len(self._each) + deals, ~self.gone.take(deals)
        held = count(self.hands.take(places) & left)
        return Seats(
            playing=self.playing.take(places),
            declares=self.declarer.take(deals) == seats,
            drew=self.drew.take(places),
            taken=self._taken.take(places),
            totals=np.take(view.standing.totals, seats).repeat(len(deals), axis=1),
            voids=self._voids.take(places),
            robbed=only(mask(view.turned[:1]) & left, self.robbed.take(deals) & (seats == view.dealer)),
            waiting=held == held[0],
            ahead=self._ahead.take(deals) == seats,
        )
