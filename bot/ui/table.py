"""The public table message."""

from bot.tables.view import TableView
from bot.ui import sections
from bot.ui.games import LAYOUTS
from bot.ui.layout import Accent, Layout, Style, button, card, dotted, row, small, text
from bot.ui.lobby import lobby
from bot.ui.pen import Pen
from bot.ui.standings import Finale, final_message
from bot.ui.taps import Tap

ON_TABLE = "table"


def table_message(pen: Pen, table: TableView, finale: Finale) -> Layout:
    t, view = pen.t, table.game
    if view is None:
        return lobby(pen, table)
    if table.ending:
        return final_message(pen, table, view, finale)
    layout = LAYOUTS[view.game]
    if table.pause:
        status = sections.pause(pen, table, view)
    else:
        status = [f"**{sections.waiting_for(pen, view)}**", sections.deadline(t, table)]
    return card(
        *sections.divided(
            text(
                "### " + dotted(table.setup.game.title, layout.deal_title(pen, view)),
                *layout.facts(pen, view),
                small(sections.dealer(pen, view)),
            ),
            text(layout.moment(pen, view), *sections.seats(pen, table, view)),
            text(*sections.trick(pen, view)),
            sections.last_deal(pen, view, also_once_stale=True),
            text(*status, *sections.remarks(pen, table)),
        ),
        sections.pause_buttons(t, table),
        row(
            button(t("My hand"), Tap("hand", table.id, choice=ON_TABLE), Style.PRIMARY),
            button(t("Scores"), Tap("scores", table.id)),
            button(t("More"), Tap("more", table.id)),
        ),
        accent=Accent.QUIET if table.pause else Accent.FELT,
    )
