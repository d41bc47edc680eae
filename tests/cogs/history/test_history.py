import io
import json
import re
import threading

import pytest
from click.testing import CliRunner
from PIL import Image

from bot.cli import main
from bot.features import keepers
from bot.games.registry import GAMES
from bot.screens.taps import Tap
from bot.store import games, schema
from bot.store.sight import Sight
from bot.tables import endings
from cogs.history import store as history
from cogs.history.model import Bookmark
from cogs.history.screens import _reachable
from cogs.history.store import GAMES_A_PAGE
from tests.support.league import manager, seed, void_latest
from tests.support.past_games import abandon, tap_id, upset

NO_SUCH_GAME = "There is no such finished game here."


def openers(screen):
    return [part["accessory"] for part in screen.components if "accessory" in part]


def turns(screen):
    return [button["label"] for button in screen.enabled("history")]


async def open_newest(person, **options):
    await person.slash("history", **options)
    await person.press(openers(person.last)[0], person.last)


async def attached(club, screen):
    (file,) = screen.message.attachments
    with club.env.time_context():
        return await file.read()


async def test_someone_without_games_is_told_so(club):
    north, east = club.person(), club.person()
    await north.slash("history")
    assert north.last.text.startswith("You have no finished games")
    await north.slash("history", member=east.member)
    assert north.last.text == "East has no finished games here."


@pytest.mark.parametrize(
    ("game", "options"), [("rikiki", {"max_cards": 3}), ("raub", {"start": 5, "pack": "hungarian"})]
)
async def test_a_game_is_stepped_through_and_its_record_confirms_the_deals(club, game, options):
    (north,) = await club.game(game, 1, computers=2, **options)
    await north.tap("More")
    await north.tap("Fair deal?", north.last)
    scores = north.last.text
    await club.play([north])
    await north.slash("history")
    assert "of 3" in north.last.text
    assert "With 2 computers" in north.last.text

    await north.press(openers(north.last)[0], north.last)
    deals = len(north.last.selects[0]["options"])
    assert f"Deal 1 of {deals}" in north.last.first_line
    first = await attached(club, north.last)
    assert Image.open(io.BytesIO(first)).format == "PNG"
    await north.tap("Next", north.last)
    assert await attached(club, north.last) != first
    await north.tap("Previous", north.last)
    assert await attached(club, north.last) == first
    assert [button["label"] for button in north.last.enabled("deal")] == ["Next"]
    await north.choose(north.last.selects[0]["options"][-1]["label"])
    assert f"Deal {deals} of {deals}" in north.last.first_line
    assert [button["label"] for button in north.last.enabled("deal")] == ["Previous"]

    await north.tap("Download", north.last)
    record = await attached(club, north.last)
    assert json.loads(record)["players"] == ["North", "Fox 🤖", "Owl 🤖"]
    replayed = json.loads(CliRunner().invoke(main, ["replay", "--json", "-"], input=record).output)
    assert replayed["finished"]
    assert replayed["shuffle"]["checked"]
    assert replayed["shuffle"]["hash"] in scores


async def test_a_large_deal_shows_its_hands_and_its_tricks_in_turn(club):
    (north,) = await club.game("rikiki", 1, computers=4, max_cards=1)
    await club.play([north])
    await open_newest(north)
    hands = await attached(club, north.last)
    await north.tap("Tricks", north.last)
    assert await attached(club, north.last) != hands
    await north.tap("Hands", north.last)
    assert await attached(club, north.last) == hands
    await north.tap("All games", north.last)
    assert openers(north.last)


async def test_a_finished_game_is_replayed_once_and_off_the_event_loop(club, monkeypatch):
    (north,) = await club.game("rikiki", 1, computers=2, max_cards=2)
    await club.play([north])
    read_record, threads = games.read_record, []

    def watched(*record):
        threads.append(threading.current_thread())
        return read_record(*record)

    monkeypatch.setattr(games, "read_record", watched)
    await open_newest(north)
    for label in ("Next", "Previous", "Download"):
        await north.tap(label, north.last)
    (thread,) = threads
    assert thread is not threading.current_thread()


async def test_a_download_is_written_off_the_event_loop(club, monkeypatch):
    north = club.person()
    await abandon(club, [north])
    await open_newest(north)
    write_record, threads = endings.write_record, []

    def watched(*game):
        threads.append(threading.current_thread())
        return write_record(*game)

    monkeypatch.setattr(endings, "write_record", watched)
    await north.tap("Download", north.last)
    (thread,) = threads
    assert thread is not threading.current_thread()


async def test_pages_run_from_the_newest_game_and_a_game_leads_back_to_its_page(club):
    north = club.person()
    await abandon(club, [north], "raub")
    for _ in range(GAMES_A_PAGE):
        await abandon(club, [north])
    await north.slash("history")
    newest = north.last
    assert (len(openers(newest)), turns(newest)) == (GAMES_A_PAGE, ["Older"])
    assert "Raub" not in newest.text

    await north.tap("Older", newest)
    oldest = north.last
    assert (len(openers(oldest)), turns(oldest)) == (1, ["Newer"])
    assert "**Raub** · ended early" in oldest.text
    await north.press(openers(oldest)[0], oldest)
    assert "The game ended during this deal." in north.last.text
    await north.tap("All games", north.last)
    assert north.last.text == oldest.text
    await north.tap("Newer", north.last)
    assert (north.last.id, north.last.text) == (newest.id, newest.text)


async def test_a_page_costs_the_same_few_steps_among_a_hundred_thousand_games(club):
    north = club.person()
    await abandon(club, [north])
    async with schema.writing(club.settings.database, GAMES, keepers()) as db:
        await db.raw.executescript(
            """WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 100000)
               INSERT INTO games (id, table_id, guild_id, channel_id, game, clock, level, language,
                                  started_at, ended_at, ending, counted, ranked)
               SELECT i, i, guild_id, 1, game, clock, level, language, 0, 0, ending, 1, 0 FROM n, games;
               INSERT INTO placings (game_id, seat, player_id, total, place, quit)
               SELECT games.id, 0, players.id, 0, 1, 0 FROM games, players WHERE games.id > 1;"""
        )
        steps = []
        await db.raw.set_progress_handler(lambda: steps.append(1), 1)
        for start in (100_000, 50_000, 10):
            page = await history.page(db, club.guild.id, Bookmark(north.id, start), Sight(north.id))
            assert [entry.table_id for entry in page.entries] == list(range(start, start - GAMES_A_PAGE, -1))
    assert len(steps) < 3000


async def test_another_members_games_are_open_to_the_server_and_names_stay_text(club):
    people = [club.person("**@everyone**"), club.person("[a](https://b.c)")]
    onlooker = club.person()
    await abandon(club, people)
    await onlooker.slash("history", member=people[0].member)
    for markup in ("@everyone", "**@", "[a](", "https://"):
        assert markup not in onlooker.last.text
    await onlooker.press(openers(onlooker.last)[0], onlooker.last)
    assert "Review" not in onlooker.last.labels
    await onlooker.tap("Download", onlooker.last)
    assert json.loads(await attached(club, onlooker.last))["players"][:2] == [one.name for one in people]


async def test_a_running_game_is_never_shown_whatever_id_is_sent(club):
    (north,) = await club.game("rikiki", 1, computers=2)
    (table,) = club.services.tables.all()
    await north.slash("history")
    assert north.last.text.startswith("You have no finished games")
    for action in ("deal", "deal_show", "record", "review"):
        await tap_id(north, Tap(action, table.id, 1))
        assert north.last.text == NO_SUCH_GAME


async def test_one_server_never_sees_the_games_of_another(club):
    north = club.person()
    await abandon(club, [north])
    await north.slash("history")
    table_id = int(openers(north.last)[0]["custom_id"].split(":")[2], 16)

    guild = club.env.create_guild()
    abroad = north.at(guild.create_text_channel("elsewhere"))
    abroad.member = guild.add_member(north.user)
    await abroad.slash("history")
    assert abroad.last.text.startswith("You have no finished games")
    await tap_id(abroad, Tap("history", choice=f"{north.id:x}"))
    assert "no longer in the history" in abroad.last.text
    for action in ("deal", "deal_show", "record", "review"):
        await tap_id(abroad, Tap(action, table_id, 1))
        assert abroad.last.text == NO_SUCH_GAME


async def test_a_deal_or_page_that_does_not_exist_is_refused(club):
    (north,) = await club.game("rikiki", 1, computers=2, max_cards=1)
    (table,) = club.services.tables.all()
    await club.play([north])
    taps = [Tap("deal", table.id, 0), Tap("deal", table.id, 2), Tap("deal_jump", table.id)]
    for tap in (*taps, Tap("history"), Tap("history", choice="f" * 16), Tap("history", choice="1/x")):
        await tap_id(north, tap)
        assert north.last.text == "That button no longer works."


async def test_a_lost_picture_leaves_the_rest_and_can_be_tried_again(club, monkeypatch):
    north = club.person()
    await abandon(club, [north])
    upset(monkeypatch, club.services.workers.background, failures=1)
    await open_newest(north)
    assert "could not be drawn" in north.last.text
    assert "Download" in north.last.labels
    await north.tap("Try again", north.last)
    assert [file.filename for file in north.last.message.attachments] == ["deal-1.png"]


@pytest.mark.parametrize("deals", [25, 26, 29, 120])
def test_the_menu_of_a_long_game_holds_its_ends_and_the_deals_nearby(deals):
    for deal in range(1, deals + 1):
        offered = _reachable(deal, deals)
        assert len(offered) <= 25
        assert {1, max(1, deal - 5), deal, min(deals, deal + 5), deals} <= set(offered)


async def test_the_list_says_that_a_total_is_points(club):
    (alone,) = await club.game("raub", 1, computers=1)
    await alone.end()
    await alone.slash("history")
    assert "21 points · not ranked" in alone.last.text


async def test_the_list_says_which_games_were_ranked_and_counts_those_whom_it_does_not_name(club):
    north, *others = manager(club, "North"), *(club.person(f"Sample {letter}") for letter in "ABCD")
    seed(club, "2025-12-27", north, *others, game="rikiki")
    seed(club, "2025-12-28", north, others[0], ranked=False)
    seed(club, "2025-12-30", north, others[0])
    await void_latest(north)
    await north.slash("history")
    assert re.findall(r"0 points · (.+?) ·", north.last.text) == ["not ranked"] * 2 + ["ranked"]
    assert "With Sample A, Sample B and 2 more players" in north.last.text
