"""Draws the score sheet. It grows as wide as its columns need, since a phone can zoom in on a picture."""

from collections.abc import Iterable, Sequence
from math import ceil

from bot.screens.pictures.canvas import Canvas
from bot.screens.pictures.lettering import text_width
from bot.screens.pictures.scores import ScoreSheet
from bot.screens.pictures.theme import GOLD, LARGE, LINE, MARGIN, MEDIUM, MUTED, SMALL, TEXT, WIDTH

_LABEL_SIZE, _PADDING, _PITCH = 26, 20, 54
_NAMES_AT, _LABELS_AT, _ROWS_FROM = 196, 244, 272


def draw_scores(names: Sequence[str], sheet: ScoreSheet) -> bytes:
    rows = sheet.rows
    deal_width = _widest(sheet.deal_heading, (row.deal for row in rows))
    first_seat = MARGIN + deal_width + _widest("", (row.note for row in rows))
    widths = [
        _widest(label, (cells[column] for row in rows for cells in row.seats))
        for column, label in enumerate(sheet.columns)
    ]
    seat_width = sum(widths) + _PADDING
    width = max(WIDTH, first_seat + seat_width * len(names) + MARGIN)
    foot = _ROWS_FROM + _PITCH * len(rows)
    middles = range(_ROWS_FROM + _PITCH // 2, foot, _PITCH)

    canvas = Canvas(foot + MARGIN, width)
    canvas.text(MARGIN, 62, sheet.title, LARGE, bold=True)
    canvas.text(MARGIN, 120, sheet.subtitle, SMALL, MUTED)
    canvas.text(MARGIN, _LABELS_AT, sheet.deal_heading, _LABEL_SIZE, MUTED)
    for middle, row in zip(middles, rows, strict=True):
        canvas.box(MARGIN, middle - _PITCH // 2, width - 2 * MARGIN, 2, LINE)
        canvas.text(MARGIN, middle, row.deal, SMALL)
        canvas.text(MARGIN + deal_width, middle, row.note, SMALL, MUTED)
    for seat, name in enumerate(names):
        left, top = first_seat + seat * seat_width, _NAMES_AT - _PITCH // 2
        canvas.box(left, top, 2, foot - top, MUTED)
        canvas.text(left + seat_width / 2, _NAMES_AT, name, MEDIUM, bold=True, align="m", room=sum(widths))
        for column, label in enumerate(sheet.columns):
            right, is_total = left + sum(widths[: column + 1]), column == len(widths) - 1
            canvas.text(right, _LABELS_AT, label, _LABEL_SIZE, MUTED, align="r")
            for middle, row in zip(middles, rows, strict=True):
                cell = row.seats[seat][column]
                canvas.text(right, middle, cell, SMALL, GOLD if is_total else TEXT, bold=is_total, align="r")
    return canvas.png(foot + MARGIN)


def _widest(label: str, cells: Iterable[str]) -> int:
    widths = [text_width(label, _LABEL_SIZE), *(text_width(cell, SMALL, bold=True) for cell in set(cells))]
    return ceil(max(widths)) + _PADDING
