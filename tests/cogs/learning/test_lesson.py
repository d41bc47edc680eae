"""The lessons. What holds for every listed game comes first."""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.engine.lesson import LEARNER, PLAYERS
from bot.games.registry import GAMES
from bot.screens.taps import Tap
from cogs.learning.screens.lesson import EDITION
from tests.support.lessons import buttons_asked_for, guided_game
from tests.support.screens import action_of

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
WORDS_A_SECOND, SECONDS_A_TAP, MOST_SECONDS = 200 / 60, 2, 200
# Raub's lesson only tells of the dealer's rare choice between a third card and a Refa.
ONLY_TOLD = {"turn", "refa"}


async def do_as_told(person, read, game, step):
    """Returns the number of taps."""
    assert step.move or "Continue" in read().labels
    return len([await person.press(button, read()) for button in buttons_asked_for(read, game, step)])


async def begin(club, name, steps=0):
    north, game = club.person(), GAMES[name]
    await north.slash("rules", game=name)
    await north.tap("Take the lesson", north.last)
    for step in guided_game(game).steps[:steps]:
        await do_as_told(north, lambda: north.last, game, step)
    return north


def stored(club):
    with closing(sqlite3.connect(club.settings.database)) as database:
        return list(database.iterdump())


@every_game
def test_the_script_is_of_whole_legal_deals_with_an_answer_to_every_other_move(game):
    script = guided_game(game)
    rules = script.rules.changed({"pack": "hungarian"} if "pack" in game.rules_model.choices() else {})
    for number, step in enumerate(script.steps):
        match = script.position(game, number)
        assert bool(step.otherwise) == (bool(step.move) and len(match.legal(LEARNER)) > 1), step
        if step.deals:
            assert number == 0 or script.position(game, number - 1).awaits_deal
            size = game.hand_size(script.rules, PLAYERS, match.deal_number)
            assert [len(hand.split()) for hand in step.deals.hands] == [size] * PLAYERS
            cards = " ".join([*step.deals.hands, step.deals.stock]).split()
            assert len(set(cards) & set(game.pack(rules, PLAYERS))) == len(cards)
    assert len(match.results) == match.deal_number <= 3


@every_game
def test_the_learner_meets_each_kind_of_decision(game):
    script = guided_game(game)
    asked = [script.position(game, number) for number, step in enumerate(script.steps) if step.move]
    assert {move.verb for match in asked for move in match.legal(LEARNER)} == game.verbs.keys() - ONLY_TOLD


@pytest.mark.parametrize(
    ("name", "scores", "winners"),
    [
        ("raub", [(-3, -1, 0), (-4, 2, 0), (-1, 0, -3)], (LEARNER,)),
        ("rikiki", [(10, 12, 10), (14, -2, 10), (12, -2, -2)], (LEARNER,)),
        ("ninety_nine", [(23, 26, 0), (62, 7, 0)], ()),
    ],
)
def test_the_deals_come_out_as_the_teacher_says(name, scores, winners):
    script = guided_game(GAMES[name])
    match = script.position(GAMES[name], len(script.steps) - 1)
    assert ([result.scores for result in match.results], match.winners) == (scores, winners)


@every_game
async def test_a_lesson_is_played_through_in_a_dm_across_a_restart_and_stores_nothing(club, game):
    north, (*steps, last) = club.person(), guided_game(game).steps
    await north.user.slash("help")
    await north.tap("Learn", north.dms()[-1])
    await north.tap(game.title, north.dms()[-1])
    await club.restart()
    before, taps = stored(club), 0
    for step in steps:
        assert step.says in north.dms()[-1].text
        taps += await do_as_told(north, lambda: north.dms()[-1], game, step)
    assert last.says in north.dms()[-1].text
    words = sum(len(step.says.split()) for step in (*steps, last))
    assert words / WORDS_A_SECOND + taps * SECONDS_A_TAP <= MOST_SECONDS
    assert (len(north.dms()), stored(club)) == (3, before)


async def test_the_greeting_starts_a_private_lesson_whose_end_opens_a_table(club):
    def add_the_bot():
        club.guild = club.env.create_guild("New")
        club.channel = club.guild.create_text_channel("general")

    await club.restart(meanwhile=add_the_bot)
    north, game = club.person(), GAMES["raub"]
    greeting = next(screen for screen in club.public() if "Hello!" in screen.text)
    await north.tap("Learn", greeting)
    await north.tap("Raub", north.last)
    assert [screen.text for screen in club.public()] == [greeting.text]
    for step in guided_game(game).steps[:-1]:
        await do_as_told(north, lambda: north.last, game, step)
    assert "**Muss**" in north.last.text
    await north.tap("Play Raub", north.last)
    assert "Start" in club.table().labels


async def test_a_wrong_card_is_explained_by_the_rules_or_by_the_lesson_and_changes_nothing(club):
    north = await begin(club, "rikiki", steps=7)
    await north.tap("A♥", north.last)
    assert re.search("⚠️ You must .* spades", north.last.text)
    await north.tap("J♠\ufe0e", north.last)
    assert "one too many" in north.last.text
    assert "Step 8 of" in north.last.text
    await north.tap("7♠\ufe0e", north.last)
    assert "Step 9 of" in north.last.text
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
    await north.tap("Take the lesson", north.last)
    await north.tap("Continue", north.last)
    assert "VIII" in north.last.text
    assert club.services.tables.in_channel(club.channel.id) is table
    assert {action_of(button) for button in north.last.buttons} == {"learn_move"}


@pytest.mark.parametrize(
    "tap",
    [
        Tap("learn", choice="chess"),
        Tap("learn_step", EDITION, 99, "raub french"),
        Tap("learn_step", EDITION, 1, "raub swiss"),
        Tap("learn_move", EDITION, 1, "raub french dance"),
        Tap("learn_pick", EDITION, 2, "raub french"),
    ],
    ids=str,
)
async def test_a_button_of_a_lesson_that_has_changed_says_so(club, backstage, tap):
    north = await begin(club, "raub")
    backstage.tap(north, {"custom_id": str(tap)}, north.last)
    await club.env.settle()
    assert north.last.text == "That button no longer works."


@pytest.mark.parametrize(
    "custom_id",
    [
        "1:learn_step:0:5:raub french",
        "1:learn_pick:0:2:raub french 7C",
        "1:learn_move:0:4:raub french play AH",
    ],
)
async def test_a_button_from_the_lessons_of_1_1_0_starts_the_lesson_afresh(club, backstage, custom_id):
    north = await begin(club, "raub", steps=1)
    lesson = north.last
    backstage.tap(north, {"custom_id": custom_id}, lesson)
    await club.env.settle()
    assert north.last.id == lesson.id
    assert "Step 1 of" in north.last.text
    assert "⚠️" not in north.last.text
