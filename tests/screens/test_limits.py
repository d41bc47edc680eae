"""At its worst, each layout of a table fits Discord's limits and a phone's width, in every language."""

import re
from dataclasses import replace
from itertools import product

import pytest
from discord import PartialEmoji

from bot.delivery.emoji import emoji_name
from bot.engine.cards import PACK_32, PACK_52
from bot.games.registry import GAMES
from bot.preferences import Preferences
from bot.screens import menus
from bot.screens.art import face_files
from bot.screens.faces import Faces
from bot.screens.pages import Page, Subject
from bot.screens.panel import PanelState
from bot.screens.pings import turn_ping
from bot.screens.standings import Finale
from bot.screens.table import page, private_message, table_message
from bot.screens.taps import parse_tap
from bot.screens.wording import Wording
from bot.tables.endings import end
from bot.tables.table import Ending, Pause
from bot.tables.view import view_of
from bot.text.language import LANGUAGES, translator
from cogs.learning.screens.help import command_list, games_to_learn, games_to_play, help_screen
from cogs.learning.screens.lesson import Lesson
from cogs.learning.screens.rules import rules_page, rules_pages
from cogs.me.screens import settings as me
from cogs.setup.screens.hello import hello
from tests.support.screens import walk
from tests.support.tables import NOW, new_lobby, random_play, started, troubled

NAMES = [(mark * 32)[:32] for mark in ("*", "_~", "`|", "@:", "[]<>", "\\#", "😀*")]
WORST = {
    "7 players": ("rikiki", 7, {"series": "up_down", "forehead": "always", "bidding": "in_turn"}),
    "15 cards and 30 deals": ("rikiki", 3, {"series": "up_down", "must_beat": True, "bidding": "hook"}),
    "a long Raub": ("raub", 4, {"start": 51, "pack": "hungarian", "must_beat": True}),
    "Ninety-Nine": ("ninety_nine", 4, {"length": "fixed"}),
}
FEWEST_DEALS = {"7 players": 14, "15 cards and 30 deals": 30, "a long Raub": 30, "Ninety-Nine": 8}
FACES = Faces()
FACES.use({key: PartialEmoji(name=emoji_name(key, png), id=10**20 - 1) for key, png in face_files().items()})


def units(text):
    return len(text.encode("utf-16-le")) // 2


def row_width(row):
    """Returns it in dp, as Discord's Android app draws buttons. A phone that is 360 wide has room for 284."""
    widths = []
    for button in (one for one in row["components"] if one["type"] == 2):
        letters = len(re.sub("[\ufe0e\ufe0f]", "", button.get("label", "")))
        widths.append(max(52, 32 + 7.5 * letters + 28 * bool(letters and button.get("emoji"))))
    return sum(widths) + 8 * (len(widths) - 1)


def labels_by_row(layout):
    rows = (part for part in layout.view().to_components() if part["type"] == 1)
    return [[button.get("label") for button in row["components"]] for row in rows]


def check(layout):
    parts = list(walk(layout.view().to_components()))
    assert len(parts) <= 40
    assert sum(units(part.get("content", "")) for part in parts) <= 4000
    assert units(layout.content or "") <= 2000
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(set(ids)) == len(ids)
    assert all(len(custom_id) <= 100 and parse_tap(custom_id) for custom_id in ids)
    for part in parts:
        if part["type"] == 1:
            assert 1 <= len(part["components"]) <= 4
            assert row_width(part) <= 284, part
        elif part["type"] == 2:
            assert part.get("label") or part.get("emoji")
            assert units(part.get("label", "")) <= 80
        elif part["type"] == 3:
            assert 1 <= len(part["options"]) <= 25
            assert all(1 <= units(option["label"]) <= 100 for option in part["options"])
            assert units(part.get("placeholder", "")) <= 150


def picking(table, seat):
    return PanelState(table.match.view(seat).hand[:3])


def check_table(table, t, seats):
    check(table_message(FACES, table, Finale(b"png", "x" * 250)))
    state = PanelState(notice="x" * 200, table_url="https://discord.com/channels/1/2/3")
    for seat in seats:
        check(private_message(FACES, table, table.seats[seat].user_id, t, Preferences(), state))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("case", WORST)
def test_a_running_game_fits(case, language, seeded):
    game, players, rules = WORST[case]
    first = started(new_lobby(game, NAMES[:players], language, **rules))
    t = translator(language)
    for step, table in enumerate(random_play(first, moves=900)):
        if table.ending:
            break
        check_table(troubled(table), t, {table.match.to_move()[0], step % players})
        if step % 25 == 0:
            for pause in Pause:
                check_table(replace(troubled(table), pause=pause), t, [0])
            for seat in range(players):
                check(
                    private_message(
                        Faces(), table, table.seats[seat].user_id, t, Preferences(), picking(table, seat)
                    )
                )
            check_table(end(table, NOW, Ending.VOTE), t, [0])
            check(turn_ping(t, view_of(table), [seat.user_id for seat in table.seats]))
            for subject in Subject:
                check(page(t, FACES, view_of(table, 0), Page(subject), Preferences()))
    assert len(table.match.results) >= FEWEST_DEALS[case]
    check_table(table, t, range(players))

    for number in (0, 1):
        check(page(t, FACES, view_of(table, 0), Page(Subject.SCORES, number), Preferences()))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("faces", [FACES, Faces()], ids=["emoji", "plain"])
def test_four_cards_share_a_row_even_if_all_are_picked_and_so_do_refresh_scores_and_more(faces, language):
    t = translator(language)
    for pack, cards in (("french", PACK_52), ("hungarian", PACK_32)):
        for card, is_picked in product(cards, (False, True)):
            label, emoji = faces.on_button(card, pack, is_picked)
            assert row_width({"components": [{"type": 2, "label": label, "emoji": emoji}] * 4}) <= 284, label
    table = started(new_lobby("rikiki", NAMES[:3], language))
    panel = private_message(faces, table, table.seats[0].user_id, t, Preferences(), PanelState())
    assert labels_by_row(panel)[-1] == [t("Refresh"), t("Scores"), t("More")]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_lobby_its_menus_and_the_guides_fit(game, language):
    t = translator(language)
    unusual = {key: list(choices.labels)[-1] for key, choices in game.rules_model.choices().items()}
    table = new_lobby(game.name, NAMES[: game.players[-1]], language, **unusual)
    words = Wording(t, FACES, table.setup.rules.shown_pack, table.seats)
    check(table_message(FACES, table, Finale()))
    check(menus.rules_menu(t, view_of(table, 0)))
    check(menus.more_menu(t, view_of(table, 0), Preferences()))
    for number in range(len(rules_pages(words, game, table.setup.rules))):
        check(rules_page(words, GAMES, game, table.setup.rules, number))
    lesson = Lesson(t, FACES, game, table.setup.rules.shown_pack, table.seats[0])
    for number in range(len(lesson.script.steps)):
        check(lesson.step(number))
    check(me.settings(t, Preferences()))


async def test_help_and_the_greeting_fit(club):
    commands = {command.name: command for command in club.services.tree.get_commands()}
    for t in map(translator, LANGUAGES):
        check(command_list(t, GAMES, commands))
        for screen in (hello, help_screen, games_to_play, games_to_learn):
            check(screen(t, GAMES))
