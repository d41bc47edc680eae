"""Pinging whoever the game is waiting for."""

from bot.clock import HOUR
from bot.delivery.budget import Urgency
from bot.delivery.failures import Failure
from bot.delivery.posted import PostedMessage
from bot.delivery.scene import Scene
from bot.preferences import HandBy
from bot.tables.table import Author, Table, TurnClock
from bot.tables.view import view_of
from bot.text.language import translator
from bot.ui.layout import Layout
from bot.ui.pings import turn_ping

_PATIENCE_SECONDS = 20
_LAST_CALL_SECONDS = 2 * HOUR
_REMINDERS_A_TURN = 4


def reminders(table: Table) -> list[tuple[int, float]]:
    """The number and the time of each reminder of the present turn. Nobody waits for a lone player."""
    if not table.awaited or (table.is_solo and not table.pause):
        return []
    if table.pause:
        times = [table.since]
    elif table.setup.clock is TurnClock.SLOW:
        times = [
            table.since + _PATIENCE_SECONDS * _has_just_tapped(table),
            table.deadline - _LAST_CALL_SECONDS,
        ]
    else:
        times = [table.since + _PATIENCE_SECONDS]
    return list(enumerate(times, table.turn * _REMINDERS_A_TURN + 1))


def _has_just_tapped(table: Table) -> bool:
    """As after winning a trick with its last card: they are looking at their hand already."""
    moves = table.running_match().log[-1].moves
    return bool(moves) and table.awaited == [moves[-1][0]] and table.authors[-1][-1] is Author.PERSON


class Ping(PostedMessage):
    """One message for all who are awaited. It loses each name as they move, and goes with the last."""

    kind = "ping"

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene, scene.table.place.channel_id)

    def draw(self) -> Layout:
        table = self.scene.table
        return turn_ping(translator(table.setup.language), view_of(table), self._user_ids())

    def urgency(self) -> Urgency:
        return Urgency.TURN if self._is_due() else Urgency.ORDINARY

    def has_work(self) -> bool:
        return bool(self.message_id) or self._is_due() or self.has_chores()

    async def sync(self) -> None:
        if self.scene.is_forbidden:
            return
        is_of_this_turn = self.reminder // _REMINDERS_A_TURN == self.scene.table.turn
        if not (is_of_this_turn and self._user_ids()):
            self.discard()
        if self._is_due():
            await self.repost(self.scene.reminder)
        elif self.message_id:
            await self.edit()
        await self.tidy()

    async def recover(self, failure: Failure) -> None:
        if failure is Failure.ARCHIVED and self.message_id:
            self.discard()  # An edit is not worth reopening the thread for.
        else:
            await super().recover(failure)

    def _is_due(self) -> bool:
        return self.scene.reminder > self.reminder and bool(self._user_ids())

    def _user_ids(self) -> list[int]:
        table, of = self.scene.table, self.wires.preferences.of
        awaited = (table.seats[seat].user_id or 0 for seat in table.awaited)
        return [user for user in awaited if of(user).pings and of(user).hand_by is not HandBy.DM]
