"""Sitting down: in a lobby, in one's own seat again, or as a newcomer in a running game."""

from dataclasses import dataclass

from bot.commands.answers import show_table
from bot.commands.handlers import DEAD_BUTTON, on_tap
from bot.delivery.quiet import hushed
from bot.delivery.request import Request
from bot.preferences import Preferences
from bot.screens.layout import Layout, link, notice
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.services.settings import SavedSettings
from bot.tables import seating
from bot.tables.table import Table
from bot.text.language import N_, translator
from bot.text.refusals import Refusal
from cogs.table.base import TableCog
from cogs.table.screens import newcomers


@dataclass
class SeatsCog(TableCog):
    preferences: SavedSettings[Preferences]

    @on_tap("join", "sit_down")
    async def join(self, request: Request, tap: Tap) -> None:
        table = await self.finder.open(request, tap.target)
        await self.finder.sights.require(request, table.place)
        if table.match and seating.own_seat_before(table, request.user_id) is None:
            # From afar, the question to the host would be posted in the wrong channel.
            if request.channel_id != table.place.channel_id:
                await request.send(self._pointer(request, table, request.t("The game has already started.")))
            else:
                await self._ask_host(request, table)
            return
        table = await self.tables.join(tap.target, request.person)
        display, done = self.displays.of(table), request.t("You are seated.")
        if table.match:
            await display.answer_with_panel(request)
        elif tap.action == "sit_down":  # The message that has this button is to stay as it is.
            await request.send(self._pointer(request, table, done))
        else:
            await show_table(request, display, done)

    @on_tap("admit")
    async def admit(self, request: Request, tap: Tap) -> None:
        table = await self.finder.open(request, tap.target)
        if (person := newcomers.asker_of(tap)) is None or person.user_id is None:
            raise Refusal(DEAD_BUTTON)
        await self.tables.admit(table.id, person, request.user_id)
        await request.update(newcomers.admitted(translator(table.setup.language), table.id, person.user_id))

    @on_tap("decline")
    async def decline(self, request: Request, tap: Tap) -> None:
        table = await self.finder.open(request, tap.target)
        table.require_host(request.user_id)
        await request.update(newcomers.declined(translator(table.setup.language)))

    def _pointer(self, request: Request, table: Table, words: str) -> Layout:
        return notice(words, link(request.t("Go to the table"), self.displays.of(table).url))

    async def _ask_host(self, request: Request, table: Table) -> None:
        seat = seating.free_seat(table, request.user_id)
        if not self.displays.of(table).is_first_request(request.user_id):
            raise Refusal(N_("You have already asked the host for a seat."))
        host_id = table.seats[table.host or 0].user_id or 0
        words = Wording.at(table, translator(table.setup.language), self.displays.faces)
        person, pings = table.told_apart(request.person), self.preferences.of(host_id).pings
        question = newcomers.seat_request(words, table.id, host_id, person, seat, pings)
        await request.send(await hushed(self.displays.zones, table, question), private=False)
