"""The bot on a simulated Discord whose clock starts where we say."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import simcord

from bot.app import create_bot
from bot.delivery.emoji import UPLOAD_DELAY_SECONDS, emoji_name
from bot.demo import backstage
from bot.screens.art import face_files
from bot.settings import Settings

_SETTLE_SECONDS = 120


def simulator(database: Path, pace: float, now: float) -> simcord.Env:
    # The settings are constructed rather than validated, so that neither the environment nor .env is read.
    settings = Settings.model_construct(database=database, pace_seconds=pace)
    env = backstage.SteppedEnv(create_bot(settings), shard_count=1, settle_timeout=_SETTLE_SECONDS)
    backstage.set_scene(env, now, "Adut")
    return env


@asynccontextmanager
async def running(env: simcord.Env) -> AsyncIterator[None]:
    await env.start()
    try:
        yield
    finally:
        await backstage.close_bot(env)
        await env.shutdown()


async def wait_for_emoji(env: simcord.Env) -> None:
    for _ in range(4 * UPLOAD_DELAY_SECONDS):
        if len(backstage.uploaded_emoji(env)) < len(face_files()):
            await env.advance_time(1)


def preview_of(
    env: simcord.Env, channel: simcord.ChannelHandle, viewers: Sequence[simcord.MemberActor]
) -> simcord.Preview:
    """simcord throws an emoji's picture away, so the preview is handed them again."""
    pictures = {emoji_name(key, png): png for key, png in face_files().items()}
    assets = {url: (f"{name}.png", pictures[name]) for url, name in backstage.uploaded_emoji(env).items()}
    preview = env.preview(channel, viewers=viewers, layout="channel", assets=assets)
    backstage.behave_like_discord(preview)
    backstage.offer_rooms(preview)
    backstage.serve_as_they_are(preview, {filename for filename, _ in assets.values()})
    return preview
