import random

import pytest

from benchmarks.players.playing import easy, normal, strong
from benchmarks.players.raub import play_game
from bot.engine.computer import Level, choose, estimate
from bot.games.raub.game import RAUB
from bot.games.raub.rules import RaubRules
from bot.games.raub.view import Phase
from tests.games.support import after, dealt, new_match, random_game

THINKERS = [Level.NORMAL, Level.STRONG]


def decisions(seeds, deals):
    """From random play under random house rules, which is as strange as any person's."""
    states = [match for seed in seeds for match in random_game("raub", seed, deals)[0]]
    return [(match, seat) for match in states for seat in match.to_move()]


def position(hands, stock, moves="", totals=None, **rules):
    match = new_match("raub", hands.count("|") + 1, **rules)
    match = after(dealt(match._replace(totals=totals or match.totals), hands, stock), moves)
    return match.view(match.to_move()[0])


def with_hidden_cards_swapped(match, seat, rng):
    deal = match.deal
    hidden = [other for other in range(match.players) if other != seat or deal.phase is Phase.RAUB]
    hands, discards = list((deal.play or deal).hands), list(deal.discards)
    cards = [*deal.stock, *(card for other in hidden for card in hands[other] + discards[other])]
    rng.shuffle(cards)
    for other in hidden:
        hands[other] = tuple(cards.pop() for _ in hands[other])
        discards[other] = tuple(cards.pop() for _ in discards[other])
    play = deal.play and deal.play._replace(hands=tuple(hands))
    swapped = deal._replace(hands=tuple(hands), discards=tuple(discards), stock=tuple(cards), play=play)
    return match._replace(deal=swapped)


@pytest.mark.parametrize("level", Level)
def test_swapping_every_hidden_card_changes_no_move(level):
    phases = set()
    for number, (match, seat) in enumerate(decisions(range(3), deals=2)):
        swapped = with_hidden_cards_swapped(match, seat, random.Random(number))
        assert swapped.deal != match.deal
        assert choose(swapped.view(seat), level, number) == choose(match.view(seat), level, number)
        phases.add(match.deal.phase)
    assert phases >= {Phase.RAUB, Phase.ACCEPT, Phase.FOLLOW, Phase.EXCHANGE, Phase.DISCARD, Phase.PLAY}


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_rules_of_thumb_make_legal_moves_under_any_house_rules(level):
    for number, (match, seat) in enumerate(decisions(range(36), deals=4)):
        assert choose(match.view(seat), level, number) in match.legal(seat)


def test_a_search_rates_every_legal_move_best_first():
    phases = set()
    for number, (match, seat) in enumerate(decisions(range(3, 15), deals=1)):
        estimates = estimate(match.view(seat), number)
        losses = [each.loss for each in estimates]
        assert sorted(each.move for each in estimates) == sorted(match.legal(seat))
        assert losses == sorted(losses)
        assert losses[0] == 0
        assert all(0 <= each.error < 10 for each in estimates)
        phases.add(match.deal.phase)
    assert phases == set(Phase) - {Phase.OVER}


@pytest.mark.parametrize("level", [easy, normal])
@pytest.mark.parametrize("players", RAUB.players)
@pytest.mark.parametrize("house", [False, True])
def test_a_table_of_computers_finishes(level, players, house):
    rules = RaubRules(must_beat=house, last_must_follow=house, rob="ace_king" if house else "any")
    for seed in "ab":
        assert play_game([level] * players, rules, seed).deal_number < 150


@pytest.mark.parametrize("players", RAUB.players)
def test_a_table_of_strong_players_finishes(players):
    rules = RaubRules(start=5, last_must_follow=True)
    assert play_game([strong] * players, rules, "a").deal_number < 40


@pytest.mark.parametrize("players", RAUB.players)
def test_the_expected_length_is_near_that_of_normal_players_games(players):
    rules = RaubRules(start=11)
    games = [play_game([normal] * players, rules, str(seed)) for seed in range(15)]
    moves = sum(len(deal.moves) for match in games for deal in match.log) / len(games)
    assert RAUB.expected_moves(rules, players) == pytest.approx(moves, rel=0.3)


TOP_TRUMPS, RUBBISH, MIDDLING = "AH KH QH JH", "7C 8D 7S 9S", "9C TC JD QS"


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(
    ("hands", "stock", "moves", "right"),
    [
        (f"{TOP_TRUMPS}|{RUBBISH}|{MIDDLING}", "AD", "", "raub"),
        (f"{TOP_TRUMPS}|{RUBBISH}|{MIDDLING}", "8H", "2 look", "accept"),
        (f"{RUBBISH}|{TOP_TRUMPS}|{MIDDLING}", "8H", "2 look", "pass"),
        (f"{TOP_TRUMPS}|{RUBBISH}|{MIDDLING}", "8H", "2 raub", "follow"),
        (f"{TOP_TRUMPS}|{RUBBISH}|{MIDDLING}|KC KD KS 7D", "8H", "3 look, 0 accept", "fold"),
        (f"{TOP_TRUMPS}|{RUBBISH}|{MIDDLING}", "7H", "", "exchange"),
        (f"AH KH 7C 8D|QH JH 7S 9S|{MIDDLING}", "7H", "", "exchange 7C 8D"),
        (f"{RUBBISH}|AH KH QH 8C", "7H", "0 exchange, 1 exchange", "discard 8C"),
        (
            "AS 7S 8D 9D|KS 8C 9C TC",
            "8H",
            "1 look, 0 pass, 1 accept, 0 follow, 0 exchange, 1 exchange, 1 play KS",
            "play AS",
        ),
    ],
)
def test_a_plain_position_gets_its_one_right_move(level, hands, stock, moves, right):
    assert str(choose(position(hands, stock, moves), level, 0)) == right


@pytest.mark.parametrize("level", THINKERS)
def test_the_last_player_follows_on_nothing_rather_than_let_the_declarer_go_out(level):
    hands, moves = f"{TOP_TRUMPS}|{MIDDLING}|KC KD KS 7D|{RUBBISH}", "3 look, 0 accept, 1 fold, 2 fold"
    assert str(choose(position(hands, "8H", moves, totals=(4, 9, 9, 9)), level, 0)) == "follow"


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("turned", "right"), [("AD", "raub"), ("KD", "raub"), ("QD", "look")])
def test_by_the_custom_every_level_robs_only_aces_and_kings(level, turned, right):
    assert str(choose(position(f"{RUBBISH}|{MIDDLING}", turned, rob="ace_king"), level, 0)) == right


def test_folding_a_sure_trick_that_wins_the_game_is_a_loss_far_beyond_the_noise():
    view = position(f"AH 7C 8D 7S|{MIDDLING}|KC KD KS 7D", "8H", "2 raub", totals=(1, 15, 15))
    follow, fold = estimate(view, 0)
    assert str(follow.move) == "follow"
    assert fold.loss > 10 * fold.error


def test_a_loss_is_counted_in_points_and_doubles_with_the_deal():
    match = dealt(new_match("raub", 2), f"{TOP_TRUMPS}|{RUBBISH}", "8H")
    doubled = match._replace(deal=match.deal._replace(refas=1))
    plain_loss, doubled_loss = (
        estimate(after(each, "1 raub").view(0), 0)[1].loss for each in (match, doubled)
    )
    # Following wins four points and costs the declarer four, who would otherwise have won four.
    assert plain_loss == pytest.approx(12, rel=0.25)
    assert doubled_loss > 1.5 * plain_loss
