"""What keeps a panel readable on a phone."""

import pytest

from bot.tables.table import Presence
from bot.tables.view import view_of
from bot.text.language import LANGUAGES, translator
from bot.ui.faces import Faces
from bot.ui.panel import PanelState, common, panel
from bot.ui.pen import Pen, packed
from bot.ui.recap import recap
from bot.ui.sections import last_trick
from tests.support.screens import walk
from tests.support.tables import new_lobby, random_play, started

NAMES = ["North", "East", "South", "West"]


def pen_for(table):
    return Pen(translator(), Faces(), "french", table.seats)


def panel_lines(table, seat, notice=None):
    seen, pen = view_of(table, seat), pen_for(table)
    layout = panel(pen, seen, seen.game, PanelState(notice=notice), common(pen, view_of(table)))
    return [line for part in walk(layout.components) for line in part.get("content", "").splitlines()]


def test_lines_break_between_parts_and_markup_takes_no_room():
    card = "<:fAH_1234:12345678901234567890>"
    assert packed([f"**North** {card}", None, f"**East** {card}"]) == f"**North** {card} · **East** {card}"
    assert packed(["a" * 30, "b" * 30, "c"], small=True) == f"-# {'a' * 30}\n-# {'b' * 30} · c"


@pytest.mark.parametrize(("notice", "shown"), [("Too late.", "⚠️ Too late."), ("💡 Hint", "💡 Hint")])
def test_a_notice_gets_a_warning_sign_unless_it_brings_its_own(notice, shown, seeded):
    assert shown in panel_lines(started(new_lobby("raub", NAMES)), 0, notice)


def test_the_recap_names_who_took_the_trick_and_who_has_played_since(seeded):
    first = started(new_lobby("rikiki", NAMES, series="down"))
    views = (table.match.view(table.match.to_move()[0]) for table in random_play(first, moves=50))
    view = next(view for view in views if view.tricks and len(view.trick) == 2)
    leader, second = (NAMES[seat] for seat, _ in view.trick)
    assert recap(pen_for(first), view) == (
        f"Since your last move: {leader} takes the trick. {leader} and {second} play."
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_last_trick_keeps_each_card_beside_its_player(language, seeded):
    first = started(new_lobby("rikiki", [name * 5 for name in NAMES], series="down"))
    view = next(table for table in random_play(first) if table.match.view(None).tricks).match.view(None)
    pen = Pen(translator(language), Faces(), "french", first.seats)
    heading, *lines = last_trick(pen, view).splitlines()
    assert heading.rstrip().endswith(":")
    assert lines == [f"-# {pen.names[seat]} {pen.card(card)}" for seat, card in view.last_trick.plays]


def test_someone_who_is_away_is_told_how_to_come_back_whoever_is_on_turn(seeded):
    table = started(new_lobby("raub", NAMES))
    for at, seat in enumerate(table.seats):
        away = table.with_seat(at, seat._replace(presence=Presence.AWAY))
        assert panel_lines(away, at)[0] == "### 💤 Tap any button to play on."


def test_a_declarers_stakes_are_shown_only_to_the_declarer_and_to_whoever_is_asked(seeded):
    tables = random_play(started(new_lobby("raub", NAMES)))
    table = next(table for table in tables if table.match.view(None).passed)
    told = [seat for seat in range(4) if any("As declarer" in line for line in panel_lines(table, seat))]
    assert told == list(table.match.to_move())


def test_after_the_forehead_deal_everyone_learns_which_card_was_theirs(seeded):
    table = next(table for table in random_play(started(new_lobby("rikiki", NAMES))) if table.match.results)
    for seat, card in table.match.view(None).last_trick.plays:
        assert any(f"{NAMES[seat]} {pen_for(table).card(card)}" in line for line in panel_lines(table, seat))
