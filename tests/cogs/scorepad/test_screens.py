"""At its worst, each of a pad's messages fits Discord's limits and a phone's width, in every language."""

import pytest

from bot.games.registry import GAMES
from bot.screens.wording import Wording
from bot.tables.table import Place
from bot.text.language import LANGUAGES, translator
from cogs.scorepad.model.pad import UNFINISHED_A_PERSON
from cogs.scorepad.samples import samples
from cogs.scorepad.screens.own_pads import discarding, own_pads
from tests.screens.test_limits import FACES, NAMES, check
from tests.support.pads import layouts_of, new_pad, random_pads, several


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_message_fits(game):
    for players in (game.players[0], game.players[-1]):
        states = list(random_pads(new_pad(game.name, NAMES[:players]), 120))
        for t in map(translator, LANGUAGES):
            for pad in states:
                for layout in layouts_of(Wording(t, FACES, "french", pad.seats), pad):
                    check(layout)
            check(own_pads(t, several(states[0], UNFINISHED_A_PERSON), states[0].place.channel_id))
            check(discarding(t, states[0]))


def test_the_doctor_has_a_question_and_a_result_to_try():
    (_, question), (_, result) = samples(GAMES, Place(1, 2), 3)
    check(question)
    check(result)
    assert ("pad_enter" in question.fingerprint(), "pad_confirm" in result.fingerprint()) == (True, True)
    assert result.files
