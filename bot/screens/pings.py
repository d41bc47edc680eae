"""The pings that call a player to a table."""

from collections.abc import Sequence

from bot.screens.layout import Layout, Style, button
from bot.screens.taps import Tap
from bot.tables.view import TableView
from bot.text.language import Translator
from bot.text.names import escaped_name
from bot.text.numbers import relative_time

IN_PING = "ping"


def turn_ping(t: Translator, table: TableView, user_ids: Sequence[int]) -> Layout:
    mentions = " ".join(f"<@{user_id}>" for user_id in user_ids)
    if table.game is None:
        content = t(
            "{mentions} Your table of {game} has enough players.",
            mentions=mentions,
            game=table.setup.game.title,
        )
        start = button(t("Start"), Tap("start", table.id, choice=IN_PING), Style.success)
        return Layout([start], pings=tuple(user_ids), content=content)
    if table.pause:
        content = t("{mentions} The others have left. Take the win, or play on?", mentions=mentions)
    else:
        content = t(
            "{mentions} It is your turn in {game}. Turn ends: {when}",
            mentions=mentions,
            game=table.setup.game.title,
            when=relative_time(table.deadline),
        )
        if any(seat.missed and not seat.is_guest for seat in table.seats if seat.user_id in user_ids):
            content += "\n" + t("If a stand-in makes most of your moves, you rank last.")
    my_hand = button(t("My hand"), Tap("hand", table.id), Style.primary)
    return Layout([my_hand], pings=tuple(user_ids), content=content)


def dm_ping(t: Translator, table: TableView, user_id: int) -> Layout:
    if not table.ending:
        return turn_ping(t, table, [user_id])
    content = t("Your game of {game} is over.", game=table.setup.game.title)
    return Layout([button(t("Scores"), Tap("refresh", table.id))], content=content)


def invitation(t: Translator, table_id: int, host: str, user_id: int, game: str) -> Layout:
    content = t(
        "{mention} {name} invites you to {game}.", mention=f"<@{user_id}>", name=escaped_name(host), game=game
    )
    join = button(t("Join"), Tap("sit_down", table_id), Style.primary)
    return Layout([join], pings=(user_id,), content=content)
