"""A move at a table, whoever makes it."""

from dataclasses import replace

from bot.engine import shuffle
from bot.engine.moves import IllegalMove, Move
from bot.tables.endings import end
from bot.tables.presence import miss_turn
from bot.tables.table import ALREADY_CHOSEN, Author, Ending, Pick, Table
from bot.text.language import N_
from bot.text.refusals import Refusal


def choose(table: Table, now: float, user_id: int, decision: int, move: Move) -> Table:
    """Makes a person's move, from a button that was drawn for `decision`."""
    seat, match = _seat_deciding(table, user_id, decision), table.running_match()
    # Trying cards that the seat cannot see would tell it which one it holds.
    forced = match.forced()
    if forced and seat == forced[0] and not match.view(seat).legal:
        raise Refusal(N_("That card is played for you."))
    author = Author.FORCED if forced else table.seats[seat].author
    return apply(table.with_seat(seat, table.seats[seat]._replace(missed=0)), now, seat, move, author)


def pick_ahead(table: Table, now: float, user_id: int, decision: int, move: Move | None) -> Table:
    """Notes a move to be made on the seat's turn. A move of None takes the pick back."""
    seat = _seat_deciding(table, user_id, decision)
    match = table.running_match()
    if move and move not in match.moves_ahead(seat):
        cards = match.deal.play if match.deal else None
        if cards and move.cards and len(cards.hands[seat]) == 1:
            raise Refusal(N_("That card is played for you."))
        if cards and move.cards and (duty := cards.duty_of(seat)).fault:
            raise IllegalMove(duty.fault, duty.suit)
        raise Refusal(N_("The question has changed, so nothing was picked."))
    others = tuple(pick for pick in table.picks if pick.seat != seat)
    return replace(table, picks=(*others, Pick(seat, decision, move)) if move else others)


def try_card(table: Table, now: float, user_id: int, decision: int, move: Move) -> Table:
    """Handles a tap on a card that was drawn as barred. Mostly that raises the rule which bars it."""
    is_on_turn = table.own_seat(user_id) in table.running_match().to_move()
    return (choose if is_on_turn else pick_ahead)(table, now, user_id, decision, move)


def revise(table: Table, now: float, user_id: int, decision: int, move: Move) -> Table:
    """Replaces a seat's secret bid with another."""
    seat, match = table.own_seat(user_id), table.running_match()
    if decision != match.decision(seat) or not match.may_revise(seat):
        raise Refusal(N_("All the bids are in, so yours stays as it was."))
    _require_unpaused(table)
    own = table.seats[seat]
    made = zip(match.log[-1].moves, table.authors[-1], strict=True)
    authors = tuple(own.author if mover == seat else author for (mover, _), author in made)
    revised = replace(table, match=match.revise(seat, move), authors=(*table.authors[:-1], authors))
    return revised.with_seat(seat, own._replace(missed=0))


def apply(table: Table, now: float, seat: int, move: Move, author: Author) -> Table:
    before = table.running_match()
    match = before.apply(seat, move)
    authors = (*table.authors[:-1], (*table.authors[-1], author))
    if match.awaits_deal and not table.is_last_deal:
        match, authors = shuffle.deal_next(match, table.secret), (*authors, ())
    table = replace(table, match=match, authors=authors, pauses=0)
    if not match.to_move():
        return end(table, now, Ending.PLAYED_OUT if match.finished else Ending.TIME_UP)
    # Seats that decide at the same time share one wait, which a move of one of them does not renew.
    if len(before.to_move()) == 1:
        table = table.waiting_from(now)
    return miss_turn(table, now, seat) if author is Author.CLOCK else table


def _seat_deciding(table: Table, user_id: int, decision: int) -> int:
    seat, match = table.own_seat(user_id), table.running_match()
    _require_unpaused(table)
    if decision != match.decision(seat):
        raise Refusal(ALREADY_CHOSEN)
    return seat


def _require_unpaused(table: Table) -> None:
    if table.pause:
        raise Refusal(N_("The game is paused."))
