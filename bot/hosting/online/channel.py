"""A channel: the bot's permissions there, and whether Discord takes each kind of message."""

import contextlib
from collections.abc import AsyncIterator, Iterator

import discord

from bot.delivery import permissions
from bot.delivery.api import for_editing, for_sending
from bot.delivery.permissions import install_link
from bot.hosting.findings import Finding, Verdict, ok, problem, warning
from bot.hosting.online.asking import Unreachable, ask, refusal
from bot.hosting.online.samples import samples
from bot.screens.faces import Faces
from bot.screens.layout import Layout
from bot.tables.table import Place

_Chat = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread
_WHERE = "for the bot's role, in Server Settings > Roles or in Edit Channel > Permissions"
_BLOCKED_BY_AUTOMOD = 200000


async def about_channel(client: discord.Client, channel_id: int, faces: Faces) -> AsyncIterator[Finding]:
    try:
        channel = await ask(client.fetch_channel(channel_id))
    except discord.NotFound:
        yield problem(
            f"There is no channel {channel_id}; with Developer Mode on, right-click one and Copy Channel ID."
        )
        return
    except discord.Forbidden:
        yield problem(
            f"The bot cannot see channel {channel_id}; allow View Channel {_WHERE}, "
            "or mention it there if that is a private thread. "
            f"If it is not in that server, add it with {install_link(client.application_id or 0)}",
        )
        return
    if not isinstance(channel, _Chat):
        yield problem(
            f"Channel {channel_id} is not a server's chat; give a text channel, a thread or a forum's post."
        )
        return
    me, held = await _held_in(client, channel)
    findings = list(_about_permissions(channel, held))
    for finding in findings:
        yield finding
    # Requests that Discord refuses count towards a ban.
    if all(finding.verdict is not Verdict.PROBLEM for finding in findings):
        for kind, layout in samples(Place(channel.guild.id, channel.id), me.id, faces):
            yield await _try(channel, kind, layout)


async def _held_in(client: discord.Client, channel: _Chat) -> tuple[discord.Member, discord.Permissions]:
    """Without the gateway, only a channel fetched through its server knows the roles."""
    assert client.user
    guild = await ask(client.fetch_guild(channel.guild.id))
    me = await ask(guild.fetch_member(client.user.id))
    is_thread = isinstance(channel, discord.Thread)
    home = await ask(
        guild.fetch_channel(channel.parent_id if isinstance(channel, discord.Thread) else channel.id)
    )
    return me, permissions.held_in(home, me, in_thread=is_thread)


def _about_permissions(channel: _Chat, held: discord.Permissions) -> Iterator[Finding]:
    needed, name = permissions.IN_CHANNEL, f"#{channel.name}"
    if isinstance(channel, discord.Thread):
        needed = permissions.IN_LOCKED_THREAD if channel.locked else permissions.IN_THREAD
    if lacking := permissions.missing(held, needed):
        yield problem(f"Nobody can play in {name}; allow {', '.join(lacking)} {_WHERE}.")
        return
    yield ok(f"The bot has the permissions for a table in {name}.")
    if isinstance(channel, discord.TextChannel):
        if lacking := permissions.missing(held, permissions.FOR_NEW_THREAD):
            yield warning(
                f"Card nights and further tables in {name} need threads; allow {', '.join(lacking)} {_WHERE}."
            )
    elif not (isinstance(channel, discord.Thread) or held.connect):
        yield warning(f"The bot cannot look through {name} for its own old messages; allow Connect {_WHERE}.")


async def _try(channel: _Chat, kind: str, layout: Layout) -> Finding:
    step = "post"
    try:
        message = await ask(channel.send(silent=True, **for_sending(layout)))
        try:
            step = "edit"
            await ask(message.edit(**for_editing(layout)))
        finally:
            is_left = not await _delete(message)
    except discord.HTTPException as error:
        return problem(f"Discord refused to {step} {kind} ({refusal(error)}); {_advice(error)}.")
    if is_left:
        return problem(f"Discord would not delete {kind}; delete {message.jump_url} yourself, and try again.")
    return ok(f"Posted, edited and deleted {kind}.")


async def _delete(message: discord.Message) -> bool:
    try:
        with contextlib.suppress(discord.NotFound):
            await ask(message.delete())
    except (discord.HTTPException, Unreachable):
        return False
    return True


def _advice(error: discord.HTTPException) -> str:
    if error.code == _BLOCKED_BY_AUTOMOD:
        return "exempt the bot's role in Server Settings > AutoMod"
    if isinstance(error, discord.Forbidden):
        return f"check the permissions {_WHERE}, and the limits in Server Settings > Safety Setup"
    if isinstance(error, discord.NotFound):
        return "something deleted it at once, so exempt the bot from the server's moderation bots"
    if "emoji" in error.text.lower():
        return (
            "delete the card emoji on the Portal's Emojis page and restart the bot, which uploads them again"
        )
    return "that is a fault in Adut, so please report this line"
