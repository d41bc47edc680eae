"""One of each kind of message that the bot posts in a channel: the real screens, with made-up players."""

import time
from typing import Any

from bot import features
from bot.engine.computer import Level, choose
from bot.engine.game import Game
from bot.games.registry import GAMES
from bot.preferences import Preferences
from bot.screens.faces import Faces
from bot.screens.panel import PanelState
from bot.screens.pictures.charts import totals_chart
from bot.screens.pings import invitation, turn_ping
from bot.screens.samples import SAMPLE_ID, SAMPLE_NAMES, Samples
from bot.screens.standings import Finale
from bot.screens.table import private_message, table_message
from bot.tables import lobby, play
from bot.tables.endings import call_last_deal
from bot.tables.table import Author, Place, Seat, Setup, Table
from bot.tables.view import view_of
from bot.text.language import translator


def samples(place: Place, own_id: int, faces: Faces) -> Samples:
    """Yields each sample with its name. They mention nobody but the bot itself."""
    first = next(iter(GAMES.values()))
    yield from _of_a_table(_lobby(first, place), own_id, faces)
    for game in GAMES.values():
        table = _at_a_card(_lobby(game, place))
        player = table.seats[table.running_match().to_move()[0]].user_id or 0
        hand = private_message(faces, table, player, translator(), Preferences(), PanelState())
        yield f"a hand of {game.title}", hand
    for module in features.modules("samples"):
        yield from module.samples(GAMES, place, own_id)


def _lobby(game: Game[Any, Any], place: Place) -> Table:
    seats = tuple(Seat(True, at, name) for at, name in enumerate(SAMPLE_NAMES[: max(3, game.players[0])], 1))
    return Table(SAMPLE_ID, place, Setup(game, game.rules_model()), seats, time.time())


def _moved(table: Table) -> Table:
    match = table.running_match()
    seat = match.to_move()[0]
    seat, move = match.forced() or (seat, choose(match.view(seat), Level.NORMAL, 0))
    return play.apply(table, time.time(), seat, move, Author.PERSON)


def _at_a_card(waiting: Table) -> Table:
    """Plays until a card is on the table, and the next player holds several."""
    table = waiting
    while True:
        table = _moved(table) if table.match and not table.ending else lobby.start(waiting, time.time(), 1)
        match = table.running_match()
        if not table.ending and (view := match.view(match.to_move()[0])).trick and len(view.hand) > 1:
            return table


def _of_a_table(waiting: Table, own_id: int, faces: Faces) -> Samples:
    t, game, table = translator(), waiting.setup.game, _at_a_card(waiting)
    yield "a lobby", table_message(faces, waiting, Finale())
    yield "an invitation", invitation(t, SAMPLE_ID, SAMPLE_NAMES[0], own_id, game.title)
    yield "a running table", table_message(faces, table, Finale())
    yield "a ping", turn_ping(t, view_of(table), [own_id])
    table = call_last_deal(table, time.time())
    while not table.ending:
        table = _moved(table)
    names, totals = [seat.name for seat in table.seats], table.running_match().running_totals()
    chart = totals_chart(t.language, names, totals, game.lowest_wins)
    yield "final standings with their chart", table_message(faces, table, Finale(chart))
