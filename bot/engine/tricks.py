"""The play of the cards, which all games share."""

from typing import NamedTuple

from bot.engine.cards import Card, Hand, Suit, strength, suit_of
from bot.engine.moves import Event, Fault, IllegalMove, Move, play

Plays = tuple[tuple[int, Card], ...]


class Trick(NamedTuple):
    plays: Plays
    winner: int


class Duty(NamedTuple):
    """Holds the cards a player may play, and the rule that bars the others, if any are barred."""

    cards: Hand
    fault: Fault | None = None
    suit: Suit | None = None


def beats(card: Card, best: Card, trumps: Suit | None) -> bool:
    if suit_of(card) == suit_of(best):
        return strength(card) > strength(best)
    return suit_of(card) == trumps


def leading(plays: Plays, trumps: Suit | None) -> tuple[int, Card]:
    """Returns the seat and the card that are winning a trick so far."""
    best = plays[0]
    for candidate in plays[1:]:
        if beats(candidate[1], best[1], trumps):
            best = candidate
    return best


def duty(hand: Hand, plays: Plays, trumps: Suit | None, must_trump: bool, must_beat: bool) -> Duty:
    if not plays:
        return Duty(hand)
    suit: Suit | None = suit_of(plays[0][1])
    fault = Fault.MUST_FOLLOW_SUIT
    cards = tuple([card for card in hand if card[1] == suit])
    if not cards and must_trump:
        suit, fault = trumps, Fault.MUST_TRUMP
        cards = tuple([card for card in hand if card[1] == trumps])
    if not cards:
        return Duty(hand)
    if must_beat:
        best = leading(plays, trumps)[1]
        winners = tuple([card for card in cards if beats(card, best, trumps)])
        if 0 < len(winners) < len(cards):
            return Duty(winners, Fault.MUST_BEAT, suit)
    return Duty(cards, fault, suit) if len(cards) < len(hand) else Duty(hand)


class TrickPlay(NamedTuple):
    hands: tuple[Hand, ...]
    seats: tuple[int, ...]
    """These seats take part, and are in seat order."""
    trumps: Suit | None
    must_trump: bool
    must_beat: bool
    turn: int
    current: Plays = ()
    tricks: tuple[Trick, ...] = ()

    @property
    def over(self) -> bool:
        return not self.hands[self.turn]

    def taken(self) -> tuple[int, ...]:
        counts = [0] * len(self.hands)
        for trick in self.tricks:
            counts[trick.winner] += 1
        return tuple(counts)

    def duty(self) -> Duty:
        return duty(self.hands[self.turn], self.current, self.trumps, self.must_trump, self.must_beat)

    def duty_of(self, seat: int) -> Duty:
        """Returns what binds a seat's next card as the trick stands. Once it has played, nothing does."""
        plays = () if seat in dict(self.current) else self.current
        return duty(self.hands[seat], plays, self.trumps, self.must_trump, self.must_beat)

    def legal(self) -> tuple[Move, ...]:
        return tuple([play(card) for card in self.duty().cards])

    def forced(self) -> Move | None:
        """Only a last card is forced: playing any other lone choice at once would give the hand away."""
        hand = self.hands[self.turn]
        return play(hand[0]) if len(hand) == 1 else None

    def apply(self, move: Move) -> tuple["TrickPlay", tuple[Event, ...]]:
        if move.verb != "play" or len(move.cards) != 1:
            raise IllegalMove(Fault.WRONG_PHASE)
        hands, seats, trumps, must_trump, must_beat, seat, current, tricks = self
        card, hand = move.cards[0], hands[seat]
        if card not in hand:
            raise IllegalMove(Fault.CARD_NOT_HELD)
        allowed = self.duty()
        if allowed.fault and card not in allowed.cards:
            raise IllegalMove(allowed.fault, allowed.suit)

        at = hand.index(card)
        hands = (*hands[:seat], hand[:at] + hand[at + 1 :], *hands[seat + 1 :])
        current = (*current, (seat, card))
        events: tuple[Event, ...] = (Event("play", seat, card),)
        if len(current) < len(seats):
            turn = seats[(seats.index(seat) + 1) % len(seats)]
        else:
            turn, best = leading(current, trumps)
            events += (Event("trick", turn, best, is_move=False),)
            current, tricks = (), (*tricks, Trick(current, turn))
        return TrickPlay(hands, seats, trumps, must_trump, must_beat, turn, current, tricks), events
