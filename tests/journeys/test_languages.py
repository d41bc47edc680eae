import gettext
import re
import string

import pytest
from babel.dates import get_month_names

from bot.clock import DAY
from bot.text.language import COMMAND_NAME, LANGUAGES, OPTION_NAME, translator
from tests.support.backstage import use_locales
from tests.support.club import NAMES
from tests.support.league import manager, seed, weekly_posts
from tests.support.screens import action_of
from tools.catalogues import TRANSLATED, extract

DISCORD_LOCALES = {"en": "en-US", "bs": "hr", "de": "de", "hu": "hu"}
SHORT_GAMES = {"raub": {"start": 5}, "rikiki": {"max_cards": 2}}


@pytest.fixture
def speaker(club, monkeypatch):
    """Makes someone whose Discord is set to a locale."""
    locales = {}
    use_locales(monkeypatch, locales)

    def make(locale, person=None):
        person = person or club.person()
        locales[person.id] = locale
        return person

    return make


@pytest.mark.parametrize("game", SHORT_GAMES)
@pytest.mark.parametrize("language", LANGUAGES)
async def test_a_whole_game_is_played_in_each_language(club, speaker, language, game):
    people = [speaker(DISCORD_LOCALES[language]) for _ in range(2)]
    await club.game(game, people, computers=int(game == "rikiki"), **SHORT_GAMES[game])
    await club.play(people)
    rematch = {"en": "Rematch", "bs": "Revanš", "de": "Revanche", "hu": "Új parti"}[language]
    assert "🏆" in club.table().first_line
    assert [screen.labels[0] for screen in (club.table(), people[1].panel)] == [rematch, rematch]


@pytest.mark.parametrize(
    ("locale", "words"),
    [("hr", "nema stola"), ("de", "keinen Tisch"), ("hu", "nincs asztal"), ("fr", "no table")],
)
async def test_a_refusal_follows_the_discord_locale(speaker, locale, words):
    person = speaker(locale)
    await person.slash("hand")
    assert words in person.last.text


async def test_each_hand_is_in_its_own_language_until_me_sets_another(club, speaker):
    north, east = await club.game("raub", [speaker("de"), speaker("hr")])
    await north.look()
    await east.look()
    assert ("Punkte" in north.panel.labels, "Tabela" in east.panel.labels) == (True, True)
    await east.slash("me")
    await east.choose("Magyar")
    assert "A beállításaid" in east.last.first_line
    assert "Pontok" in east.panel.labels
    assert "Meine Hand" in club.table().labels
    await club.restart()
    await east.slash("me")
    await east.choose("A Discordom nyelve", [one for one in east.private() if one.selects][-1])
    assert "Tabela" in east.panel.labels


async def test_a_table_takes_its_hosts_language_and_the_lobby_changes_it(club, speaker):
    host = speaker("en-GB")
    await host.slash("me")
    await host.choose("Bosanski")
    await club.lobby("raub", [host, speaker("de")])
    await host.tap("Više")
    await host.choose("Magyar")
    await host.tap("Indítás")
    await club.restart()
    assert "Lapjaim" in club.table().labels
    await host.look()
    assert "Tabela" in host.panel.labels


async def test_the_servers_language_comes_before_the_hosts(club, speaker):
    boss = manager(club)
    await boss.slash("setup")
    await boss.choose("Deutsch")
    (host,) = await club.lobby("raub", [speaker("hu")])
    await host.tap("Hausregeln")
    assert "Szabályok" in host.last.first_line


@pytest.mark.parametrize(("chosen", "button"), [(None, "Ranglista"), ("Bosanski", "Rang-lista")])
async def test_the_weekly_post_is_in_the_servers_language_or_else_that_of_most_tables(club, chosen, button):
    boss, east = manager(club), club.person()
    if chosen:
        await boss.slash("setup")
        await boss.choose(chosen)
    for language in ("hu", "hu", "de"):
        seed(club, "2025-12-30", boss, east, language=language)
    await club.restart(downtime=5 * DAY)
    assert [post.labels[1] for post in weekly_posts(club)] == [button]


def synced_commands(club):
    (sync,) = [
        call for call in club.env.http_requests if call.method == "PUT" and call.path.endswith("/commands")
    ]
    return sync.json


async def test_commands_are_synced_in_every_language_and_within_discords_rules(club):
    commands, known = synced_commands(club), extract()
    options = [option for command in commands for option in command["options"]]
    for context, named in ((COMMAND_NAME, commands), (OPTION_NAME, options)):
        assert [one["name"] for one in named if not known.get(one["name"], context)] == []
        assert [one["description"] for one in named if not known.get(one["description"])] == []
    for locale in (DISCORD_LOCALES[language] for language in TRANSLATED):
        for siblings in (commands, *(command["options"] for command in commands)):
            names = {one["name_localizations"][locale]: one["name"] for one in siblings}
            assert len(names) == len(siblings)
            for name, english in names.items():
                assert re.fullmatch(r"[-\w]{1,32}", name)
                assert name == name.lower()
                assert name == english or name not in names.values(), "it is a sibling's English name"
        texts = [one["description_localizations"][locale] for one in (*commands, *options)]
        texts += [
            choice["name_localizations"][locale] for one in options for choice in one.get("choices", [])
        ]
        assert [text for text in texts if not 1 <= len(text) <= 100] == []
    names = {command["name"]: command["name_localizations"] for command in commands}
    assert names["rules"] == {"hr": "pravila", "de": "regeln", "hu": "szabályok"}
    assert [set(names[game].values()) for game in SHORT_GAMES] == [{"raub"}, {"rikiki"}]


async def test_help_gives_each_command_under_both_its_names(speaker):
    person = speaker("de")
    await person.slash("help")
    await person.tap("Alle Befehle", person.last)
    assert "**/rules** (regeln)" in person.last.text
    assert "(raub)" not in person.last.text


PATHS = [
    ("help", "help_commands"),
    ("help", "help_learn", "learn"),
    ("hand",),
    ("leaderboard",),
    ("stats",),
    ("me", "delete_me"),
    ("setup", "setup_results"),
    ("history", "deal", "record"),
    ("setup", "setup_weekly", "setup", "setup_games", "setup", "setup_rules", "setup_rules"),
    ("setup", "setup_places"),
    ("games", "call_me", "stop_calls"),
]


class Cyrillic(gettext.NullTranslations):
    """Disguises every string that `make strings` finds, so that any Latin word left has bypassed it."""

    LETTERS = str.maketrans(string.ascii_letters, "".join(map(chr, range(0x410, 0x410 + 52))))

    def __init__(self):
        super().__init__()
        self.known = extract()

    def pgettext(self, context, message):
        if not self.known.get(message, context):
            return message
        return re.sub(
            r"\{\w+\}|(\w+)", lambda found: found[0].translate(self.LETTERS if found[1] else {}), message
        )

    def gettext(self, message):
        return self.pgettext(None, message)

    def ngettext(self, one, many, count):
        return self.gettext(one)


def parts_of(screen):
    return [*screen.components, *(part["accessory"] for part in screen.components if "accessory" in part)]


def latin_words(screen):
    parts = [*parts_of(screen), *(option for menu in screen.selects for option in menu["options"])]
    texts = [
        screen.text,
        *(part.get(key) for part in parts for key in ("label", "placeholder", "description")),
    ]
    # Mentions, emoji, times, code and commands are the same in every language.
    prose = re.sub(r"<[^>]+>|`[^`\n]+`|/[a-z]+", "", "\n".join(filter(None, texts)))
    return set(re.findall(r"[A-Za-z]{2,}", prose))


async def test_no_english_bypasses_the_translator(club, speaker, monkeypatch):
    monkeypatch.setattr(translator("de"), "_catalogue", Cyrillic())
    north, east = people = [speaker("de", manager(club, "North")), speaker("de")]
    seen = set()

    def read():
        seen.update(*map(latin_words, [*club.public()[-2:], *north.private()[-2:]]))

    async def visit(screen, *actions):
        read()
        for action in actions:
            await north.press(next(part for part in parts_of(screen) if action_of(part) == action), screen)
            screen = north.last
            read()

    for game, options in SHORT_GAMES.items():
        await club.lobby(game, people, computers=int(game == "rikiki"), **options)
        await visit(north.table, "rules")
        await visit(north.table, "lesson")
        await visit(north.table, "more")
        await visit(north.table, "start")
        await club.wait(100)
        await north.slash("pause")
        await visit(north.table, "more")
        await east.slash("resume")
        await club.play(people, until=read)
        await visit(north.table, "scores", "whole_sheet")
    seed(club, "2025-12-30", north, east, language="de")
    await club.restart(downtime=7 * DAY)
    for command, *actions in PATHS:
        await north.slash(command)
        await visit(north.last, *actions)

    months = {
        month.rstrip(".")
        for width in ("abbreviated", "wide")
        for month in get_month_names(width, locale="de").values()
    }
    expected = {
        "Adut",
        "Raub",
        "Refa",
        "Muss",
        "Rikiki",
        "Ninety",
        "Nine",
        "nine",
        *NAMES,
        *LANGUAGES.values(),
        *months,
    }
    assert seen - expected == set()
    assert {"North", "Raub", "Rikiki"} <= seen
    assert weekly_posts(club)
