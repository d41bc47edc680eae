"""Before somebody leaves or ends a running game: what it costs."""

from typing import Any

from bot.engine.game import View
from bot.screens.layout import Accent, Layout, Style, button, card, row, text
from bot.screens.pages import back_button
from bot.screens.taps import Tap
from bot.tables.endings import WIN_TAKEN_COUNTS_FROM_DEAL
from bot.tables.presence import votes
from bot.tables.table import Pause
from bot.tables.view import TableView
from bot.text.language import Translator

SURE = "sure"


def ask_to_leave(t: Translator, table: TableView, view: View[Any]) -> Layout:
    is_guest = table.seat is not None and table.seats[table.seat].is_guest
    if table.pause is Pause.LAST_PERSON and not is_guest:
        costs = [_win_kept(t, view)]
    elif table.is_solo:
        counts = _would_count(table, view) and not is_guest
        costs = [
            t("The game stops."),
            t("It counts as a game that you left.") if counts else t("It will not count for you."),
        ]
    else:
        costs = [
            t("A stand-in plays on.") if is_guest else t("A stand-in plays on, and you rank last."),
            t("You can return while your seat is free."),
        ]
    if table.setup.is_round and (is_guest or table.pause is not Pause.LAST_PERSON):
        costs.insert(1, t("This game then gives you no points for the night."))
    return _question(t, table, t("Leave the game?"), costs, t("Leave"), "leave")


def ask_to_end(t: Translator, table: TableView, view: View[Any], as_moderator: bool) -> Layout:
    cast, needed = votes(table.seats)
    has_voted = table.seat is not None and table.seats[table.seat].votes_to_end
    at_once = as_moderator or cast + (not has_voted) >= needed
    if table.pause is Pause.LAST_PERSON:
        outcome = _win_kept(t, view)
    elif _would_count(table, view):
        outcome = t("It would count, on the totals so far.")
    else:
        outcome = t("It is too early for it to count for anybody.")
    costs = [
        t("It stops at once.") if at_once else t("It stops if most of those who are here agree."),
        outcome,
    ]
    label = t("End the game") if at_once else t("Vote to end")
    return _question(t, table, t("End the game?"), costs, label, "close" if as_moderator else "vote")


def _would_count(table: TableView, view: View[Any]) -> bool:
    return table.setup.game.is_half_played(view.rules, view.players, view.standing.results)


def _win_kept(t: Translator, view: View[Any]) -> str:
    if view.standing.deal_number < WIN_TAKEN_COUNTS_FROM_DEAL:
        return t("A win taken before the third deal does not count.")
    return t("The last player left takes the win.")


def _question(
    t: Translator, table: TableView, title: str, costs: list[str], label: str, action: str
) -> Layout:
    sure = button(label, Tap(action, table.id, choice=SURE), Style.danger)
    return card(text(f"### {title}", *costs), row(back_button(t, table), sure), accent=Accent.QUIET)
