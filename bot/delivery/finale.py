"""The parts of a final message that take a moment to make. The standings are complete without them."""

from bot.preferences import ServerSettings
from bot.screens.pictures.charts import totals_chart
from bot.screens.standings import Finale
from bot.screens.wording import seat_names
from bot.services.settings import SavedSettings
from bot.tables.table import Table
from bot.text.language import translator
from bot.workers import Worker
from cogs.weekly.posting import WeeklyPosts
from cogs.weekly.screens import first_game_note


async def finale(
    painter: Worker, weekly: WeeklyPosts, servers: SavedSettings[ServerSettings], table: Table
) -> Finale:
    match, t, chart = table.running_match(), translator(table.setup.language), None
    note = first_game_note(t, servers.of(table.place.guild_id)) if await weekly.begins_with(table) else None
    if len(match.results) > 1:  # The standings already say all that a chart of one deal would.
        names, totals = seat_names(t, table.seats), match.running_totals()
        chart = await painter.try_run(totals_chart, t.language, names, totals, match.game.lowest_wins)
    return Finale(chart, note)
