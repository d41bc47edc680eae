"""The loopback server's limits, and the faults that need discord.py's real request layer."""

import asyncio
import io
import time

import aiohttp
import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.clock import Clock
from bot.delivery import api
from bot.delivery.failures import Undelivered
from bot.screens.art import face_files
from tests.loopback.calls import Call, Reply
from tests.loopback.canned import Canned
from tests.loopback.faults import Fault, Faults
from tests.loopback.limits import RateLimits, too_many
from tests.loopback.server import Server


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
        (lambda n: call("POST", f"/webhooks/1/token{n}"), 30, "follow-ups"),
    ],
)
def test_one_request_past_a_limit_is_refused(monkeypatch, request_number, allowed, limit):
    monkeypatch.setattr(time, "monotonic", lambda: 1000)
    limits = RateLimits(server_of=lambda _: "one")
    replies = [limits.admit(request_number(n)) for n in range(allowed + 1)]
    assert [reply.status for reply in replies] == [200] * allowed + [429]
    assert limits.refusals == {limit: 1}


def test_interaction_endpoints_are_exempt_from_the_global_limit():
    limits = RateLimits(server_of=lambda token: token)
    for n in range(200):
        limits.admit(call("POST", f"/interactions/{n}/token{n}/callback"))
        limits.admit(call("POST", f"/webhooks/1/token{n}"))
    assert not limits.refusals


@pytest.fixture
async def requests(monkeypatch):
    """The real request layer with half a second's patience, its server, and replies to send first."""

    class Scripted(Canned):
        def answer(self, call):
            return script.pop(0) if script else super().answer(call)

    script, client = (
        [],
        discord.Client(
            intents=discord.Intents.none(), http_trace=api.request_hooks(Clock(discord.utils.utcnow))
        ),
    )
    async with Server(Scripted()) as server, client:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}/api/v10")
        monkeypatch.setattr(api, "_REPLY_SECONDS", 0.5)
        await client.login("loopback")
        yield (
            api.Api(
                client, Clock(discord.utils.utcnow), on_bad_emoji=lambda: None, on_block=lambda seconds: None
            ),
            server,
            script,
        )


@pytest.mark.parametrize("is_global", [False, True])
async def test_a_429_that_outlasts_the_timeout_is_waited_out_and_blocks_nothing_for_good(requests, is_global):
    made, server, script = requests
    script.append(too_many(1, is_global))
    await made.delete(1, 1)
    await made.delete(2, 2)
    assert (server.statuses[429], server.statuses[204]) == (1, 2)


async def test_a_success_that_empties_its_bucket_is_not_reported_as_lost(requests):
    made, server, script = requests
    script.append(
        Reply(
            headers={"X-RateLimit-Limit": "1", "X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1"}
        )
    )
    await made.delete(1, 1)
    assert server.statuses[204] == 1


async def test_a_request_that_gets_no_reply_is_given_up_and_the_next_goes_through(requests):
    made, server, _ = requests
    server.faults = Faults(0, share=1, kinds=(Fault.SILENCE,))
    with pytest.raises(Undelivered, match="UNSURE"):
        await made.delete(1, 1)
    server.faults = None
    await made.delete(1, 1)


async def test_a_block_of_our_address_holds_back_every_request(requests):
    made, server, script = requests
    script.append(Reply({"message": "blocked"}, 429, {"Retry-After": "600"}))
    with pytest.raises(Undelivered, match="UNSURE"):
        await made.delete(1, 1)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(made.delete(2, 2), 0.2)
    assert server.statuses[204] == 0


@pytest.fixture
async def token(requests):
    async with aiohttp.ClientSession(
        trace_configs=[api.request_hooks(Clock(discord.utils.utcnow))]
    ) as session:
        yield discord.Webhook.partial(1, "token", session=session)


@pytest.mark.parametrize("headers", [{"Retry-After": "600"}, {"Retry-After": "0"}, {}])
async def test_a_block_that_one_token_meets_holds_back_every_other_request(requests, token, headers):
    made, server, script = requests
    script.append(Reply({"message": "blocked"}, 429, headers))
    for _ in range(3):
        with pytest.raises(Undelivered, match="UNSURE"):
            await made.exempt(token.delete_message(1))
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(made.delete(2, 2), 0.2)
    assert (server.requests["exempt"], server.statuses[204]) == (1, 0)


async def test_one_tokens_own_limit_is_not_taken_for_a_block(requests, token):
    made, server, script = requests
    script += [too_many(0.01, is_global=False)] * 5
    with pytest.raises(Undelivered, match="UNSURE"):
        await made.exempt(token.delete_message(1))
    assert not made.is_blocked
    await made.delete(2, 2)
    assert server.statuses[204] == 1


async def test_a_large_upload_gets_more_time_than_a_small_one(requests, token):
    made, server, _ = requests
    server.latency = 1
    await made.exempt(token.send(file=discord.File(io.BytesIO(bytes(512 << 10)), "export.json")))
    with pytest.raises(Undelivered, match="UNSURE"):
        await made.exempt(token.send(file=discord.File(io.BytesIO(bytes(8)), "export.json")))


async def test_an_emoji_upload_waits_out_a_strict_limit(requests):
    made, _, script = requests
    script += [too_many(1, is_global=False), Reply({"id": "7", "name": "ace"})]
    assert await made.create_emoji("ace", next(iter(face_files().values()))) == 7


async def test_a_request_with_an_interactions_token_names_the_bot(monkeypatch):
    async def echo(request):
        return web.Response(text=request.headers["User-Agent"], status=400)

    async with (
        RawTestServer(echo) as server,
        aiohttp.ClientSession(trace_configs=[api.request_hooks(Clock(discord.utils.utcnow))]) as session,
    ):
        monkeypatch.setattr(discord.http.Route, "BASE", str(server.make_url("")))
        with pytest.raises(discord.HTTPException, match=r"DiscordBot \(https://\S+, [\d.]+\)"):
            await discord.Webhook.partial(1, "token", session=session).send("Hello")
