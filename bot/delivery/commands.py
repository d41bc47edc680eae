"""Telling Discord about the slash commands, in every language."""

import hashlib
import logging

import discord
import orjson
from discord import app_commands

from bot.services.published import Published
from bot.text.language import COMMAND_NAME, DEFAULT_LANGUAGE, OPTION_NAME, language_for_locale, translator

log = logging.getLogger(__name__)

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


async def sync_if_changed(tree: app_commands.CommandTree[discord.Client], published: Published) -> None:
    """Discord allows only so many command creations a day, which a bot that keeps restarting would use up."""
    translating = CommandTranslator()
    await tree.set_translator(translating)
    commands = tree.get_commands()
    payload = [await command.get_translated_payload(tree, translating) for command in commands]
    digest = hashlib.sha256(orjson.dumps([str(tree.client.application_id), payload])).hexdigest()
    try:
        if digest == await published.commands_digest():
            known = {command.name for command in await tree.fetch_commands()}
            if known == {command.name for command in commands}:
                return
        await tree.sync()
    except discord.HTTPException as error:
        # Games that are running need no commands, so they must not wait for this.
        log.warning("The slash commands could not be synced; the next start tries again (%s)", error)
        return
    await published.record_commands(digest)
    log.info("Synced %d slash commands", len(commands))
