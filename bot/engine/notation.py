"""Cards and moves as records write them, and as people type them."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from bot.engine.cards import PACK_52, Card, Hand
from bot.engine.game import Game
from bot.engine.moves import Move

_CARDS = {card: card for card in PACK_52}
# People type suit signs filled or hollow, and emoji add a variation selector.
_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤❤", "CDHSCDHSH", "\ufe0e\ufe0f")
_GAP_IN_CARD = re.compile(r"(?<=[02-9TJQKA]) (?=[CDHS]\b)", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{1,3}")
_LONGEST_QUOTE = 40


class NotationError(ValueError):
    pass


def quoted(value: object) -> str:
    """Returns a value from a record, short and printable enough for a message."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    text = printable(json.dumps(value, ensure_ascii=False))
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def printable(text: str) -> str:
    """Escapes the control characters that a terminal would obey."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def parse_card(text: str) -> Card:
    code = text.translate(_SIGNS).upper().replace("10", "T")
    if code not in _CARDS:
        raise NotationError(
            f"{quoted(text)} is not a card: write a rank (2 to 9, T, J, Q, K, A) and a suit (C, D, H, S), "
            "as in TH, with spaces between cards"
        )
    return _CARDS[code]


def parse_cards(text: str) -> Hand:
    try:
        return tuple([_CARDS[word] for word in text.split()])
    except KeyError:
        tidy = " ".join(text.translate(_SIGNS).split())
        return tuple([parse_card(word) for word in _GAP_IN_CARD.sub("", tidy).split()])


@lru_cache(maxsize=1024)
def parse_move(game: Game[Any, Any], text: str) -> Move:
    word, *arguments = text.split() or [""]
    name = word.lower()
    if name not in game.verbs:
        raise NotationError(f"{quoted(word)} is not a move; the moves are {', '.join(game.verbs)}")
    verb = game.verbs[name]
    if verb.number:
        if len(arguments) != 1 or not _NUMBER.fullmatch(arguments[0]):
            raise NotationError(f'"{name}" takes one whole number, from 0 to the hand size')
        return Move(name, number=int(arguments[0]))
    if arguments and not verb.cards[-1]:
        raise NotationError(f'nothing may follow "{name}"')
    cards = parse_cards(" ".join(arguments))
    if len(cards) not in verb.cards:
        most = "one card" if verb.cards[-1] == 1 else f"{verb.cards[-1]} cards"
        raise NotationError(f'"{name}" takes {"up to " * (len(verb.cards) > 1)}{most}')
    if len(set(cards)) < len(cards):
        raise NotationError(f'"{name}" names a card twice')
    return Move(name, tuple(sorted(cards)))


@lru_cache(maxsize=4096)
def parse_seat_move(game: Game[Any, Any], text: str) -> tuple[int, Move]:
    parts = text.split(maxsplit=1)
    if len(parts) != 2 or not _NUMBER.fullmatch(parts[0]):
        raise NotationError(f'a move is a seat number and a verb, as in "0 play AH", not {quoted(text)}')
    return int(parts[0]), parse_move(game, parts[1])


def write_seat_moves(moves: Iterable[tuple[int, Move]]) -> list[str]:
    return [f"{seat} {move}" for seat, move in moves]
