"""Finds the table that a command or a tap is about."""

from dataclasses import dataclass

from bot.delivery.channels import Channels
from bot.delivery.permissions import MissingPermissions
from bot.delivery.request import Request
from bot.delivery.sight import Sights
from bot.preferences import HandBy
from bot.screens.taps import Tap
from bot.services.tables import TableClosed, Tables
from bot.tables.table import Table
from bot.text.language import N_, Translator
from bot.text.refusals import NothingHere, Offer, Refusal

_TABLES_OFFERED = 8


class WhichTable(Refusal):
    """Numbers a person's tables, those that wait for them first, and offers a button for each."""

    def __init__(self, tables: list[Table], user_id: int, same: Tap) -> None:
        super().__init__(N_("Which game do you mean? You can also use the command in its channel."))
        ordered = sorted(tables, key=lambda table: table.seat_of(user_id) not in table.awaited)
        self._numbered = list(enumerate(ordered[:_TABLES_OFFERED], 1))
        self.offering(*(Offer(str(at), same.action, table.id, same.choice) for at, table in self._numbered))

    def words(self, t: Translator) -> str:
        lines = (
            f"{at}. {table.setup.game.title} · "
            + (t("in this DM") if table.place.is_dm else f"<#{table.place.channel_id}>")
            for at, table in self._numbered
        )
        return "\n".join([super().words(t), *lines])


@dataclass
class TableFinder:
    tables: Tables
    channels: Channels
    sights: Sights

    async def here(self, request: Request, same: Tap, *, even_without_permissions: bool = False) -> Table:
        """`same` is the tap that does what the command does, for a DM that holds several hands."""
        found = self._tables_here(request)
        if not found:
            raise NothingHere(
                N_("There is no table in this channel. Open one with {commands}."), self.tables.games
            )
        if len(found) > 1:
            raise WhichTable(found, request.user_id, same)
        (table,) = found
        await self.tables.greet(table, request.person)
        return await self.open(request, table.id, even_without_permissions=even_without_permissions)

    def _tables_here(self, request: Request) -> list[Table]:
        if request.in_dm and request.preferences.hand_by is HandBy.DM:
            return [one for one in self.tables.of_person(request.user_id) if one.match or one.place.is_dm]
        return [table] if (table := self.tables.in_channel(request.channel_id)) else []

    async def open(self, request: Request, table_id: int, *, even_without_permissions: bool = False) -> Table:
        table = self.tables.get(table_id)
        lacking = await self.channels.lacking(request, table)
        if lacking and not even_without_permissions:
            raise MissingPermissions(lacking)
        return self.tables.find(table_id) or table

    async def here_or_last(self, request: Request, same: Tap) -> Table:
        """Returns the channel's open table, or else its latest finished game."""
        if not self._tables_here(request) and (last := await self.tables.last_ended_in(request.channel_id)):
            return await self.ended(request, last)
        return await self.here(request, same)

    async def ended(
        self,
        request: Request,
        table_id: int,
        otherwise: Refusal | None = None,
        *,
        even_with_real_cards: bool = False,
    ) -> Table:
        """A game opens for its players and whoever can see where it was played, but in no other server."""
        table = await self.tables.ended(table_id)
        if (
            table
            and (even_with_real_cards or not table.has_real_cards)
            and await self._may_open(request, table)
        ):
            return table
        raise otherwise or Refusal(N_("There is no such finished game here."))

    async def _may_open(self, request: Request, table: Table) -> bool:
        is_theirs = table.seat_of(request.user_id) is not None
        if request.in_dm:
            return is_theirs
        is_here = table.place.guild_id == request.guild_id
        return is_here and (
            is_theirs or table.place.channel_id in await self.sights.among(request, [table.place])
        )

    async def open_or_ended(self, request: Request, table_id: int) -> Table:
        if self.tables.find(table_id):
            return await self.open(request, table_id)
        return await self.ended(request, table_id, TableClosed(self.tables.games))
