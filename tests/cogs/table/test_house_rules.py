import pytest

from bot.engine.computer import Level
from bot.games.raub.rules import RaubRules
from bot.games.registry import GAMES
from bot.screens.house_rules import rule_label
from bot.text.language import translator
from tests.support.phases import reach, say, stored


@pytest.mark.parametrize("game", GAMES)
async def test_every_usual_value_of_every_rule_can_be_set_without_typing(club, game):
    (host,) = await club.lobby(GAMES[game].command.name, 1)
    await host.tap("House rules")
    model = GAMES[game].rules_model
    for key, choices in model.choices().items():
        # The menu offers only changes, so the value that stands comes last.
        for value in sorted(choices.usual or choices.labels, key=lambda one: one == getattr(model(), key)):
            await host.choose(rule_label(translator(), model, key, value))
            assert getattr(stored(club).setup.rules, key) == value
            await club.wait(0.2)


async def test_the_lobby_shows_only_what_differs_from_tradition(club):
    (host,) = await club.lobby("rikiki", 1)
    assert "bids" not in club.table().text
    await host.tap("House rules")
    assert host.last.labels[:4] == ["✓ Traditional", "Quick", "Up and down", "Oh Hell"]
    await host.tap("Oh Hell", host.last)
    for words in ("Oh Hell", "someone must miss", "Trumping is optional", "tricks pay"):
        assert words in club.table().text
    assert "playing cards" not in club.table().text


async def test_only_the_host_changes_rules_and_only_before_the_start(club):
    north, east = await club.lobby("raub", 2)
    await east.tap("House rules")
    assert east.last.enabled("set_rule") == []
    await north.tap("House rules")
    menu = north.last
    await north.tap("Start")
    await north.tap("Short", menu)
    assert "already started" in north.last.text
    assert stored(club).setup.rules.start == 21


async def test_the_rules_can_be_read_after_the_start(club):
    north, _ = await club.game("raub", 2, start=11)
    for reader in (north, club.person()):
        await reader.tap("More")
        await reader.tap("House rules", reader.last)
        for words in ("**Start on 11 points**", "Bold rules differ", "fixed once the game has started"):
            assert words in reader.last.text
        assert (reader.last.doing("set_rule"), reader.last.selects) == ([], [])


async def test_options_build_on_a_preset(club):
    await club.lobby("rikiki", 1, preset="quick", series="up_down")
    assert stored(club).setup.rules.differences() == {"max_cards": 5, "series": "up_down"}


async def test_the_lobby_says_why_a_game_is_not_ranked(club):
    await club.lobby("raub", 1, start=10)
    assert "only with two people or more" in club.table().text
    await club.person().tap("Join")
    assert "too short to count" in club.table().text


async def test_the_hook_disables_the_barred_bid_and_explains_it(club):
    people = await club.game("rikiki", 3, bidding="hook", series="down", max_cards=3)
    for _ in range(2):
        await say(club.on_turn(people), "bid 1")
    panel = club.on_turn(people).panel
    assert [bid["label"] for bid in panel.enabled("move")] == ["0", "2", "3"]
    assert "1" in panel.labels
    assert "You may not bid 1: the bids would add up to the tricks." in panel.text


async def test_the_hungarian_pack_shows_its_own_suits_everywhere(club):
    people = await club.game("rikiki", 4, pack="hungarian", series="down")
    await reach(club, people, "play")
    for _ in range(5):
        await club.on_turn(people).move()
    await people[0].slash("rules")
    await people[0].choose("2. The cards")
    seen = repr([club.table(), people[0].last, *(person.panel for person in people)])
    assert all(sign in seen for sign in ("🌰", "🔔", "🍃", "O🍃", "U🍃", "VIII🍃"))
    assert not any(sign in seen for sign in "♣♦♠")
    await people[0].choose("7. House rules")
    assert "Hungarian pack" in people[0].last.text


async def test_the_lobby_chooses_the_computers_level_and_strong_ones_finish_a_game(club):
    (host,) = await club.lobby("rikiki", 1, computers=2, max_cards=2)
    await host.tap("More")
    await host.choose("Strong computers")
    assert stored(club).setup.level is Level.STRONG
    await host.tap("Start")
    await club.play([host])
    assert club.table().is_final


async def test_a_preset_changes_only_the_rules_that_it_is_about(club):
    (host,) = await club.lobby("raub", 1, pack="hungarian")
    await host.tap("House rules")
    await host.choose(RaubRules.choices()["must_beat"].labels[True])
    await host.tap("Short", host.last)
    assert stored(club).setup.rules.differences() == {"pack": "hungarian", "must_beat": True, "start": 11}
