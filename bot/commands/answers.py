"""Where a table's answer goes. That depends on which message was tapped, and by whom."""

from bot.delivery.display import Display
from bot.delivery.request import Request
from bot.preferences import Preferences
from bot.screens import table as screens
from bot.screens.layout import link, notice
from bot.screens.pages import Page
from bot.tables.view import view_of
from bot.text.language import translator


async def show_page(
    request: Request,
    display: Display,
    page: Page,
    *,
    in_place: bool = True,
    preferences: Preferences | None = None,
) -> None:
    """Shows a page. For a player it takes the panel's place, so that nothing buries it."""
    table, preferences = display.channel.table, preferences or request.preferences
    seat = table.seat_of(request.user_id)
    if seat is not None and table.match and not table.ending:
        await display.answer_with_panel(request, page=page)
        return
    t = translator(preferences.language or request.locale_language)
    layout = screens.page(t, display.channel.faces, view_of(table, seat), page, preferences)
    await (request.update(layout) if in_place and display.is_private(request) else request.send(layout))


async def show_table(request: Request, display: Display, done: str) -> None:
    """Redraws the table. A tap on a private message gets the words `done` and a link to the table."""
    if display.is_private(request):
        await request.update(notice(done, link(request.t("Go to the table"), display.url)))
    else:
        await display.answer_with_table(request)


async def show_table_or_panel(request: Request, display: Display) -> None:
    if display.is_private(request):
        await display.answer_with_panel(request)
    else:
        await display.answer_with_table(request)
