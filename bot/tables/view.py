"""A table as one seat or the public may see it. Layouts are drawn from this, and so cannot leak a card."""

from itertools import chain
from typing import Any, NamedTuple

from bot.engine.game import View
from bot.engine.match import Match
from bot.engine.moves import Move
from bot.standings.results import Result
from bot.tables.table import Author, Ending, Pause, Place, Seat, Setup, Table

_STAND_INS = (Author.CLOCK, Author.COMPUTER)


class Own(NamedTuple):
    """What only the seat itself knows."""

    ahead: tuple[Move, ...] = ()
    """What it may pick before its turn."""
    picked: Move | None = None
    may_revise: bool = False
    has_chosen: bool = False
    """It has made a move in this deal that did not make itself."""
    was_stood_in_for: bool = False
    """Its last such move was not its person's."""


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
    has_room: bool
    vote_lapses_at: float | None
    is_last_deal: bool
    own: Own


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
        has_room=table.has_room,
        vote_lapses_at=table.vote_lapses_at,
        is_last_deal=table.is_last_deal,
        own=_own(table, match, seat) if match and seat is not None and not table.ending else Own(),
    )


def _own(table: Table, match: Match, seat: int) -> Own:
    *earlier, this_deal = (
        [
            by
            for (mover, _), by in zip(deal.moves, authors, strict=True)
            if mover == seat and by is not Author.FORCED
        ]
        for deal, authors in zip(match.log[-2:], table.authors[-2:], strict=True)
    )
    last = next(reversed([*chain(*earlier), *this_deal]), None)
    can_act, picked = not table.pause and table.seats[seat].is_playing, table.picked_by(seat)
    # Until a pick is made, it can still be taken back.
    is_ahead = seat not in match.to_move() or table.untapped == (seat, picked)
    ahead = match.moves_ahead(seat) if can_act and is_ahead else ()
    return Own(
        ahead,
        picked if picked in ahead else None,
        may_revise=can_act and match.may_revise(seat),
        has_chosen=bool(this_deal),
        was_stood_in_for=bool(table.seats[seat].missed)
        or (last in _STAND_INS and not table.seats[seat].is_guest),
    )
