"""An only card, a move picked ahead, a changed bid, and how long one person waits."""

import pytest

from bot.tables.table import Presence
from tests.support.club import open_club
from tests.support.phases import moves_made, phase_of, reach, reach_one_mover, say, stored


def offers_one_card(person):
    return person.can_move and len(person.panel.enabled("move")) == 1


async def in_order(club):
    """Returns three people in the order of the first trick."""
    people = await club.game("rikiki", 3, series="down", max_cards=12)
    leader, _ = await reach_one_mover(club, people)
    return leader, people[(people.index(leader) + 1) % 3], people[(people.index(leader) + 2) % 3]


async def pick_ahead(person, is_legal, club):
    """A card that will be legal at their turn, or one that will not, once a card has been led."""
    view = stored(club).match.view(stored(club).seat_of(person.id))
    led = view.trick[0][1][1]
    assert any(card[1] == led for card in view.hand), "this seed should let them follow suit"
    card = next(card for card in view.hand if (card[1] == led) == is_legal)
    await person.press(
        next(one for one in person.panel.doing("ahead", "try") if card in one["custom_id"]), person.panel
    )
    return card


@pytest.mark.parametrize(("people", "computers", "clock"), [(1, 2, "normal"), (3, 0, "slow")])
async def test_an_only_card_plays_itself_alone_and_on_the_slow_clock(club, people, computers, clock):
    people = await club.game("rikiki", people, computers, max_cards=5, clock=clock)
    assert not await club.play(people, until=lambda: any(map(offers_one_card, people)))


async def test_elsewhere_it_is_a_persons_own_setting_and_counts_as_their_move(club):
    north, *others = await club.game("rikiki", 3, series="down", max_cards=6)
    await north.tap("More", north.panel)
    await north.choose("In every game")
    await north.tap("Back", north.last)
    tapped_one = set()

    def note_only_cards():
        tapped_one.update(filter(offers_one_card, (north, *others)))
        return stored(club).match.deal_number == 5

    await club.play([north, *others], until=note_only_cards)
    assert tapped_one == set(others)
    assert {author for deal in stored(club).authors for author in deal} == {"person", "forced"}


async def test_a_card_picked_ahead_is_seen_by_nobody_else_survives_a_restart_and_is_played(club):
    leader, second, third = await in_order(club)
    await leader.move()
    before = [screen.components for screen in (club.table(), leader.panel, second.panel)]
    card = await pick_ahead(third, True, club)
    assert "Picked" in third.panel.text
    assert [screen.components for screen in (club.table(), leader.panel, second.panel)] == before
    await club.restart()
    await second.move()
    assert stored(club).match.view(None).tricks[0].plays[2][1] == card
    assert stored(club).authors[-1][-1] == "person"


@pytest.mark.parametrize("why", ["taken back", "not legal"])
async def test_a_pick_that_is_taken_back_or_not_legal_leaves_the_turn_to_its_owner(club, why):
    leader, second, third = await in_order(club)
    await leader.move()
    await pick_ahead(third, why == "taken back", club)
    if why == "taken back":
        (picked,) = (one for one in third.panel.doing("ahead") if one["custom_id"].endswith(":"))
        await third.press(picked, third.panel)
    else:
        assert "You must play the suit led" in third.panel.text
    await second.move()
    assert "Your turn" in third.panel.text


async def test_folding_ahead(club):
    people = await club.game("raub", 4)
    await reach(club, people, "follow")
    first = club.on_turn(people)
    later = next(person for person in people if person.panel.doing("ahead"))
    await later.tap("Fold", later.panel)
    await say(first, "follow")
    while phase_of(club) == "follow":
        assert club.on_turn(people) is not later
        await say(club.on_turn(people), "follow")
    assert "You folded" in later.panel.text


async def test_a_move_that_made_itself_does_not_show_that_its_owner_is_there(club):
    absent, *others = await club.game("rikiki", 3, series="down", max_cards=7, clock="slow")
    for _ in range(30):
        missed = stored(club).seats[0].missed
        await (mover.move() if (mover := club.on_turn(others)) else club.wait(24 * 3600 + 1))
        assert stored(club).seats[0].missed >= missed
        for person in others:
            await person.look()
    assert stored(club).seats[stored(club).seat_of(absent.id)].presence is Presence.AWAY


async def test_a_secret_bid_can_be_changed_until_the_last_is_in(club):
    north, east, south = await club.game("rikiki", 3, series="down", max_cards=3)
    await say(north, "bid 0")
    await north.tap("2", north.panel)
    late = north.panel
    await club.restart()
    for person in (east, south):
        await say(person, "bid 1")
    await north.tap("3", late)
    assert "yours stays as it was" in north.panel.text
    assert stored(club).match.view(None).bids == (2, 1, 1)
    assert moves_made(club) == 3


async def test_alone_a_run_of_moves_takes_one_pause_and_a_finished_trick_stays_for_it(
    tmp_path, seeded, shared_workers
):
    async with open_club(tmp_path / "adut.db", pace=10) as club:
        (north,) = await club.game("rikiki", 1, computers=3, series="down", max_cards=4)
        await north.slash("me")
        await north.choose("Never")
        for _ in range(4):
            await north.move()
            if not north.can_move:
                is_bidding = not stored(club).match.view(None).tricks
                assert is_bidding or "won this trick" in north.panel.text
                await club.wait(10.6)
            assert north.can_move


async def test_once_a_lone_player_has_folded_the_deal_skips_to_its_result(tmp_path, seeded, shared_workers):
    async with open_club(tmp_path / "adut.db", pace=10) as club:
        (north,) = await club.game("raub", 1, computers=3)
        while "Fold" not in north.panel.labels or not north.can_move:
            await (say(north, "look", "pass") if north.can_move else club.wait(10.6))
        deal = stored(club).match.deal_number
        await north.tap("Fold", north.panel)
        assert stored(club).match.deal_number > deal
