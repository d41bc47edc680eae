import re

import pytest

from bot.engine.computer import estimate
from bot.engine.review import Review
from bot.games.registry import GAMES
from bot.screens.game import move_words
from bot.screens.taps import Tap
from bot.screens.wording import Wording
from bot.text.language import translator
from cogs.coach.screens import ReviewTaps, review_page
from cogs.coach.service import REVIEWS_A_PERSON, REVIEWS_AT_ONCE, WINDOW_SECONDS
from tests.games.support import random_game
from tests.support.past_games import abandon, tap_id, upset
from tests.support.screens import walk


def running(club):
    (table,) = club.services.tables.all()
    return table


def words_for(club, pack="french", seats=()):
    return Wording(translator(), club.services.faces, pack, seats)


async def blunder(club, person):
    """Makes the move that `strong` likes least."""
    table = running(club)
    worst = estimate(table.match.view(table.seat_of(person.id)), 0)[-1].move
    moves = person.panel.enabled("move")
    await person.press(
        next((one for one in moves if one["custom_id"].endswith(f":{worst}")), moves[0]), person.panel
    )


@pytest.mark.parametrize(
    ("game", "options"), [("rikiki", {"max_cards": 4}), ("raub", {"start": 7, "pack": "hungarian"})]
)
async def test_a_review_privately_shows_the_three_costliest_decisions(club, game, options):
    (north,) = await club.game(game, 1, computers=2, **options)
    while club.services.tables.all():
        await blunder(club, north)
    await north.tap("Review")
    pages = [north.last]
    for number in (2, 3):
        await north.tap(f"Mistake {number}", north.last)
        pages.append(north.last)
    assert len({page.id for page in pages}) == 1
    costs = [int(re.search(r"Costs about (\d+) point", page.text)[1]) for page in pages]
    assert costs == sorted(costs, reverse=True)
    for number, page in enumerate(pages, 1):
        assert page.first_line == "### Your review"
        assert f"Mistake {number} of 3" in page.text
        assert "trumps" in page.text.lower()
        assert "Your hand" in page.text or "everyone's card but your own" in page.text
        assert re.search(r"Your move: .*\n.*Better: .*\n.+\.", page.text)
        assert "ready" not in page.text
    assert len(club.public()) == 1

    await club.restart()
    await north.tap("Mistake 1", pages[2])
    assert north.last.text == pages[0].text
    await north.tap("All hands", north.last)
    assert re.search(r"-# \w+ · (Deal \d+)", pages[0].text)[1] + " of" in north.last.first_line
    assert north.last.message.attachments


async def test_moves_that_the_clock_made_are_not_reviewed(club):
    north, east = await club.game("rikiki", 2, computers=1, max_cards=1)
    await east.move()
    await club.wait(91)
    await north.tap("Review")
    assert "nothing to review" in north.last.text
    await east.tap("Review")
    assert re.search("your 1 decision,|Mistake 1 of 1", east.last.text)


async def test_someone_who_did_not_play_has_no_review(club):
    await abandon(club, [club.person()])
    onlooker = club.person()
    await onlooker.tap("Review")
    assert "you did not play in this game" in onlooker.last.text


async def test_a_hand_by_dm_has_its_hint_and_its_review_there(club):
    (north,) = await club.game("rikiki", 1, computers=2, max_cards=3)
    await north.press(north.panel.doing("more")[0], north.panel)
    await north.press(north.last.doing("hand_by")[0], north.last)
    north.reads_dms = True
    await north.tap("Hint", north.panel)
    assert "💡" in north.panel.text
    while club.services.tables.all():
        await blunder(club, north)
    await north.tap("Review", north.panel)
    review = north.dms()[-1]
    assert review.first_line == "### Your review"
    await north.tap("All hands", review)
    assert north.dms()[-1].message.attachments


async def test_reviews_are_rationed_for_each_person(club):
    north, east = people = [club.person(), club.person()]
    await abandon(club, people)
    for _ in range(REVIEWS_A_PERSON):
        await north.tap("Review")
        assert north.last.first_line == "### Your review"
    await north.tap("Review")
    assert "Next review: <t:" in north.last.text
    await east.tap("Review")
    assert east.last.first_line == "### Your review"
    await club.wait(WINDOW_SECONDS + 1)
    await north.tap("Review")
    assert north.last.first_line == "### Your review"


async def test_a_review_says_that_it_is_working_and_only_a_few_run_at_once(club, monkeypatch):
    *early, late = people = [club.person() for _ in range(REVIEWS_AT_ONCE + 1)]
    await abandon(club, people, computers=0)
    upset(monkeypatch, club.services.workers.background, stalls=REVIEWS_AT_ONCE)
    for person in early:
        await person.tap("Review")
        assert "Reviewing your decisions" in person.last.text
    await late.tap("Review")
    assert "busy with other reviews" in late.last.text
    working = early[0].last
    await early[0].tap("Review")
    assert early[0].last.text == "Your review is already on its way."

    await club.wait(61)
    assert {screen.id: screen.first_line for screen in early[0].private()}[working.id] == "### Your review"
    await late.tap("Review")
    assert late.last.first_line == "### Your review"


@pytest.mark.parametrize(("failures", "outcome"), [(1, "Your review"), (2, "could not be finished")])
async def test_a_review_survives_one_dead_worker_and_owns_up_to_two(club, monkeypatch, failures, outcome):
    north = club.person()
    await abandon(club, [north])
    upset(monkeypatch, club.services.workers.background, failures=failures)
    await north.tap("Review")
    assert outcome in north.last.text
    await north.tap("Review")
    assert "Your review" in north.last.text


@pytest.mark.parametrize(("game", "pack"), [("raub", "hungarian"), ("rikiki", "french")])
async def test_a_hint_shows_strongs_move_on_the_panel_until_the_next_move(club, monkeypatch, game, pack):
    (north,) = await club.game(game, 1, computers=2, pack=pack)
    live_jobs = upset(monkeypatch, club.services.workers.live)
    for _ in range(4):
        match, panel = running(club).match, north.panel
        view = match.view(0)
        await north.tap("Hint", panel)
        best = move_words(words_for(club, pack), view, estimate(view, match.decision(0))[0].move)
        assert north.last.id == panel.id
        assert f"💡 Hint: **{best}**" in north.panel.text
        assert running(club).match is match
        await north.move()
        assert "💡" not in north.panel.text
    assert live_jobs == []


async def test_there_is_no_hint_with_another_person_at_the_table(club):
    north, _ = await club.game("rikiki", 2, computers=1)
    table = running(club)
    assert "Hint" not in north.panel.labels
    await tap_id(north, Tap("hint", table.id, table.match.decision(0)))
    assert "only for the one person at a table" in north.panel.text
    onlooker = club.person()
    await tap_id(onlooker, Tap("hint", table.id, table.match.decision(0)))
    assert onlooker.last.text == "You are not seated at this table."


@pytest.mark.parametrize(("max_cards", "answer"), [(13, "the game is ranked"), (2, "💡")])
async def test_the_last_person_left_has_hints_only_if_the_game_is_not_ranked(club, max_cards, answer):
    north, east = await club.game("rikiki", 2, computers=1, max_cards=max_cards)
    await east.leave()
    await north.tap("Play on", north.panel)
    table = running(club)
    await tap_id(north, Tap("hint", table.id, table.match.decision(0)))
    assert answer in north.panel.text


async def test_a_hint_that_arrives_after_the_move_is_dropped(club, monkeypatch):
    (north,) = await club.game("rikiki", 1, computers=2)
    jobs = upset(monkeypatch, club.services.workers.background, stalls=1)
    for _ in range(2):
        await north.tap("Hint", north.panel)
    assert len(jobs) == 1
    await north.move()
    await club.wait(61)
    assert "💡" not in north.panel.text


async def test_hint_answers_at_once_and_is_filled_in_afterwards(club, monkeypatch):
    (north,) = await club.game("rikiki", 1, computers=2)
    upset(monkeypatch, club.services.workers.background, stalls=1)
    await north.tap("Hint", north.panel)
    assert "Working out a hint" in north.panel.text
    await club.wait(61)
    assert "💡 Hint:" in north.panel.text
    assert "Working out" not in north.panel.text


async def test_a_lost_hint_is_owned_up_to_and_can_be_asked_for_again(club, monkeypatch):
    (north,) = await club.game("rikiki", 1, computers=2)
    upset(monkeypatch, club.services.workers.background, failures=1)
    await north.tap("Hint", north.panel)
    assert "could not be worked out" in north.panel.text
    await north.tap("Hint", north.panel)
    assert "💡" in north.panel.text


@pytest.mark.parametrize("game", ["raub", "rikiki"])
async def test_every_legal_move_has_words_of_its_own(club, game):
    words = words_for(club)
    for seed in range(12):
        for match in random_game(game, seed)[0]:
            for view in map(match.view, match.to_move()):
                assert len({move_words(words, view, move) for move in view.legal}) == len(view.legal)


async def test_a_review_that_finds_nothing_says_how_much_it_examined(club):
    taps = ReviewTaps(Tap("review_turn", 1), Tap("deal_show", 1))
    layout = review_page(words_for(club), GAMES["raub"], taps, Review([], 200, 250), Tap("review"))
    assert "last 200 of your 250" in "".join(
        part.get("content", "") for part in walk(layout.view().to_components())
    )
