"""A game is shown only to its players, and to those who can see where it was played."""

import discord
import pytest

from bot.screens.taps import Tap
from cogs.history.store import GAMES_A_PAGE
from tests.cogs.history.test_history import openers
from tests.cogs.league.test_results_sheet import download, rows_of
from tests.support.league import attachment, manager, seed
from tests.support.past_games import tap_id


def closed_channel(club, *allowed):
    viewers = [club.services.user, *(one.member for one in allowed)]
    overwrites = {viewer: discord.PermissionOverwrite(view_channel=True) for viewer in viewers}
    overwrites[club.guild.default_role] = discord.PermissionOverwrite(view_channel=False)
    return club.guild.create_text_channel("closed", overwrites=overwrites)


def thread_in(club, parent, *members, private=False):
    kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
    thread = club.env.backend.create_thread(parent.id, "table", club.services.user.id, type=kind.value)
    for member in members:
        club.env.backend.add_thread_member(thread.id, member.id)
    return thread


def forget_archived(club):
    """At a login Discord tells only of active threads, where the simulator tells of all."""
    guild = club.services.get_guild(club.guild.id)
    for thread in guild.threads:
        if club.env.backend.get_channel(thread.id).thread_metadata.archived:
            guild._remove_thread(thread)


def tables_on(screen):
    return {int(opener["custom_id"].split(":")[2], 16) for opener in openers(screen)}


async def voidable(boss):
    await boss.slash("setup")
    await boss.tap("Void a game", boss.last)
    return [
        f"{option['label']} {option['description']}"
        for menu in boss.last.selects
        for option in menu["options"]
    ]


@pytest.mark.parametrize(
    "where", ["channel", "thread", "archived thread", "private thread", "archived private thread"]
)
async def test_a_game_is_hidden_everywhere_from_whoever_cannot_see_its_place(club, backstage, where):
    outsider, insider, player = manager(club), manager(club, "Insider"), club.person("Quillon")
    if "private" in where:
        parent, place = club.channel, thread_in(club, club.channel, insider, private=True)
    elif "thread" in where:
        parent = closed_channel(club, insider)
        place = thread_in(club, parent)
    else:
        parent, place = None, closed_channel(club, insider)
    if "archived" in where:
        backstage.set_thread(place, archived=True)
    game = seed(club, "2025-12-30", player, channel=place, parent=parent)
    await club.restart()
    forget_archived(club)

    await outsider.slash("history", member=player.member)
    assert outsider.last.text == "Quillon has no finished games in channels that you can see."
    for action in ("deal", "deal_show", "record", "review"):
        await tap_id(outsider, Tap(action, game.table_id, 1))
        assert outsider.last.text == "There is no such finished game here."
    await tap_id(outsider, Tap("scores", game.table_id))
    assert outsider.last.text.startswith("That table has closed")
    await download(outsider)
    assert outsider.last.text == "No game has finished in a channel that you can see."
    assert await voidable(outsider) == []
    assert "channels that you cannot see are left out" in outsider.last.text
    await tap_id(outsider, Tap("setup_void", game.table_id))
    assert outsider.last.text == "That game does not count here, so nothing changed."

    # The player has no more access than the outsider.
    for person in (insider, player):
        await person.slash("history", member=player.member)
        assert tables_on(person.last) == {game.table_id}
        await tap_id(person, Tap("record", game.table_id))
        assert b"Quillon" in (await attachment(person))[1]
    await download(insider)
    assert b"Quillon" in (await attachment(insider))[1]
    assert len(await voidable(insider)) == 1


async def test_pages_and_files_hold_the_rest_and_ones_own_games(club, backstage):
    boss, east, closed = manager(club), club.person(), closed_channel(club)
    deleted = club.guild.create_text_channel("deleted")
    shown = [seed(club, "2025-12-29", east, boss, channel=closed)]
    seed(club, "2025-12-29", east, channel=deleted)
    backstage.delete_channel(deleted)
    for _ in range(6):
        thread = thread_in(club, club.channel)
        backstage.set_thread(thread, archived=True)
        shown.append(seed(club, "2025-12-30", east, channel=thread, parent=club.channel))
        seed(club, "2025-12-30", east, channel=closed)
    await club.restart()
    forget_archived(club)
    asked = []
    backstage.intercept(lambda method, path, body, proceed: asked.append((method, path)) or proceed())
    await boss.slash("history", member=east.member)
    pages = [shown[::-1][at : at + GAMES_A_PAGE] for at in range(0, len(shown), GAMES_A_PAGE)]
    ways = ["Older"] * (len(pages) - 1) + ["Newer"] * (len(pages) - 1)
    for expected, turn in zip([*pages, *pages[-2:0:-1]], ways, strict=True):
        assert tables_on(boss.last) == {game.table_id for game in expected}
        offered = {button["label"] for button in boss.last.enabled("history")}
        assert ("Newer" in offered, "Older" in offered) == (expected != pages[0], expected != pages[-1])
        await boss.tap(turn, boss.last)
    assert len(await voidable(boss)) == 7
    await download(boss)
    assert "Finished games that you can see: 7." in boss.last.text
    assert len(rows_of((await attachment(boss))[1])) == 1 + 7 * 2
    # One request tells of all six threads, for good.
    read = [path for method, path in asked if method == "GET" and "/channels/" in path]
    assert [path.rpartition("/threads/")[2] for path in read] == ["archived/public"]

    role = club.guild.create_role("admins", permissions=discord.Permissions(administrator=True))
    assert len(await voidable(club.person(roles=[role]))) == 14
