"""How cards look in a message: our own emoji once they are uploaded, and plain text until then."""

from collections.abc import Mapping
from typing import get_args

from discord import PartialEmoji

from bot.engine.cards import PACK_52, Card, Suit, suit_of
from bot.engine.house_rules import Pack
from bot.screens.art import BACK, GAP, face_key
from bot.text.cards import card_text, narrow_index, suit_sign

# As emoji the black suits vanish on a dark theme. As letters they take the text's colour.
_AS_LETTERS = str.maketrans({"♣": "♣\ufe0e", "♠": "♠\ufe0e"})


def _plain(card: Card, pack: Pack) -> str:
    return card_text(card, pack).translate(_AS_LETTERS)


class Faces:
    def __init__(self) -> None:
        self.edition = 0
        """Changes with the look, for those who keep what they drew."""
        self.use({})

    def use(self, emoji: Mapping[str, PartialEmoji]) -> None:
        """Takes the whole set by face key, or none, so that the two looks never mix."""
        self.edition += 1
        self._emoji = emoji
        self._inline = {key: str(one) for key, one in emoji.items()}
        self.cards: dict[Pack, dict[Card, str]] = {
            pack: {card: self._inline.get(face_key(card, pack)) or _plain(card, pack) for card in PACK_52}
            for pack in get_args(Pack)
        }

    def suit(self, suit: Suit, pack: Pack) -> str:
        return self._inline.get(face_key(suit, pack)) or suit_sign(suit, pack).translate(_AS_LETTERS)

    def back(self) -> str:
        return self._inline.get(BACK, "🎴")

    def empty_place(self) -> str:
        return self._inline.get(GAP, "▫️")

    def on_button(self, card: Card, pack: Pack) -> tuple[str, PartialEmoji | None]:
        emoji = self._emoji.get(face_key(suit_of(card), pack))
        return (narrow_index(card, pack) if emoji else _plain(card, pack)), emoji

    def on_marked_button(self, card: Card, pack: Pack, mark: str) -> tuple[str, PartialEmoji | None]:
        """The mark takes the rank's place beside the whole face, so the button keeps its width."""
        emoji = self._emoji.get(face_key(card, pack))
        return (mark if emoji else f"{_plain(card, pack)} {mark}"), emoji

    def on_gap(self) -> tuple[str, PartialEmoji | None]:
        """About as wide as the card that was there."""
        emoji = self._emoji.get(GAP)
        return ("–" if emoji else "– –"), emoji
