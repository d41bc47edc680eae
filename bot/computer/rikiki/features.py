"""What a player knows, as numbers for the networks. Nothing here reads another player's hand.

The weights were fitted to these exact columns: after any change, run `benchmarks.players.rikiki_training`.
"""

from typing import NamedTuple

import numpy as np

from bot.computer.rikiki.tables import BIT, HIGHER, LANE, LOWER, Array, Tables, lanes

_RANKS = 13
_HALF = 7
_ONE = np.float32(1)


class Features(NamedTuple):
    suits: Array
    """Four rows a table."""
    situation: Array
    """One row a table."""


class Cards(NamedTuple):
    """The legal cards of all tables in one list, table by table."""

    numbers: Array
    tables: Array
    suits: Array
    """Each card's row in `Features.suits`."""
    features: Array


def _squeeze_table() -> Array:
    """For every seven-bit `live` and `held`: the held bits, with the gaps between the live ones closed."""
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
# A count of cards or tricks, from -16 up, as a few columns that tell the small values apart.
_COUNTS = np.array([(n / 6, 0.7**n, n == 0) for n in range(LANE)], np.float32)
_NEEDS = np.array(
    [(max(n, 0) / 3, n < 0, n == 0, n == 1, n == 2) for n in (*range(LANE), *range(-LANE, 0))], np.float32
)


def _holdings(hand: Array, hidden: Array) -> Array:
    """Only the order of the cards still in play matters: once the ace has gone, the king is an ace."""
    held, live = lanes(hand), lanes(hidden)
    low_live, low = live & (1 << _HALF) - 1, held & (1 << _HALF) - 1
    top = _SQUEEZED.take(live >> _HALF << _HALF | held >> _HALF) << np.bitwise_count(low_live)
    marker = np.uint16(1) << np.bitwise_count(live)
    holdings: Array = _HOLDINGS.take(marker | top | _SQUEEZED.take(low_live << _HALF | low), axis=0)
    return holdings


def _join(blocks: list[Array], columns: list[Array | float]) -> Array:
    """Sets blocks of columns, then single columns, side by side."""
    singles = np.empty((len(columns), *blocks[0].shape[:-1]), np.float32)
    for at, column in enumerate(columns):
        singles[at] = column
    joined = np.concatenate([*blocks, singles.transpose(*range(1, singles.ndim), 0)], axis=-1)
    return joined.reshape(-1, joined.shape[-1])


def _dealt_share(tables: Tables) -> float:
    """How much of what the player cannot see is in the others' hands, rather than in the stock."""
    unseen = int(tables.hidden[0]).bit_count() - tables.tricks_left
    return ((tables.players - 1) * tables.tricks_left - tables.turn) / unseen


def _setting(tables: Tables) -> list[Array | float]:
    rules = tables.rules
    return [
        tables.tricks_left / 6,
        2 / tables.tricks_left,
        tables.tricks_left / tables.players / 2,
        4 / tables.players,
        _dealt_share(tables),
        not tables.has_trumps,
        tables.has_trumps and not rules.must_trump,
        rules.must_beat,
        rules.scoring == "oh_hell",
        rules.scoring == "exact_only",
    ]


def _suit_setting(tables: Tables) -> list[Array | float]:
    return [np.array([tables.has_trumps, 0, 0, 0]), tables.tricks_left / 6, _dealt_share(tables)]


def for_bid(tables: Tables, player: int) -> Features:
    holdings = _holdings(tables.hands[player], tables.hidden)
    heard = 0 if tables.rules.bidding == "secret" else player
    surplus = tables.bids[:heard].sum(axis=0) - heard * tables.tricks_left / tables.players
    is_dealer = player == tables.players - 1
    place: list[Array | float] = [player == 0, player == 1, is_dealer, player / tables.players]
    hook = tables.rules.bidding == "hook"
    return Features(
        _join([holdings], [*_suit_setting(tables), player == 0, 4 / tables.players]),
        _join(
            [holdings[:, 0] * tables.has_trumps],
            [*_setting(tables), *place, heard / tables.players, surplus / 2, hook],
        ),
    )


def for_play(tables: Tables) -> Features:
    turn, players, left = tables.turn, tables.players, tables.tricks_left
    hand = tables.hands[turn]
    holdings = _holdings(hand, tables.hidden)
    needs = tables.bids - tables.taken
    wants = needs.clip(0, left).astype(np.float32)
    hungry, content = np.sign(wants), (needs == 0) * _ONE

    # Sums over players are products with these rows: everyone else, and those still to play.
    others, later = groups = np.array([np.arange(players) != turn, np.arange(players) > turn], np.float32)
    void = (lanes(tables.voids) != 0).astype(np.float32)
    ruffs = void * (tables.has_trumps * (1 - void[:, :, 0])).repeat(4).reshape(void.shape)
    hungry_voids = void * hungry.repeat(4).reshape(void.shape)
    shown = np.matmul(groups, np.stack([void, ruffs, hungry_voids]).reshape(3, players, -1)).reshape(6, -1, 4)
    is_led = lanes(tables.led) != 0
    suits = _join([holdings], [*_suit_setting(tables), is_led, *shown, void[(turn + 1) % players]])

    following = turn > 0
    winner_needs = needs.take(tables.winner * tables.count + np.arange(tables.count))
    over_best = np.bitwise_count(HIGHER.take(tables.best) & tables.hidden & ~hand)
    surplus = others @ wants + wants[turn] - left
    blocks = [
        holdings[:, 0] * tables.has_trumps,
        _NEEDS.take(needs[turn], axis=0),
        _NEEDS.take(needs[(turn + 1) % players], axis=0),
        _NEEDS.take(needs[turn - 1], axis=0),
        _NEEDS.take(winner_needs, axis=0) * following,
        _COUNTS.take(over_best, axis=0) * following,
    ]
    columns: list[Array | float] = [
        *_setting(tables),
        not following,
        turn == players - 1,
        (players - 1 - turn) / 3,
        tables.bids[turn] * np.float32(0.25),
        np.minimum(needs[turn], 0),
        wants[turn] / left,
        needs[turn] == left,
        needs[turn] > left,
        surplus / 2,
        surplus.clip(-1, 1),
        later @ wants / left,
        *groups @ hungry / 2,
        *groups @ content / 2,
        following and tables.has_trumps and tables.best < LANE,
        (tables.legal() & tables.beaters()) == 0,
        (tables.legal() & ~tables.beaters()) == 0,
    ]
    return Features(suits, _join(blocks, columns))


def legal_cards(tables: Tables) -> Cards:
    places = np.flatnonzero(np.unpackbits(tables.legal().view(np.uint8), bitorder="little").view(bool))
    rows, numbers = places >> 6, places & 63
    hand = tables.hands[tables.turn].take(rows)
    unseen = tables.hidden.take(rows) ^ hand
    higher, lower = HIGHER.take(numbers), LOWER.take(numbers)
    around = np.bitwise_count(
        np.stack([unseen & higher, unseen & lower, hand & higher, hand & lower], axis=1)
    )
    wins = (BIT.take(numbers) & tables.beaters().take(rows)) != 0
    counts = _COUNTS.take(around, axis=0).reshape(len(rows), -1)
    return Cards(numbers, rows, places >> 4, _join([counts], [wins, wins * counts[:, 1]]))
