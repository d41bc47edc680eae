"""Every use of simcord's non-public parts, so that an upgrade of it breaks one module."""

from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial
from unittest.mock import patch

import discord
import simcord
import simcord.env
import simcord.interactions
from simcord import _dpy_internals, _runtime, _settlement
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType
from simcord.gateway import FakeGateway
from simcord.http import router
from simcord.http.client import FakeHTTPClient

from bot.clock import Clock
from bot.demo.stage import running

_PATIENCE_SECONDS = 60


@asynccontextmanager
async def simulating(bot, shards, near):
    """An action waits for the timers that are due within `near` seconds, and far longer for slow work.

    simcord has one timeout for both, with which a slow machine would fail tests.
    """
    # It looks only every 50 ms whether the bot has come to rest, which is most of a journey's time.
    simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001
    fire_time = _settlement._callback_fire_time

    def as_near_to_the_timeout(state, timer):
        return fire_time(state, timer) + _PATIENCE_SECONDS - near

    log_in = FakeHTTPClient.static_login

    async def log_in_with_a_date(http, token):
        """Discord dates its replies, but simcord's have no headers."""
        with as_the_bot(env):
            env.bot.clock.adjust(env.now().timestamp())
        return await log_in(http, token)

    with (
        patch.object(_settlement, "_callback_fire_time", as_near_to_the_timeout),
        patch.object(FakeHTTPClient, "static_login", log_in_with_a_date),
    ):
        env = simcord.Env(bot, shard_count=shards, settle_timeout=_PATIENCE_SECONDS)
        async with running(env):
            yield env


def as_the_bot(env):
    """For calling the bot's own code: within this its clocks, and the timers that it sets, are simulated."""
    return env._bot_scope()


def forbid_the_machines_clocks(monkeypatch):
    """A real time among simulated ones makes a test depend on the date, or on how long the machine is up."""

    def guarded(read, *, driver):
        def reading(clock):
            if _dpy_internals._clock_owners and _runtime._selected_env(driver=driver) is None:
                raise AssertionError("The bot read the machine's clock: call it within club.as_the_bot()")
            return read(clock)

        return reading

    monkeypatch.setattr(Clock, "now", guarded(Clock.now, driver=True))
    monkeypatch.setattr(Clock, "steady", guarded(Clock.steady, driver=False))


def use_locales(monkeypatch, locales):
    """Gives interactions the Discord locale that `locales` holds for their user's id."""
    original = simcord.interactions.base_payload

    def base_payload(backend, **details):
        record, payload = original(backend, **details)
        return record, {**payload, "locale": locales.get(details["user_id"], "en-US")}

    monkeypatch.setattr(simcord.interactions, "base_payload", base_payload)


class Backstage:
    """What Discord, or a server's staff, can do that simcord's actors cannot. Nothing waits for the bot."""

    def __init__(self, env, monkeypatch):
        self._env = env
        self._backend = env.backend
        self._monkeypatch = monkeypatch

        # Otherwise each retry that is near would be waited for in real time.
        def is_parked(state, record, deadline):
            return record.when is not None and record.when > env._virtual_time

        monkeypatch.setattr(simcord.env, "_callback_is_parked", is_parked)

    def tap(self, person, button, screen):
        """Returns the interaction, whose `responded` and `deferred` tell how it was answered."""
        message = self._backend.get_message(person.channel.id, screen.id)
        record, payload = simcord.interactions.base_payload(
            self._backend,
            type=discord.InteractionType.component.value,
            channel_id=person.channel.id,
            guild_id=self._backend.get_channel(person.channel.id).guild_id,
            user_id=person.id,
            data={"custom_id": button["custom_id"], "component_type": 2},
        )
        record.source_message_id = screen.id
        tapped = dict(serializers.message_payload(self._backend, message))
        self._backend.emit("INTERACTION_CREATE", {**payload, "message": tapped})
        return record

    def let_time_pass(self, seconds):
        """For while the bot is in the middle of something."""
        self._backend.advance_clock(seconds)

    def set_gateway(self, *, is_up, shard=0):
        with as_the_bot(self._env):
            self._env.bot.dispatch("shard_resumed" if is_up else "shard_disconnect", shard)

    def set_machine_clock(self, seconds):
        """The time of day jumps by that much, while timers and Discord's own clock go on as they were."""
        utcnow = discord.utils.utcnow
        self._monkeypatch.setattr(discord.utils, "utcnow", lambda: utcnow() + timedelta(seconds=seconds))

    def forget_server(self, guild):
        """Its commands still arrive, as after an install without the bot."""
        self._env.bot._connection._remove_guild(self._env.bot.get_guild(guild.id))

    def hold_back_details(self, guild):
        """The next login finds the server unavailable. Returns a way to send its details after all."""
        details = serializers.guild_create_payload

        def or_none(backend, one):
            return {"id": str(one.id), "unavailable": True} if one.id == guild.id else details(backend, one)

        async def send():
            self._monkeypatch.setattr(serializers, "guild_create_payload", details)
            self._backend.emit("GUILD_CREATE", details(self._backend, self._backend.get_guild(guild.id)))
            await self._env.settle()

        self._monkeypatch.setattr(serializers, "guild_create_payload", or_none)
        # Discord's READY lists every server, and simcord's lists none.
        feed = FakeGateway.feed

        def listing(gateway, event, payload):
            listed = {"guilds": [{"id": str(guild.id), "unavailable": True}]} if event == "READY" else {}
            feed(gateway, event, {**payload, **listed})

        self._monkeypatch.setattr(FakeGateway, "feed", listing)
        return send

    def delete_message(self, channel, message_id):
        self._backend.delete_message(channel.id, message_id)

    def delete_channel(self, channel):
        self._backend.delete_channel(channel.id)

    def remove_bot(self, guild):
        self._backend.remove_guild(guild.id)

    def deny_bot(self, channel, **permissions):
        """With no permissions, it allows everything again."""
        denied = discord.Permissions(**permissions).value
        overwrite = Overwrite(self._backend.bot_user.id, OverwriteType.MEMBER, allow=0, deny=denied)
        self._backend.set_overwrite(channel.id, overwrite)

    def set_thread(self, thread, *, archived, locked=False):
        self._backend.edit_channel(thread.id, {}, thread_metadata={"archived": archived, "locked": locked})

    def is_archived(self, thread):
        return self._backend.get_channel(thread.id).thread_metadata.archived

    def enforce_archiving(self, thread):
        """An archived thread refuses edits, and a new message reopens it unless it is locked."""

        def in_thread(method, path, body, proceed):
            state = self._backend.get_channel(thread.id).thread_metadata
            if state.archived and method == "POST":
                if state.locked:
                    raise BackendError(403, 160005, "Thread is locked")
                self.set_thread(thread, archived=False)
            elif state.archived and method == "PATCH":
                raise BackendError(400, 50083, "Thread is archived")
            return proceed()

        self.intercept(in_thread)

    def intercept(self, handle):
        """`handle(method, path, body, proceed)` answers each request, by calling `proceed` or not."""
        dispatch = router.dispatch

        def intercepted(backend, method, path, **details):
            return handle(method, path, details["json"], partial(dispatch, backend, method, path, **details))

        self._monkeypatch.setattr(router, "dispatch", intercepted)

    def lose_reply(self, method, part_of_path, *, applied):
        """The next such request fails with a 503. Returns a list that then holds a way to apply it late."""
        lost = []

        def lose(its_method, path, body, proceed):
            if lost or its_method != method or part_of_path not in path:
                return proceed()
            lost.append(proceed)
            if applied:
                proceed()
            raise BackendError(503, 0, "Service unavailable")

        self.intercept(lose)
        return lost
