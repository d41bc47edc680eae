"""A score pad fits a phone, in every game and language."""

from collections import defaultdict

from bot.games.registry import GAMES
from bot.screens.wording import Wording
from bot.text.language import LANGUAGES, translator
from cogs.scorepad.model.pad import UNFINISHED_A_PERSON
from cogs.scorepad.screens.own_pads import own_pads
from tests.browser.measuring import MOST_HEIGHT, estimate, too_tall
from tests.browser.test_heights import NAMES
from tests.support.pads import layouts_of, new_pad, random_pads, several


async def test_the_tallest_pads_fit_a_phone(studio):
    kinds = defaultdict(list)
    for game in GAMES.values():
        for players in {game.players[0], 4, game.players[-1]}:
            for pad in random_pads(new_pad(game.name, NAMES[:players]), 120):
                for t in map(translator, LANGUAGES):
                    message, _ = layouts_of(Wording(t, studio.services.faces, "french", pad.seats), pad)
                    kinds[game.name, players, t.language].append(message)
    tallest = [(max(layouts, key=estimate), MOST_HEIGHT, False) for layouts in kinds.values()]
    pads = several(new_pad("rikiki", NAMES), UNFINISHED_A_PERSON)
    lists = [
        (own_pads(t, pads, pads[0].place.channel_id), MOST_HEIGHT, True) for t in map(translator, LANGUAGES)
    ]
    assert await too_tall(studio, tallest + lists) == {}
