"""The league's screens fit a phone at their fullest, in every language."""

from dataclasses import replace
from datetime import UTC
from itertools import product

from bot.calendar import Month, Week
from bot.engine.game import Tally
from bot.games.registry import GAMES
from bot.hooks import StatsSection
from bot.screens.deal_sheet import deal_sheet
from bot.screens.game import results_of
from bot.screens.layout import button, small
from bot.screens.pictures.deal import deal_picture
from bot.screens.pictures.podium import podium
from bot.screens.rankings import Winners, half_points, own_standing
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.store.rankings import ROWS_A_PAGE, Ranking, Row
from bot.tables.results import Placing
from bot.text.language import LANGUAGES, translator
from cogs.daily.screens.boards import week_points_key
from cogs.history.model import Bookmark, Entry, GameList
from cogs.history.screens import deal_page, game_list, part_to_draw
from cogs.history.store import GAMES_A_PAGE
from cogs.league.model.boards import Career, Crown, Leaderboard, Rivalry
from cogs.league.model.periods import periods_at
from cogs.league.screens.leaderboard import leaderboard
from cogs.league.screens.stats import StatsPages, stats
from cogs.league.screens.voiding import confirmation
from cogs.weekly.model import GameWeek, Keenest, WeekReport
from cogs.weekly.screens.post import podium_words, weekly_post
from cogs.weekly.screens.standing import own_week
from tests.browser.measuring import MOST_HEIGHT, too_tall
from tests.screens.test_limits import check
from tests.support.league import moment
from tests.support.tables import new_lobby, random_play, started

NAMES = [f"{name} Wolkenstein" for name in ("Maximilian", "Aleksandra", "Konstantin", "Margarethe") * 3]
NOW = moment("2026-10-07")
WEEK, MONTH = Week.at(NOW).plus(-1), Month.at(NOW).plus(-1)


def ranking(score, places=range(1, 100), names=NAMES):
    rows = [
        Row(place, at, names[at], score, 4, 12) for at, place in zip(range(ROWS_A_PAGE), places, strict=False)
    ]
    return Ranking(rows, [Row(25, 99, names[0], score, 4, 12)], 30)


def posts(t):
    png = podium(*podium_words(t, WEEK, GameWeek(GAMES["raub"], ranking(2), ranking(2), {})))
    short = [name[:5] for name in NAMES]
    for names, tied, months, more in [
        (short, 1, 0, 0),
        (short, 1, 0, 3),
        (short, 1, 0, 4),
        (short, 1, 1, 0),
        (short, 1, 1, 4),
        (NAMES, 1, 0, 0),
        (NAMES, 1, 0, 3),
        (NAMES, 2, 1, 4),
        (NAMES, 3, 1, 4),
        (NAMES, 8, 2, 10),
    ]:
        board = ranking(12.5, [1] * tied + [*range(tied + 1, 9)], names)
        played = [GameWeek(game, board, board, {0: 9}) for game in GAMES.values()]
        crowns = [
            Crown(MONTH.plus(-back), game, 9, names[:tied])
            for back in range(months)
            for game in GAMES.values()
        ]
        report = WeekReport(WEEK, 100, [], t.language, played, Keenest(names[0], 20), crowns)
        others = [Winners(f"{t('Daily')} Ninety-Nine", names[:tied])] * more
        yield weekly_post(t, report, png if report.pictured else None, others)


def private_screens(t):
    periods, daily = periods_at(NOW, UTC), [button(t("Daily"), Tap("daily"))]
    game, week = GAMES["ninety_nine"], ranking(12.5)
    for span, ranked in ((WEEK, week), (None, ranking(1555)), (WEEK, Ranking([], [], 0))):
        board = Leaderboard(game, span, 1, ranked, week, None, None, True, False)
        yield leaderboard(t, GAMES, board, None, periods, daily)

    more = [own_standing(t, f"{t('Daily')} Ninety-Nine", 12, 30, half_points(t, 12.5))] * 5
    more.append(small(week_points_key(t)))
    yield own_week(t, GAMES, WEEK, [GameWeek(one, week, week, {}) for one in GAMES.values()], more)

    keys = {"rikiki": [f"exact/{size}" for size in range(1, 16)]}
    careers = []
    for name, one in GAMES.items():
        tallies = dict.fromkeys(keys.get(name) or results_of(one).tally_lines, Tally(120, 240))
        record, ratings = (200, 100, 4, 0, 100, 50, 10, 12), [1500, 1555]
        careers.append(Career(one, *record, ratings, tallies, Rivalry(10, 10, 10), [MONTH] * 3, False))
    sections = [StatsSection(key, t("Daily"), []) for key in "ab"]
    for name in GAMES:
        yield stats(t, GAMES, StatsPages(1, NAMES[0], careers, sections), name)

    for placing, people in ((Placing(True, -120, 4, True), 3), (Placing(True, 120, 3, False), 6)):
        entries = [
            Entry(at, game, NOW, True, False, False, placing, NAMES[:people], 0) for at in range(GAMES_A_PAGE)
        ]
        yield game_list(t, GameList(Bookmark(1), NAMES[0], entries, Bookmark(1, 9), Bookmark(1, 2)))
        # Nobody quits a game with real cards.
        real = [one._replace(placing=placing._replace(quit=False), has_real_cards=True) for one in entries]
        yield game_list(t, GameList(Bookmark(1), NAMES[0], real, Bookmark(1, 9), Bookmark(1, 2)))


def finished_games(faces):
    for game in GAMES.values():
        *_, table = random_play(started(new_lobby(game.name, NAMES[: game.players[-1]])))
        yield from deal_pages(faces, table, LANGUAGES)
        for t in map(translator, LANGUAGES):
            yield confirmation(t, table, UTC)


def largest_deals(faces):
    """These are the tallest that are drawn whole, and the tallest hands and tricks."""
    for game, players, rules in (
        ("ninety_nine", 3, {}),
        *(("rikiki", players, {"max_cards": cards}) for players, cards in ((4, 8), (5, 10), (6, 8))),
    ):
        *_, table = random_play(started(new_lobby(game, NAMES[:players], **rules)))
        yield from deal_pages(faces, table, ["de"])


def deal_pages(faces, table, languages):
    match, reader = table.running_match(), table.seats[0].user_id
    deal = max(range(1, match.deal_number + 1), key=lambda at: len(match.log[at - 1].moves))
    voided = replace(table, result=replace(table.result, is_void=True))
    for t, wants_tricks in product(map(translator, languages), (False, True)):
        sheet = deal_sheet(t, match, deal)
        png = deal_picture(t.language, NAMES[: match.players], part_to_draw(sheet, wants_tricks))
        yield deal_page(
            Wording.at(table, t, faces), voided, sheet, png, reader, Bookmark(reader), wants_tricks
        )


async def test_the_leagues_fullest_screens_fit_a_phone(studio, seeded):
    faces = studio.services.faces
    limited = [(layout, MOST_HEIGHT, True) for layout in (*finished_games(faces), *largest_deals(faces))]
    for t, (screens, is_private) in product(
        map(translator, LANGUAGES), ((posts, False), (private_screens, True))
    ):
        limited += [(layout, MOST_HEIGHT, is_private) for layout in screens(t)]
    for layout, _, _ in limited:
        check(layout)
    assert await too_tall(studio, limited) == {}
