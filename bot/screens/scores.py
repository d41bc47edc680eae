"""The score sheet."""

from math import ceil
from typing import Any

from bot.engine.game import View
from bot.screens.game import results_of
from bot.screens.heights import code_lines_that_fit
from bot.screens.layout import Component, Layout, button, card, dotted, row, small, text, unboxed
from bot.screens.pages import back_button
from bot.screens.taps import Tap
from bot.screens.wording import seat_names
from bot.tables.view import TableView
from bot.text.language import Translator
from bot.text.names import COMPUTER_MARK, column_name

# What a code block shows on a 390 px screen without wrapping, if it is not inside a box.
_LINE = 28
_NARROWEST_COLUMN, _WIDEST_COLUMN = 5, 7
# The names, the totals before and after, and the rule above those.
_FRAME_LINES = 4

_Row = tuple[str, list[str]]


def score_sheet(t: Translator, table: TableView, view: View[Any], page: int = 0) -> Layout:
    """Page 0 has the latest deals. Each page adds up: its first row and its last are totals."""
    results, layout = view.standing.results, results_of(table.setup.game)
    title = text(f"**{dotted(t('Scores'), table.setup.game.title)}**")
    key, back = text(small(layout.sheet_key(t))), back_button(t, table)
    earlier, later = (
        button(arrow, Tap("scores_page", table.id, page + step)) for arrow, step in (("◀", 1), ("▶", -1))
    )
    shuffle = button(t("Shuffle"), Tap("shuffle", table.id))
    size = _deals_a_page(table, view, unboxed(title, key, row(back, earlier, later, shuffle)))
    end = max(0, len(results) - page * size)
    start = max(0, end - size)
    before, after = _totals_before(view, start), _totals_before(view, end)
    lines = _rows(table, view, start, end)
    if start or (lines and any(before)):
        lines.insert(0, ("=", before))
    buttons = row(back, earlier if start else None, later if page else None, shuffle)
    return unboxed(title, *_blocks(t, table, [*lines, ("=", after)]), key, buttons)


def shuffle_note(t: Translator, table: TableView) -> Layout:
    return card(
        text(
            t("The deals follow from a secret with this hash: {hash}", hash=f"`{table.commitment}`"),
            small(t("After the game its record holds the secret, so anyone can check the deals.")),
        ),
        row(back_button(t, table), button(t("Scores"), Tap("scores_page", table.id))),
    )


def _totals_before(view: View[Any], deals: int) -> list[str]:
    later = view.standing.results[deals:]
    return [
        str(total - sum(result.scores[seat] for result in later))
        for seat, total in enumerate(view.standing.totals)
    ]


def _rows(table: TableView, view: View[Any], start: int, end: int) -> list[_Row]:
    shown = list(enumerate(view.standing.results[start:end], start + 1))
    digits = max([len(_points(points)) for _, result in shown for points in result.scores], default=1)
    lines = []
    for number, result in shown:
        label, cells = results_of(table.setup.game).sheet_row(number, result)
        scored = zip(cells, result.scores, strict=True)
        lines.append((label, [cell and f"{cell} {_points(points):>{digits}}" for cell, points in scored]))
    return lines


def _deals_a_page(table: TableView, view: View[Any], around: Layout) -> int:
    """The same on every page, so it goes by the widest rows of the game."""
    rows = _rows(table, view, 0, len(view.standing.results))
    blocks = ceil(view.players / _abreast(view.players, rows))
    return max(1, code_lines_that_fit(blocks, around, view) - _FRAME_LINES)


def _margin(lines: list[_Row]) -> int:
    return max((len(label) for label, _ in lines), default=1)


def _abreast(players: int, lines: list[_Row]) -> int:
    width = max([_NARROWEST_COLUMN, *(len(cell) for _, cells in lines for cell in cells)])
    return ceil(players / ceil(players / ((_LINE - _margin(lines)) // (width + 1))))


def _blocks(t: Translator, table: TableView, lines: list[_Row]) -> list[Component | None]:
    """As many players side by side as fit, and the rest in a block below. The last line has the totals."""
    players, margin = len(table.seats), _margin(lines)
    abreast = _abreast(players, lines)
    width = min(_WIDEST_COLUMN, (_LINE - margin) // abreast - 1)
    blocks = []
    for first in range(0, players, abreast):
        *above, totals = (
            "|".join([label.rjust(margin), *(cell.rjust(width) for cell in cells[first : first + abreast])])
            for label, cells in [("", _headings(t, table, width)), *lines]
        )
        rule = "+".join(["-" * len(cell) for cell in totals.split("|")])
        blocks.append(text("```", *above, rule, totals, "```"))
    return blocks


def _headings(t: Translator, table: TableView, width: int) -> list[str]:
    names = [column_name(name.removesuffix(COMPUTER_MARK)) for name in seat_names(t, table.seats)]
    short = [_unlike_the_others(name, names[:at] + names[at + 1 :], width) for at, name in enumerate(names)]
    return [
        name if name and short.count(name) == 1 else f"{name[: width - 2]}#{at}"
        for at, name in enumerate(short, 1)
    ]


def _unlike_the_others(name: str, others: list[str], width: int) -> str:
    """Names that begin alike keep the letters where they part."""
    shared = max(at for at in range(len(name) + 1) for other in others if other.startswith(name[:at]))
    if shared < width or len(name) <= width:
        return name[:width]
    at = min(shared, len(name) - 2)
    return f"{name[: width - 3]}.{name[at : at + 2]}"


def _points(points: int) -> str:
    return f"{points:+d}" if points else "0"
