"""The public table message, and the way in to all of a table's screens."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from bot.engine.game import View
from bot.preferences import Preferences
from bot.screens import deal, quitting, scores, sections
from bot.screens.faces import Faces
from bot.screens.layout import (
    SHARED_ROWS_KEPT,
    Component,
    Layout,
    Style,
    button,
    divider,
    dotted,
    notice,
    row,
    shared_row,
    small,
    text,
    unboxed,
)
from bot.screens.lobby import lobby
from bot.screens.menus import more_menu
from bot.screens.pages import Page, Subject
from bot.screens.panel import PanelState, panel
from bot.screens.standings import Finale, final_message
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.tables.table import Presence, Table
from bot.tables.view import TableView, view_of
from bot.text.language import Translator, translator

ON_TABLE = "table"

LobbyButtons = Callable[[Translator, Table], list[Component]]


def table_message(faces: Faces, table: Table, finale: Finale, extras: Sequence[LobbyButtons] = ()) -> Layout:
    words, seen = Wording.at(table, translator(table.setup.language), faces), view_of(table)
    if seen.game is None:
        return lobby(words, seen, [one for buttons in extras for one in buttons(words.t, table)])
    return final_message(words, seen, seen.game, finale) if table.ending else _running(words, seen, seen.game)


def private_message(
    faces: Faces, table: Table, user_id: int, t: Translator, preferences: Preferences, state: PanelState
) -> Layout:
    """Returns the panel, or the page that is open in its place."""
    seen = view_of(table, table.seat_of(user_id))
    if state.page:
        return page(t, faces, seen, state.page, preferences)
    if seen.seat is None or seen.game is None:
        can_return = seen.game and not table.ending
        again = [button(t("Return to my seat"), Tap("join", table.id))] if can_return else []
        return notice(t("You have left this table."), *again)
    return panel(Wording.at(table, t, faces), seen, seen.game, state)


def page(t: Translator, faces: Faces, table: TableView, opened: Page, preferences: Preferences) -> Layout:
    view = table.game
    if view is None or opened.subject is Subject.MORE:
        return more_menu(t, table, preferences)
    match opened.subject:
        case Subject.SCORES:
            return scores.score_sheet(
                Wording(t, faces, view.rules.shown_pack, table.seats), table, view, opened.number
            )
        case Subject.SHUFFLE:
            return scores.shuffle_note(t, table)
        case Subject.LEAVE:
            return quitting.ask_to_leave(t, table, view)
    return quitting.ask_to_end(t, table, view, as_moderator=opened.subject is Subject.CLOSE)


def _running(words: Wording, table: TableView, view: View[Any]) -> Layout:
    t, is_fresh = words.t, deal.is_fresh(view)
    status: list[str | None]
    if table.pause:
        status = [*sections.pause(words, table, view)]
    else:
        # This is the same whether or not a move was picked ahead.
        has_clock = any(table.seats[seat].is_playing for seat in view.to_move)
        status = [f"**{deal.waiting_for(words, view)}**", sections.deadline(t, table) if has_clock else None]
        status += [_leavers(words, table), _stand_ins(words, table), sections.vote(words, table)]
    title = f"**{dotted(table.setup.game.title, deal.title(words, view))}**"
    return unboxed(
        *([text(*deal.result(words, view)), divider()] if is_fresh else []),
        text(
            title, small(sections.last_deal(t, table)), *deal.position(words, view), deal.points(words, view)
        ),
        divider(),
        text(*status),
        row(*sections.pause_buttons(t, table), *_timely_buttons(t, table)),
        _footer(t, table.id),
    )


@lru_cache(maxsize=SHARED_ROWS_KEPT)
def _footer(t: Translator, table_id: int) -> list[Component]:
    return shared_row(
        button(t("My hand"), Tap("hand", table_id, choice=ON_TABLE), Style.primary),
        button(t("Scores"), Tap("scores", table_id)),
        button(t("More"), Tap("more", table_id)),
    )


def _leavers(words: Wording, table: TableView) -> str | None:
    if left := [at for at, seat in enumerate(table.seats) if seat.presence is Presence.LEFT]:
        return small("🚪 " + words.t("Left, so a stand-in plays: {names}", names=words.listing(left)))
    return None


def _stand_ins(words: Wording, table: TableView) -> str | None:
    t, people = words.t, [(at, seat) for at, seat in enumerate(table.seats) if seat.is_seated]
    if away := [at for at, seat in people if seat.presence is Presence.AWAY]:
        return small("💤 " + t("Away, so a stand-in plays: {names}", names=words.listing(away)))
    if late := [at for at, seat in people if seat.missed]:
        return small("⏰ " + t("Out of time, so a stand-in moved: {names}", names=words.listing(late)))
    return None


def _timely_buttons(t: Translator, table: TableView) -> list[Component | None]:
    is_anyone_away = any(seat.presence is Presence.AWAY for seat in table.seats)
    return [
        button(t("I'm back"), Tap("back", table.id), Style.success) if is_anyone_away else None,
        None if table.pause else sections.vote_button(t, table),
        button(t("Join"), Tap("join", table.id)) if table.has_room else None,
    ]
