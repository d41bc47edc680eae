"""What a card player sees in a hand, in a sentence. `out` is what the others may hold.

A fact that would speak against the advice is left unsaid.
"""

from collections.abc import Sequence

from bot.engine.cards import Card, Hand, Suit, rank_of, sorted_hand, strength, suit_of
from bot.screens.card_facts import higher_in_suit
from bot.screens.wording import Wording
from bot.text.language import N_

_MOST_HONOURS_SHOWN = 4
_MOST_TRUMPS_IN_A_WEAK_HAND = 2


def is_strong(card: Card, trumps: Suit | None) -> bool:
    return suit_of(card) == trumps or rank_of(card) in "AK"


def strengths(
    words: Wording, hand: Hand, trumps: Suit | None, out: Sequence[Card], *, is_kept: bool = False
) -> str | None:
    """Speaks for taking tricks: names a hand's trumps, and the aces and kings beside them."""
    t, own = words.t, [card for card in hand if suit_of(card) == trumps]
    honours = [card for card in hand if is_strong(card, trumps) and card not in own]
    if not (own or honours):
        return None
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


def weakness(
    words: Wording, hand: Hand, trumps: Suit | None, out: Sequence[Card], *, is_kept: bool = False
) -> str | None:
    """Speaks against taking tricks: says what a hand lacks."""
    t, own = words.t, [card for card in hand if suit_of(card) == trumps]
    if not any(is_strong(card, trumps) for card in hand):
        if trumps is None:
            return t("You keep no ace or king.") if is_kept else t("You hold no ace or king.")
        return t("You keep no trump, ace or king.") if is_kept else t("You hold no trump, ace or king.")
    if is_kept or trumps is None:
        return None
    if not own:
        return t("You hold no trump.")
    best = max(own, key=strength)
    if len(own) > _MOST_TRUMPS_IN_A_WEAK_HAND or len(higher_in_suit(best, out)) <= 1:
        return None
    said = N_("Your best trump is {card}.") if len(own) > 1 else N_("Your only trump is {card}.")
    return t(said, card=words.card(best))


def kept_instead(words: Wording, given_up: Hand, otherwise: Hand) -> str | None:
    """Names the cards that only the other move would give up."""
    kept = sorted_hand(card for card in otherwise if card not in given_up)
    return words.t("It keeps {cards} in your hand.", cards=words.cards(kept)) if kept else None


def _trumps(words: Wording, own: Sequence[Card], out: Sequence[Card]) -> str:
    if higher_in_suit(min(own, key=strength), out):
        return words.t.plural("{count} trump", "{count} trumps", len(own))
    if len(own) == 1:
        return words.t("the top trump")
    return words.t.plural("the top {count} trump", "the top {count} trumps", len(own))
