"""The private menus of a table: its rules, and everything that is not a move."""

from functools import partial

from bot.preferences import HandBy, Preferences
from bot.tables.view import TableView
from bot.text.language import LANGUAGES, Translator
from bot.text.names import plain_name
from bot.ui import house_rules
from bot.ui.layout import Component, Layout, Option, Style, button, card, divider, row, select, small, text
from bot.ui.lobby import CLOCKS, LEVELS
from bot.ui.pen import seat_names
from bot.ui.taps import Tap

A_COMPUTER = "computer"
IN_MENU = "menu"


def rules_menu(t: Translator, table: TableView) -> Layout:
    game, is_host = table.setup.game, table.seat == table.host
    controls = house_rules.controls(
        t, game, table.setup.rules, partial(Tap, "set_rule", table.id, 0), enabled=is_host
    )
    return card(
        text(
            "### " + house_rules.rules_title(t, game, table.setup.rules),
            small(
                t("Pick a preset, or change any rule.")
                if is_host
                else t("Only the host can change the rules.")
            ),
        ),
        *controls,
        row(button(t("How to play"), Tap("lesson", table.id, choice=game.name))),
    )


def more_menu(t: Translator, table: TableView, preferences: Preferences) -> Layout:
    is_seated = table.seat is not None
    lesson = button(t("How to play"), Tap("lesson", table.id, choice=table.setup.game.name))
    if not is_seated:
        return card(text(t("You are not seated at this table.")), row(lesson))
    is_host = table.seat == table.host
    return card(
        text("### " + t("Just for you")),
        preference_buttons(t, preferences, table.id),
        divider(),
        text(
            "### " + t("This table"), None if is_host else small(t("Only the host can change the settings."))
        ),
        select(
            Tap("set_clock", table.id),
            (
                Option(clock, t(label), clock is table.setup.clock)
                for clock, label in CLOCKS.items()
                if table.game is None or clock.turn_seconds >= table.setup.clock.turn_seconds
            ),
            enabled=is_host,
        ),
        *(_game_controls(t, table, is_host) if table.game else _lobby_controls(t, table, is_host)),
        row(lesson, button(t("My hand"), Tap("hand", table.id), Style.PRIMARY) if table.game else None),
    )


def preference_buttons(t: Translator, preferences: Preferences, table_id: int = 0) -> Component | None:
    by_dm = preferences.hand_by is HandBy.DM
    return row(
        button(
            t("Hand in the channel") if by_dm else t("Hand by DM"),
            Tap("hand_by", table_id, choice=HandBy.CHANNEL if by_dm else HandBy.DM),
        ),
        button(
            t("Turn pings off") if preferences.pings else t("Turn pings on"),
            Tap("pings", table_id, choice="off" if preferences.pings else "on"),
        ),
    )


def _lobby_controls(t: Translator, table: TableView, is_host: bool) -> list[Component | None]:
    setup = table.setup
    removable = {
        str(seat.user_id or A_COMPUTER): plain_name(name)
        for at, (seat, name) in enumerate(zip(table.seats, seat_names(t, table.seats), strict=True))
        if at != table.host
    }
    levels = (Option(level, t(label), level is setup.level) for level, label in LEVELS.items())
    languages = (Option(code, name, code == setup.language) for code, name in LANGUAGES.items())
    return [
        select(Tap("set_level", table.id), levels, enabled=is_host),
        select(Tap("set_language", table.id), languages, enabled=is_host),
        select(
            Tap("remove", table.id), (Option(*player) for player in removable.items()), t("Remove a player")
        )
        if is_host and removable
        else None,
    ]


def _game_controls(t: Translator, table: TableView, is_host: bool) -> list[Component | None]:
    has_voted = table.seat is not None and table.seats[table.seat].votes_to_end
    end = t("Withdraw my vote") if has_voted else t("End the game") if table.is_solo else t("Vote to end")
    return [
        row(
            button(t("Pause"), Tap("pause", table.id), enabled=is_host and not table.pause),
            button(end, Tap("vote", table.id, choice="no" if has_voted else "yes")),
            button(t("Leave"), Tap("leave", table.id, choice=IN_MENU), Style.DANGER),
        ),
        None if table.is_solo else text(small(t("If you leave, a stand-in plays on and you rank last."))),
    ]
