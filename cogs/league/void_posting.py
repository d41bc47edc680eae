"""Telling a game's channel that it was voided."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

import discord

from bot.delivery.api import Api
from bot.delivery.displays import Displays
from bot.delivery.failures import Undelivered
from bot.screens.layout import taps_in
from bot.screens.table import table_message
from bot.tables.table import Table
from bot.text.language import translator
from cogs.league.screens.voiding import announcement


@dataclass
class VoidPoster:
    _api: Api
    _displays: Displays

    async def announce(self, table: Table) -> bool:
        """Says so in a new message, and corrects the final standings. Returns whether that worked."""
        channel_id, displays = table.place.channel_id, self._displays
        if display := displays.find(table.id):
            # Or it would draw the old result again.
            display.show(replace(display.channel.table, result=table.result))
        try:
            message_id = await self._final_message(table)
            # The new message goes first, since it reopens an archived thread for the edit.
            told = announcement(translator(table.setup.language), table, message_id)
            await self._api.send(channel_id, told, once=f"void {table.id}")
            if message_id:
                finale = (await displays.make_finale(table))._replace(note=None)
                await self._api.edit(channel_id, message_id, table_message(displays.faces, table, finale))
        except Undelivered:
            return False
        return True

    async def _final_message(self, table: Table) -> int:
        """Its id is not kept, but it is near the moment at which the game ended. 0 if it is gone."""
        ended = discord.utils.time_snowflake(datetime.fromtimestamp(table.since, UTC))
        for message in await self._api.own_messages(table.place.channel_id, near=ended):
            if any(
                tap.action == "rematch" and tap.table_id == table.id for tap in taps_in(message.components)
            ):
                return message.id
        return 0
