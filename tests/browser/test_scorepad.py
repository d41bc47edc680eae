"""A score pad fits a phone, in every game and language."""

from collections import defaultdict
from dataclasses import replace

from bot.games.registry import GAMES
from bot.screens.pictures.charts import totals_chart
from bot.screens.wording import Wording
from bot.text.language import LANGUAGES, translator
from cogs.calls.screens import own_setting
from cogs.history.model import Bookmark
from cogs.history.screens import real_game_page
from cogs.scorepad.model.pad import UNFINISHED_A_PERSON
from cogs.scorepad.screens.own_pads import among_my_games, own_pads
from cogs.table.screens.my_games import my_games
from tests.browser.measuring import MOST_HEIGHT, estimate, too_tall
from tests.browser.test_heights import NAMES
from tests.screens.test_limits import check
from tests.support.pads import entered, layouts_of, new_pad, random_pads, several


async def test_the_tallest_pads_fit_a_phone(studio):
    kinds = defaultdict(list)
    for game in GAMES.values():
        for players in {game.players[0], 4, game.players[-1]}:
            for pad in random_pads(new_pad(game.name, NAMES[:players]), 120):
                for t in map(translator, LANGUAGES):
                    message, scores = layouts_of(Wording(t, studio.services.faces, "french", pad.seats), pad)
                    kinds[game.name, players, t.language, False].append(message)
                    kinds[game.name, players, t.language, True].append(scores)
    tallest = [(max(layouts, key=estimate), MOST_HEIGHT, key[-1]) for key, layouts in kinds.items()]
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
    # It shows four outcomes above all that is said of waiting Refas.
    crowded = entered(new_pad("raub", NAMES[:4]), "refa", "refa", "refa", "raub", 0, 0, 3)
    for t in map(translator, LANGUAGES):
        message, _ = layouts_of(Wording(t, studio.services.faces, "french", crowded.seats), crowded)
        tallest.append((message, MOST_HEIGHT, False))
    pads = several(new_pad("rikiki", NAMES), UNFINISHED_A_PERSON)
    lists = [
        (own_pads(t, pads, pads[0].place.channel_id), MOST_HEIGHT, True) for t in map(translator, LANGUAGES)
    ]
    assert await too_tall(studio, tallest + lists) == {}


async def test_a_pad_fits_a_phone_in_the_history_and_in_games(studio):
    *_, full = random_pads(new_pad("rikiki", NAMES, series="up_down"), 400)
    longest = entered(new_pad("raub", NAMES[:4], start=5), *["refa"] * 40, "raub", *["fold"] * 3)
    waiting = replace(full, confirmed=frozenset({0}), place=full.place._replace(channel_id=studio.channel.id))
    pages = []
    for t in map(translator, LANGUAGES):
        for pad in (full, longest):
            table = pad.as_table(0)
            voided = replace(table, result=replace(table.result, is_void=True))
            pages.append(real_game_page(Wording.at(voided, t, studio.services.faces), voided, Bookmark(1)))
        openings = [among_my_games(t, pad, 1, studio.channel.id) for pad in several(waiting, 4)]
        pages.append(my_games(t, GAMES, 1, [], openings, [own_setting(t, False, True, "me")], 0))
    for page in pages:
        check(page)
    assert await too_tall(studio, [(page, MOST_HEIGHT, True) for page in pages]) == {}
