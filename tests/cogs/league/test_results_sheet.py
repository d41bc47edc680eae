import csv
import io
from zipfile import ZipFile

import pytest

from cogs.league import service as league
from cogs.league.screens import sheet
from tests.support.league import attachment, manager, seed, void_latest


async def download(boss):
    await boss.slash("setup")
    await boss.press(boss.last.doing("setup_results")[0], boss.last)


def rows_of(data, separator=","):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


async def test_the_sheet_has_every_seat_of_this_servers_games_in_its_time_zone(club, monkeypatch):
    monkeypatch.setattr(league, "_GAMES_A_READ", 2)
    boss, east, other = manager(club, 'Čedo, "Ő"'), club.person("=1+1"), club.env.create_guild("Other")
    await download(boss)
    assert boss.last.text == "No game has finished in this server yet."
    await boss.slash("setup", timezone="Sarajevo")
    seed(club, "2025-12-29 23:30", boss, east, places=(1, 1))
    seed(club, "2025-12-30", east, guild=other, channel=other.create_text_channel("other"))
    seed(club, "2025-12-30 10:00", east)
    seed(club, "2025-12-30 11:00", east, boss, ranked=False)
    seed(club, "2025-12-30 12:00", boss, east)
    await void_latest(boss)
    await download(boss)
    name, data = await attachment(boss)
    assert (name, boss.last.is_private) == ("adut-results.csv", True)
    assert ["|".join(row) for row in rows_of(data)] == [
        "Game number|Ended|Game|Kind|Place|Player|Player number|Points|League points|Rating after|Note",
        '1|2025-12-30 00:30|Raub|ranked|1|Čedo, "Ő"|1|0|0.5|1500|',
        "1|2025-12-30 00:30|Raub|ranked|1|'=1+1|2|0|0.5|1500|",
        "2|2025-12-30 11:00|Raub|against the computer|1|'=1+1|2|0|||",
        "2|2025-12-30 11:00|Raub|against the computer|2|Computer||0|||",
        "3|2025-12-30 12:00|Raub|too short to rank|1|'=1+1|2|0|||",
        '3|2025-12-30 12:00|Raub|too short to rank|2|Čedo, "Ő"|1|0|||',
        '4|2025-12-30 13:00|Raub|voided|1|Čedo, "Ő"|1|0|||',
        "4|2025-12-30 13:00|Raub|voided|2|'=1+1|2|0|||",
    ]


async def test_a_language_with_a_decimal_comma_gets_semicolons_and_a_button_gives_the_other_form(club):
    boss = manager(club)
    seed(club, "2025-12-30", boss, club.person(), places=(1, 1))
    await boss.slash("me")
    await boss.choose("Deutsch")
    await download(boss)
    for separator, half in [(";", "0,5"), (",", "0.5")]:
        headings, first, _ = rows_of((await attachment(boss))[1], separator)
        assert dict(zip(headings, first, strict=True))["Ligapunkte"] == half
        await boss.press(boss.last.doing("setup_results")[0], boss.last)


async def test_a_long_history_is_zipped_and_cut_to_its_latest_games(club, monkeypatch):
    monkeypatch.setattr(sheet, "_LARGEST_PLAIN_BYTES", 100)
    for module in (league, sheet):
        monkeypatch.setattr(module, "MOST_GAMES", 2)
    boss = manager(club)
    for _ in range(3):
        seed(club, "2025-12-30", boss)
    await download(boss)
    name, data = await attachment(boss)
    assert name == "adut-results.zip"
    assert "It holds the latest 2." in boss.last.text
    assert [row[0] for row in rows_of(ZipFile(io.BytesIO(data)).read("adut-results.csv"))[1:]] == [*"2233"]


@pytest.mark.parametrize(
    "name",
    ["=A1", "+1", "-x", "@SUM(1)", "＝1", "007", "1/2", "1e5", "$5", "May 5", "márc.3", "TRUE", "#N/A"],
)
def test_a_name_that_excel_would_work_out_is_marked_as_text(name):
    assert sheet.as_text(name) == sheet.as_text(f"\t {name}\r\n") == f"'{name}"


def test_other_names_stay_as_they_are_unless_another_separator_would_free_a_formula():
    names = ["North", "Šešir 7", "Mayor 5", "🃏 Joker", "a, b; c", "A name far longer than twenty letters"]
    assert [sheet.as_text(name) for name in names] == names
    assert sheet.as_text("a;=1, @b") == "a;'=1,' @b"
