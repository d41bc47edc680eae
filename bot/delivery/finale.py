"""The parts of a final message that take a moment to make."""

import logging

from bot.tables.table import Table
from bot.text.language import translator
from bot.ui.pen import seat_names
from bot.ui.pictures.charts import totals_chart
from bot.workers import Worker, WorkerFailed

log = logging.getLogger(__name__)


async def chart_of(table: Table, painter: Worker) -> bytes | None:
    """The standings are complete without it, so a failure only leaves it out."""
    match, language = table.running_match(), table.setup.language
    if len(match.results) < 2:  # The standings already say all that a chart of one deal would.
        return None
    names = seat_names(translator(language), table.seats)
    try:
        return await painter.run(
            totals_chart, language, names, match.running_totals(), match.game.lowest_wins
        )
    except WorkerFailed:
        log.warning("The chart for table %x was late or lost", table.id)
        return None
