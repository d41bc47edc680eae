import io
import json

import pytest
from PIL import Image

from bot.delivery.emoji import UPLOAD_DELAY_SECONDS
from bot.delivery.reception import TAP_BURST
from bot.screens.faces import Faces
from bot.text.cards import card_text
from bot.text.numbers import number, signed
from tests.support.club import open_club
from tests.support.past_games import upset
from tests.support.phases import moves_made, phase_of, reach, reach_one_mover, say, stored


def shows(screen, card):
    """In any way at all: as text, as an emoji's name, or in a button's id."""
    everything = json.dumps(screen.components, ensure_ascii=False)
    return any(
        form in everything for form in (card_text(card, "french"), f":f{card}_", f" {card}", f":{card}")
    )


@pytest.fixture(params=["text", "emoji"])
async def either_look(request, club):
    if request.param == "emoji":
        await club.wait(UPLOAD_DELAY_SECONDS + 10)


async def test_everyone_gets_a_panel_at_the_start_without_asking(club):
    people = await club.game("rikiki", 3)
    assert [len(person.panels()) for person in people] == [1, 1, 1]
    assert all("Your turn" in person.panel.text for person in people)


async def test_my_hand_and_the_command_replace_the_panel(club):
    north, *_ = await club.game("rikiki", 3)
    seen = {north.panel.id}
    await north.tap("My hand")
    seen.add(north.panel.id)
    await north.slash("hand")
    assert len(seen | {north.panel.id}) == 3
    assert len(north.panels()) == 1


@pytest.mark.usefixtures("either_look")
async def test_a_forehead_card_is_shown_to_all_but_its_owner_and_the_public(club):
    people = await club.game("rikiki", 4)
    cards = [hand[0] for hand in stored(club).match.log[0].hands]
    for bidder in people[:3]:
        await bidder.move()
        for seat, person in enumerate(people):
            assert [shows(person.panel, card) for card in cards] == [other != seat for other in range(4)]
        assert not any(shows(club.table(), card) for card in cards)


@pytest.mark.usefixtures("either_look")
async def test_the_dealer_sees_no_card_before_deciding_on_a_raub(club):
    people = await club.game("raub", 3, start=51)
    await reach(club, people, "raub")
    match = stored(club).match
    seat = match.to_move()[0]
    dealer, hand = people[seat], match.log[-1].hands[seat]
    trick = match.view(None).standing.previous_trick
    earlier = {card for _, card in trick.plays} if trick else set()
    assert not any(
        shows(screen, card) for card in set(hand) - earlier for screen in (dealer.panel, club.table())
    )
    await say(dealer, "look")
    assert all(shows(dealer.panel, card) for card in hand)


async def test_a_secret_bid_looks_the_same_to_others_whatever_it_is(tmp_path, monkeypatch, shared_workers):
    monkeypatch.setattr("secrets.token_bytes", bytes)
    monkeypatch.setattr("secrets.randbelow", lambda _: 7)
    seen = []
    for bid in ("bid 0", "bid 3"):
        async with open_club(tmp_path / f"{bid}.db") as club:
            north, east, south = await club.game("rikiki", 3, series="down", max_cards=3)
            await say(north, bid)
            await south.slash("scores")
            seen.append([screen.components for screen in (club.table(), east.panel, south.last)])
            await south.tap("Back", south.last)
            await say(east, "bid 1")
            await say(south, "bid 1")
            assert "Rikiki!" in club.table().text
            assert f"add up to {2 if bid == 'bid 0' else 5}, for 3 tricks" in club.table().text
    assert seen[0] == seen[1]


async def test_while_bidding_only_bids_are_buttons_and_one_bid_does_not_spoil_the_others(club):
    people = await club.game("rikiki", 3, series="down", max_cards=5)
    panels = [person.panel for person in people]
    assert [button["label"] for button in panels[0].doing("move")] == list("012345")
    for person, panel in zip(people, panels, strict=True):
        await person.tap("2", panel)
    assert phase_of(club) == "play"


async def test_cards_that_may_not_be_played_stay_readable_and_a_tap_gives_the_rule(club):
    people = await club.game("rikiki", 4, series="down")
    await reach(club, people, "play")
    await club.on_turn(people).move()
    follower = club.on_turn(people)
    legal = stored(club).match.legal(people.index(follower))
    assert {card["label"].removesuffix("\ufe0e") for card in follower.panel.enabled("move")} == {
        card_text(move.cards[0], "french") for move in legal
    }
    assert len(legal) < len(follower.panel.enabled("move", "try")) == 13
    assert "Follow suit" in follower.panel.text
    moves = moves_made(club)
    await follower.press(follower.panel.enabled("try")[0], follower.panel)
    assert "⚠️ You must play the suit led" in follower.panel.text
    assert moves_made(club) == moves


async def test_a_played_card_stays_face_down_and_no_other_card_moves(club):
    people = await club.game("rikiki", 4, series="down", max_cards=6)
    leader, _ = await reach_one_mover(club, people)
    before = leader.panel.doing("move")
    await leader.press(before[2], leader.panel)
    after = leader.panel.doing("move", "ahead", "try", "blank")
    assert [card["label"] for card in after] == [
        Faces().back() if at == 2 else card["label"] for at, card in enumerate(before)
    ]
    assert after[2]["disabled"]
    assert not leader.can_move
    assert max(len(row["components"]) for row in leader.panel.components if row["type"] == 1) == 4


async def test_panels_follow_the_game_and_show_each_card_once_beside_its_player(club):
    people = await club.game("rikiki", 3, series="down", max_cards=4)
    leader, _ = await reach_one_mover(club, people)
    assert "Your turn" in leader.panel.text
    await leader.move()
    second = club.on_turn(people)
    assert f"Waiting for {second.name}" in leader.panel.text
    assert "Your turn" not in leader.panel.text
    await second.move()
    for seat, card in stored(club).match.view(None).trick:
        lines = [line for line in leader.panel.text.splitlines() if "winning" not in line]
        (line,) = (line for line in lines if card_text(card, "french") in line)
        assert ("**You**" if people[seat] is leader else people[seat].name) in line


async def test_a_finished_trick_stays_visible_into_the_next_deal(club):
    people = await club.game("rikiki", 3)
    cards = [hand[0] for hand in stored(club).match.log[0].hands]
    await reach(club, people, "bid")
    assert all(shows(screen, card) for card in cards for screen in (club.table(), people[0].panel))


async def test_an_exchange_is_pick_then_confirm_or_one_tap_to_keep_all(club):
    people = await club.game("raub", 3)
    await reach(club, people, "exchange")
    first, moves = club.on_turn(people), moves_made(club)
    for place in (0, 1, 2, 1):
        await first.press(first.panel.doing("pick")[place], first.panel)
    assert moves_made(club) == moves
    hand = stored(club).match.view(people.index(first)).hand
    await first.tap("Exchange", first.panel)
    assert stored(club).match.view(people.index(first)).discards == (hand[0], hand[2])

    second = club.on_turn(people)
    await second.tap("Keep all", second.panel)
    assert stored(club).match.view(None).exchanged[people.index(second)] == 0


async def test_picks_survive_a_restart(club):
    people = await club.game("raub", 2)
    await reach(club, people, "exchange")
    mover = club.on_turn(people)
    await mover.press(mover.panel.doing("pick")[0], mover.panel)
    await club.restart()
    await mover.press(mover.panel.doing("pick")[1], mover.panel)
    assert [label.startswith("✓") for label in mover.panel.labels[:4]] == [True, True, False, False]


async def test_the_stakes_are_on_the_panel(club):
    people = await club.game("raub", 3)
    await reach(club, people, "follow")
    shown = club.on_turn(people).panel.text
    assert "If you stay in, you need **1 trick**." in shown
    assert "Each trick takes 1 point off your total. With no trick, you add 2 points instead." in shown


async def test_an_old_button_changes_nothing_and_brings_the_panel_up_to_date(club):
    people = await club.game("rikiki", 3, series="down", max_cards=3, clock="fast")
    leader, _ = await reach_one_mover(club, people)
    await club.restart()
    await club.wait(31)
    moves = moves_made(club)
    assert leader.can_move, "since the restart nothing could update this panel"
    await leader.move()
    assert moves_made(club) == moves
    assert "nothing changed" in leader.panel.text
    assert not leader.can_move


async def test_someone_not_seated_gets_a_private_answer(club):
    await club.game("raub", 2)
    onlooker = club.person()
    result = await onlooker.tap("My hand")
    assert result.ephemeral
    assert "not seated" in onlooker.last.text
    await onlooker.tap("Scores")
    assert "North" in onlooker.last.text


async def test_a_move_after_sixteen_idle_minutes_works_and_refresh_revives_the_others(club):
    people = await club.game("rikiki", 3, series="down", max_cards=3, clock="slow")
    leader, others = await reach_one_mover(club, people)
    await club.wait(16 * 60)
    await leader.move()
    assert "Waiting for" in leader.panel.text
    assert club.on_turn(people) is None
    for person in others:
        await person.tap("Refresh", person.panel)
    assert f"Waiting for {club.on_turn(people).name}" in club.table().text


async def test_a_card_forced_only_by_hidden_cards_waits_for_its_tap(club):
    people = await club.game("rikiki", 3, series="down", max_cards=6)

    def has_one_legal_card_of_several():
        panel = club.on_turn(people).panel
        return len(panel.enabled("move")) == 1 < len(panel.doing("move", "try"))

    assert await club.play(people, until=has_one_legal_card_of_several)


async def test_the_last_trick_plays_itself(club):
    people = await club.game("rikiki", 3)
    for person in people:
        await person.move()
    assert stored(club).authors[0] == ("person",) * 3 + ("forced",) * 3


async def test_among_people_automatic_moves_are_paced(tmp_path, seeded, shared_workers):
    async with open_club(tmp_path / "adut.db", pace=10) as club:
        people = await club.game("rikiki", 2, computers=1)
        for person in people:
            await person.move()
        made = []
        for _ in range(4):
            made.append(moves_made(club))
            await club.wait(10)
        assert made == [2, 3, 4, 5]


async def test_names_stay_text_and_ping_nobody(club):
    names = ["@everyone **x**", "[a](https://a.bc)", "<@1> `` discord.gg/x"]
    people = await club.game("rikiki", [club.person(name) for name in names], max_cards=1)
    await people[0].slash("scores")
    seen = [club.table().text, people[0].last.text, people[1].panel.text]
    await club.play(people)
    for text in (*seen, club.table().text):
        assert not any(
            live in text for live in ("@everyone", "**x**", "[a](", "https://", "<@1>", "discord.gg")
        )
    assert not club.table().message.mention_everyone


async def test_a_flood_of_taps_is_refused_for_a_moment(club):
    north, _ = await club.game("raub", 2)
    for _ in range(TAP_BURST + 1):
        await north.tap("Refresh", north.panel)
    assert "too fast" in north.last.text
    await club.wait(1)
    assert not (await north.tap("Refresh", north.panel)).followups


async def test_scores_has_each_deals_bids_tricks_and_points(club):
    people = await club.game("rikiki", 3, max_cards=3)
    await club.play(people, until=lambda: stored(club).match.deal_number == 3)
    match = stored(club).match
    await people[0].tap("Scores")
    standings, *deals = people[0].last.text.split("**Deal ")
    for seat, name in enumerate(["**You**", "East", "South"]):
        assert f"{name} · {number(match.totals[seat])} point" in standings
        for shown, deal in zip(reversed(deals), match.results, strict=True):
            points = signed(deal.scores[seat])
            assert f"{name} · bid {deal.bids[seat]}, took {deal.tricks[seat]}: **{points} points**" in shown
    assert stored(club).secret.hex() not in people[0].last.text


async def test_the_whole_sheet_comes_as_a_private_picture_or_its_loss_is_owned_up_to(club, monkeypatch):
    people = await club.game("rikiki", 3, max_cards=2)
    north = people[0]
    await north.tap("Scores")
    assert "Whole sheet" not in north.last.labels
    await club.play(people)
    await north.tap("Scores")
    scores, public = north.last, len(club.public())
    upset(monkeypatch, club.services.workers.background, failures=1)
    await north.tap("Whole sheet", scores)
    assert "could not be drawn" in north.last.text
    await north.tap("Whole sheet", scores)
    with club.env.time_context():
        assert Image.open(io.BytesIO(await north.last.message.attachments[0].read())).format == "PNG"
    assert len(club.public()) == public
