"""A pad asks only what can be, and scores a game just as the table does."""

from dataclasses import replace
from itertools import cycle

import pytest

from bot.engine import shuffle
from bot.engine.computer import Level, choose
from bot.engine.match import Match
from bot.games.registry import GAMES
from bot.text.refusals import Refusal
from cogs.scorepad.model.pad import MOST_DEALS, UNDO, enter
from tests.games.support import random_game
from tests.support.club import NAMES
from tests.support.pads import entered, new_pad, random_pads

# Random Raub may never end.
MOST_DEALS_PLAYED = 25


def truthful_answer(question, result):
    """Reads the question as someone who watched the deal would."""
    seat, text = question.seat, question.text
    if "take?" in text:
        return "fold" if hasattr(result, "roles") and result.roles[seat] == "folded" else result.tricks[seat]
    if "bid?" in text:
        return result.bids[seat]
    if "kind of deal" in text:
        return (
            "refa" if result.thrown_in else "muss" if result.muss else "raub" if result.robbed else "accepted"
        )
    if "trumps?" in text:
        return result.roles.index("declarer")
    if "anyone" in text:
        return result.premium.verb if result.premium else "none"
    return result.premium.seat


def check_against(match):
    pad = new_pad(match.game.name, NAMES[: match.players], **match.rules.model_dump())
    for number, result in enumerate(match.results):
        assert pad.position.dealer == result.dealer
        assert pad.position.match.next_hand_size == len(match.log[number].hands[0])
        while len(pad.position.match.results) == number:
            pad = entered(pad, truthful_answer(pad.position.question, result))
    kept = pad.position.match
    assert kept.results == tuple(
        replace(one, aside=()) if hasattr(one, "aside") else one for one in match.results
    )
    assert (kept.totals, pad.is_finished, kept.winners) == (match.totals, match.finished, match.winners)


def computers_game(game, rules, players, seed):
    match, secret = Match.new(game, rules, players, 0), seed.to_bytes(32)
    # Easy computers are the quickest, but at Raub they may never finish.
    level = Level.NORMAL if game.name == "raub" else Level.EASY
    while not match.finished:
        if match.awaits_deal:
            match = shuffle.deal_next(match, secret)
        else:
            seat, move = match.forced() or (match.to_move()[0], None)
            view = match.view(seat)
            match = match.apply(seat, move or choose(view, level, seed))
    return match


def every_rule(game):
    """Yields each preset, and each value of each rule that a menu offers."""
    yield from (preset.rules for preset in game.presets.values())
    for key, choices in game.rules_model.choices().items():
        changed = (game.rules_model(**{key: value}) for value in choices.usual or choices.labels)
        yield from (rules for rules in changed if rules.differences())


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_computers_game_has_the_same_totals_on_a_pad_under_every_house_rule(game):
    for seed, (rules, players) in enumerate(zip(every_rule(game), cycle(game.players))):
        check_against(computers_game(game, rules, players, seed))


@pytest.mark.parametrize("name", GAMES)
def test_so_has_random_play_under_mixed_house_rules(name):
    """Computers seldom throw in twice, or reveal."""
    played = [
        random_game(name, seed, MOST_DEALS_PLAYED if name == "raub" else 6)[0][-1] for seed in range(30)
    ]
    matches = [match for match in played if match.first_dealer == 0]
    for match in matches:
        check_against(match)
    remarks = " ".join(GAMES[name].remark(result) for match in matches for result in match.results)
    wanted = {"raub": ["refa", "muss", "raub, doubled"], "ninety_nine": ["declare", "reveal"]}
    assert len(matches) >= 5
    assert all(remark in remarks for remark in wanted.get(name, []))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_whatever_is_tapped_the_tricks_add_up_and_undo_retraces_every_answer(game):
    for seed, players in enumerate(game.players):
        *earlier, pad = random_pads(new_pad(game.name, NAMES[:players]), 60, seed)
        for number, result in enumerate(pad.position.match.results, 1):
            cards = game.hand_size(pad.setup.rules, players, number)
            tricks = 0 if getattr(result, "thrown_in", False) else cards - 3 * (game.name == "ninety_nine")
            assert sum(result.tricks) == tricks
        for before in reversed(earlier):
            assert len(before.position.question.answers) > 1
            pad = entered(pad, UNDO)
            assert pad.position == before.position
        assert enter(pad, 0, 1, pad.step, UNDO) is pad


def offered(pad):
    return pad.position.question.seat, list(pad.position.question.answers)


def test_the_hook_bars_the_dealers_bid_and_an_only_bid_fills_itself_in():
    pad = new_pad("rikiki", NAMES[:3], bidding="hook")
    pad = entered(pad, 1, 0)
    assert "take?" in pad.position.question.text
    pad = entered(pad, 1)
    assert pad.position.match.results[0].bids == (1, 1, 0)
    assert offered(entered(pad, 1, 0)) == (1, [0, 2])
    assert offered(entered(pad, 2, 1)) == (1, [0, 1, 2])


def test_nobody_folds_in_a_muss_nor_the_last_player_where_someone_must_stay():
    pad = new_pad("raub", NAMES[:3], last_must_follow=True)
    assert offered(entered(pad, "muss", 3)) == (2, [0, 1])
    assert offered(entered(pad, "raub", "fold")) == (2, [0, 1, 2, 3, 4])
    assert offered(entered(pad, "raub", 4)) == (2, [0, "fold"])


def test_a_refa_waits_through_a_muss_and_doubles_one_deal():
    pad = entered(new_pad("raub", NAMES[:2]), "refa", "muss", 4, "raub", 1, "raub", 1)
    assert [one.scores for one in pad.position.match.results] == [(0, 0), (-4, 4), (-6, -2), (-1, -3)]


def test_an_answer_that_is_not_on_offer_or_is_for_another_step_changes_nothing():
    pad = entered(new_pad("rikiki", NAMES[:3]), 1, UNDO)
    for step, entry in [(2, "2"), (2, "fold"), (2, ""), (0, "1"), (3, "1")]:
        assert enter(pad, 0, 1, step, entry) is pad


def test_a_full_pad_says_so():
    pad = replace(new_pad("raub", NAMES[:2]), log=("refa",) * MOST_DEALS)
    with pytest.raises(Refusal, match="full"):
        entered(pad, "refa")
    assert len(entered(pad, UNDO).position.match.results) == MOST_DEALS - 1
