"""How cards look in a message: our own emoji once they are uploaded, and plain text until then."""

from collections.abc import Mapping
from typing import get_args

from discord import PartialEmoji

from bot.engine.cards import PACK_52, Card, Suit, suit_of
from bot.engine.house_rules import Pack
from bot.screens.art import BACK, face_key
from bot.text.cards import card_text, narrow_index, suit_sign

# As emoji the black suits vanish on a dark theme. As letters they take the text's colour.
_AS_LETTERS = str.maketrans({"♣": "♣\ufe0e", "♠": "♠\ufe0e"})


# The red suits would be hard to see on a picked button.
_ON_GREEN = str.maketrans({sign: f"{sign}\ufe0e" for sign in "♣♠♥♦"})
PICKED = "✓"


def _plain(card: Card, pack: Pack) -> str:
    return card_text(card, pack).translate(_AS_LETTERS)


class Faces:
    def __init__(self) -> None:
        self.use({})

    def use(self, emoji: Mapping[str, PartialEmoji]) -> None:
        """Takes the whole set by face key, or none, so that the two looks never mix."""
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

    def back_on_button(self) -> tuple[str, PartialEmoji | None]:
        return ("", self._emoji[BACK]) if BACK in self._emoji else (self.back(), None)

    def on_button(self, card: Card, pack: Pack, is_picked: bool = False) -> tuple[str, PartialEmoji | None]:
        """Returns a label and an emoji, never both, so that four cards fit a row whichever are picked."""
        if not is_picked and (emoji := self._emoji.get(face_key(card, pack))):
            return "", emoji
        sign = suit_sign(suit_of(card), pack).translate(_ON_GREEN if is_picked else _AS_LETTERS)
        return PICKED * is_picked + narrow_index(card, pack) + sign, None
