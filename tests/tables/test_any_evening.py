"""Whatever people do in whatever order, a table stays sound, is stored whole, and ends."""

import contextlib
import itertools
import math
import random
from dataclasses import replace

import pytest

from bot.engine.moves import IllegalMove, Move
from bot.store import games
from bot.store import tables as stored
from bot.tables import lobby, play, presence, seating
from bot.tables.due import act, next_due
from bot.tables.endings import end
from bot.tables.table import Author, Ending, Seat, TurnClock
from bot.text.refusals import Refusal
from tests.support.tables import NOW, new_lobby, random_play, started


def what_a_timer_does(table, _rng):
    due = next_due(table, pace=1)
    return act(table, due.at, due, searched=None, refused_at=0)


def what_a_person_does(table, rng):
    seat, now = rng.choice(table.seated), table.since + 1
    user = table.seats[seat].user_id
    decision, ahead = table.match.decision(seat), table.match.moves_ahead(seat)
    newcomer = Seat(True, 10**18 + rng.randrange(5), "Newcomer")
    if rng.random() < 0.85 and (legal := table.match.legal(seat)):
        table = presence.show_up(table, now, table.seats[seat])
        return play.choose(table, now, user, decision, rng.choice(legal))
    changes = {
        lambda *_: presence.show_up(table, now, table.seats[seat]): 20,
        lambda *who: play.pick_ahead(*who, decision, rng.choice([None, *ahead])): 20,
        lambda *who: play.revise(*who, decision, Move("bid", number=rng.randrange(2))): 5,
        lambda *who: presence.set_only_card(*who, rng.choice([None, True, False])): 1,
        lambda *_: seating.take_seat(table, now, newcomer): 1,
        presence.resume: 10,
        presence.play_on: 10,
        presence.pause: 1,
        presence.take_win: 1,
        presence.leave: 0.3,
        presence.forget: 0.2,
        lambda *_: presence.vote(table, table.since, user, rng.random() < 0.3): 2,
        lambda *who: lobby.set_clock(*who, rng.choice(list(TurnClock))): 1,
    }
    return rng.choices(list(changes), list(changes.values()))[0](table, now, user)


def unnamed(seat):
    """Erasing a name is not a table's own write."""
    return seat._replace(user_id=None, name="", before=len(seat.before))


@pytest.mark.parametrize("evening", range(30))
async def test_the_store_holds_what_memory_holds_and_no_table_lasts_for_ever(db, seeded, evening):
    rng = random.Random(evening)
    game, rules = rng.choice([("raub", {"start": 7}), ("rikiki", {"max_cards": 5})])
    opened = new_lobby(game, ["North", "East", "South"][: rng.randint(2, 3)], **rules)
    seated = lobby.add_computer(opened, NOW, opened.seats[0].user_id)
    table = started(seated)
    for before, after in ((None, opened), (opened, seated), (seated, table)):
        await stored.save(db, before, after, NOW)

    for step in range(3000):
        people_are_about = step < 200 and rng.random() < 0.8
        with contextlib.suppress(Refusal, IllegalMove):
            after = (what_a_person_does if people_are_about else what_a_timer_does)(table, rng)
            await stored.save(db, table, after, after.since)
            await db.run("SELECT 1")  # As a commit would, it runs what is queued.
            table = after
        if table.ending:
            break
        assert table.pause or any(seat.is_playing for seat in table.seats)
        if step % 10 == 0:
            (loaded,), damaged = await stored.load_all(db, table.since)
            assert not damaged
            assert replace(loaded, seats=table.seats, picks=table.picks) == table
            assert set(loaded.picks) == set(table.picks)
            assert list(map(unnamed, loaded.seats)) == list(map(unnamed, table.seats))

    assert await stored.load_all(db, NOW) == ([], {})
    loaded = await games.load(db, table.id)
    assert (loaded.match, loaded.authors, loaded.result) == (table.match, table.authors, table.result)
    people = sum(seat.starter.is_person for seat in table.seats)
    points = sum(map(table.result.league_points, range(len(table.seats))))
    quitters = sum(placing.quit for placing in table.result.placings)
    assert points == table.result.ranked * (math.comb(people, 2) - math.comb(quitters, 2))


def test_a_double_tap_does_not_lead_a_second_card(seeded):
    table = started(new_lobby("rikiki", ["North", "East", "South"], series="down"))
    games_on = list(random_play(table, moves=60))
    before, after = next(
        (before, after)
        for before, after in itertools.pairwise(games_on)
        if before.match.view(None).trick and before.match.to_move() == after.match.to_move()
    )
    (winner,) = before.match.to_move()
    with pytest.raises(Refusal, match="already been made"):
        play.choose(
            after,
            NOW,
            after.seats[winner].user_id,
            before.match.decision(winner),
            after.match.legal(winner)[0],
        )


def test_a_move_out_of_turn_is_refused(seeded):
    table = started(new_lobby("raub", ["North", "East"]))
    waiting = 1 - table.match.to_move()[0]
    with pytest.raises(IllegalMove, match="not your turn"):
        play.choose(table, NOW, table.seats[waiting].user_id, table.match.decision(waiting), Move("look"))


def test_guessing_ones_forehead_card_gets_the_same_answer_right_or_wrong(seeded):
    table = started(new_lobby("rikiki", ["North", "East", "South"]))
    for seat in range(3):
        table = play.apply(table, NOW, seat, Move("bid", number=0), Author.PERSON)
    seat, own = table.match.forced()
    other = Move("play", table.match.log[0].hands[seat - 1])
    for guess in (own, other):
        with pytest.raises(Refusal, match="is played for you"):
            play.choose(table, NOW, table.seats[seat].user_id, table.match.decision(seat), guess)


def test_equal_totals_share_a_place(seeded):
    table = started(new_lobby("rikiki", ["North", "East", "South", "West"]))
    table = replace(table, match=table.match._replace(totals=(20, 34, 34, -2)))
    result = end(table, NOW, Ending.PLAYED_OUT).result
    assert [placing.place for placing in result.placings] == [3, 1, 1, 4]
    assert [result.league_points(seat) for seat in range(4)] == [1, 2.5, 2.5, 0]
