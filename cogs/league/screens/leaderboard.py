"""/leaderboard."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from bot.calendar import Month, Span, Week
from bot.engine.game import Game, Games
from bot.screens.layout import (
    Component,
    Layout,
    Part,
    Style,
    button,
    dotted,
    option,
    row,
    select,
    small,
    text,
    unboxed,
)
from bot.screens.pager import numbered_pager
from bot.screens.rankings import board_lines, half_points
from bot.screens.taps import Tap
from bot.store.rankings import ROWS_A_PAGE, Row
from bot.text.dates import span_in_words
from bot.text.language import N_, Translator
from cogs.league.model.boards import Leaderboard
from cogs.league.model.periods import Period, Periods
from cogs.league.model.ratings import PROVISIONAL_GAMES
from cogs.league.screens import words

PERIODS = {
    Period.THIS_WEEK: N_("This week"),
    Period.LAST_WEEK: N_("Last week"),
    Period.THIS_MONTH: N_("This month"),
    Period.LAST_MONTH: N_("Last month"),
    Period.ALL_TIME: N_("All time"),
}
SOLO = "solo"
"""A tap that ends in this asks for the games against the computer."""
_RUNNING = (Period.THIS_WEEK, Period.THIS_MONTH, Period.ALL_TIME)
_SPAN = re.compile(r"(week|month)([0-9]{1,9})")

Asked = Period | Span | None
"""This is the span that someone asked for. None leaves it to the default."""


def leaderboard(
    t: Translator,
    games: Games,
    board: Leaderboard,
    asked: Asked,
    periods: Periods,
    more: Sequence[Component],
    wants_solo: bool = False,
) -> Layout:
    """The games against the computer are a tap away, unless there are no others."""
    names = {span: t(PERIODS[period]) for period, span in periods.items()}
    dates = span_in_words(t, board.span) if board.span else None
    stands_in = asked is None and board.span == periods[Period.LAST_WEEK]
    is_running = board.span in (periods[one] for one in _RUNNING)
    shows_solo = bool(board.solo.size) and (wants_solo or not board.ranked.size)
    to_page = partial(_tap, board.game, board.span or Period.ALL_TIME, "page")
    if not board.ranked.size:
        ranked: list[Part] = [text(*_no_ranking(t, board, is_running))]
    elif shows_solo:
        ranked, more = [], [button(t("Ranked games"), to_page(0)), *more]
    else:
        turns = numbered_pager(t, board.page, board.ranked.size, ROWS_A_PAGE, to_page)
        ranked = [text(*_ranked_lines(t, board)), turns]
        if board.solo.size:
            to_solo = _tap(board.game, board.span or Period.ALL_TIME, SOLO)
            more = [button(t("Against the computer"), to_solo), *more]
    other_games = [
        button(
            game.title, _tap(game, asked, "game"), Style.primary if game is board.game else Style.secondary
        )
        for game in games.values()
    ]
    return unboxed(
        text(
            "### " + dotted(board.game.title, names.get(board.span)),
            small(dates) if board.span in names else f"**{dates}**",
            t("This week's board is still empty, so here is last week.") if stands_in else None,
        ),
        *ranked,
        text(*_solo_lines(t, board)) if shows_solo else None,
        _period_menu(t, board, periods),
        row(*other_games),
        row(*more),
    )


def parse_span(written: str) -> Span | None:
    """Reads a week or a month as `_written` writes it."""
    found = _SPAN.fullmatch(written)
    if found is None:
        return None
    return Week(int(found[2])) if found[1] == "week" else Month(int(found[2]))


def _period_menu(t: Translator, board: Leaderboard, periods: Periods) -> Component:
    """Beyond the usual periods, it has the one shown and the nearest with results on each side."""
    usual = (option(period, t(PERIODS[period]), span == board.span) for period, span in periods.items())
    nearby = [(board.later, t("Later")), (board.span, None), (board.earlier, t("Earlier"))]
    others = (
        option(_written(span), span_in_words(t, span), span == board.span, about=way)
        for span, way in nearby
        if span and span not in periods.values()
    )
    return select(_tap(board.game, None, "menu"), [*usual, *others])


def _solo_lines(t: Translator, board: Leaderboard) -> list[str]:
    # No medals, since a first place here may have no win at all.
    lines = board_lines(t, board.solo, lambda one: words.wins(t, one.wins), has_medals=False)
    return [f"**{t('Against the computer')}**", *lines]


def _no_ranking(t: Translator, board: Leaderboard, is_running: bool) -> list[str | None]:
    if board.has_short_games:
        why = t("The games between people were too short to rank. A table's lobby says whether it is ranked.")
    elif is_running:
        why = t(
            "Open a table with /{command}. A ranked game takes two people, and must not be too short.",
            command=board.game.command.name,
        )
    else:
        why = None
    return [t("No ranked games yet.") if is_running else t("No ranked games."), small(why)]


def _ranked_lines(t: Translator, board: Leaderboard) -> list[str | None]:
    ranked = board.ranked
    absent = None if ranked.others else t("You are not on this board.")
    if board.span:
        lines = board_lines(t, ranked, lambda one: half_points(t, one.score))
        return [*lines, absent, small(words.league_points_key(t))]
    is_provisional = any(one.games <= PROVISIONAL_GAMES for one in (*ranked.rows, *ranked.others))
    if board.is_rebuilding:
        note = words.being_recalculated(t)
    elif is_provisional:
        note = t("A rating with ? is provisional: it ranks below the others until the sixth ranked game.")
    else:
        note = words.rating_key(t)
    return [*board_lines(t, ranked, partial(_rating, t)), absent, small(note)]


def _rating(t: Translator, one: Row) -> str:
    return t("rating {rating}", rating=f"{one.score}{'?' if one.games <= PROVISIONAL_GAMES else ''}")


def _written(asked: Asked) -> str:
    if isinstance(asked, Week | Month):
        return f"{'week' if isinstance(asked, Week) else 'month'}{asked.number}"
    return asked or ""


def _tap(game: Game[Any, Any], asked: Asked, control: str, page: int = 0) -> Tap:
    # Two buttons may lead to the same board, yet their ids must differ.
    return Tap("board", number=page, choice=f"{game.name}/{_written(asked)}/{control}")
