"""/me: a person's own settings."""

from discord import app_commands

from bot.delivery.request import Request
from bot.preferences import HandBy
from bot.tables.view import view_of
from bot.text.language import LANGUAGES, translator
from bot.ui import me
from bot.ui.guide import DESCRIPTIONS
from bot.ui.menus import more_menu
from bot.ui.taps import Tap
from cogs.base import AdutCog, answered, on_tap
from cogs.options import one_of, selection


class Me(AdutCog):
    @app_commands.command(name="me", description=DESCRIPTIONS["me"])
    @answered
    async def show(self, request: Request) -> None:
        await request.send(me.settings(request.t, self.services.preferences.of(request.user_id)))

    @on_tap("hand_by", "pings", "my_language")
    async def change(self, request: Request, tap: Tap) -> None:
        changes: dict[str, object]
        if tap.action == "hand_by":
            changes = {"hand_by": one_of(HandBy, tap.choice)}
        elif tap.action == "pings":
            changes = {"pings": tap.choice == "on"}
        else:
            changes = {"language": selection(request) if selection(request) in LANGUAGES else None}
        preferences = await self.services.preferences.change(request.user_id, **changes)
        t = translator(preferences.language or request.locale_language)
        try:
            if table := self.tables.find(tap.table_id):
                await request.update(
                    more_menu(t, view_of(table, table.seat_of(request.user_id)), preferences)
                )
            else:
                await request.update(me.settings(t, preferences))
            if board := self.boards.in_channel(request.channel_id):
                board.keep_token(request)
        finally:
            self.boards.preferences_changed(request.user_id)
