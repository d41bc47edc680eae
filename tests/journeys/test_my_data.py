import gzip
import json

from bot.store import people
from cogs import my_data
from tests.standings.support import bytes_on_disk, ratings_of, scores_on, seed


async def export(person):
    await person.slash("me")
    await person.tap("Export my data", person.last)
    (file,) = person.last.message.attachments
    with person.club.env.time_context():
        return file.filename, await file.read()


async def delete(person, answer="Delete for good"):
    await person.slash("me")
    await person.tap("Delete my data", person.last)
    await person.tap(answer, person.last)


async def test_an_export_holds_a_persons_own_data_and_nobody_elses(club, monkeypatch):
    monkeypatch.setattr(people, "_GAMES_A_READ", 2)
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

    monkeypatch.setattr(my_data, "_LARGEST_PLAIN_BYTES", 100)
    name, packed = await export(north)
    assert (name, gzip.decompress(packed)) == ("adut-data.json.gz", data)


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
    assert "3. Former player" in club.table().text
    assert not any(trace in bytes_on_disk(club.settings.database) for trace in traces)
