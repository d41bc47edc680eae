"""What keeps a panel readable on a phone."""

import pytest

from bot.tables.view import view_of
from bot.text.language import translator
from bot.ui.faces import Faces
from bot.ui.panel import PanelState, panel
from bot.ui.pen import Pen, packed
from bot.ui.recap import recap
from tests.support.screens import walk
from tests.support.tables import new_lobby, random_play, started

NAMES = ["North", "East", "South", "West"]


def pen_for(table):
    return Pen(translator(), Faces(), "french", table.seats)


def test_lines_break_between_parts_and_markup_takes_no_room():
    card = "<:fAH_1234:12345678901234567890>"
    assert packed([f"**North** {card}", None, f"**East** {card}"]) == f"**North** {card} · **East** {card}"
    assert packed(["a" * 30, "b" * 30, "c"], small=True) == f"-# {'a' * 30}\n-# {'b' * 30} · c"


@pytest.mark.parametrize(("notice", "shown"), [("Too late.", "⚠️ Too late."), ("💡 Hint", "💡 Hint")])
def test_a_notice_gets_a_warning_sign_unless_it_brings_its_own(notice, shown, seeded):
    table = started(new_lobby("raub", NAMES))
    seen = view_of(table, 0)
    layout = panel(pen_for(table), seen, seen.game, PanelState(notice=notice))
    assert shown in [line for part in walk(layout.components) for line in part.get("content", "").split("\n")]


def test_the_recap_names_who_took_the_trick_and_who_has_played_since(seeded):
    first = started(new_lobby("rikiki", NAMES, series="down"))
    views = (table.match.view(table.match.to_move()[0]) for table in random_play(first, moves=50))
    view = next(view for view in views if view.tricks and len(view.trick) == 2)
    leader, second = (NAMES[seat] for seat, _ in view.trick)
    assert recap(pen_for(first), view) == (
        f"Since your last move: {leader} takes the trick. {leader} and {second} play."
    )
