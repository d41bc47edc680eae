"""The daily's own screens and Review fit a phone, in every game and language."""

from datetime import UTC
from itertools import product

from bot.engine.forecast import Forecast, Reason
from bot.engine.review import Decision, Mistake, Review
from bot.games.registry import GAMES
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.store.rankings import ROWS_A_PAGE, Ranking, Row
from bot.tables.table import COMPUTER, Seat
from bot.text.language import LANGUAGES, translator
from cogs.coach.screens import ReviewTaps, review_page
from cogs.daily.model.boards import DailyBoard, Day, Field
from cogs.daily.screens.boards import board
from cogs.daily.screens.panel import daily_panel, ended_deal
from cogs.daily.screens.result import result_screen
from cogs.daily.screens.welcome import welcome
from cogs.daily.service.playing import DailyResult
from tests.browser.measuring import MOST_HEIGHT, estimate, too_tall
from tests.browser.test_heights import NAMES, positions
from tests.cogs.daily.test_deals import daily_of, walk

ROWS = [Row(place, place, f"{place} Maximiliana Margarethe", 123, 7, 0) for place in range(1, 31)]
RANKING = Ranking(ROWS[:ROWS_A_PAGE], ROWS[-1:], len(ROWS))


async def test_the_dailys_screens_fit_a_phone(studio):
    layouts = [welcome(translator(language), GAMES) for language in LANGUAGES]
    for game in GAMES.values():
        *steps, attempt = walk(daily_of(game), seed=1)
        today, others = (
            Day(attempt.daily.day + 739_000, UTC),
            [one for one in GAMES.values() if one is not game],
        )
        field, par = Field(RANKING, [-10.5] * len(attempt.scores)), tuple(one + 9 for one in attempt.scores)
        result = DailyResult(attempt, par, 12, field, today, others)
        for t in map(translator, LANGUAGES):
            seats = [Seat(True, 1, NAMES[0]), *[COMPUTER] * (attempt.match.players - 1)]
            words = Wording(t, studio.services.faces, "french", seats)
            panels = [
                daily_panel(words, step, step.view.hand[:picks]) for step, picks in product(steps, (0, 3))
            ]
            layouts += [
                *sorted(panels, key=estimate)[-2:],
                result_screen(t, result, ended_deal(words, attempt, len(attempt.log) - 1)),
                result_screen(t, result),
                board(t, GAMES, DailyBoard(game, today, True, 0, RANKING)),
            ]
    assert await too_tall(studio, [(layout, MOST_HEIGHT, True) for layout in layouts]) == {}


async def test_a_review_fits_a_phone(studio, seeded):
    taps, kinds = ReviewTaps(Tap("review_turn", 1), Tap("deal_show", 1)), {}
    for game in GAMES.values():
        for table in positions(game):
            view = table.match.view(table.match.to_move()[0])
            if len(view.legal) < 2:
                continue
            made, *_, better = view.legal
            scores = (0,) * view.players
            reason = Reason(Forecast(better, (1,), scores, 0.55), Forecast(made, (1,), scores, 0.45))
            review = Review([Mistake(Decision(view, made), better, 12, reason)] * 3, 200, 250)
            for language, page in product(LANGUAGES, ("", "tricks")):
                words = Wording.at(table, translator(language), studio.services.faces)
                layout = review_page(words, game, taps, review, Tap("review", choice=page))
                kinds.setdefault((game.name, language, page), []).append(layout)
    tallest = [one for layouts in kinds.values() for one in sorted(layouts, key=estimate)[-2:]]
    assert await too_tall(studio, [(layout, MOST_HEIGHT, True) for layout in tallest]) == {}
