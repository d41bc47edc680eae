"""The one place where the parts are wired together."""

import logging
from contextlib import ExitStack, nullcontext
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.clock import Clock
from bot.delivery import permissions
from bot.delivery.api import Api, request_hooks
from bot.delivery.channels import Channels
from bot.delivery.commands import sync_if_changed
from bot.delivery.discord_time import setting_the_clock
from bot.delivery.displays import Displays
from bot.delivery.dm_refusals import DmRefusals
from bot.delivery.emoji import EmojiUpload
from bot.delivery.finale import finale
from bot.delivery.finder import TableFinder
from bot.delivery.reception import Reception
from bot.delivery.request import Request
from bot.delivery.sight import Sights
from bot.delivery.tap_listener import TapListener
from bot.delivery.weekly import WeeklyPoster
from bot.games.registry import GAMES
from bot.preferences import Preferences, ServerSettings
from bot.screens.faces import Faces
from bot.services.access import AccessChanges
from bot.services.backups import DailyBackups
from bot.services.deletions import Deletions
from bot.services.history import History
from bot.services.membership import Membership
from bot.services.published import Published
from bot.services.settings import SavedSettings
from bot.services.shards import Shards
from bot.services.tables import Tables
from bot.services.timers import Timers
from bot.settings import Settings
from bot.store.database import Database
from bot.store.lock import sole_use_of
from bot.workers import Workers
from cogs.coach.cog import CoachCog
from cogs.coach.service import Coach
from cogs.daily.cog import DailyCog
from cogs.daily.finder import AttemptFinder
from cogs.daily.reminder_cog import DailyReminderCog
from cogs.daily.reminder_posting import ReminderPoster
from cogs.daily.reminders import DailyReminders
from cogs.daily.review_cog import DailyReviewCog
from cogs.daily.service.par import Pars
from cogs.daily.service.playing import Dailies
from cogs.history.cog import HistoryCog
from cogs.league.cog import LeagueCog
from cogs.league.rebuilding import Upkeep
from cogs.league.results_cog import ResultsCog
from cogs.league.service import League
from cogs.league.void_posting import VoidPoster
from cogs.league.voiding_cog import VoidingCog
from cogs.learning.cog import GuideCog
from cogs.me.cog import MeCog
from cogs.me.service import Privacy
from cogs.nights.cog import NightsCog
from cogs.nights.displays import NightDisplays
from cogs.nights.events import NightEventsCog
from cogs.nights.posting import NightPoster
from cogs.nights.runner import NightRunner
from cogs.nights.service import Nights
from cogs.setup.cog import SetupCog
from cogs.setup.joining_cog import ServersCog
from cogs.table.events_cog import EventsCog
from cogs.table.lobby_cog import LobbyCog
from cogs.table.opening_cog import OpeningCog
from cogs.table.play_cog import PlayCog
from cogs.table.presence_cog import PresenceCog
from cogs.table.seats_cog import SeatsCog
from cogs.weekly.posting import WeeklyPosts

log = logging.getLogger(__name__)

# Nobody can feel it, and moves that are committed and drawn together cost less CPU each.
_COMMIT_GAP_SECONDS = 0.04
_STOP_SECONDS = 5


def create_bot(settings: Settings) -> commands.AutoShardedBot:
    """Ready for `start`. Nothing is opened or sent before then."""
    return Adut(settings)


class _CommandTree(app_commands.CommandTree["Adut"]):
    async def interaction_check(self, interaction: discord.Interaction["Adut"], /) -> bool:
        """No command can be answered during a block, and discord.py would send suggestions by itself."""
        return not interaction.client.api.is_blocked


class Adut(commands.AutoShardedBot):
    def __init__(self, settings: Settings, *, caller_holds_lock: bool = False) -> None:
        """`adut run` locks the database itself, so that it stays locked between attempts to log in."""
        # Looked up on each call, since a simulator replaces it.
        self.clock = clock = Clock(lambda: discord.utils.utcnow())
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_CommandTree,
            # Messages only to count the chat that buries a table; their text arrives empty.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            chunk_guilds_at_startup=False,
            # Turn clocks wait for "ready", and nothing is lost if a server's details come after it.
            guild_ready_timeout=0.5,
            http_trace=setting_the_clock(request_hooks(), clock),
        )
        self.workers, self.faces, is_paced = Workers(), Faces(), settings.pace_seconds > 0
        worker, faces = self.workers.background, self.faces

        self._lock = nullcontext() if caller_holds_lock else sole_use_of(settings.database)
        self._held = ExitStack()
        self.database = database = Database(settings.database, GAMES, _COMMIT_GAP_SECONDS * is_paced)
        self._backups = DailyBackups(database, settings.database, clock, settings.backups_kept)
        self._deletions = Deletions(database, settings.database, clock)
        self.preferences = preferences = SavedSettings(database, "preferences", Preferences)
        self.servers = servers = SavedSettings(database, "server_settings", ServerSettings)
        self.tables = tables = Tables(database, clock, GAMES)
        shards = Shards(lambda: self.shard_count or 1, preferences)
        self.timers = Timers(tables, clock, self.workers.live, settings.pace_seconds, shards)
        self._published, history = Published(database), History(database)
        upkeep = Upkeep(database, clock, servers, worker, lambda guild: self.get_guild(guild) is not None)
        league, membership = (
            League(database, clock, servers, upkeep.wake),
            Membership(database, clock, upkeep.wake),
        )
        report = AccessChanges(tables, preferences).report

        self.api = api = Api(self, clock, on_bad_emoji=lambda: self._emoji.distrust())
        poster = WeeklyPoster(self, api, GAMES, servers, worker)
        self.weekly = weekly = WeeklyPosts(database, clock, servers, poster)
        dm_refusals, make_finale = DmRefusals(preferences, report), partial(finale, worker, weekly, servers)
        self.displays = displays = Displays(
            api, clock, faces, preferences, self._published, dm_refusals, report, make_finale, is_paced
        )
        channels = Channels(self, displays, report)
        self._reception = reception = Reception(api, clock, preferences, dm_refusals, displays.keep_token)
        self._emoji: EmojiUpload = EmojiUpload(api, faces, displays.redraw)
        self.nights = nights = Nights(database, clock, servers)
        night_displays = NightDisplays(nights, api, clock, worker, is_paced)
        runner = NightRunner(
            nights, tables, self.timers, database, clock, NightPoster(self, api, preferences)
        )
        nights.watch(night_displays.night_changed)
        nights.watch(runner.wake)
        for watcher in (self.timers, displays, reception, weekly, runner):
            tables.watch(watcher.table_changed)

        dailies = Dailies(database, clock, GAMES, servers, Pars(database, clock, worker), weekly.plan)
        attempts, reminding = AttemptFinder(GAMES, dailies, servers, faces), ReminderPoster(self, api, GAMES)
        reminders = DailyReminders(database, clock, servers, reminding)

        sights = Sights(api, history)
        finder, coach = TableFinder(tables, history, channels, GAMES, sights), Coach(worker, clock)
        privacy = Privacy(database, tables, nights, preferences, self._deletions)
        opening = OpeningCog(reception, GAMES, finder, tables, displays, servers, preferences, api)
        self._cogs = [
            opening,
            LobbyCog(reception, finder, tables, displays),
            SeatsCog(reception, GAMES, finder, tables, displays, preferences, faces),
            PlayCog(reception, finder, tables, displays, worker),
            PresenceCog(reception, finder, tables, displays),
            GuideCog(reception, GAMES, tables, servers, faces),
            MeCog(reception, tables, displays, preferences, privacy),
            HistoryCog(reception, GAMES, finder, history, faces, worker, sights),
            CoachCog(reception, finder, coach, displays, faces),
            DailyCog(reception, GAMES, attempts, dailies),
            DailyReviewCog(reception, attempts, coach, worker),
            DailyReminderCog(reception, clock, reminders, servers, reminding),
            LeagueCog(reception, GAMES, league, worker),
            SetupCog(reception, self, GAMES, servers, weekly, poster),
            VoidingCog(reception, league, servers, sights, VoidPoster(api, displays)),
            ResultsCog(reception, GAMES, league, servers, sights),
            NightsCog(reception, GAMES, nights, runner, night_displays, servers, preferences),
            NightEventsCog(self, clock, nights, runner, night_displays),
            EventsCog(self, GAMES, self.timers, displays, channels, shards),
            ServersCog(self, clock, GAMES, membership, servers, weekly, api),
        ]
        for game in GAMES.values():
            self.tree.add_command(opening.command_for(game))
        self.tree.error(self._answer_failed_command)

    async def setup_hook(self) -> None:
        self._held.enter_context(self._lock)
        await self.database.open()
        await self._deletions.start()
        for stored in (self.preferences, self.servers, self.tables, self.nights):
            await stored.load()
        await self.displays.restore(self.tables.all())
        await self.add_cogs()
        # Games need neither of these, and discord.py may sleep for hours through a limit on them.
        self.clock.spawn(sync_if_changed(self.tree, self._published, self.api, self.clock))
        self._emoji.start()
        self._backups.start()
        link = permissions.install_link(self.application_id or 0)
        log.info("%d tables are open. Invite the bot to a server with %s", len(self.tables.all()), link)

    async def add_cogs(self) -> None:
        for cog in (*self._cogs, TapListener(self._reception, self.tables, self._cogs)):
            await self.add_cog(cog)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        if not self.clock.stopped:
            self._emoji.stop()
            self.timers.excuse_clock_jump()
            await self.clock.stop(_STOP_SECONDS)
            # For a table that is held the bot was as good as down, so that time stays excused.
            await self.tables.mark_seen([one for one in self.tables.all() if not self.timers.is_held(one)])
            self.workers.close()
            await self.database.close()
            self._held.close()
        await super().close()

    async def _answer_failed_command(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """For a command that never reached its handler."""

        async def fail(request: Request) -> None:
            raise error

        if interaction.type is discord.InteractionType.application_command:
            await self._reception.serve(interaction, fail)
        else:
            log.error("Autocomplete failed", exc_info=error)
