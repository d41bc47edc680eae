import gzip
import json
import re
from types import SimpleNamespace

from bot.clock import WEEK
from cogs.league import keeper
from cogs.me import service as privacy
from tests.support.league import attachment, bytes_on_disk, ratings_of, rows_in, scores_on, seed, weekly_posts


async def export(person):
    await person.slash("me")
    await person.tap("Export my data", person.last)
    return await attachment(person)


async def delete(person, answer="Delete for good"):
    await person.slash("me")
    await person.tap("Delete my data", person.last)
    await person.tap(answer, person.last)


async def test_an_export_holds_a_persons_own_data_and_nobody_elses(club, monkeypatch):
    monkeypatch.setattr(keeper, "_GAMES_A_READ", 2)
    north, east = club.person('Nörth "N"'), club.person()
    played = [seed(club, "2025-12-30", *order) for order in [(north, east), (east, north), (north,)]]
    await north.slash("rikiki")
    name, data = await export(north)
    assert b"East" not in data
    assert str(east.id).encode() not in data
    found = json.loads(data)
    (server,) = found["servers"]
    assert (name, found["user_id"], server["name"]) == ("adut-data.json", str(north.id), north.name)
    games = [(game["counts_as"], game["place"], game["league_points"]) for game in server["games"]]
    assert games == [("ranked", 1, 1), ("ranked", 2, 0), ("solo", 1, 0)]
    assert server["statistics"][0]["rating"] == ratings_of(played)[north.name]
    assert [table["game"] for table in found["open_tables"]] == ["rikiki"]

    monkeypatch.setattr(privacy, "_LARGEST_PLAIN_BYTES", 100)
    name, packed = await export(north)
    assert (name, gzip.decompress(packed)) == ("adut-data.json.gz", data)


async def test_an_export_has_titles_and_head_to_head_records_from_the_persons_own_side(club):
    north, east, south = (club.person() for _ in range(3))
    for order in [(north, east, south), (east, north), (east, north), (east, south)]:
        seed(club, "2025-12-30", *order)
    await east.slash("stats")
    (statistics,) = json.loads((await export(east))[1])["servers"][0]["statistics"]
    assert statistics["titles"] == ["2025-12"]
    assert statistics["head_to_head"] == [
        {"rival": 1, "ahead": 2, "level": 0, "behind": 1},
        {"rival": 3, "ahead": 2, "level": 0, "behind": 0},
    ]


async def test_games_in_dms_reach_no_server_and_go_whole_with_their_player(club):
    north = club.person("Quillon")
    seed(club, "2025-12-30", north, guild=SimpleNamespace(id=-north.id), channel=north.user.dm_channel)
    await club.restart()
    await club.wait(6 * WEEK)
    await north.slash("leaderboard", period="all_time")
    assert "Quillon" not in north.last.text
    assert weekly_posts(club) == north.dms() == []
    (kept,) = json.loads((await export(north))[1])["servers"]
    assert (kept["server_id"], len(kept["games"])) == (None, 1)
    await delete(north)
    assert rows_in(club.settings.database).keys() == {"servers"}


async def test_deleting_needs_a_confirmation_and_leaves_others_standings_as_they_were(club):
    north, east = club.person(), club.person()
    ratings = ratings_of([seed(club, "2025-12-30", north, east)])
    await delete(north, "Keep my data")
    await east.slash("leaderboard", period="all_time")
    assert scores_on(east.last) == ratings
    await delete(north)
    await east.slash("leaderboard", period="all_time")
    assert scores_on(east.last) == {"Former player": ratings["North"], "East": ratings["East"]}
    await north.slash("stats")
    assert "No finished games" in north.last.text
    assert json.loads((await export(north))[1])["servers"] == []


async def test_nothing_of_a_deleted_person_stays_on_disk_or_at_a_table(club):
    gone, east, south = club.person("Quillon"), club.person(), club.person()
    seed(club, "2025-12-30", gone, east)
    await gone.slash("me")
    await gone.press(gone.last.doing("hand_by")[0], gone.last)
    gone.reads_dms = True
    other = club.guild.create_text_channel("other")
    await club.lobby("rikiki", [gone.at(other), east.at(other)])
    await club.game("rikiki", [gone, east, south], max_cards=1)
    assert gone.panel
    traces = [b"Quillon", gone.id.to_bytes(8), str(gone.id).encode()]
    assert all(trace in bytes_on_disk(club.settings.database) for trace in traces[:2])

    await delete(gone)
    assert not any(trace in bytes_on_disk(club.settings.database) for trace in traces)
    assert "Quillon" not in club.table().text + club.table(other).text
    await club.restart()
    await club.play([east, south])
    assert re.search(r"Former player · .*\n-# Ranks last for leaving", club.table().text)
    assert not any(trace in bytes_on_disk(club.settings.database) for trace in traces)
