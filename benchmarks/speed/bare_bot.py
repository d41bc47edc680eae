"""The yardstick: a discord.py bot with no game, tuned alike, that answers each tap with fixed payloads.

It uses the same request layer as Adut, and makes as many requests of each kind as Adut made in the same run.
"""

import asyncio
import json
import sys
from collections import defaultdict, deque
from pathlib import Path

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from benchmarks.loopback.launch import point_at
from bot.hosting import tuning


class BareBot(discord.AutoShardedClient):
    def __init__(self, script: dict) -> None:
        intents = discord.Intents(guilds=True, guild_messages=True)
        super().__init__(intents=intents, max_messages=None, chunk_guilds_at_startup=False)
        self._script = script
        self._owed = {"exempt": 0.0, "limited": 0.0}
        self._tokens = defaultdict(lambda: deque(maxlen=4))

    async def on_ready(self) -> None:
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar()
        )
        tuning.freeze_loaded()
        print("The bare bot is ready", flush=True)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        request, panel = async_context.get().request, self._script["panel"]
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
        requests = [request(route, self._session, payload={"type": 7, "data": panel})]
        tokens = self._tokens[interaction.channel_id]
        for token in list(tokens)[: self._due("exempt")]:
            path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
            route = Route("PATCH", path, webhook_id=self.application_id, webhook_token=token)
            requests.append(request(route, self._session, payload=panel))
        for _ in range(self._due("limited")):
            path = "/channels/{channel_id}/messages/{message_id}"
            route = Route("PATCH", path, channel_id=interaction.channel_id, message_id=interaction.id)
            requests.append(self.http.request(route, json=self._script["table"]))
        tokens.append(interaction.token)
        await asyncio.gather(*requests)

    def _due(self, kind: str) -> int:
        due, self._owed[kind] = divmod(self._owed[kind] + self._script[kind], 1)
        return int(due)


if __name__ == "__main__":
    point_at(int(sys.argv[1]))
    tuning.relax_collector()
    bot = BareBot(json.loads(Path(sys.argv[2]).read_text()))
    with asyncio.Runner(loop_factory=tuning.new_event_loop) as runner:
        runner.run(bot.start("loopback"))
