"""/games: a person's open tables, those that wait for them first."""

from bot.engine.game import Games
from bot.screens.layout import Layout, button, card, dotted, row, text
from bot.screens.taps import Tap
from bot.tables.table import Table
from bot.text.language import Translator
from bot.text.numbers import relative_time


def my_games(t: Translator, games: Games, user_id: int, tables: list[tuple[Table, str]]) -> Layout:
    """Each table comes with the address of its message."""
    if not tables:
        new = [button(game.title, Tap("open_table", choice=name)) for name, game in games.items()]
        return card(text(t("You are not seated at any table. Open one:")), *row(*new))
    ordered = sorted(tables, key=lambda one: (not _awaits(one[0], user_id), one[0].deadline))
    return card(text("### " + t("My games"), *(_line(t, user_id, *one) for one in ordered)))


def _awaits(table: Table, user_id: int) -> bool:
    return table.seat_of(user_id) in table.awaited


def _line(t: Translator, user_id: int, table: Table, url: str) -> str:
    if _awaits(table, user_id):
        mark, status = (
            "👉",
            dotted(f"**{t('waits for you')}**", None if table.is_solo else relative_time(table.deadline)),
        )
    elif table.match is None:
        mark, status = "🪑", t("lobby")
    elif not table.seats[table.own_seat(user_id)].is_playing:
        mark, status = "💤", t("away")
    else:
        mark, status = ("⏸️", t("paused")) if table.pause else ("▫️", "")
    where = None if table.place.is_dm else f"<#{table.place.channel_id}>"
    return f"{mark} " + dotted(f"[{table.setup.game.title}]({url})", where, status)
