"""The checks in their order, on a client that makes requests and never connects."""

from collections.abc import AsyncIterator
from typing import Any

import discord
from discord import app_commands

from bot.app import Adut
from bot.delivery.emoji import uploaded_faces
from bot.delivery.permissions import install_link
from bot.hosting import token
from bot.hosting.findings import Finding, ok, problem, warning
from bot.hosting.online import application
from bot.hosting.online.asking import Unreachable, ask, refusal
from bot.hosting.online.channel import about_channel
from bot.screens.art import face_files
from bot.screens.faces import Faces
from bot.settings import Settings


async def findings(settings: Settings, channel_id: int | None) -> AsyncIterator[Finding]:
    async with discord.Client(intents=discord.Intents.none()) as client:
        try:
            await ask(client.login(settings.token.get_secret_value()))
            async for finding in _logged_in(client, settings, channel_id):
                yield finding
        except discord.LoginFailure:
            yield problem(token.rejected(settings))
        except Unreachable as error:
            yield problem(str(error))
        except discord.HTTPException as error:
            yield problem(
                f"Discord refused a request ({refusal(error)}); try again, from another network if it lasts."
            )


async def _logged_in(
    client: discord.Client, settings: Settings, channel_id: int | None
) -> AsyncIterator[Finding]:
    app = client.application
    assert app
    yield ok(f"Discord accepts the token, for the application {app.name}.")
    for finding in application.about_settings(app):
        yield finding
    link = install_link(app.id)
    if await ask(anext(aiter(client.fetch_guilds(limit=1)), None)):
        yield ok(f"The bot is in a server. To add it to another, open {link}")
    else:
        yield warning(f"The bot is in no server; add it with {link}")

    synced = await ask(app_commands.CommandTree(client).fetch_commands())
    yield application.about_commands(await _own_commands(settings), synced)

    ids = {one.name: one.id for one in await ask(client.fetch_application_emojis())}
    found, faces = uploaded_faces(ids), Faces()
    yield application.about_emoji(len(face_files()), len(found), len(ids))
    if len(found) == len(face_files()):
        faces.use(found)

    if channel_id:
        async for finding in about_channel(client, channel_id, faces):
            yield finding


async def _own_commands(settings: Settings) -> list[dict[str, Any]]:
    """Takes the commands from a bot that is never started, and so opens nothing."""
    bot = Adut(settings)
    await bot.add_features()
    return [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
