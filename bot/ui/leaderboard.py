"""/leaderboard."""

from bot.games.registry import GAMES
from bot.standings.boards import ROWS_A_PAGE, Leaderboard, Period, Ranking, Row
from bot.standings.form import PROVISIONAL_GAMES
from bot.text.language import N_, Translator
from bot.ui import league_words as words
from bot.ui.layout import Component, Layout, Style, button, card, divider, dotted, row, small, text
from bot.ui.taps import Tap

PERIODS = {
    Period.THIS_WEEK: N_("This week"),
    Period.LAST_WEEK: N_("Last week"),
    Period.ALL_TIME: N_("All time"),
}


def leaderboard(t: Translator, board: Leaderboard, asked: Period | None) -> Layout:
    """`asked` is None if the period was left to the default."""
    stands_in = asked is None and board.period is Period.LAST_WEEK
    solo = [words.solo_line(t, one, board.solo.others) for one in _with_own(board.solo) if one]
    # Without the one that is showing, since all three would wrap on a phone.
    periods = [
        button(t(label), _tap(board.game, period, "period"))
        for period, label in PERIODS.items()
        if period is not board.period
    ]
    games = [
        button(game.title, _tap(name, asked, "game"), Style.PRIMARY if name == board.game else Style.PLAIN)
        for name, game in GAMES.items()
    ]
    return card(
        text(
            "### " + dotted(GAMES[board.game].title, t(PERIODS[board.period])),
            small(board.week and words.dates(t, board.week)),
            t("This week has no results yet, so here is last week.") if stands_in else None,
        ),
        text(*_ranked_lines(t, board)),
        divider() if solo else None,
        text("**" + t("Against the computer") + "**", *solo) if solo else None,
        _pager(t, board),
        row(*periods),
        row(*games),
    )


def _ranked_lines(t: Translator, board: Leaderboard) -> list[str | None]:
    ranked = board.ranked
    if not ranked.size:
        return [
            t("No ranked games yet.") if board.period is not Period.LAST_WEEK else t("No ranked games."),
            small(
                t("Open a table with /{command} and play a friend to get on the board.", command=board.game)
            ),
        ]
    shown = _with_own(ranked)
    scored = words.ranked_lines(t, {one: _score(board, one) for one in shown if one}, ranked.others)
    lines = [f"{scored[one]} ({one.games})" if one else "⋯" for one in shown]
    is_provisional = any(one.games <= PROVISIONAL_GAMES for one in scored)
    notes = [
        t("League points: 1 for each person you finish ahead of, ½ for a tie.")
        if board.week
        else t("Ranked by rating."),
        t("Games played are in brackets."),
    ]
    if is_provisional and not board.week:
        notes.append(t("A rating with ? is provisional: it rests on five games or fewer."))
    if board.is_rebuilding and not board.week:
        notes.append(t("A game was voided, and the ratings are still being corrected."))
    absent = None if ranked.others else "👉 " + t("You are not on this board.")
    return [*lines, absent, small(" ".join(notes))]


def _with_own(ranking: Ranking) -> list[Row | None]:
    """None stands for the gap between the page and the reader's row."""
    own = next((one for one in ranking.others if one not in ranking.rows), None)
    if own is None:
        return [*ranking.rows]
    return [own, None, *ranking.rows] if own.place < ranking.rows[-1].place else [*ranking.rows, None, own]


def _score(board: Leaderboard, one: Row) -> str:
    if board.week:
        return words.halves(one.score)
    return f"{one.score}{'?' if one.games <= PROVISIONAL_GAMES else ''}"


def _pager(t: Translator, board: Leaderboard) -> Component | None:
    pages, page = -(-board.ranked.size // ROWS_A_PAGE), board.page
    if pages < 2:
        return None
    return row(
        button("◀", _tap(board.game, board.period, "back", max(0, page - 1)), enabled=page > 0),
        button(f"{page + 1} / {pages}", _tap(board.game, board.period, "page", page), enabled=False),
        button("▶", _tap(board.game, board.period, "next", page + 1), enabled=page + 1 < pages),
    )


def _tap(game: str, period: Period | None, control: str, page: int = 0) -> Tap:
    # Two buttons may lead to the same board, yet their ids must differ.
    return Tap("board", decision=page, choice=f"{game}/{period or ''}/{control}")
