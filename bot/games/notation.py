"""Cards and moves as records write them, and as people type them."""

import re
from functools import lru_cache

from bot.games.cards import PACK_52, Card, Hand
from bot.games.moves import Move

_CARDS = {card: card for card in PACK_52}
# Suit signs, filled and hollow; emoji add a variation selector.
_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", "\ufe0e\ufe0f")
_BARE_VERBS = frozenset({"raub", "look", "accept", "pass", "turn", "refa", "follow", "fold"})
_NUMBER = re.compile(r"[0-9]{1,3}")


class NotationError(ValueError):
    pass


def parse_card(text: str) -> Card:
    code = text.translate(_SIGNS).upper().replace("10", "T")
    if code not in _CARDS:
        raise NotationError(f"{text[:20]!r} is not a card; write a rank and a suit, such as TH or A♠")
    return _CARDS[code]


def parse_cards(text: str) -> Hand:
    return tuple([_CARDS.get(word) or parse_card(word) for word in text.split()])


@lru_cache(maxsize=1024)
def parse_move(text: str) -> Move:
    verb, *arguments = text.split() or [""]
    verb = verb.lower()
    if verb in _BARE_VERBS:
        if arguments:
            raise NotationError(f"nothing may follow '{verb}'")
        return Move(verb)
    if verb == "bid":
        if len(arguments) != 1 or not _NUMBER.fullmatch(arguments[0]):
            raise NotationError("'bid' takes one whole number")
        return Move(verb, number=int(arguments[0]))
    if verb not in ("play", "discard", "exchange"):
        raise NotationError(f"{verb[:20]!r} is not a move")
    if verb != "exchange" and len(arguments) != 1:
        raise NotationError(f"'{verb}' takes one card")
    return Move(verb, tuple(sorted(map(parse_card, arguments))))


def parse_seat_move(text: str) -> tuple[int, Move]:
    parts = text.split(maxsplit=1)
    if len(parts) != 2 or not _NUMBER.fullmatch(parts[0]):
        raise NotationError("a move is a seat number and a verb, such as '0 play AH'")
    return int(parts[0]), parse_move(parts[1])
