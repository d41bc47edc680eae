"""The bot on a simulated Discord whose clock starts where we say."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import simcord

from bot.app import create_bot
from bot.demo.backstage import SteppedEnv, behave_like_discord, serve_as_they_are
from bot.jobs.emoji import UPLOAD_DELAY_SECONDS, emoji_name
from bot.settings import Settings
from bot.ui.art import face_files

_SETTLE_SECONDS = 120


def simulator(database: Path, pace: float, now: float) -> simcord.Env:
    # Constructed rather than validated, so that neither the environment nor .env is read.
    settings = Settings.model_construct(database=database, pace_seconds=pace)
    env = SteppedEnv(create_bot(settings), shard_count=1, settle_timeout=_SETTLE_SECONDS)
    env.backend.advance_clock(max(0, now - env.now().timestamp()))
    env.backend.edit_bot_profile("Adut")
    return env


@asynccontextmanager
async def running(env: simcord.Env) -> AsyncIterator[None]:
    await env.start()
    try:
        yield
    finally:
        with env.time_context():
            await env.bot.close()
        await env.shutdown()


async def wait_for_emoji(env: simcord.Env) -> None:
    for _ in range(4 * UPLOAD_DELAY_SECONDS):
        if len(env.backend.application_emojis) < len(face_files()):
            await env.advance_time(1)


def preview_of(
    env: simcord.Env, channel: simcord.ChannelHandle, viewers: Sequence[simcord.MemberActor]
) -> simcord.Preview:
    """simcord throws an emoji's picture away, so the preview is handed them again."""
    pictures = {emoji_name(key, png): png for key, png in face_files().items()}
    assets = {
        f"https://cdn.simcord.invalid/emojis/{emoji.id}.png": (f"{emoji.name}.png", pictures[emoji.name])
        for emoji in env.backend.application_emojis.values()
    }
    preview = env.preview(channel, viewers=viewers, layout="channel", assets=assets)
    behave_like_discord(preview)
    serve_as_they_are(preview, {filename for filename, _ in assets.values()})
    return preview
