import re

from tests.support.phases import choose_dms, moves_made, reach_one_mover, stored


def close_dms(club, person):
    for method, tail in (("POST", ""), ("PATCH", "/*")):
        path = f"/channels/{person.user.dm_channel.id}/messages{tail}"
        club.env.inject_error(method, path, status=403, code=50007, times=None)
    person.reads_dms = False


def dm_requests(club, person):
    return sum(str(person.user.dm_channel.id) in call.path for call in club.env.http_requests)


def explanations(person):
    return [screen for screen in person.private() if "cannot send you DMs" in screen.text]


async def test_a_whole_game_is_played_from_one_dm_that_links_back(club):
    north, east = club.person(), club.person()
    await choose_dms(north)
    await club.game("raub", [north, east], start=7)
    assert not any(screen.is_panel for screen in north.private())
    assert re.match(rf"-# \[Raub\]\(\S+/{club.channel.id}/{club.table().id}\)", north.panel.first_line)
    await club.play([north, east])
    assert ["🏆" in screen.text for screen in north.dms()] == [True]


async def test_the_panel_switches_to_dms_and_back(club):
    north, *_ = await club.game("rikiki", 3)
    await north.tap("More", north.panel)
    await north.tap("Hand by DM", north.last)
    assert (len(north.dms()), north.panels()) == (1, [])
    north.reads_dms = True
    await north.tap("More", north.panel)
    await north.tap("Hand in the channel", north.dms()[-1])
    north.reads_dms = False
    assert (north.dms(), len(north.panels())) == ([], 1)


async def test_a_dm_players_ping_is_the_panel_sent_afresh(club):
    people = await club.game("rikiki", 3, series="down", max_cards=3)
    mover, _ = await reach_one_mover(club, people)
    await choose_dms(mover)
    first = mover.panel
    await club.wait(21)
    assert [screen.id > first.id for screen in mover.dms()] == [True]
    assert club.pings() == []
    second = mover.panel
    await club.wait(60)
    assert mover.panel.id == second.id


async def test_two_games_by_dm_at_once_go_on_after_a_restart(club):
    north = club.person()
    await choose_dms(north)
    other = club.guild.create_text_channel("more-cards")
    _, east, _ = await club.game("rikiki", [north, club.person(), club.person()])
    await club.game("rikiki", [north.at(other)], computers=2)
    panels = [screen.id for screen in north.dms()]
    await club.restart()

    for panel in north.dms():
        await north.press(panel.enabled("move")[0], panel)
    await club.restart()
    await east.move()
    assert "Waiting for South" in north.dms()[0].text, "a DM needs no token to follow the game"
    assert moves_made(club) == 2
    assert stored(club, other).match.deal_number == 2
    assert [screen.id for screen in north.dms()] == panels


async def test_dms_closed_at_the_start_get_one_explanation_and_the_panel_here(club):
    north = club.person()
    await choose_dms(north)
    close_dms(club, north)
    people = await club.game("raub", [north, club.person()], start=5)
    await club.play(people)
    assert len(explanations(north)) == 1
    assert dm_requests(club, north) == 1


async def test_dms_closed_midway_are_explained_at_the_next_tap_and_not_tried_again(club):
    north = club.person()
    await choose_dms(north)
    people = await club.game("rikiki", [north, club.person(), club.person()], max_cards=2)
    await club.restart()
    close_dms(club, north)
    before = dm_requests(club, north)
    await people[1].move()
    await club.wait(21)
    assert north.member.mention in club.pings()[0].text
    await north.tap("My hand", club.pings()[0])
    await club.play(people)
    assert len(explanations(north)) == 1
    assert dm_requests(club, north) - before <= 2


async def test_refresh_on_a_finished_games_dm_posts_nothing_now_or_after_a_restart(club):
    north = club.person()
    await choose_dms(north)
    await club.play(await club.game("rikiki", [north], computers=2, max_cards=1))
    shown = (north.panel.id, club.table().id)
    await north.tap("Refresh", north.panel)
    await club.restart(downtime=24 * 3600)
    assert ([screen.id for screen in north.dms()], club.table().id) == ([shown[0]], shown[1])


async def test_commands_in_the_dm_that_holds_a_hand_find_its_table(club):
    north = club.person()
    await choose_dms(north)
    await club.game("rikiki", [north, club.person(), club.person()])
    before = north.panel.id
    await north.user.slash("hand")
    assert [screen.id > before for screen in north.dms()] == [True]
    await north.user.slash("scores")
    await north.tap("Back", north.dms()[-1])
    await north.move()
    await north.user.slash("leave")
    await north.press(north.dms()[-1].doing("leave")[0], north.dms()[-1])
    assert stored(club).seat_of(north.id) is None


async def test_with_several_hands_in_the_dm_a_command_asks_which(club):
    north, other = club.person(), club.guild.create_text_channel("more-cards")
    await choose_dms(north)
    await club.game("rikiki", [north, club.person(), club.person()])
    await club.game("rikiki", [north.at(other), *(club.person().at(other) for _ in range(2))])
    await north.user.slash("hand")
    await north.tap("2", north.dms()[-1])
    assert (len(north.panels()), f"<#{other.id}>" in north.dms()[-1].first_line) == (2, True)
    await north.user.slash("leave")
    assert f"2. Rikiki · <#{other.id}>" in north.dms()[-1].text
    await north.tap("2", north.dms()[-1])
    await north.press(north.dms()[-1].doing("leave")[0], north.dms()[-1])
    assert (stored(club).seat_of(north.id), stored(club, other).seat_of(north.id)) == (0, None)
