import random
import re
from collections import Counter

import numpy as np
import pytest

from bot.engine.computer import Level, choose, estimate
from bot.engine.forecast import advise, compare
from bot.engine.moves import Move
from bot.engine.notation import parse_move
from bot.engine.review import review
from bot.engine.search.positions import card_numbers
from bot.engine.shuffle import deal_next
from bot.games.ninety_nine.computer.policy import fitted
from bot.games.ninety_nine.computer.worlds import imagine
from bot.games.ninety_nine.rules import bid_of
from bot.screens.faces import Faces
from bot.screens.reasons import why
from bot.screens.wording import Wording
from bot.tables.table import Seat
from bot.text.language import translator
from cogs.coach.screens import hint
from tests.games.support import after, dealt, new_match
from tools.training.ninety_nine import train

WORDS = Wording(translator("en"), Faces(), "french", [Seat(True, 1, name) for name in "ABC"])
ALL_WINNERS = "AS KS QS JS AH KH QH AD KD 8C 7C 6C"
SHAKY = "KS TS 9S JH TH 8H QD TD 9D KC TC 9C"


def holding(hand):
    """Seat 0 is the eldest."""
    match = new_match("ninety_nine", 3)
    rest = [card for card in match.pack if card not in hand]
    return dealt(match, "|".join([hand, " ".join(rest[::2]), " ".join(rest[1::2])]), "")


def played_at_random(players, cards, verb, seed):
    """Seat 1 bids with that verb."""
    rng = random.Random(seed)
    match = new_match("ninety_nine", players, first_trump=("none", "diamonds")[seed % 2])
    match = deal_next(match, rng.randbytes(8))
    for _ in range(players + cards):
        seat = match.to_move()[0]
        move = rng.choice(match.legal(seat))
        match = match.apply(
            seat, move if match.deal.play else move._replace(verb=verb if seat == 1 else "bid")
        )
    return match


def cards_in(mask, trumps):
    return [card for card, number in card_numbers(trumps).items() if int(mask) >> number & 1]


def replayed_with(match, held, aside):
    """The same cards played, had the seats held and laid aside these. Raises if that breaks a rule."""
    moves = match.log[-1].moves
    played = [
        [move.cards[0] for by, move in moves if by == seat and move.verb == "play"] for seat in range(4)
    ]
    twin = match.before_deal(1).start_deal(
        [(*a, *b, *c) for a, b, c in zip(held, aside, played, strict=False)], ()
    )
    for seat, move in moves:
        twin = twin.apply(seat, move if twin.deal.play else move._replace(cards=tuple(sorted(aside[seat]))))
    return twin


@pytest.mark.parametrize("verb", ["bid", "declare", "reveal"])
@pytest.mark.parametrize(("players", "cards"), [(3, 2), (3, 17), (4, 9), (4, 30)])
def test_imagined_deals_fit_the_view_and_play_out_by_the_rules(players, cards, verb):
    rng, match = random.Random(0), played_at_random(players, cards, verb, seed=cards)
    view = match.view(match.to_move()[0])
    positions = imagine(view, 6, np.random.default_rng(0)).positions
    twins = [
        replayed_with(match, *([cards_in(mask, view.trumps) for mask in masks] for masks in world))
        for world in zip(positions.by_seat(positions.hands).T, positions.aside.T, strict=True)
    ]
    for twin in twins:
        assert twin.view(view.seat) == view
        assert Counter(sum(twin.log[-1].hands, ())) == Counter(match.pack)

    while positions.tricks_left:
        moves = [rng.choice(twin.legal(twin.to_move()[0])) for twin in twins]
        twins = [twin.apply(twin.to_move()[0], move) for twin, move in zip(twins, moves, strict=True)]
        positions.play(np.array([card_numbers(view.trumps)[move.cards[0]] for move in moves]))
    assert positions.scores().T.tolist() == [list(twin.results[0].scores) for twin in twins]


@pytest.mark.parametrize("verb", ["bid", "declare"])
def test_the_network_looks_at_no_other_hand_or_secret_bid(verb):
    match = played_at_random(4, 6, verb, seed=1)
    positions = imagine(match.view(match.to_move()[0]), 20, np.random.default_rng(0)).positions
    assert len(np.unique(positions.bids, axis=1).T) > 1
    plays = fitted().plays(positions)
    assert np.ptp(plays.values) < 1e-3
    assert np.ptp(plays.log_odds.reshape(20, -1), axis=0).max() < 1e-3


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("rules", [{"first_trump": "diamonds"}, {"length": "fixed"}])
def test_every_level_plays_a_deal_by_the_rules(level, players, rules):
    match = deal_next(new_match("ninety_nine", players, **rules), b"rules")
    while seats := match.to_move():
        match = match.apply(
            seats[0], choose(match.view(seats[0]), level if seats[0] == 0 else Level.NORMAL, -1)
        )
    assert sum(match.results[0].tricks) == players + 6


def test_every_bid_gets_an_estimate_and_a_seed_fixes_them():
    view = holding(SHAKY).view(0)
    estimates = estimate(view, 3)
    assert sorted(one.move for one in estimates) == sorted(view.legal)
    assert estimates[0].loss == 0 < estimates[-1].loss
    assert estimate(view, 3) == estimates


def test_normal_bids_what_its_hand_is_worth_and_offers_nothing():
    strong, weak = (
        choose(holding(hand).view(0), Level.NORMAL, 0)
        for hand in (ALL_WINNERS, "6S 7S 8S 6H 7H 8H 6C 7C 8C 9D TD JD")
    )
    assert bid_of(strong.cards) >= 7
    assert weak == Move("bid", ("9D", "JD", "TD"))
    assert strong.verb == "bid"


def test_strong_offers_a_premium_on_a_sure_hand_and_not_on_a_shaky_one():
    sure, shaky = (choose(holding(hand).view(0), Level.STRONG, 0) for hand in (ALL_WINNERS, SHAKY))
    assert sure.verb != "bid"
    assert shaky.verb == "bid"


def test_strong_gives_up_tricks_to_break_a_premium():
    # Seat 1 must take no trick, and seat 2 has no spade. The six is sure to lose the lead, to seat 1.
    hands = (
        "AS KS QS JS TS 6S AH KH QH AD KD 6H | 7S 8S 9S 7H 8H 9H 6C 7C 8C 6D 7D 8D"
        "| JH TH AC KC QC JC TC 9C QD JD TD 9D"
    )
    match = after(
        dealt(new_match("ninety_nine", 3), hands, ""), "0 bid AD KD 6H, 1 reveal 6D 7D 8D, 2 bid AC KC QC"
    )
    while seats := match.to_move():
        level = Level.STRONG if seats[0] == 0 else Level.NORMAL
        match = match.apply(seats[0], choose(match.view(seats[0]), level, 0))
    assert not match.results[0].made[1]


async def test_a_review_names_a_rash_premium_and_says_why():
    match = holding(SHAKY)
    rash = choose(match.view(0), Level.STRONG, 0)._replace(verb="reveal")

    async def run(work, *args):
        return work(*args)

    (mistake,) = (await review(match.apply(0, rash), 0, [[True]], run)).mistakes
    assert mistake.better.verb == "bid"
    assert re.fullmatch(
        r"You keep .*\. Revealing \d would fail \d+% of the time\.", why(WORDS, match.view(0), mistake.reason)
    )


def test_a_hint_names_the_cards_and_how_often_the_bid_is_made():
    view = holding(ALL_WINNERS).view(0)
    assert WORDS.cards(["8C", "7C", "6C"]) in hint(WORDS, view, advise(view, 0))
    reason = compare(
        view,
        *(parse_move(new_match("ninety_nine", 3).game, text) for text in ("bid 8C 7C 6C", "bid AD KD JS")),
        0,
    )
    # Bid 1 is not quite hopeless: the hand can lose the lead in clubs and throw its winners away.
    assert re.fullmatch(
        r"You keep .*\. You would make it 100% of the time, and a bid of 1 (only \d%|hardly ever)\.",
        why(WORDS, view, reason),
    )


def test_the_training_script_fits_networks_shaped_like_the_shipped_ones():
    def shapes(policy):
        return {stack: [layer.shape for layer in layers] for stack, layers in policy.stacks.items()}

    learner = train(rounds=1)
    assert shapes(learner) == shapes(fitted())
    assert learner.tape == []
