"""The parts of a final message that take a moment to make. The standings are complete without them."""

from collections.abc import Awaitable, Callable, Sequence

from bot.screens.pictures.charts import totals_chart
from bot.screens.standings import Finale
from bot.screens.wording import seat_names
from bot.tables.table import Table
from bot.text.language import translator
from bot.workers import Worker


async def finale(
    painter: Worker, notes: Sequence[Callable[[Table], Awaitable[str | None]]], table: Table
) -> Finale:
    match, t, chart = table.running_match(), translator(table.setup.language), None
    note = " ".join(filter(None, [await note_on(table) for note_on in notes]))
    if len(match.results) > 1:  # The standings already say all that a chart of one deal would.
        names, totals = seat_names(t, table.seats), match.running_totals()
        chart = await painter.try_run(totals_chart, t.language, names, totals, match.game.lowest_wins)
    return Finale(chart, note or None)
