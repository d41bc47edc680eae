"""/games leads back to a pad that chat has buried."""

from bot.clock import DAY
from tests.support.pads import OpenPad, at_once, finished_raub, open_pad, pads_in


async def listed_for(person):
    await person.slash("games")
    return person.last.labels.count("Continue")


async def test_one_tap_brings_a_pad_back_for_its_opener_or_a_mentioned_player(club, backstage):
    north, east, stranger = club.person(), club.person(), club.person()
    buried = await open_pad(north, "rikiki", east, "Ana", "Boris")
    await buried.tap(1)
    before = buried.screen
    await club.restart(3 * DAY)
    assert [await listed_for(person) for person in (north, east, stranger)] == [1, 1, 0]
    assert all(part in east.last.text for part in ("My games", "Rikiki", "Deal 1 · East, Ana, Boris"))
    assert "Open in this server" not in east.last.text
    await at_once(backstage, east.last, (east, "Continue"), (east, "Continue"))
    (again,) = pads_in(club)
    assert (again.id > before.id, again.text) == (True, before.text)
    pad = OpenPad(east, club.public)
    await pad.tap(0)
    assert "does East bid?" in pad.screen.text


async def test_a_finished_pad_is_listed_only_while_it_waits_for_a_confirmation(club):
    north, east = club.person(), club.person()
    await finished_raub(north, "Ana", "Boris")
    pad = await finished_raub(north, north, east)
    await pad.tap("Confirm")
    await club.restart(DAY)
    assert [await listed_for(person) for person in (north, east)] == [1, 1]
    assert "Others still have to confirm" in north.last.text
    assert "Confirm the result" in east.last.text
    await east.tap("Continue", east.last)
    pad = OpenPad(east, club.public)
    assert len(pad.screen.message.attachments) == 1
    await pad.tap("Confirm")
    assert [await listed_for(person) for person in (north, east)] == [0, 0]


async def test_another_channel_gets_a_link_and_a_dm_only_its_own_pads(club):
    north = club.person()
    pad = await open_pad(north, "raub", "Ana", "Boris")
    await north.user.slash("scorepad", game="raub", players="Csaba, Dora")
    elsewhere = north.at(club.guild.create_text_channel("other"))
    assert await listed_for(elsewhere) == 1
    assert elsewhere.last.buttons[0]["url"].endswith(f"/{club.channel.id}/{pad.screen.id}")

    await north.user.slash("games")
    buried, games = north.dms()
    assert ("Csaba" in games.text, "Ana" in games.text, "server" in games.text) == (True, False, False)
    await north.tap("Continue", games)
    assert [screen.text for screen in north.dms()] == [games.text, buried.text]
