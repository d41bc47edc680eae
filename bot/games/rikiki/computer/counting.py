"""Works out what a card is worth by now, to a player who remembers the cards that have gone."""

from bot.engine.cards import Card, Hand, Suit, strength, suit_of
from bot.engine.knowledge import history
from bot.games.rikiki.computer.knowledge import unseen_cards
from bot.games.rikiki.view import RikikiView


def heights(view: RikikiView, cards: Hand) -> dict[Card, float]:
    """Returns the share of its suit's unseen cards that each beats, or 0 if nobody else can lead the suit."""
    rivals = _by_suit(unseen_cards(view))
    return {card: _height(card, rivals) for card in cards}


def chances_if_led(view: RikikiView, cards: Hand) -> dict[Card, float]:
    """Guesses how likely each card is to take the trick."""
    unseen = unseen_cards(view)
    rivals, voids = _by_suit(unseen), _voids(view)

    def lacks(seat: int, suit: Suit | None) -> float:
        return (
            1.0 if (seat, suit) in voids else (1 - len(rivals.get(suit, ())) / len(unseen)) ** len(view.hand)
        )

    chances = dict.fromkeys(cards, 1.0)
    for card in cards:
        suit, height = suit_of(card), _height(card, rivals)
        for seat in range(view.players):
            if seat != view.seat:
                void, cannot_ruff = (
                    lacks(seat, suit),
                    1.0 if suit == view.trumps else lacks(seat, view.trumps),
                )
                chances[card] *= void * cannot_ruff + (1 - void) * height
    return chances


def _by_suit(cards: list[Card]) -> dict[Suit | None, list[int]]:
    strengths: dict[Suit | None, list[int]] = {}
    for card in cards:
        strengths.setdefault(suit_of(card), []).append(strength(card))
    return strengths


def _height(card: Card, rivals: dict[Suit | None, list[int]]) -> float:
    of_suit = rivals.get(suit_of(card))
    return sum(rival < strength(card) for rival in of_suit) / len(of_suit) if of_suit else 0.0


def _voids(view: RikikiView) -> set[tuple[int, Suit | None]]:
    """Pairs each seat with each suit that it has shown to be out of."""
    voids: set[tuple[int, Suit | None]] = set()
    for before, (seat, card) in history(view):
        if before and suit_of(card) != (led := suit_of(before[0][1])):
            voids.add((seat, led))
            if view.rules.must_trump and suit_of(card) != view.trumps:
                voids.add((seat, view.trumps))
    return voids
