import json

from tests.cogs.me.test_my_data import export
from tests.support.league import manager
from tests.support.zones import live_in, type_zone


async def test_a_zone_is_the_last_servers_until_a_person_chooses_and_again_when_they_clear_it(club):
    north = manager(club)
    await north.slash("setup", timezone="Vienna")
    await north.slash("me")
    assert "Set your time zone" in north.last.text
    await club.game("raub", [north], computers=2)
    north = north.at(club.guild.create_text_channel("chat"))
    await north.slash("me")
    assert "`Europe/Vienna`, from the server where you last played" in north.last.text

    await type_zone(north, "japan")
    assert "Local time now: **09:00**" in north.last.text
    await club.restart()
    assert json.loads((await export(north))[1])["settings"]["time_zone"] == "Asia/Tokyo"

    await live_in(north, "")
    assert "`Europe/Vienna`, from the server" in north.last.text


async def test_an_unknown_place_changes_nothing_and_part_of_a_name_gets_a_menu(club):
    north = club.person()
    await live_in(north, "Bern")
    assert "Type the name of your country" in north.last.text
    await north.tap("Back", north.last)
    assert "Set your time zone" in north.last.text
    await type_zone(north, "Bosnia")
    await north.choose("01:00 · Sarajevo")
    assert "Time zone: `Europe/Sarajevo`" in north.last.text
