"""What holds for every game, on seeded random play under random house rules."""

import copy
import json
import random
from functools import cache
from itertools import pairwise

import pytest

from bot.engine.moves import IllegalMove, Move, play
from bot.engine.records import read_record, write_record
from bot.games.raub.view import Phase
from bot.games.registry import GAMES
from bot.games.rikiki.rules import bid
from tests.games.support import random_game

SEEDS = range(30)
WORDS = (
    "raub",
    "look",
    "accept",
    "pass",
    "turn",
    "refa",
    "follow",
    "fold",
    "exchange",
    "play",
    "discard",
    "bid",
    "declare",
    "reveal",
)

pytestmark = pytest.mark.parametrize("name", GAMES)


@cache
def games(name):
    return [random_game(name, seed) for seed in SEEDS]


def states(name, sample=None):
    every = [state for played, _ in games(name) for state in played]
    return random.Random(0).sample(every, sample) if sample else every


def played_cards(match):
    return [move.cards[0] for _, move in match.log[-1].moves if move.verb == "play"]


def raub_cards_out_of_play(match):
    deal = match.deal
    taken_up = any(move.verb == "discard" for _, move in match.log[-1].moves)
    assert deal.stock_size == len(deal.stock)
    return [*deal.stock, *deal.turned[taken_up:], *(card for cards in deal.discards for card in cards)]


def raub_known_cards(match, seat):
    """Worked out from the log and the rules, so that it does not lean on the views it checks."""
    hands, stock, moves = match.log[-1]
    dealer = (match.first_dealer + match.deal_number - 1) % match.players
    blind = seat == dealer and not moves and stock[0][0] != "7"
    known = {stock[0], *(() if seat is None or blind else hands[seat])}
    drawn = 1
    for mover, move in moves:
        if move.verb == "turn" or (move.verb == "pass" and mover == dealer and drawn == 1):
            known.add(stock[drawn])
            drawn += 1
        elif move.verb == "exchange":
            known.update(stock[drawn : drawn + len(move.cards)] if mover == seat else ())
            drawn += len(move.cards)
    return known


def rikiki_known_cards(match, seat):
    hands, stock, _ = match.log[-1]
    rules, size = match.rules, len(hands[0])
    known = set(stock[:1] if rules.top_hand_trump or size < rules.top_hand(match.players) else ())
    forehead = size == 1 and {"first": match.deal_number == 1, "always": True, "never": False}[rules.forehead]
    if seat is not None:
        known.update(*(hand for holder, hand in enumerate(hands) if (holder == seat) != forehead))
    return known


def ninety_nine_premium(match):
    """The seat and the move of the offer that stands."""
    bids = match.log[-1].moves[: match.players]
    if len(bids) < match.players:
        return None
    eldest = match.first_dealer + match.deal_number
    in_order = sorted(bids, key=lambda made: (made[0] - eldest) % match.players)
    return next((made for verb in ("reveal", "declare") for made in in_order if made[1].verb == verb), None)


def ninety_nine_known_cards(match, seat):
    hands = match.log[-1].hands
    if not match.to_move():
        return set(match.pack)
    known = set(() if seat is None else hands[seat])
    if premium := ninety_nine_premium(match):
        player, move = premium
        known.update(hands[player] if move.verb == "reveal" else move.cards)
    return known


def rikiki_other_move(match, mover, move, rng):
    is_secret = match.rules.bidding == "secret" and len(match.log[-1].moves) < match.players
    return bid(rng.randint(0, len(match.log[-1].hands[0]))) if is_secret else move


def ninety_nine_other_move(match, mover, move, rng):
    """Any other offer, as long as the same premium stands."""
    if move.verb == "play":
        return move
    other = move._replace(verb=rng.choice(("bid", "declare", "reveal")))
    deal = match.log[-1]
    moves = tuple((mover, other) if made == (mover, move) else made for made in deal.moves)
    twin = match._replace(log=(*match.log[:-1], deal._replace(moves=moves)))
    return other if ninety_nine_premium(twin) == ninety_nine_premium(match) else move


OUT_OF_PLAY = {
    "raub": raub_cards_out_of_play,
    "rikiki": lambda match: match.log[-1].stock,
    "ninety_nine": lambda match: sum(match.deal.aside, ()) if match.deal.play else (),
}
KNOWN_CARDS = {"raub": raub_known_cards, "rikiki": rikiki_known_cards, "ninety_nine": ninety_nine_known_cards}
# A move that the others could not tell from the one made.
OTHER_MOVE = {
    "raub": lambda match, mover, move, rng: move,
    "rikiki": rikiki_other_move,
    "ninety_nine": ninety_nine_other_move,
}


def another_world(match, seat, rng):
    """The deal played again with all that `seat` cannot know drawn afresh. None if that breaks a rule."""
    hands, stock, moves = match.log[-1]
    known = KNOWN_CARDS[match.game.name](match, seat).union(played_cards(match))
    hidden = [card for card in match.pack if card not in known]
    # Suits that players have shown out of defeat most free shuffles; a shuffle within suits often stands.
    groups = [hidden] if rng.random() < 0.5 else [[card for card in hidden if card[1] == s] for s in "CDHS"]
    swap = {
        old: new for group in groups for old, new in zip(group, rng.sample(group, len(group)), strict=True)
    }

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    done = match.deal_number - 1
    world = match._replace(
        log=match.log[:done],
        results=match.results[:done],
        totals=match.running_totals()[done],
        deal=match.previous,
    ).start_deal([swapped(hand) for hand in hands], swapped(stock))
    try:
        for mover, move in moves:
            made = move if mover == seat else OTHER_MOVE[match.game.name](match, mover, move, rng)
            world = world.apply(mover, made._replace(cards=tuple(sorted(swapped(made.cards)))))
    except IllegalMove:
        return None
    return world


def test_no_card_appears_or_vanishes(name):
    for match in states(name):
        held = [card for hand in (match.deal.play or match.deal).hands for card in hand]
        cards = [*held, *played_cards(match), *OUT_OF_PLAY[name](match)]
        assert sorted(cards) == sorted(match.pack)


def test_a_view_does_not_change_with_what_its_seat_cannot_know(name):
    rng, compared = random.Random(1), 0
    openings = [match for match in states(name) if len(match.log[-1].moves) < 2]
    for match in openings[::2] + states(name, 400):
        for seat in (None, *range(match.players)):
            if world := another_world(match, seat, rng):
                assert world.view(seat) == match.view(seat)
                compared += world.log != match.log
    assert compared > 1000


def test_a_move_is_refused_unless_it_is_listed_and_a_refusal_changes_nothing(name):
    rng = random.Random(2)
    for match in states(name, 150):
        before = copy.deepcopy(match.deal), copy.deepcopy(match.log), match.totals
        for seat in range(-1, match.players + 1):
            cards = [*match.log[-1].hands[seat % match.players], *rng.sample(match.pack, 2)]
            tries = [*map(Move, WORDS), *map(bid, (-1, 0, 1, 2, 16)), *map(play, cards)]
            listed = match.legal(seat)
            tries += rng.sample(listed, min(len(listed), 40))
            tries += [Move(verb, (card,)) for verb in ("exchange", "discard", "pass") for card in cards[-3:]]
            tries += [Move("exchange", (cards[0], cards[0])), Move("look", number=1)]
            tries += [Move("bid", tuple(sorted(some))) for some in (cards[:2], cards[-3:], cards[:1] * 3)]
            for move in tries:
                if move in listed:
                    assert match.apply(seat, move).log[-1].moves[-1] == (seat, move)
                else:
                    with pytest.raises(IllegalMove):
                        match.apply(seat, move)
        assert (match.deal, match.log, match.totals) == before


def test_a_record_replays_to_the_same_state(name):
    for played, secret in games(name):
        for match in (played[0], played[len(played) // 2], played[-1]):
            players = tuple(f"Seat {seat}" for seat in range(match.players))
            text = json.dumps(write_record(match, players, secret))
            assert read_record(json.loads(text), GAMES) == (match, players, secret)


def is_publicly_forced(view):
    """Judged from a spectator's view alone."""
    if view.game == "ninety_nine":
        return len(view.tricks) == {3: 8, 4: 9}[view.players]
    if view.game == "rikiki":
        if view.bidding:
            return view.hand_size == 1 and view.barred_bid is not None
        return len(view.tricks) == view.hand_size - 1
    if view.phase is Phase.RAUB:
        return view.rules.rob == "ace_king" and view.turned[0][0] not in "AK"
    if view.phase is Phase.FOLLOW:
        return view.rules.last_must_follow and view.roles.count("folded") == view.players - 2
    return len(view.tricks) == 3 or (view.phase is Phase.EXCHANGE and view.stock_size == 0)


def test_a_move_is_forced_only_when_everyone_knows_it_to_be(name):
    forced_in_private = 0
    for match in states(name):
        moves = [(seat, move) for seat in match.to_move() for move in match.legal(seat)]
        if is_publicly_forced(match.view(None)):
            assert [match.forced()] == moves
        else:
            assert match.forced() is None
            forced_in_private += len(moves) == 1
    assert forced_in_private > 50


def test_a_decision_id_survives_the_others_moves_and_never_comes_back(name):
    for played, _ in games(name):
        used = set()
        for before, match in pairwise(played):
            if before.awaits_deal:
                continue
            mover = match.log[-1].moves[-1][0]
            changed = [seat for seat in range(match.players) if match.decision(seat) != before.decision(seat)]
            assert changed == [mover]
            assert (mover, before.decision(mover)) not in used
            used.add((mover, before.decision(mover)))


def test_someone_can_move_until_the_deal_is_over(name):
    for match in states(name):
        assert bool(match.to_move()) != (match.awaits_deal or match.finished)
        assert all(match.legal(seat) for seat in match.to_move())
        assert match.running_totals()[-1] == match.totals


def test_the_values_offered_for_a_rule_are_the_values_it_takes(name):
    model = GAMES[name].rules_model
    for key, rule in model.choices().items():
        assert getattr(model(), key) in rule.labels
        assert [getattr(model().changed({key: value}), key) for value in rule.labels] == list(rule.labels)
