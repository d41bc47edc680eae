"""A whole game of any kind: its deals, its totals and its log. Every change gives a new match."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from bot.engine.cards import Hand, sorted_hand
from bot.engine.game import Deal, DealResult, Game, Standing, View
from bot.engine.house_rules import HouseRules
from bot.engine.moves import Fault, IllegalMove, Move, play

# No seat makes this many moves in one deal, so decision ids of different deals never meet.
_MOVES_A_DEAL = 100


class DealLog(NamedTuple):
    hands: tuple[Hand, ...]
    stock: Hand
    moves: tuple[tuple[int, Move], ...] = ()


class Match(NamedTuple):
    game: Game[Any, Any]
    rules: HouseRules
    first_dealer: int
    totals: tuple[int, ...]
    results: tuple[DealResult, ...] = ()
    log: tuple[DealLog, ...] = ()
    deal: Deal | None = None
    """This is the deal in hand. It stays here, completed, until the next one starts."""
    previous: Deal | None = None

    @classmethod
    def new(cls, game: Game[Any, Any], rules: HouseRules, players: int, first_dealer: int) -> "Match":
        return cls(game, rules, first_dealer, (game.starting_total(rules),) * players)

    @property
    def players(self) -> int:
        return len(self.totals)

    @property
    def deal_number(self) -> int:
        return len(self.log)

    @property
    def finished(self) -> bool:
        return self.game.is_over(self.rules, self.totals, self.results)

    @property
    def awaits_deal(self) -> bool:
        return len(self.results) == len(self.log) and not self.finished

    @property
    def pack(self) -> Hand:
        return self.game.pack(self.rules, self.players)

    @property
    def next_hand_size(self) -> int:
        return self.game.hand_size(self.rules, self.players, len(self.log) + 1)

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.finished:
            return ()
        best = min(self.totals) if self.game.lowest_wins else max(self.totals)
        return tuple(seat for seat, total in enumerate(self.totals) if total == best)

    def start_deal(self, hands: Sequence[Hand], stock: Hand) -> "Match":
        """Trusts its cards: records are checked as they are read."""
        dealer = (self.first_dealer + len(self.log)) % self.players
        held = tuple(sorted_hand(hand) for hand in hands)
        deal = self.game.deal(self.rules, dealer, held, stock, self.results)
        return self._replace(log=(*self.log, DealLog(tuple(hands), stock)), deal=deal, previous=self.deal)

    def replay(
        self, hands: Sequence[Hand], stock: Hand, moves: Iterable[tuple[int, Move]]
    ) -> Iterator["Match"]:
        """Yields the match as its next deal starts, and after each of that deal's moves."""
        match = self.start_deal(hands, stock)
        yield match
        for seat, move in moves:
            yield (match := match.apply(seat, move))

    def before_deal(self, number: int) -> "Match":
        """Deals count from 1."""
        results, log = self.results[: number - 1], self.log[: number - 1]
        return Match(*self[:3], self.running_totals()[len(results)], results, log)

    def with_completed(self, deal: DealLog, result: DealResult) -> "Match":
        """Takes a deal's result on trust, instead of playing it. It leaves no deal in hand to view."""
        totals, results, log = _added(self.totals, result), (*self.results, result), (*self.log, deal)
        return Match(self.game, self.rules, self.first_dealer, totals, results, log)

    def with_result(self, result: DealResult) -> "Match":
        """Adds a deal whose cards are not known, so nothing can replay it."""
        return self.with_completed(DealLog((), ()), result)

    def to_move(self) -> tuple[int, ...]:
        return self.deal.to_move() if self.deal else ()

    def decision(self, seat: int) -> int:
        """Names a seat's next decision. It changes when that seat moves, and not when others do."""
        made = [mover for mover, _ in self.log[-1].moves].count(seat) if self.log else 0
        return len(self.log) * _MOVES_A_DEAL + made

    def legal(self, seat: int) -> Sequence[Move]:
        """Lists a seat's moves as a referee would, so it may name a card that the seat cannot see."""
        return self.deal.legal(seat) if self.deal and seat in self.deal.to_move() else ()

    def forced(self) -> tuple[int, Move] | None:
        """Returns the move that everyone at the table knows to be the only one."""
        seats = self.to_move()
        move = self.deal.forced() if self.deal and len(seats) == 1 else None
        return (seats[0], move) if move else None

    def moves_ahead(self, seat: int) -> tuple[Move, ...]:
        """Returns what a seat may pick before its turn. A last card plays itself, and may be unseen."""
        deal = self.deal
        if deal is None or deal.play is None:
            return self.game.calls_ahead(deal, seat) if deal else ()
        has_a_choice = seat in deal.play.seats and len(deal.play.hands[seat]) > 1
        return tuple(map(play, deal.play.duty_of(seat).cards)) if has_a_choice else ()

    def may_revise(self, seat: int) -> bool:
        return self.deal is not None and seat in self.deal.revisable()

    def revise(self, seat: int, move: Move) -> "Match":
        """Replays the deal as if the seat had made this move instead of its secret one."""
        if not self.may_revise(seat):
            raise IllegalMove(Fault.WRONG_PHASE)
        hands, stock, moves = self.log[-1]
        before = self._replace(log=self.log[:-1], deal=self.previous)
        *_, match = before.replay(hands, stock, [(by, move if by == seat else made) for by, made in moves])
        return match

    def apply(self, seat: int, move: Move) -> "Match":
        game, rules, first_dealer, totals, results, log, deal, previous = self
        if deal is None or len(results) == len(log):
            raise IllegalMove(Fault.NO_DEAL)
        if seat not in deal.to_move():
            raise IllegalMove(Fault.NOT_YOUR_TURN)
        deal = deal.apply(seat, move)
        hands, stock, moves = log[-1]
        log = (*log[:-1], DealLog(hands, stock, (*moves, (seat, move))))
        if result := deal.result():
            results, totals = (*results, result), _added(totals, result)
        return Match(game, rules, first_dealer, totals, results, log, deal, previous)

    def view(self, seat: int | None) -> View[Any]:
        if self.deal is None:
            raise IllegalMove(Fault.NO_DEAL)
        before = self.previous
        last_trick = before.play.tricks[-1] if before and before.play else None
        standing = Standing(self.deal_number, self.totals, self.results, last_trick)
        return self.deal.view(seat, standing)

    def running_totals(self) -> list[tuple[int, ...]]:
        """Returns the totals before the first deal and after each completed one."""
        rows = [(self.game.starting_total(self.rules),) * self.players]
        for result in self.results:
            rows.append(_added(rows[-1], result))
        return rows


def _added(totals: tuple[int, ...], result: DealResult) -> tuple[int, ...]:
    return tuple(total + score for total, score in zip(totals, result.scores, strict=True))
