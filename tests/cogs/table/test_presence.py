import discord
import pytest

from bot.store import games
from bot.tables.table import Pause, Presence
from tests.support.phases import PHASES, moves_made, phase_of, reach, reach_one_mover, say, stored

HOUR = 3600


async def result_of(club, table):
    return (await club.services.database.read(games.load, table.id)).result


async def miss_turns(club, absent, others, until):
    for _ in range(100):
        if until():
            return
        if mover := club.on_turn(others):
            await mover.move()
        else:
            await club.wait(91)
    raise AssertionError(f"{absent} never missed enough turns")


@pytest.mark.parametrize("role", ["host", "dealer", "on turn"])
@pytest.mark.parametrize(("game", "phase"), PHASES)
async def test_the_game_goes_on_whoever_leaves_in_whichever_phase(club, game, phase, role):
    people = await club.game(game, 3, start=51) if game == "raub" else await club.game(game, 3)
    await reach(club, people, phase)
    view = stored(club).match.view(None)
    seat = {"host": 0, "dealer": view.dealer, "on turn": view.to_move[0]}[role]
    leaver = people.pop(seat)
    await leaver.leave()
    assert leaver.panel is None
    assert f"🚪 Left, so a stand-in plays: {leaver.name}" in club.table().text
    assert await club.play(people, until=lambda: stored(club).match.deal_number > view.standing.deal_number)
    assert stored(club).seats[stored(club).host].name == people[0].name


async def test_whoever_leaves_ranks_last_however_well_the_stand_in_does(club):
    *people, leaver = await club.game("rikiki", 3, preset="quick")
    table = stored(club)
    await leaver.tap("More")
    await leaver.tap("Leave", leaver.last)
    assert "you rank last" in leaver.last.text
    assert stored(club).seats[2].is_playing
    await leaver.tap("Leave", leaver.last)
    await club.play(people)
    result = await result_of(club, table)
    assert result.ranked
    assert (result.placings[2].place, result.placings[2].quit, result.league_points(2)) == (3, True, 0)


@pytest.mark.parametrize(("clock", "seconds"), [("fast", 30), ("normal", 90), ("slow", 24 * HOUR)])
async def test_a_missed_turn_is_played_by_the_computer_which_says_so(club, clock, seconds):
    people = await club.game("rikiki", 3, series="down", max_cards=3, clock=clock)
    mover, _ = await reach_one_mover(club, people)
    moves = moves_made(club)
    assert f"<t:{int(stored(club).deadline)}:R>" in mover.panel.text
    await club.wait(seconds - 1)
    assert moves_made(club) == moves
    await club.wait(2)
    assert stored(club).authors[-1][moves] == "clock"
    assert f"a stand-in moved: {mover.name}" in club.table().text


async def test_a_timeout_between_exchange_and_discard_keeps_the_exchange(club):
    people = await club.game("raub", 3)
    await reach(club, people, "discard")
    dealer = club.on_turn(people)
    turned = stored(club).match.view(None).turned[0]
    await club.wait(91)
    assert phase_of(club) == "play"
    assert turned in stored(club).match.view(people.index(dealer)).hand
    assert len(dealer.panel.enabled("move")) == 4


async def test_after_two_misses_a_stand_in_keeps_the_seat_until_its_owner_taps(club):
    absent, *others = await club.game("rikiki", 3)
    await miss_turns(club, absent, others, until=lambda: stored(club).seats[0].presence is Presence.AWAY)
    assert "Away" in club.table().text
    deal = stored(club).match.deal_number
    assert await club.play(others, until=lambda: stored(club).match.deal_number > deal)

    await absent.tap("Scores")
    assert "Away" not in club.table().text
    assert await club.play(others, until=lambda: absent.can_move)


async def test_a_move_between_two_misses_keeps_the_seat(club):
    people = await club.game("rikiki", 3)
    await club.wait(91)
    await reach(club, people, "play")
    await club.wait(91)
    assert {seat.presence for seat in stored(club).seats} == {Presence.HERE}


async def test_a_seat_that_a_stand_in_mostly_played_ranks_last(club):
    absent, *others = await club.game("rikiki", 3, preset="quick")
    table = stored(club)
    await miss_turns(club, absent, others, until=lambda: stored(club) is None)
    assert [placing.quit for placing in (await result_of(club, table)).placings] == [True, False, False]


async def test_the_table_pauses_when_all_are_away_and_any_tap_resumes_it(club):
    people = await club.game("rikiki", 3)
    await club.wait(10 * 60)
    assert "everyone is away" in club.table().text
    moves = moves_made(club)
    await club.wait(30 * 60)
    assert moves_made(club) == moves
    await people[1].tap("My hand")
    assert "Paused" not in club.table().text
    assert people[1].can_move


async def test_a_deserted_table_closes_after_an_hour_and_counts_for_nobody(club):
    await club.game("rikiki", 3)
    table = stored(club)
    await club.wait(HOUR + 200)
    assert "Nobody was playing" in club.table().text
    assert not (await result_of(club, table)).counted
    assert stored(club) is None


@pytest.mark.parametrize(("clock", "seconds"), [("normal", HOUR), ("slow", 7 * 24 * HOUR)])
async def test_a_lone_player_has_no_turn_clock_and_no_ping_but_the_table_closes_when_idle(
    club, clock, seconds
):
    await club.game("rikiki", 1, computers=2, clock=clock)
    moves = moves_made(club)
    await club.wait(seconds - 10)
    assert moves_made(club) == moves
    assert club.pings() == []
    await club.wait(20)
    assert club.table().is_final


async def test_leaving_the_server_is_noticed_after_a_missed_turn(club):
    people = await club.game("rikiki", 3, series="down", max_cards=3)
    mover, _ = await reach_one_mover(club, people)
    club.guild.remove_member(mover.member)
    await club.wait(91)
    assert stored(club).seats[people.index(mover)].presence is Presence.LEFT


@pytest.mark.parametrize(("deal", "counts"), [(2, False), (3, True)])
async def test_the_last_person_may_take_the_win_which_counts_from_the_third_deal(club, deal, counts):
    north, east = await club.game("rikiki", 2, computers=1)
    table = stored(club)
    await club.play([north, east], until=lambda: stored(club).match.deal_number == deal)
    await north.leave()
    assert [user.id for user in club.pings()[0].message.mentions] == [east.id]
    await north.tap("Take the win")
    assert "not seated" in north.last.text
    await east.tap("Take the win", east.panel)
    result = await result_of(club, table)
    assert ("East wins" if counts else "Game stopped") in club.table().first_line
    assert [placing.place for placing in result.placings] == [3, 1, 2]
    assert result.counted == result.ranked == counts
    assert club.pings() == []


async def test_join_stays_on_offer_when_one_person_is_left(club):
    north, _ = await club.game("rikiki", 2, computers=1)
    await north.leave()
    assert "Only East is left" in club.table().text
    await north.tap("Join")
    assert "Only East" not in club.table().text
    assert stored(club).seats[0].is_playing


async def test_the_last_person_may_play_on_even_having_voted_to_end(club):
    north, east = await club.game("raub", 2, start=5)
    await east.end()
    await north.leave()
    await east.tap("Play on")
    await club.play([east])
    assert "East wins" in club.table().first_line


async def test_the_host_pauses_and_anyone_seated_resumes(club):
    north, east, _ = people = await club.game("rikiki", 3)
    await east.slash("pause")
    assert "Only the host" in east.last.text
    await north.slash("pause")
    await club.wait(10 * 60)
    assert (moves_made(club), club.on_turn(people), club.pings()) == (0, None, [])
    await east.tap("Resume")
    await say(east, "bid 0")
    assert moves_made(club) == 1


async def test_a_hosts_pause_lapses_after_an_hour(club):
    north, *_ = await club.game("rikiki", 3)
    await north.tap("More")
    await north.tap("Pause", north.last)
    await club.wait(HOUR - 10)
    assert "Paused" in club.table().text
    await club.wait(20)
    assert "Paused" not in club.table().text
    assert moves_made(club) == 0


async def test_the_host_may_slow_the_clock_but_not_speed_it_up(club):
    north, _ = await club.lobby("raub", 2)
    await north.tap("More")
    lobby_menu = north.last
    await north.tap("Start")
    await north.choose("Fast: 30 seconds a turn", lobby_menu)
    assert "only be slowed" in north.last.text
    await north.tap("More")
    await north.choose("Slow: 24 hours a turn")
    moves = moves_made(club)
    await club.wait(HOUR)
    assert moves_made(club) == moves


@pytest.mark.parametrize(("deals_played", "counts"), [(2, False), (3, True)])
async def test_a_majority_ends_a_game_which_counts_once_half_played(club, deals_played, counts):
    people = await club.game("rikiki", 4, max_cards=6)
    table = stored(club)
    await club.play(people, until=lambda: len(stored(club).match.results) == deals_played)
    totals = stored(club).match.totals
    for voter in people[:2]:
        await voter.end()
    assert "Voted to end the game: North and East\n-# It takes 1 more vote." in club.table().text
    await people[0].tap("More")
    await people[0].tap("Withdraw my vote", people[0].last)
    await people[2].end()
    assert stored(club)
    await people[3].end()
    result = await result_of(club, table)
    assert result.counted == counts
    assert tuple(placing.total for placing in result.placings) == totals


async def test_manage_messages_ends_a_game_and_an_onlooker_cannot(club):
    await club.game("raub", 2)
    onlooker = club.person()
    await onlooker.end()
    assert "not seated" in onlooker.last.text
    role = club.guild.create_role("moderators", permissions=discord.Permissions(manage_messages=True))
    await club.person(roles=[role]).end()
    assert "A moderator ended the game" in club.table().text


async def test_a_lone_player_hears_of_no_stand_in_and_no_vote(club):
    (alone,) = await club.game("raub", 1, computers=1)
    await alone.tap("More")
    assert "stand-in" not in alone.last.text
    await alone.tap("End the game", alone.last)
    assert "too early" in alone.last.text
    await alone.tap("End the game", alone.last)
    assert club.table().is_final
    assert "Game stopped" in club.table().first_line
    assert "Its player ended it early." in club.table().text


async def test_the_last_person_who_leaves_too_keeps_the_win(club):
    north, east = await club.game("rikiki", 2, computers=1, preset="quick")
    table = stored(club)
    await club.play([north, east], until=lambda: stored(club).match.deal_number == 4)
    await north.leave()
    await east.leave()
    result = await result_of(club, table)
    assert [result.league_points(seat) for seat in (0, 1)] == [0, 1]


async def test_two_who_quit_earn_nothing_for_their_tie(club):
    *people, third, fourth = await club.game("rikiki", 4, preset="quick")
    table = stored(club)
    await third.leave()
    await fourth.leave()
    await club.play(people)
    result = await result_of(club, table)
    assert [result.league_points(seat) for seat in (2, 3)] == [0, 0]


async def test_a_host_cannot_stall_by_pausing_again_and_again(club):
    north, east, _ = await club.game("rikiki", 3)
    for _ in range(3):
        await north.slash("pause")
        await north.slash("resume")
    await club.restart()
    await north.slash("pause")
    assert "cannot be paused again" in north.last.text
    await east.move()
    await north.slash("pause")
    assert "Paused" in club.table().text


async def test_a_vote_in_the_lobby_is_not_carried_into_the_game(club):
    north, east, _ = await club.lobby("rikiki", 3)
    await east.end()
    await north.tap("Start")
    await north.end()
    assert "Voted to end the game: North\n-# It takes 1 more vote." in club.table().text


async def test_a_lost_permission_neither_ends_the_hosts_pause_nor_is_hidden_by_it(club, backstage):
    north, *_ = await club.game("rikiki", 3)
    await north.slash("pause")
    for is_denied in (True, False, True):
        backstage.deny_bot(club.channel, attach_files=is_denied)
        await club.env.settle()
        assert stored(club).pause is Pause.HOST
    await club.wait(HOUR + 200)
    assert (stored(club).pause, moves_made(club)) == (Pause.PERMISSION, 0)
