"""What a seat can work out for certain from its view."""

from collections.abc import Iterator

from bot.games.cards import Card, suit_of
from bot.games.rikiki.view import RikikiView
from bot.games.tricks import Plays, duty


def playing_order(view: RikikiView) -> list[int]:
    """The seats from the eldest round to the dealer."""
    return [(view.dealer + step) % view.players for step in range(1, view.players + 1)]


def unseen_cards(view: RikikiView) -> list[Card]:
    seen = {*view.hand, *view.foreheads, view.turned, *(card for _, (_, card) in history(view))}
    return [card for card in view.rules.cards if card not in seen]


def history(view: RikikiView) -> Iterator[tuple[Plays, tuple[int, Card]]]:
    """Every card played, after the cards that lay on the table at the time."""
    for plays in (*(trick.plays for trick in view.tricks), view.trick):
        for at, played in enumerate(plays):
            yield plays[:at], played


def ruled_out(view: RikikiView) -> list[set[Card]]:
    """For each seat, the cards that it would have had to play instead of one that it did."""
    barred: list[set[Card]] = [set() for _ in range(view.players)]
    unseen, must_trump, must_beat = unseen_cards(view), view.rules.must_trump, view.rules.must_beat
    for before, (seat, card) in history(view):
        if before and seat != view.seat and (must_beat or suit_of(card) != suit_of(before[0][1])):
            barred[seat].update(
                other
                for other in unseen
                if card not in duty((card, other), before, view.trumps, must_trump, must_beat).cards
            )
    return barred
