import re

import pytest

from bot.games.registry import GAMES
from bot.store import games
from bot.tables.table import Ending, TurnClock
from tests.support.nights import HOUR, MINUTE
from tests.support.phases import moves_made


def sizes(evening):
    return [sum(seat.is_person for seat in table.seats) for table in evening.tables()]


async def test_eleven_play_two_rounds_and_end_on_a_podium(club, evening):
    await evening.plan(12, rounds=2)
    await club.wait(HOUR)
    await evening.all_tap("I'm here", [*evening.people[:10], evening.newcomer()])
    await club.wait(5 * MINUTE - 5)
    assert evening.tables() == []
    await club.wait(5)
    assert sizes(evening) == [4, 4, 3]
    for table in evening.tables():
        called, shown = club.public(evening.thread_of(table))
        assert {user.id for user in called.message.mentions} == {seat.user_id for seat in table.seats}
        assert "My hand" in shown.labels
        assert "**My hand**" in called.text
        assert f"<#{table.place.channel_id}>" in evening.message.text

    first_round = evening.tables()
    await evening.finish(first_round[:1])
    assert len(evening.points(evening.calls(club.channel.threads[0])[-1])) == 4
    await evening.finish()
    assert "Next round: <t:" in evening.message.text
    await club.wait(MINUTE)
    assert sizes(evening) == [4, 4, 3]
    assert len(club.channel.threads) == 3
    await evening.finish()

    (podium,) = evening.message.message.attachments
    assert (await podium.read()).startswith(b"\x89PNG")
    rows = re.findall(
        r"(\d+).points\n-# Night points by round: (\d+) \+ (\d+)\n", evening.message.text.replace("½", "")
    )
    assert [int(total) - int(first) - int(second) for total, first, second in rows] == [0, 0, 0]
    assert "and 5 more players" in evening.message.text
    (winner,) = evening.calls()
    assert "Winner" in winner.text


async def test_a_round_played_by_its_buttons_counts_in_the_league(club, evening):
    await evening.begin(2, rounds=1)
    (table,) = evening.tables()
    assert [seat.is_person for seat in table.seats] == [True, True, False]
    await club.play(evening.seated_at(table))
    assert "🏆" in evening.message.first_line
    final = club.table(evening.thread_of(table)).text
    assert "counts for the server's /leaderboard" in final
    assert "League points" not in final
    await evening.organiser.slash("leaderboard", game="rikiki")
    assert "Player 1" in evening.organiser.last.text


@pytest.mark.parametrize("game", GAMES)
async def test_every_game_has_a_night_of_ranked_tables(evening, game):
    await evening.begin(5, game=game, rounds=1)
    assert sum(sizes(evening)) == 5
    assert all(table.match and table.would_be_ranked for table in evening.tables())
    await evening.finish()
    assert "🏆" in evening.message.first_line


async def test_a_tables_clock_waits_for_hands_to_be_opened(club, evening):
    await evening.begin(8)
    ready, slow = evening.tables()
    for person in evening.seated_at(ready):
        await person.look()
    await club.wait(100)
    assert [any(seat.missed for seat in table.seats) for table in evening.tables()] == [True, False]
    await club.wait(120)
    assert all(seat.missed for seat in club.services.tables.get(slow.id).seats)


async def test_a_latecomer_gets_a_computers_seat_or_the_next_round(club, evening):
    await evening.begin(2, rounds=2)
    assert "Late? Tap **I'm here**" in evening.message.text
    late, later = evening.newcomer(), evening.newcomer()
    await evening.all_tap("I'm here", [late, late, later])
    assert late.last.labels == ["Go to the table"]
    assert "next round" in later.last.text
    assert "Joining the next round: 1**\nPlayer 4" in evening.message.text
    assert sizes(evening) == [3]
    await evening.finish()
    assert "Player 3" in evening.points()
    await club.wait(MINUTE)
    assert sizes(evening) == [4]
    await evening.all_tap("I'm here", [evening.newcomer()])
    assert "no seat is free" in evening.people[-1].last.text


async def test_a_slow_table_finishes_its_deal_and_counts_on_the_totals(club, evening):
    await evening.begin(3, rounds=1)
    (table,) = evening.tables()
    people = evening.seated_at(table)
    for person in people:
        await person.look()
    for _ in range(15):
        await club.on_turn(people).move()
        await club.wait(MINUTE)
    assert "round is ending" in evening.message.text
    deals = len(evening.tables()[0].match.results)
    await club.play(people)
    assert "🏆" in evening.message.first_line
    await evening.organiser.slash("leaderboard", game="rikiki")
    assert "Player 1" in evening.organiser.last.text
    ended = await club.services.database.read(games.load, table.id)
    assert (ended.ending, len(ended.match.results)) == (Ending.TIME_UP, deals + 1)


async def test_a_table_that_nobody_plays_at_ends_as_soon_as_all_are_away(club, evening):
    await evening.begin(8)
    played, deserted = evening.tables()
    away = evening.seated_at(deserted)
    await evening.finish([played])
    await club.wait(5 * MINUTE + 5)
    assert evening.tables() == []
    call = evening.calls(away[0].channel)[-1]
    assert "You seem to be away" in call.text
    await away[0].tap("I'm here", call)
    await club.wait(MINUTE)
    assert sizes(evening) == [5]


async def test_a_nights_table_has_no_slow_clock_and_no_rematch(club, evening):
    await evening.begin(3, rounds=1)
    await club.restart()
    (table,) = evening.tables()
    host = next(one for one in evening.seated_at(table) if one.id == table.seats[0].user_id)
    await host.tap("More")
    (clocks,) = (menu for menu in host.last.selects if ":set_clock:" in menu["custom_id"])
    assert [option["value"] for option in clocks["options"]] == ["normal"]
    await evening.finish()
    await club.restart()
    assert host.table.labels == ["Scores", "Review"]
    await host.look()
    assert "Rematch" not in host.panel.labels


async def test_a_table_that_never_finishes_its_deal_is_ended_after_the_overtime(club, evening, monkeypatch):
    monkeypatch.setattr(TurnClock, "turn_seconds", HOUR)  # The turn clock would end the table first.
    await evening.begin(1, rounds=1)
    await club.wait(24 * MINUTE)
    assert evening.tables()
    await club.wait(MINUTE)
    assert evening.tables() == []


async def test_the_organiser_ends_a_night_early_and_the_points_stand(club, evening):
    await evening.begin(4)
    await evening.people[0].tap("I'm out", evening.message)
    assert "You sit out the rounds after this one" in evening.people[0].last.text
    await evening.finish()
    await club.wait(MINUTE)
    assert sizes(evening) == [3]
    await evening.manage("End early", "End early")
    assert "Round 2 of 2" in evening.message.text
    await evening.finish()
    assert len(evening.points()) == 4
    assert "🏆" in evening.message.first_line


async def test_a_night_whose_threads_are_forbidden_at_the_hour_says_so(club, evening, backstage):
    await evening.plan(3)
    backstage.deny_bot(club.channel, create_public_threads=True)
    await club.wait(HOUR)
    await evening.all_tap("I'm here")
    await club.wait(5 * MINUTE)
    assert "could not be opened" in evening.message.text


async def test_a_deleted_thread_costs_the_other_tables_nothing(club, evening, backstage):
    await evening.begin(8, rounds=1)
    backstage.delete_channel(club.channel.threads[0])
    await club.wait(1)
    await evening.finish()
    assert "🏆" in evening.message.first_line


async def test_a_hundred_play_within_the_budget_while_another_table_plays_on(club, evening):
    side = club.guild.create_text_channel("side")
    others = await club.game("rikiki", [club.person(channel=side) for _ in range(3)], clock="slow")
    await evening.plan(100, rounds=1)
    await evening.all_tap("I'm in", [evening.organiser])
    assert "full" in evening.organiser.last.text
    await club.wait(HOUR)
    assert evening.pings == {one.id: 2 for one in evening.people}
    await evening.all_tap("I'm here", evening.people[1:])

    requests, moves = club.services.api.requests, moves_made(club, side)
    before = requests["limited"]
    await evening.all_tap("I'm here", evening.people[:1])
    await club.play(others, until=lambda: moves_made(club, side) > moves)
    await club.wait(10)
    assert sizes(evening) == [4] * 25
    assert set(evening.seats().values()) == {1}
    assert requests["limited"] - before <= 5 * 25

    await evening.finish()
    await club.wait(10)
    assert "and 94 more players" in evening.message.text
    last = evening.people[-1]
    await last.tap("Standings", evening.message)
    assert "(you)" in last.last.text
