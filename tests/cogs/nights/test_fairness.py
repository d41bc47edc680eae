"""Who scores for a seat, and what becomes of a table that cannot be played at."""

import random
from dataclasses import replace

import pytest
from simcord.backend.errors import BackendError

from bot.demo.samples import move_for_anyone
from bot.store import games
from bot.tables import presence
from bot.tables.results import Placing, Result
from bot.tables.seating import take_seat
from bot.tables.table import Author, Ending, Seat
from cogs.nights.model import scoring
from cogs.nights.model.night import Seating
from tests.support.nights import MINUTE
from tests.support.tables import NOW, new_lobby, started


def play(table, now, deals):
    rng = random.Random(0)
    while len(table.match.results) < deals:
        table = move_for_anyone(table, now, rng)
    return table


async def play_until(club, table, deals):
    with club.as_the_bot():
        await club.services.tables.change(table.id, play, deals)
    await club.env.settle()


def points_by_total(totals, seat):
    others = [total for at, total in enumerate(totals) if at != seat]
    return 12 * sum((totals[seat] > one) + (totals[seat] == one) / 2 for one in others) / len(others)


@pytest.mark.parametrize(("deals_missed", "scores"), [(0, True), (2, True), (4, False)])
@pytest.mark.parametrize("is_leavers", [False, True])
async def test_a_free_seat_scores_for_a_latecomer_who_made_most_of_its_moves(
    club, evening, is_leavers, deals_missed, scores
):
    await evening.begin(3 if is_leavers else 2, rounds=1)
    (table,) = evening.tables()
    await play_until(club, table, deals_missed)
    if is_leavers:
        await evening.seated_at(table)[0].leave()
    late = evening.newcomer()
    await late.tap("I'm here", evening.message)
    assert late.last.labels == ["Go to the table"]
    assert "only if you make most of its moves" in evening.calls(evening.thread_of(table))[-1].text
    await club.restart()
    await play_until(club, table, 5)

    ended = await club.services.database.read(games.load, table.id)
    by_total = points_by_total(ended.match.totals, ended.seat_of(late.id))
    assert evening.points()[late.name] == (by_total if scores else 0)
    if is_leavers:
        assert evening.points()["Player 1"] == 0
    if is_leavers and scores:
        assert sum(evening.points().values()) == 18


def taken_over(*deals):
    """The first seat wins on its total. Another person takes it before each of those deals."""
    table = started(new_lobby("rikiki", ["A", "B", "C"], max_cards=5))
    people = [seat.user_id for seat in table.seats]
    for user_id, deal in enumerate(deals, 100):
        table = play(table, NOW, deal)
        table = presence.leave(table, NOW, table.seats[0].user_id)
        inherited = table.choices_by(0).count(Author.GUEST)
        table = take_seat(table, NOW, Seat(True, user_id, "Late"))
        people.append(user_id)
    result = Result(
        (Placing(True, 50, 3, True), Placing(True, 20, 1, False), Placing(True, 9, 2, False)), True, True
    )
    return play(table, NOW, 5), result, Seating(table.id, tuple(people), inherited=((0, inherited),))


@pytest.mark.parametrize(
    ("deals", "points"),
    [((0,), [0, 6, 0, 12]), ((4,), [0, 12, 6, 0]), ((0, 4), [0, 12, 6, 0, 0]), ((0, 1), [0, 6, 0, 0, 12])],
)
def test_a_latecomer_scores_by_their_own_moves_alone(seeded, deals, points):
    assert list(scoring.earned(*taken_over(*deals)).values()) == points


@pytest.mark.parametrize(("last", "points"), [(Author.CLOCK, 12), (Author.COMPUTER, 0)])
def test_a_latecomer_who_is_slow_keeps_their_points_and_one_who_leaves_does_not(seeded, last, points):
    table, result, seating = taken_over(0)
    final = tuple(last if one is Author.GUEST else one for one in table.authors[-1])
    assert (
        scoring.earned(replace(table, authors=(*table.authors[:-1], final)), result, seating)[100] == points
    )


async def test_somebody_who_waits_gets_a_seat_as_soon_as_it_is_free(evening):
    await evening.begin(4)
    late = evening.newcomer()
    await late.tap("I'm here", evening.message)
    assert late.id not in evening.seats()
    await evening.seated_at(evening.tables()[0])[0].leave()
    assert late.id in evening.seats()


async def test_a_game_that_is_voted_off_before_any_card_scores_nothing_and_the_night_goes_on(club, evening):
    await evening.begin(4, rounds=2)
    for person in evening.seated_at(evening.tables()[0])[:3]:
        await person.end()
    assert set(evening.points(evening.calls(club.channel.threads[0])[-1]).values()) == {0}
    assert "🥇" not in evening.message.text
    await club.wait(MINUTE)
    assert len(evening.seats()) == 4


async def test_a_night_at_which_nobody_moved_has_no_winner(club, evening):
    await evening.begin(4, rounds=1)
    await club.wait(6 * MINUTE)
    assert "no winner" in evening.message.text
    assert "no winner" in evening.calls()[-1].text


async def test_a_table_ends_at_once_when_all_its_people_drop_out(club, evening):
    await evening.begin(8)
    played, deserted = evening.tables()
    *first, last = (one for one in evening.people if deserted.seat_of(one.id) is not None)
    await evening.all_tap("I'm out", first)
    await evening.finish([played])
    assert len(evening.tables()) == 1
    await evening.all_tap("I'm out", [last])
    assert "Next round:" in evening.message.text


async def left_alone(club, evening, deals=0):
    """One table has finished its game, and all but one person have left the other."""
    await evening.begin(8)
    played, table = evening.tables()
    await evening.finish([played])
    await play_until(club, table, deals)
    last, *leavers = evening.seated_at(table)
    for person in (last, *leavers):
        await person.slash("hand")
    for person in leavers:
        await person.leave()
    return last


@pytest.mark.parametrize("pauses", [False, True])
async def test_the_last_person_at_a_table_plays_on_against_the_clock(club, evening, pauses):
    last = await left_alone(club, evening)
    await last.tap("Play on", last.panel)
    await club.wait(25)
    (table,) = evening.tables()
    ends = f"Turn ends: <t:{int(table.deadline)}:R>"
    assert table.deadline - table.since == table.setup.clock.turn_seconds
    assert ends in last.panel.text
    assert sum(ends in one.text for one in club.public(evening.thread_of(table))) == 2  # One is the ping.
    if pauses:
        await last.slash("pause")
        await club.wait(3 * MINUTE)
    await club.wait(3.5 * MINUTE)
    assert (await club.services.database.read(games.load, table.id)).ending is Ending.IDLE


@pytest.mark.parametrize(("deals", "points"), [(0, 0), (2, 12)])
async def test_a_last_person_who_does_not_answer_takes_the_win_after_three_minutes(
    club, evening, deals, points
):
    last = await left_alone(club, evening, deals)
    (table,) = evening.tables()
    assert f"Table closes: <t:{int(table.since + 3 * MINUTE)}:R>" in last.panel.text
    await club.wait(3 * MINUTE + 1)
    assert (await club.services.database.read(games.load, table.id)).ending is Ending.WIN_TAKEN
    assert "Next round:" in evening.message.text
    assert evening.points()[last.name] == points


@pytest.mark.parametrize("is_running", [True, False])
async def test_a_table_ends_at_once_when_its_thread_is_locked_and_gets_another(
    club, evening, backstage, is_running
):
    await evening.begin(8)
    played, locked = evening.tables()
    await evening.finish([played])

    def lock():
        backstage.set_thread(evening.thread_of(locked), archived=False, locked=True)

    if is_running:
        lock()
    else:
        await club.restart(meanwhile=lock)
    await club.wait(1)
    assert "Next round:" in evening.message.text
    await club.wait(MINUTE)
    assert len(evening.seats()) == 8
    assert [table.place.channel_id for table in evening.tables()] == [
        one.id for one in club.channel.threads[::2]
    ]


async def test_a_thread_with_another_game_in_it_is_left_to_that(club, evening):
    await evening.begin(3)
    await evening.finish()
    await evening.organiser.at(club.channel.threads[0]).slash("raub")
    await club.wait(MINUTE)
    assert [table.setup.is_round for table in evening.tables()] == [False, True]


def refuse_threads(backstage, is_refused):
    tries = []

    def refuse(method, path, body, proceed):
        if path.endswith("/threads"):
            tries.append(body["name"])
            if is_refused(tries):
                raise BackendError(400, 160006, "Maximum number of active threads reached")
        return proceed()

    backstage.intercept(refuse)
    return tries


async def test_a_refused_thread_is_tried_again_and_holds_up_no_other_table(club, evening, backstage):
    tries = refuse_threads(backstage, lambda tries: is_refusing and tries[-1].startswith("Table 1"))
    is_refusing = True
    await evening.begin(8)
    await club.wait(MINUTE)
    assert len(evening.seats()) == 4
    assert len(tries) < 12
    is_refusing = False
    await club.wait(MINUTE)
    assert len(evening.seats()) == 8


async def test_those_whose_table_never_opens_keep_a_place_in_the_standings(club, evening, backstage):
    refuse_threads(backstage, lambda tries: tries[-1].startswith("Table 1"))
    await evening.begin(6, rounds=1)
    await evening.finish()
    await club.wait(4 * MINUTE)
    assert len(evening.points()) == 6


async def test_one_persons_limit_of_tables_costs_nobody_their_round(evening, monkeypatch):
    monkeypatch.setattr("bot.services.tables.TABLES_A_PERSON", 0)
    await evening.begin(4)
    assert len(evening.seats()) == 4


async def test_a_latecomer_is_told_that_leaving_costs_their_points(evening):
    await evening.begin(2)
    await evening.newcomer().tap("I'm here", evening.message)
    late = evening.seated_at(evening.tables()[0])[-1]
    await late.slash("leave")
    assert "no points for the night" in late.last.text


async def test_a_latecomer_who_is_the_last_to_leave_scores_nothing_either(club, evening, monkeypatch):
    monkeypatch.setattr(scoring, "points_for", lambda result, seat: 0 if result.placings[seat].quit else 12)
    await evening.begin(1, rounds=1)
    await evening.newcomer().tap("I'm here", evening.message)
    (table,) = evening.tables()
    await play_until(club, table, 4)
    for person in evening.seated_at(table):
        await person.leave()
    assert (await club.services.database.read(games.load, table.id)).result.counted
    assert "no winner" in evening.message.text
