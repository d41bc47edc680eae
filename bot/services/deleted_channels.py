"""A channel that is deleted stops counting in a server's settings."""

import contextlib
from collections.abc import Container

from bot.preferences import ServerSettings
from bot.services.settings import SavedSettings
from bot.store.database import StoreUnavailable
from cogs.weekly.posting import WeeklyPosts


async def forget_deleted_channels(
    servers: SavedSettings[ServerSettings], weekly: WeeklyPosts, guild_id: int, existing: Container[int]
) -> None:
    """What cannot be stored now is made up for at the next start."""
    settings, changes = servers.of(guild_id), dict[str, object]()
    allowed = tuple(channel_id for channel_id in settings.allowed_channels if channel_id in existing)
    if allowed != settings.allowed_channels:
        changes["allowed_channels"] = allowed
    if settings.weekly_channel and settings.weekly_channel not in existing:
        changes["weekly_channel"] = None
    with contextlib.suppress(StoreUnavailable):
        if changes:
            await servers.change(guild_id, **changes)
        if "weekly_channel" in changes:
            await weekly.try_again(guild_id)
