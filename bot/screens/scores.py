"""Scores: the standings, the deals a page at a time, and the whole sheet as a picture."""

from collections.abc import Sequence
from typing import Any

from bot.engine.game import DealResult, Game, View
from bot.screens import deal
from bot.screens.game import panel_of, results_of
from bot.screens.layout import Layout, Part, button, card, dotted, picture, row, small, text, unboxed
from bot.screens.pager import pager
from bot.screens.pages import back_button
from bot.screens.pictures.scores import ScoreSheet, SheetRow
from bot.screens.standings import standing_line, who_wins
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.tables.view import TableView
from bot.text.language import Translator
from bot.text.numbers import number

# A page holds as many whole deals as fit in this many lines, and at least one.
_LINES_A_PAGE = 8
_PICTURE = "scores.png"


def score_sheet(words: Wording, table: TableView, view: View[Any], page: int = 0) -> Layout:
    t, (_, totals, results, *_) = words.t, view.standing
    return unboxed(
        *score_parts(words, table.setup.game, totals, results, view.seat, Tap("scores_page", table.id, page)),
        row(
            back_button(t, table),
            button(t("Whole sheet"), Tap("whole_sheet", table.id)) if results else None,
            # During the game it is under More, which a finished game does not have.
            button(t("Fair deal?"), Tap("shuffle", table.id)) if table.ending else None,
        ),
    )


def score_parts(
    words: Wording,
    game: Game[Any, Any],
    totals: Sequence[int],
    results: Sequence[DealResult],
    reader: int | None,
    turn: Tap,
) -> list[Part]:
    """The number of `turn` is the page to show. Page 0 has the latest deals."""
    t, page = words.t, turn.number
    latest_first = [
        (nth, [*filter(None, deal.outcomes(words, panel_of(game), result, reader))])
        for nth, result in enumerate(results, 1)
    ][::-1]
    size = max(1, _LINES_A_PAGE // max((len(lines) for _, lines in latest_first), default=1))
    order = sorted(totals, reverse=not game.lowest_wins)
    standings = (
        standing_line(t, order.index(total) + 1 if results else None, words.who(seat, reader), total)
        for seat, total in sorted(enumerate(totals), key=lambda own: order.index(own[1]))
    )
    deals = (
        text("**" + t("Deal {number}", number=nth) + "**", *lines)
        for nth, lines in latest_first[page * size : (page + 1) * size]
    )
    earlier = turn._replace(number=page + 1) if latest_first[(page + 1) * size :] else None
    later = turn._replace(number=page - 1) if page else None
    return [
        text(f"### {dotted(t('Scores'), game.title)}", *standings, small(who_wins(t, game))),
        *deals,
        pager((t("Earlier"), earlier), (t("Later"), later)),
    ]


def whole_sheet(
    t: Translator, game: Game[Any, Any], results: Sequence[DealResult], start: int = 0
) -> ScoreSheet:
    """It needs no table and no cards. `start` is everyone's total before the first deal."""
    layout, rows = results_of(game), []
    totals = [start] * (len(results[0].scores) if results else 0)
    for nth, result in enumerate(results, 1):
        totals = [total + score for total, score in zip(totals, result.scores, strict=True)]
        seats = ((*layout.sheet_entry(t, result, seat), number(total)) for seat, total in enumerate(totals))
        rows.append(SheetRow(str(nth), layout.sheet_note(t, result), tuple(seats)))
    return ScoreSheet(
        title=dotted(t("Scores"), game.title),
        subtitle=dotted(t("Start on {number} points", number=start) if start else None, who_wins(t, game)),
        deal_heading=t.within("a column of the sheet", "Deal"),
        columns=(
            layout.call_heading(t),
            t.within("a column of the sheet", "Tricks"),
            t.within("a column of the sheet", "Total"),
        ),
        rows=tuple(rows),
    )


def sheet_picture(t: Translator, png: bytes) -> Layout:
    """The text above it is what remains if the channel allows no files."""
    shown = picture(_PICTURE, t("The score sheet, with a row for each deal"))
    return unboxed(text(f"### {t('Whole sheet')}"), shown)._replace(files=((_PICTURE, png),))


def shuffle_note(t: Translator, table: TableView) -> Layout:
    return card(
        text(
            "### " + t("A fair shuffle"),
            t(
                "Every deal of this game was fixed at the start by a secret number. "
                "After the game, the record in /history holds that number, so anyone can check the deals."
            ),
            small(t("The number's SHA-256 fingerprint: {hash}", hash=f"`{table.commitment}`")),
        ),
        row(back_button(t, table) or button(t("Scores"), Tap("scores_page", table.id))),
    )
