"""A finished pad in the league, in /history and in a person's data."""

import json

from bot.clock import DAY, WEEK
from cogs.scorepad.model.pad import KEPT_DAYS
from tests.cogs.me.test_leaving_no_trace import traces
from tests.cogs.me.test_my_data import delete
from tests.support.league import attachment, manager, rows_in, scores_on, void_latest, weekly_posts
from tests.support.pads import at_once, finished_raub, open_pad


async def counted_raub(scorer, *players):
    pad = await finished_raub(scorer, *players)
    for player in players:
        if not isinstance(player, str):
            await pad.tap("Confirm", by=player)
    return pad


async def board(person):
    await person.slash("leaderboard", game="raub")
    return scores_on(person.last)


async def results_file(boss):
    await boss.slash("setup")
    await boss.tap("Download results", boss.last)
    return (await attachment(boss))[1].decode("utf-8-sig")


async def test_it_counts_once_each_mentioned_player_has_confirmed_and_undo_clears_that(club, backstage):
    north, east, south = club.person(), club.person(), club.person()
    pad = await finished_raub(south, north, "Ana", east)
    await pad.tap("Confirm", by=south)
    assert "Only the @mentioned players" in south.last.text
    await pad.tap("Confirm", by=north)
    await pad.tap("Confirm", by=north)
    assert "Still to confirm: East" in pad.screen.text
    assert await board(north) == {}

    await pad.tap("Undo", "Fold")
    assert "Still to confirm: North and East" in pad.screen.text
    taps = [(north, "Confirm"), (east, "Confirm"), (east, "Confirm"), (south, "Undo")]
    await at_once(backstage, pad.screen, *taps)
    assert (pad.screen.labels, len(pad.screen.message.attachments)) == (["Rematch", "Scores"], 1)
    assert await board(north) == {"North": 1, "East": 0}
    assert rows_in(club.settings.database)["games"] == 1
    await club.wait(WEEK + DAY)
    assert "North" in weekly_posts(club)[0].text

    await club.restart(2 * KEPT_DAYS * DAY)
    await pad.tap("Scores")
    assert "Deal 3" in south.last.text


async def test_a_confirmation_of_a_result_that_has_since_changed_does_not_count(club, backstage):
    north, east = club.person(), club.person()
    pad = await finished_raub(north, north, east)
    seen = pad.screen
    await pad.tap("Undo", 1)
    await at_once(backstage, seen, (east, "Confirm"))
    assert "moved on" in east.last.text
    assert "Still to confirm: North and East" in pad.screen.text


async def test_a_pad_with_one_member_enters_no_board(club):
    boss = manager(club)
    pad = await counted_raub(boss, boss, "Ana")
    assert "only with two @mentioned players" in pad.screen.text
    for command in ("leaderboard", "stats"):
        await boss.slash(command)
        assert not any(words in boss.last.text for words in ("the computer", "were too short", "🥇"))
    assert "1 win" in boss.last.text
    assert "only one member played" in await results_file(boss)
    await club.wait(2 * WEEK)
    assert weekly_posts(club) == []


async def test_it_shows_in_the_history_and_the_csv_with_real_cards_and_no_review(club):
    boss, east = manager(club), club.person()
    await counted_raub(boss, boss, "=Ana", east)
    rows = [line.split(",")[2:] for line in (await results_file(boss)).splitlines()[1:]]
    assert [(row[1], row[2], row[3], row[5], row[6], row[8]) for row in rows] == [
        ("ranked", "1", "Manager", "-1", "1", "played with real cards"),
        ("ranked", "2", "'=Ana", "11", "", "played with real cards"),
        ("ranked", "2", "East", "11", "0", "played with real cards"),
    ]
    await east.slash("history")
    assert all(part in east.last.text for part in ("played with real cards", "place 2 of 3", "=Ana"))
    assert "computer" not in east.last.text
    await east.press(opener(east.last), east.last)
    assert "Manager wins!" in east.last.text
    assert east.last.labels == ["All games", "Whole sheet"]
    await east.tap("Whole sheet", east.last)
    assert len(east.last.message.attachments) == 1
    await east.slash("scores")
    assert "no table in this channel" in east.last.text


def opener(screen):
    return next(part["accessory"] for part in screen.components if "accessory" in part)


async def test_voiding_takes_it_out_of_the_league_and_corrects_the_pad(club):
    boss, east = manager(club), club.person()
    pad = await counted_raub(boss, boss, "Ana", east)
    await boss.slash("stats")
    assert "as declarer: 100% (3 of 3)" in boss.last.text
    await void_latest(boss)
    assert "The game is voided." in boss.last.text
    assert "Game voided" in pad.screen.text
    assert "League points" not in pad.screen.text
    assert await board(boss) == {}
    await boss.slash("stats")
    assert "as declarer" not in boss.last.text


async def exported(person):
    await person.slash("me")
    await person.tap("Export my data", person.last)
    return json.loads((await attachment(person))[1])["score_pads"]


async def test_the_export_has_a_persons_pads_and_names_only_whom_they_typed(club):
    north, east = club.person(), club.person()
    pad = await open_pad(north, "rikiki", "Ana", east, "Boris")
    await pad.tap(1, 0)
    (own,), (mentioned,) = await exported(north), await exported(east)
    assert (own["names_you_typed"], own["seat"], own["answers"]) == (["Ana", "Boris"], None, ["1", "0"])
    assert (mentioned["names_you_typed"], mentioned["mentioned_as"]) == ([], "East")
    assert "East" not in str(own)


async def test_deleting_leaves_no_trace_and_the_others_keep_their_games(club):
    gone, east, south = club.person("Quillon"), club.person(), club.person()
    await counted_raub(gone, east, "Quillon", south)
    await counted_raub(east, east, gone)
    waiting = await finished_raub(east, east, gone, south)
    await waiting.tap("Confirm", by=east)
    running = await open_pad(gone, "raub", "Quillon", east)
    await open_pad(gone, "raub", "Quillon", "Ana")
    await gone.user.slash("scorepad", game="raub", players=f"<@{gone.id}>, Ana")
    await delete(gone)
    assert traces(gone, club.settings.database) == set()
    assert rows_in(club.settings.database)["pads"] == 4

    await running.tap("Refa", by=east)
    assert "Former\N{NO-BREAK SPACE}player" in running.screen.text
    await waiting.tap("Confirm", by=south)
    await waiting.tap("Confirm", by=east)
    assert (await board(east))["East"] == 3
    await east.slash("history")
    assert east.last.text.count("Former player") == 3
    assert traces(gone, club.settings.database) == set()


async def test_a_player_who_has_confirmed_deletes_their_data_and_the_game_still_counts_and_is_voided(club):
    boss, east, gone = manager(club), club.person(), club.person("Quillon")
    pad = await finished_raub(boss, boss, gone, east)
    await pad.tap("Confirm", by=gone)
    await pad.tap("Confirm", by=east)
    await delete(gone)
    await east.slash("games")
    assert "Confirm the result" in east.last.text
    await pad.tap("Confirm", by=gone)
    assert "Only the @mentioned players" in gone.last.text
    for person in (boss, east):
        await pad.tap("Confirm", by=person)
    assert await board(boss) == {"Manager": 1, "East": 0}
    await delete(east)
    await void_latest(boss)
    assert "Game voided" in pad.screen.text
    shown = pad.screen.text + await results_file(boss)
    assert ("Quillon" in shown, "East" in shown, "Computer" in shown) == (False, False, False)
    assert traces(gone, club.settings.database) == set()
