"""The search's own model of a deal must agree with the rules and with the plain `normal` of 1.0.0."""

from itertools import accumulate, product

import numpy as np
import pytest

from bot.engine.cards import PACK_32
from bot.engine.knowledge import history
from bot.games.raub.computer import heuristics, policy, race
from bot.games.raub.computer.masks import BIT, count, mask
from bot.games.raub.computer.playout import Playout
from bot.games.raub.computer.worlds import RaubWorlds, sample
from bot.games.raub.rules import RaubRules
from bot.games.raub.view import Phase
from tests.games.support import after, dealt, new_match, random_game
from tools.training import raub as raub_training
from tools.training.raub_race import by_habit

HEARTS = mask(card for card in PACK_32 if card[1] == "H")
TO_THE_LEAD = "2 look, 0 accept, 1 follow, 2 follow, 0 exchange, 1 exchange, 2 exchange"


def true_world(deal):
    hands = np.array([mask(hand) for hand in (deal.play or deal).hands])
    stock = np.array(
        [[cards] for cards in accumulate((BIT[card] for card in deal.stock), initial=0)], np.uint32
    )
    return RaubWorlds(hands, stock, np.ones(1))


def played_out_by_habit(match):
    while seats := match.to_move():
        match = match.apply(seats[0], by_habit(match.view(seats[0])))
    return match.results[-1]


def worlds_after(hands, stock, moves, seat, **rules):
    match = after(dealt(new_match("raub", 3, **rules), hands, stock), moves)
    return sample(match.view(seat), np.random.default_rng(0), 1000)


def chance_of_holding(worlds, seat, cards):
    return np.average(worlds.hands[seat] & cards != 0, weights=worlds.weights)


@pytest.mark.parametrize("seed", range(18))
def test_a_playout_of_the_real_cards_scores_as_normal_players_do(seed):
    for match in random_game("raub", seed, deals=3)[0]:
        for seat in match.to_move():
            view = match.view(seat)
            moves = view.legal[:: 1 + len(view.legal) // 5]
            scores, thrown_in = Playout(
                view, true_world(match.deal), moves, np.zeros((view.players, 1)), player=None
            ).finish()
            results = [played_out_by_habit(match.apply(seat, move)) for move in moves]
            assert scores.T.tolist() == [list(result.scores) for result in results]
            assert thrown_in.tolist() == [result.thrown_in for result in results]


@pytest.mark.parametrize("seed", range(6))
def test_a_world_deals_each_unseen_card_at_most_once_and_fills_every_hand(seed):
    for match in random_game("raub", seed, deals=2)[0]:
        for seat in match.to_move():
            view = match.view(seat)
            worlds = sample(view, np.random.default_rng(seed), 20)
            piles = np.vstack([worlds.hands, worlds.stock[-1:]])
            played = [event.card for event in view.events if event.kind == "play"]
            anywhere = np.bitwise_or.reduce(piles)
            assert (count(worlds.hands) == count(true_world(match.deal).hands)).all()
            assert (count(anywhere) == count(piles).sum(axis=0)).all()
            assert not (anywhere & mask((*played, *view.discards, *heuristics.out_of_deal(view)))).any()


def test_who_neither_followed_nor_trumped_has_no_such_cards():
    moves = f"{TO_THE_LEAD}, 0 play AS, 1 play 7C, 2 play 7S"
    worlds = worlds_after("AS AH 9H 7D|7C 8C 9C TC|7S 8S 9S TS", "8H", moves, seat=0)
    assert chance_of_holding(worlds, 1, HEARTS | mask(card for card in PACK_32 if card[1] == "S")) == 0
    assert chance_of_holding(worlds, 2, HEARTS) > 0


@pytest.mark.parametrize("must_beat", [False, True])
def test_not_beating_denies_a_higher_card_only_when_beating_is_a_duty(must_beat):
    moves = f"{TO_THE_LEAD}, 0 play KS, 1 play 8S, 2 play 7S"
    worlds = worlds_after("KS AH 9H 7D|8S 8C 9C TC|7S 8D 9S TS", "8H", moves, seat=0, must_beat=must_beat)
    assert (chance_of_holding(worlds, 1, mask(["AS"])) == 0) == must_beat


def test_a_robbing_dealer_is_known_to_hold_the_turned_card():
    moves = "2 raub, 0 follow, 1 fold, 0 exchange, 2 exchange, 2 discard 7S, 2 play 8S"
    worlds = worlds_after("KS AH 9H 7D|8D 8C 9C TC|7S 8S 9S TS", "KH", moves, seat=0)
    assert chance_of_holding(worlds, 2, mask(["KH"])) == 1


def test_accepting_suggests_the_ace_of_trumps_and_passing_does_not():
    worlds = worlds_after("7C 8C 9C TC|AH KH 7D 8D|7S 8S 9S TS", "8H", "2 look, 0 pass, 1 accept", seat=2)
    assert chance_of_holding(worlds, 1, mask(["AH"])) > 3 * chance_of_holding(worlds, 0, mask(["AH"]))


def test_exchanging_few_cards_suggests_trumps():
    moves = "0 exchange 7C, 1 exchange 7D 8D 9D TD"
    worlds = worlds_after("AH KH QH 7C|7D 8D 9D TD|7S 8S 9S TS", "7H", moves, seat=2)
    kept_three, kept_none = np.average(count(worlds.hands[:2] & HEARTS), axis=1, weights=worlds.weights)
    assert kept_three > kept_none + 1


@pytest.mark.parametrize(("players", "rob"), race.WEIGHTS)
def test_a_lower_total_is_always_a_better_chance(players, rob):
    rules = RaubRules(rob=rob)
    for others in (1, 4, 21, 51):
        totals = np.full((players, 61), others)
        totals[0] = np.arange(61)
        for refa_waits, dealer in product((False, True), range(players)):
            assert (np.diff(race.chances(totals, np.array([refa_waits]), dealer, rules)[0]) < 0).all()


def test_the_lowest_totals_past_zero_share_the_win():
    assert race.chances(np.array([[-1], [0], [-1]]), np.array([False]), 0, RaubRules()).T.tolist() == [
        [0.5, 0, 0.5]
    ]


@pytest.mark.parametrize("seed", range(6))
def test_the_network_is_shown_what_the_seat_would_know_and_plays_legal_cards(seed):
    """The cards that it picks in a play-out of the real deal are then played for real."""
    turns = []

    def player(turn):
        turns.append((turn, policy.best_cards(turn)))
        return turns[-1][1]

    starts = [match for match in random_game("raub", seed, deals=3)[0] if match.to_move()]
    for match in starts:
        (seat,) = match.to_move()
        view = match.view(seat)
        turns.clear()
        whims = np.zeros((view.players, 1))
        scores, _ = Playout(view, true_world(match.deal), view.legal[:1], whims, player).finish()
        match = match.apply(seat, view.legal[0])
        while seats := match.to_move():
            now = match.view(seats[0])
            move = by_habit(now)
            if now.seat == seat and len(now.legal) > 1 and now.phase in (Phase.DISCARD, Phase.PLAY):
                turn, card = turns.pop(0)
                played = [played for _, (_, played) in history(now)]
                assert (turn.hand, turn.gone) == (
                    mask(now.hand),
                    mask((*played, *heuristics.out_of_deal(now))),
                )
                assert np.roll(turn.seats.taken[:, 0], seat).tolist() == list(now.taken)
                assert np.roll(turn.seats.drew[:, 0], seat).tolist() == [drew or 0 for drew in now.exchanged]
                assert not (np.roll(turn.seats.voids, seat) & true_world(match.deal).hands).any()
                (move,) = (move for move in now.legal if mask(move.cards) == card)
            match = match.apply(seats[0], move)
        assert not turns or not match.deal.play
        assert scores[:, 0].tolist() == list(match.results[-1].scores)


def test_the_fitted_network_plays_the_cards_better_than_the_habits():
    rng = np.random.default_rng(1)
    tables = [raub_training.any_table(rng) for _ in range(30)]
    assert np.mean([table.rewards(policy.best_cards) - table.rewards(None) for table in tables]) > 0.05


def test_training_gives_a_network_of_the_shipped_shape():
    with policy.WEIGHTS.open("rb") as file, np.load(file) as shipped:
        shapes = {name: layer.shape for name, layer in shipped.items()}
    assert {name: layer.shape for name, layer in raub_training.train(rounds=2).weights().items()} == shapes
