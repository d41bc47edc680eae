"""Turns a hand and its cards into numbers for a network. Weights are fitted to these exact columns."""

from typing import Any, NamedTuple

import numpy as np

from bot.engine.search.positions import BIT, HIGHER, LANE, LOWER, Array, TrickPositions, lanes

_RANKS = 13
_HALF = 7


class Features(NamedTuple):
    suits: Array
    """Each position has four rows, one for each suit."""
    situation: Array
    """Each position has one row."""


class Cards(NamedTuple):
    """Holds the legal cards of all positions in one list, position by position."""

    numbers: Array
    positions: Array
    suits: Array
    """This gives each card's row in `Features.suits`."""
    features: Array


def _squeeze_table() -> Array:
    """Maps every seven-bit `live` and `held` to the held bits, with the gaps between the live ones closed."""
    live, held = np.divmod(np.arange(1 << 2 * _HALF), 1 << _HALF)
    squeezed = np.zeros_like(live)
    for rank in range(_HALF):
        squeezed |= ((held & live) >> rank & 1) << np.bitwise_count(live & (1 << rank) - 1)
    return squeezed.astype(np.uint16)


def _holding_table() -> Array:
    """Describes a suit from its pattern: a 1, then for each live card from the top whether it is held."""
    patterns = np.arange(2 << _RANKS).clip(1)
    live = np.log2(patterns).astype(int)
    held = patterns - (1 << live)
    length = np.bitwise_count(held).astype(int)
    from_top = [held << _RANKS - live >> _RANKS - 1 - place & 1 for place in range(_RANKS)]
    from_bottom = [held >> place & 1 for place in range(5)]
    height = sum(bit * (1 - place / live.clip(1)) for place, bit in enumerate(from_top))
    counts = [length / 3, (live - length) / 6, length == 0, length == 1, live == length, height / 2]
    return np.stack([*from_top[:8], *from_bottom, *counts], axis=1).astype(np.float32)


_SQUEEZED = _squeeze_table()
_HOLDINGS = _holding_table()
# These turn a count of cards or tricks, from -16 up, into a few columns that tell the small values apart.
COUNTS = np.array([(n / 6, 0.7**n, n == 0) for n in range(LANE)], np.float32)
NEEDS = np.array(
    [(max(n, 0) / 3, n < 0, n == 0, n == 1, n == 2) for n in (*range(LANE), *range(-LANE, 0))], np.float32
)


def holdings_of(hand: Array, hidden: Array) -> Array:
    """Only the order of the cards still in play matters: once the ace has gone, the king is an ace."""
    held, live = lanes(hand), lanes(hidden)
    low_live, low = live & (1 << _HALF) - 1, held & (1 << _HALF) - 1
    top = _SQUEEZED.take(live >> _HALF << _HALF | held >> _HALF) << np.bitwise_count(low_live)
    marker = np.uint16(1) << np.bitwise_count(live)
    holdings: Array = _HOLDINGS.take(marker | top | _SQUEEZED.take(low_live << _HALF | low), axis=0)
    return holdings


def join(blocks: list[Array], columns: list[Array | float]) -> Array:
    """Sets blocks of columns, then single columns, side by side."""
    singles = np.empty((len(columns), *blocks[0].shape[:-1]), np.float32)
    for at, column in enumerate(columns):
        singles[at] = column
    joined = np.concatenate([*blocks, singles.transpose(*range(1, singles.ndim), 0)], axis=-1)
    return joined.reshape(-1, joined.shape[-1])


def legal_cards(positions: TrickPositions[Any], live: Array) -> Cards:
    """`live` are the cards that may still be played, as far as the player to move knows."""
    places = np.flatnonzero(np.unpackbits(positions.legal().view(np.uint8), bitorder="little").view(bool))
    rows, numbers = places >> 6, places & 63
    hand = positions.hands[positions.turn].take(rows)
    unseen = live.take(rows) ^ hand
    higher, lower = HIGHER.take(numbers), LOWER.take(numbers)
    around = np.bitwise_count(
        np.stack([unseen & higher, unseen & lower, hand & higher, hand & lower], axis=1)
    )
    wins = (BIT.take(numbers) & positions.beaters().take(rows)) != 0
    counts = COUNTS.take(around, axis=0).reshape(len(rows), -1)
    return Cards(numbers, rows, places >> 4, join([counts], [wins, wins * counts[:, 1]]))
