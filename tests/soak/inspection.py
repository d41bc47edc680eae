"""Compares what each channel shows with what the database holds. It taps nothing, since a tap would mend."""

from collections import Counter
from collections.abc import Iterator

from bot.preferences import Preferences
from bot.screens.faces import Faces
from bot.screens.layout import Layout
from bot.screens.panel import PanelState
from bot.screens.standings import Finale
from bot.screens.table import private_message, table_message
from bot.store import tables
from bot.store.connection import Connection
from bot.tables.table import Table
from bot.text.language import translator
from cogs.calls.screens import lobby_buttons
from tests.soak.people import Person
from tests.soak.rooms import Venue
from tests.soak.screens import Screen


async def inspect(db: Connection, rooms: list[Venue], faces: Faces) -> list[str]:
    """Whatever is wrong."""
    running, damaged = await tables.load_all(db, now=0)
    problems = [f"table {table_id:x} is damaged: {why}" for table_id, why in damaged.items()]
    for room in rooms:
        table = next((one for one in running if one.place.channel_id == room.channel_id), None)
        rows = await db.rows("SELECT table_id FROM games WHERE channel_id = ?", (room.channel_id,))
        ended = [table_id for (table_id,) in rows]
        problems += _check_public(room, table, ended)
        for table_id in ended[-1:]:
            problems += _check_final_panels(room, table_id)
        if table:
            problems += _check_latest(room, table, faces)
    return problems


def _check_public(room: Venue, table: Table | None, ended: list[int]) -> Iterator[str]:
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


def _check_final_panels(room: Venue, table_id: int) -> Iterator[str]:
    for person in room.people:
        if _is_live(room, person, table_id) and not any(
            screen.is_final for screen in person.panels(table_id)
        ):
            yield f"{person.name}'s panel at table {table_id:x} does not show the end"


def _check_latest(room: Venue, table: Table, faces: Faces) -> Iterator[str]:
    latest = _as_sent(table_message(faces, table, Finale(), [lobby_buttons]))
    if not any(screen.state == latest.state for screen in room.public()):
        yield f"table {table.id:x} is out of date"
    for person in room.people:
        if table.match and _is_live(room, person, table.id):
            panels = person.panels(table.id)
            if not any(_is_latest(screen, table, person, faces) for screen in panels):
                yield f"{person.name}'s panel at table {table.id:x} is out of date"


def _is_live(room: Venue, person: Person, table_id: int) -> bool:
    """A DM needs no token, so it must catch up by itself."""
    return person.by_dm or (table_id, person.id) in room.world.live_panels


def _is_latest(screen: Screen, table: Table, person: Person, faces: Faces) -> bool:
    """Marked cards and a notice are kept only in memory, so the screen is believed about those."""
    state = PanelState(screen.picked, screen.notice, "https://discord.com" if person.by_dm else None)
    latest = private_message(faces, table, person.id, translator(), Preferences(), state)
    return screen.state == _as_sent(latest).state


def _as_sent(layout: Layout) -> Screen:
    return Screen(layout.view().to_components())
