"""/rules and /help, as a newcomer reads them."""

import re

import pytest

from bot.games.registry import GAMES
from bot.screens.faces import Faces
from bot.screens.game import panel_of
from bot.screens.wording import Wording
from bot.text.language import translator
from cogs.learning.screens.rules import rules_pages
from tests.support.screens import action_of


def reading(name, **changes):
    rules = GAMES[name].rules_model(**changes)
    pages = rules_pages(Wording(translator("en"), Faces(), rules.shown_pack), GAMES[name], rules)
    told = [page for page in pages if page.title != "House rules"]
    return "\n".join(filter(None, [paragraph for page in told for paragraph in page.paragraphs]))


async def test_the_rules_are_read_page_by_page_in_one_private_message(club):
    north = club.person()
    await north.slash("rules")
    read = north.last.text
    while "Read on" in north.last.labels:
        await north.tap("Read on", north.last)
        read += north.last.text
    for fact in (
        "In a **trick**",
        "takes a point off",
        "costs nothing",
        "If all fold",
        "**Muss**",
        "**Refa**",
    ):
        assert fact in read
    await north.choose("1. The goal")
    await north.tap("Rikiki", north.last)
    await north.choose("5. The bids")
    assert "forehead" in north.last.text
    assert (len(north.private()), club.public()) == (1, [])


def test_raubs_rules_say_stay_in_as_its_table_does():
    told = reading("raub", last_must_follow=True)
    assert "**stay in**" in told
    assert not re.search(r"follow(?! suit)", told, re.IGNORECASE)


@pytest.mark.parametrize(
    ("name", "changes", "said", "unsaid"),
    [
        ("raub", {"start": 11}, "start on 11", "21"),
        ("raub", {"rob": "ace_king"}, "an ace or a king, the dealer may rob", "Any other first card"),
        ("raub", {"last_must_follow": True}, "last one asked must stay in", "If all fold"),
        ("raub", {"must_beat": True}, "must beat", "never have to beat"),
        ("raub", {"pack": "hungarian"}, "**O** the over and **U** the under", "queen"),
        ("rikiki", {"must_trump": False}, "Without it, play any card", "must play a trump"),
        ("rikiki", {"series": "down"}, "shrink by one", "forehead"),
        ("rikiki", {"series": "down", "forehead": "always"}, "Every one-card deal", "The first deal"),
        ("rikiki", {"pack": "hungarian"}, "at most 10", "at most 15"),
        ("rikiki", {"top_hand_trump": False}, "Only the longest deal has no trumps", "If no card is left"),
        ("rikiki", {"bidding": "hook"}, "may not make the bids add up", "secret"),
        ("rikiki", {"scoring": "oh_hell"}, "Bid 2, take 3: **+3 points**", "loses 2"),
    ],
)
def test_a_house_rule_replaces_what_it_makes_untrue(name, changes, said, unsaid):
    assert said in reading(name, **changes)
    assert unsaid in reading(name)
    assert unsaid not in reading(name, **changes)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_house_rule_goes_untold(game):
    for key, choices in game.rules_model.choices().items():
        told = {reading(game.name, **{key: value}) for value in choices.labels}
        # No limit on Rikiki's top hand comes to the same as the highest limit.
        assert len(told) == len(choices.labels) - (None in choices.labels), key


async def test_how_to_play_tells_the_rules_of_its_own_table(club):
    (north,) = await club.lobby("raub", 1, start=7)
    await north.tap("How to play")
    assert "All start on 7" in north.last.text
    await north.choose("8. House rules")
    assert "Start on 7 points" in north.last.text


async def test_a_page_that_went_with_its_table_gives_the_first(club):
    (north,) = await club.lobby("raub", 1, start=7)
    await north.slash("rules")
    page = north.last
    await north.tap("Leave")
    await north.choose("8. House rules", page)
    assert "All start on 21" in north.private()[0].text


async def test_help_lists_just_the_commands_that_work_where_it_is_asked(club):
    north = club.person()
    await north.slash("help")
    await north.tap("All commands", north.last)
    await north.user.slash("help")
    await north.tap("All commands", north.dms()[-1])
    commands = club.services.tree.get_commands()
    in_server, in_dm = (set(re.findall(r"\*\*/([\w-]+)", one.text)) for one in (north.last, north.dms()[-1]))
    assert in_server == {command.name for command in commands}
    assert in_dm == {command.name for command in commands if not command.guild_only} != in_server
    assert club.public() == []


async def test_help_says_what_the_games_are_and_leads_to_a_table_and_the_daily(club):
    north = club.person()
    await north.slash("help")
    first = north.last
    for game in GAMES.values():
        assert panel_of(game).blurb(translator()) in first.text
    assert "Start with Rikiki" in first.text
    await north.tap("Daily", first)
    assert any(action_of(button).startswith("daily") for button in north.last.buttons)
    assert north.last.id != first.id
    await north.tap("Play", first)
    await north.tap("Ninety-Nine", north.last)
    assert club.table().first_line == "### Ninety-Nine"
