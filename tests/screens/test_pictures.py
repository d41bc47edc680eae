import io
import pickle
import random
import subprocess
import sys
from itertools import combinations

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image, ImageChops

from bot.calendar import Week
from bot.engine.match import Match
from bot.engine.moves import Move
from bot.engine.shuffle import deal_next
from bot.games.registry import GAMES
from bot.screens.deal_sheet import deal_sheet
from bot.screens.pictures.chart_drawing import Series, chart_figure
from bot.screens.pictures.charts import rating_chart, totals_chart
from bot.screens.pictures.deal import deal_picture
from bot.screens.pictures.lettering import drawable, halved, seat_names, shortened, text_width
from bot.screens.pictures.podium import PodiumPlace, podium
from bot.screens.pictures.theme import FELT, WIDTH
from bot.store.rankings import Ranking, Row
from bot.text.language import LANGUAGES, translator
from cogs.weekly.model import GameWeek
from cogs.weekly.screens.post import podium_words

# matplotlib reports a missing glyph as a warning.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")

AWKWARD = [
    "W" * 32,
    "Đurđić Őrs Šćepan",
    "Жанна Щербакова",
    "🎉 𝓕𝓪𝓷 😀",
    "王小明",
    r"$\nope{$ **",
    "\u202ea\nb\0",
]
t = translator("en")


def played(name, players, seed=1, deals=99, **rules):
    game, chance = GAMES[name], random.Random(seed)
    match = Match.new(game, game.rules_model(**rules), players, first_dealer=1)
    while match.awaits_deal and match.deal_number < deals:
        match = deal_next(match, bytes([seed]) * 32)
        while seats := match.to_move():
            match = match.apply(seats[0], chance.choice(match.legal(seats[0])))
    return match


def raub_sheet(moves, stock="9H 8C TD JH QD 7D", t=t):
    game = GAMES["raub"]
    match = Match.new(game, game.rules_model(), players=2, first_dealer=0)
    match = match.start_deal([("AH", "KH", "7C", "8S"), ("AS", "KS", "QC", "9D")], tuple(stock.split()))
    for move in filter(None, moves.split(", ")):
        verb, *cards = move.split()
        match = match.apply(match.to_move()[0], Move(verb, tuple(cards)))
    return deal_sheet(t, match, 1)


def assert_clear_of_the_edges(png):
    image = Image.open(io.BytesIO(png))
    assert (image.format, image.width) == ("PNG", WIDTH)
    assert image.convert("RGBA").getchannel("A").getextrema() == (255, 255)
    drawn = ImageChops.difference(image.convert("RGB"), Image.new("RGB", image.size, FELT))
    left, top, right, bottom = drawn.getbbox()
    assert min(left, top, WIDTH - right, image.height - bottom) >= 12


def test_naming_a_picture_loads_no_drawing_library():
    script = (
        "import sys, bot.screens.art; from bot.screens.pictures import charts, deal, podium;"
        "print(*{'PIL', 'matplotlib', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Đurđić Őrs Жанна", "Đurđić Őrs Жанна"),
        ("C\u030ca", "Ča"),
        ("𝓕𝓪𝓷𝓬𝔂 Ｗｉｄｅ 🅰ⓑ", "Fancy Wide Ab"),
        ("🎉 North 🃏 王", "North"),
        ("\u202eone\ntwo\0\u200d", "one two"),
        ("x" + "\u0353\u0354" * 9, "x"),
        ("$x^2$ **b**", "$x^2$ **b**"),
        ("12½ points…", "12½ points…"),
    ],
)
def test_text_keeps_what_the_font_can_draw(text, shown):
    assert drawable(text) == shown


def test_a_name_with_nothing_left_becomes_its_seat():
    names = ["王_明", "🎉", "\u3164\u2800", "", "$$$"]
    assert seat_names(t, names) == ["Wang_Ming", "tada", "Seat 3", "Seat 4", "$$$"]


def test_a_shortened_name_fits_and_keeps_its_number():
    short = shortened("A very long computer 12", 240, 34)
    assert short.startswith("A very")
    assert short.endswith("… 12")
    assert text_width(short, 34) <= 240


def test_a_long_caption_breaks_into_even_lines():
    assert halved("3 league points in 12 games", 280, 32) == ["3 league points", "in 12 games"]
    assert halved("3 points", 280, 32) == ["3 points"]


@pytest.mark.parametrize("lowest_wins", [False, True])
@pytest.mark.parametrize(("players", "rows"), [(2, 1), (7, 2), (4, 100)])
def test_a_chart_of_totals_fits_its_picture(players, rows, lowest_wins):
    totals = [[21 + row * (seat - 3) for seat in range(players)] for row in range(rows)]
    assert_clear_of_the_edges(totals_chart("en", AWKWARD[:players], totals, lowest_wins))


@pytest.mark.parametrize(
    "ratings", [{"Raub": [1000]}, {"Raub": range(900, 1100), "Rikiki": [-5, 3]}, {"Raub": []}]
)
def test_a_chart_of_ratings_fits_its_picture(ratings):
    assert_clear_of_the_edges(rating_chart("en", ratings))


def labels(ends, finish=None):
    series = [Series(f"Seat {seat}", [21, end]) for seat, end in enumerate(ends)]
    figure = chart_figure("Title", "Deals", series, 0, finish)
    renderer = FigureCanvasAgg(figure).get_renderer()
    return [(text.get_text(), text.get_window_extent(renderer)) for text in figure.texts]


@pytest.mark.parametrize("ends", [[5] * 7, [0, 0, 0, 1, 1, 1, 300], [-200, 40, 40, 40, 41, 41, 41]])
def test_labels_of_tied_totals_do_not_overlap(ends):
    assert not [(a, b) for (a, one), (b, other) in combinations(labels(ends), 2) if one.overlaps(other)]


@pytest.mark.parametrize(("finish", "from_the_top"), [(None, [2, 0, 1]), ("Finish", [1, 0, 2])])
def test_whoever_leads_is_on_top(finish, from_the_top):
    boxes = dict(labels([9, -1, 10], finish))
    assert sorted(range(3), key=lambda seat: -boxes[f"Seat {seat}"].y0) == from_the_top


@pytest.mark.parametrize("places", [[1], [1, 2], [1, 1, 1], [1, 2, 2], [3, 1, 2], [1, 2, 3, 3], [1] * 10])
def test_a_podium_fits_its_picture(places):
    names = (AWKWARD * 3)[len(places) - 1 :]
    steps = [PodiumPlace(place, names[at], "word " * 20) for at, place in enumerate(places)]
    assert_clear_of_the_edges(podium("W" * 100, "\n".join(AWKWARD), steps))


@pytest.mark.parametrize(("places", "shown"), [([1, 2, 3, 3, 5], 4), ([1, 1, 1, 1, 1], 5), ([1, 2, 2, 4], 3)])
def test_a_podium_names_everyone_in_the_first_three_places(places, shown):
    def picture(renamed=None):
        rows = [
            Row(place, at, "East" if at == renamed else "North", 1, 1, 1) for at, place in enumerate(places)
        ]
        game = GameWeek(GAMES["raub"], Ranking(rows, [], len(rows)), Ranking([], [], 0), {})
        return podium(*podium_words(t, Week(2900), game))

    plain = picture()
    assert [at for at in range(len(places)) if picture(renamed=at) != plain] == list(range(shown))


@pytest.mark.parametrize(("name", "players"), [("raub", 2), ("raub", 4), ("rikiki", 5)])
def test_every_sheet_agrees_with_its_game(name, players):
    match = played(name, players, deals=25)
    for number, result in enumerate(match.results, 1):
        sheet = pickle.loads(pickle.dumps(deal_sheet(t, match, number)))
        assert sheet.dealer == result.dealer
        assert tuple(seat.points for seat in sheet.seats) == result.scores
        assert tuple(seat.taken for seat in sheet.seats) == result.tricks
        for at, seat in enumerate(sheet.seats):
            cards = {card for trick in sheet.tricks for by, card in trick.plays if by == at}
            in_play = sheet.tricks and seat.line != "Folds"
            assert cards == ({*seat.hand, *seat.drawn} - {*seat.discarded} if in_play else set())


@pytest.mark.parametrize("number", [0, -1, 3])
def test_a_deal_that_was_never_dealt_has_no_sheet(number):
    with pytest.raises(ValueError, match=f"no deal {number}"):
        deal_sheet(t, played("rikiki", 3, deals=2), number)


ROBBED = "raub, follow, exchange 9D, exchange 7C 8S, discard TD, play AH"
THROWN_IN = "look, pass, pass, pass, pass, turn, pass, pass"
ALL_FOLD = "look, pass, pass, accept, fold"


def test_a_sheet_cut_short_shows_the_exchange_and_the_open_trick_but_no_points():
    sheet = raub_sheet(ROBBED)
    dealer = sheet.seats[0]
    assert (dealer.drawn, dealer.discarded) == (("JH", "9H", "TD"), ("8S", "7C", "TD"))
    assert (sheet.unfinished_trick, dealer.points) == (((0, "AH"),), None)
    assert [note.split()[0] for note in list(sheet.notes)] == ["Raub:", "The"]


def test_a_thrown_in_deal_refuses_every_turned_card():
    sheet = raub_sheet(THROWN_IN)
    assert sheet.refused == sheet.turned == ("9H", "8C", "TD")
    assert (sheet.trumps, list(sheet.notes)) == ("No trumps chosen", ["Refa: the deal is thrown in."])


def test_when_all_fold_the_declarer_is_shown_with_four_tricks():
    sheet = raub_sheet(ALL_FOLD)
    assert (sheet.refused, sheet.trumps) == (("9H",), "Trumps: clubs")
    assert [seat.line for seat in sheet.seats] == ["Folds", "Declares, takes 4"]


@pytest.mark.parametrize(
    ("moves", "language"),
    [("", "en"), (THROWN_IN, "en"), (ALL_FOLD, "en"), *((ROBBED, code) for code in LANGUAGES)],
)
def test_a_deal_of_raub_fits_its_picture(moves, language):
    assert_clear_of_the_edges(deal_picture(language, AWKWARD[:2], raub_sheet(moves, t=translator(language))))


@pytest.mark.parametrize(("players", "pack"), [(7, "french"), (5, "french"), (3, "french"), (4, "hungarian")])
def test_the_largest_deal_of_rikiki_fits_its_picture(players, pack):
    sheet = deal_sheet(t, played("rikiki", players, deals=1, series="down", pack=pack), 1)
    assert_clear_of_the_edges(deal_picture("en", AWKWARD[:players], sheet))
