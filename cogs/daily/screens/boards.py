"""The daily's boards, for the day and the week, and their leaders in the weekly post."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from bot.engine.game import Game, Games
from bot.screens.layout import Layout, button, dotted, row, small, text, unboxed
from bot.screens.pager import numbered_pager
from bot.screens.rankings import Winners, board_lines, half_points
from bot.screens.taps import Tap
from bot.screens.wording import change_in_words
from bot.store.rankings import ROWS_A_PAGE, Ranking
from bot.text.dates import day_and_month, span_in_words
from bot.text.language import N_, Translator
from cogs.daily.model.boards import DailyBoard, DailyRecord
from cogs.daily.screens.taps import play_button, title

PAR_IS = N_("Par is what the strong computer scores with the same cards.")


def day_words(t: Translator, day: int) -> str:
    return day_and_month(t, date.fromordinal(day))


def ranking_lines(t: Translator, ranking: Ranking, is_week: bool = False) -> list[str]:
    return board_lines(
        t, ranking, lambda one: half_points(t, one.score) if is_week else change_in_words(t, int(one.score))
    )


def week_points_key(t: Translator) -> str:
    return t("Each daily that you finish gives 1 point, 1 more for each person you beat, and ½ for each tie.")


def board(t: Translator, games: Games, shown: DailyBoard) -> Layout:
    game, today, is_week, _, ranking = shown
    if is_week:
        when = span_in_words(t, today.week)
        key = week_points_key(t)
    else:
        when = day_words(t, today.number)
        key = (
            t("Each total is from the same deals.")
            + " "
            + (t("Lower is better.") if game.lowest_wins else t("Higher is better."))
        )
    period = "week" if is_week else "day"
    return unboxed(
        text("### " + title(t, game), dotted(t("This week") if is_week else t("Today"), when)),
        text(*ranking_lines(t, ranking, is_week), small(key))
        if ranking.size
        else text(t("Nobody is on this board yet.")),
        numbered_pager(
            t, shown.page, ranking.size, ROWS_A_PAGE, lambda page: _turn(game, period, page, "page")
        ),
        row(
            button(t("Today"), _turn(game, "day"))
            if is_week
            else button(t("This week"), _turn(game, "week")),
            play_button(t, game, t.within("a daily", "Play")),
        ),
        row(*(button(other.title, _turn(other, period)) for other in games.values() if other is not game)),
    )


def best_of_the_week(t: Translator, best: Sequence[tuple[Game[Any, Any], Ranking]]) -> list[Winners]:
    """Returns the daily's part of the weekly post."""
    return [
        Winners(title(t, game), [one.name for one in ranking.rows if one.place == 1])
        for game, ranking in best
    ]


def record_lines(t: Translator, records: Sequence[DailyRecord], days_kept: int) -> list[str | None]:
    """Returns the daily's page of /stats."""
    lines: list[str | None] = []
    for game, days, days_past_par, best_total in records:
        lines += [
            f"**{game.title}:** " + t.plural("{count} day played", "{count} days played", days),
            t.plural("Beat par on {count} day", "Beat par on {count} days", days_past_par),
            t("Best total: {points}", points=change_in_words(t, best_total)),
        ]
    scope = t("This covers the last {number} days in this server.", number=days_kept)
    return [*lines, small(f"{t(PAR_IS)} {scope}")]


def _turn(game: Game[Any, Any], period: str, page: int = 0, control: str = "") -> Tap:
    return Tap("daily_board_turn", number=page, choice=f"{game.name}/{period}/{control}")
