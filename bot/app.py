"""Wires the core, and then loads the features that cogs/ lists."""

import logging
from collections.abc import Callable
from contextlib import ExitStack, nullcontext
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot import features
from bot.clock import Clock
from bot.commands.finder import TableFinder
from bot.commands.tap_listener import TapListener
from bot.core import Core
from bot.delivery import permissions
from bot.delivery.announcer import Announcer
from bot.delivery.api import Api, request_hooks
from bot.delivery.channels import Channels
from bot.delivery.commands import sync_if_changed
from bot.delivery.displays import Displays
from bot.delivery.dm_refusals import DmRefusals
from bot.delivery.emoji import EmojiUpload
from bot.delivery.finale import finale
from bot.delivery.reception import Reception
from bot.delivery.sight import Sights
from bot.games.registry import GAMES
from bot.hooks import Hooks
from bot.preferences import Preferences, ServerSettings
from bot.screens.faces import Faces
from bot.services import access
from bot.services.alarm import Alarm
from bot.services.backups import DailyBackups
from bot.services.deletions import Deletions
from bot.services.published import Published
from bot.services.settings import SavedSettings
from bot.services.shards import Shards
from bot.services.tables import Tables
from bot.services.time_zones import TimeZones
from bot.services.timers import Timers
from bot.settings import Settings
from bot.store.database import Database
from bot.store.lock import sole_use_of
from bot.workers import Workers

log = logging.getLogger(__name__)

_STOP_SECONDS = 5


def create_bot(settings: Settings) -> commands.AutoShardedBot:
    """Returns a bot that is ready for `start`. Nothing is opened or sent before then."""
    return Adut(settings)


class _CommandTree(app_commands.CommandTree["Adut"]):
    async def interaction_check(self, interaction: discord.Interaction["Adut"], /) -> bool:
        """No command can be answered during a block, and discord.py would send suggestions by itself."""
        return not interaction.client.api.is_blocked


class Adut(commands.AutoShardedBot):
    def __init__(
        self,
        settings: Settings,
        *,
        caller_holds_lock: bool = False,
        commit_gap: float = 0,
        is_cpu_short: Callable[[], bool] = lambda: False,
    ) -> None:
        """`adut run` locks the database itself, so that it stays locked between attempts to log in."""
        # The function is looked up on each call, since a simulator replaces it.
        self.clock = clock = Clock(lambda: discord.utils.utcnow())
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_CommandTree,
            # Messages serve to count the chat that buries a table; their text arrives empty.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            chunk_guilds_at_startup=False,
            # Turn clocks wait for "ready", and nothing is lost if a server's details come after it.
            guild_ready_timeout=0.5,
            http_trace=request_hooks(clock),
        )
        self._lock = nullcontext() if caller_holds_lock else sole_use_of(settings.database)
        self._held = ExitStack()
        self.workers, self.faces, is_paced = Workers(), Faces(), settings.pace_seconds > 0
        self.hooks, self.alarm = Hooks(), Alarm(clock)
        self.database = database = Database(settings.database, GAMES, features.keepers(), commit_gap)
        self._backups = DailyBackups(database, clock, settings.backups_kept)
        self._published = Published(database)
        self.preferences = preferences = SavedSettings(database, "preferences", Preferences)
        self.servers = SavedSettings(database, "server_settings", ServerSettings)
        zones = TimeZones(database, clock, preferences, self.servers)

        self.tables = tables = Tables(database, clock, GAMES)
        shards = Shards(lambda: self.shard_count or 1, preferences)
        self.timers = Timers(tables, clock, self.workers.live, settings.pace_seconds, shards)

        self.api = api = Api(
            self, clock, on_bad_emoji=lambda: self._emoji.distrust(), on_block=self.timers.hold_for_block
        )
        report = partial(access.report, tables)
        dm_refusals = DmRefusals(preferences)
        make_finale = partial(finale, self.workers.background, self.hooks.final_notes)
        self.displays = displays = Displays(
            api,
            clock,
            self.faces,
            preferences,
            zones,
            self._published,
            dm_refusals,
            report,
            make_finale,
            self.hooks.lobby_buttons,
            is_paced,
            is_cpu_short,
        )
        self._emoji: EmojiUpload = EmojiUpload(api, self.faces, displays.redraw)
        channels, sights = Channels(self, displays, report), Sights(api, tables.places_played)
        reception = Reception(api, clock, preferences, dm_refusals, displays.keep_token)
        self.tree.error(reception.answer_failed_command)
        for watcher in (self.timers, displays, reception):
            tables.watch(watcher.table_changed)

        self._core = Core(
            client=self,
            games=GAMES,
            hooks=self.hooks,
            clock=clock,
            alarm=self.alarm,
            worker=self.workers.background,
            database=database,
            preferences=preferences,
            servers=self.servers,
            zones=zones,
            deletions=Deletions(database, clock),
            tables=tables,
            timers=self.timers,
            shards=shards,
            api=api,
            announcer=Announcer(self, api),
            reception=reception,
            faces=self.faces,
            displays=displays,
            channels=channels,
            finder=TableFinder(tables, channels, sights),
            sights=sights,
        )

    async def setup_hook(self) -> None:
        self._held.enter_context(self._lock)
        await self.database.open()
        await self._core.deletions.start()
        for stored in (self.preferences, self.servers, self.tables):
            await stored.load()
        await self.displays.restore(self.tables.all())
        await self.add_features()
        for start in self.hooks.on_start:
            await start()
        # Games need neither of these, and discord.py may sleep for hours through a limit on them.
        sync_commands = partial(sync_if_changed, self.tree, self._published, self.api)
        self.alarm.set("The sync of the slash commands", sync_commands)
        self._emoji.start()
        self.alarm.set("The daily backup", self._backups.make)
        self.alarm.set("The forgetting of old deletions", self._core.deletions.forget_old)
        link = permissions.install_link(self.application_id or 0)
        log.info("%d tables are open. Invite the bot to a server with %s", len(self.tables.all()), link)

    async def add_features(self) -> None:
        for module in features.modules("cog"):
            await module.setup(self._core)
        await self.add_cog(TapListener(self._core.reception, self.tables, self.cogs.values()))

    async def on_shard_connect(self, shard_id: int) -> None:
        self.alarm.reset()

    on_shard_resumed = on_shard_connect

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        if not self.clock.stopped:
            self._emoji.stop()
            self.timers.excuse_clock_jump()
            await self.clock.stop(_STOP_SECONDS)
            # A held table could not reach the bot, so its downtime still runs from its last change.
            await self.tables.mark_seen([one for one in self.tables.all() if not self.timers.is_held(one)])
            self.workers.close()
            await self.database.close()
            self._held.close()
        await super().close()
