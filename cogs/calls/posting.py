"""Posts each stored call once, and takes its Join away when the lobby is over."""

import logging
from dataclasses import dataclass
from functools import partial

from bot.clock import Clock
from bot.delivery import permissions
from bot.delivery.announcer import Announcer, Blocked, Search, offering, setbacks
from bot.delivery.api import Api
from bot.services.alarm import Alarm
from bot.services.tables import Tables
from bot.store.database import Database
from bot.tables import lobby
from bot.tables.table import Table
from bot.text.language import translator
from cogs.calls import screens, store
from cogs.calls.model import LATEST_POST_SECONDS, PlayerCall

log = logging.getLogger(__name__)


@dataclass
class CallPosts:
    _database: Database
    _clock: Clock
    _alarm: Alarm
    _tables: Tables
    _announcer: Announcer
    _api: Api

    async def wake_all(self) -> None:
        for table_id in await self._database.read(store.table_ids):
            self.wake(table_id)

    def wake(self, table_id: int) -> None:
        self._alarm.set(f"The call of table {table_id:x}", partial(self._settle, table_id))

    def table_changed(self, before: Table | None, after: Table) -> None:
        if before and before.has_called and not before.match and (after.match or after.ending):
            self.wake(after.id)

    async def _settle(self, table_id: int) -> None:
        # A crash may have come between storing the call and telling the lobby.
        if call := await self._database.read(store.load, table_id):
            await self._tables.try_change(table_id, lobby.wait_for_called)
            try:
                if (table := self._tables.find(table_id)) and not table.match:
                    await self._post(call, table)
                    return
                await self._close(call)
            except Blocked as error:
                log.warning("The call of table %x is given up (%s)", table_id, error)
            await self._database.write(store.remove, table_id)

    async def _post(self, call: PlayerCall, table: Table) -> None:
        people = await self._database.read(store.people_of, call)
        if call.message_id or not people or self._clock.now() > call.made_at + LATEST_POST_SECONDS:
            return
        message_id = await self._announcer.post(
            call.place,
            screens.call_message(translator(call.language), table, people),
            f"{table.id}/call",
            note=lambda: self._database.write(store.note_attempt, call, self._clock.now()),
            unconfirmed=_search(call) if call.is_tried else None,
        )
        await self._database.write(store.note_attempt, call, self._clock.now(), message_id)

    async def _close(self, call: PlayerCall) -> None:
        message_id = call.message_id or (await self._announcer.find(_search(call)) if call.is_tried else 0)
        if message_id:
            self._announcer.require(call.place, permissions.to_post_at(call.place))
            with setbacks():
                await self._api.edit(
                    call.place.channel_id, message_id, screens.call_over(translator(call.language))
                )


def _search(call: PlayerCall) -> Search:
    """An invitation has the same Join, but no way to stop calls."""
    joins = offering(lambda tap: tap.target == call.table_id)
    stops = offering(lambda tap: tap.action == screens.STOP_CALLS)
    return Search(call.place, lambda message: joins(message) and stops(message), call.made_at)
