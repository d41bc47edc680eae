"""All that the card table offers a feature. Only a feature's `setup` sees the whole of it."""

from dataclasses import dataclass

from discord.ext import commands

from bot.clock import Clock
from bot.commands.finder import TableFinder
from bot.delivery.announcer import Announcer
from bot.delivery.api import Api
from bot.delivery.channels import Channels
from bot.delivery.displays import Displays
from bot.delivery.reception import Reception
from bot.delivery.sight import Sights
from bot.engine.game import Games
from bot.hooks import Hooks
from bot.preferences import Preferences, ServerSettings
from bot.screens.faces import Faces
from bot.services.alarm import Alarm
from bot.services.deletions import Deletions
from bot.services.settings import SavedSettings
from bot.services.shards import Shards
from bot.services.tables import Tables
from bot.services.time_zones import TimeZones
from bot.services.timers import Timers
from bot.store.database import Database
from bot.workers import Worker


@dataclass(frozen=True, kw_only=True)
class Core:
    client: commands.AutoShardedBot
    games: Games
    hooks: Hooks
    clock: Clock
    alarm: Alarm
    worker: Worker
    """It draws pictures and runs searches that no move waits for."""
    database: Database
    preferences: SavedSettings[Preferences]
    servers: SavedSettings[ServerSettings]
    zones: TimeZones
    deletions: Deletions
    tables: Tables
    timers: Timers
    shards: Shards
    api: Api
    announcer: Announcer
    reception: Reception
    faces: Faces
    displays: Displays
    channels: Channels
    finder: TableFinder
    sights: Sights

    async def add(self, *cogs: commands.Cog) -> None:
        for cog in cogs:
            await self.client.add_cog(cog)
