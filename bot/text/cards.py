"""Cards in plain text."""

from bot.games.cards import Card, Suit, rank_of, suit_of
from bot.games.house_rules import Pack
from bot.text.language import N_, Translator

_SIGNS = {
    "french": {"C": "♣", "D": "♦", "H": "♥", "S": "♠"},
    "hungarian": {"C": "🌰", "D": "🔔", "H": "❤️", "S": "🍃"},
}
_SUIT_NAMES = {
    "french": {"C": N_("clubs"), "D": N_("diamonds"), "H": N_("hearts"), "S": N_("spades")},
    "hungarian": {"C": N_("acorns"), "D": N_("bells"), "S": N_("leaves")},
}
# The indices printed on the card faces, which are the same pictures in every language.
_INDICES = {"french": {"T": "10"}, "hungarian": {"T": "10", "Q": "O", "J": "U"}}


def suit_sign(suit: Suit, pack: Pack) -> str:
    return _SIGNS[pack][suit]


def suit_name(t: Translator, suit: Suit, pack: Pack) -> str:
    if pack == "hungarian" and suit == "H":
        return t.within("Hungarian pack", "hearts")
    return t(_SUIT_NAMES[pack][suit])


def rank_index(card: Card, pack: Pack) -> str:
    return _INDICES[pack].get(rank_of(card), rank_of(card))


def card_text(card: Card, pack: Pack) -> str:
    return rank_index(card, pack) + suit_sign(suit_of(card), pack)
