"""Changes to a table before its game starts."""

import secrets
from collections.abc import Mapping
from dataclasses import replace

from bot.engine import shuffle
from bot.engine.computer import Level
from bot.engine.house_rules import RuleValue
from bot.engine.match import Match
from bot.tables.table import COMPUTER, HOST_SILENCE_SECONDS, Ending, Seat, Table, TurnClock, with_animals
from bot.text.language import N_
from bot.text.numbers import relative_time
from bot.text.refusals import Offer, Refusal

# A menu posted by release 1.0.0 sends this without a number, and means the last computer.
A_COMPUTER = "computer"


def join(table: Table, now: float, person: Seat) -> Table:
    _require_lobby(table)
    if any(seat.user_id == person.user_id for seat in table.seats):
        raise Refusal(N_("You are already seated."))
    computers = [number for number, seat in enumerate(table.seats) if not seat.is_person]
    if _is_full(table) and computers:
        # A person is better company than a computer.
        table = _without(table, computers[-1])
    return _seat(table, now, table.told_apart(person))


def add_computer(table: Table, now: float, user_id: int) -> Table:
    return _seat(_as_host_or_deputy(table, now, user_id), now, COMPUTER)


def stand_up(table: Table, now: float, seat: int) -> Table:
    if seat == table.host:
        table = replace(table, host_seen_at=now)
    table = _without(table, seat).waiting_from(now)
    return table if table.seated else replace(table, ending=Ending.ALL_LEFT)


def key_of(seat: Seat) -> str:
    """Names a player in a menu. Seat numbers shift, so they won't do."""
    return str(seat.user_id) if seat.is_person else f"{A_COMPUTER}{seat.animal}"


def remove(table: Table, now: float, user_id: int, key: str) -> Table:
    table = _as_host(table, now, user_id)
    table = replace(table, seats=with_animals(table.seats))
    matching = [
        number
        for number, seat in enumerate(table.seats)
        if key == key_of(seat) or (key == A_COMPUTER and not seat.is_person)
    ]
    if not matching:
        raise Refusal(N_("That player has already gone."))
    return stand_up(table, now, matching[-1])


def set_rules(table: Table, now: float, user_id: int, changes: Mapping[str, RuleValue]) -> Table:
    table = _as_host(table, now, user_id)
    return replace(table, setup=replace(table.setup, rules=table.setup.rules.changed(changes)), since=now)


def set_level(table: Table, now: float, user_id: int, level: Level) -> Table:
    table = _as_host(table, now, user_id)
    return replace(table, setup=replace(table.setup, level=level), since=now)


def set_language(table: Table, now: float, user_id: int, language: str) -> Table:
    table = _as_host(table, now, user_id)
    return replace(table, setup=replace(table.setup, language=language), since=now)


def set_clock(table: Table, now: float, user_id: int, clock: TurnClock) -> Table:
    """Unlike the other settings, the clock can still be changed during the game, but only slowed."""
    table.require_host(user_id)
    if table.match and clock.turn_seconds < table.setup.clock.turn_seconds:
        raise Refusal(N_("Once the game has started, the clock can only be slowed."))
    if not table.setup.allows(clock):
        raise Refusal(N_("A card night has no slow clock, since its rounds have a time limit."))
    setup = replace(table.setup, clock=clock)
    return replace(table, setup=setup, since=table.since if table.match else now, host_seen_at=now)


def wait_for_called(table: Table, now: float) -> Table:
    if table.has_called or table.match:
        return table
    # To a slow lobby, a wait that begins anew would otherwise look like a newcomer's arrival.
    seen_at = now if table.host_seen_at >= table.since else table.host_seen_at
    return replace(table, has_called=True, since=now, host_seen_at=seen_at)


def start(table: Table, now: float, user_id: int) -> Table:
    return _dealt(_as_host_or_deputy(table, now, user_id), now)


def start_when_gathered(table: Table, now: float) -> Table:
    """Starts a table whose people the bot seated. The clock waits until they have opened their hands."""
    if table.match:
        return table
    return _dealt(
        replace(table, seats=tuple(seat._replace(is_expected=seat.is_person) for seat in table.seats)), now
    )


def _dealt(table: Table, now: float) -> Table:
    game, players = table.setup.game, len(table.seats)
    if players not in game.players:
        raise Refusal(
            N_("{game} needs at least {number} players. Wait for a friend, or add a computer."),
            game=game.title,
            number=game.players[0],
        ).offering(Offer(N_("Add computer"), "add_computer", table.id))
    secret = secrets.token_bytes(shuffle.SECRET_BYTES)
    match = Match.new(game, table.setup.rules, players, shuffle.first_dealer(secret, players))
    dealt = shuffle.deal_next(match, secret)
    # A vote to close the lobby is not one to end the game.
    seats = tuple(seat._replace(votes_to_end=False) for seat in table.seats)
    started = replace(table, seats=seats, started_at=now, secret=secret, match=dealt, authors=((),))
    return replace(started, vote_lapses_at=None).waiting_from(now)


def _require_lobby(table: Table) -> None:
    if table.match:
        raise Refusal(N_("The game has already started."))


def _as_host(table: Table, now: float, user_id: int) -> Table:
    _require_lobby(table)
    table.require_host(user_id)
    return replace(table, host_seen_at=now)


def _as_host_or_deputy(table: Table, now: float, user_id: int) -> Table:
    """A silent host must not strand the others."""
    _require_lobby(table)
    if table.own_seat(user_id) == table.host:
        return replace(table, host_seen_at=now)
    if now < (opens_at := table.host_seen_at + HOST_SILENCE_SECONDS):
        raise Refusal(
            N_("Only the host can do that. If the host stays silent, you can too. Earliest: {when}"),
            when=relative_time(opens_at),
        )
    return table


def _is_full(table: Table) -> bool:
    return len(table.seats) >= table.setup.game.players[-1]


def _seat(table: Table, now: float, seat: Seat) -> Table:
    if _is_full(table):
        raise Refusal(N_("This table is full."))
    return replace(table, seats=with_animals((*table.seats, seat))).waiting_from(now)


def _without(table: Table, seat: int) -> Table:
    return replace(table, seats=table.seats[:seat] + table.seats[seat + 1 :])
