"""A table as one seat or the public may see it. Layouts are drawn from this, and so cannot leak a card."""

from itertools import takewhile
from typing import Any, NamedTuple

from bot.engine.game import View
from bot.engine.match import Match
from bot.engine.moves import Move
from bot.tables.results import Result
from bot.tables.table import Author, Ending, Pause, Place, Seat, Setup, Table

_STAND_INS = (Author.CLOCK, Author.COMPUTER)


class Absence(NamedTuple):
    """Holds how many of a seat's moves a stand-in has made."""

    in_a_row: int
    stood_in: int
    own: int


class Own(NamedTuple):
    """Holds what only the seat itself knows."""

    ahead: tuple[Move, ...] = ()
    """The seat may pick these before its turn."""
    picked: Move | None = None
    dropped: Move | None = None
    """This card was picked ahead, and the trick has since barred it."""
    may_revise: bool = False
    has_chosen: bool = False
    """The seat has made a move in this deal that did not make itself."""
    absence: Absence | None = None
    """It is set from a stand-in's move until the seat's person moves again."""


class TableView(NamedTuple):
    id: int
    place: Place
    setup: Setup
    seats: tuple[Seat, ...]
    host: int | None
    is_solo: bool
    has_turn_clock: bool
    ranked: bool
    awaited: list[int]
    deadline: float
    pause: Pause | None
    ending: Ending | None
    result: Result | None
    commitment: str
    game: View[Any] | None
    """A lobby has no game yet."""
    seat: int | None
    decision: int
    has_room: bool
    vote_lapses_at: float | None
    is_last_deal: bool
    own: Own
    stood_in_for: tuple[int, ...]
    """After the game, these are the seats whose person stayed but made fewer than half of their moves."""


def view_of(table: Table, seat: int | None = None) -> TableView:
    match = table.match
    return TableView(
        id=table.id,
        place=table.place,
        setup=table.setup,
        seats=table.seats,
        host=table.host,
        is_solo=table.is_solo,
        has_turn_clock=table.has_turn_clock,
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
        stood_in_for=tuple(filter(table.was_mostly_stood_in_for, table.rivals)) if table.result else (),
    )


def _own(table: Table, match: Match, seat: int) -> Own:
    this_deal = table.choices_by(seat, first_deal=-1)
    last = next(reversed(this_deal or table.choices_by(seat, first_deal=-2)), None)
    can_act, picked = not table.pause and table.seats[seat].is_playing, table.picked_by(seat)
    # Until a pick is made, it can still be taken back.
    is_ahead = seat not in match.to_move() or table.untapped == (seat, picked)
    ahead = match.moves_ahead(seat) if can_act and is_ahead else ()
    was_stood_in_for = table.seats[seat].missed or (last in _STAND_INS and not table.seats[seat].is_guest)
    return Own(
        ahead,
        picked if picked in ahead else None,
        picked if picked and picked.cards and picked not in match.moves_ahead(seat) else None,
        may_revise=can_act and match.may_revise(seat),
        has_chosen=bool(this_deal),
        absence=_absence(table, seat) if was_stood_in_for else None,
    )


def _absence(table: Table, seat: int) -> Absence | None:
    authors = table.choices_by(seat)
    in_a_row = sum(1 for _ in takewhile(_STAND_INS.__contains__, reversed(authors)))
    own = authors.count(Author.PERSON)
    return Absence(in_a_row, len(authors) - own, own) if in_a_row else None
