"""Forty people in one server, against the loopback's shared limit on follow-ups."""

import asyncio
import sys
import time

import pytest

from tests.loopback.server import Server
from tests.soak.plan import Plan
from tests.soak.process import bot_process
from tests.soak.weather import Weather
from tests.soak.witness import Witness

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it forks, and sends signals")

PEOPLE = 40


async def test_forty_people_get_their_hands_without_waiting_for_the_limit_on_follow_ups(tmp_path):
    """A turn clock starts with the last tap on "My hand", so a hand that waits costs its owner time."""
    world = Witness(database := tmp_path / "adut.db")
    guild = world.add_server("Club")
    hall = world.add_channel(guild, "nights")
    people = [world.add_person(guild, f"Player{number}") for number in range(PEOPLE)]

    def offering(action, person, channel):
        return next((screen for screen in world.screens(person, channel) if screen.doing(action)), None)

    async def until(find):
        async with asyncio.timeout(120):
            while not (found := find()):
                assert "follow-ups" not in server.limits.refusals
                await asyncio.sleep(0.1)
        return found

    async def tap(action, together, channel=hall):
        screen = await until(lambda: offering(action, together[0], channel))
        for person in together:
            world.press(person, screen, screen.doing(action)[0])
        await until(lambda: not world.owes_answers)

    def is_at_check_in():
        return offering("night_hurry", people[0], hall).doing("night_hurry")[0].choice == "check_in"

    def seats():
        threads = world.threads_of(hall)
        called = {
            one: post.channel_id for post in world.posts if post.channel_id != hall for one in post.mentions
        }
        is_ready = all(offering("hand", None, thread) for thread in threads)
        return called if is_ready and len(called) == PEOPLE else None

    async with (
        Server(world, latency=0.03, faults=Weather(Plan(), world)) as server,
        bot_process(server, database, tmp_path / "adut.log", 0.1, "") as process,
    ):
        world.attach(server.gateway)
        await process.start()
        await until(server.gateway.connected.is_set)
        world.command(people[0], hall, "night", game="rikiki", when=f"<t:{time.time() + 3600:.0f}:F>")
        for first in range(0, PEOPLE, 4):
            await tap("night_in", people[first : first + 4])
        await tap("night_manage", people[:1])
        await tap("night_hurry", people[:1])
        await until(is_at_check_in)
        for first in range(0, PEOPLE, 4):
            await tap("night_here", people[first : first + 4])
        threads = await until(seats)
        for thread in world.threads_of(hall):
            await tap("hand", [person for person in people if threads[person] == thread], thread)
        await until(lambda: all(offering("refresh", *seat) for seat in threads.items()))
        assert "follow-ups" not in server.limits.refusals
    assert world.problems == []
