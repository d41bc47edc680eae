"""One deal of Raub: for each phase, the moves it allows and what they do."""

from itertools import combinations
from typing import NamedTuple, TypeVar

from bot.engine.cards import PACK_32, Hand, Suit, rank_of, sorted_hand, suit_of
from bot.engine.game import Standing
from bot.engine.moves import Event, Fault, IllegalMove, Move
from bot.engine.tricks import TrickPlay
from bot.games.raub.rules import HAND_SIZE, RaubFault, RaubRules
from bot.games.raub.scoring import RaubResult, Role, is_last_not_folded, scores, use_refa
from bot.games.raub.view import Phase, RaubView

T = TypeVar("T")

_VERBS = {
    Phase.RAUB: ("raub", "look"),
    Phase.ACCEPT: ("accept", "pass"),
    Phase.TURN_OR_REFA: ("turn", "refa"),
    Phase.FOLLOW: ("follow", "fold"),
    Phase.EXCHANGE: ("exchange",),
    Phase.DISCARD: ("discard",),
    Phase.PLAY: ("play",),
}


def _with(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


class RaubDeal(NamedTuple):
    rules: RaubRules
    dealer: int
    hands: tuple[Hand, ...]
    """These hold the cards until play starts. From then on, `play` has them."""
    stock: Hand
    stock_size: int
    """This is the stock's size by the rules. A record may list fewer cards."""
    refas: int
    turn: int
    roles: tuple[Role | None, ...]
    exchanged: tuple[int | None, ...]
    discards: tuple[Hand, ...]
    phase: Phase = Phase.RAUB
    turned: Hand = ()
    passed: tuple[int, ...] = ()
    muss: bool = False
    robbed: bool = False
    doubled: bool = False
    play: TrickPlay | None = None
    events: tuple[Event, ...] = ()

    @classmethod
    def start(
        cls, rules: RaubRules, dealer: int, hands: tuple[Hand, ...], stock: Hand, refas: int
    ) -> "RaubDeal":
        players = len(hands)
        nobody = (None,) * players
        size = len(PACK_32) - HAND_SIZE * players
        deal = cls(
            rules, dealer, hands, stock, size, refas, dealer, nobody, nobody, ((),) * players
        )._turn_up()
        if rank_of(deal.turned[0]) != "7":
            return deal
        roles = _with((Role.FOLLOWER,) * players, dealer, Role.DECLARER)
        return (
            deal._replace(muss=True, roles=roles)._saw(Event("muss", dealer, is_move=False))._next_exchange()
        )

    @property
    def trumps(self) -> Suit | None:
        return suit_of(self.turned[-1]) if Role.DECLARER in self.roles else None

    def to_move(self) -> tuple[int, ...]:
        return () if self.phase is Phase.OVER else (self.turn,)

    def legal(self, seat: int) -> tuple[Move, ...]:
        if self.play:
            return self.play.legal()
        hand = sorted(self.hands[seat])
        if self.phase is Phase.EXCHANGE:
            counts = range(min(HAND_SIZE, self.stock_size) + 1)
            return tuple(Move("exchange", cards) for count in counts for cards in combinations(hand, count))
        if self.phase is Phase.DISCARD:
            return tuple(Move("discard", (card,)) for card in hand)
        if only := self.forced():
            return (only,)
        return tuple(Move(verb) for verb in _VERBS[self.phase])

    def forced(self) -> Move | None:
        if self.play:
            return self.play.forced()
        if self.phase is Phase.EXCHANGE and not self.stock_size:
            return Move("exchange")
        if self._must_look():
            return Move("look")
        return Move("follow") if self._must_follow() else None

    def revisable(self) -> tuple[int, ...]:
        return ()

    def apply(self, seat: int, move: Move) -> "RaubDeal":
        if move.verb not in _VERBS[self.phase] or move.number is not None:
            raise IllegalMove(Fault.WRONG_PHASE)
        if self.play:
            play, events = self.play.apply(move)
            phase = Phase.OVER if play.over else Phase.PLAY
            return self._replace(play=play, turn=play.turn, phase=phase, events=self.events + events)
        if move.verb == "exchange":
            return self._exchange(seat, move.cards)
        if move.verb == "discard" and len(move.cards) == 1:
            swapped = self._swap(seat, move.cards, self.turned[:1])
            return swapped._saw(Event("discard", seat, self.turned[0]))._start_play()
        if move.cards or move.verb == "discard":
            raise IllegalMove(Fault.WRONG_PHASE)
        return self._saw(Event(move.verb, seat, self.turned[-1]))._say(seat, move.verb)

    def result(self) -> RaubResult | None:
        if self.phase is not Phase.OVER:
            return None
        tricks = self._taken()
        points = scores(self.roles, tricks, muss=self.muss, doubled=self.doubled)
        return RaubResult(
            self.dealer, tricks, points, self.roles, self.muss, self.robbed, self.doubled, self.refas
        )

    def view(self, seat: int | None, standing: Standing) -> RaubView:
        play = self.play
        blind = seat == self.dealer and self.phase is Phase.RAUB
        my_turn = seat in self.to_move()
        return RaubView(
            game="raub",
            rules=self.rules,
            standing=standing,
            seat=seat,
            dealer=self.dealer,
            hand=() if seat is None or blind else (play or self).hands[seat],
            trumps=self.trumps,
            to_move=self.to_move(),
            legal=self.legal(self.turn) if my_turn else (),
            duty=play.duty() if play and my_turn else None,
            trick=play.current if play else (),
            tricks=play.tricks if play else (),
            taken=self._taken(),
            events=self.events,
            phase=self.phase,
            turned=self.turned,
            passed=self.passed,
            roles=self.roles,
            exchanged=self.exchanged,
            stock_size=self.stock_size,
            muss=self.muss,
            robbed=self.robbed,
            doubled=self.doubled,
            refas=self.refas,
            discards=() if seat is None else self.discards[seat],
        )

    def _say(self, seat: int, verb: str) -> "RaubDeal":
        match verb:
            case "raub" if self._must_look():
                raise IllegalMove(RaubFault.CANNOT_ROB)
            case "raub" | "accept":
                return self._declare(seat, robbed=verb == "raub")
            case "look":
                return self._ask_round()
            case "pass":
                return self._pass(seat)
            case "turn":
                return self._turn_up()._ask_round()
            case "refa":
                return self._throw_in()
            case _:
                return self._follow_or_fold(seat, Role.FOLLOWER if verb == "follow" else Role.FOLDED)

    def _must_look(self) -> bool:
        return self.phase is Phase.RAUB and not self.rules.may_rob(self.turned[0])

    def _ask_round(self) -> "RaubDeal":
        return self._replace(phase=Phase.ACCEPT, turn=self._after(self.dealer), passed=())

    def _pass(self, seat: int) -> "RaubDeal":
        deal = self._replace(passed=(*self.passed, seat))
        if seat != self.dealer:
            return deal._replace(turn=self._after(seat))
        if len(self.turned) == 1:
            return deal._turn_up()._ask_round()
        return deal._replace(phase=Phase.TURN_OR_REFA) if len(self.turned) == 2 else deal._throw_in()

    def _throw_in(self) -> "RaubDeal":
        return self._replace(phase=Phase.OVER, refas=self.refas + 1)._saw(Event("thrown_in"))

    def _declare(self, seat: int, robbed: bool) -> "RaubDeal":
        doubled, refas = use_refa(self.refas)
        return self._replace(
            phase=Phase.FOLLOW,
            turn=self._after(seat),
            roles=_with(self.roles, seat, Role.DECLARER),
            robbed=robbed,
            doubled=doubled,
            refas=refas,
        )

    def _must_follow(self) -> bool:
        return self.phase is Phase.FOLLOW and self.rules.last_must_follow and is_last_not_folded(self.roles)

    def _follow_or_fold(self, seat: int, role: Role) -> "RaubDeal":
        if role is Role.FOLDED and self._must_follow():
            raise IllegalMove(RaubFault.CANNOT_FOLD)
        deal = self._replace(roles=_with(self.roles, seat, role))
        if None in deal.roles:
            return deal._replace(turn=self._after(seat))
        return deal._next_exchange() if Role.FOLLOWER in deal.roles else deal._replace(phase=Phase.OVER)

    def _exchange(self, seat: int, cards: Hand) -> "RaubDeal":
        if len(cards) > self.stock_size:
            raise IllegalMove(RaubFault.STOCK_TOO_SMALL, number=self.stock_size)
        self._check_held(seat, cards)
        deal, drawn = self._draw(len(cards))
        deal = deal._swap(seat, cards, drawn)._replace(exchanged=_with(self.exchanged, seat, len(cards)))
        return deal._saw(Event("exchange", seat, number=len(cards)))._next_exchange()

    def _next_exchange(self) -> "RaubDeal":
        for step in range(len(self.hands)):
            seat = self._after(self.dealer + step)
            if self.roles[seat] is not Role.FOLDED and self.exchanged[seat] is None:
                return self._replace(phase=Phase.EXCHANGE, turn=seat)
        if self.muss or self.robbed:
            return self._replace(phase=Phase.DISCARD, turn=self.dealer)
        return self._start_play()

    def _start_play(self) -> "RaubDeal":
        declarer = self.roles.index(Role.DECLARER)
        seats = tuple(seat for seat, role in enumerate(self.roles) if role is not Role.FOLDED)
        play = TrickPlay(self.hands, seats, self.trumps, True, self.rules.must_beat, declarer)
        return self._replace(phase=Phase.PLAY, turn=declarer, play=play)

    def _check_held(self, seat: int, cards: Hand) -> None:
        if len(set(cards) & set(self.hands[seat])) < len(cards):
            raise IllegalMove(Fault.CARD_NOT_HELD)

    def _swap(self, seat: int, given: Hand, got: Hand) -> "RaubDeal":
        self._check_held(seat, given)
        hand = sorted_hand(card for card in self.hands[seat] + got if card not in given)
        discards = sorted_hand(self.discards[seat] + given)
        return self._replace(
            hands=_with(self.hands, seat, hand), discards=_with(self.discards, seat, discards)
        )

    def _draw(self, count: int) -> tuple["RaubDeal", Hand]:
        if count > len(self.stock):
            raise IllegalMove(Fault.STOCK_NOT_RECORDED)
        return self._replace(stock=self.stock[count:], stock_size=self.stock_size - count), self.stock[:count]

    def _turn_up(self) -> "RaubDeal":
        deal, (card,) = self._draw(1)
        return deal._replace(turned=(*self.turned, card))._saw(Event("turned", card=card))

    def _taken(self) -> tuple[int, ...]:
        if self.play:
            return self.play.taken()
        credited = HAND_SIZE if self.phase is Phase.OVER else 0
        return tuple(credited if role is Role.DECLARER else 0 for role in self.roles)

    def _after(self, seat: int) -> int:
        return (seat + 1) % len(self.hands)

    def _saw(self, event: Event) -> "RaubDeal":
        return self._replace(events=(*self.events, event))
