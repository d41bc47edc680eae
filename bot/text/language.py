"""Every string that people read goes through a Translator, by convention named `t`."""

import gettext
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from bot.engine.house_rules import N_ as N_

DEFAULT_LANGUAGE = "en"
LANGUAGES = {"en": "English", "bs": "Bosanski", "de": "Deutsch", "hu": "Magyar"}
# Discord has no Bosnian, so its Croatian stands in.
_DISCORD_LOCALES = {"hr": "bs", "de": "de", "hu": "hu"}
CATALOGUES = Path(__file__).with_name("locales")
# The catalogues hold the names of commands and options under these contexts.
COMMAND_NAME, OPTION_NAME = "command", "option"


class Translator:
    """Fills {placeholders} after translating, so braces in a value stay text."""

    def __init__(self, language: str, catalogue: gettext.NullTranslations) -> None:
        self.language = language
        self._catalogue = catalogue

    def __call__(self, message: str, /, **values: object) -> str:
        return self._catalogue.gettext(message).format_map(values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """The message may hold {count}."""
        return self._catalogue.ngettext(one, many, abs(count)).format_map({"count": count, **values})

    def within(self, context: str, message: str, /, **values: object) -> str:
        """Translates a short message whose English could mean two things."""
        return self._catalogue.pgettext(context, message).format_map(values)

    def listing(self, items: Iterable[str]) -> str:
        *rest, last = list(items) or [""]
        return self("{others} and {last}", others=", ".join(rest), last=last) if rest else last

    def alternatives(self, items: Iterable[str]) -> str:
        *rest, last = items
        return self("{others} or {last}", others=", ".join(rest), last=last) if rest else last


def language_for_locale(discord_locale: str) -> str:
    return _DISCORD_LOCALES.get(discord_locale, DEFAULT_LANGUAGE)


@cache
def translator(language: str = DEFAULT_LANGUAGE) -> Translator:
    if language == DEFAULT_LANGUAGE or language not in LANGUAGES:
        return Translator(language, gettext.NullTranslations())
    with (CATALOGUES / f"{language}.mo").open("rb") as compiled:
        return Translator(language, gettext.GNUTranslations(compiled))
