"""Games against computers in a DM with the bot."""

import pytest

from bot.games.registry import GAMES
from tests.support.phases import stored


async def in_dm(person, command, **options):
    assert (await person.user.slash(command, **options)).acknowledged
    return person.dms()[-1]


async def play_in_dm(club, person, game, **options):
    person.reads_dms = True
    await person.tap("Start", await in_dm(person, game, **options))
    assert len(person.dms()) == 1, "the panel says it all"
    await person.move()
    await club.restart()
    while club.services.tables.of_person(person.id):
        await person.move()


@pytest.mark.parametrize("game", GAMES)
async def test_each_game_starts_with_its_computers_seated(club, game):
    north = club.person()
    north.reads_dms = True
    await north.tap("Start", await in_dm(north, GAMES[game].command.name))
    assert "Your turn" in north.panel.text
    assert "waits for you" in (await in_dm(north, "games")).text
    await north.slash("hand")
    assert "no table in this channel" in north.last.text
    assert stored(club) is None


async def test_stats_and_history_hold_the_games_played_there_for_good_and_for_nobody_else(club):
    north, east = club.person(), club.person()
    await play_in_dm(club, north, "rikiki", max_cards=2)
    await club.wait(40 * 24 * 3600)
    await club.restart()
    assert "Rikiki" in (await in_dm(north, "history")).text
    assert "Rikiki" in (await in_dm(north, "stats")).text
    assert "Rikiki**" not in (await in_dm(east, "history")).text
    await north.slash("history")
    assert "Rikiki**" not in north.last.text


async def test_the_rules_are_there_and_a_thread_is_refused_with_the_reason(club):
    north = club.person()
    assert "Raub" in (await in_dm(north, "rules")).text
    assert "only work in a server" in (await in_dm(north, "raub", thread=True)).text
