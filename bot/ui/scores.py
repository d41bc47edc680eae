"""The score sheet."""

from typing import Any

from bot.games.game import View
from bot.tables.view import TableView
from bot.text.language import Translator
from bot.text.names import column_name
from bot.ui.games import LAYOUTS
from bot.ui.layout import Layout, Style, button, card, dotted, row, small, text
from bot.ui.pen import seat_names
from bot.ui.taps import Tap

# Four columns make 31 characters, which is what a code block shows on a 390 px screen without wrapping.
_PLAYERS_A_BLOCK = 4
_COLUMN = 7
_DEALS_A_PAGE = 30


def score_sheet(t: Translator, table: TableView, view: View[Any], page: int = 0) -> Layout:
    """Page 0 has the latest deals. Only a long Raub has more than one."""
    results = list(enumerate(view.standing.results, 1))
    end = max(0, len(results) - page * _DEALS_A_PAGE)
    start = max(0, end - _DEALS_A_PAGE)
    layout = LAYOUTS[view.game]
    deals = [(*layout.sheet_row(number, result), result.scores) for number, result in results[start:end]]
    names = _headings(t, table)
    blocks = []
    for first in range(0, view.players, _PLAYERS_A_BLOCK):
        seats = range(first, min(first + _PLAYERS_A_BLOCK, view.players))
        lines = [_line("", [names[seat] for seat in seats])]
        lines += [
            _line(label, [f"{cells[seat]} {_points(scores[seat]):>3}" for seat in seats])
            for label, cells, scores in deals
        ]
        lines += ["─" * len(lines[0]), _line("=", [str(view.standing.totals[seat]) for seat in seats])]
        blocks.append(text("```", *lines, "```"))
    can_play = table.seat is not None and not table.ending
    return card(
        text("### " + dotted(t("Scores"), table.setup.game.title), small(layout.sheet_key(t))),
        *blocks,
        text(small(t("The deals follow from a secret with this hash: {hash}", hash=f"`{table.commitment}`"))),
        row(
            button(t("Earlier"), Tap("scores_page", table.id, page + 1)) if start else None,
            button(t("Later"), Tap("scores_page", table.id, page - 1)) if page else None,
            button(t("My hand"), Tap("hand", table.id), Style.PRIMARY) if can_play else None,
        ),
    )


def _headings(t: Translator, table: TableView) -> list[str]:
    width = _COLUMN - 1
    names = [column_name(name, 32) for name in seat_names(t, table.seats)]
    short = [
        name[:width] if seat.is_person else name[: width - 2] + name[-1]
        for name, seat in zip(names, table.seats, strict=True)
    ]
    # The seat's number tells apart names that were cut to the same letters, or to none.
    return [
        name if name and short.count(name) == 1 else f"{name[: width - 2]}#{at}"
        for at, name in enumerate(short, 1)
    ]


def _line(label: str, cells: list[str]) -> str:
    return f"{label:>3}" + "".join(f"{cell:>{_COLUMN}}" for cell in cells)


def _points(points: int) -> str:
    return f"{points:+d}" if points else "0"
