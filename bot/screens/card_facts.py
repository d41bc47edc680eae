"""What a card player sees in a card, in a sentence. `out` is what the others may hold.

A fact that would speak against the advice, or just as much for the other move, is left unsaid.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from bot.engine.cards import Card, strength, suit_of
from bot.engine.game import View
from bot.engine.tricks import beats, leading
from bot.screens.wording import Wording


def higher_in_suit(card: Card, cards: Iterable[Card]) -> list[Card]:
    return [other for other in cards if beats(other, card, None)]


@dataclass
class CardFacts:
    """Says why a card is played."""

    words: Wording
    view: View[Any]
    out: Sequence[Card]
    is_last: bool
    """The card ends the trick."""
    needs: int | None = None
    """This many more tricks make an exact bid. It is None where every trick is welcome."""

    def telling(self, card: Card, other: Card | None) -> str | None:
        """Returns a fact that is not also true of the other card."""
        shared = set(self._all(other)) if other else set()
        found = (fact for fact in self._all(card, other) if fact not in shared)
        return next(found, None) or (self._contrast(card, other) if other else None)

    def _all(self, card: Card, other: Card | None = None) -> Iterator[str]:
        """Yields the weightiest first."""
        if not self.view.trick:
            return self._led(card, other)
        return self._won(card, other) if self._wins(card) else self._lost(card, other)

    def _led(self, card: Card, other: Card | None) -> Iterator[str]:
        t, hand, trumps = self.words.t, self.view.hand, self.view.trumps
        higher = higher_in_suit(card, self.out)
        if self.needs != 0 and self._is_safer(card, other):
            if not higher:
                yield self._unbeatable(card)
            elif len(higher) == 1:
                yield t("In its suit, only {card} can beat it.", card=self.words.card(higher[0]))
        is_bottom = len(higher) == sum(suit_of(one) == suit_of(card) for one in self.out)
        if higher and is_bottom and self._may_lose and not (other and self._is_safer(card, other)):
            yield t("Nobody else has a lower card of its suit.")
        if [held for held in hand if suit_of(held) != trumps] == [card]:
            yield t("It is your only card that is not a trump.")
        if self._may_lose and self._is_lowest(card, hand):
            yield t("It is your lowest card.")
        yield from self._voids(card)

    def _won(self, card: Card, other: Card | None) -> Iterator[str]:
        t, best = self.words.t, self.words.card(self._best)
        winners = [one for one in self._legal if self._wins(one)]
        if self.needs == 0:
            if winners == self._legal:
                yield t("Every card that you may play beats {card}.", card=best)
            return
        if not (self.is_last or higher_in_suit(card, self.out)) and self._is_safer(card, other):
            yield self._unbeatable(card)
        if len(winners) > 1 and self._is_lowest(card, winners):
            if self.is_last:
                yield t("It is your lowest card that takes the trick.")
            else:
                yield t("It is your lowest card that beats {card}.", card=best)
        yield t("It takes the trick.") if self.is_last else t("It beats {card}.", card=best)

    def _lost(self, card: Card, other: Card | None) -> Iterator[str]:
        t = self.words.t
        winners = [one for one in self._legal if self._wins(one)]
        losers = [one for one in self._legal if one not in winners]
        if self.needs == 0:
            if len(losers) > 1 and self._power(card) == max(map(self._power, losers)):
                yield t("You need no more tricks, and this is your highest card that loses.")
            yield t("You need no more tricks, and this card loses.")
        elif not winners:
            if self._is_lowest(card, losers):
                yield t("You cannot win this trick, and it is the lowest card you may play.")
            yield t("You cannot win this trick.")
        elif other is None or other in winners:
            kept = self.words.card(other or max(winners, key=self._power))
            yield t("It lets this trick go, and keeps {card} for later.", card=kept)
        if suit_of(card) != suit_of(self.view.trick[0][1]):
            yield from self._voids(card)

    def _voids(self, card: Card) -> Iterator[str]:
        if self.needs is not None and sum(suit_of(held) == suit_of(card) for held in self.view.hand) == 1:
            yield self.words.t("It is your only card of its suit.")

    def _contrast(self, card: Card, other: Card) -> str | None:
        """Tells two cards apart that do the same to the trick."""
        t, trumps, named = self.words.t, self.view.trumps, self.words.card(other)
        if self._power(card) < self._power(other):
            if self.needs == 0:
                is_riskier = not self.view.trick and self._is_safer(other, card)
                return t("More cards can beat it than can beat {card}.", card=named) if is_riskier else None
            if suit_of(other) == trumps != suit_of(card):
                return t("It saves your trump {card} for later.", card=named)
            return t("It saves the higher {card} for later.", card=named)
        is_contested = not self.is_last and (not self.view.trick or self._wins(card))
        if self.needs != 0 and is_contested and self._is_safer(card, other):
            return t("Fewer cards can beat it than can beat {card}.", card=named)
        if self._power(card) == self._power(other) or not self._may_lose:
            return None
        if suit_of(card) == trumps != suit_of(other):
            return t("It gets rid of a trump, which could win a trick too many.")
        return t("It keeps the lower {card}, to lose a later trick with.", card=named)

    def _unbeatable(self, card: Card) -> str:
        t = self.words.t
        if suit_of(card) == self.view.trumps and not higher_in_suit(card, self.view.hand):
            return t("It is the top trump left.")
        return t("Only a trump can beat it.") if self._threats(card) else t("Nobody can beat it.")

    def _is_safer(self, card: Card, other: Card | None) -> bool:
        if other is None or (self.view.trick and not self._wins(other)):
            return True
        is_outranked = suit_of(other) == self.view.trumps != suit_of(card)
        return not is_outranked and self._threats(card) < self._threats(other)

    def _threats(self, card: Card) -> int:
        return sum(beats(one, card, self.view.trumps) for one in self.out)

    def _wins(self, card: Card) -> bool:
        return beats(card, self._best, self.view.trumps)

    def _is_lowest(self, card: Card, among: Sequence[Card]) -> bool:
        return self._power(card) == min(map(self._power, among))

    def _power(self, card: Card) -> tuple[bool, int]:
        return suit_of(card) == self.view.trumps, strength(card)

    @property
    def _may_lose(self) -> bool:
        """Tells whether the bid calls for losing some trick."""
        return self.needs is not None and 0 <= self.needs < len(self.view.hand)

    @property
    def _best(self) -> Card:
        return leading(self.view.trick, self.view.trumps)[1]

    @property
    def _legal(self) -> list[Card]:
        return [move.cards[0] for move in self.view.legal]
