"""The words that a typed time may contain, in every language, and the English that each stands for."""

import re
from functools import cache

from anyascii import anyascii
from babel.dates import get_day_names, get_month_names

from bot.text.language import LANGUAGES, N_
from bot.text.refusals import Refusal

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_SPELLINGS = {
    "": "on the of den dem",
    "at": "at around um gegen u oko",
    "in": "in za",
    "later": "later mulva",
    "now": "now jetzt sada sad most",
    "one": "a an one einer einem jedan egy",
    "this": "this coming diesen kommenden ovaj ovu",
    "next": "next nachste nachsten naechste naechsten sljedeci sljedecu sljedece iduci iducu iduce jovo",
    "yesterday": "yesterday gestern jucer juce tegnap",
    "today": "today heute danas ma",
    "today night": "tonight veceras nocas",
    "tomorrow": "tomorrow tmrw morgen sutra holnap",
    "in 2 days": "ubermorgen uebermorgen prekosutra preksutra holnaputan",
    "morning": "morning morgens fruh frueh vormittag vormittags ujutro prijepodne reggel delelott",
    "noon": "noon midday mittag mittags podne delben",
    "afternoon": "afternoon nachmittag nachmittags popodne poslijepodne delutan du",
    "evening": "evening abend abends navecer navece uvecer uvece vecer vece este",
    "night": "night nacht nachts nocu ejjel",
    "midnight": "midnight mitternacht ponoc ejfel ejfelkor",
    "am": "am",
    "pm": "pm",
    "oclock": "oclock uhr orakor kor",
    "halfpast": "half",
    "halfto": "halb halben pola fel",
    "h": "h sata sati ora",
    "hours": "hours hour hrs hr stunde stunden std",
    "minutes": "minutes minute mins min m minuten minuta minutu perc",
    "days": "days day tag tagen dan dana nap",
    "weeks": "weeks week woche wochen sedmicu sedmice sedmica het heten",
    "tue": "tues",
    "thu": "thur thurs",
    "mar": "maerz",
    "aug": "avgust avgusta",
}
_ZONE = re.compile(r"\b(utc|gmt|ces?t|mes?z|bst|[ecmp][sd]?t)\b")
_BEFORE_TRANSLATING = {
    r"\bday after tomorrow\b": "in 2 days",
    r"\bhalf past\b": "half",
    r"(?<![a-z])([ap])\.m\b": r"\1m",
    r"o[' ]clock\b|-kor\b": " oclock",
    r"(?<=\d)(st|nd|rd|th|-j?[ae]n?)\b": ".",
    r"(?<=[a-z])[.,]|,(?!\d)|[!@]": " ",
    r"(tag|woch)(abend|nachmittag)": r"\1 \2",
    # Babel lacks the endings of "u subotu", "25. decembra" and "pénteken".
    r"\b(subot|nedjelj|srijed)u\b": r"\1a",
    r"\b(septem|okto|novem|decem)bra\b": r"\1bar",
    r"\b(januar|februar|mart|april|maj|jun|jul|august)a\b": r"\1",
    r"\b(hetfo|kedd|szerda|csutortok|pentek|szombat)[eo]?n\b": r"\1",
    # The German "am" is not the morning, and the Bosnian "sat" is not Saturday.
    r"\bam (?=\w*(tag|woch|abend|sten|enden)\b|(mo|di|mi|do|fr|sa|so)\b|\d+\.)": "on ",
    r"\b(za|u) (jedan |[\d:.]+ ?)?sat( vremena)?\b": r"\1 \2h",
    # Some write half past seven as "1/2 8", which must not pass for a date and an hour.
    r"\b(1/2|[13]/4) (?=\d\d?\b(?![:.]| [ap]m))": "? ",
}
_AFTER_TRANSLATING = {
    r"(one )?half\w+ (one )?h(ours)?\b": "30 minutes",
    r"(\bone |(?<=\bin ))(?=h\b|hours|minutes|days|weeks)": "1 ",
    r"((\d[\d.,]* (h|hours|minutes|days|weeks) )+)later": r"in \1",
    r"this (?=morning|afternoon|evening)": "today ",
}


def in_english(typed: str, language: str) -> str:
    """A word that is not known here is refused, since it might change what the others mean."""
    text, known = _rewritten(anyascii(typed).lower(), _BEFORE_TRANSLATING), _vocabulary(language)
    if _ZONE.search(text):
        raise Refusal(N_("Leave out the time zone: I read times in this server's."))
    if unknown := [word for word in re.findall("[a-z]+", text) if word not in known]:
        raise Refusal(N_("I cannot read “{word}” in a time. Try 20:00 or friday 19:30."), word=unknown[0])
    return _rewritten(re.sub("[a-z]+", lambda word: f" {known[word[0]]} ", text), _AFTER_TRANSLATING)


def _rewritten(text: str, phrases: dict[str, str]) -> str:
    for phrase, plain in phrases.items():
        text = re.sub(phrase, plain, " ".join(text.split()))
    return " ".join(text.split())


@cache
def _vocabulary(language: str) -> dict[str, str]:
    """Every language counts, since many use Discord in one and think in another."""
    words = {}
    for locale in (*LANGUAGES, "hr", "de_AT"):
        for names, english in ((get_day_names, WEEKDAYS), (get_month_names, ("", *MONTHS))):
            wide, short = names("wide", locale=locale), names("abbreviated", locale=locale)
            for number, written in (*wide.items(), *short.items()):
                # The shortest names are words in other languages, as the German "Do" is in Bosnian.
                if len(name := anyascii(written).lower().rstrip(".")) > 2 or locale == language:
                    words[name] = english[number]
    return words | {word: english for english, some in _SPELLINGS.items() for word in some.split()}
