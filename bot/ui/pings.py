"""The only messages that notify anyone."""

from collections.abc import Sequence

from bot.tables.view import TableView
from bot.text.language import Translator
from bot.text.names import escaped_name
from bot.ui.layout import Layout, Style, button, relative_time, rows
from bot.ui.taps import Tap


def turn_ping(t: Translator, table: TableView, user_ids: Sequence[int]) -> Layout:
    mentions = " ".join(f"<@{user_id}>" for user_id in user_ids)
    if table.pause:
        content = t("{mentions} The others have left. Take the win, or play on?", mentions=mentions)
    else:
        content = t(
            "{mentions} It is your turn in {game}. Time runs out {when}.",
            mentions=mentions,
            game=table.setup.game.title,
            when=relative_time(table.deadline),
        )
    my_hand = button(t("My hand"), Tap("hand", table.id), Style.PRIMARY)
    return Layout(rows([my_hand]), pings=tuple(user_ids), content=content)


def invitation(t: Translator, host: str, user_id: int, game: str) -> Layout:
    content = t(
        "{mention} {name} invites you to {game}.", mention=f"<@{user_id}>", name=escaped_name(host), game=game
    )
    return Layout([], pings=(user_id,), content=content)
