"""The guided deals. What holds for every listed game comes first."""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.engine.lesson import LEARNER
from bot.games.registry import GAMES
from bot.screens.taps import Tap
from tests.support.lessons import buttons_asked_for, guided_deal
from tests.support.screens import action_of

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
# At 200 words a minute and two seconds a tap, this is under two minutes.
MOST_WORDS, MOST_TAPS = 250, 20


async def do_as_told(person, read, game, step):
    """Returns the number of taps."""
    assert step.move or "Continue" in read().labels
    return len([await person.press(button, read()) for button in buttons_asked_for(read, game, step)])


async def begin(club, name, steps=0):
    north, game = club.person(), GAMES[name]
    await north.slash("rules", game=name)
    await north.tap("Try a deal", north.last)
    for step in guided_deal(game).steps[:steps]:
        await do_as_told(north, lambda: north.last, game, step)
    return north


def stored(club):
    with closing(sqlite3.connect(club.settings.database)) as database:
        return list(database.iterdump())


@every_game
def test_the_script_is_a_whole_legal_deal_with_an_answer_to_every_other_move(game):
    deal = guided_deal(game)
    cards = " ".join([*deal.hands, deal.stock]).split()
    assert len(set(cards) & set(game.pack(deal.rules, len(deal.hands)))) == len(cards)
    if "pack" in game.rules_model.choices():
        assert set(cards) <= set(game.pack(deal.rules.changed({"pack": "hungarian"}), len(deal.hands)))
    for number, step in enumerate(deal.steps):
        match = deal.position(game, number)
        assert bool(match.results) == (step is deal.steps[-1])
        assert bool(step.otherwise) == (bool(step.move) and len(match.legal(LEARNER)) > 1), step
        assert len(re.findall(r"[.!?](?: |$)", step.says)) == 1, step.says
    assert sum(len(step.says.split()) for step in deal.steps) <= MOST_WORDS


@every_game
async def test_a_lesson_is_played_through_in_a_dm_across_a_restart_and_stores_nothing(club, game):
    north, (*steps, last) = club.person(), guided_deal(game).steps
    await north.user.slash("help")
    await north.tap(f"Learn {game.title}", north.dms()[-1])
    await club.restart()
    before, taps = stored(club), 0
    for step in steps:
        assert step.says in north.dms()[-1].text
        taps += await do_as_told(north, lambda: north.dms()[-1], game, step)
    assert last.says in north.dms()[-1].text
    assert taps <= MOST_TAPS
    assert (len(north.dms()), stored(club)) == (2, before)


async def test_the_greeting_starts_a_private_lesson_whose_end_opens_a_table(club):
    def add_the_bot():
        club.guild = club.env.create_guild("New")
        club.channel = club.guild.create_text_channel("general")

    await club.restart(meanwhile=add_the_bot)
    north, game = club.person(), GAMES["raub"]
    greeting = next(screen for screen in club.public() if "Hello!" in screen.text)
    await north.tap("Learn Raub", greeting)
    assert [screen.text for screen in club.public()] == [greeting.text]
    for step in guided_deal(game).steps[:-1]:
        await do_as_told(north, lambda: north.last, game, step)
    assert "3 points off" in north.last.text
    await north.tap("Play Raub", north.last)
    assert "Start" in club.table().labels


async def test_a_wrong_card_is_explained_by_the_rules_or_by_the_lesson_and_changes_nothing(club):
    north = await begin(club, "rikiki", steps=2)
    await north.tap("A♥", north.last)
    assert re.search("⚠️ You must .* spades", north.last.text)
    await north.tap("J♠\ufe0e", north.last)
    assert "one too many" in north.last.text
    assert "Step 3 of" in north.last.text
    await north.tap("7♠\ufe0e", north.last)
    assert "Step 4 of" in north.last.text
    assert "⚠️" not in north.last.text


async def test_a_wrong_exchange_keeps_its_picks_to_be_mended(club):
    north = await begin(club, "raub", steps=2)
    for label in ("A♥", "8♦", "Exchange"):
        await north.tap(label, north.last)
    assert "Pick just the low two" in north.last.text
    for label in ("✓A♥\ufe0e", "7♣\ufe0e", "Exchange"):
        await north.tap(label, north.last)
    assert "Step 4 of" in north.last.text


async def test_a_lesson_keeps_the_pack_of_its_table_and_leaves_the_table_alone(club):
    (north,) = await club.lobby("rikiki", 1, pack="hungarian")
    table = club.services.tables.in_channel(club.channel.id)
    await north.slash("rules")
    await north.tap("Try a deal", north.last)
    await north.tap("Continue", north.last)
    assert "VII🍃" in north.last.text
    assert club.services.tables.in_channel(club.channel.id) is table
    assert {action_of(button) for button in north.last.buttons} == {"learn_move"}


@pytest.mark.parametrize(
    "tap",
    [
        Tap("learn", choice="chess"),
        Tap("learn_step", 0, 99, "raub french"),
        Tap("learn_step", 0, 1, "raub swiss"),
        Tap("learn_move", 0, 1, "raub french dance"),
        Tap("learn_pick", 0, 2, "raub french"),
    ],
    ids=str,
)
async def test_a_button_of_a_lesson_that_has_changed_says_so(club, backstage, tap):
    north = await begin(club, "raub")
    backstage.tap(north, {"custom_id": str(tap)}, north.last)
    await club.env.settle()
    assert north.last.text == "That button no longer works."
