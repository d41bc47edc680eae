"""The real bot on the simulator, posed and photographed in Chromium."""

import hashlib
import itertools
import random
import tempfile
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import discord
import pytest

from bot.demo.samples import move_for_anyone
from bot.demo.server import DemoServer
from bot.demo.stage import preview_of, running, simulator, wait_for_emoji
from bot.tables import lobby
from bot.tables.endings import end
from bot.tables.play import apply
from bot.tables.table import Author, Ending
from tests.browser.chromium import open_chromium
from tests.support.backstage import as_the_bot, use_locales
from tests.support.screens import Screen

PHONE, DESKTOP = 360, 900
_NAMES = ["North", "East", "South", "West", "Fifth", "Sixth", "Seventh"]
_LOCALES = {"en": "en-US", "bs": "hr", "de": "de", "hu": "hu"}
_A_WEDNESDAY = datetime(2026, 3, 18, 19, tzinfo=UTC).timestamp()
# So slow that no computer moves while a message catches up.
_PACE, _CATCH_UP = 10, 2.5
_ONLY_THE_CHANNEL = """
[data-workbench], .message-context-actions, .message-gutter-time { display: none !important; }
.preview-workspace, .preview-shell { display: block !important; }
.preview-stage { padding: 0 !important; height: 100vh; }
.channel-message { background: none !important; }
"""
_IS_DRAWN = """revision => {
    const preview = window.simcordPreview;
    return preview?.ready && preview.publishedRevision > revision
        && [...document.images].every(image => image.complete);
}"""


@asynccontextmanager
async def open_studio(folder, language="en", widths=(PHONE, DESKTOP), scale=1, has_samples=True):
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
        _seed_deals(patch)
        database = Path(scratch, "studio.db")
        env = simulator(database, _PACE, _A_WEDNESDAY)
        server = DemoServer(env)
        if has_samples:
            await server.add_samples(database)
        async with running(env), open_chromium() as browser:
            await wait_for_emoji(env)
            await env.advance_time(600)
            studio = Studio(env, server, Path(folder))
            use_locales(patch, {person.id: _LOCALES[language] for person in studio.people})
            async with preview_of(env, server.channel, studio.people[:1]) as studio.preview:
                for width in widths:
                    page = await browser.new_page(
                        viewport={"width": width, "height": 2400}, device_scale_factor=scale, bypass_csp=True
                    )
                    page.set_default_timeout(90_000)
                    await page.goto(studio.preview.url)
                    await page.add_style_tag(content=_ONLY_THE_CHANNEL)
                    await page.wait_for_function(_IS_DRAWN, arg=0)
                    studio.pages[width] = page
                yield studio


def _seed_deals(patch):
    games = itertools.count()

    def token_bytes(size):
        return hashlib.sha256(str(next(games)).encode()).digest()[:size]

    patch.setattr(lobby, "secrets", SimpleNamespace(token_bytes=token_bytes))


def _move_with(verbs, table, now):
    seat = table.match.to_move()[0]
    move = next((move for move in table.match.view(seat).legal if move.verb in verbs), None)
    return move and apply(table, now, seat, move, Author.PERSON)


class Studio:
    """Everything is seen as North, who hosts every table."""

    def __init__(self, env, server, folder):
        self.env = env
        self.channel = server.channel
        self.folder = folder
        self.services = env.bot
        managers = env.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.people = [env.guild.add_member(env.create_user(name), roles=[managers]) for name in _NAMES]
        self.north = self.people[0]
        self.preview = None
        self.pages = {}

    @property
    def table(self):
        return self.services.tables.in_channel(self.channel.id)

    def screens(self):
        """Newest first."""
        return [Screen(message) for message in reversed(self.channel.history(viewer=self.north))]

    def newest(self):
        return self.screens()[0]

    def panel(self):
        return next(screen for screen in self.screens() if screen.is_panel)

    def public(self):
        return next(one for one in self.screens() if not one.is_private and one.doing("more", "review"))

    async def slash(self, name, **options):
        await self.north.slash(self.channel, name, **options)
        return self.newest()

    async def tap(self, screen, action, person=None):
        await (person or self.north).click(screen.message, custom_id=screen.enabled(action)[0]["custom_id"])
        return self.newest()

    async def close_table(self):
        if self.table:
            await self._change(end, Ending.MODERATOR)

    async def lobby(self, game, people, computers=0, **options):
        await self.close_table()
        await self.slash(game, **options)
        for person in self.people[1:people]:
            await self.tap(self.public(), "join", person)
        for _ in range(computers):
            await self.tap(self.public(), "add_computer")

    async def play_until(self, is_wanted, verbs=()):
        """Starts the lobby's game, dealing again and again until one comes to `is_wanted(North's view)`.

        Moves with one of the `verbs` are made whenever they are legal.
        """

        def play(opened, now):
            rng = random.Random(0)
            for _ in range(500):
                table = lobby.start(opened, now, self.north.id)
                while not table.ending and not is_wanted(table.match.view(0)):
                    table = _move_with(verbs, table, now) or move_for_anyone(table, now, rng)
                if not table.ending:
                    return table
            raise LookupError("no game came to that position")

        await self._change(play)
        await self.tap(self.public(), "hand")

    async def play_out(self):
        def play(table, now):
            rng = random.Random(0)
            while not table.ending:
                table = move_for_anyone(table, now, rng)
            return table

        await self._change(play)

    async def _change(self, change, *args):
        with as_the_bot(self.env):
            await self.services.tables.change(self.table.id, change, *args)
        await self.env.advance_time(_CATCH_UP)

    async def shoot(self, **screens):
        """Writes NAME-WIDTH.png for each screen."""
        seen = {w: await page.evaluate("simcordPreview.publishedRevision") for w, page in self.pages.items()}
        await self.preview.refresh()
        for width, page in self.pages.items():
            await page.wait_for_function(_IS_DRAWN, arg=seen[width])
            for name, screen in screens.items():
                message = page.locator(f'.channel-message[data-message-id="{screen.id}"]')
                await message.screenshot(path=self.folder / f"{name}-{width}.png")
