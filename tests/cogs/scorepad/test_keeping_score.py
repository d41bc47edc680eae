import pytest

from bot.clock import DAY
from bot.games.registry import GAMES
from cogs.scorepad.model.pad import KEPT_DAYS, UNFINISHED_A_PERSON
from tests.support.league import manager, rows_in
from tests.support.pads import OpenPad, answers_on, at_once, finished_raub, listed, open_pad, pads_in
from tests.support.store import another_program


async def test_a_deal_of_rikiki_asks_each_bid_shows_them_all_and_fills_in_the_last_tricks(club):
    north = club.person()
    pad = await open_pad(north, "rikiki", "Ana", "Boris", "Csaba")
    assert all(part in pad.screen.text for part in ("Deal 1 of 15", "1 card each", "Dealer: Ana"))
    assert "How many tricks does Boris bid?" in pad.screen.text
    assert pad.screen.labels == ["0", "1", "Undo", "Scores"]
    await pad.tap(1, 0, 1)
    assert "Ana · 0 points · bid 1\n**Boris** · 0 points · bid 1\nCsaba · 0 points · bid 0" in pad.screen.text
    assert "How many tricks did Boris take?" in pad.screen.text
    await pad.tap(1)
    assert "❌ Ana · bid 1, took 0: **−2 points**" in pad.screen.text
    assert "**Points:** Boris 12 · Csaba 10 · Ana −2" in pad.screen.text.replace("\N{NO-BREAK SPACE}", " ")
    assert "Dealer: Boris" in pad.screen.text
    assert len(club.public()) == 1
    await club.lobby("raub", [north])
    assert club.table().doing("start")


async def test_it_says_when_to_play_and_that_the_points_are_from_before_the_deal(club):
    pad = await open_pad(club.person(), "rikiki", "Ana", "Boris", "Csaba")
    assert "not saved in /history" in pad.screen.text
    await pad.tap(1, 0, 1)
    assert "Play the deal" in pad.screen.text
    await pad.tap(0)
    assert "Play the deal" not in pad.screen.text
    assert "Tricks bid in all: 2\n-# Points before this deal:\nAna · 0 points" in pad.screen.text


async def test_raub_says_whether_this_deal_is_doubled(club):
    pad = await open_pad(club.person(), "raub", "Ana", "Boris")
    assert "double" not in pad.screen.text
    await pad.tap("Refa", "Refa")
    assert "counts **double**, unless it is a Muss." in pad.screen.text
    await pad.tap("Muss")
    assert "not doubled" in pad.screen.text
    await pad.tap(1, "Raub")
    assert all(part in pad.screen.text for part in ("This deal counts **double**", "More Refas waiting: 1"))
    await pad.tap(1, "Raub")
    assert ("**double**" in pad.screen.text, "More Refas" in pad.screen.text) == (True, False)


async def test_long_names_that_begin_alike_can_be_told_apart(club):
    pad = await open_pad(club.person(), "raub", "Grandmother Ana", "Grandmother Eva")
    await pad.tap("Ordinary")
    assert answers_on(pad.screen) == ["Grand…Ana", "Grand…Eva"]
    await pad.tap("Grand…Ana")
    assert "did Grand…Eva take?" in pad.screen.text


@pytest.mark.parametrize("game", GAMES)
async def test_a_family_undoes_to_the_start_restarts_and_plays_to_a_rematch(club, game):
    north, east = club.person("*Star*"), club.person("@here")
    preset = {"raub": "short", "rikiki": "quick"}.get(game, "traditional")
    await north.slash(
        "scorepad", game=game, players=f" <@{east.id}>,_Baka_  Mara ,<@{north.id}> ", preset=preset
    )
    pad = OpenPad(north, club.public)
    first = pad.screen.text
    for _ in range(7):
        await pad.tap(answers_on(pad.screen)[-1], by=east)
    await club.restart(DAY)
    await pad.tap(*["Undo"] * 7)
    assert (pad.screen.text, len(pad.screen.enabled("pad_enter"))) == (first, len(answers_on(pad.screen)))
    while answers := answers_on(pad.screen):
        await pad.tap("Fold" if "Fold" in answers else answers[0])
    for person in (north, east):
        await pad.tap("Confirm", by=person)
    assert all(
        part in pad.screen.text for part in ("Confirmed", r"\*Star\*", r"\_Baka\_ Mara", "@\u200bhere")
    )
    await pad.tap("Rematch", by=east)
    assert pads_in(club)[-1].text == first


async def test_ninety_nine_asks_for_the_premium_and_names_the_next_trumps(club):
    pad = await open_pad(club.person(), "ninety_nine", "Ana", "Boris", "Csaba")
    await pad.tap(3, 3, 0, 3, 4, "Declare", "Boris")
    assert "Boris · bid 3, took 3: **+63 points**" in pad.screen.text
    assert "spades" in pad.screen.text
    assert "Bid with" not in pad.screen.text


async def test_the_end_has_the_standings_the_chart_the_sheet_and_one_rematch(club):
    north, onlooker = club.person(), club.person()
    pad = await finished_raub(north, "Ana", "Boris")
    assert "Ana wins!" in pad.screen.text
    assert "🥇 Ana · −1 point\n🥈 Boris · 11 points" in pad.screen.text
    assert (pad.screen.labels, len(pad.screen.message.attachments)) == (["Undo", "Rematch", "Scores"], 1)
    await pad.tap("Scores", by=onlooker)
    assert "Deal 3" in onlooker.last.text
    await onlooker.tap("Earlier", onlooker.last)
    assert "Deal 1" in onlooker.last.text
    await onlooker.tap("Whole sheet", onlooker.last)
    assert onlooker.last.message.attachments
    await pad.tap("Rematch", "Rematch")
    assert "already open" in north.last.text
    _, rematch = pads_in(club)
    assert "Ana · 11 points\nBoris · 11 points" in rematch.text
    await pad.tap("Undo")
    assert "did Boris take?" in pad.screen.text
    assert not pad.screen.message.attachments


async def test_only_its_opener_and_the_mentioned_players_can_tap(club):
    north, east, stranger = club.person(), club.person(), club.person("Ana")
    pad = await open_pad(north, "rikiki", east, "Ana", "Boris")
    await pad.tap(1, by=east)
    before = pad.screen.text
    for label in ("1", "Undo"):
        await pad.tap(label, by=stranger)
        assert "Only whoever opened" in stranger.last.text
    assert pad.screen.text == before


async def test_a_double_tap_and_two_people_at_once_count_once(club, backstage):
    north, east = club.person(), club.person()
    pad = await open_pad(north, "rikiki", north, east, "Ana", "Boris")
    first = pad.screen
    await at_once(backstage, first, (north, "1"), (north, "1"), (east, "0"))
    assert pad.screen.text.count(" · bid ") == 1
    assert "does Ana bid?" in pad.screen.text
    assert not north.private()
    assert "moved on" in east.last.text

    await pad.tap(0)
    await at_once(backstage, pad.screen, (north, "Undo"), (east, "Undo"))
    assert "does Ana bid?" in pad.screen.text


async def test_an_answer_that_cannot_be_stored_is_not_shown(club):
    north = club.person()
    pad = await open_pad(north, "rikiki", "Ana", "Boris", "Csaba")
    before = pad.screen.text
    with another_program(club.settings.database) as other:
        other.execute("BEGIN IMMEDIATE")
        await pad.tap(1)
    assert "nothing changed" in north.last.text
    assert pad.screen.text == before


async def test_a_pad_can_be_finished_days_and_restarts_later_and_an_abandoned_one_goes(club):
    north = club.person()
    abandoned = await open_pad(north, "raub", "Ana", "Boris")
    pad = await open_pad(north, "rikiki", "Ana", "Boris", "Csaba", preset="quick")
    await club.restart((KEPT_DAYS - 1) * DAY)
    await pad.tap(1)
    await club.wait(2 * DAY)
    await abandoned.tap("Refa")
    assert "is gone" in north.last.text
    await club.restart(DAY)
    await pad.fill()
    assert "5 deals" in pad.screen.text
    await club.wait(KEPT_DAYS * DAY + 1)
    assert "pads" not in rows_in(club.settings.database)


async def test_it_works_in_a_dm(club):
    north, east = club.person(), club.person()
    await north.user.slash("scorepad", game="raub", players=listed(north, east))
    assert "only yourself" in north.dms()[-1].text
    await north.user.slash("scorepad", game="rikiki", players=listed(north, "Ana", "Bo"), preset="quick")
    pad = OpenPad(north, north.dms)
    await pad.fill()
    await pad.tap("Confirm")
    assert "Confirmed. See /history" in pad.screen.text
    assert "leaderboard" not in pad.screen.text
    await north.user.slash("history")
    assert "played with real cards" in north.dms()[-1].text


@pytest.mark.parametrize(
    ("players", "said"),
    [
        ("Ana, Boris", "takes 3 to 7 players, and you listed 2"),
        ("Ana Boris Csaba", "with commas between"),
        ("a, b, c, d, e, f, g, h", "you listed 8"),
        ("Ana, Boris,  ANA ", "ANA is listed twice"),
        ("{me}, Boris, {me}", "North is listed twice"),
        ("{me}, Boris, north", "north is listed twice"),
        ("Ana, , Boris", "One name is empty"),
        ("Ana, Boris, Csaba,", "One name is empty"),
        ("Ana, Boris, \u200b", "One name is empty"),
        ("Ana, Boris, Csaba {me}", "comma between Csaba and"),
        ("Ana, Boris, @Csaba", "Csaba is only text"),
        ("Ana, {me} @Csaba", "Csaba is only text"),
        ("Ana, Boris, <@&12345>", "A role cannot play"),
        ("Ana, Boris, <@12345>", "not in this server"),
        ("Ana, Boris, {bot}", "is a bot"),
    ],
)
async def test_a_wrong_list_of_players_gets_a_sentence_that_says_what_to_change(club, players, said):
    north = club.person()
    typed = players.format(me=f"<@{north.id}>", bot=f"<@{club.services.user.id}>")
    await north.slash("scorepad", game="rikiki", players=typed)
    assert said in north.last.text
    assert not club.public()


async def test_mentions_need_no_commas_names_stay_text_and_nobody_is_pinged(club):
    north, east = club.person(), club.person()
    await north.slash(
        "scorepad", game="rikiki", players=f"<@{north.id}> <@!{east.id}> ，@everyone,**{{name}}**"
    )
    (pad,) = club.public()
    assert "so can North and East" in pad.text
    assert "@\u200beveryone" in pad.text
    assert r"\*\*{name}\*\*" in pad.text
    assert (pad.message.mentions, pad.message.mention_everyone) == ([], False)


async def test_it_starts_from_the_servers_rules_with_the_preset_on_top(club):
    north = club.person()
    with club.as_the_bot():
        await club.services.servers.change(club.guild.id, default_rules={"rikiki": {"series": "down"}})
    pad = await open_pad(north, "rikiki", "Ana", "Boris", "Csaba", preset="Quick")
    assert "**Deal 1 of 5** · 5 cards each" in pad.screen.text
    await north.slash("scorepad", game="raub", players="Ana, Boris", preset="quick")
    assert "Raub has no such rules" in north.last.text


async def test_a_managers_limit_on_channels_holds_for_a_new_pad_and_a_rematch(club):
    boss, other = manager(club), club.guild.create_text_channel("other")
    pad = await finished_raub(boss, "Ana", "Boris")
    with club.as_the_bot():
        await club.services.servers.change(club.guild.id, allowed_channels=(other.id,))
    await pad.tap("Rematch")
    await boss.slash("scorepad", game="raub", players="Ana, Boris")
    assert [f"<#{other.id}>" in screen.text for screen in boss.private()] == [True, True]
    assert len(club.public()) == 1


async def test_at_the_limit_a_person_can_discard_a_pad_or_bring_a_buried_one_back(club):
    north = club.person()
    first = await open_pad(north, "raub", "Ana", "Boris")
    await first.tap("Refa")
    for number in range(UNFINISHED_A_PERSON):
        await club.wait(1)
        await north.slash("scorepad", game="raub", players=f"Ana, Guest {number}")
    assert "earlier, unfinished" in north.private()[0].text
    assert f"can keep {UNFINISHED_A_PERSON} unfinished" in north.last.text
    await north.tap("My score pads", north.last)
    await north.tap("Continue", north.last)
    assert len(pads_in(club)) == UNFINISHED_A_PERSON
    assert "counts **double**" in pads_in(club)[-1].text
    assert answers_on(pads_in(club)[-1]) == ["Ordinary", "Raub", "Muss", "Refa"]

    await north.tap("Discard", north.last)
    await north.tap("Discard", north.last)
    assert not any("Boris" in screen.text for screen in (north.last, *pads_in(club)))
    await open_pad(north, "raub", "Ana", "Csaba")
    assert len(pads_in(club)) == UNFINISHED_A_PERSON
