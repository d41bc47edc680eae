"""A slow game wakes nobody. The club's clock starts at midnight, UTC."""

import discord
import pytest

from tests.support.league import manager, wait_until
from tests.support.phases import choose_dms
from tests.support.zones import live_in


@pytest.fixture
def posts(backstage):
    """Holds the channel, the people pinged and the silence of each post that has a notification's text."""
    seen = []

    def note(method, path, body, proceed):
        sent = (body or {}).get("data", body) or {}
        if method == "POST" and sent.get("content"):
            is_silent = bool(sent.get("flags", 0) & discord.MessageFlags.suppress_notifications.flag)
            seen.append((path, set(map(int, sent["allowed_mentions"].get("users", []))), is_silent))
        return proceed()

    backstage.intercept(note)
    return seen


def rung(posts, *people):
    return {one for one in people for _, pinged, is_silent in posts if one.id in pinged and not is_silent}


@pytest.mark.parametrize(
    ("hour", "rings"), [("21:59", True), ("22:00", False), ("07:59", False), ("08:00", True)]
)
@pytest.mark.parametrize("by_dm", [False, True])
async def test_from_ten_to_eight_a_turn_comes_silently(club, posts, hour, rings, by_dm):
    people = [club.person() for _ in range(3)]
    for person in people:
        await live_in(person, "Tokyo")
        if by_dm:
            await choose_dms(person)
    await wait_until(club, f"2026-01-03 {hour}", "Asia/Tokyo")
    await club.game("rikiki", people, clock="slow")
    assert set().union(*(pinged for _, pinged, _ in posts)) == {one.id for one in people}
    assert rung(posts, *people) == (set(people) if rings else set())


async def test_one_ping_for_several_rings_only_for_those_who_are_up_or_chose_no_zone(club, posts):
    asleep, awake, unknown = people = [club.person() for _ in range(3)]
    await live_in(asleep, "Vienna")
    await live_in(awake, "Tokyo")
    await club.game("rikiki", people, clock="slow")
    assert rung(posts, *people) == {awake, unknown}
    assert asleep.member.mention in club.pings()[0].text


@pytest.mark.parametrize(("clock", "rings"), [("slow", False), ("normal", True)])
async def test_a_servers_chosen_zone_counts_even_if_it_is_utc_but_only_on_the_slow_clock(
    club, posts, clock, rings
):
    await manager(club).slash("setup", timezone="UTC")
    invited = club.person()
    people = await club.game("rikiki", 3, computers=1, clock=clock, invite=invited.member)
    await club.wait(21)
    await invited.tap("Join")
    assert len(posts) >= 3
    assert rung(posts, invited, *people) == ({invited, *people} if rings else set())
