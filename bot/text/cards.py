"""Cards in plain text."""

from bot.engine.cards import Card, Suit, rank_of, suit_of
from bot.engine.house_rules import Pack
from bot.text.language import N_, Translator

_SIGNS = {
    "french": {"C": "♣", "D": "♦", "H": "♥", "S": "♠"},
    "hungarian": {"C": "🌰", "D": "🔔", "H": "❤️", "S": "🍃"},
}
_SUIT_NAMES = {
    "french": {"C": N_("clubs"), "D": N_("diamonds"), "H": N_("hearts"), "S": N_("spades")},
    "hungarian": {"C": N_("acorns"), "D": N_("bells"), "S": N_("leaves")},
}
# These indices are printed on the card faces, which are the same pictures in every language.
_INDICES = {
    "french": {"T": "10"},
    "hungarian": {"7": "VII", "8": "VIII", "9": "IX", "T": "X", "J": "U", "Q": "O"},
}
# These numerals are one character each. Spelt out, four of them on buttons would not fit across a phone.
_NARROW_INDICES = {"VII": "\u2166", "VIII": "\u2167"}


def suit_sign(suit: Suit, pack: Pack) -> str:
    return _SIGNS[pack][suit]


def suit_name(t: Translator, suit: Suit, pack: Pack) -> str:
    if pack == "hungarian" and suit == "H":
        return t.within("Hungarian pack", "hearts")
    return t(_SUIT_NAMES[pack][suit])


def rank_index(card: Card, pack: Pack) -> str:
    return _INDICES[pack].get(rank_of(card), rank_of(card))


def narrow_index(card: Card, pack: Pack) -> str:
    index = rank_index(card, pack)
    return _NARROW_INDICES.get(index, index)


def card_text(card: Card, pack: Pack) -> str:
    return rank_index(card, pack) + suit_sign(suit_of(card), pack)
