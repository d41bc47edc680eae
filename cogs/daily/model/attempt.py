"""The daily: a few deals that everyone plays from the same seat, against the same replies.

Each deal is the first of a match of its own, so nothing that a person did in one changes the next.
"""

import hmac
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from bot.engine.computer import Level, choose
from bot.engine.daily import DailyDeal
from bot.engine.game import Game, View
from bot.engine.match import Match
from bot.engine.moves import Fault, IllegalMove, Move
from bot.engine.shuffle import deal_next

SEAT = 0
"""The person always plays from this seat."""
# It needs no worker, so a busy machine can neither delay a reply nor change it.
OPPONENTS = Level.NORMAL

Moves = tuple[tuple[int, Move], ...]
Scores = tuple[int, ...]


class Daily(NamedTuple):
    game: Game[Any, Any]
    day: int
    """The day is the date's ordinal, so it is the same in every time zone."""
    deals: tuple[DailyDeal, ...]
    secret: bytes
    """It is never shown, since the day may still be to come for somebody."""

    def replay(self, index: int, moves: Moves = ()) -> Match:
        match = _dealt(self.game, self.deals[index], self._derived(f"deal/{index}"))
        for seat, move in moves:
            match = match.apply(seat, move)
        return match

    def view(self, match: Match, seat: int) -> View[Any]:
        """Marks the deal as standing alone, so that `strong` plays for its own points, as boards rank."""
        view, barred = match.view(seat), self.deals[0].barred_verbs
        legal = tuple(move for move in view.legal if move.verb not in barred)
        return replace(view, legal=legal, standing=view.standing._replace(separate_deals=len(self.deals)))

    def choice(self, match: Match, seat: int, level: Level) -> Move:
        """Returns a computer's move, which depends on the position and the secret alone."""
        seed = self._derived(f"move/{len(match.log[0].moves)}")
        return choose(self.view(match, seat), level, int.from_bytes(seed[:4]))

    def until_decision(self, match: Match) -> Match:
        """Makes every move but a choice of the person's. Where all may move, the person goes last."""
        while seats := match.to_move():
            if others := [seat for seat in seats if seat != SEAT]:
                match = match.apply(*match.forced() or (others[0], self.choice(match, others[0], OPPONENTS)))
            elif len(legal := match.legal(SEAT)) == 1:
                match = match.apply(SEAT, legal[0])
            else:
                break
        return match

    def _derived(self, label: str) -> bytes:
        return hmac.digest(self.secret, label.encode(), "sha256")


# Everyone's every tap starts from one of the same few shuffles.
@lru_cache(maxsize=64)
def _dealt(game: Game[Any, Any], deal: DailyDeal, secret: bytes) -> Match:
    return deal_next(Match.new(game, deal.rules, deal.players, deal.dealer), secret)


def par(daily: Daily, index: int) -> int:
    """Returns what `strong` scores in that deal from the person's seat. It is slow, so a worker runs it."""
    match = daily.until_decision(daily.replay(index))
    while not match.results:
        match = daily.until_decision(match.apply(SEAT, daily.choice(match, SEAT, Level.STRONG)))
    return match.results[0].scores[SEAT]


class Attempt(NamedTuple):
    """Describes one person's play of a daily. It rests only at a choice of theirs, or at the end."""

    daily: Daily
    log: tuple[Moves, ...]
    """Each deal that has begun has its moves here, the computers' too, so an upgrade changes no past move."""
    results: tuple[Scores, ...]
    """Every seat's score in each completed deal is kept, so that a tap replays only the deal in hand."""
    match: Match
    """This is the deal in hand, or the last."""

    @classmethod
    def begin(cls, daily: Daily) -> "Attempt":
        return _played_on(daily, (), (), daily.replay(0))

    @classmethod
    def resume(cls, daily: Daily, log: Sequence[Moves], results: Sequence[Scores]) -> "Attempt":
        return cls(daily, tuple(log), tuple(results), daily.replay(len(log) - 1, log[-1]))

    @property
    def decision(self) -> int:
        """Names the person's next decision."""
        return sum(map(len, self.log))

    @property
    def scores(self) -> Scores:
        """Returns the person's score in each completed deal."""
        return tuple(scores[SEAT] for scores in self.results)

    @property
    def finished(self) -> bool:
        return len(self.results) == len(self.daily.deals)

    @property
    def view(self) -> View[Any]:
        """Returns what the person knows of the deal in hand, and the moves that the daily allows them."""
        return self.daily.view(self.match, SEAT)

    def deal(self, index: int) -> Match:
        return self.daily.replay(index, self.log[index])

    def shown(self, view: View[Any], index: int) -> View[Any]:
        """Returns a view of that deal for the screen: numbered as the daily's, and with its points so far."""
        done = self.results[: index + len(view.standing.results)]
        totals = tuple(sum(scores[seat] for scores in done) for seat in range(view.players))
        standing = view.standing._replace(
            deal_number=index + 1, totals=totals, separate_deals=len(self.daily.deals)
        )
        return replace(view, standing=standing)

    def choices(self, index: int) -> Iterator[tuple[View[Any], Move]]:
        """Yields the choices that the person made in that deal, each with the view that they had."""
        match = self.daily.replay(index)
        for seat, move in self.log[index]:
            if seat == SEAT and len(match.legal(SEAT)) > 1:
                yield self.daily.view(match, SEAT), move
            match = match.apply(seat, move)

    def apply(self, move: Move) -> "Attempt":
        if move.verb in self.daily.deals[0].barred_verbs:
            raise IllegalMove(Fault.WRONG_PHASE)
        return _played_on(self.daily, self.log[:-1], self.results, self.match.apply(SEAT, move))


def _played_on(daily: Daily, done: tuple[Moves, ...], results: tuple[Scores, ...], match: Match) -> Attempt:
    match = daily.until_decision(match)
    log = (*done, match.log[0].moves)
    results += tuple(result.scores for result in match.results)
    if match.results and len(log) < len(daily.deals):
        return _played_on(daily, log, results, daily.replay(len(log)))
    return Attempt(daily, log, results, match)
