"""Changes to a table before its game starts."""

import secrets
from collections.abc import Mapping
from dataclasses import replace

from bot.computer.advice import Level
from bot.games import shuffle
from bot.games.house_rules import RuleValue
from bot.games.match import Match
from bot.tables.table import COMPUTER, Ending, Seat, Table, TurnClock
from bot.text.language import N_
from bot.text.refusals import Refusal


def join(table: Table, now: float, person: Seat) -> Table:
    _require_lobby(table)
    if any(seat.user_id == person.user_id for seat in table.seats):
        raise Refusal(N_("You are already seated."))
    if _is_full(table) and COMPUTER in table.seats:
        # A person is better company than a computer.
        table = _without(table, len(table.seats) - 1 - table.seats[::-1].index(COMPUTER))
    return _seat(table, now, person)


def add_computer(table: Table, now: float, user_id: int) -> Table:
    _require_host(table, user_id)
    return _seat(table, now, COMPUTER)


def stand_up(table: Table, now: float, seat: int) -> Table:
    table = _without(table, seat).waiting_from(now)
    return table if table.seated else replace(table, ending=Ending.ALL_LEFT)


def remove(table: Table, now: float, user_id: int, whom: int | None) -> Table:
    """Removes the person with that user id, or with None a computer. Seat numbers shift, so they won't do."""
    _require_host(table, user_id)
    matching = [number for number, seat in enumerate(table.seats) if seat.user_id == whom]
    if not matching:
        raise Refusal(N_("That player has already gone."))
    return stand_up(table, now, matching[-1])


def set_rules(table: Table, now: float, user_id: int, changes: Mapping[str, RuleValue]) -> Table:
    _require_host(table, user_id)
    return replace(table, setup=replace(table.setup, rules=table.setup.rules.changed(changes)), since=now)


def set_level(table: Table, now: float, user_id: int, level: Level) -> Table:
    _require_host(table, user_id)
    return replace(table, setup=replace(table.setup, level=level), since=now)


def set_language(table: Table, now: float, user_id: int, language: str) -> Table:
    _require_host(table, user_id)
    return replace(table, setup=replace(table.setup, language=language), since=now)


def set_clock(table: Table, now: float, user_id: int, clock: TurnClock) -> Table:
    """The one setting that outlives the lobby: during the game the clock can still be slowed."""
    table.require_host(user_id)
    if table.match and clock.turn_seconds < table.setup.clock.turn_seconds:
        raise Refusal(N_("Once the game has started, the clock can only be slowed."))
    return replace(table, setup=replace(table.setup, clock=clock), since=table.since if table.match else now)


def start(table: Table, now: float, user_id: int) -> Table:
    _require_host(table, user_id)
    game, players = table.setup.game, len(table.seats)
    if players not in game.players:
        raise Refusal(
            N_("{game} needs at least {number} players. Wait for a friend, or add a computer."),
            game=game.title,
            number=game.players[0],
        )
    secret = secrets.token_bytes(shuffle.SECRET_BYTES)
    match = Match.new(game, table.setup.rules, players, shuffle.first_dealer(secret, players))
    dealt = shuffle.deal_next(match, secret)
    # A vote to close the lobby is not one to end the game.
    seats = tuple(seat._replace(votes_to_end=False) for seat in table.seats)
    started = replace(table, seats=seats, started_at=now, secret=secret, match=dealt, authors=((),))
    return started.waiting_from(now)


def _require_lobby(table: Table) -> None:
    if table.match:
        raise Refusal(N_("The game has already started."))


def _require_host(table: Table, user_id: int) -> None:
    _require_lobby(table)
    table.require_host(user_id)


def _is_full(table: Table) -> bool:
    return len(table.seats) >= table.setup.game.players[-1]


def _seat(table: Table, now: float, seat: Seat) -> Table:
    if _is_full(table):
        raise Refusal(N_("This table is full."))
    return replace(table, seats=(*table.seats, seat)).waiting_from(now)


def _without(table: Table, seat: int) -> Table:
    return replace(table, seats=table.seats[:seat] + table.seats[seat + 1 :])
