"""The score sheet."""

from math import ceil
from typing import Any

from bot.games.game import View
from bot.tables.view import TableView
from bot.text.language import Translator
from bot.text.names import column_name
from bot.ui.games import LAYOUTS
from bot.ui.layout import Component, Layout, Style, button, dotted, row, small, text
from bot.ui.pen import seat_names
from bot.ui.taps import Tap

# What a code block shows on a 390 px screen without wrapping, if it is not inside a box.
_LINE = 28
_NARROWEST_COLUMN, _WIDEST_COLUMN = 5, 7
_DEALS_A_PAGE = 30


def score_sheet(t: Translator, table: TableView, view: View[Any], page: int = 0) -> Layout:
    """Page 0 has the latest deals. Only a long Raub has more than one."""
    results = list(enumerate(view.standing.results, 1))
    end = max(0, len(results) - page * _DEALS_A_PAGE)
    start = max(0, end - _DEALS_A_PAGE)
    layout = LAYOUTS[view.game]
    shown = results[start:end]
    digits = max([len(_points(points)) for _, result in shown for points in result.scores], default=1)
    lines = []
    for number, result in shown:
        label, cells = layout.sheet_row(number, result)
        scored = zip(cells, result.scores, strict=True)
        lines.append((label, [cell and f"{cell} {_points(points):>{digits}}" for cell, points in scored]))
    lines.append(("=", [str(total) for total in view.standing.totals]))
    can_play = table.seat is not None and not table.ending
    parts = [
        text("### " + dotted(t("Scores"), table.setup.game.title)),
        *_blocks(t, table, lines),
        text(
            small(layout.sheet_key(t)),
            small(t("The deals follow from a secret with this hash: {hash}", hash=f"`{table.commitment}`")),
        ),
        row(
            button(t("Earlier"), Tap("scores_page", table.id, page + 1)) if start else None,
            button(t("Later"), Tap("scores_page", table.id, page - 1)) if page else None,
            button(t("My hand"), Tap("hand", table.id), Style.PRIMARY) if can_play else None,
        ),
    ]
    return Layout([part for part in parts if part])


def _blocks(t: Translator, table: TableView, lines: list[tuple[str, list[str]]]) -> list[Component | None]:
    """As many players side by side as fit, and the rest in a block below. The last line has the totals."""
    margin = max(len(label) for label, _ in lines)
    width = max(_NARROWEST_COLUMN, *(len(cell) for _, cells in lines for cell in cells))
    players = len(table.seats)
    abreast = ceil(players / ceil(players / ((_LINE - margin) // (width + 1))))
    width = min(_WIDEST_COLUMN, (_LINE - margin) // abreast - 1)
    blocks = []
    for first in range(0, players, abreast):
        heading, *deals, totals = (
            "|".join([label.rjust(margin), *(cell.rjust(width) for cell in cells[first : first + abreast])])
            for label, cells in [("", _headings(t, table, width)), *lines]
        )
        rule = "+".join(["-" * len(cell) for cell in heading.split("|")])
        blocks.append(text("```", heading, rule, *deals, rule if deals else None, totals, "```"))
    return blocks


def _headings(t: Translator, table: TableView, width: int) -> list[str]:
    names = [column_name(name, 32) for name in seat_names(t, table.seats)]
    short = [
        name[:width] if seat.is_person else name[:4] + name[-1]
        for name, seat in zip(names, table.seats, strict=True)
    ]
    # The seat's number tells apart names that were cut to the same letters, or to none.
    return [
        name if name and short.count(name) == 1 else f"{name[: width - 2]}#{at}"
        for at, name in enumerate(short, 1)
    ]


def _points(points: int) -> str:
    return f"{points:+d}" if points else "0"
