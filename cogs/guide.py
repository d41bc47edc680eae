"""/rules and /help."""

from discord import app_commands

from bot.delivery.request import Request
from bot.games.registry import GAMES
from bot.tables.table import Table
from bot.text.language import N_
from bot.text.refusals import Refusal
from bot.ui.guide import DESCRIPTIONS, command_list, lesson
from bot.ui.layout import Layout
from bot.ui.pen import Pen
from bot.ui.taps import Tap
from cogs.base import AdutCog, answered, on_tap
from cogs.options import GAME_CHOICES


class Guide(AdutCog):
    @app_commands.command(description=DESCRIPTIONS["rules"])
    @app_commands.describe(game=N_("Which game"))
    @app_commands.choices(game=GAME_CHOICES)
    @answered
    async def rules(self, request: Request, game: str | None = None) -> None:
        table = self.tables.in_channel(request.channel_id)
        name = game or (table.setup.game.name if table else next(iter(GAMES)))
        await request.send(self._lesson(request, name, table))

    @on_tap("lesson")
    async def show_lesson(self, request: Request, tap: Tap) -> None:
        if tap.choice not in GAMES:
            raise Refusal(N_("That button no longer works."))
        await request.send(self._lesson(request, tap.choice, self.tables.find(tap.table_id)))

    @app_commands.command(description=DESCRIPTIONS["help"])
    @answered
    async def help(self, request: Request) -> None:
        await request.send(command_list(request.t))

    def _lesson(self, request: Request, name: str, table: Table | None) -> Layout:
        game = GAMES[name]
        if table and table.setup.game is game:
            rules = table.setup.rules
        else:
            server = self.services.servers.of(request.interaction.guild_id or 0)
            rules = game.rules_model.model_validate(server.default_rules.get(name, {}))
        return lesson(Pen(request.t, self.services.faces, rules.pack), game, rules, table.id if table else 0)
