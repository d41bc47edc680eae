"""Leaving, pausing and ending a game."""

from discord import app_commands

from bot.commands.answers import show_page, show_table, show_table_or_panel
from bot.commands.handlers import AT_THE_TABLE, answered, on_tap
from bot.delivery.request import Request
from bot.screens.layout import Layout, button, notice
from bot.screens.pages import Page, Subject
from bot.screens.quitting import SURE
from bot.screens.taps import Tap
from bot.tables import presence
from bot.tables.endings import end, stop
from bot.tables.table import Ending, Pause, Table
from bot.text.language import N_, Translator
from bot.text.refusals import Offer, Refusal
from cogs.table.base import TableCog


class PresenceCog(TableCog):
    @app_commands.command(description=N_("Leave the table; a stand-in takes your seat"), extras=AT_THE_TABLE)
    @answered
    async def leave(self, request: Request) -> None:
        table = await self.finder.here(request, Tap("leave"), even_without_permissions=True)
        table.own_seat(request.user_id)
        if table.match:
            await show_page(request, self.displays.of(table), Page(Subject.LEAVE))
        else:
            await self.tables.change(table.id, _leave_lobby, request.user_id)
            await request.tell(request.t("You have left this table."))

    @on_tap("leave")
    async def tap_leave(self, request: Request, tap: Tap) -> None:
        table = await self.finder.open(request, tap.target, even_without_permissions=True)
        table.own_seat(request.user_id)
        if tap.choice == SURE:
            table = await self.tables.change(table.id, presence.leave, request.user_id)
            await self.displays.of(table).answer_with_panel(request)
        elif table.match:
            await show_page(request, self.displays.of(table), Page(Subject.LEAVE))
        else:
            table = await self.tables.change(table.id, _leave_lobby, request.user_id)
            await show_table(request, self.displays.of(table), request.t("You have left this table."))

    @on_tap("back")
    async def come_back(self, request: Request, tap: Tap) -> None:
        """Like any tap, this one has brought them back already."""
        table = await self.finder.open_or_ended(request, tap.target)
        table.own_seat(request.user_id)
        await self.displays.of(table).answer_with_panel(request)

    @app_commands.command(
        description=N_("Pause the game, as its host or on the slow clock"), extras=AT_THE_TABLE
    )
    @answered
    async def pause(self, request: Request) -> None:
        table = await self.finder.here(request, Tap("pause"))
        table = await self.tables.change(table.id, presence.pause, request.user_id)
        await self.displays.of(table).answer_with_panel(request)

    @app_commands.command(description=N_("Resume a paused game"), extras=AT_THE_TABLE)
    @answered
    async def resume(self, request: Request) -> None:
        table = await self.finder.here(request, Tap("resume"))
        table.running_match()
        table = await self.tables.change(table.id, presence.resume, request.user_id)
        if table.pause is Pause.LAST_PERSON:
            await self.displays.of(table).answer_with_panel(request)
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
        await self.finder.open(request, tap.target)
        display = self.displays.of(await self.tables.change(tap.target, changes[tap.action], request.user_id))
        await show_table_or_panel(request, display)

    @app_commands.command(
        name="end", description=N_("Vote to end the game, or end it as a moderator"), extras=AT_THE_TABLE
    )
    @answered
    async def end_game(self, request: Request) -> None:
        table = await self.finder.here(request, Tap("vote", choice="yes"), even_without_permissions=True)
        is_moderator = request.interaction.permissions.manage_messages and not request.in_dm
        if not is_moderator:
            table.own_seat(request.user_id)
        if table.match:
            await show_page(
                request, self.displays.of(table), Page(Subject.CLOSE if is_moderator else Subject.VOTE)
            )
        elif is_moderator:
            await self.tables.change(table.id, end, Ending.MODERATOR)
            await request.tell(request.t("The table has closed."))
        else:
            table = await self.tables.change(table.id, presence.vote, request.user_id, True)
            await request.send(_lobby_vote(request.t, table, True))

    @on_tap("close")
    async def close(self, request: Request, tap: Tap) -> None:
        table = await self.finder.open(request, tap.target, even_without_permissions=True)
        if (
            not request.interaction.permissions.manage_messages
            or request.channel_id != table.place.channel_id
        ):
            raise Refusal(N_("Only a moderator can do that, in the table's channel."))
        table = await self.tables.change(table.id, stop, Ending.MODERATOR)
        if table.seat_of(request.user_id) is None:
            await request.update(notice(request.t("The table has closed.")))
        else:
            await self.displays.of(table).answer_with_panel(request)

    @on_tap("vote")
    async def vote(self, request: Request, tap: Tap) -> None:
        table = await self.finder.open(request, tap.target, even_without_permissions=True)
        table.own_seat(request.user_id)
        if table.match and tap.choice == "yes":
            await show_page(request, self.displays.of(table), Page(Subject.VOTE))
            return
        to_end = tap.choice != "no"
        table = await self.tables.change(table.id, presence.vote, request.user_id, to_end)
        if table.match:
            await self.displays.of(table).answer_with_panel(request)
        else:
            await request.update(_lobby_vote(request.t, table, to_end))


def _leave_lobby(table: Table, now: float, user_id: int) -> Table:
    """A Leave that crosses the host's Start must not cost the game."""
    if table.match:
        raise Refusal(N_("The game has already started.")).offering(Offer(N_("Leave"), "leave", table.id))
    return presence.leave(table, now, user_id)


def _lobby_vote(t: Translator, table: Table, to_end: bool) -> Layout:
    if table.ending:
        return notice(t("The table has closed."))
    if not to_end:
        return notice(t("Your vote is withdrawn."))
    withdraw = button(t("Withdraw my vote"), Tap("vote", table.id, choice="no"))
    return notice(t("Your vote is in. The lobby closes if most of the players agree."), withdraw)
