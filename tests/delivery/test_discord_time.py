"""The clock goes by Discord's time. The journeys show what that saves."""

import time
from datetime import UTC, datetime, timedelta

import discord
import pytest

from bot.app import Adut, create_bot
from bot.clock import DAY, HOUR, Clock
from bot.settings import Settings
from tests.loopback.canned import Canned
from tests.loopback.server import Server


@pytest.mark.parametrize("days", [-30, 30])
async def test_the_reply_to_the_login_sets_the_clock_before_anything_starts(monkeypatch, tmp_path, days):
    at_start = []

    async def setup_hook(bot):
        at_start.append(bot.clock.now())

    monkeypatch.setattr(Adut, "setup_hook", setup_hook)
    monkeypatch.setattr(discord.utils, "utcnow", lambda: datetime.now(UTC) + timedelta(days))
    settings = Settings(_env_file=None, ADUT_DATABASE=tmp_path / "adut.db")
    async with Server(Canned()) as server, create_bot(settings) as bot:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}/api/v10")
        await bot.login("loopback")
    assert at_start == [pytest.approx(time.time(), abs=HOUR)]


def test_an_event_moves_the_clock_only_forward_and_a_reply_either_way(monkeypatch):
    monkeypatch.setattr(Clock, "steady", lambda _: 0)
    clock = Clock(lambda: datetime.fromtimestamp(90 * DAY, UTC))
    for hear, day, believed in [
        (clock.catch_up, 5, 5),
        (clock.catch_up, 4, 5),
        (clock.catch_up, 6, 6),
        (clock.adjust, 4, 4),
    ]:
        hear(day * DAY)
        assert clock.now() == believed * DAY
