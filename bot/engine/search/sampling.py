"""Deals the cards that a seat has not seen, and compares moves over such deals."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from bot.engine.cards import Card
from bot.engine.game import View
from bot.engine.knowledge import ruled_out
from bot.engine.search.positions import BIT, Array, card_numbers


class Trial(NamedTuple):
    points: Array
    """There is a row for each move and a column for each imagined deal."""
    weights: Array

    def against(self, best: int) -> tuple[Array, Array]:
        """Returns what each move loses to one of them, and the standard error of that."""
        shares, gaps = self.weights / self.weights.sum(), self.points[best] - self.points
        losses = gaps @ shares
        return losses, np.sqrt((gaps - losses[:, None]) ** 2 @ shares**2)


def deal_unseen(
    view: View[Any], unseen: Sequence[Card], room: Sequence[int], count: int, rng: np.random.Generator
) -> tuple[Array, Array]:
    """Returns masks of the unseen cards that each seat holds, and weights that make all legal deals equal.

    `room` says how many each seat gets. The rest are out of play.
    """
    numbers, barred = card_numbers(view.trumps), ruled_out(view, unseen)
    room = [*room, len(unseen) - sum(room)]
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


def thin(weights: Array, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Keeps `count` different deals by priority sampling: mostly likely ones, with weights that stay fair."""
    priorities = weights / (1 - rng.random(len(weights)))
    order = np.argsort(-priorities)
    kept = order[:count]
    fair = np.maximum(weights[kept], priorities[order[count]] if count < len(order) else 0)
    return kept, fair / fair.mean()
