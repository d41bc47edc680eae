import random

from tests.browser.scenes import scene


def _shown(studio):
    return next(screen for screen in studio.screens() if screen.doing("daily_refresh"))


async def _play(studio, game, **moments):
    """Photographs the first panel that each of `moments` is true of, and then the result."""
    rng, screen = random.Random(2), await studio.slash("daily", game=game)
    while True:
        for name in [name for name, is_now in moments.items() if is_now(screen)]:
            await studio.shoot(**{f"daily-{game}-{name}": screen})
            del moments[name]
        if not (buttons := screen.enabled("daily_move") or screen.enabled("daily_pick")):
            break
        await studio.north.click(screen.message, custom_id=rng.choice(buttons)["custom_id"])
        screen = _shown(studio)
    await studio.shoot(**{f"daily-{game}-result": screen})
    return screen


@scene
async def daily_rikiki(studio):
    result = await _play(
        studio,
        "rikiki",
        first=lambda screen: True,
        play=lambda screen: "Last trick" in screen.text,
        passed=lambda screen: "-# Trick " in screen.text and "Result of" not in screen.text,
        next=lambda screen: "Result of" in screen.text and "8" in screen.labels,
    )
    await studio.shoot(**{"daily-share": await studio.tap(result, "daily_share")})


@scene
async def daily_raub(studio):
    result = await _play(
        studio,
        "raub",
        first=lambda screen: True,
        exchange=lambda screen: screen.doing("daily_pick"),
        next=lambda screen: "Result of" in screen.text,
    )
    await studio.tap(result, "daily_refresh")
    await studio.shoot(**{"daily-raub-sheet": _shown(studio)})
    board, review = await studio.tap(result, "daily_board"), await studio.tap(result, "daily_review")
    await studio.shoot(**{"daily-board": board, "daily-review": review})
    await studio.tap(board, "daily_board_turn")
    deal = await studio.tap(review, "daily_deal")
    week = next(screen for screen in studio.screens() if screen.id == board.id)
    await studio.shoot(**{"daily-week": week, "daily-deal": deal})


@scene
async def daily_ninety_nine(studio):
    await studio.shoot(**{"daily-welcome": await studio.slash("daily")})
    await _play(
        studio,
        "ninety_nine",
        first=lambda screen: True,
        bid=lambda screen: "no Declare" in screen.text,
        next=lambda screen: "Result of" in screen.text,
    )
    await studio.shoot(**{"daily-stats": await studio.slash("stats")})


@scene
async def daily_reminder(studio):
    page = await studio.tap(await studio.slash("setup"), "daily_reminder")
    await studio.shoot(**{"daily-reminder-setup": await studio.tap(page, "daily_reminder")})
    await studio.env.advance_time(15 * 3600)
    await studio.shoot(**{"daily-reminder": studio.newest()})


@scene
async def daily_late(studio):
    await studio.slash("daily", game="rikiki")
    await studio.env.advance_time(5.5 * 3600)  # The studio opens at 19:00.
    await studio.shoot(**{"daily-late": await studio.slash("daily", game="rikiki")})
