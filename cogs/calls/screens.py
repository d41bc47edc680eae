"""The call itself, and the controls that a lobby, /games and /me get."""

from collections.abc import Sequence

from bot.hooks import OwnSetting
from bot.screens.layout import Component, Layout, Style, button, row, small, text, unboxed
from bot.screens.taps import Tap
from bot.tables.table import Table, TurnClock
from bot.text.language import Translator
from bot.text.names import escaped_name

CALL_PLAYERS, CALL_ME, STOP_CALLS = "call_players", "call_me", "stop_calls"


def lobby_buttons(t: Translator, table: Table) -> list[Component]:
    if table.place.is_dm:
        return []
    may_call = table.has_room and not table.has_called
    return [button(t("Call players"), Tap(CALL_PLAYERS, table.id), enabled=may_call), _switch(t, is_on=False)]


def own_setting(t: Translator, is_on: bool, has_pings: bool, back: str) -> OwnSetting:
    """`back` is the action that leads back to the page that shows it."""
    if not is_on:
        line = t("Want a ping when a table here needs players? Tap **Call me**.")
    elif has_pings:
        line = t("You are called when a table here needs players.")
    else:
        line = t("You are not called while your pings are off.")
    return OwnSetting(line, _switch(t, is_on, back))


def switched(t: Translator, is_on: bool, has_pings: bool, has_zone: bool, back: str) -> Layout:
    if not is_on:
        lines: list[str | None] = [t("I will not call you to tables in this server.")]
    elif not has_pings:
        lines = [t("You are not called while your pings are off."), t("Turn them on in /me.")]
    else:
        night = t("Never from 22:00 to 08:00 in your time zone, which you can change in /me.")
        lines = [
            t("I will ping you when a table in this server calls for players, at most once in two hours."),
            small(night if has_zone else t("Set your time zone in /me, and I will not call at night.")),
        ]
    return unboxed(text(*lines), row(button(t("Back"), Tap(back)) if back else None, _switch(t, is_on, back)))


def call_message(t: Translator, table: Table, user_ids: Sequence[int]) -> Layout:
    lines = [
        t(
            "{name} is looking for players for {game}.",
            name=escaped_name(table.seats[table.host or 0].name),
            game=table.setup.game.title,
        ),
        t("It is a slow game, with 24 hours a turn.") if table.setup.clock is TurnClock.SLOW else None,
        " ".join(f"<@{user_id}>" for user_id in user_ids),
    ]
    buttons = [button(t("Join"), Tap("sit_down", table.id), Style.primary), _switch(t, is_on=True)]
    return Layout(buttons, pings=tuple(user_ids), content="\n".join(filter(None, lines)))


def call_over(t: Translator) -> Layout:
    """Someone who comes to it late can still stop further calls."""
    return Layout([_switch(t, is_on=True)], content=t("This table is no longer looking for players."))


def _switch(t: Translator, is_on: bool, back: str = "") -> Component:
    if is_on:
        return button(t("Stop calling me"), Tap(STOP_CALLS, choice=back))
    return button(t("Call me"), Tap(CALL_ME, choice=back))
