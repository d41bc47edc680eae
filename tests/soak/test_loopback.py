"""The loopback server's limits, and the faults that need discord.py's real request layer."""

import time

import discord
import pytest

from benchmarks.loopback.calls import Call
from benchmarks.loopback.canned import Canned
from benchmarks.loopback.limits import RateLimits, too_many
from benchmarks.loopback.server import Server
from bot.clock import Clock
from bot.delivery import api
from bot.delivery.budget import Budget
from bot.delivery.failures import Undelivered


def call(method, path):
    return Call(method, path, path.strip("/").split("/"), None, {}, [])


def recent_id():
    return discord.utils.time_snowflake(discord.utils.utcnow())


@pytest.mark.parametrize(
    ("request_number", "allowed", "limit"),
    [
        (lambda n: call("POST", f"/channels/{n}/messages"), 50, "global"),
        (lambda n: call("PATCH", f"/channels/1/messages/{recent_id()}"), 5, "edit"),
        (lambda n: call("PATCH", "/channels/1/messages/1"), 3, "old message"),
        (lambda n: call("PATCH", "/webhooks/1/token/messages/@original"), 5, "token"),
    ],
)
def test_one_request_past_a_limit_is_refused(monkeypatch, request_number, allowed, limit):
    monkeypatch.setattr(time, "monotonic", lambda: 1000)
    limits = RateLimits()
    replies = [limits.admit(request_number(n)) for n in range(allowed + 1)]
    assert [reply.status for reply in replies] == [200] * allowed + [429]
    assert limits.refusals == {limit: 1}


def test_interaction_endpoints_are_exempt_from_the_global_limit():
    limits = RateLimits()
    for n in range(200):
        limits.admit(call("POST", f"/interactions/{n}/token{n}/callback"))
        limits.admit(call("POST", f"/webhooks/1/token{n}"))
    assert not limits.refusals


async def test_a_global_429_that_outlasts_the_timeout_does_not_block_requests_for_good(monkeypatch):
    class RefusingOnce(Canned):
        def answer(self, call):
            return (
                too_many(60, is_global=True)
                if call.path == "/channels/1/messages/1"
                else super().answer(call)
            )

    async with Server(RefusingOnce()) as server, discord.Client(intents=discord.Intents.none()) as client:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}/api/v10")
        await client.login("loopback")
        requests = api.Api(client, Budget(Clock(discord.utils.utcnow)), on_bad_emoji=lambda: None)
        with monkeypatch.context() as impatient:
            impatient.setattr(api, "_TIMEOUT_SECONDS", 1)
            with pytest.raises(Undelivered):
                await requests.delete(1, 1)
        await requests.delete(2, 2)
        assert server.statuses[429] == server.statuses[204] == 1
