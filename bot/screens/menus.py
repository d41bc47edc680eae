"""The private menus of a table: its rules, and everything that is not a move."""

from functools import partial

from bot.preferences import HandBy, Preferences
from bot.screens import house_rules
from bot.screens.layout import (
    Layout,
    Part,
    Style,
    button,
    card,
    divider,
    option,
    row,
    select,
    small,
    text,
    unboxed,
)
from bot.screens.lobby import CLOCKS, LEVELS
from bot.screens.pages import back_button
from bot.screens.taps import Tap
from bot.screens.wording import seat_names
from bot.tables.lobby import key_of
from bot.tables.table import TurnClock, with_animals
from bot.tables.view import TableView
from bot.text.language import LANGUAGES, N_, Translator

IN_MENU = "menu"
AUTOMATIC = "auto"
"""In a menu of languages, this value means that no language is chosen."""
ONLY_CARD = {"usual": None, "always": True, "never": False}
_ONLY_CARD_LABELS = {
    None: N_("In solo and slow games"),
    True: N_("In every game"),
    False: N_("Never"),
}


def rules_menu(t: Translator, table: TableView) -> Layout:
    game, rules = table.setup.game, table.setup.rules
    may_change = table.seat == table.host and table.game is None
    fixed = (
        t("The rules are fixed once the game has started.")
        if table.game
        else t("Only the host can change the rules.")
    )
    return unboxed(
        text("### " + house_rules.rules_title(t, game, rules), *house_rules.in_words(t, rules)),
        house_rules.controls(t, game, rules, partial(Tap, "set_rule", table.id, 0))
        if may_change
        else text(small(fixed)),
    )


def more_menu(t: Translator, table: TableView, preferences: Preferences) -> Layout:
    lesson = button(t("How to play"), Tap("lesson", table.id, choice=table.setup.game.name))
    house = button(t("House rules"), Tap("rules", table.id))
    if table.seat is None:
        join = button(t("Join"), Tap("join", table.id), Style.primary) if table.has_room else None
        return card(text(t("You are not seated at this table.")), row(join, lesson, house))
    is_host = table.seat == table.host
    clocks = (
        option(clock, t(label), clock is table.setup.clock)
        for clock, label in CLOCKS.items()
        if table.game is None or clock.turn_seconds >= table.setup.clock.turn_seconds
        if clock is table.setup.clock or table.setup.allows(clock)
    )
    return unboxed(
        text(f"**{t('Just for you')}**"),
        *preference_controls(t, preferences, table.id),
        divider(),
        text(
            f"**{t('This table')}**", None if is_host else small(t("Only the host can change the settings."))
        ),
        select(Tap("set_clock", table.id), clocks, enabled=is_host),
        *(_game_controls(t, table, is_host) if table.game else _lobby_controls(t, table, is_host)),
        row(lesson, house),
        row(
            back_button(t, table),
            button(t("Scores"), Tap("scores_page", table.id)),
            button(t("Fair deal?"), Tap("shuffle", table.id)),
        )
        if table.game
        else None,
    )


def preference_controls(t: Translator, preferences: Preferences, table_id: int = 0) -> list[Part]:
    by_dm = preferences.hand_by is HandBy.DM
    only_card = (
        option(key, t(_ONLY_CARD_LABELS[value]), value is preferences.only_card)
        for key, value in ONLY_CARD.items()
    )
    return [
        row(
            button(
                t("Hand in the channel") if by_dm else t("Hand by DM"),
                Tap("hand_by", table_id, choice=HandBy.CHANNEL if by_dm else HandBy.DM),
            ),
            button(
                t("Turn pings off") if preferences.pings else t("Turn pings on"),
                Tap("pings", table_id, choice="off" if preferences.pings else "on"),
            ),
        ),
        text(small(t("Play my only legal card for me:"))),
        select(Tap("only_card", table_id), only_card),
    ]


def _lobby_controls(t: Translator, table: TableView, is_host: bool) -> list[Part]:
    setup, seats = table.setup, with_animals(table.seats)
    removable = [
        option(key_of(seat), name)
        for at, (seat, name) in enumerate(zip(seats, seat_names(t, seats, longest=20), strict=True))
        if at != table.host
    ]
    levels = (option(level, t(label), level is setup.level) for level, label in LEVELS.items())
    languages = (option(code, name, code == setup.language) for code, name in LANGUAGES.items())
    return [
        select(Tap("set_level", table.id), levels, enabled=is_host),
        select(Tap("set_language", table.id), languages, enabled=is_host),
        select(Tap("remove", table.id), removable, t("Remove a player")) if is_host and removable else None,
    ]


def _game_controls(t: Translator, table: TableView, is_host: bool) -> list[Part]:
    has_voted = table.seat is not None and table.seats[table.seat].votes_to_end
    may_pause = is_host or table.setup.clock is TurnClock.SLOW
    end = t("Withdraw my vote") if has_voted else t("End the game") if table.is_solo else t("Vote to end")
    return [
        row(
            button(t("Pause"), Tap("pause", table.id), enabled=may_pause and not table.pause),
            button(end, Tap("vote", table.id, choice="no" if has_voted else "yes")),
            button(t("Leave"), Tap("leave", table.id, choice=IN_MENU), Style.danger),
        )
    ]
