import random

import pytest

from benchmarks.players.rikiki_deals import decide
from bot.engine.computer import Level, choose, estimate
from bot.engine.match import Match
from bot.engine.moves import IllegalMove
from bot.engine.records import read_record
from bot.engine.shuffle import deal_next
from bot.games.registry import GAMES
from bot.games.rikiki.game import RIKIKI
from bot.games.rikiki.rules import RikikiRules, bid

HOUSE_RULES = [
    (key, value)
    for key, choices in RikikiRules.choices().items()
    if key not in ("series", "max_cards")
    for value in choices.labels
    if value != getattr(RikikiRules(), key)
]


def position(hands, turned, moves="", **rules):
    """Seat 0 is the eldest."""
    hands = hands.split(" / ")
    deal = {"hands": hands, "stock": turned, "moves": moves.split(", ") if moves else []}
    record = {
        "format": 1,
        "game": "rikiki",
        "players": [f"Seat {seat}" for seat in range(len(hands))],
        "rules": {"series": "down", "max_cards": len(hands[0].split()), **rules},
        "first_dealer": len(hands) - 1,
        "deals": [deal],
    }
    return read_record(record, GAMES).match


def random_deal(rules, players, size, rng):
    """Every position of a deal played at random that leaves a choice, with the seat to move."""
    rules = rules.changed({"series": "down", "max_cards": size})
    match = deal_next(Match.new(RIKIKI, rules, players, rng.randrange(players)), rng.randbytes(8))
    while seats := match.to_move():
        seat = rng.choice(seats)
        if len(match.legal(seat)) > 1:
            yield match, seat
        match = match.apply(seat, rng.choice(match.legal(seat)))


def with_secrets_swapped(match, seat, rng):
    """The same public history, with other unseen cards and other secret bids."""
    hands, stock, moves = match.log[-1]
    deal = match.deal
    seen = {deal.turned, *(card for _, move in moves for card in move.cards)}
    seen.update(card for by, hand in enumerate(hands) if (by == seat) != deal.forehead for card in hand)
    hidden = [card for card in match.rules.cards if card not in seen]
    if deal.play is None and match.rules.bidding == "secret":
        moves = [(by, bid(rng.randint(0, deal.hand_size))) for by, _ in moves]
    for _ in range(40):
        one, other = rng.sample(hidden, 2)
        swap = {one: other, other: one}
        *new_hands, new_stock = (tuple(swap.get(card, card) for card in cards) for cards in (*hands, stock))
        twin = Match.new(RIKIKI, match.rules, match.players, match.first_dealer).start_deal(
            new_hands, new_stock
        )
        try:
            for by, move in moves:
                twin = twin.apply(by, move)
        except IllegalMove:
            continue
        match, hands, stock = twin, new_hands, new_stock
    return match


@pytest.mark.parametrize("size", [1, 4])
@pytest.mark.parametrize("level", Level)
def test_swapping_everything_hidden_changes_no_move(level, size):
    rng, swapped = random.Random(size), 0
    for rules in (RikikiRules(), RikikiRules(bidding="hook", must_beat=True)):
        for match, seat in random_deal(rules, 4, size, rng):
            twin = with_secrets_swapped(match, seat, rng)
            swapped += twin.log[-1].hands != match.log[-1].hands
            assert choose(twin.view(seat), level, 7) == choose(match.view(seat), level, 7)
    assert swapped >= 4


@pytest.mark.parametrize(("key", "value"), HOUSE_RULES)
def test_every_level_moves_legally_under_each_house_rule(key, value):
    rng = random.Random(f"{key} {value}")
    for size in (1, 4):
        for match, seat in random_deal(RikikiRules().changed({key: value}), rng.randint(3, 5), size, rng):
            for level in Level:
                assert choose(match.view(seat), level, rng.getrandbits(64)) in match.legal(seat)


@pytest.mark.parametrize("players", RIKIKI.players)
@pytest.mark.parametrize(
    "rules", [RikikiRules(), RikikiRules(pack="hungarian", must_beat=True, bidding="hook")]
)
def test_strong_values_every_legal_move_of_the_top_hand_best_first(players, rules):
    positions = list(random_deal(rules, players, rules.top_hand(players), random.Random(players)))
    for match, seat in positions[::3]:
        estimates = estimate(match.view(seat), -1)
        assert sorted(each.move for each in estimates) == sorted(match.legal(seat))
        assert decide(match.view(seat), -1) == estimates[0].move
        losses = [each.loss for each in estimates]
        assert losses == sorted(losses)
        assert (estimates[0].loss, estimates[0].error) == (0, 0)
        assert all(0 <= each.error < 20 for each in estimates)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("size", [1, 2, 3, 7, 12])
def test_nobody_bids_nothing_with_the_ace_of_trumps(level, size):
    rng = random.Random(size)
    for seed in range(8):
        cards = [card for card in RikikiRules().cards if card not in ("AH", "2H")]
        cards = ["AH", *rng.sample(cards, 4 * size - 1)]
        hands = [" ".join(cards[seat * size : (seat + 1) * size]) for seat in range(4)]
        seat = seed % 4
        hands[0], hands[seat] = hands[seat], hands[0]
        match = position(" / ".join(hands), "2H", forehead="never")
        assert choose(match.view(seat), level, seed).number >= 1


@pytest.mark.parametrize("level", [Level.NORMAL, Level.STRONG])
@pytest.mark.parametrize(
    ("hands", "moves", "seat", "answer"),
    [
        pytest.param("AH KH QH / 2C 3C 4C / 2D 3D 4D", "", 0, "bid 3", id="bids the top trumps"),
        pytest.param("AH KH QH / 2C 3D 2S / 5D 6D 4D", "", 1, "bid 0", id="bids nothing with nothing"),
        pytest.param("3C / AH / 4D", "", 0, "bid 0", id="sees the ace of trumps on a forehead"),
        pytest.param("3C / 2S / 4D", "", 0, "bid 1", id="leads blind against two plain cards"),
        pytest.param(
            "9C 5D / 8C 6D / KC 2C",
            "0 bid 1, 1 bid 1, 2 bid 0, 0 play 9C, 1 play 8C",
            2,
            "play 2C",
            id="ducks when it has bid nothing",
        ),
        pytest.param(
            "9C 5D / 8C 6D / TC 2C",
            "0 bid 1, 1 bid 1, 2 bid 1, 0 play 9C, 1 play 8C",
            2,
            "play TC",
            id="takes the trick it needs",
        ),
        pytest.param(
            "AC 5D / 8C 6D / KC 2C",
            "0 bid 1, 1 bid 1, 2 bid 0, 0 play AC, 1 play 8C",
            2,
            "play KC",
            id="sheds a dangerous king under the ace",
        ),
    ],
)
def test_positions_with_one_right_answer(level, hands, moves, seat, answer):
    assert str(choose(position(hands, "2H", moves).view(seat), level, 0)) == answer


def test_a_certain_loss_is_valued_in_the_games_points():
    best, second, *_ = estimate(position("AH KH / 2C 3C / 2D 3D", "2H").view(0), 0)
    assert best.move == bid(2)
    assert second == (bid(1), pytest.approx(14 + 2), pytest.approx(0, abs=1e-6))


def test_cards_with_nothing_between_them_are_worth_the_same():
    match = position("9C 8C AD / 2C 3C 4C / 2D 3D 4D", "2H", "0 bid 1, 1 bid 0, 2 bid 1")
    worth = {str(each.move): each[1:] for each in estimate(match.view(0), 0)}
    assert worth["play 9C"] == worth["play 8C"]


@pytest.mark.parametrize("level", [Level.NORMAL, Level.STRONG])
def test_it_reads_its_own_forehead_from_an_open_bid(level):
    # The eldest expects to win unless it sees a trump, and the only other card it sees is plain.
    def answer(first_bid):
        match = position("2C / 5H / 3D", "2H", f"0 bid {first_bid}", bidding="in_turn")
        return choose(match.view(1), level, 0)

    assert (answer(0), answer(1)) == (bid(1), bid(0))
