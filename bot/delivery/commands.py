"""Tells Discord about the slash commands, in every language."""

import contextlib
import hashlib
import logging
from collections.abc import Iterable, Mapping
from typing import Any

import discord
import orjson
from discord import app_commands

from bot.delivery.announcer import Blocked, setbacks
from bot.delivery.api import Api
from bot.services.published import Published
from bot.text.language import COMMAND_NAME, DEFAULT_LANGUAGE, OPTION_NAME, language_for_locale, translator
from bot.text.refusals import Refusal

log = logging.getLogger(__name__)

_ACTIVITY_ENTRY_POINT = 4
_Location = app_commands.TranslationContextLocation
_NAMES = {_Location.command_name: COMMAND_NAME, _Location.parameter_name: OPTION_NAME}


class CommandTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = language_for_locale(locale.value)
        if language == DEFAULT_LANGUAGE:
            return None
        t = translator(language)
        if context.location in _NAMES:
            return t.within(_NAMES[context.location], string.message)
        # A label that holds a value comes with its template.
        return t(string.extras.get("template", string.message), **string.extras.get("values", {}))


async def sync_if_changed(
    tree: app_commands.CommandTree[discord.Client], published: Published, api: Api
) -> None:
    """Discord allows only so many command creations a day, which a bot that keeps restarting would use up."""
    translating = CommandTranslator()
    await tree.set_translator(translating)
    payload = [await command.get_translated_payload(tree, translating) for command in tree.get_commands()]
    digest = hashlib.sha256(orjson.dumps([str(tree.client.application_id), payload])).hexdigest()
    try:
        with setbacks():
            held = await api.limited(tree.fetch_commands)
            is_alike = outlines(command.to_dict() for command in held) == outlines(payload)
            if is_alike and digest == await published.commands_digest():
                return
            for command in held:
                # Ticking Activities in the Portal makes one. Discord refuses a sync that would remove it.
                if command.type.value == _ACTIVITY_ENTRY_POINT:
                    await api.limited(command.delete)
                    log.info("Deleted the command /%s, since Adut has no Activity to launch", command.name)
            await api.limited(tree.sync)
    except Blocked as error:
        log.warning("The slash commands could not be synced; the next start tries again (%s)", error)
        return
    # If the database cannot be written, the next start only syncs once more.
    with contextlib.suppress(Refusal):
        await published.record_commands(digest)
    log.info("Synced %d slash commands", len(payload))


def outlines(commands: Iterable[Mapping[str, Any]]) -> dict[str, object]:
    """Returns what a person can type in each command. Discord adds and drops other fields as it likes."""
    return {command["name"]: _outline(command) for command in commands}


def _outline(command: Mapping[str, Any]) -> object:
    return (
        command["name"],
        command["type"],
        bool(command.get("required")),
        [choice["value"] for choice in command.get("choices") or ()],
        [_outline(option) for option in command.get("options") or ()],
    )
