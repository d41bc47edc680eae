"""Plays imagined deals to their end, all at once, after each of the moves to be compared."""

from collections.abc import Sequence

import numpy as np

from bot.engine.knowledge import playing_order
from bot.engine.moves import Move
from bot.games.raub.computer import habits, heuristics
from bot.games.raub.computer.cardplay import CardPlay, Player
from bot.games.raub.computer.masks import Counts, Flags, Masks, Reals, count, either, mask, only, suit
from bot.games.raub.computer.worlds import RaubWorlds
from bot.games.raub.rules import HAND_SIZE
from bot.games.raub.scoring import Role, score
from bot.games.raub.view import Phase, RaubView

_NOBODY = -1
_MOST_TURNED = 3


class Playout:
    """Arrays end in one entry for each move in each world; those about players begin with the seat."""

    def __init__(
        self, view: RaubView, worlds: RaubWorlds, moves: Sequence[Move], whims: Reals, player: Player | None
    ) -> None:
        """`whims`, by seat and world, is added to the worth of a hand when its holder judges it.

        `player` picks the seat's later cards. Without one it keeps to the habits, as the others do.
        """
        self.view, self.player, self.seat = view, player, view.to_move[0]
        number = len(worlds.weights)
        size = number * len(moves)
        self.stock = worlds.stock
        self.world = np.tile(np.arange(number), len(moves))
        self.whims = np.tile(whims, len(moves))
        self.hands = np.tile(worlds.hands, len(moves))
        self.cards = np.repeat([mask(move.cards)[0] for move in moves], number)
        self.says_yes = np.repeat(
            [move.verb in ("raub", "accept", "turn", "follow") for move in moves], number
        )

        self.drawn = np.zeros(size, np.intp)
        self.trumps = np.repeat(suit(mask(view.turned[-1:])), size)
        self.gone = np.repeat(mask(heuristics.out_of_deal(view)), size)
        self.robbed = np.full(size, view.robbed or view.muss)
        declared = Role.DECLARER in view.roles
        self.declarer = np.full(size, view.roles.index(Role.DECLARER) if declared else _NOBODY)
        self.playing = np.repeat([[role in (Role.DECLARER, Role.FOLLOWER)] for role in view.roles], size, 1)
        self.drew = np.repeat([[number or 0] for number in view.exchanged], size, 1)

    def finish(self) -> tuple[Counts, Flags]:
        """Returns the scores, and whether the deal was thrown in."""
        phase = self.view.phase
        if Role.DECLARER not in self.view.roles:
            self._find_declarer()
        if None in self.view.roles:
            self._follow_or_fold()
        self.hands = only(self.hands, self.playing)
        if phase is not Phase.PLAY:
            self._exchange()
        state = (self.hands, self.trumps, self.gone, self.robbed, self.declarer, self.playing, self.drew)
        self.taken = CardPlay(self.view, self.player, *state).finish(self.cards)
        return self._scores(), self.declarer == _NOBODY

    def _draw(self, number: Counts) -> Masks:
        top = self.stock[self.drawn, self.world]
        self.drawn = self.drawn + number
        cards: Masks = self.stock[self.drawn, self.world] ^ top
        return cards

    def _worth(self) -> Reals:
        return habits.worth(self.hands, self.trumps, self.gone) + self.whims

    def _find_declarer(self) -> None:
        view, seats = self.view, playing_order(self.view)
        if view.phase is Phase.TURN_OR_REFA:
            asking = self.says_yes
        else:
            self.declarer[self.says_yes] = self.seat
            if view.phase is Phase.RAUB:
                self.robbed = self.says_yes
                self.gone = only(self.gone, ~self.robbed)
            waiting = seats if view.phase is Phase.RAUB else seats[seats.index(self.seat) + 1 :]
            asking = self._ask(waiting, ~self.says_yes)
        for _ in range(len(view.turned), _MOST_TURNED):
            card = self._draw(asking.astype(np.intp))
            self.trumps = either(suit(card), self.trumps)
            self.gone |= card
            asking = self._ask(seats, asking)
        self.playing = self.declarer == np.arange(view.players)[:, None]

    def _ask(self, seats: list[int], asking: Flags) -> Flags:
        """Returns where they all passed."""
        accepts = self._worth() >= heuristics.WORTH_TO_ACCEPT[self.view.players]
        for seat in seats:
            self.declarer[asking & accepts[seat]] = seat
            asking = asking & ~accepts[seat]
        return asking

    def _follow_or_fold(self) -> None:
        view, players = self.view, self.view.players
        good_enough = np.maximum(self._worth(), 0) >= heuristics.WORTH_TO_FOLLOW[players]
        rivals = self.playing.sum(axis=0)
        # This goes twice round the table, as each deal starts asking after its own declarer.
        for place in range(1, 2 * players - 1):
            seat, declarer_if_last = place % players, (place + 1) % players
            if view.roles[seat] is not None:
                continue
            follows = good_enough[seat]
            if view.phase is Phase.FOLLOW and seat == self.seat:
                follows = self.says_yes
            elif view.rules.last_must_follow or heuristics.goes_out_unopposed(view, declarer_if_last):
                follows = follows | (rivals == 1) & (self.declarer == declarer_if_last)
            follows = follows & (self.declarer >= max(0, place - players + 1)) & (self.declarer < place)
            self.playing[seat] |= follows
            rivals += follows

    def _exchange(self) -> None:
        view = self.view
        for seat in playing_order(view):
            if view.exchanged[seat] is not None or view.roles[seat] is Role.FOLDED:
                continue
            if view.phase is Phase.EXCHANGE and seat == self.seat:
                given = self.cards
            else:
                given = habits.spare(self.hands[seat], self.trumps)
                left = view.stock_size - self.drawn
                if left.min() < HAND_SIZE:
                    given = habits.cheapest_few(given, self.trumps, left)
            self.drew[seat] = count(given)
            self.hands[seat] ^= given | self._draw(self.drew[seat])

    def _scores(self) -> Counts:
        view = self.view
        table = [
            score(role, tricks, muss=view.muss, doubled=heuristics.counts_double(view))
            for role in (Role.FOLDED, Role.FOLLOWER, Role.DECLARER)
            for tricks in range(HAND_SIZE + 1)
        ]
        roles = self.playing.astype(np.intp) + (self.declarer == np.arange(view.players)[:, None])
        scores: Counts = np.take(table, roles * (HAND_SIZE + 1) + self.taken)
        return scores
