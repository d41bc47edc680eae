"""Deals of the hidden cards that fit what a seat has seen, each weighted by how well it explains the
others' bids and latest cards."""

from typing import NamedTuple

import numpy as np

from bot.computer.rikiki.knowledge import history, playing_order, ruled_out, unseen_cards
from bot.computer.rikiki.policy import fitted
from bot.computer.rikiki.tables import BIT, Array, Tables, card_numbers
from bot.games.rikiki.view import RikikiView

_DEALS_FOR_A_WORLD = 4
_CARDS_READ = 4
"""About how many of the latest cards are weighed as evidence. Earlier ones count only for what they prove."""
_TRUST = 0.25
"""People are less predictable than the networks, so their odds are raised to this power."""
_ODD_BID_CHANCE = 0.01
_ODD_CARD_CHANCE = 0.3


class Worlds(NamedTuple):
    tables: Tables
    weights: Array


def imagine(view: RikikiView, count: int, rng: np.random.Generator) -> Worlds:
    """While the bidding lasts, bids that the seat has not heard are left at 0."""
    is_informed = any(made is not None for made in view.bids)
    hands, weights = deal_hidden(view, count * (_DEALS_FOR_A_WORLD if is_informed else 1), rng)
    tables = _as_dealt(view, hands)
    for player, seat in enumerate(playing_order(view)):
        if (made := view.bids[seat]) is not None:
            if seat != view.seat:
                weights *= _likelihood(fitted().bids(tables, player).log_odds[:, made], _ODD_BID_CHANCE)
            tables.bids[player] = made
    kept, weights = _thin(weights, count, rng)
    tables = tables.pick(kept)
    return Worlds(tables, weights * _replay(view, tables))


def as_seen(view: RikikiView) -> Tables:
    """One table, on which only this seat has cards."""
    tables, numbers = _as_dealt(view, np.zeros((view.players, 1), np.uint64)), card_numbers(view.trumps)
    tables.bids[:, 0] = [view.bids[seat] or 0 for seat in playing_order(view)]
    for _, (_, card) in history(view):
        tables.play(np.array([numbers[card]]))
    return tables


def deal_hidden(view: RikikiView, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Masks of the unseen cards that each seat holds now, and weights that make all legal deals equal."""
    numbers, unseen = card_numbers(view.trumps), unseen_cards(view)
    barred = ruled_out(view)
    room = [view.hand_size * (seat != view.seat) for seat in range(view.players)]
    for _, (seat, _) in history(view):
        room[seat] -= seat != view.seat
    room.append(len(unseen) - sum(room))  # The stock.
    allowed = {card: [card not in cards for cards in barred] + [True] for card in unseen}
    scarce = sorted((card for card in unseen if not all(allowed[card])), key=lambda card: sum(allowed[card]))
    free = [numbers[card] for card in unseen if all(allowed[card])]

    rooms = np.array(room, np.float32)[:, None].repeat(count, axis=1)
    hands, weights = np.zeros(rooms.shape, np.uint64), np.ones(count)
    holders = np.arange(len(room))[:, None]
    # Hall's condition: no group of players may be left with fewer possible cards than it has room for.
    groups = (np.arange(1, 1 << view.players)[:, None] >> holders.T & 1).astype(np.float32)
    groups = groups[~groups[:, np.array(room) == 0].any(axis=1)]
    served = [groups[:, allowed[card]].sum(axis=1) > 0 for card in scarce]
    supply = sum(served, np.full(len(groups), len(free)))
    for card, serves in zip(scarce, served, strict=True):
        needed = (groups[serves] @ rooms >= supply[serves, None]).astype(np.float32)
        may_hold = ((1 - groups[serves]).T @ needed == 0) & np.array(allowed[card])[:, None]
        bounds = np.tri(len(room), dtype=np.float32) @ (rooms * may_hold)
        gets = holders == (bounds <= rng.random(count) * bounds[-1]).sum(axis=0)
        hands |= gets * BIT[numbers[card]]
        rooms -= gets
        supply -= serves
        weights *= bounds[-1]

    shuffled = rng.permuted(np.tile(BIT[free], (count, 1)), axis=1)
    tops = np.column_stack([np.zeros(count, np.uint64), shuffled]).cumsum(axis=1)
    cuts = tops[np.arange(count), rooms.cumsum(axis=0).astype(np.intp)]
    hands |= np.diff(cuts, axis=0, prepend=np.uint64(0))
    return hands[:-1], weights


def _as_dealt(view: RikikiView, hands: Array) -> Tables:
    numbers = card_numbers(view.trumps)
    shown = [0] * view.players
    for seat, card in (*((view.seat or 0, card) for card in view.hand), *(move for _, move in history(view))):
        shown[seat] |= 1 << numbers[card]
    hidden = sum(1 << numbers[card] for card in view.rules.cards if card != view.turned)
    order = playing_order(view)
    hands = (hands | np.array(shown, np.uint64)[:, None])[order]
    tables = Tables.start(view.rules, bool(view.trumps), hands, np.full(hands.shape[1], hidden, np.uint64))
    tables.tricks_left = view.hand_size
    tables.seats[:] = np.array(order)[:, None]
    return tables


def _likelihood(log_odds: Array, odd_chance: float) -> Array:
    likelihood: Array = odd_chance + np.exp(_TRUST * log_odds)
    return likelihood


def _thin(weights: Array, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Priority sampling: keeps `count` different deals, mostly likely ones, with weights that stay fair."""
    priorities = weights / (1 - rng.random(len(weights)))
    order = np.argsort(-priorities)
    kept = order[:count]
    fair = np.maximum(weights[kept], priorities[order[count]] if count < len(order) else 0)
    return kept, fair / fair.mean()


def _replay(view: RikikiView, tables: Tables) -> Array:
    """Plays the deal so far at every table, and gives the likelihood of the others' latest cards."""
    numbers, weights = card_numbers(view.trumps), np.ones(tables.count)
    played = [move for _, move in history(view)]
    for at, (seat, card) in enumerate(played):
        if seat != view.seat and at >= len(played) - _CARDS_READ and tables.tricks_left > 1:
            plays = fitted().plays(tables)
            weights *= _likelihood(plays.log_odds[plays.cards.numbers == numbers[card]], _ODD_CARD_CHANCE)
        tables.play(np.full(tables.count, numbers[card]))
    return weights
