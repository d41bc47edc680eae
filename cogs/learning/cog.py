"""/rules, /help and the lessons."""

from dataclasses import dataclass, field
from typing import Any, cast, get_args

from discord import app_commands
from discord.ext import commands

from bot.commands.handlers import DEAD_BUTTON, MORE, AdutCog, answered, on_tap
from bot.commands.options import offer_games
from bot.core import Core
from bot.delivery.picks import Picks
from bot.delivery.request import Request
from bot.engine.game import Game, Games
from bot.engine.house_rules import HouseRules, Pack
from bot.engine.notation import NotationError, parse_cards, parse_move
from bot.preferences import ServerSettings
from bot.screens.faces import Faces
from bot.screens.layout import Layout
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.services.settings import SavedSettings
from bot.services.tables import Tables
from bot.tables.table import Table
from bot.text.language import N_
from bot.text.refusals import Refusal
from cogs.learning.screens.help import command_list, games_to_learn, games_to_play, help_screen
from cogs.learning.screens.lesson import EDITION, Lesson
from cogs.learning.screens.rules import rules_page


@dataclass
class GuideCog(AdutCog):
    games: Games
    tables: Tables
    servers: SavedSettings[ServerSettings]
    faces: Faces
    _picks: Picks = field(default_factory=Picks)

    def __post_init__(self) -> None:
        offer_games(self.rules, self.games)

    @app_commands.command(description=N_("Read a game's rules, or take its lesson"))
    @app_commands.describe(game=N_("Which game"))
    @answered
    async def rules(self, request: Request, game: str | None = None) -> None:
        table = self.tables.in_channel(request.channel_id)
        name = game or (table.setup.game.name if table else next(iter(self.games)))
        await request.send(self._page(request, self.games[name], table))

    @on_tap("lesson")
    async def show_rules(self, request: Request, tap: Tap) -> None:
        await request.send(self._page(request, self._game(tap.choice), self.tables.find(tap.target)))

    @on_tap("rules_page")
    async def turn_page(self, request: Request, tap: Tap) -> None:
        number = int(request.selection) if request.selection.isdecimal() else tap.number
        game, table = self._game(tap.choice), self.tables.find(tap.target)
        await request.update(self._page(request, game, table, number))

    @on_tap("learn")
    async def start_lesson(self, request: Request, tap: Tap) -> None:
        game = self._game(tap.choice)
        pack = self._rules(request, game, self.tables.find(tap.target)).shown_pack
        await request.send(Lesson(request.t, self.faces, game, pack, request.person).step(0))

    @on_tap("learn_step", "learn_pick", "learn_move", "learn_try")
    async def go_on(self, request: Request, tap: Tap) -> None:
        lesson, choice = self._lesson(request, tap)
        if tap.target != EDITION:
            await request.update(lesson.step(0))
        elif tap.number >= len(lesson.script.steps):
            raise Refusal(DEAD_BUTTON)
        elif tap.action in ("learn_move", "learn_try"):
            await request.update(self._after_move(request, lesson, tap.number, choice))
        else:
            if tap.action == "learn_pick":
                self._pick(request, tap.number, choice)
            await request.update(lesson.step(tap.number, self._picks.of(request.message_id, tap.number)))

    @app_commands.command(description=N_("See what the games are, and all the commands"), extras=MORE)
    @answered
    async def help(self, request: Request) -> None:
        await request.send(help_screen(request.t, self.games))

    @on_tap("help_play")
    async def ask_what_to_play(self, request: Request, tap: Tap) -> None:
        await request.send(games_to_play(request.t, self.games))

    @on_tap("help_learn")
    async def ask_what_to_learn(self, request: Request, tap: Tap) -> None:
        await request.send(games_to_learn(request.t, self.games))

    @on_tap("help_commands")
    async def list_commands(self, request: Request, tap: Tap) -> None:
        tree = cast(commands.Bot, request.interaction.client).tree
        usable = {
            command.name: command
            for command in tree.walk_commands()
            if isinstance(command, app_commands.Command) and not (request.in_dm and command.guild_only)
        }
        await request.send(command_list(request.t, self.games, usable))

    def _pick(self, request: Request, step: int, choice: str) -> None:
        try:
            card, *shown = parse_cards(choice)
        except ValueError:
            raise Refusal(DEAD_BUTTON) from None
        self._picks.toggle(request.message_id, step, card, tuple(shown))

    def _after_move(self, request: Request, lesson: Lesson, step: int, choice: str) -> Layout:
        try:
            move = parse_move(lesson.game, choice)
        except NotationError:
            raise Refusal(DEAD_BUTTON) from None
        # A wrong move is shown with its cards still picked.
        self._picks.put(request.message_id, step, move.cards)
        return lesson.after(step, move)

    def _game(self, name: str) -> Game[Any, Any]:
        if name not in self.games:
            raise Refusal(DEAD_BUTTON)
        return self.games[name]

    def _rules(self, request: Request, game: Game[Any, Any], table: Table | None) -> HouseRules:
        usual: HouseRules = self.servers.of(request.interaction.guild_id or 0).rules_for(game)
        return table.setup.rules if table and table.setup.game is game else usual

    def _page(self, request: Request, game: Game[Any, Any], table: Table | None, number: int = 0) -> Layout:
        rules = self._rules(request, game, table)
        words = Wording(request.t, self.faces, rules.shown_pack)
        return rules_page(words, self.games, game, rules, number, table.id if table else 0)

    def _lesson(self, request: Request, tap: Tap) -> tuple[Lesson, str]:
        """Returns the tap's lesson, and what is left of its choice."""
        name, _, rest = tap.choice.partition(" ")
        pack, _, choice = rest.partition(" ")
        if pack not in get_args(Pack):
            raise Refusal(DEAD_BUTTON)
        return Lesson(request.t, self.faces, self._game(name), cast(Pack, pack), request.person), choice


async def setup(core: Core) -> None:
    await core.add(GuideCog(core.reception, core.games, core.tables, core.servers, core.faces))
