"""A table as one seat or the public may see it. Layouts are drawn from this, and so cannot leak a card."""

from typing import Any, NamedTuple

from bot.games.game import View
from bot.standings.results import Result
from bot.tables.table import Ending, Pause, Place, Seat, Setup, Table


class TableView(NamedTuple):
    id: int
    place: Place
    setup: Setup
    seats: tuple[Seat, ...]
    host: int | None
    is_solo: bool
    ranked: bool
    awaited: list[int]
    deadline: float
    pause: Pause | None
    ending: Ending | None
    result: Result | None
    commitment: str
    game: View[Any] | None
    """None in the lobby."""
    seat: int | None
    decision: int


def view_of(table: Table, seat: int | None = None) -> TableView:
    match = table.match
    return TableView(
        id=table.id,
        place=table.place,
        setup=table.setup,
        seats=table.seats,
        host=table.host,
        is_solo=table.is_solo,
        ranked=table.would_be_ranked,
        awaited=table.awaited,
        deadline=table.deadline,
        pause=table.pause,
        ending=table.ending,
        result=table.result,
        commitment=table.commitment,
        game=match.view(seat) if match else None,
        seat=seat,
        decision=match.decision(seat) if match and seat is not None else 0,
    )
