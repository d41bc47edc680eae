"""A move at a table, whoever makes it."""

from dataclasses import replace

from bot.games import shuffle
from bot.games.moves import Move
from bot.tables.endings import end
from bot.tables.presence import miss_turn
from bot.tables.table import Author, Ending, Table
from bot.text.language import N_
from bot.text.refusals import Refusal


def choose(table: Table, now: float, user_id: int, decision: int, move: Move) -> Table:
    """A person's move, from a button drawn for `decision`."""
    seat, match = table.own_seat(user_id), table.running_match()
    if table.pause:
        raise Refusal(N_("The game is paused."))
    if decision != match.decision(seat):
        raise Refusal(N_("That choice has already been made, so nothing changed."))
    # Trying cards that the seat cannot see would tell it which one it holds.
    if seat in match.to_move() and not match.view(seat).legal:
        raise Refusal(N_("That move makes itself."))
    author = Author.FORCED if match.forced() else Author.PERSON
    return apply(table.with_seat(seat, table.seats[seat]._replace(missed=0)), now, seat, move, author)


def apply(table: Table, now: float, seat: int, move: Move, author: Author) -> Table:
    before = table.running_match()
    match = before.apply(seat, move)
    authors = (*table.authors[:-1], (*table.authors[-1], author))
    if match.awaits_deal:
        match, authors = shuffle.deal_next(match, table.secret), (*authors, ())
    table = replace(table, match=match, authors=authors, pauses=0)
    if match.finished:
        return end(table, now, Ending.PLAYED_OUT)
    # Seats that decide at the same time share one wait, which a move of one of them does not renew.
    if len(before.to_move()) == 1:
        table = table.waiting_from(now)
    return miss_turn(table, now, seat) if author is Author.CLOCK else table
