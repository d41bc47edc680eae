"""Leaving, pausing and ending a game."""

from discord import app_commands

from bot.delivery.request import Request
from bot.tables import presence
from bot.tables.endings import end
from bot.tables.table import Ending, Pause, Table
from bot.text.language import N_, Translator
from bot.text.refusals import Refusal
from bot.ui.guide import DESCRIPTIONS
from bot.ui.layout import Style, button, notice
from bot.ui.menus import IN_MENU
from bot.ui.taps import Tap
from cogs.base import AdutCog, answered, on_tap

_PAUSED = N_("The game is paused. Anyone seated can resume it.")


class Comings(AdutCog):
    @app_commands.command(description=DESCRIPTIONS["leave"])
    @app_commands.guild_only()
    @answered
    async def leave(self, request: Request) -> None:
        table = await self.table_here(request, even_without_permissions=True)
        await self.tables.change(table.id, presence.leave, request.user_id)
        await request.tell(request.t("You have left this table."))

    @on_tap("leave")
    async def tap_leave(self, request: Request, tap: Tap) -> None:
        table = await self.open_table(request, tap.table_id, even_without_permissions=True)
        if tap.choice == IN_MENU:
            await self.tables.change(table.id, presence.leave, request.user_id)
            await request.update(notice(request.t("You have left this table.")))
        else:
            table = await self.tables.change(table.id, _leave_lobby, request.user_id)
            await self.boards.of(table).table_message.answer(request)

    @app_commands.command(description=DESCRIPTIONS["pause"])
    @app_commands.guild_only()
    @answered
    async def pause(self, request: Request) -> None:
        table = await self.table_here(request)
        await self.tables.change(table.id, presence.pause, request.user_id)
        await request.tell(request.t(_PAUSED))

    @app_commands.command(description=DESCRIPTIONS["resume"])
    @app_commands.guild_only()
    @answered
    async def resume(self, request: Request) -> None:
        table = await self.table_here(request)
        table.running_match()
        table = await self.tables.change(table.id, presence.resume, request.user_id)
        if table.pause is Pause.LAST_PERSON:
            await self.boards.of(table).answer_with_panel(request)
        else:
            await request.tell(request.t("The game goes on."))

    @on_tap("pause", "resume", "take_win", "play_on")
    async def tap_pause(self, request: Request, tap: Tap) -> None:
        changes = {
            "pause": presence.pause,
            "resume": presence.resume,
            "take_win": presence.take_win,
            "play_on": presence.play_on,
        }
        await self.open_table(request, tap.table_id)
        board = self.boards.of(await self.tables.change(tap.table_id, changes[tap.action], request.user_id))
        if request.in_dm or request.on_private_message:
            await board.answer_with_panel(request)
        else:
            await board.table_message.answer(request)

    @app_commands.command(name="end", description=DESCRIPTIONS["end"])
    @app_commands.guild_only()
    @answered
    async def end_game(self, request: Request) -> None:
        table = await self.table_here(request, even_without_permissions=True)
        if request.interaction.permissions.manage_messages:
            await self.tables.change(table.id, end, Ending.MODERATOR)
            await request.tell(request.t("The table has closed."))
            return
        table = await self.tables.change(table.id, presence.vote, request.user_id, True)
        withdraw = button(request.t("Withdraw my vote"), Tap("vote", table.id, choice="no"), Style.PLAIN)
        await request.send(
            notice(_vote_words(request.t, table, True), *(() if table.ending else (withdraw,)))
        )

    @on_tap("vote")
    async def vote(self, request: Request, tap: Tap) -> None:
        await self.open_table(request, tap.table_id, even_without_permissions=True)
        table = await self.tables.change(tap.table_id, presence.vote, request.user_id, tap.choice == "yes")
        await request.update(notice(_vote_words(request.t, table, tap.choice == "yes")))


def _leave_lobby(table: Table, now: float, user_id: int) -> Table:
    """A Leave that crosses the host's Start must not cost the game."""
    if table.match:
        raise Refusal(N_("The game has already started. Use /leave if you still want to go."))
    return presence.leave(table, now, user_id)


def _vote_words(t: Translator, table: Table, to_end: bool) -> str:
    if table.ending:
        return t("The table has closed.")
    return (
        t("Your vote is in. The game ends if most of the players agree.")
        if to_end
        else t("Your vote is withdrawn.")
    )
