"""What the bot needs to be allowed in a channel."""

import discord

from bot.preferences import ServerSettings
from bot.tables.table import Place
from bot.text.language import N_, Translator
from bot.text.refusals import Refusal

_NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "attach_files": N_("Attach Files"),
    "read_message_history": N_("Read Message History"),
    "create_public_threads": N_("Create Public Threads"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "manage_threads": N_("Manage Threads (or unlock this thread)"),
}
TO_SEARCH = discord.Permissions(view_channel=True, read_message_history=True)
IN_CHANNEL = TO_SEARCH | discord.Permissions(send_messages=True, attach_files=True)
IN_THREAD = TO_SEARCH | discord.Permissions(send_messages_in_threads=True, attach_files=True)
IN_LOCKED_THREAD = IN_THREAD | discord.Permissions(manage_threads=True)
FOR_NEW_THREAD = IN_THREAD | discord.Permissions(create_public_threads=True)
EVERYTHING = IN_CHANNEL | FOR_NEW_THREAD


def needed_at(place: Place) -> discord.Permissions:
    return IN_THREAD if place.parent_id else IN_CHANNEL


def to_post_at(place: Place) -> discord.Permissions:
    if place.parent_id:
        return discord.Permissions(view_channel=True, send_messages_in_threads=True)
    return discord.Permissions(view_channel=True, send_messages=True)


def lacking_at(client: discord.Client, place: Place, needed: discord.Permissions) -> list[str] | None:
    """Returns the names of the permissions that the bot lacks, or None if the channel is not cached."""
    held = held_at(client, place)
    return None if held is None else missing(held, needed)


def missing(held: discord.Permissions, needed: discord.Permissions) -> list[str]:
    """Returns the names of the missing permissions, still to be translated."""
    if held.administrator or needed <= held:
        return []
    return [name for flag, name in _NAMES.items() if getattr(needed, flag) and not getattr(held, flag)]


def held_at(client: discord.Client, place: Place) -> discord.Permissions | None:
    """Returns the bot's permissions there, or None if the channel is not cached."""
    guild = client.get_guild(place.guild_id)
    channel = guild.get_channel(place.parent_id or place.channel_id) if guild else None
    if guild is None or channel is None or guild.me is None:
        return None
    return held_in(channel, guild.me, in_thread=bool(place.parent_id))


def held_in(
    channel: discord.abc.GuildChannel | discord.Thread, me: discord.Member, in_thread: bool
) -> discord.Permissions:
    """Returns the bot's permissions in a channel. For a thread, pass its parent with `in_thread`."""
    held = channel.permissions_for(me)
    if in_thread and held.send_messages_in_threads and not held.send_messages:
        # discord.py hides Attach Files where one cannot send, though in a thread it would hold.
        held.attach_files = True
    return held


def is_outside_thread(interaction: discord.Interaction) -> bool:
    """A command works in a private thread that the bot has not joined, but nothing else does."""
    thread, guild = interaction.channel, interaction.guild
    if not (isinstance(thread, discord.Thread) and thread.is_private() and guild):
        return False
    return guild.get_thread(thread.id) is None and not interaction.app_permissions.manage_threads


class MissingPermissions(Refusal):
    def __init__(self, names: list[str]) -> None:
        super().__init__("missing permissions")
        self._names = names

    def words(self, t: Translator) -> str:
        return t.plural(
            "I lack this permission here: {names}. Ask someone who manages the server to allow it.",
            "I lack these permissions here: {names}. Ask someone who manages the server to allow them.",
            len(self._names),
            names=", ".join(f"**{t(name)}**" for name in self._names),
        )


def install_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=EVERYTHING)


def require_membership(interaction: discord.Interaction) -> None:
    """Refuses in a server that has the commands but not the bot, as the Portal's own link can leave it."""
    if interaction.guild_id and interaction.client.get_guild(interaction.guild_id) is None:
        raise Refusal(
            N_(
                "Only my commands were added to this server, so I cannot post here. "
                "Someone who manages it can [add me with this link]({link})."
            ),
            link=f"<{install_link(interaction.application_id)}>",
        )


def managed_server(interaction: discord.Interaction) -> int:
    """Returns the server's id. Ask on every tap, since a menu outlives the role of whoever opened it."""
    if not (interaction.permissions.manage_guild or interaction.permissions.administrator):
        raise Refusal(N_("That takes the Manage Server permission."))
    return interaction.guild_id or 0


def require_allowed(settings: ServerSettings, place: Place) -> None:
    if settings.allowed_channels and (place.parent_id or place.channel_id) not in settings.allowed_channels:
        channels = ", ".join(f"<#{channel_id}>" for channel_id in settings.allowed_channels)
        raise Refusal(N_("In this server, games are played in: {channels}"), channels=channels)
