import gc
import weakref

import discord
import pytest


@pytest.mark.parametrize("players", [2, 3, 4])
async def test_people_finish_a_game_of_raub(club, players):
    people = await club.game("raub", players, start=7)
    await club.play(people)
    assert "🏆" in club.table().first_line
    assert all(person.name in club.table().text for person in people)


@pytest.mark.parametrize(("players", "options", "deals"), [(3, {"max_cards": 4}, 4), (4, {}, 13), (7, {}, 7)])
async def test_people_finish_a_game_of_rikiki(club, players, options, deals):
    people = await club.game("rikiki", players, **options)
    await club.play(people)
    assert "🏆" in club.table().first_line
    assert f"{deals} deals" in club.table().text
    assert len(club.public()) == 1, "with no chat, one message serves the whole game"


@pytest.mark.parametrize(("game", "preset"), [("raub", "short"), ("rikiki", "quick")])
async def test_one_person_finishes_a_game_against_computers(club, game, preset):
    people = await club.game(game, 1, computers=2, preset=preset)
    await club.play(people)
    final = club.table()
    assert "Owl 🤖" in final.text
    assert [file.filename for file in final.message.attachments] == ["totals.png"]


async def test_a_move_leaves_the_collector_no_interaction_and_no_button(club):
    def counts():
        kinds = [type(one) for one in gc.get_objects()]
        return kinds.count(discord.Interaction), kinds.count(discord.ui.Button)

    people = await club.game("rikiki", 3, max_cards=3)
    gc.collect()
    gc.disable()
    try:
        await club.play(people, until=lambda: club.services.tables.all()[0].match.deal_number == 3)
        left = counts()
        gc.collect()
        assert left == counts()
    finally:
        gc.enable()


async def test_a_finished_game_is_freed_without_waiting_for_the_collector(club):
    people = await club.game("rikiki", 3, max_cards=1)
    channel = weakref.ref(club.services.displays.in_channel(club.channel.id).channel)
    gc.disable()
    try:
        await club.play(people)
        await club.wait(5)
        assert channel() is None
    finally:
        gc.enable()
