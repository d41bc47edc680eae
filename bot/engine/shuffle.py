"""Shuffle method 1: every deal of a game follows from its secret. See docs/programmers/records.md."""

import hashlib
import hmac
import itertools
import struct
from collections.abc import Iterator

from bot.engine.cards import Hand
from bot.engine.match import Match

METHOD = 1
SECRET_BYTES = 32
_WORD_VALUES = 2**32


def _words(secret: bytes, label: str) -> Iterator[int]:
    for block in itertools.count():
        yield from struct.unpack(">8I", hmac.digest(secret, f"adut/1/{label}/{block}".encode(), "sha256"))


def _below(words: Iterator[int], bound: int) -> int:
    # Words past the last whole multiple of the bound would favour the low results.
    limit = _WORD_VALUES - _WORD_VALUES % bound
    return next(word for word in words if word < limit) % bound


def shuffled(pack: Hand, secret: bytes, deal_number: int) -> Hand:
    cards = list(pack)
    words = _words(secret, f"deal/{deal_number}")
    for last in range(len(cards) - 1, 0, -1):
        other = _below(words, last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    return tuple(cards)


def first_dealer(secret: bytes, players: int) -> int:
    return _below(_words(secret, "dealer"), players)


def commitment(secret: bytes) -> str:
    """Returns the hash that is shown from the start, so that the secret cannot be swapped later."""
    return hashlib.sha256(secret).hexdigest()


def deal_next(match: Match, secret: bytes) -> Match:
    cards = shuffled(match.pack, secret, match.deal_number + 1)
    size = match.next_hand_size
    hands = [cards[seat * size : (seat + 1) * size] for seat in range(match.players)]
    return match.start_deal(hands, cards[match.players * size :])
