"""Every layout of a table stays within Discord's limits in the worst case, in every language."""

from dataclasses import replace

import pytest

from bot.games.registry import GAMES
from bot.jobs.emoji import emoji_name
from bot.preferences import Preferences
from bot.tables.endings import end
from bot.tables.table import Ending, Pause, Presence
from bot.tables.view import view_of
from bot.text.language import LANGUAGES, translator
from bot.ui import guide, me, menus
from bot.ui.art import face_files
from bot.ui.faces import Faces
from bot.ui.panel import PanelState, common, panel
from bot.ui.pen import Pen
from bot.ui.pings import turn_ping
from bot.ui.scores import score_sheet
from bot.ui.standings import Finale
from bot.ui.table import table_message
from bot.ui.taps import parse_tap
from tests.support.screens import walk
from tests.support.tables import NOW, new_lobby, random_play, started

NAMES = [(mark * 32)[:32] for mark in ("*", "_~", "`|", "@:", "[]<>", "\\#", "😀*")]
WORST = {
    "7 players": ("rikiki", 7, {"series": "up_down", "forehead": "always", "bidding": "in_turn"}),
    "15 cards and 30 deals": ("rikiki", 3, {"series": "up_down", "must_beat": True, "bidding": "hook"}),
    "a long Raub": ("raub", 4, {"start": 51, "pack": "hungarian", "must_beat": True}),
}
FACES = Faces()
FACES.use({key: {"name": emoji_name(key, png), "id": "9" * 20} for key, png in face_files().items()})


def units(text):
    return len(text.encode("utf-16-le")) // 2


def check(layout):
    parts = list(walk(layout.components))
    assert len(parts) <= 40
    assert sum(units(part.get("content", "")) for part in parts) <= 4000
    assert units(layout.content or "") <= 2000
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(set(ids)) == len(ids)
    assert all(len(custom_id) <= 100 and parse_tap(custom_id) for custom_id in ids)
    for part in parts:
        if part["type"] == 1:
            assert 1 <= len(part["components"]) <= 4
        elif part["type"] == 2:
            assert 1 <= units(part["label"]) <= 80
        elif part["type"] == 3:
            assert 1 <= len(part["options"]) <= 25
            assert all(1 <= units(option["label"]) <= 100 for option in part["options"])
            assert units(part.get("placeholder", "")) <= 150


def troubled(table):
    """With every remark that a table can carry at once."""
    seats = [seat._replace(missed=1, votes_to_end=True) for seat in table.seats]
    seats[-1] = seats[-1]._replace(presence=Presence.AWAY)
    return replace(table, seats=tuple(seats))


def check_table(table, pen, seats):
    check(table_message(pen, view_of(table), Finale(b"png", "x" * 250)))
    for seat in seats:
        seen = view_of(table, seat)
        state = PanelState(notice="x" * 200, table_url="https://discord.com/channels/1/2/3")
        check(panel(pen, seen, seen.game, state, common(pen, view_of(table))))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("case", WORST)
def test_a_running_game_fits(case, language, seeded):
    game, players, rules = WORST[case]
    first = started(new_lobby(game, NAMES[:players], language, **rules))
    pen = Pen(translator(language), FACES, first.setup.rules.pack, first.seats)
    for step, table in enumerate(random_play(first, moves=900)):
        if table.ending:
            break
        check_table(troubled(table), pen, {table.match.to_move()[0], step % players})
        if step % 25 == 0:
            for pause in Pause:
                check_table(replace(troubled(table), pause=pause), pen, [0])
            check_table(end(table, NOW, Ending.VOTE), pen, [0])
            check(turn_ping(pen.t, view_of(table), [seat.user_id for seat in table.seats]))
            check(menus.more_menu(pen.t, view_of(table, 0), Preferences()))
    assert len(table.match.results) >= (14 if players == 7 else 30)
    check_table(table, pen, range(players))

    for page in (0, 1):
        sheet = score_sheet(pen.t, view_of(table, 0), table.match.view(None), page)
        check(sheet)
        blocks = [
            part["content"] for part in walk(sheet.components) if part.get("content", "").startswith("```")
        ]
        assert max(len(line) for block in blocks for line in block.splitlines()) <= 28


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_lobby_its_menus_and_the_guides_fit(game, language):
    t = translator(language)
    unusual = {key: list(choices.labels)[-1] for key, choices in game.rules_model.choices().items()}
    table = new_lobby(game.name, NAMES[: game.players[-1]], language, **unusual)
    pen = Pen(t, FACES, table.setup.rules.pack, table.seats)
    check(table_message(pen, view_of(table), Finale()))
    check(menus.rules_menu(t, view_of(table, 0)))
    check(menus.more_menu(t, view_of(table, 0), Preferences()))
    check(guide.lesson(pen, game, table.setup.rules))
    check(guide.command_list(t))
    check(me.settings(t, Preferences()))
