"""A score pad fits a phone, in every game and language."""

from collections import defaultdict
from dataclasses import replace

from bot.games.registry import GAMES
from bot.screens.pictures.charts import totals_chart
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
    for t in map(translator, LANGUAGES):
        *_, full = random_pads(new_pad("rikiki", NAMES), 200)
        chart = totals_chart(t.language, NAMES, full.position.match.running_totals(), False)
        for pad in (
            full,
            replace(full, confirmed=frozenset(range(4))),
            replace(full, counted=full.as_table(0)),
        ):
            message, _ = layouts_of(Wording(t, studio.services.faces, "french", pad.seats), pad, chart)
            tallest.append((message, MOST_HEIGHT, False))
    pads = several(new_pad("rikiki", NAMES), UNFINISHED_A_PERSON)
    lists = [
        (own_pads(t, pads, pads[0].place.channel_id), MOST_HEIGHT, True) for t in map(translator, LANGUAGES)
    ]
    assert await too_tall(studio, tallest + lists) == {}
