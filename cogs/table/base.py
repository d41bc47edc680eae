"""What the table's cogs have in common."""

from dataclasses import dataclass

from bot.commands.finder import TableFinder
from bot.commands.handlers import AdutCog
from bot.delivery.displays import Displays
from bot.services.tables import Tables


@dataclass
class TableCog(AdutCog):
    finder: TableFinder
    tables: Tables
    displays: Displays
