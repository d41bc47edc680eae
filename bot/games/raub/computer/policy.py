"""A small network picks `strong`'s own later cards in a play-out, from what its seat would know by then.

The weights were fitted to these exact columns: after any change, run `tools.training.raub`.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from bot.engine.search.network import Network
from bot.engine.search.positions import Array
from bot.games.raub.computer import habits, heuristics
from bot.games.raub.computer.masks import Counts, Flags, Masks, above, count, either, highest, suit
from bot.games.raub.rules import HAND_SIZE
from bot.games.raub.view import RaubView

WEIGHTS = files(__package__) / "weights.npz"

_MOST_PLAYERS = 4
_BARRED = -1e4
_THIRD = np.float32(1 / 3)


class Seats(NamedTuple):
    """Holds what everyone knows of each seat. The first row is the one that is to choose."""

    playing: Flags
    declares: Flags
    drew: Counts
    taken: Counts
    totals: Counts
    voids: Masks
    """The seat has shown to be out of these suits."""
    robbed: Masks
    """This is the turned card, while the seat holds it."""
    waiting: Flags
    """The seat is yet to play to the trick."""
    ahead: Flags


class CardChoice(NamedTuple):
    """The seat must choose a card in some of a play-out's deals. Nothing here is hidden from it."""

    view: RaubView
    """The play-out began from this view."""
    deals: Counts
    discarding: bool
    hand: Masks
    allowed: Masks
    trumps: Masks
    gone: Masks
    best: Masks
    """This is the card that is winning the trick, or 0 before the lead."""
    seats: Seats


def judge(network: Network, turn: CardChoice) -> tuple[Masks, Array]:
    """Returns the hand's cards, a row for each place in it, and their logits, a row for each deal."""
    cards = _in_order(turn.hand, turn.trumps)
    logits = network.run("card", features(turn, cards))
    return cards, np.where(cards.T & turn.allowed[:, None], logits, _BARRED)


def best_cards(turn: CardChoice) -> Masks:
    cards, logits = judge(_fitted(), turn)
    chosen: Masks = cards[logits.argmax(axis=1), np.arange(len(logits))]
    return chosen


def features(turn: CardChoice, cards: Masks) -> Array:
    """Returns a row for each deal."""
    unseen = ~(turn.gone | turn.hand | turn.seats.robbed[0])
    seats = np.stack(_about_seats(turn), axis=1, dtype=np.float32)
    columns = (
        np.concatenate(_about_cards(turn, cards, unseen), dtype=np.float32),
        np.stack(np.broadcast_arrays(*_about_deal(turn, unseen)), dtype=np.float32),
        *seats,
        np.zeros(((_MOST_PLAYERS - len(seats)) * seats.shape[1], len(unseen)), np.float32),
    )
    return np.concatenate(columns).T


def _in_order(hand: Masks, trumps: Masks) -> Masks:
    """Puts trumps first, and high cards before low."""
    cards = []
    for _ in range(HAND_SIZE):
        cards.append(highest(either(hand & trumps, hand)))
        hand = hand ^ cards[-1]
    return np.array(cards)


def _about_cards(turn: CardChoice, cards: Masks, unseen: Masks) -> list[Array]:
    held, suits, higher = cards != 0, suit(cards), above(cards)
    beaten_by, voids = count(higher & unseen), turn.seats.voids[1:]
    out_of_trumps = voids & turn.trumps != 0
    return [
        held,
        cards & turn.allowed != 0,
        cards & turn.trumps != 0,
        held & (beaten_by == 0),
        beaten_by == 1,
        beaten_by * _THIRD,
        count(suits & unseen) * _THIRD / 2,
        count(suits & turn.hand) > 1,
        higher & turn.hand != 0,
        (cards & habits.beating(turn.best, turn.trumps) != 0) & (turn.best != 0),
        higher & np.bitwise_or.reduce(turn.seats.robbed[1:]) != 0,
        cards & np.bitwise_or.reduce(voids * out_of_trumps) != 0,
        cards & np.bitwise_or.reduce(voids * ~out_of_trumps) != 0,
    ]


def _about_deal(turn: CardChoice, unseen: Masks) -> list[Array | bool]:
    view, held = turn.view, count(turn.hand)
    return [
        held == 2,
        held == 3,
        turn.discarding,
        turn.best == 0,
        turn.best & turn.trumps != 0,
        count(above(turn.best) & unseen) * _THIRD,
        count(turn.trumps & unseen) * _THIRD / 2,
        count(above(np.bitwise_or.reduce(turn.seats.robbed)) & unseen) * _THIRD,
        view.muss,
        heuristics.counts_double(view),
        view.rules.must_beat,
    ]


def _about_seats(turn: CardChoice) -> list[Array]:
    seats = turn.seats
    totals = seats.totals.astype(np.float32)
    tricks_to_go = totals / (1 + heuristics.counts_double(turn.view))
    return [
        seats.playing,
        seats.declares,
        seats.drew * _THIRD,
        seats.drew > 2,
        seats.playing & (seats.taken == 0),
        seats.taken == 1,
        seats.taken > 2,
        seats.voids & turn.trumps != 0,
        seats.robbed != 0,
        seats.waiting,
        seats.ahead,
        np.minimum(totals, 24) / 12,
        np.exp((totals.min(axis=0) - totals) / 5),
        *(tricks_to_go <= tricks for tricks in range(1, HAND_SIZE + 1)),
    ]


@cache
def _fitted() -> Network:
    with WEIGHTS.open("rb") as file, np.load(file) as weights:
        return Network(weights)
