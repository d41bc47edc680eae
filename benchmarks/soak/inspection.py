"""Compares what each channel shows with what the database holds. It taps nothing, since a tap would mend."""

from collections import Counter
from collections.abc import Iterator
from sqlite3 import Connection

from benchmarks.soak.people import Room
from benchmarks.soak.screens import Screen
from bot.store import tables
from bot.tables.table import Table
from bot.tables.view import view_of
from bot.text.language import translator
from bot.ui.faces import Faces
from bot.ui.panel import PanelState, common, panel
from bot.ui.pen import Pen
from bot.ui.standings import Finale
from bot.ui.table import table_message


def inspect(db: Connection, rooms: list[Room], faces: Faces) -> Iterator[str]:
    """Yields whatever is wrong."""
    running, damaged = tables.load_all(db, now=0)
    yield from (f"table {table_id:x} is damaged: {why}" for table_id, why in damaged.items())
    for room in rooms:
        table = next((one for one in running if one.place.channel_id == room.channel_id), None)
        rows = db.execute("SELECT table_id FROM games WHERE channel_id = ?", (room.channel_id,))
        ended = [table_id for (table_id,) in rows]
        yield from _check_public(room, table, ended)
        for table_id in ended[-1:]:
            yield from _check_final_panels(room, table_id)
        if table:
            yield from _check_latest(room, table, faces)


def _check_public(room: Room, table: Table | None, ended: list[int]) -> Iterator[str]:
    public = room.public()
    shown = Counter(screen.table_id for screen in public if screen.is_table)
    for table_id in [*ended, *([table.id] if table else [])]:
        if shown[table_id] != 1:
            yield f"table {table_id:x} has {shown[table_id]} messages"
    for screen in public:
        if screen.is_table and screen.table_id in ended and not screen.is_final:
            yield f"table {screen.table_id:x} does not show its end"
    pings = [screen for screen in public if not screen.is_table and screen.doing("hand")]
    awaited = {table.seats[seat].user_id for seat in table.awaited} if table else set()
    if len(pings) > 1 or not all(set(ping.message.mention_user_ids) <= awaited for ping in pings):
        yield f"table {pings[0].table_id:x} has a leftover ping"


def _check_final_panels(room: Room, table_id: int) -> Iterator[str]:
    for person in room.people:
        is_live = (table_id, person.id) in room.world.live_panels
        if is_live and not any(screen.is_final for screen in person.panels(table_id)):
            yield f"{person.name}'s panel at table {table_id:x} does not show the end"


def _check_latest(room: Room, table: Table, faces: Faces) -> Iterator[str]:
    pen = Pen(translator(), faces, table.setup.rules.pack, table.seats)
    latest = Screen(table_message(pen, view_of(table), Finale()).components)
    if not any(screen.state == latest.state for screen in room.public()):
        yield f"table {table.id:x} is out of date"
    for person in room.people:
        seen = view_of(table, table.seat_of(person.id))
        if seen.game and (table.id, person.id) in room.world.live_panels:
            latest = Screen(panel(pen, seen, seen.game, PanelState(), common(pen, view_of(table))).components)
            if not any(screen.state == latest.state for screen in person.panels(table.id)):
                yield f"{person.name}'s panel at table {table.id:x} is out of date"
