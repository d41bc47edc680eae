"""One person's attempt, through commands and buttons."""

import json
import re

import pytest

from bot.clock import DAY, HOUR
from bot.engine.daily import deals_of
from bot.games.registry import GAMES
from bot.screens.taps import Tap, parse_tap
from cogs.daily.model.attempt import par
from cogs.daily.store import attempts as store
from tests.cogs.me.test_my_data import delete, export
from tests.journeys.test_faults_in_the_store import locked
from tests.support.daily import daily_of, finish, open_daily, play_daily, seed_days, sheet_on, step
from tests.support.league import bytes_on_disk, rows_in, wait_until
from tests.support.past_games import tap_id, upset


def tap_on(screen, action):
    return parse_tap(screen.enabled(action)[0]["custom_id"])


async def stored(person, game="rikiki"):
    day = tap_on(daily_of(person), "daily_refresh").target
    return await person.club.services.database.read(store.attempt, person.id, day, game)


async def test_every_games_daily_is_played_in_private_to_a_result_beside_par(club, monkeypatch):
    seed_days(monkeypatch)
    north = club.person()
    for game in GAMES:
        await open_daily(north, game)
        *panels, result = await finish(north, seed=1)
        attempt, sheet = await stored(north, game), sheet_on(result)
        assert all("Refresh" in screen.labels and "Hint" not in screen.labels for screen in panels)
        assert f"Deal 1 of {len(attempt.scores)}" in panels[0].text
        assert f"Deal {len(attempt.scores)} of {len(attempt.scores)}" in panels[-1].text
        assert sheet["You"] == [*attempt.scores, sum(attempt.scores)]
        assert sheet["Par"][0] == par(attempt.daily, 0)
        assert "Streak: 1 day" in result.text
    assert (club.public(), club.services.tables.all()) == ([], [])


async def test_the_last_move_leads_with_how_it_went_and_has_the_sheet_a_tap_away(club):
    north = club.person()
    screen = await open_daily(north)
    while "Your turn" in screen.text:
        screen = await step(north)
    assert re.fullmatch(r"### You \w+ par.*", screen.text.splitlines()[1])
    assert re.search(r"(?s)\n[🟩🟨🟥]{2}\n.*green is better.*Result of deal 2", screen.text)
    assert "trick to" not in screen.text
    par_total = re.search(r"Par: \*\*(\S+) point", screen.text)[1]
    await north.tap("Points by deal", screen)
    assert sheet_on(daily_of(north))["Par"][-1] == int(par_total.replace("−", "-"))
    assert len(sheet_on(daily_of(north))["Par"]) == 3


async def test_people_in_one_channel_get_the_same_deals_and_replies_beside_its_table(club):
    north, east = club.person(), club.person()
    await club.game("raub", [north], computers=2)
    table = club.services.tables.in_channel(club.channel.id)
    seen = []
    for person in (north, east):
        await open_daily(person)
        seen.append([screen.text.replace(person.name, "") for screen in await finish(person, seed=2)][:-1])
    assert seen[0] == seen[1]
    await north.slash("hand")
    assert north.last.is_panel
    assert club.services.tables.in_channel(club.channel.id) is table


async def test_one_attempt_goes_on_after_a_restart_in_another_server_and_in_a_dm(club):
    north = club.person()
    await open_daily(north, "raub")
    await open_daily(north)
    first = await step(north)
    await club.restart(downtime=5 * HOUR)
    second = await step(north)
    assert second.text != first.text

    guild = club.env.create_guild("Second")
    north.member, north.channel = guild.add_member(north.user, nick="North"), guild.create_text_channel("a")
    assert (await open_daily(north, game=None)).text == second.text
    third = await step(north)
    north.reads_dms = True
    assert (await open_daily(north)).labels == third.labels
    result = (await finish(north))[-1]
    assert "Share" not in result.labels
    assert sheet_on(await open_daily(north)) == sheet_on(result)
    await north.tap("Raub", daily_of(north))
    assert "Your turn" in daily_of(north).text


async def test_a_double_tap_or_an_old_panel_makes_no_second_move(club, backstage):
    north = club.person()
    old, new = await open_daily(north), await open_daily(north)
    for bid in new.enabled("daily_move")[:2]:
        backstage.tap(north, bid, new)
    await club.env.settle()
    await north.press(old.enabled("daily_move")[2], old)
    assert [str(move) for _, move in (await stored(north)).choices(0)] == ["bid 0"]
    assert "already been made" in north.private()[0].text
    assert north.private()[0].labels == daily_of(north).labels


async def test_a_button_that_no_panel_offers_changes_and_shows_nothing(club):
    north = club.person()
    move = tap_on(await open_daily(north), "daily_move")
    before = await stored(north)
    for tap in (
        move._replace(choice="rikiki/dance"),
        move._replace(choice="chess/bid 0"),
        move._replace(action="daily_pick", choice="rikiki/"),
        *(move._replace(action=action, number=1) for action in ("daily_review", "daily_deal", "daily_share")),
        Tap("daily", choice="chess"),
    ):
        await tap_id(north, tap)
        assert north.last.text == "That button no longer works."
    await tap_id(north, move._replace(choice="rikiki/bid 9"))
    assert (await stored(north)).log == before.log


async def test_a_move_that_cannot_be_stored_is_refused_and_can_be_made_again(club):
    north = club.person()
    await open_daily(north)
    async with locked(club):
        assert "database is locked" in (await step(north)).text
    assert not list((await stored(north)).choices(0))
    await step(north)
    assert list((await stored(north)).choices(0))


async def test_cards_are_picked_and_put_back_before_an_exchange(club):
    north = club.person()
    screen = await open_daily(north, "raub")
    while not screen.doing("daily_pick"):
        screen = await step(north)
    cards = [parse_tap(one["custom_id"]).choice[-2:] for one in screen.doing("daily_pick")]
    for place in (0, 1, 2, 0):
        await north.press(daily_of(north).doing("daily_pick")[place], daily_of(north))
    assert sum(label.startswith("✓") for label in daily_of(north).labels) == 2
    await north.tap("Exchange", daily_of(north))
    *_, (_, move) = (await stored(north, "raub")).choices(0)
    assert set(move.cards) == set(cards[1:3])


async def test_an_attempt_ends_two_hours_after_its_day_and_a_streak_with_a_day_left_out(club):
    north = club.person()
    await play_daily(north)
    await club.wait(DAY)
    assert "Streak: 2 days" in (await play_daily(north, "raub")).text
    await wait_until(club, "2026-01-03 23:59")
    late = await open_daily(north)
    await club.wait(60 + 2 * HOUR)
    await north.press(late.enabled("daily_move")[0], late)
    assert "That day is over" in north.last.text
    await north.tap("Play today's deals", north.last)
    assert daily_of(north).text != late.text
    assert "Streak: 1 day" in (await finish(north))[-1].text


async def test_old_days_are_deleted(club):
    north, east = club.person(), club.person()
    result = await play_daily(north)
    await club.wait(store.DAYS_KEPT * DAY)
    await open_daily(east)
    rows = rows_in(club.settings.database)
    assert [rows[name] for name in ("dailies", "daily_attempts", "daily_entries")] == [1, 1, 1]
    await north.tap("Refresh", result)
    assert "no longer kept" in north.last.text


async def test_par_is_worked_out_once_and_waits_for_a_failing_worker(club, monkeypatch):
    north, east = club.person(), club.person()
    jobs = upset(monkeypatch, club.services.workers.background, failures=2)
    result = await play_daily(north)
    assert not re.search("[🟩🟨🟥]", result.text)
    assert "Par could not be worked out" in result.text
    await north.tap("Refresh", result)
    await club.restart()
    assert sheet_on(await play_daily(east))["Par"] == sheet_on(daily_of(north))["Par"]
    assert len(jobs) == 2 + 2


async def test_review_judges_the_choices_of_every_deal_and_shows_the_cards(club):
    north = club.person()
    await north.tap("My mistakes", await play_daily(north, seed=3))
    review, pages = north.last, {}
    for number in (2, 3, 1):
        await north.tap(f"Mistake {number}", north.last)
        pages[re.search(r"Deal (\d) of 2", north.last.text)[1]] = north.last
    assert (north.last.id, north.last.text, pages.keys()) == (review.id, review.text, {"1", "2"})
    for number in (2, 3):
        if "Deal 2 of 2" not in north.last.text:
            await north.tap(f"Mistake {number}", north.last)
    await north.tap("All hands", north.last)
    assert [file.filename for file in north.last.message.attachments] == ["deal-2.png"]
    await north.tap("Previous", north.last)
    assert "Deal 1 of 2" in north.last.text


@pytest.mark.parametrize("is_finished", [False, True])
async def test_history_and_export_give_no_card_but_those_that_the_person_played(club, is_finished):
    north = club.person()
    await open_daily(north)
    await (finish(north) if is_finished else step(north))
    attempt = await stored(north)
    _, data = await export(north)
    (exported,) = json.loads(data)["dailies"]
    assert exported.pop("moves") == [[f"0 {move}" for seat, move in deal if not seat] for deal in attempt.log]
    place = {"server_id": str(club.guild.id), "channel_id": str(club.channel.id)}
    assert exported == {
        "day": "2026-01-01",
        "game": "rikiki",
        "scores": [*attempt.scores],
        "streak": 1 if is_finished else None,
        "boards": [{**place, "name": "North", "language": "en"}],
    }
    await north.slash("history")
    assert "no finished games" in north.last.text


async def test_deleting_ones_data_takes_the_attempts_and_their_names_off_the_disk(club):
    gone = club.person("Quillon")
    result = await play_daily(gone)
    traces = [b"Quillon", gone.id.to_bytes(8)]
    assert all(trace in bytes_on_disk(club.settings.database) for trace in traces)
    await delete(gone)
    assert not any(trace in bytes_on_disk(club.settings.database) for trace in traces)
    await gone.tap("Share", result)
    assert club.public() == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_a_newcomer_picks_the_game_or_its_lesson_and_is_not_asked_again(club, game):
    north = club.person()
    await north.slash("daily")
    welcome, at = north.last, list(GAMES).index(game.name)
    assert "A good score beats **par**" in welcome.text
    assert "daily_attempts" not in rows_in(club.settings.database)
    await north.press(welcome.doing("learn")[at], welcome)
    assert north.last.id != welcome.id
    assert game.title in north.last.text
    await north.press(welcome.doing("daily")[at], welcome)
    first = daily_of(north)
    assert f"Daily {game.title}" in first.text
    assert "total is best" in first.text
    assert tap_on(first, "learn").choice == game.name
    await north.slash("daily")
    assert north.last.text == first.text
    assert not (await step(north)).doing("learn")


async def with_a_bid_picked(person):
    await open_daily(person, "ninety_nine")
    for place in range(3):
        await person.press(daily_of(person).doing("daily_pick")[place], daily_of(person))
    return daily_of(person)


async def test_ninety_nine_has_no_premiums_and_says_so(club):
    north = club.person()
    screen = await with_a_bid_picked(north)
    assert all(words in screen.text for words in ("no Declare or Reveal", "Trumps are preset"))
    assert len(screen.doing("daily_move")) == 1
    bid = tap_on(screen, "daily_move")
    await tap_id(north, bid._replace(choice=bid.choice.replace("bid", "reveal")))
    attempt = await stored(north, "ninety_nine")
    assert not list(attempt.choices(0))
    assert {move.verb for move in attempt.view.legal} == {"bid"}


async def test_a_day_that_was_stored_with_premiums_keeps_them_and_replays(club, monkeypatch):
    north, east = club.person(), club.person()
    with monkeypatch.context() as old_release:
        old_release.setattr(
            "cogs.daily.service.playing.deals_of", lambda game: (deals_of(game)[0]._replace(barred_verbs=()),)
        )
        await north.tap("Reveal", await with_a_bid_picked(north))
    await club.restart()
    assert "Reveal" in (await with_a_bid_picked(east)).labels
    assert "Par" in sheet_on((await finish(north))[-1])
    assert (await stored(north, "ninety_nine")).deal(0).results[0].premium.verb == "reveal"
