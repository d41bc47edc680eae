"""What a seat can work out for certain from the cards that have been played."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.engine.cards import Card, strength, suit_of
from bot.engine.game import View
from bot.engine.moves import Move
from bot.engine.tricks import Plays, duty, leading


def playing_order(view: View[Any]) -> list[int]:
    """Returns the seats from the eldest round to the dealer."""
    return [(view.dealer + step) % view.players for step in range(1, view.players + 1)]


def history(view: View[Any]) -> Iterator[tuple[Plays, tuple[int, Card]]]:
    """Yields every card played, after the cards that lay on the table at the time."""
    for plays in (*(trick.plays for trick in view.tricks), view.trick):
        for at, played in enumerate(plays):
            yield plays[:at], played


def ruled_out(view: View[Any], unseen: Sequence[Card]) -> list[set[Card]]:
    """Returns for each seat, the cards that it would have had to play instead of one that it did."""
    barred: list[set[Card]] = [set() for _ in range(view.players)]
    must_trump, must_beat = view.rules.must_trump, view.rules.must_beat
    for before, (seat, card) in history(view):
        if before and seat != view.seat and (must_beat or suit_of(card) != suit_of(before[0][1])):
            barred[seat].update(
                other
                for other in unseen
                if card not in duty((card, other), before, view.trumps, must_trump, must_beat).cards
            )
    return barred


def equal_cards(view: View[Any], unseen: Sequence[Card]) -> list[list[Move]]:
    """Groups the legal cards of a suit with nothing left between them: it cannot matter which is played."""
    rivals = [*unseen, leading(view.trick, view.trumps)[1]] if view.trick else unseen
    groups: dict[tuple[str, int], list[Move]] = {}
    for move in view.legal:
        card = move.cards[0]
        above = sum(suit_of(rival) == suit_of(card) and strength(rival) > strength(card) for rival in rivals)
        groups.setdefault((suit_of(card), above), []).append(move)
    return list(groups.values())
