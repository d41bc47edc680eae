"""/leaderboard."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from discord import PartialEmoji

from bot.calendar import Month, Span, Week
from bot.engine.game import Game, Games
from bot.screens.layout import Component, Layout, Style, button, card, divider, dotted, row, small, text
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
_ONE_OF_EACH_KIND = (Period.THIS_WEEK, Period.THIS_MONTH, Period.ALL_TIME)
_SPAN = re.compile(r"(week|month)([0-9]{1,9})")

Asked = Period | Span | None
"""This is the span that someone asked for. None leaves it to the default."""


def leaderboard(
    t: Translator, games: Games, board: Leaderboard, asked: Asked, periods: Periods, more: Sequence[Component]
) -> Layout:
    names = {span: t(PERIODS[period]) for period, span in periods.items()}
    dates = span_in_words(t, board.span) if board.span else None
    stands_in = asked is None and board.span == periods[Period.LAST_WEEK]
    solo = board_lines(t, board.solo, lambda one: words.wins(t, one.wins))
    (present,) = (periods[one] for one in _ONE_OF_EACH_KIND if type(periods[one]) is type(board.span))
    other_kinds = [
        button(names[periods[one]], _tap(board.game, one, "period"))
        for one in _ONE_OF_EACH_KIND
        if periods[one] != present
    ]
    neighbours = [("⬅️", t("Earlier"), board.earlier), ("➡️", t("Later"), board.later or present)]
    steps = [
        button(names.get(span, label), _tap(board.game, span, "step"), emoji=PartialEmoji(name=arrow))
        for arrow, label, span in neighbours
        if span and span != board.span
    ]
    other_boards = [
        button(
            game.title, _tap(game, asked, "game"), Style.primary if game is board.game else Style.secondary
        )
        for game in games.values()
    ]
    return card(
        text(
            "### " + dotted(board.game.title, names.get(board.span)),
            small(dates) if board.span in names else f"**{dates}**",
            t("This week has no results yet, so here is last week.") if stands_in else None,
        ),
        text(
            *(_ranked_lines(t, board) if board.ranked.size else _no_ranking(t, board, board.span == present))
        ),
        divider() if solo else None,
        text("**" + t("Against the computer") + "**", *solo) if solo else None,
        numbered_pager(
            t,
            board.page,
            board.ranked.size,
            ROWS_A_PAGE,
            partial(_tap, board.game, board.span or Period.ALL_TIME, "page"),
        ),
        row(*steps),
        row(*other_kinds, *more),
        row(*other_boards),
    )


def parse_span(written: str) -> Span | None:
    """Reads a week or a month as `_tap` writes it."""
    found = _SPAN.fullmatch(written)
    if found is None:
        return None
    return Week(int(found[2])) if found[1] == "week" else Month(int(found[2]))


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
    notes = [
        words.rating_key(t),
        t("A rating with ? is provisional: it ranks below the others until the sixth ranked game.")
        if is_provisional
        else None,
        words.being_recalculated(t) if board.is_rebuilding else None,
    ]
    return [*board_lines(t, ranked, partial(_rating, t)), absent, small(" ".join(filter(None, notes)))]


def _rating(t: Translator, one: Row) -> str:
    return t("rating {rating}", rating=f"{one.score}{'?' if one.games <= PROVISIONAL_GAMES else ''}")


def _tap(game: Game[Any, Any], asked: Asked, control: str, page: int = 0) -> Tap:
    if isinstance(asked, Week | Month):
        written = f"{'week' if isinstance(asked, Week) else 'month'}{asked.number}"
    else:
        written = asked or ""
    # Two buttons may lead to the same board, yet their ids must differ.
    return Tap("board", number=page, choice=f"{game.name}/{written}/{control}")
