"""The traditional score sheet, made from deals' results alone."""

import io

import pytest
from PIL import Image, ImageChops

from bot.games.ninety_nine.scoring import NinetyNineResult, Premium
from bot.games.raub.scoring import RaubResult, Role
from bot.games.registry import GAMES
from bot.games.rikiki.view import RikikiResult
from bot.screens.pictures.scores import scores_picture
from bot.screens.pictures.theme import FELT, MARGIN
from bot.screens.scores import whole_sheet
from bot.text.language import LANGUAGES, translator
from tests.support.tables import new_lobby, random_play, started


def rows_of(game, results, start=0):
    return list(map(tuple, whole_sheet(translator(), GAMES[game], results, start).rows))


def test_rikiki_has_each_bid_with_its_tricks_and_the_running_total():
    results = [
        RikikiResult(0, (1, 0, 0), (12, -2, 10), 1, (1, 1, 0)),
        RikikiResult(1, (0, 2, 0), (-4, 14, 10), 2, (2, 2, 0)),
    ]
    assert whole_sheet(translator(), GAMES["rikiki"], results).columns == ("Bid", "Tricks", "Total")
    assert rows_of("rikiki", results) == [
        ("1", "1 card", (("1", "1", "12"), ("1", "0", "−2"), ("0", "0", "10"))),
        ("2", "2 cards", (("2", "0", "8"), ("2", "2", "12"), ("0", "0", "20"))),
    ]


def test_raub_counts_down_from_the_start_and_names_each_call():
    declarer, follower, folded = Role
    results = [
        RaubResult(0, (0, 0, 0), (0, 0, 0), (None,) * 3, muss=False, robbed=False, doubled=False, refas=1),
        RaubResult(1, (1, 3, 0), (-2, -6, 0), (follower, declarer, folded), False, True, True, 0),
    ]
    assert rows_of("raub", results, 21) == [
        ("1", "Refa", (("Pass", "", "21"),) * 3),
        ("2", "double", (("Stay in", "1", "19"), ("Raub", "3", "15"), ("Fold", "", "21"))),
    ]


def test_ninety_nine_names_the_premium_that_stood():
    result = NinetyNineResult(0, (3, 2, 4), (63, 2, 4), None, (3, 6, 9), Premium(0, "declare"))
    assert rows_of("ninety_nine", [result]) == [
        ("1", "", (("Declare 3", "3", "63"), ("6", "2", "2"), ("9", "4", "4")))
    ]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_largest_tables_picture_ends_on_the_totals_and_keeps_its_margin(game, seeded):
    names = [letter * 32 for letter in "WM漢Đ*😀ل"[: game.players[-1]]]
    *_, table = random_play(started(new_lobby(game.name, names)), moves=150)
    match = table.match
    for t in map(translator, LANGUAGES):
        sheet = whole_sheet(t, game, match.results, game.starting_total(match.rules))
        totals = tuple(int(cells[-1].replace("−", "-")) for cells in sheet.rows[-1].seats)
        assert totals == match.running_totals()[-1]
        image = Image.open(io.BytesIO(scores_picture(t.language, names, sheet)))
        *_, right, foot = ImageChops.difference(image, Image.new("RGB", image.size, FELT)).getbbox()
        assert right <= image.width - MARGIN
        assert foot <= image.height - MARGIN
