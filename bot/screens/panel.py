"""A player's private panel. It is enough to play from, since the table message scrolls away."""

import unicodedata
from functools import partial
from typing import Any, NamedTuple

from bot.engine.cards import Hand
from bot.engine.game import View
from bot.screens import deal, sections
from bot.screens.game import panel_of
from bot.screens.hand import HandScreen, Turn, hand_screen
from bot.screens.layout import Component, Layout, Style, button, dotted, row, rows, small
from bot.screens.pages import Page
from bot.screens.standings import final_panel
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.tables.view import TableView


class PanelState(NamedTuple):
    """What belongs to one panel rather than to the game."""

    picked: Hand = ()
    notice: str | None = None
    table_url: str | None = None
    """Set for a panel in a DM."""
    page: Page | None = None
    """What is open in its place."""


def panel(words: Wording, table: TableView, view: View[Any], state: PanelState) -> Layout:
    t, own = words.t, table.own
    where = state.table_url and f"[{table.setup.game.title}]({state.table_url}) <#{table.place.channel_id}>"
    if table.ending:
        return final_panel(words, table, view, where)
    turn = Turn(table.seat in table.awaited and not table.pause, own.may_revise, own.ahead, own.picked)
    tap = partial(_tap, table)
    screen = hand_screen(words, view, tap, state.picked, turn, deal.is_fresh(view, own.has_chosen))
    screen = _paused(words, table, view, screen) if table.pause else _running(words, table, view, screen)
    if state.notice:
        screen = screen._replace(warning=_marked(state.notice))
    title = dotted(screen.title, sections.last_deal(t, table))
    buttons = row(
        button(t("Refresh"), Tap("refresh", table.id)),
        button(t("Scores"), Tap("scores", table.id)),
        _timely_button(words, table, turn.decides),
        button(t("More"), Tap("more", table.id)),
    )
    return screen._replace(heading=where, title=title).layout(buttons)


def _tap(table: TableView, action: str, choice: str) -> Tap:
    return Tap(action, table.id, table.decision, choice)


def _paused(words: Wording, table: TableView, view: View[Any], screen: HandScreen) -> HandScreen:
    headline, detail = sections.pause(words, table, view)
    buttons = rows(sections.pause_buttons(words.t, table))
    hand = panel_of(view).hand(words, view)
    return screen._replace(
        hand=hand, stakes=[], terms=None, question=headline, warning=detail, buttons=buttons
    )


def _running(words: Wording, table: TableView, view: View[Any], screen: HandScreen) -> HandScreen:
    t, own, question = words.t, table.own, screen.question
    if screen.is_lit:
        question = "\n".join(filter(None, [question, sections.deadline(t, table)]))
    elif _is_away(table):
        question = f"💤 **{t('You are away, so a stand-in plays.')}**"
    elif view.seat in view.to_move:
        question = (
            t("Your pick is about to be played.")
            if own.picked
            else t("You have no choice, so I move for you.")
        )
    alert = _stand_in_warning(words, table) or sections.vote(t, table)
    warning = alert or screen.warning or small(_tip(words, table, view))
    return screen._replace(question=question, warning=warning)


def _is_away(table: TableView) -> bool:
    return table.seat is not None and not table.seats[table.seat].is_playing


def _stand_in_warning(words: Wording, table: TableView) -> str | None:
    t, is_away = words.t, _is_away(table)
    if table.seat is None or not (is_away or table.own.was_stood_in_for):
        return None
    moved = None if is_away else "⏰ " + t("A stand-in moved for you.")
    risk = None if table.seats[table.seat].is_guest else t("If it makes most of your moves, you rank last.")
    return "\n".join(filter(None, map(small, [moved, risk])))


def _tip(words: Wording, table: TableView, view: View[Any]) -> str | None:
    t, own = words.t, table.own
    if own.picked:
        move = words.cards(own.picked.cards) or f"**{panel_of(view).move(words, view, own.picked)}**"
        return t("Picked: {move}. Tap it again to take it back.", move=move)
    if table.is_solo:
        return None
    if own.may_revise:
        return t("You can change your bid until the last is in.")
    return t("You can pick your move ahead.") if own.ahead else None


def _timely_button(words: Wording, table: TableView, decides: bool) -> Component | None:
    t = words.t
    if _is_away(table):
        return button(t("I'm back"), Tap("back", table.id), Style.success)
    if table.is_solo:
        return button(t("Hint"), Tap("hint", table.id, table.decision), enabled=decides)
    has_voted = table.seat is not None and table.seats[table.seat].votes_to_end
    if sections.vote(t, table) and not has_voted:
        return button(t("Vote"), Tap("vote", table.id, choice="yes"), Style.danger)
    return None


def _marked(notice: str) -> str:
    starts_with_emoji = unicodedata.category(notice[0]) == "So" or notice.startswith("<:")
    return notice if starts_with_emoji else f"-# ⚠️ {notice}"
