"""/me: a person's own settings and data."""

from dataclasses import dataclass

from discord import app_commands

from bot.commands.answers import show_page
from bot.commands.handlers import MORE, AdutCog, answered, on_tap
from bot.commands.options import one_of
from bot.commands.time_zone import zone_meant
from bot.core import Core
from bot.delivery.displays import Displays
from bot.delivery.request import Request
from bot.hooks import Hooks
from bot.preferences import HandBy, Preferences
from bot.screens.layout import Layout, notice
from bot.screens.menus import ONLY_CARD
from bot.screens.pages import Page, Subject
from bot.screens.taps import Tap
from bot.screens.time_zone import ANSWER, zone_form, zone_is_set
from bot.services.settings import SavedSettings
from bot.services.tables import Tables
from bot.services.time_zones import TimeZones
from bot.tables import presence
from bot.text.language import LANGUAGES, N_, translator
from cogs.me.screens import my_data
from cogs.me.screens.settings import settings
from cogs.me.service import Privacy

_BACK = Tap("me")


@dataclass
class MeCog(AdutCog):
    tables: Tables
    displays: Displays
    preferences: SavedSettings[Preferences]
    zones: TimeZones
    hooks: Hooks
    privacy: Privacy

    @app_commands.command(
        name="me", description=N_("Your language, time zone, pings, hands by DM and data"), extras=MORE
    )
    @answered
    async def show(self, request: Request) -> None:
        await request.send(await self._settings(request))

    @on_tap("my_zone")
    async def set_zone(self, request: Request, tap: Tap) -> None:
        t, named = request.t, request.selection or request.typed
        if tap.choice != ANSWER:
            if_empty = t("Leave it empty to follow the server where you last played.")
            await request.ask(zone_form(t, tap.action, if_empty))
        elif not named.strip():
            await self.preferences.change(request.user_id, time_zone=None)
            await request.update(await self._settings(request))
        elif zone := await zone_meant(request, named, tap.action, _BACK):
            await self.preferences.change(request.user_id, time_zone=zone)
            note = zone_is_set(t, zone, request.interaction.created_at)
            await request.update(await self._settings(request, note))

    @on_tap("hand_by", "pings", "only_card", "my_language")
    async def change(self, request: Request, tap: Tap) -> None:
        changes: dict[str, object]
        if tap.action == "hand_by":
            changes = {"hand_by": one_of(HandBy, tap.choice)}
        elif tap.action == "pings":
            changes = {"pings": tap.choice == "on"}
        elif tap.action == "only_card":
            changes = {"only_card": ONLY_CARD.get(request.selection)}
        else:
            changes = {"language": request.selection if request.selection in LANGUAGES else None}
        preferences = await self.preferences.change(request.user_id, **changes)
        request.preferences = preferences
        request.t = translator(preferences.language or request.locale_language)
        try:
            for own in self.tables.of_person(request.user_id) if tap.action == "only_card" else ():
                await self.tables.try_change(
                    own.id, presence.set_only_card, request.user_id, preferences.only_card
                )
            if not request.is_private:  # The tap came from a slow lobby's public button.
                await request.send(await self._settings(request))
            elif (table := self.tables.find(tap.target)) is None:
                await request.update(await self._settings(request))
            elif tap.action == "hand_by" and table.match and table.seat_of(request.user_id) is not None:
                await self.displays.of(table).answer_with_panel(request)  # The hand moves at once.
            else:
                await show_page(request, self.displays.of(table), Page(Subject.MORE), preferences=preferences)
        finally:
            self.displays.preferences_changed(request.user_id)

    @on_tap("export_me")
    async def export(self, request: Request, tap: Tap) -> None:
        await request.send(my_data.export(request.t, *await self.privacy.export(request.user_id)))

    @on_tap("delete_me")
    async def ask(self, request: Request, tap: Tap) -> None:
        await request.update(my_data.deletion_warning(request.t))

    @on_tap("me", "keep_me")
    async def go_back(self, request: Request, tap: Tap) -> None:
        await request.update(await self._settings(request))

    @on_tap("erase_me")
    async def erase(self, request: Request, tap: Tap) -> None:
        await self.privacy.erase(request.user_id)
        await request.update(notice(request.t("Your data is deleted. If you play again, you start afresh.")))

    async def _settings(self, request: Request, note: str | None = None) -> Layout:
        zone, others = await self.zones.of(request.user_id), await self.hooks.settings_of(request, _BACK)
        return settings(request.t, self.preferences.of(request.user_id), zone, others, note)


async def setup(core: Core) -> None:
    privacy = Privacy(core.database, core.tables, core.preferences, core.deletions, core.hooks.before_erasing)
    await core.add(
        MeCog(core.reception, core.tables, core.displays, core.preferences, core.zones, core.hooks, privacy)
    )
