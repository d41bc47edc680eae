"""Cards are picked in one way at a table, in the daily and in a lesson."""

import pytest
from discord import ButtonStyle

from tests.cogs.learning.test_lesson import begin
from tests.cogs.table.test_ninety_nine import confirm, lay_aside, pick, seated, view_of
from tests.support.daily import daily_of, open_daily
from tests.support.screens import action_of


def cards_on(screen):
    return [button for button in screen.buttons if action_of(button).endswith("pick")]


def ticked(screen):
    return [at for at, button in enumerate(cards_on(screen)) if button["style"] == ButtonStyle.success.value]


async def test_a_changed_bid_keeps_its_ticks_and_is_what_declare_plays(club):
    first, *_ = await seated(club)
    one, two, three, *_, other = view_of(first).hand
    await lay_aside(first)
    await pick(first, one, other)
    await confirm(first, "bid")
    assert ticked(first.panel) == [1, 2, 11]
    await confirm(first, "declare")
    view = view_of(first)
    assert (set(view.aside[view.seat]), view.offer) == ({two, three, other}, "declare")


async def at_a_table(club):
    north, *_ = await seated(club)
    return north, lambda: north.panel


async def in_the_daily(club):
    north = club.person()
    await open_daily(north, "ninety_nine")
    return north, lambda: daily_of(north)


async def in_a_lesson(club):
    north = await begin(club, "ninety_nine")
    while not cards_on(north.last):
        await north.tap("Continue", north.last)
    return north, lambda: north.last


everywhere = pytest.mark.parametrize("place", [at_a_table, in_the_daily, in_a_lesson])


@everywhere
async def test_two_picks_sent_from_one_screen_both_count(club, backstage, place):
    north, read = await place(club)
    screen = read()
    for button in cards_on(screen)[:2]:
        backstage.tap(north, button, screen)
        await club.env.settle()
    assert ticked(read()) == [0, 1]


@everywhere
async def test_after_a_restart_the_button_knows_the_earlier_picks(club, place):
    north, read = await place(club)
    await north.press(cards_on(read())[0], read())
    await club.restart()
    await north.press(cards_on(read())[1], read())
    assert ticked(read()) == [0, 1]


async def test_refreshing_the_daily_keeps_its_picks(club):
    north, read = await in_the_daily(club)
    await north.press(cards_on(read())[0], read())
    await north.tap("Refresh", read())
    assert ticked(read()) == [0]
