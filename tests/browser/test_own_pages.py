"""/games, /me, /setup and a lobby with its calls fit a phone, at their fullest and in every language."""

from dataclasses import replace
from datetime import UTC, datetime

import discord

from bot.games.registry import GAMES
from bot.preferences import Preferences
from bot.screens.standings import Finale
from bot.screens.table import table_message
from bot.screens.time_zone import zone_is_set
from bot.tables.table import TurnClock
from bot.text.language import LANGUAGES, translator
from cogs.calls import screens as calls
from cogs.me.screens.settings import settings
from cogs.setup.screens.menu import rules_page
from cogs.table.screens.my_games import my_games, open_lobby
from tests.browser.measuring import MOST_HEIGHT, too_tall
from tests.browser.studio import PHONE
from tests.browser.test_heights import NAMES
from tests.screens.test_limits import check
from tests.support.backstage import as_the_bot
from tests.support.tables import new_lobby, started

URL = "https://discord.com/channels/1/2/3"


def slow(table):
    return replace(table, setup=replace(table.setup, clock=TurnClock.SLOW))


def private_pages(t, channel_id):
    asked, offset = [calls.own_setting(t, False, True, "me")], "Etc/GMT-1"
    yield settings(t, Preferences(time_zone=offset), offset, asked, zone_is_set(t, offset, datetime.now(UTC)))
    yield settings(t, Preferences(), "America/Los_Angeles", [calls.own_setting(t, True, False, "me")])
    for game in GAMES.values():
        yield rules_page(t, game, game.rules_model())
    lobby = slow(new_lobby("ninety_nine", NAMES[:3], t.language))
    lobby = replace(lobby, place=lobby.place._replace(channel_id=channel_id))
    game = started(lobby)
    for tables in range(0, 8, 2):
        own, openings = [(game, URL)] * tables, [open_lobby(t, replace(lobby, id=at), URL) for at in range(7)]
        yield my_games(t, GAMES, game.seats[game.awaited[0]].user_id, own, openings, asked, 0)


async def height_of(studio, screen):
    await studio.shoot()
    shown = studio.pages[PHONE].locator(f'.channel-message[data-message-id="{screen.id}"]')
    return (await shown.bounding_box())["height"]


async def test_games_me_a_servers_rules_and_the_lobby_fit_a_phone(studio, seeded):
    channel, pages = studio.env.guild.create_text_channel("slow-card-games"), []
    for t in map(translator, LANGUAGES):
        pages += [(one, MOST_HEIGHT, True) for one in private_pages(t, channel.id)]
        for game in GAMES.values():
            table = slow(new_lobby(game.name, NAMES[: game.players[-1]], t.language))
            lobby = table_message(studio.services.faces, table, Finale(), [calls.lobby_buttons])
            pages.append((lobby, MOST_HEIGHT, False))
    for layout, _, _ in pages:
        check(layout)
    assert await too_tall(studio, pages) == {}


async def test_setup_fits_a_phone_with_many_channels_that_lack_permissions(studio):
    guild, heights = studio.env.guild, {}
    denied = [
        {guild.default_role: discord.PermissionOverwrite(attach_files=False, **{flag: False})}
        for flag in (
            "create_public_threads",
            "read_message_history",
            "send_messages_in_threads",
            "send_messages",
        )
    ]
    allowed = [guild.create_text_channel("card-games", overwrites=one).id for one in denied * 4]
    for language in LANGUAGES:
        with as_the_bot(studio.env):
            await studio.services.servers.change(guild.id, allowed_channels=allowed)
            await studio.services.preferences.change(studio.north.id, language=language)
        page = await studio.slash("setup")
        heights[language] = await height_of(studio, page)
        heights[language, "channels"] = await height_of(studio, await studio.tap(page, "setup_places"))
    assert max(heights.values()) <= MOST_HEIGHT, heights
