"""The yardstick: a discord.py bot with no game, tuned alike, that answers each tap with one fixed view.

It uses the same calls as Adut, and makes as many requests of each kind as Adut made in the same run.
"""

import asyncio
import json
import sys
from collections import defaultdict, deque
from pathlib import Path

import discord

from bot.hosting import tuning
from tests.loopback.launch import point_at


class BareBot(discord.AutoShardedClient):
    def __init__(self, script: dict) -> None:
        intents = discord.Intents(guilds=True, guild_messages=True)
        super().__init__(intents=intents, max_messages=None, chunk_guilds_at_startup=False)
        self._script = script
        self._owed = {"exempt": 0.0, "limited": 0.0}
        self._view = None
        self._panels = defaultdict(lambda: deque(maxlen=4))

    async def on_ready(self) -> None:
        tuning.freeze_loaded()
        print("The bare bot is ready", flush=True)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if self._view is None:
            self._view = discord.ui.LayoutView.from_message(interaction.message)
            self._view.stop()
        shown = {"view": self._view, "attachments": [], "allowed_mentions": discord.AllowedMentions.none()}
        requests = [interaction.response.edit_message(**shown)]
        panels = self._panels[interaction.channel_id]
        for webhook, message_id in list(panels)[: self._due("exempt")]:
            requests.append(webhook.edit_message(message_id, **shown))
        table = self.get_partial_messageable(interaction.channel_id).get_partial_message(interaction.id)
        requests += [table.edit(**shown) for _ in range(self._due("limited"))]
        panels.append((interaction.followup, interaction.message.id))
        await asyncio.gather(*requests)

    def _due(self, kind: str) -> int:
        due, self._owed[kind] = divmod(self._owed[kind] + self._script[kind], 1)
        return int(due)


if __name__ == "__main__":
    point_at(int(sys.argv[1]))
    tuning.keep_pauses_short()
    bot = BareBot(json.loads(Path(sys.argv[2]).read_text()))
    with asyncio.Runner(loop_factory=tuning.new_event_loop) as runner:
        runner.run(bot.start("loopback"))
