"""The one way to turn the pages of a long list."""

from collections.abc import Callable

from bot.screens.layout import Component, button, row, small, text
from bot.screens.taps import Tap
from bot.text.language import Translator


def pager(previous: tuple[str, Tap | None], following: tuple[str, Tap | None]) -> list[Component]:
    """Takes each way's label and its tap, which is None at the list's end.

    That way is then disabled rather than left out, so that the other stays under the finger.
    """
    ways = (previous, following)
    if not any(tap for _, tap in ways):
        return []
    return row(*(button(label, tap or Tap("blank", choice=label), enabled=bool(tap)) for label, tap in ways))


def numbered_pager(
    t: Translator, page: int, rows: int, rows_a_page: int, turn_to: Callable[[int], Tap]
) -> list[Component]:
    """Pages count from 0."""
    pages = -(-rows // rows_a_page)
    turns = pager(
        (t("Previous"), turn_to(page - 1) if page > 0 else None),
        (t("Next"), turn_to(page + 1) if page + 1 < pages else None),
    )
    where = text(small(t("Page {number} of {pages}", number=page + 1, pages=pages)))
    return [where, *turns] if where and turns else []
