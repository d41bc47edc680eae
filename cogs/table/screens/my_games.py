"""/games: a person's tables, those that wait for them first, and then what they can join in this server."""

from collections.abc import Sequence
from functools import partial

from bot.engine.game import Games
from bot.hooks import Opening, OwnSetting
from bot.screens.layout import Layout, Part, Style, button, divider, dotted, row, small, text, unboxed
from bot.screens.pager import numbered_pager
from bot.screens.taps import Tap
from bot.tables.table import Table, TurnClock
from bot.text.language import Translator
from bot.text.names import escaped_name
from bot.text.numbers import relative_time

TURN_PAGE = Tap("games_page")
# A page has room for this many of a person's tables. An opening has a button, and takes the room of two.
_ROOM_A_PAGE = 6

Seated = tuple[Table, str]
"""A table comes with the address of its message."""


def my_games(
    t: Translator,
    games: Games,
    user_id: int,
    tables: Sequence[Seated],
    openings: Sequence[Opening],
    settings: Sequence[OwnSetting],
    page: int,
) -> Layout:
    ordered = sorted(tables, key=lambda one: (not _awaits(one[0], user_id), one[0].deadline))
    own_first = sorted(openings, key=lambda one: not one.is_own)
    pages = _pages([_line(t, user_id, *one) for one in ordered], own_first)
    page = min(page, len(pages) - 1)
    lines, shown = pages[page]
    own, to_join = [one for one in shown if one.is_own], [one for one in shown if not one.is_own]
    parts: list[Part] = [text("### " + t("My games"), *lines), *_listed(own)] if lines or own else []
    if to_join:
        parts += [divider() if parts else None, text("### " + t("Open in this server")), *_listed(to_join)]
    if not (tables or openings):
        new = [button(game.title, Tap("open_table", choice=name)) for name, game in games.items()]
        parts += [text(t("You are not seated at any table. Open one:")), row(*new)]
    parts.append(numbered_pager(t, page, len(pages), 1, partial(Tap, TURN_PAGE.action, 0)))
    for setting in settings:
        parts += [divider(), text(small(setting.line)), row(setting.button)]
    return unboxed(*parts)


def open_lobby(t: Translator, table: Table, url: str) -> Opening:
    host = escaped_name(table.seats[table.host or 0].name)
    details = dotted(
        t("Host: {name}", name=host),
        t.plural("{count} seat free", "{count} seats free", table.setup.game.players[-1] - len(table.seated)),
        t("24 hours a turn") if table.setup.clock is TurnClock.SLOW else None,
    )
    words = f"🪑 {dotted(_title(table, url), f'<#{table.place.channel_id}>')}\n{small(details)}"
    return Opening(table.place, words, button(t("Join"), Tap("sit_down", table.id), Style.primary))


def _listed(openings: Sequence[Opening]) -> list[Part]:
    return [part for one in openings for part in (text(one.words), row(one.button))]


def _pages(lines: Sequence[str], openings: Sequence[Opening]) -> list[tuple[list[str], list[Opening]]]:
    starts = range(0, len(lines) or 1, _ROOM_A_PAGE)
    pages = [(list(lines[start : start + _ROOM_A_PAGE]), list[Opening]()) for start in starts]
    for opening in openings:
        if len(pages[-1][0]) + 2 * (len(pages[-1][1]) + 1) > _ROOM_A_PAGE:
            pages.append(([], []))
        pages[-1][1].append(opening)
    return pages


def _title(table: Table, url: str) -> str:
    return f"[{table.setup.game.title}]({url})"


def _awaits(table: Table, user_id: int) -> bool:
    return table.seat_of(user_id) in table.awaited


def _line(t: Translator, user_id: int, table: Table, url: str) -> str:
    if _awaits(table, user_id):
        deadline = t("Deadline: {when}", when=relative_time(table.deadline)) if table.has_turn_clock else None
        mark, status = "👉", dotted(f"**{t('waits for you')}**", deadline)
    elif table.match is None:
        mark, status = "🪑", t("waits for players") if table.has_room else t("waits to start")
    elif not table.seats[table.own_seat(user_id)].is_playing:
        mark, status = "💤", t("away")
    else:
        mark, status = ("⏸️", t("paused")) if table.pause else ("▫️", "")
    where = None if table.place.is_dm else f"<#{table.place.channel_id}>"
    return f"{mark} " + dotted(_title(table, url), where, status)
