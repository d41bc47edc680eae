"""Newcomers, returns, a silent host, Rematch and the vote to end."""

import re

import pytest

from bot.store import games
from bot.tables.table import Presence
from tests.support.phases import stored


async def result_of(club, table):
    return (await club.services.database.read(games.load, table.id)).result


async def admit(club, newcomer, host):
    await newcomer.tap("Join")
    await host.tap("Yes", club.public()[-1])
    await newcomer.tap("My hand", club.public()[-1])


async def be_away(club, absent, others):
    while stored(club).seats[stored(club).seat_of(absent.id)].presence is not Presence.AWAY:
        await (mover.move() if (mover := club.on_turn(others)) else club.wait(91))


async def test_a_newcomer_takes_a_computers_seat_if_the_host_agrees_and_plays_for_fun(club):
    north, east = await club.game("rikiki", 2, computers=1, preset="quick")
    table, newcomer = stored(club), club.person()
    await newcomer.tap("Join")
    request = club.public()[-1]
    assert [user.id for user in request.message.mentions] == [north.id]
    await newcomer.tap("Join")
    assert "already asked" in newcomer.last.text
    await east.tap("Yes", request)
    assert "Only the host" in east.last.text
    await north.tap("Yes", request)
    assert "plays for fun" in club.public()[-1].text
    await club.restart()
    await club.play([north, east, newcomer])
    assert re.search(r"South · .*\n-# Took over from a computer, and played for fun", club.table().text)
    result = await result_of(club, table)
    assert result.ranked
    assert sum(map(result.league_points, range(3))) == 1


async def test_the_host_may_say_no(club):
    (north,) = await club.game("raub", 1, computers=1)
    await club.person().tap("Join")
    await north.tap("No", club.public()[-1])
    assert stored(club).is_solo


async def test_a_newcomer_does_not_make_a_solo_game_ranked(club):
    (north,) = await club.game("rikiki", 1, computers=2, preset="quick")
    table, newcomer = stored(club), club.person()
    await admit(club, newcomer, north)
    await club.play([north, newcomer])
    assert not (await result_of(club, table)).ranked


async def test_a_leavers_last_place_stands_and_they_never_see_a_second_seat(club):
    north, east, leaver = await club.game("rikiki", 3, preset="quick")
    table, newcomer = stored(club), club.person()
    await leaver.leave()
    await admit(club, newcomer, north)
    await east.leave()
    await north.tap("Play on")
    await leaver.tap("Join")
    assert "you have seen its cards" in leaver.last.text
    await club.play([north, newcomer])
    assert [placing.quit for placing in (await result_of(club, table)).placings] == [False, True, True]
    for name in ("East", "South"):
        assert re.search(rf"{name} · .*\n-# Ranks last for leaving", club.table().text)


async def test_a_leaver_returns_to_their_own_seat_and_is_judged_like_anyone_who_was_away(club):
    people = await club.game("rikiki", 3, computers=1, preset="quick")
    table, leaver = stored(club), people[1]
    await leaver.leave()
    await leaver.tap("Return to my seat", leaver.last)
    assert stored(club).seat_of(leaver.id) == 1
    await club.play(people)
    assert not (await result_of(club, table)).placings[1].quit


async def test_after_two_minutes_of_the_hosts_silence_anyone_seated_can_start(club):
    _, east = await club.lobby("raub", 2)
    await club.wait(115)
    await east.tap("Start")
    assert "If the host stays silent" in east.last.text
    await club.wait(6)
    await east.tap("Start")
    assert stored(club).match


async def test_everyone_who_taps_rematch_is_seated(club):
    people = await club.game("rikiki", 3, max_cards=1)
    await club.play(people)
    final = club.table()
    for person in reversed(people):
        await person.tap("Rematch", person.panel if person is people[0] else final)
    assert [seat.name for seat in stored(club).seats] == ["South", "East", "North"]


async def test_a_vote_is_on_every_screen_and_lapses(club):
    north, east, _ = await club.game("rikiki", 3, clock="slow")
    await north.end()
    assert all(
        "Voted to end the game: North\n-# It takes 1 more vote." in screen.text
        for screen in (club.table(), east.panel)
    )
    await east.move()
    await club.wait(24 * 3600 + 1)
    assert "Vote" not in club.table().text
    await east.end()
    assert stored(club)


async def test_someone_who_is_away_does_not_count_in_a_vote(club):
    absent, east = await club.game("rikiki", 2, computers=1)
    await be_away(club, absent, [east])
    await east.end()
    assert stored(club) is None


async def test_whoever_was_stood_in_for_is_told_so_and_warned(club):
    north, *_ = await club.game("rikiki", 3)
    await club.wait(91)
    assert "Your time ran out, so a stand-in made your last move." in north.panel.text
    assert "you rank last" in north.panel.text


@pytest.mark.parametrize("how", ["Take the win", "end"])
async def test_the_last_person_wins_however_long_they_were_away_and_even_by_ending_it(club, how):
    absent, east = await club.game("rikiki", 2, computers=1)
    await be_away(club, absent, [east])
    await club.play([east], until=lambda: stored(club).match.deal_number == 4)
    await absent.tap("I'm back")
    await east.leave()
    await (absent.end() if how == "end" else absent.tap(how))
    assert "North wins" in club.table().first_line


@pytest.mark.parametrize("label", ["Refresh", "Scores", "More", "I'm back"])
async def test_any_button_brings_a_person_back(club, label):
    absent, east = await club.game("rikiki", 2, computers=1)
    await be_away(club, absent, [east])
    await absent.tap(label, absent.panel)
    assert stored(club).seats[0].presence is Presence.HERE


async def test_an_idle_table_says_that_it_stopped_and_places_nobody(club):
    await club.game("rikiki", 1, computers=2)
    await club.wait(3601)
    shown = club.table().text
    assert shown.startswith("### Game stopped\n-# Rikiki\nNobody was playing any more.")
    assert not any(untrue in shown for untrue in ("wins", "1.", "0 deals", "Ranks last"))


async def test_two_people_of_one_name_and_one_of_no_name_are_told_apart(club):
    await club.game("rikiki", [club.person(name) for name in ("Ana", "ana", "\u3164")])
    assert [seat.name for seat in stored(club).seats] == ["Ana", "user1", "user2"]


@pytest.mark.parametrize("restarts", [False, True])
async def test_an_invitation_and_a_takeover_lose_their_buttons_when_their_table_closes(club, restarts):
    north, invited, admitted, asking = (club.person() for _ in range(4))
    await club.game("rikiki", [north], computers=3, invite=invited.member)
    await admit(club, admitted, north)
    await asking.tap("Join")

    def offers():
        return [one for one in club.public() if one.message.content and not one.doing("hand")]

    before = offers()
    assert [one.labels for one in before] == [["Join"], ["My hand"], ["Yes", "No"]]
    if restarts:
        await club.restart()
    await admitted.leave()
    await north.end()
    assert [(one.text, one.labels) for one in offers()] == [(one.text, []) for one in before]
