"""What keeps a panel readable on a phone."""

import pytest

from bot.engine.notation import parse_move
from bot.games.registry import GAMES
from bot.preferences import Preferences
from bot.screens.faces import Faces
from bot.screens.panel import PanelState
from bot.screens.table import private_message
from bot.tables import play
from bot.tables.table import Author, Presence
from bot.text.cards import card_text
from bot.text.language import translator
from tests.support.screens import walk
from tests.support.tables import NOW, new_lobby, random_play, started

NAMES = ["North", "East", "South", "West"]
pytestmark = pytest.mark.usefixtures("seeded")


def panel_parts(table, seat, notice=None):
    user_id, state = table.seats[seat].user_id, PanelState(notice=notice)
    return private_message(Faces(), table, user_id, translator(), Preferences(), state).view().to_components()


def panel_lines(table, seat, notice=None):
    parts = walk(panel_parts(table, seat, notice))
    return [line for part in parts for line in part.get("content", "").splitlines()]


def first_where(table, is_it):
    return next(one for one in random_play(table) if is_it(one.match.view(None)))


@pytest.mark.parametrize(("notice", "shown"), [("Too late.", "-# ⚠️ Too late."), ("💡 Hint", "💡 Hint")])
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
        assert any("Last trick" in line for line in panel_lines(table, 0)) == bool(view.trick and view.tricks)


def test_a_deals_result_shows_the_last_trick_with_names_until_ones_next_move():
    table = first_where(started(new_lobby("rikiki", NAMES)), lambda view: view.standing.results)
    for seat, card in table.match.view(None).standing.previous_trick.plays:
        assert any(
            NAMES[seat] in line and card_text(card, "french") in line for line in panel_lines(table, 0)
        )
    later = first_where(table, lambda view: len(view.to_move) == 1)
    has_result = ["Result of deal 1" in panel_lines(later, seat)[0] for seat in range(4)]
    assert has_result == [seat in later.awaited for seat in range(4)]


def test_open_bids_show_their_sum_and_why_the_hook_bars_one():
    first = started(new_lobby("rikiki", NAMES, bidding="hook", series="down", max_cards=4))
    for _ in range(3):
        (seat,) = first.awaited
        first = play.apply(first, NOW, seat, parse_move(first.setup.game, "bid 1"), Author.PERSON)
    lines = panel_lines(first, first.awaited[0])
    assert lines[-1] == "-# Not 1: the bids may not add up to 4."
    assert any("3 of 4" in line for line in lines)


def test_someone_who_is_away_is_told_so_and_warned_whoever_is_on_turn():
    table = started(new_lobby("raub", NAMES))
    for at, seat in enumerate(table.seats):
        away = table.with_seat(at, seat._replace(presence=Presence.AWAY))
        assert panel_lines(away, at)[-2:] == [
            "💤 **You are away, so a stand-in plays.**",
            "-# If it makes most of your moves, you rank last.",
        ]


def test_a_declarers_stakes_are_shown_only_to_whoever_is_asked():
    table = first_where(started(new_lobby("raub", NAMES)), lambda view: view.passed)
    told = [
        seat for seat in range(4) if any("you need **2 tricks**" in line for line in panel_lines(table, seat))
    ]
    assert told == list(table.match.to_move())
