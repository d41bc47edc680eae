"""The one place where the parts are wired together."""

import contextlib
import logging

import discord
from discord import app_commands
from discord.ext import commands

from bot.clock import Clock
from bot.delivery import permissions
from bot.delivery.api import Api
from bot.delivery.boards import Boards
from bot.delivery.budget import Budget, Lane
from bot.delivery.commands import sync_if_changed
from bot.delivery.dm_refusals import DmRefusals
from bot.delivery.finale import chart_of
from bot.delivery.reception import Reception
from bot.delivery.request import Request
from bot.delivery.scene import Wires
from bot.jobs.emoji import EmojiUpload
from bot.jobs.upkeep import Upkeep
from bot.jobs.weekly import WeeklyPosts
from bot.preferences import Preferences, ServerSettings
from bot.settings import Settings
from bot.store.choices import ChoiceStore
from bot.store.database import Database, StoreUnavailable
from bot.store.tables import SqlTableStore
from bot.store.weekly import is_first_game
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.tables.timers import Timers
from bot.text.language import translator
from bot.ui.faces import Faces
from bot.ui.standings import Finale
from bot.ui.weekly import first_game_note
from bot.workers import Workers
from cogs.base import AdutCog, Services
from cogs.coach import Coach
from cogs.events import Events
from cogs.guide import Guide
from cogs.history import History
from cogs.league import League
from cogs.lobby import Lobby
from cogs.me import Me
from cogs.my_data import MyData
from cogs.opening import Opening
from cogs.play import Play
from cogs.presence import Comings
from cogs.servers import Servers
from cogs.setup import ServerSetup
from cogs.taps import TapListener
from cogs.voiding import Voiding

log = logging.getLogger(__name__)

_EXEMPT_IN_FLIGHT = 128
# Enough to use the whole budget, and few enough that an urgent request never queues for long.
_LIMITED_IN_FLIGHT = 24
# Nobody can feel it, and moves that are committed and drawn together cost less CPU each.
_COMMIT_GAP_SECONDS = 0.04
_STOP_SECONDS = 5


def create_bot(settings: Settings) -> commands.AutoShardedBot:
    """Ready for `start`. Nothing is opened or sent before then."""
    return Adut(settings)


class Adut(commands.AutoShardedBot):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            # Messages only to count the chat that buries a table; their text arrives empty.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            chunk_guilds_at_startup=False,
            # Turn clocks wait for "ready", and nothing is lost if a server's details come after it.
            guild_ready_timeout=0.5,
        )
        # Looked up on each call, since a simulator replaces it.
        clock = Clock(lambda: discord.utils.utcnow())
        is_paced = settings.pace_seconds > 0
        workers, faces = Workers(), Faces()
        database = Database(settings.database, _COMMIT_GAP_SECONDS if is_paced else 0)
        preferences = ChoiceStore(database, "preferences", Preferences)
        servers = ChoiceStore(database, "server_settings", ServerSettings)
        self._store = SqlTableStore(database)
        tables = Tables(self._store, clock)
        timers = Timers(tables, clock, workers.live, settings.pace_seconds)
        api = Api(self, Budget(clock), on_bad_emoji=lambda: self._emoji.distrust())
        dm_refusals = DmRefusals(preferences)
        lanes = Lane(clock, _EXEMPT_IN_FLIGHT), Lane(clock, _LIMITED_IN_FLIGHT)
        wires = Wires(api, clock, *lanes, database, tables, preferences, dm_refusals, faces, is_paced)
        boards = Boards(wires, self, self._finale)
        reception = Reception(api, clock, preferences, dm_refusals)
        self.weekly = WeeklyPosts(wires, self, servers, workers.background)
        self._upkeep = Upkeep(
            database,
            settings.database,
            clock,
            servers,
            workers.background,
            lambda guild_id: self.get_guild(guild_id) is not None,
        )
        for watcher in (timers, boards, reception, self.weekly):
            tables.watch(watcher.table_changed)
        self._emoji: EmojiUpload = EmojiUpload(api, faces, boards)
        self.services = Services(
            self,
            clock,
            workers,
            database,
            preferences,
            servers,
            tables,
            timers,
            api,
            faces,
            boards,
            reception,
        )
        self.tree.error(self._answer_failed_command)

    async def setup_hook(self) -> None:
        services = self.services
        await services.database.open()
        await services.preferences.load()
        await services.servers.load()
        services.tables.restore(await self._store.load(services.clock.now()))
        await services.boards.restore()
        cogs = self._cogs()
        for cog in (*cogs, TapListener(services, cogs)):
            await self.add_cog(cog)
        await sync_if_changed(self.tree, services.database)
        await self._emoji.start()
        link = discord.utils.oauth_url(self.application_id or 0, permissions=permissions.EVERYTHING)
        log.info("%d tables are open. Invite the bot to a server with %s", len(services.tables.all()), link)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        services = self.services
        if not services.clock.stopped:
            self._emoji.stop()
            await services.clock.stop(_STOP_SECONDS)
            # While the timers were held the bot was as good as down, so that time stays excused.
            if services.timers.held_since is None:
                with contextlib.suppress(StoreUnavailable):
                    await self._store.mark_seen(services.tables.all(), services.clock.now())
            services.workers.close()
            services.database.close()
        await super().close()
        await services.api.close()

    def _cogs(self) -> list[AdutCog]:
        plain = (Opening, Lobby, Play, Comings, Guide, Me, History, Coach, League, Events)
        return [
            *(cog(self.services) for cog in plain),
            ServerSetup(self.services, self.weekly),
            Voiding(self.services, self._upkeep),
            MyData(self.services, self._upkeep),
            Servers(self.services, self.weekly, self._upkeep),
        ]

    async def _finale(self, table: Table) -> Finale:
        services, guild_id = self.services, table.place.guild_id
        settings, note = services.servers.of(guild_id), None
        if settings.weekly_post and await services.database.read(is_first_game, guild_id, table.id):
            note = first_game_note(translator(table.setup.language), settings)
        return Finale(await chart_of(table, services.workers.background), note)

    async def _answer_failed_command(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """For a command that never reached its handler."""

        async def fail(request: Request) -> None:
            raise error

        if interaction.type is discord.InteractionType.application_command:
            await self.services.reception.serve(interaction, fail)
        else:
            log.error("Autocomplete failed", exc_info=error)
