"""What keeps a panel readable on a phone."""

import re
from itertools import dropwhile, pairwise

import pytest

from bot.engine.cards import rank_of, suit_of
from bot.engine.moves import Fault, IllegalMove
from bot.engine.notation import parse_move
from bot.games.registry import GAMES
from bot.preferences import Preferences
from bot.screens.faces import Faces
from bot.screens.panel import PanelState
from bot.screens.table import private_message
from bot.tables import play, presence
from bot.tables.endings import end
from bot.tables.table import Author, Ending
from bot.text.language import translator
from tests.support.screens import action_of, walk
from tests.support.tables import NOW, new_lobby, random_play, started

NAMES = ["North", "East", "South", "West"]
pytestmark = pytest.mark.usefixtures("seeded")


def panel_parts(table, seat, notice=None):
    user_id, state = table.seats[seat].user_id, PanelState(notice=notice)
    return private_message(Faces(), table, user_id, translator(), Preferences(), state).view().to_components()


def panel_lines(table, seat, notice=None):
    parts = walk(panel_parts(table, seat, notice))
    return [line for part in parts for line in part.get("content", "").splitlines()]


def shown(card):
    return Faces().cards["french"][card]


def make(table, *moves):
    for move in moves:
        table = play.apply(table, NOW, table.awaited[0], parse_move(table.setup.game, move), Author.PERSON)
    return table


def first_where(table, is_it):
    return next(one for one in random_play(table) if is_it(one.match.view(None)))


@pytest.mark.parametrize(("notice", "shown"), [("Too late.", "⚠️ Too late."), ("💡 Hint", "💡 Hint")])
def test_a_notice_is_the_last_line_and_gets_a_warning_sign_unless_it_brings_its_own(notice, shown):
    assert panel_lines(started(new_lobby("raub", NAMES)), 0, notice)[-1] == shown


@pytest.mark.parametrize("game", GAMES)
def test_your_turn_stands_directly_above_the_buttons_and_only_for_whoever_decides(game):
    for table in random_play(started(new_lobby(game, NAMES)), moves=120):
        for seat in range(len(NAMES)):
            *_, last_text = (part for part in panel_parts(table, seat) if part["type"] != 1)
            assert ("Your turn" in last_text.get("content", "")) == (seat in table.awaited)
            assert sum("Your turn" in line for line in panel_lines(table, seat)) == (seat in table.awaited)


def test_the_last_trick_is_one_of_this_deal():
    for table in random_play(started(new_lobby("rikiki", NAMES)), moves=60):
        view = table.match.view(None)
        lines = panel_lines(table, 0)
        this_deal = dropwhile(lambda line: not line.startswith("-# Rikiki"), lines)
        assert any("last trick" in line.lower() for line in this_deal) == bool(view.trick and view.tricks)


def test_a_deals_result_shows_the_last_trick_and_its_winner_until_ones_next_move():
    table = first_where(started(new_lobby("rikiki", NAMES)), lambda view: view.standing.results)
    plays, winner = table.match.view(None).standing.previous_trick
    cards = " ".join(shown(card) for _, card in plays)
    assert f"-# Last trick to {NAMES[winner]}: {cards}" in panel_lines(table, (winner + 1) % 4)
    assert f"-# You won the last trick: {cards}" in panel_lines(table, winner)
    later = first_where(table, lambda view: len(view.to_move) == 1)
    has_result = ["Result of deal 1" in panel_lines(later, seat)[0] for seat in range(4)]
    assert has_result == [seat in later.awaited for seat in range(4)]


def test_a_result_gives_way_on_a_crowded_panel_but_the_decision_does_not():
    table = first_where(started(new_lobby("rikiki", NAMES)), lambda view: view.standing.results)
    plain, warned = panel_lines(table, 0), panel_lines(table, 0, "Too late.")
    assert "Result of deal 1" in plain[0]
    assert not any("Result" in line for line in warned)
    question = "**Your turn.** Bid how many tricks?"
    assert plain[plain.index(question) :] == warned[warned.index(question) : -1]


def test_at_a_large_table_a_panel_has_the_points_of_the_top_two_and_its_owner():
    names = [f"Sample{letter}" for letter in "ABCDEFG"]
    table = first_where(started(new_lobby("rikiki", names)), lambda view: len(view.standing.results) == 3)
    order = sorted(range(7), key=table.match.view(None).standing.totals.__getitem__, reverse=True)
    (line,) = (line for line in panel_lines(table, order[-1]) if line.startswith("-# Points (top two"))
    assert re.findall(r"Sample.|You", line) == [names[order[0]], names[order[1]], "You"]


def test_open_bids_are_shown_and_why_the_hook_bars_one():
    table = started(new_lobby("rikiki", NAMES, bidding="hook", series="down", max_cards=4))
    table = make(table, "bid 1", "bid 1", "bid 1")
    lines = panel_lines(table, table.awaited[0])
    assert "You may not bid 1: the bids would add up to the tricks." in lines
    assert any(line.startswith("Tricks bid so far") and line.count("1") == 3 for line in lines)


def test_on_the_forehead_the_hook_bars_an_answer_and_each_card_has_its_owner():
    table = make(started(new_lobby("rikiki", NAMES, bidding="hook")), "bid 0", "bid 0", "bid 0")
    (dealer,) = table.match.to_move()
    lines = panel_lines(table, dealer)
    assert "You may not say Yes: as dealer you must leave someone wrong." in lines
    assert "-# No: +10 points if right, −2 if wrong" in lines
    for seat, (card,) in enumerate(table.match.log[-1].hands):
        assert (f"{NAMES[seat]} holds {shown(card)}" in lines) == (seat != dealer)


def test_the_turned_card_is_shown_until_the_dealer_has_taken_it():
    table = first_where(started(new_lobby("raub", NAMES)), lambda view: view.phase == "discard")
    turned, other = shown(table.match.view(None).turned[0]), (table.awaited[0] + 1) % 4
    assert any(f"({turned} turned up)" in line for line in panel_lines(table, other))
    later = first_where(table, lambda view: view.phase == "play")
    assert not any(turned in line for line in panel_lines(later, other) if line.startswith("Trumps"))


def test_three_diamonds_at_a_table_of_four_ask_for_no_trick_or_all():
    table = next(
        one
        for one in random_play(started(new_lobby("ninety_nine", NAMES, length="fixed")))
        if 0 in one.awaited and one.match.view(0).bidding and len(diamonds(one)) >= 3
    )
    move = parse_move(table.setup.game, "bid " + " ".join(diamonds(table)[:3]))
    table = first_where(play.apply(table, NOW, 0, move, Author.PERSON), lambda view: not view.bidding)
    assert "You must take **no trick, or all 10**." in panel_lines(table, 0)


def diamonds(table):
    return [card for card in table.match.view(0).hand if suit_of(card) == "D"]


@pytest.mark.parametrize("game", GAMES)
def test_winning_names_the_seat_with_the_best_card(game):
    tricks = 0
    for table in random_play(started(new_lobby(game, NAMES)), moves=150):
        view = table.match.view(None)
        said = [[line for line in panel_lines(table, seat) if "winning" in line] for seat in range(4)]
        if not view.trick:
            assert not any(said)
            continue
        tricks += 1
        led, trumps = suit_of(view.trick[0][1]), view.trumps
        *_, best, card = max(
            (suit_of(card) == trumps, suit_of(card) == led, "23456789TJQKA".index(rank_of(card)), seat, card)
            for seat, card in view.trick
        )
        for seat, lines in enumerate(said):
            who = "You are" if seat == best else f"{NAMES[best]} is"
            assert lines == [f"{who} winning with {shown(card)}."]
    assert tricks > 20


@pytest.mark.parametrize("game", GAMES)
def test_no_card_in_the_hand_is_disabled_or_changes_place(game):
    places, barred = {}, 0
    for table in random_play(started(new_lobby(game, NAMES)), moves=200):
        for seat in range(4):
            view = table.match.view(seat)
            rows = [part["components"] for part in panel_parts(table, seat) if part["type"] == 1]
            cards = {
                choice[1] if choice[0] == "play" else choice[0]: (button, down, across)
                for down, buttons in enumerate(rows)
                for across, button in enumerate(buttons)
                if (choice := button["custom_id"].split(":")[-1].split())
                and (choice[0] == "play" or action_of(button) == "pick")
            }
            assert not cards or set(cards) == set(view.hand)
            for card, (button, *place) in cards.items():
                assert not button.get("disabled")
                barred += action_of(button) == "try"
                stage = view.standing.deal_number, action_of(button) == "pick"
                assert places.setdefault((stage, seat, card), place) == place
    assert barred


def test_a_barred_card_picked_ahead_is_refused_with_the_rule_and_one_barred_later_is_told():
    def is_bound_later(table):
        view = table.match.view(None)
        if view.bidding or view.trick or view.hand_size < 4 or view.tricks:
            return False
        lead, hand = table.match.legal(view.to_move[0])[0], table.match.view((view.to_move[0] + 2) % 4).hand
        return {suit_of(card) == suit_of(lead.cards[0]) for card in hand} == {True, False}

    table = next(filter(is_bound_later, random_play(started(new_lobby("rikiki", NAMES)))))
    (leader,) = table.awaited
    seat, lead = (leader + 2) % 4, table.match.legal(leader)[0]
    move = next(
        one for one in table.match.moves_ahead(seat) if suit_of(one.cards[0]) != suit_of(lead.cards[0])
    )
    asked = NOW, table.seats[seat].user_id, table.match.decision(seat), move

    with pytest.raises(IllegalMove) as refused:
        play.pick_ahead(make(table, str(lead)), *asked)
    assert (refused.value.fault, refused.value.suit) == (Fault.MUST_FOLLOW_SUIT, suit_of(lead.cards[0]))

    picked, told = (
        play.pick_ahead(table, *asked),
        f"⚠️ You picked {shown(move.cards[0])}, but the rules now bar it.",
    )
    assert told not in panel_lines(picked, seat)
    assert told in panel_lines(make(picked, str(lead)), seat)


def stood_in_for(table, seat, moves):
    """Plays on until the clock has made that many of the seat's moves."""
    while moves:
        mover = table.match.to_move()[0]
        if mover == seat:
            table, moves = presence.miss_turn(table, NOW, seat), moves - 1
        author = Author.CLOCK if mover == seat else Author.PERSON
        table = play.apply(table, NOW, mover, table.match.legal(mover)[0], author)
    return table


def test_someone_who_is_away_is_told_so_and_warned_whoever_is_on_turn():
    for seat in range(4):
        lines = panel_lines(stood_in_for(started(new_lobby("rikiki", NAMES)), seat, 2), seat)
        assert "💤 **You are away, so a stand-in plays.** Any tap takes over." in lines
        assert lines[-2:] == [
            "⏰ Your time ran out, so a stand-in made your last 2 moves.",
            "-# Moves so far: you 0, stand-in 2. If the stand-in makes most, you rank last.",
        ]


def test_coming_back_says_how_much_was_missed_until_ones_next_move():
    away = stood_in_for(started(new_lobby("rikiki", NAMES)), 0, 3)
    back = presence.show_up(away, NOW, away.seats[0])
    assert panel_lines(back, 0)[-2:] == [
        "⏰ A stand-in made your last 3 moves.",
        "-# Moves so far: you 0, stand-in 3. If the stand-in makes most, you rank last.",
    ]
    moved = next(table for table in random_play(back) if Author.PERSON in table.choices_by(0))
    assert not any("stand-in" in line for line in panel_lines(moved, 0))


def test_a_last_place_gives_its_true_reason():
    table = stood_in_for(started(new_lobby("rikiki", NAMES, max_cards=3)), 0, 6)
    table = presence.leave(presence.show_up(table, NOW, table.seats[0]), NOW, table.seats[1].user_id)
    lines = panel_lines(end(table, NOW, Ending.VOTE), 2)
    reasons = {line.split()[0]: below for line, below in pairwise(lines) if below.startswith("-# Ranks last")}
    assert reasons == {
        "North": "-# Ranks last: a stand-in made most of the moves.",
        "East": "-# Ranks last for leaving.",
    }


def test_a_declarers_stakes_are_shown_only_to_whoever_is_asked():
    table = first_where(started(new_lobby("raub", NAMES)), lambda view: view.passed)
    told = [
        seat for seat in range(4) if any("need **2 tricks**" in line for line in panel_lines(table, seat))
    ]
    assert told == list(table.match.to_move())
