"""Finds the attempt that a button of the daily is about, and the words for it."""

from dataclasses import dataclass

from bot.commands.handlers import DEAD_BUTTON
from bot.delivery.request import Request
from bot.engine.game import Games
from bot.preferences import ServerSettings
from bot.screens.faces import Faces
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.services.settings import SavedSettings
from bot.tables.table import COMPUTER, Place
from bot.text.language import Translator, translator
from bot.text.refusals import Refusal
from cogs.daily.model.attempt import Attempt
from cogs.daily.screens.taps import game_and_choice
from cogs.daily.service.playing import Dailies


def server_of(request: Request) -> Place | None:
    return None if request.in_dm else request.place


@dataclass
class AttemptFinder:
    games: Games
    dailies: Dailies
    servers: SavedSettings[ServerSettings]
    faces: Faces

    def game(self, tap: Tap) -> str:
        name, _ = game_and_choice(tap)
        if name not in self.games:
            raise Refusal(DEAD_BUTTON)
        return name

    async def attempt(self, request: Request, tap: Tap) -> Attempt:
        """Finds the attempt of whoever tapped, whoever the button was drawn for."""
        return await self.dailies.find(request.user_id, server_of(request), tap.target, self.game(tap))

    async def finished(self, request: Request, tap: Tap) -> Attempt:
        attempt = await self.attempt(request, tap)
        if not attempt.finished:
            raise Refusal(DEAD_BUTTON)
        return attempt

    def words(self, request: Request, attempt: Attempt) -> Wording:
        seats = [request.person, *[COMPUTER] * (attempt.match.players - 1)]
        return Wording(request.t, self.faces, attempt.match.rules.shown_pack, seats)

    def public_words(self, request: Request) -> Translator:
        return translator(self.servers.of(request.place.guild_id).language or request.t.language)
