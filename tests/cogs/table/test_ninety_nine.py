"""Ninety-Nine, tap by tap. The lesson, the daily, nights and the rules pages are tested for every game."""

import io
import json
import re

import pytest
from click.testing import CliRunner
from PIL import Image

from bot.cli import main
from bot.screens.taps import parse_tap
from bot.screens.wording import Wording
from bot.text.language import translator
from tests.support.league import scores_on, weekly_posts
from tests.support.phases import stored

WORTH = {"D": 0, "S": 1, "H": 2, "C": 3}


def view_of(person):
    table = stored(person.club)
    return table.match.view(table.seat_of(person.id))


def faces(club, cards):
    words = Wording(translator(), club.services.faces, "french")
    return [words.card(card) for card in cards]


def card_on(button):
    return parse_tap(button["custom_id"]).choice.split()[0]


async def pick(person, *cards):
    for card in cards:
        panel = person.panel
        await person.press(next(one for one in panel.enabled("pick") if card_on(one) == card), panel)


async def lay_aside(person, verb="bid", cards=None):
    """Returns the cards."""
    cards = cards or view_of(person).hand[:3]
    await pick(person, *cards)
    await confirm(person, verb)
    return cards


async def confirm(person, verb):
    panel = person.panel
    await person.press(next(one for one in panel.enabled("move", "revise") if card_on(one) == verb), panel)


async def seated(club, people=3, **options):
    """From the eldest, each with their hand open."""
    people = await club.game("ninety-nine", people, **options)
    for person in people:
        await person.look()
    eldest = view_of(people[0]).dealer + 1
    return sorted(people, key=lambda person: (view_of(person).seat - eldest) % len(people))


def seen_by(person):
    return [screen.components for screen in (*person.club.public(), *person.private(), *person.dms())]


def shows_any(person, cards):
    """Whether a message that they can read has one of these, as a face or in a button's id."""
    seen = json.dumps(seen_by(person), ensure_ascii=False)
    return any(face in seen for face in faces(person.club, cards)) or any(
        re.search(rf"[: ]{card}[ \"]", seen) for card in cards
    )


async def test_three_cards_add_up_as_they_are_picked_and_one_tap_bids_them(club):
    north, *_ = await seated(club)
    cards = view_of(north).hand[::4]
    assert re.search(r"add up to your bid:\n.+\*\*0\*\*.+\*\*1\*\*.+\*\*2\*\*.+\*\*3\*\*", north.panel.text)
    total = 0
    for picked, card in enumerate(cards):
        (missing,) = north.panel.doing("blank")
        assert missing["label"].startswith(f"Tap {3 - picked} card")
        assert not picked or f"so far {total} trick" in north.panel.text
        assert not north.panel.doing("move")
        await pick(north, card)
        total += WORTH[card[1]]

    assert all(
        term in north.panel.text for term in ("30 points more", "to stake 60", "each opponent wins the stake")
    )
    assert [button["label"] for button in north.panel.enabled("move")] == [
        f"Bid {total}",
        "Declare",
        "Reveal",
    ]
    fourth = view_of(north).hand[1]
    await pick(north, fourth)
    assert "Put 1 card back" in north.panel.labels
    assert not north.panel.doing("move")
    await pick(north, fourth)
    await north.tap(f"Bid {total}", north.panel)
    assert f"You bid **{total} trick" in north.panel.text
    assert "Your turn" not in north.panel.text
    assert re.search(rf"Waiting for (?!.*{north.name})", club.table().text)


async def test_a_bid_is_changed_until_the_last_is_in_and_survives_a_restart(club):
    first, second, third = await seated(club)
    one, two, three, *_, other = view_of(first).hand
    await lay_aside(first, "declare")
    await lay_aside(second)
    before = seen_by(third)
    await pick(first, one, other)
    assert "30 points more" in first.panel.text, "the risk stays in view"
    await confirm(first, "bid")
    assert seen_by(third) == before
    late = first.panel
    await club.restart()
    await lay_aside(third)
    await first.press(late.enabled("revise")[-1], late)
    assert "All the bids are in" in first.panel.text
    assert (set(view_of(first).aside[view_of(first).seat]), view_of(first).premium) == (
        {two, three, other},
        None,
    )


async def test_an_offer_looks_like_a_plain_bid_until_it_stands(club):
    first, second, _ = await seated(club)
    await lay_aside(first)
    plain = seen_by(second)
    for verb in ("declare", "reveal"):
        await confirm(first, verb)
        await second.look()
        assert view_of(first).offer == verb
        assert seen_by(second) == plain


@pytest.mark.parametrize("players", [3, 4])
async def test_cards_laid_aside_are_seen_by_their_owner_alone_until_the_deal_ends(club, players):
    people, onlooker = await seated(club, players), club.person()
    aside = {person: await lay_aside(person) for person in people}

    def check_until_the_result():
        if view_of(people[0]).standing.results:
            return True
        for owner, cards in aside.items():
            assert all(face in owner.panel.text for face in faces(club, cards))
            assert re.search(
                rf"\*\*You\*\* · took \d+, bid {sum(WORTH[card[1]] for card in cards)}\b", owner.panel.text
            )
            assert [one for one in (*people, onlooker) if shows_any(one, cards)] == [owner]
        assert club.table().text.count("bid secret") == players
        return False

    await onlooker.slash("scores")
    assert await club.play(people, until=check_until_the_result)
    assert all(face in club.table().text for cards in aside.values() for face in faces(club, cards))


@pytest.mark.parametrize(
    ("offers", "stands", "worth"),
    [(("bid", "declare", "declare"), 1, 30), (("declare", "bid", "reveal"), 2, 60)],
)
async def test_one_premium_stands_and_only_it_is_shown_and_paid(club, offers, stands, worth):
    people = await seated(club)
    aside = [await lay_aside(person, verb) for person, verb in zip(people, offers, strict=True)]
    bold, onlooker = people[stands], club.person()
    assert [shows_any(onlooker, cards) for cards in aside] == [person is bold for person in people]
    assert shows_any(onlooker, view_of(bold).hand) == (offers[stands] == "reveal")
    assert "Everyone sees your bid" in bold.panel.text
    for person, verb in zip(people, offers, strict=True):
        assert ("so your bid stays secret" in person.panel.text) == (verb != "bid" and person is not bold)
        assert (f"If {bold.name} misses, you get {worth} points" in person.panel.text) == (person is not bold)

    await club.play(people, until=lambda: view_of(bold).standing.results)
    is_made = view_of(bold).standing.results[0].made[view_of(bold).seat]
    outcome = f"made it, for {worth} points" if is_made else f"missed, so the others got {worth} points"
    assert f"{bold.name} showed the bid and {outcome}" in club.table().text


async def test_a_stand_in_makes_a_plain_bid_and_half_a_pick_does_not_spoil_it(club):
    first, *others = await seated(club)
    await pick(first, *view_of(first).hand[:2])
    await lay_aside(others[0])
    await lay_aside(others[1])
    await club.wait(91)
    view = view_of(first)
    assert (view.bidding, view.premium) == (False, None)
    assert all(face in first.panel.text for face in faces(club, view.aside[view.seat]))


async def test_a_hint_stays_while_its_cards_are_picked_and_names_no_card_of_another(club):
    (north,) = await club.game("ninety-nine", 1, computers=2)
    await north.tap("Hint", north.panel)
    advice = re.search("💡 Hint: .*", north.panel.text)[0]
    hand = view_of(north).hand
    cards = [card for card, face in zip(hand, faces(club, hand), strict=True) if face in advice]
    await pick(north, *cards)
    assert len(cards) == 3
    assert advice in north.panel.text
    await confirm(north, "bid")
    await north.tap("Hint", north.panel)
    assert "💡" in north.panel.text
    deal = stored(club).match.deal
    assert not shows_any(north, [*deal.aside[1], *deal.aside[2], *deal.play.hands[1], *deal.play.hands[2]])


async def test_a_hand_by_dm_bids_there_and_a_card_is_picked_ahead(club):
    first, second, third = await seated(club)
    await third.tap("More", third.panel)
    await third.press(third.last.doing("hand_by")[0], third.last)
    third.reads_dms = True
    for person in (third, second, first):
        await lay_aside(person)
    await first.move()
    led, hand = view_of(third).trick[0][1], view_of(third).hand
    card = next((card for card in hand if card[1] == led[1]), hand[0])
    await third.press(
        next(one for one in third.panel.doing("ahead") if card in one["custom_id"]), third.panel
    )
    await second.move()
    assert view_of(third).tricks[0].plays[2][1] == card


async def test_a_game_to_100_reaches_the_league_stats_history_and_review(club):
    north, east = people = await club.game("ninety-nine", 2, computers=1)
    await club.play(people, until=lambda: view_of(north).tricks)
    await club.restart()
    await club.play(people)
    assert "🏆" in club.table().first_line

    await north.slash("leaderboard", game="ninety_nine")
    assert set(scores_on(north.last)) == {"North", "East"}
    await north.slash("stats")
    assert re.search(r"Bids made: \*\*\d+%", north.last.text)

    await east.slash("history")
    await east.press(
        next(part["accessory"] for part in east.last.components if "accessory" in part), east.last
    )
    page = east.last
    await east.tap("Download", page)
    with club.env.time_context():
        picture, record = [await screen.message.attachments[0].read() for screen in (page, east.last)]
    assert Image.open(io.BytesIO(picture)).format == "PNG"
    replayed = json.loads(CliRunner().invoke(main, ["replay", "--json", "-"], input=record).output)
    assert replayed["finished"]
    assert replayed["shuffle"]["checked"]
    assert max(replayed["totals"]) >= 100

    await north.tap("Review")
    assert north.last.first_line == "### Your review"
    assert re.search(r"Better: .*\n.*\d(%|\.\d)", north.last.text)
    assert "ready" not in north.last.text

    await club.wait(8 * 24 * 3600)
    assert "Ninety-Nine" in weekly_posts(club)[-1].text


async def test_a_rikiki_lobby_mentions_it_to_three_players_only(club):
    (north,) = await club.lobby("rikiki", 1, computers=1)
    mentioned = ["/ninety-nine" in club.table().text]
    for _ in range(2):
        await north.tap("Add computer")
        mentioned.append("/ninety-nine" in club.table().text)
    assert mentioned == [False, True, False]
