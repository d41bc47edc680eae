"""Has a worker draw a match's whole score sheet."""

from collections.abc import Sequence

from bot.engine.match import Match
from bot.screens.pictures.scores import scores_picture
from bot.screens.scores import whole_sheet
from bot.screens.wording import seat_names
from bot.tables.table import Seat
from bot.text.language import N_, Translator
from bot.text.refusals import Refusal
from bot.workers import Worker


async def draw_sheet(painter: Worker, t: Translator, match: Match, seats: Sequence[Seat]) -> bytes:
    sheet = whole_sheet(t, match.game, match.results, match.game.starting_total(match.rules))
    png = await painter.try_run(scores_picture, t.language, seat_names(t, seats), sheet)
    if png is None:
        raise Refusal(N_("The picture could not be drawn. Try again in a moment."))
    return png
