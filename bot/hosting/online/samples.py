"""One of each kind of message that the bot posts in a channel: the real screens, with made-up players."""

import time
from collections.abc import Iterator
from datetime import UTC, date
from typing import Any

from bot.clock import HOUR
from bot.engine.computer import Level, choose
from bot.engine.game import Game
from bot.games.registry import GAMES
from bot.preferences import Preferences
from bot.screens.faces import Faces
from bot.screens.layout import Layout
from bot.screens.panel import PanelState
from bot.screens.pictures.charts import totals_chart
from bot.screens.pictures.podium import podium
from bot.screens.pings import invitation, turn_ping
from bot.screens.standings import Finale
from bot.screens.table import private_message, table_message
from bot.tables import lobby, play
from bot.tables.endings import call_last_deal
from bot.tables.table import Author, Place, Seat, Setup, Table
from bot.tables.view import view_of
from bot.text.language import translator
from cogs.daily.model.attempt import SEAT, Attempt, Daily, deals_of
from cogs.daily.model.boards import Best, Day
from cogs.daily.screens.reminder import reminder_post
from cogs.daily.screens.result import share_line
from cogs.daily.service.playing import Result
from cogs.league.model.boards import GameWeek, Ranking, Row, WeekReport
from cogs.nights.model import course
from cogs.nights.model.night import Call, Entrant, Night, Reason
from cogs.nights.screens import message as night_screens
from cogs.nights.screens.calls import call_message
from cogs.setup.screens.hello import hello
from cogs.weekly import screens as weekly

Samples = Iterator[tuple[str, Layout]]

# Above the id of any table or night, so that a tap on a sample changes nothing.
_ID = 2**62
# A running bot knows a weekly post by its week, and must not take the sample for one that it owes.
_DAY = Day(date(2001, 1, 1).toordinal(), UTC)
_NAMES = [f"Sample {letter}" for letter in "ABCDEFGH"]
_RANKING = Ranking([Row(at, at, name, 4 - at, 3, 3 - at) for at, name in enumerate(_NAMES[:3], 1)], [], 3)


def samples(place: Place, own_id: int, faces: Faces) -> Samples:
    """They mention nobody but the bot itself."""
    first = next(iter(GAMES.values()))
    yield "the greeting", hello(translator(), GAMES)
    yield from _of_a_table(_lobby(first, place), own_id, faces)
    for game in GAMES.values():
        table = _at_a_card(_lobby(game, place))
        player = table.seats[table.running_match().to_move()[0]].user_id or 0
        hand = private_message(faces, table, player, translator(), Preferences(), PanelState())
        yield f"a hand of {game.title}", hand
    yield "a weekly post with its podium", _weekly_post(first)
    yield from _of_a_night(first, place, own_id)
    yield "a shared daily result", share_line(translator(), _NAMES[0], _daily_result(first))
    yield "the daily's reminder", reminder_post(translator(), GAMES, _DAY, [Best(first, _RANKING)])


def _lobby(game: Game[Any, Any], place: Place) -> Table:
    seats = tuple(Seat(True, at, name) for at, name in enumerate(_NAMES[: max(3, game.players[0])], 1))
    return Table(_ID, place, Setup(game, game.rules_model()), seats, time.time())


def _moved(table: Table) -> Table:
    match = table.running_match()
    seat = match.to_move()[0]
    seat, move = match.forced() or (seat, choose(match.view(seat), Level.NORMAL, 0))
    return play.apply(table, time.time(), seat, move, Author.PERSON)


def _at_a_card(waiting: Table) -> Table:
    """Played until a card is on the table, and the next player holds several."""
    table = waiting
    while True:
        table = _moved(table) if table.match and not table.ending else lobby.start(waiting, time.time(), 1)
        match = table.running_match()
        if not table.ending and (view := match.view(match.to_move()[0])).trick and len(view.hand) > 1:
            return table


def _of_a_table(waiting: Table, own_id: int, faces: Faces) -> Samples:
    t, game, table = translator(), waiting.setup.game, _at_a_card(waiting)
    yield "a lobby", table_message(faces, waiting, Finale())
    yield "an invitation", invitation(t, _ID, _NAMES[0], own_id, game.title)
    yield "a running table", table_message(faces, table, Finale())
    yield "a ping", turn_ping(t, view_of(table), [own_id])
    table = call_last_deal(table, time.time())
    while not table.ending:
        table = _moved(table)
    names, totals = [seat.name for seat in table.seats], table.running_match().running_totals()
    chart = totals_chart(t.language, names, totals, game.lowest_wins)
    yield "final standings with their chart", table_message(faces, table, Finale(chart))


def _weekly_post(game: Game[Any, Any]) -> Layout:
    t, played = translator(), GameWeek(game, _RANKING, Ranking([], [], 0), None)
    report = WeekReport(_DAY.week, 3, [], t.language, [played], None)
    return weekly.weekly_post(
        t, GAMES, report, {game.name: podium(*weekly.podium_words(t, _DAY.week, played))}
    )


def _of_a_night(game: Game[Any, Any], place: Place, own_id: int) -> Samples:
    t, now, setup = translator(), time.time(), Setup(game, game.rules_model())
    entrants = tuple(Entrant(at, name, t.language, is_here=True) for at, name in enumerate(_NAMES[:3], 1))
    night = Night(own_id, now + HOUR, now + HOUR, id=_ID, place=place, setup=setup, entrants=entrants)
    yield "a card night's sign-up", night_screens.night_message(t, night, None)
    yield (
        "a card night's reminder",
        call_message(t, night, Call(1, Reason.REMINDER, place.channel_id, (own_id,))),
    )
    night = course.next_round(night, now)
    for seating in night.seatings:
        night = night.with_seating(seating.table_id, points=tuple((one, 4 - one) for one in seating.people))
    night = course.finish(night, now)
    picture = podium(*night_screens.podium_words(t, night))
    yield "a card night's result with its podium", night_screens.night_message(t, night, picture)


def _daily_result(game: Game[Any, Any]) -> Result:
    attempt = Attempt.begin(Daily(game, _DAY.number, deals_of(game), b"sample"))
    while not attempt.finished:
        attempt = attempt.apply(choose(attempt.match.view(SEAT), Level.NORMAL, 0))
    return Result(attempt, attempt.scores, 1, None, _DAY, [])
