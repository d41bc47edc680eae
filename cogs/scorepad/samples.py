"""A score pad's messages, as `adut doctor` tries them."""

import time

from bot.engine.game import Games
from bot.screens.faces import Faces
from bot.screens.pictures.charts import totals_chart
from bot.screens.samples import SAMPLE_ID, SAMPLE_NAMES, Samples
from bot.tables.table import Place, Seat, Setup
from bot.text.language import translator
from cogs.scorepad.model.pad import Pad, enter, expiry
from cogs.scorepad.screens.message import pad_wording, question_message, result_message


def samples(games: Games, place: Place, own_id: int) -> Samples:
    game, t, now = next(iter(games.values())), translator(), time.time()
    names = SAMPLE_NAMES[: game.players[0]]
    seats = tuple(Seat(True, at, name) for at, name in enumerate(names, 1))
    pad = Pad(SAMPLE_ID, place, Setup(game, game.rules_model()), seats, own_id, now, expiry(now))
    words = pad_wording(t, Faces(), pad)
    while question := pad.position.question:
        if not pad.step:
            yield "a score pad's question", question_message(words, pad, question)
        pad = enter(pad, now, own_id, pad.step, str(question.answers[0]))
    chart = totals_chart(t.language, names, pad.position.match.running_totals(), game.lowest_wins)
    yield "a score pad's result with its chart", result_message(words, pad, pad.as_table(now), chart)
