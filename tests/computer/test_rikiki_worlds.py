"""The search's own model of the game must agree with the rules."""

import random
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from bot.engine.match import Match
from bot.engine.moves import IllegalMove
from bot.engine.search.positions import card_numbers
from bot.engine.shuffle import deal_next
from bot.games.rikiki.computer.policy import fitted
from bot.games.rikiki.computer.worlds import deal_hidden, imagine
from bot.games.rikiki.game import RIKIKI
from bot.games.rikiki.rules import RikikiRules, bid

RULES = [
    RikikiRules(series="down", pack="hungarian", must_trump=must_trump, must_beat=must_beat)
    for must_trump in (True, False)
    for must_beat in (True, False)
]


def played_at_random(rules, players, cards, rng):
    match = deal_next(Match.new(RIKIKI, rules, players, rng.randrange(players)), rng.randbytes(8))
    for _ in range(players + cards):
        seat = match.to_move()[0]
        match = match.apply(seat, rng.choice(match.legal(seat)))
    return match


def cards_in(mask, trumps):
    return tuple(card for card, number in card_numbers(trumps).items() if int(mask) >> number & 1)


def replayed_with(match, held):
    """The same moves, had each seat been left with these cards. Raises if they would not have been legal."""
    _, stock, moves = match.log[-1]
    hands = [
        (*cards, *(card for by, move in moves if by == seat for card in move.cards))
        for seat, cards in enumerate(held)
    ]
    twin = Match.new(RIKIKI, match.rules, match.players, match.first_dealer).start_deal(hands, stock)
    for seat, move in moves:
        twin = twin.apply(seat, move)
    return twin


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("players", RIKIKI.players)
def test_imagined_deals_fit_the_history_and_play_out_by_the_rules(rules, players):
    rng = random.Random(players)
    match = played_at_random(rules, players, rng.randrange(8, 22), rng)
    view = match.view(match.to_move()[0])
    positions = imagine(view, 6, np.random.default_rng(0)).positions
    held = [[cards_in(mask, view.trumps) for mask in masks] for masks in positions.by_seat(positions.hands).T]
    for hands in held:
        assert list(map(len, hands)) == list(map(len, match.deal.play.hands))
        assert set(hands[view.seat]) == set(view.hand)
        assert max(Counter([view.turned, *sum(hands, ())]).values()) == 1

    twins = [replayed_with(match, hands) for hands in held]
    while positions.tricks_left:
        moves = []
        for twin, seat, legal in zip(twins, positions.seats[positions.turn], positions.legal(), strict=True):
            assert set(cards_in(legal, view.trumps)) == {move.cards[0] for move in twin.legal(seat)}
            moves.append(rng.choice(twin.legal(seat)))
        twins = [twin.apply(twin.to_move()[0], move) for twin, move in zip(twins, moves, strict=True)]
        positions.play(np.array([card_numbers(view.trumps)[move.cards[0]] for move in moves]))
    assert positions.scores().T.tolist() == [list(twin.results[0].scores) for twin in twins]


@pytest.mark.parametrize("seed", range(4))
def test_every_deal_that_fits_is_equally_likely(seed):
    match = played_at_random(RULES[1], 4, 24, random.Random(seed))
    view = match.view(match.to_move()[0])
    others = [seat for seat in range(4) if seat != view.seat]
    hidden = [card for seat in others for card in match.deal.play.hands[seat]]
    fitting = set()
    for split in {tuple(frozenset(order[at : at + 2]) for at in (0, 2, 4)) for order in permutations(hidden)}:
        try:
            replayed_with(match, [*split[: view.seat], view.hand, *split[view.seat :]])
        except IllegalMove:
            continue
        fitting.add(split)

    hands, weights = deal_hidden(view, 20_000, np.random.default_rng(0))
    deals, which = np.unique(hands[others].T, axis=0, return_inverse=True)
    assert {tuple(frozenset(cards_in(mask, None)) for mask in deal) for deal in deals} == fitting
    assert np.bincount(which, weights) / weights.sum() == pytest.approx(1 / len(fitting), rel=0.3)


def test_a_high_bidder_is_imagined_with_more_trumps():
    rules = RikikiRules(series="down", max_cards=5)
    match = deal_next(Match.new(RIKIKI, rules, 4, 3), b"bids")
    for seat, tricks in enumerate((1, 3, 0, 1)):
        match = match.apply(seat, bid(tricks))
    positions = imagine(match.view(0), 200, np.random.default_rng(0)).positions
    _, bold, timid, _ = np.bitwise_count(positions.hands & 0x1FFF).mean(axis=1)
    assert bold > timid + 1


def test_the_networks_do_not_look_at_other_hands():
    match = played_at_random(RULES[1], 5, 7, random.Random(0))
    positions = imagine(match.view(match.to_move()[0]), 20, np.random.default_rng(0)).positions
    assert len(np.unique(positions.hands, axis=1).T) > 1
    plays = fitted().plays(positions)
    assert np.ptp(plays.values) < 1e-3
    assert np.ptp(plays.log_odds.reshape(20, -1), axis=0).max() < 1e-3
