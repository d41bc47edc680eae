import pytest

from bot.delivery.display import Display
from bot.delivery.displays import Displays
from tests.support.phases import PHASES, moves_made, reach, reach_one_mover, stored


@pytest.mark.parametrize("game", ["raub", "rikiki"])
async def test_a_game_goes_on_from_the_same_buttons_after_a_restart_in_every_phase(club, game):
    people = await club.lobby(game, 3, **({"start": 15} if game == "raub" else {"max_cards": 3}))
    await club.restart()
    await people[0].tap("Start")
    for phase in (phase for name, phase in PHASES if name == game):
        for person in people:
            await person.look()
        await reach(club, people, phase)
        mover, before, moves = club.on_turn(people), stored(club), moves_made(club)
        await club.restart(downtime=3600)
        assert stored(club).match == before.match
        assert stored(club).seats == before.seats
        await mover.move()
        assert moves_made(club) > moves
    await club.play(people)
    assert "🏆" in club.table().first_line


async def test_downtime_is_charged_to_nobody(club):
    people = await club.game("rikiki", 3)
    await club.wait(80)
    await club.restart(downtime=7200)
    await club.wait(85)
    assert moves_made(club) == 0
    await club.wait(10)
    assert all(seat.missed == 1 for seat in stored(club).seats)
    assert len(people) == len(stored(club).seats)


async def test_on_the_slow_clock_a_restart_neither_costs_time_nor_gives_it_back(club):
    await club.game("rikiki", 3, clock="slow")
    await club.wait(20 * 3600)
    await club.restart(downtime=10 * 3600)
    await club.restart(downtime=10 * 3600)
    await club.wait(4 * 3600 - 60)
    assert moves_made(club) == 0
    await club.wait(120)
    assert moves_made(club) > 0


async def test_a_restart_does_not_ping_again_and_the_old_ping_still_goes(club):
    people = await club.game("rikiki", 3, series="down", max_cards=3)
    mover, _ = await reach_one_mover(club, people)
    await club.wait(21)
    (ping,) = club.pings()
    await club.restart()
    await club.wait(30)
    assert [screen.id for screen in club.pings()] == [ping.id]
    await mover.move()
    assert club.pings() == []


async def test_an_old_panel_of_a_finished_game_shows_how_it_ended(club):
    north, east = await club.game("raub", 2, start=5)
    await club.play([north, east])
    await club.restart()
    await north.tap("Refresh", north.panel)
    assert "🏆" in north.panel.text
    await east.tap("Scores")
    assert "North" in east.last.text


async def test_an_end_that_a_crash_left_unshown_is_shown_though_a_tap_comes_during_the_login(
    club, monkeypatch
):
    north, east = await club.game("raub", 2, start=5)
    show, wake, logins = Display.show, Displays.wake, []
    with monkeypatch.context() as dying:
        dying.setattr(Display, "show", lambda display, table, *_: table.ending or show(display, table))
        await club.play([north, east], until=lambda: not club.services.tables.all())
    monkeypatch.setattr(Displays, "wake", lambda *login: logins.append(login))
    await club.restart()
    await north.tap("Refresh", north.panel)
    assert not club.table().is_final
    with club.as_the_bot():
        wake(*logins.pop())
    await club.wait(1)
    assert club.table().is_final


async def test_commands_are_synced_only_when_they_changed(club):
    def syncs():
        return sum(
            call.method == "PUT" and call.path.endswith("/commands") for call in club.env.http_requests
        )

    await club.restart()
    assert syncs() == 1


async def test_the_install_link_is_logged(club, caplog):
    caplog.set_level("INFO")
    await club.restart()
    assert "https://discord.com/oauth2/authorize?client_id=" in caplog.text
