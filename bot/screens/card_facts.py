"""What a card player sees in a hand or in a card, in a sentence. `out` is what the others may hold."""

from collections.abc import Iterable, Sequence
from typing import Any

from bot.engine.cards import Card, Hand, Suit, rank_of, strength, suit_of
from bot.engine.game import View
from bot.engine.tricks import beats, leading
from bot.screens.wording import Wording
from bot.text.language import N_

_MOST_HONOURS_SHOWN = 4


def higher_in_suit(card: Card, cards: Iterable[Card]) -> list[Card]:
    return [other for other in cards if beats(other, card, None)]


def strengths(
    words: Wording, hand: Hand, trumps: Suit | None, out: Sequence[Card], *, is_kept: bool = False
) -> str:
    """Names a hand's trumps, and the aces and kings beside them."""
    t, own = words.t, [card for card in hand if suit_of(card) == trumps]
    honours = [card for card in hand if rank_of(card) in "AK" and card not in own]
    if not (own or honours):
        if trumps is None:
            return t("You keep no ace or king.") if is_kept else t("You hold no ace or king.")
        return t("You keep no trump, ace or king.") if is_kept else t("You hold no trump, ace or king.")
    parts = [_trumps(words, own, out)] if own else []
    if len(honours) > _MOST_HONOURS_SHOWN:
        honours = [card for card in honours if rank_of(card) == "A"]
    if honours:
        parts.append(words.cards(honours))
    if trumps and not own:
        said = N_("You keep {cards}, but no trump.") if is_kept else N_("You hold {cards}, but no trump.")
    else:
        said = N_("You keep {cards}.") if is_kept else N_("You hold {cards}.")
    return t(said, cards=t.listing(parts))


def weakness(words: Wording, hand: Hand, trumps: Suit) -> str:
    """Says how few trumps a hand has."""
    t, own = words.t, [card for card in hand if suit_of(card) == trumps]
    if len(own) > 1:
        return t("Your best trump is {card}.", card=words.card(max(own, key=strength)))
    return t("Your only trump is {card}.", card=words.card(own[0])) if own else t("You hold no trump.")


def card_fact(
    words: Wording,
    view: View[Any],
    card: Card,
    out: Sequence[Card],
    *,
    is_last: bool,
    has_enough: bool = False,
) -> str:
    """`is_last` says that the card ends the trick, and `has_enough` that another trick would break a bid."""
    if not view.trick:
        return _unbeatable(words, view, card, out) or _led(words, view, card, out)
    t, best = words.t, leading(view.trick, view.trumps)[1]
    legal = [move.cards[0] for move in view.legal]
    winners = [one for one in legal if beats(one, best, view.trumps)]
    if card not in winners:
        losers = [one for one in legal if one not in winners]
        return _ducked(words, view, card, losers) if has_enough else _lost(words, view, card, winners, losers)
    if has_enough and winners == legal:
        return t("Every card that you may play beats {card}.", card=words.card(best))
    is_cheapest = len(winners) > 1 and _is_lowest(view, card, winners)
    if is_last:
        return t("It is your lowest card that takes the trick.") if is_cheapest else t("It takes the trick.")
    said = N_("It is your lowest card that beats {card}.") if is_cheapest else N_("It beats {card}.")
    return _unbeatable(words, view, card, out) or t(said, card=words.card(best))


def _trumps(words: Wording, own: Sequence[Card], out: Sequence[Card]) -> str:
    if higher_in_suit(min(own, key=strength), out):
        return words.t.plural("{count} trump", "{count} trumps", len(own))
    if len(own) == 1:
        return words.t("the top trump")
    return words.t.plural("the top {count} trump", "the top {count} trumps", len(own))


def _unbeatable(words: Wording, view: View[Any], card: Card, out: Sequence[Card]) -> str | None:
    t = words.t
    if higher_in_suit(card, out):
        return None
    if suit_of(card) == view.trumps and not higher_in_suit(card, view.hand):
        return t("It is the top trump left.")
    if any(beats(other, card, view.trumps) for other in out):
        return t("Only a trump can beat it.")
    return t("Nobody can beat it.")


def _led(words: Wording, view: View[Any], card: Card, out: Sequence[Card]) -> str:
    t, higher = words.t, higher_in_suit(card, out)
    if len(higher) == 1:
        return t("In its suit, only {card} can beat it.", card=words.card(higher[0]))
    if len(higher) == sum(suit_of(other) == suit_of(card) for other in out):
        return t("Nobody else has a lower card of its suit.")
    if [held for held in view.hand if suit_of(held) != view.trumps] == [card]:
        return t("It is your only card that is not a trump.")
    if sum(suit_of(held) == suit_of(card) for held in view.hand) == 1:
        return t("It is your only card of its suit.")
    if _is_lowest(view, card, view.hand):
        return t("It is your lowest card.")
    return t.plural(
        "{count} higher card of its suit is still out.",
        "{count} higher cards of its suit are still out.",
        len(higher),
    )


def _ducked(words: Wording, view: View[Any], card: Card, losers: Sequence[Card]) -> str:
    t = words.t
    if len(losers) > 1 and _power(view, card) == max(_power(view, one) for one in losers):
        return t("You need no more tricks, and this is your highest card that loses.")
    return t("You need no more tricks, and this card loses.")


def _lost(
    words: Wording, view: View[Any], card: Card, winners: Sequence[Card], losers: Sequence[Card]
) -> str:
    t = words.t
    if winners:
        kept = max(winners, key=lambda one: _power(view, one))
        return t("It lets this trick go, and keeps {card} for later.", card=words.card(kept))
    if _is_lowest(view, card, losers):
        return t("You cannot win this trick, and it is the lowest card you may play.")
    return t("You cannot win this trick.")


def _is_lowest(view: View[Any], card: Card, among: Sequence[Card]) -> bool:
    return _power(view, card) == min(_power(view, one) for one in among)


def _power(view: View[Any], card: Card) -> tuple[bool, int]:
    return suit_of(card) == view.trumps, strength(card)
