import simcord

from tests.browser.scenes import scene


def sample_player(studio):
    return simcord.UserHandle(
        studio.env, next(user for user in studio.env.backend.users.values() if user.name == "Sample A")
    )


@scene
async def league(studio):
    *_, post, hello = studio.screens()
    await studio.shoot(**{"hello": hello, "weekly-post": post})
    board = await studio.slash("leaderboard")
    ratings = await studio.slash("leaderboard", period="all_time")
    history = await studio.slash("history", member=sample_player(studio))
    await studio.shoot(ratings=ratings, history=history)
    opener = next(part["accessory"] for part in history.components if "accessory" in part)
    await studio.north.click(history.message, custom_id=opener["custom_id"])
    await studio.shoot(**{"history-deal": studio.newest()})
    month = await studio.slash("leaderboard", period="last_month")
    stats = await studio.slash("stats", member=sample_player(studio))
    await studio.shoot(leaderboard=board, month=month, stats=stats, setup=await studio.slash("setup"))
    await studio.shoot(**{"stats-chart": await studio.tap(stats, "stats_chart")})


@scene
async def league_setup(studio):
    zone = await studio.slash("setup", timezone="GMT+1")
    await studio.shoot(zone=zone)
    await studio.shoot(results=await studio.tap(await studio.tap(zone, "setup"), "setup_results"))
    games = await studio.tap(await studio.slash("setup"), "setup_games")
    (menu,) = games.selects
    await studio.north.select(games.message, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
    await studio.shoot(void=studio.newest())
    await studio.shoot(deletion=await studio.tap(await studio.slash("me"), "delete_me"))


@scene
async def league_voided(studio):
    await studio.lobby("rikiki", 3, max_cards=8)
    await studio.play_until(lambda view: view.legal)
    await studio.play_out()
    page = await studio.tap(await studio.slash("setup"), "setup_weekly")
    preview = await studio.tap(page, "setup_preview")
    own, board = await studio.tap(preview, "weekly_own"), await studio.slash("leaderboard")
    await studio.shoot(**{"weekly-preview": preview, "where-i-stand": own, "own-row": board})
    games = await studio.tap(await studio.slash("setup"), "setup_games")
    (menu,) = games.selects
    await studio.north.select(games.message, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
    told = await studio.tap(studio.newest(), "setup_void")
    await studio.shoot(**{"voided-table": studio.public(), "voided-notice": told})
